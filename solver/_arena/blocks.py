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
from solver._arena.bots.entrant import watched
from solver._arena.contest import Contest
from solver._arena.entrants import BuiltIn
from solver._arena.interface import BuildOptions, Entrant, PlayerError
from solver._arena.results import Sums
from solver._players.player import Player
from solver._runtime.stop import StopFlag

_BLOCK_SECONDS = 0.05
_SECONDS_AN_EARLIER_ROUND = 1e-3
_POINTS_A_ROUND = 28  # for all sides together


class Block(NamedTuple):
    sums: Sums
    log: list[Any]


class ArenaSetup(NamedTuple):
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
        ours, theirs = list[str](), list[str]()
        for seat, entrant in enumerate(self.lineup, 1):
            (theirs if side_of(self.rules, seat) else ours).append(entrant.name)
        return " + ".join(ours), " + ".join(theirs)

    def positions(self, log: list[Any]) -> Iterator[dict[str, Any]]:
        """The rounds of a contest's log, as `review` reads them."""
        for pair, shift, number, seat, totals, deck, played in sorted(log):
            keys = {"id": f"pair {pair + 1}, game {shift + 1}, round {number + 1}", "seat": seat}
            if self.matches:
                keys["score"] = list(side_of(self.rules, seat).by_side(totals))
            yield keys | {"deck": names(deck), "played": names(played)} | self.rules.to_position()

    def block_size(self) -> int:
        """In pairs. It is never measured, so a sequential test stops at the same pair anywhere."""
        rounds = 1 + self.rules.target * self.rules.sides // _POINTS_A_ROUND if self.matches else 1
        moves = self.shifts * PLAYS // self.rules.players  # from each place
        seconds = rounds * moves * math.fsum(entrant.seconds_a_move for entrant in self.lineup)
        seconds += self.history * _SECONDS_AN_EARLIER_ROUND
        pairs = int(_BLOCK_SECONDS / seconds)
        return pairs // 16 * 16 if pairs >= 16 else max(1, pairs)

    def play_on_worker(self, blocks: list[range], stop: StopFlag) -> list[Block]:
        """Play blocks with players of their own, as a worker of a cluster does."""
        with ExitStack() as cleanup:
            return list(map(BlockRunner(self, stop, cleanup).play, blocks))


class BlockRunner:
    """Plays blocks in this process, with one set of players for each thread."""

    def __init__(self, setup: ArenaSetup, stop: StopFlag, cleanup: ExitStack) -> None:
        self._setup = setup
        self._options = BuildOptions(setup.rules, setup.matches, stop, cleanup)
        self._by_thread: dict[int, tuple[Contest, list[Player]]] = {}

    def play(self, block: range) -> Block:
        setup, thread = self._setup, threading.get_ident()
        entrants, options = setup.lineup, self._options
        if thread not in self._by_thread:
            distinct = {id(entrant): entrant for entrant in entrants}
            built = {key: entrant.build(options) for key, entrant in distinct.items()}
            players = [built[id(entrant)] for entrant in entrants]
            early = [
                (isinstance(entrant, BuiltIn) and entrant.build_for_history(options)) or player
                for entrant, player in zip(entrants, players, strict=True)
            ]
            target, rules = setup.rules.target if setup.matches else 0, setup.rules._state
            contest = Contest(
                players, setup.shifts, rules, target, options.stop, setup.history, early
            )
            self._by_thread[thread] = contest, players
        contest, players = self._by_thread[thread]
        log: list[Any] = []
        wanted_log = log if setup.is_logged else None
        play = partial(contest.play, setup.seed, block.start, len(block), wanted_log)
        sums = watched(play, list(zip(entrants, players, strict=True)), self._options.stop)
        if contest.culprit >= 0:
            message = Message(
                "{name} played a card that it did not hold.",
                name=quoted(entrants[contest.culprit].name),
            )
            raise getattr(players[contest.culprit], "failure", None) or PlayerError(message)
        return Block(sums, log)
