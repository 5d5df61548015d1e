"""The players by name, their efforts, and the five levels."""

import math
import os
import re
import sys
from typing import NamedTuple

from pisti_fast import InputError, Rules, View
from pisti_fast._base.arguments import read_choice, read_int
from pisti_fast._base.errors import quoted
from pisti_fast._base.language import Message
from solver._habits.history import opponent_model
from solver._ismcts.baselines.flat import Flat
from solver._ismcts.baselines.textbook import Textbook
from solver._ismcts.expert import Expert
from solver._ismcts.searcher import Searcher
from solver._players.people import LADDER, PANEL, person
from solver._players.player import Player
from solver._players.quick import Counter, Greedy, Policy, RandomPlayer, Thumb
from solver._policy import shipped
from solver._policy.network import Weights
from solver._policy.network_file import Network
from solver._runtime.stop import StopFlag

SEARCHERS = ("expert", "textbook", "flat")
NAMES = (*SEARCHERS, "policy", "counter", "greedy", "random", "thumb", *PANEL)
LEVELS = ("textbook:20", "textbook:60", "textbook:220", "textbook:2000", "expert:20000")

MOST_ITERATIONS = 10**12
MOST_SECONDS = 86_400
DEFAULT_SECONDS = 0.25 if sys.platform == "emscripten" else 1.0  # on a phone, a table is waiting
DEFAULT_FLAT_WORLDS = 48
TREE_BYTES = 64 << 20  # for all the threads of one search
_ITERATION_BYTES = 512  # more than it can add to the tree


class Ingredients(NamedTuple):
    """The expert's ingredients. benchmarks/ingredients.py measures what each is worth."""

    inference: bool = True  # weight worlds by the others' plays
    habits: bool = True  # fit their habits to this round's finished deals
    history: bool = True  # and to the earlier rounds
    type_inputs: bool = True  # tell the network what types they are
    search_plays: int = 48  # with more plays left than this, the policy alone chooses
    prior_spread: float = 0.25  # points: how far off the policy's gap between two cards may be
    tree_plays: int = 16  # grow a tree when this few plays are left
    tree_prior_worlds: float = 30  # in the tree, the policy's score counts as this many worlds
    elimination: bool = True  # spend little on cards that are clearly behind


