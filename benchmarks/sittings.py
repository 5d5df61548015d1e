"""What the studies share: a team at a table with known opponents, and an oracle to judge it."""

import statistics
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import NamedTuple, TypeVar

import click

from pisti_fast import Round, Rules
from pisti_fast._core.handles import RoundState
from solver import StopFlag
from solver._arena.entrants import read_entrant
from solver._arena.oracle import Oracle
from solver._arena.venue import Entrant, Venue
from solver._habits.impressions import Acquaintance
from solver._players.people import PANEL
from solver._players.player import Player
from solver._policy import shipped
from solver._runtime.intervals import mean_ci95
from solver._runtime.threads import usable_cores

T = TypeVar("T")
_ROUNDS_A_TABLE = 1000


class Turn(NamedTuple):
    """A play of the team's."""

    state: RoundState
    hand: list[int]
    played: int
    dealt: RoundState  # as this deal began
    since: bytes


class Setup(NamedTuple):
    opponent: str
    history: int
    players: int
    seed: int
    rounds: int
    earlier_opponent: str | None = None  # how the same people played in the earlier rounds

    def each_round(self, study: Callable[["Table"], T]) -> list[T]:
        """On all cores, each with its own players."""
        own = threading.local()

        def run(index: int) -> T:
            if not hasattr(own, "table"):
                own.table = Table(self, cleanup)
            own.table.sit(index)
            return study(own.table)

        with ExitStack() as cleanup, ThreadPoolExecutor(usable_cores()) as pool:
            return list(pool.map(run, range(self.rounds)))


def setup_options(command: Callable[..., None]) -> Callable[..., None]:
    defaults = {"opponent": "counter", "history": 0, "players": 4, "seed": 1, "rounds": 500}
    for name, default in defaults.items():
        command = click.option(f"--{name}", default=default, show_default=True)(command)
    return command


def entrant(name: str) -> Entrant:
    return read_entrant(name, timeout=60)


def summary(samples: Iterable[float]) -> str:
    samples = list(samples)
    return f"{statistics.mean(samples):+.2f} ± {mean_ci95(samples):.2f}"


class Table:
    """The team has the first seat in every other round, and the policy plays its earlier rounds."""

    def __init__(self, setup: Setup, cleanup: ExitStack) -> None:
        self.setup, self.rules = setup, Rules(players=setup.players)
        self._cleanup = cleanup
        self._entered: dict[tuple[str, bool], Player] = {}
        self._policy, self._opponent = map(self.player, map(entrant, ("policy", setup.opponent)))
        self._earlier_opponent = self.player(entrant(setup.earlier_opponent or setup.opponent))
        self._oracle = Oracle(self._policy, self._opponent, 24 if setup.opponent in PANEL else 1)

    def player(self, who: Entrant, in_match: bool = False) -> Player:
        key = repr(who), in_match
        if key not in self._entered:
            venue = Venue(self.rules, in_match, StopFlag(), self._cleanup)
            self._entered[key] = who.enter(venue)
        return self._entered[key]

    def sit(self, index: int) -> None:
        self.index, players = index, self.rules.players
        chairs = range(index % 2, players, 2)
        self._known = {chair: Acquaintance(shipped.weights(players)) for chair in chairs}
        for number in range(-self.setup.history, 0):
            self.learn(self.play(self.by_policy, number)[1], number)

    def learn(self, end: RoundState, number: int) -> None:
        for chair, known in self._known.items():
            known.learn(end.record, 0, (chair - number) % self.rules.players + 1)

    def side_in(self, number: int = 0) -> int:
        return (self.index + number) % 2

    def play(
        self, choose: Callable[[RoundState], int], number: int = 0
    ) -> tuple[list[Turn], RoundState]:
        """The team's turns, and the end. Earlier rounds have numbers below 0."""
        deck = self.index * _ROUNDS_A_TABLE + number % _ROUNDS_A_TABLE
        deal = Round.deal(self.setup.seed, deck, rules=self.rules)
        opponent = self._earlier_opponent if number < 0 else self._opponent
        state = dealt = deal._state
        turns, since = [], b""
        for ply in range(48):
            if ply % (4 * self.rules.players) == 0:
                dealt, since = state, b""
            if ply % 2 == self.side_in(number):
                card = choose(state)
                held = deal._origin.hand(self.rules._state.hand_index(ply))
                turns.append(Turn(state, sorted({*held} - {*since}), card, dealt, since))
            else:
                card = opponent.card_for(state.view(), self.setup.seed + deck, ply)
            state, since = state.after(bytes([card])), since + bytes([card])
        return turns, state

    def by_policy(self, state: RoundState) -> int:
        return self._policy.card_for(state.view(), 0, 0)

    def seated(
        self, who: Entrant, state: RoundState, number: int = 0, in_match: bool = False
    ) -> Player:
        """Knowing what the seat to move has learnt."""
        player = self.player(who, in_match)
        player.know(self._known[(state.ply + number) % self.rules.players])
        return player

    def choice(self, who: Entrant, state: RoundState) -> int:
        return self.seated(who, state).card_for(state.view(), self.index, state.ply)

    def values(
        self, turn: Turn, cards: Iterable[int], worlds: int, partner_shown: bool = False
    ) -> dict[int, float]:
        """The team's final margin after each card, if the policy plays on for it."""
        seed = self.setup.seed + self.index
        return self._oracle.card_values(turn.dealt, turn.since, cards, worlds, seed, partner_shown)
