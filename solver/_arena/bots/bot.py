"""The decorator that makes a bot."""

import functools
import inspect
import pickle
import sys
from collections.abc import Callable
from types import FunctionType
from typing import Any

from pisti_fast import Card, InputError, Round, View
from pisti_fast._base.errors import quoted
from pisti_fast._base.language import Message
from solver._arena.bots.queries import BotViewState
from solver._arena.bots.view import BotView
from solver._arena.interface import PlayerError
from solver._policy.shipped import weights
from solver._strategies.registry import read_seed

BotFunction = Callable[[BotView], int]

_PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"


class Bot:
    """A function from a seat's view to a card. The arena compiles it; a call runs it in Python."""

    def __init__(self, function: BotFunction, *, compiled: bool = True) -> None:
        plain = function.function if isinstance(function, Bot) else function
        plain = getattr(plain, "py_func", plain)  # what Numba's own decorators were given
        if not isinstance(plain, FunctionType) or not _takes_one_argument(plain):
            message = Message(
                "A bot is a function of one argument, its view, and {name} is not.",
                name=quoted(getattr(plain, "__name__", plain)),
            )
            raise InputError(message, "bad_bot", "player")
        functools.update_wrapper(self, plain, updated=())
        self.function: FunctionType = plain
        self._compiled = compiled

    @property
    def uncompiled(self) -> "Bot":
        """The same bot, which the arena runs in Python."""
        return Bot(self.function, compiled=False)

    def __call__(self, position: Round | View | BotView, *, seed: int | None = 0) -> Card:
        """The bot's card for the seat to move. Its exceptions come as they are."""
        view = position if isinstance(position, BotView) else _bot_view(position, read_seed(seed))
        return Card(self.function(view))

    def __reduce__(self) -> tuple[Any, ...]:
        # By value, since the workers of a cluster do not have the bot's file.
        from numba import cloudpickle

        try:
            return _unpickled, (cloudpickle.dumps(self.function), self._compiled, _PYTHON)
        except (TypeError, pickle.PicklingError) as error:
            message = Message(
                "The bot {name} uses a value that cannot be sent to another process: {reason}.",
                name=quoted(self.function.__name__),
                reason=quoted(error),
            )
            raise InputError(message, "bad_bot", "player") from error

    def __repr__(self) -> str:
        return f"<Bot {self.function.__name__}{'' if self._compiled else ', uncompiled'}>"


def bot(function: BotFunction) -> Bot:
    """Make a bot of a function that is given a BotView and returns a card of its hand."""
    return Bot(function)


def _takes_one_argument(function: FunctionType) -> bool:
    try:
        inspect.signature(function).bind(None)
    except TypeError:
        return False
    return True


@functools.lru_cache(maxsize=16)  # so that a worker compiles a bot once
def _unpickled(function: bytes, compiled: bool, python: str | None = None) -> Bot:
    if python not in (None, _PYTHON):  # another version's bytecode can crash the process
        message = Message(
            "A bot from Python {theirs} cannot run in Python {ours}. "
            "On a cluster, give every worker Python {theirs}.",
            theirs=python,
            ours=_PYTHON,
        )
        raise PlayerError(message)
    return Bot(pickle.loads(function), compiled=compiled)


def _bot_view(position: object, seed: int) -> BotView:
    view = position.view() if isinstance(position, Round) else position
    if not isinstance(view, View) or not view.start or None in view.played:
        message = Message("A bot needs a Round or a View with start and every card played.")
        raise InputError(message, "bad_value", "position")
    rules, score = view.rules, view._setting.score
    return BotView(BotViewState.of(view._state, rules.target, score, seed, weights(rules._game)))