class Strategy(NamedTuple):
    """A player and its effort. With both limits, the first to be reached ends a search."""

    name: str
    iterations: int | None = None
    seconds: float | None = None
    ingredients: Ingredients = Ingredients()
    network: Network | None = None  # in place of the shipped one
    settles: bool = False  # no effort was asked for, so it may end once the answer is plain

    @property
    def searches(self) -> bool:
        return self.name in SEARCHERS

    @property
    def learns(self) -> bool:
        return self.name == "expert"

    def __str__(self) -> str:
        if self.searches and self.iterations is not None:
            return f"{self.name}:{self.iterations}"
        if self.searches and self.seconds is not None:
            return f"{self.name}:{1000 * self.seconds:g}ms"
        return self.name

    def with_default_effort(self, seconds: float = DEFAULT_SECONDS) -> "Strategy":
        if not self.searches or self.iterations is not None or self.seconds is not None:
            return self
        if self.name == "flat":
            return self._replace(iterations=DEFAULT_FLAT_WORLDS)
        return self._replace(seconds=seconds, settles=True)

    def or_effort(self, time: object, iterations: object) -> "Strategy":
        """With one of these efforts, if this is a search that was named without one."""
        if time is not None and iterations is not None:
            raise InputError(Message("Give time or iterations, not both."), "conflict", "time")
        offered = _with_effort(self, time, iterations)
        return offered if self.searches and not (self.iterations or self.seconds) else self

    def build(self, rules: Rules, stop: StopFlag, *, in_match: bool, threads: int = 1) -> Player:
        """A compiled player for one of `threads` threads."""
        player = self._compiled(rules._game, threads)
        player.attach(stop, shipped.equity(rules) if in_match else None)
        if isinstance(player, Searcher):
            player.limit(self.iterations or MOST_ITERATIONS, self.seconds or 0)
        return player

    def searcher(self, view: View, stop: StopFlag, threads: int = 1) -> Searcher:
        """The same, for a player that searches, and knowing the view's earlier rounds."""
        searcher = self.build(view.rules, stop, in_match=view.score is not None, threads=threads)
        assert isinstance(searcher, Searcher)
        searcher.know(opponent_model(view._history) if self.learns else None)
        return searcher

    def weights(self, game: str) -> Weights:
        return shipped.weights(game) if self.network is None else self.network.weights(game)

    def _compiled(self, game: str, threads: int) -> Player:
        if self.name == "expert":
            return Expert(self.weights(game), self.ingredients._asdict())
        if self.name == "textbook":
            needed = _ITERATION_BYTES * (self.iterations or MOST_ITERATIONS)
            return Textbook(min(TREE_BYTES // threads, needed))
        if self.name == "policy":
            return Policy(self.weights(game))
        if self.name in PANEL:
            return person(self.name)
        if self.name in LADDER:
            name, insight = LADDER[self.name]
            return person(name, Policy(self.weights(game)), insight)
        if self.name == "thumb":
            return Thumb()
        simple = {"flat": Flat, "counter": Counter, "greedy": Greedy, "random": RandomPlayer}
        return simple[self.name]()


def read_seconds(key: str, value: object, most: int = MOST_SECONDS) -> float:
    try:
        seconds = math.nan if isinstance(value, bool) else float(value)  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        seconds = math.nan
    if not 0 < seconds <= most:
        message = Message(
            "{key} must be more than 0 and at most {high} seconds, not {value}.",
            key=key,
            high=most,
            value=quoted(value),
        )
        raise InputError(message, "bad_value", key)
    return seconds


def read_player(text: object) -> Strategy:
    """`counter`, `textbook:10000`, `expert:10ms`, `level:3` or `person:3`."""
    word, colon, effort = text.partition(":") if isinstance(text, str) else (text, "", "")
    if colon and str(word).strip().lower() == "level":
        return read_level(effort)
    if colon and str(word).strip().lower() == "person":
        return Strategy(f"person:{read_int('person', effort, 1, len(LADDER))}")
    name = read_choice("player", word, NAMES)
    if not colon:
        return Strategy(name)
    if name not in SEARCHERS:
        message = Message("{name} does not search, so it takes no effort.", name=name)
        raise InputError(message, "bad_value", "player")
    found = re.fullmatch(
        r"\s*([0-9]{1,13})\s*|\s*([0-9]*\.?[0-9]+)\s*(ms|s)\s*", effort.lower()[:40]
    )
    if not found or not 0 < float(found[1] or found[2]) <= MOST_ITERATIONS:
        message = Message(
            "The effort in {player} must be a number of iterations, as in {name}:10000, "
            "or a time, as in {name}:10ms.",
            player=quoted(text),
            name=name,
        )
        raise InputError(message, "bad_value", "player")
    if found[1]:
        return Strategy(name, iterations=int(found[1]))
    seconds = float(found[2]) / (1000 if found[3] == "ms" else 1)
    return Strategy(name, seconds=read_seconds("player", seconds))


def read_level(level: object) -> Strategy:
    return read_player(LEVELS[read_int("level", level, 1, len(LEVELS)) - 1])


def read_strategy(
    player: object, level: object, time: object = None, iterations: object = None
) -> Strategy:
    """The search options, each None if left out. `time` or `iterations` replaces a named effort."""
    if player is not None and level is not None:
        raise InputError(Message("Give player or level, not both."), "conflict", "level")
    if level is not None:
        strategy = read_level(level)
    else:
        strategy = read_player("expert" if player is None else player)
    return _with_effort(strategy, time, iterations)


def _with_effort(strategy: Strategy, time: object, iterations: object) -> Strategy:
    if time is None and iterations is None:
        return strategy
    if iterations is not None:
        iterations = read_int("iterations", iterations, 1, MOST_ITERATIONS)
    seconds = None if time is None else read_seconds("time", time)
    return strategy._replace(iterations=iterations, seconds=seconds)


def read_seed(seed: object) -> int:
    """The seed given, or a fresh one small enough for any JSON reader."""
    if seed is None:
        return int.from_bytes(os.urandom(4))
    return read_int("seed", seed, 0, 2**64 - 1)
