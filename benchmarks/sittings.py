"""What the studies share: a team at a table with known opponents, and an oracle to judge it."""

import statistics
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import NamedTuple, TypeVar

import click
from oracle import Oracle

from pisti_fast import Round
from pisti_fast._core.handles import RoundState
from pisti_fast._game.history import PastRound
from pisti_fast._game.rules import GAMES, STANDARD, rules_of_game
from pisti_fast._reading.past_round import past_round
from solver import StopFlag
from solver._arena.entrants import read_entrant
from solver._arena.interface import BuildOptions, Entrant
from solver._habits.opponent_model import OpponentModel
from solver._players.people import PANEL
from solver._players.player import Player
from solver._policy import shipped
from solver._runtime.intervals import mean_ci95
from solver._runtime.threads import usable_cores

T = TypeVar("T")
_ROUNDS_A_TABLE = 1000


class Decision(NamedTuple):
    """A play of the team's."""

    state: RoundState
    hand: list[int]
    dealt: RoundState  # as this deal began
    since: bytes
    played: int | None = None


class Setup(NamedTuple):
    opponent: str  # several, parted by commas, take a round from each side in turn
    history: int
    players: str  # one of GAMES
    seed: int
    rounds: int
    earlier_opponent: str | None = None  # how the same people played in the earlier rounds
    paired: bool = False  # the same cards are played from each side in turn
    baseline: str = "policy"  # what the team's cards are set against, and its play in rollouts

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


players_option = click.option("--players", default="4", type=click.Choice(list(GAMES)))


def setup_options(command: Callable[..., None]) -> Callable[..., None]:
    defaults = {"opponent": "counter", "history": 0, "seed": 1, "rounds": 500}
    for name, default in defaults.items():
        command = click.option(f"--{name}", default=default, show_default=True)(command)
    return players_option(command)


def entrant(name: str) -> Entrant:
    return read_entrant(name, 60, STANDARD)


def tries_for(name: str) -> int:
    return 24 if name in PANEL else 1


def summary(samples: Iterable[float]) -> str:
    samples = list(samples)
    return f"{statistics.mean(samples):+.2f} ± {mean_ci95(samples):.2f}"


class Table:
    """The team is each side in turn, and the policy plays its earlier rounds."""

    def __init__(self, setup: Setup, cleanup: ExitStack) -> None:
        self.setup, self.rules = setup, rules_of_game(setup.players)
        self._cleanup = cleanup
        self._entered: dict[tuple[str, bool], Player] = {}
        self._policy, self._baseline = (self.player(entrant(p)) for p in ("policy", setup.baseline))

    def player(self, who: Entrant, in_match: bool = False) -> Player:
        key = repr(who), in_match
        if key not in self._entered:
            options = BuildOptions(self.rules, in_match, StopFlag(), self._cleanup)
            self._entered[key] = who.build(options)
        return self._entered[key]

    def sit(self, index: int) -> None:
        self.index, players, sides = index, self.rules.players, self.rules.sides
        opponents = self.setup.opponent.split(",")
        name = opponents[index // sides % len(opponents)]
        self._opponent = self.player(entrant(name))
        self._earlier_opponent = self.player(entrant(self.setup.earlier_opponent or name))
        others = [(self._opponent, tries_for(name))] * (sides - 1)
        self.oracle = Oracle([(self._baseline, 1), *others])
        chairs = range(index % sides, players, sides)
        self._known = {
            chair: OpponentModel(shipped.weights(self.setup.players)) for chair in chairs
        }
        self._ends: list[tuple[int, RoundState]] = []
        for number in range(-self.setup.history, 0):
            self.learn(self.play(self.by_policy, number)[1], number)

    def learn(self, end: RoundState, number: int) -> None:
        self._ends.append((number, end))
        for chair, known in self._known.items():
            known.learn(end.record, 0, (chair - number) % self.rules.players + 1)

    def history(self, chair: int) -> list[PastRound]:
        """What `learn` was given, as the key of a position."""
        return [
            past_round(self.whole(end, number), (chair - number) % self.rules.players + 1)
            for number, end in self._ends
        ]

    def whole(self, end: RoundState, number: int = 0) -> Round:
        return self._deal(number).play(*end.played)

    def _deck(self, number: int) -> int:
        table = self.index // self.rules.sides if self.setup.paired else self.index
        return table * _ROUNDS_A_TABLE + number % _ROUNDS_A_TABLE

    def _deal(self, number: int) -> Round:
        return Round.deal(self.setup.seed, self._deck(number), rules=self.rules)

    def side_in(self, number: int = 0) -> int:
        return (self.index - number) % self.rules.sides

    def play(
        self, choose: Callable[[Decision], int], number: int = 0, *, swapped: bool = False
    ) -> tuple[list[Decision], RoundState]:
        """The team's turns, and the end. Earlier rounds have numbers below 0."""
        deal = self._deal(number)
        opponent = self._earlier_opponent if number < 0 else self._opponent
        state = dealt = deal._state
        turns, since = [], b""
        for ply in range(48):
            if ply % (4 * self.rules.players) == 0:
                dealt, since = state, b""
            if ply % self.rules.sides == self.side_in(number + swapped):
                held = deal._origin.hand(self.rules._state.hand_index(ply))
                turn = Decision(state, sorted({*held} - {*since}), dealt, since)
                card = choose(turn)
                turns.append(turn._replace(played=card))
            else:
                card = opponent.card_for(state.view(), self.setup.seed + self._deck(number), ply)
            state, since = state.after(bytes([card])), since + bytes([card])
        return turns, state

    def by_policy(self, turn: Decision) -> int:
        return self._policy.card_for(turn.state.view(), 0, 0)

    def by_baseline(self, turn: Decision) -> int:
        return self._baseline.card_for(turn.state.view(), 0, 0)

    def seated(
        self, who: Entrant, state: RoundState, number: int = 0, in_match: bool = False
    ) -> Player:
        """Knowing what the seat to move has learnt."""
        player = self.player(who, in_match)
        player.know(self._known[(state.ply + number) % self.rules.players])
        return player

    def choice(self, who: Entrant, turn: Decision) -> int:
        return self.seated(who, turn.state).card_for(turn.state.view(), self.index, turn.state.ply)

    def values(
        self, turn: Decision, cards: Iterable[int], worlds: int, partner_shown: bool = False
    ) -> dict[int, float]:
        """The team's final margin after each card, if the policy plays on for it."""
        seed = self.setup.seed + self.index
        return self.oracle.card_values(turn.dealt, turn.since, cards, worlds, seed, partner_shown)
