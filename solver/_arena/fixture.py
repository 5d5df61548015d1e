"""One arena run, cut into blocks of pairs that any thread or machine can play."""

import math
import threading
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from typing import Any, NamedTuple

from pisti_fast import Rules
from pisti_fast._base.errors import quoted
from pisti_fast._base.language import Message
from pisti_fast._cards.card import names
from pisti_fast._game.rules import PLAYS
from pisti_fast._game.sides import side_of
from solver._arena.bots.watch import watched
from solver._arena.contest import Contest
from solver._arena.entrants import BuiltIn
from solver._arena.results import Totals
from solver._arena.venue import Entrant, PlayerError, Venue
from solver._players.player import Player
from solver._runtime.stop import StopFlag

_BLOCK_SECONDS = 0.05
_SECONDS_AN_EARLIER_ROUND = 1e-3
_POINTS_A_ROUND = 28  # for all sides together


class Block(NamedTuple):
    sums: Totals
    log: list[Any]


class Fixture(NamedTuple):
    entrants: tuple[Entrant, ...]  # A and B, or one for each seat
    rules: Rules
    matches: bool
    seed: int
    history: int = 0
    is_logged: bool = False

    @property
    def lineup(self) -> list[Entrant]:
        """By place: in playing order, from A's."""
        if len(self.entrants) == self.rules.players:
            return list(self.entrants)
        seats = range(1, self.rules.players + 1)
        return [self.entrants[side_of(self.rules, seat) > 0] for seat in seats]

    @property
    def shifts(self) -> int:
        """How often the same deals are played, with A one chair further on each time."""
        return self.rules.sides if len(self.entrants) == 2 else self.rules.players

    def names(self) -> tuple[str, str]:
        """Of those on A's side, and of the rest."""
        if len(self.entrants) == 2:
            return self.entrants[0].name, self.entrants[1].name
        ours, theirs = (
            [
                e.name
                for seat, e in enumerate(self.lineup, 1)
                if (side_of(self.rules, seat) > 0) == b
            ]
            for b in (False, True)
        )
        return " + ".join(ours), " + ".join(theirs)

    def positions(self, log: list[Any]) -> Iterator[dict[str, Any]]:
        """The rounds of a contest's log, as `review` reads them."""
        for pair, shift, number, seat, totals, deck, played in sorted(log):
            keys = {"id": f"pair {pair + 1}, game {shift + 1}, round {number + 1}", "seat": seat}
            keys |= (
                {"score": list(side_of(self.rules, seat).by_side(totals))} if self.matches else {}
            )
            yield keys | {"deck": names(deck), "played": names(played)} | self.rules.to_position()

    def block_size(self) -> int:
        """Depends on the fixture alone, so a sequential test stops at the same pair anywhere."""
        rounds = 1 + self.rules.target * self.rules.sides // _POINTS_A_ROUND if self.matches else 1
        moves = self.shifts * PLAYS // self.rules.players  # from each place
        seconds = rounds * moves * math.fsum(entrant.seconds_a_move for entrant in self.lineup)
        seconds += self.history * _SECONDS_AN_EARLIER_ROUND
        pairs = int(_BLOCK_SECONDS / seconds)
        return pairs // 16 * 16 if pairs >= 16 else max(1, pairs)

    def play_alone(self, blocks: list[range], stop: StopFlag) -> list[Block]:
        """Play blocks with players of their own, as a worker of a cluster does."""
        with ExitStack() as cleanup:
            return list(map(Ground(self, stop, cleanup).play, blocks))


class Ground:
    """Plays a fixture's blocks in this process, with one set of players for each thread."""

    def __init__(self, fixture: Fixture, stop: StopFlag, cleanup: ExitStack) -> None:
        self._fixture = fixture
        self._venue = Venue(fixture.rules, fixture.matches, stop, cleanup)
        self._by_thread: dict[int, tuple[Contest, list[Player]]] = {}

    def play(self, block: range) -> Block:
        fixture, thread = self._fixture, threading.get_ident()
        entrants, venue = fixture.lineup, self._venue
        if thread not in self._by_thread:
            distinct = {id(entrant): entrant for entrant in entrants}
            entered = {key: entrant.enter(venue) for key, entrant in distinct.items()}
            players = [entered[id(entrant)] for entrant in entrants]
            early = [
                (isinstance(entrant, BuiltIn) and entrant.stand_in(venue)) or player
                for entrant, player in zip(entrants, players, strict=True)
            ]
            target, rules = fixture.rules.target if fixture.matches else 0, fixture.rules._state
            contest = Contest(
                players, fixture.shifts, rules, target, venue.stop, fixture.history, early
            )
            self._by_thread[thread] = contest, players
        contest, players = self._by_thread[thread]
        log: list[Any] = []
        kept = log if fixture.is_logged else None
        play = partial(contest.play, fixture.seed, block.start, len(block), kept)
        sums = watched(play, list(zip(entrants, players, strict=True)), self._venue.stop)
        if contest.culprit >= 0:
            message = Message(
                "{name} played a card that it did not hold.",
                name=quoted(entrants[contest.culprit].name),
            )
            raise getattr(players[contest.culprit], "failure", None) or PlayerError(message)
        return Block(sums, log)
