"""A bot as an entrant of the arena: compiled once, its moves checked and timed."""

import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from numbers import Integral
from typing import TYPE_CHECKING, NamedTuple, NoReturn, TypeVar
from weakref import WeakKeyDictionary

from pisti_fast import Rules
from pisti_fast._base.errors import quoted
from pisti_fast._base.language import Message
from solver._arena.bots.bot import Bot, BotFunction
from solver._arena.bots.files import load_bot
from solver._arena.bots.player import BotPlayer
from solver._arena.bots.queries import BotViewState, Query
from solver._arena.bots.reports import at_view, what_was_raised, what_was_returned
from solver._arena.bots.view import BotView
from solver._arena.interface import BuildOptions, PlayerError
from solver._policy.shipped import weights
from solver._runtime.stop import StopFlag
from solver._runtime.threads import run_watched

if TYPE_CHECKING:
    from solver._arena.bots.compiler import MachineCode

Result = TypeVar("Result")

_compiled: "WeakKeyDictionary[Bot, dict[int, MachineCode | None]]" = WeakKeyDictionary()
_compiling = threading.Lock()


class BotEntrant(NamedTuple):
    bot: Bot
    name: str
    timeout: float
    # Uncompiled too: blocks of equal size make a sequential test stop at the same pair.
    seconds_a_move: float = 1e-6

    def machine_code(self, sides: int) -> "MachineCode | None":
        """Compiled at the first call; None for a bot that is to run in Python."""
        if not self.bot._compiled:
            return None
        with _compiling:
            from solver._arena.bots.compiler import compile_bot

            by_sides = _compiled.setdefault(self.bot, {})
            if sides not in by_sides:
                by_sides[sides] = compile_bot(self.bot.function, self.name, sides)
            return by_sides[sides]

    def build(self, options: BuildOptions) -> BotPlayer:
        code, rules = self.machine_code(options.rules.sides), options.rules
        if code is None:
            player = BotPlayer(0, partial(self._play, rules), rules.target, weights(rules._game))
        else:
            explain = partial(self._explain, code, rules)
            player = BotPlayer(code.callback.address, explain, rules.target, weights(rules._game))
        player.attach(options.stop, None)
        return player

    def _play(self, rules: Rules, state: BotViewState) -> int:
        return self._checked(partial(self.bot.function, BotView(state)), rules, state)

    def _explain(self, code: "MachineCode", rules: Rules, state: BotViewState) -> NoReturn:
        """Play a failed move again: first in Python, which knows the line that went wrong."""
        self._play(rules, state.copy())
        self._checked(partial(code.raising, state.address), rules, state)
        problem = Message(
            "{name} gave no card of its hand, though it did when it was asked again.",
            name=quoted(self.name),
        )
        raise at_view(problem, BotView(state), rules)

    def _checked(self, play: Callable[[], object], rules: Rules, state: BotViewState) -> int:
        try:
            answer = play()
        except (Exception, SystemExit) as error:
            problem = what_was_raised(self.name, error, self.bot.function.__code__.co_filename)
            raise at_view(problem, BotView(state), rules) from error
        if isinstance(answer, int | Integral) and not isinstance(answer, bool):
            answer = card = int(answer)
            if 0 <= card < 52 and state.ask(Query.HAND, 0) >> card & 1:
                return card
        raise at_view(what_was_returned(self.name, answer, BotView(state)), BotView(state), rules)


def read_bot(player: "Bot | BotFunction | str", timeout: float, sides: int) -> BotEntrant:
    """Compiles the bot, so that it is refused before any game and compiling is not timed."""
    if isinstance(player, str):
        entrant = BotEntrant(load_bot(player), player, timeout)
    else:
        bot = player if isinstance(player, Bot) else Bot(player)
        entrant = BotEntrant(bot, bot.function.__name__, timeout)
    entrant.machine_code(sides)
    return entrant


def watched(
    play: Callable[[], Result], seats: Sequence[tuple[object, object]], stop: StopFlag
) -> Result:
    """Run `play`, unless a bot among `seats` (entrant, player) hangs or `stop` is set.

    Nothing can stop machine code, so the thread of a bot that hangs is abandoned.
    """
    bots = [(e, p) for e, p in seats if isinstance(e, BotEntrant) and isinstance(p, BotPlayer)]
    if not bots:
        return play()
    moves, since = [player.move_in_progress for _, player in bots], time.monotonic()

    def look_for_a_hang() -> None:
        nonlocal moves, since
        before, moves = moves, [player.move_in_progress for _, player in bots]
        if moves != before:
            since = time.monotonic()
            return
        for (entrant, _), move in zip(bots, moves, strict=True):
            if move is not None and (stop.is_set() or time.monotonic() - since > entrant.timeout):
                message = Message(
                    "{name} gave no card within {seconds} seconds.",
                    name=quoted(entrant.name),
                    seconds=f"{entrant.timeout:g}",
                )
                raise PlayerError(message)

    return run_watched(play, look_for_a_hang)
