"""One arena run, cut into blocks of pairs that any thread or machine can play."""

import math
import threading
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple

from pisti_fast import Rules
from pisti_fast._base.errors import quoted
from pisti_fast._base.language import Message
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


class Fixture(NamedTuple):
    a: Entrant
    b: Entrant
    rules: Rules
    matches: bool
    seed: int
    history: int = 0

    @property
    def lineup(self) -> list[Entrant]:
        """By place: in playing order, from A's."""
        seats = range(1, self.rules.players + 1)
        return [self.b if side_of(self.rules, seat) else self.a for seat in seats]

    @property
    def shifts(self) -> int:
        """How often the same deals are played, with A one chair further on each time."""
        return self.rules.sides

    def block_size(self) -> int:
        """Depends on the fixture alone, so a sequential test stops at the same pair anywhere."""
        rounds = 1 + self.rules.target * self.rules.sides // _POINTS_A_ROUND if self.matches else 1
        moves = self.shifts * PLAYS // self.rules.players  # from each place
        seconds = rounds * moves * math.fsum(entrant.seconds_a_move for entrant in self.lineup)
        seconds += self.history * _SECONDS_AN_EARLIER_ROUND
        pairs = int(_BLOCK_SECONDS / seconds)
        return pairs // 16 * 16 if pairs >= 16 else max(1, pairs)

    def play_alone(self, blocks: list[range], stop: StopFlag) -> list[Totals]:
        """Play blocks with players of their own, as a worker of a cluster does."""
        with ExitStack() as cleanup:
            return list(map(Ground(self, stop, cleanup).play, blocks))


class Ground:
    """Plays a fixture's blocks in this process, with one set of players for each thread."""

    def __init__(self, fixture: Fixture, stop: StopFlag, cleanup: ExitStack) -> None:
        self._fixture = fixture
        self._venue = Venue(fixture.rules, fixture.matches, stop, cleanup)
        self._by_thread: dict[int, tuple[Contest, list[Player]]] = {}

    def play(self, block: range) -> Totals:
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
        play = partial(contest.play, fixture.seed, block.start, len(block))
        sums = watched(play, list(zip(entrants, players, strict=True)), self._venue.stop)
        if contest.culprit >= 0:
            message = Message(
                "{name} played a card that it did not hold.",
                name=quoted(entrants[contest.culprit].name),
            )
            raise getattr(players[contest.culprit], "failure", None) or PlayerError(message)
        return sums
