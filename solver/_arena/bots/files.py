"""Bots named as `FILE.py:FUNCTION`."""

import os
import sys
from types import FunctionType, ModuleType

from pisti_fast import InputError
from pisti_fast._base.errors import quoted
from pisti_fast._base.language import Message
from solver._arena.bots.bot import Bot
from solver._arena.bots.reports import what_was_raised

_MODULE = "__pisti_bot__"


def load_bot(player: str) -> Bot:
    """Run the file and take the function. A file that has only one bot needs no function named."""
    path, name = (player, "") if player.endswith(".py") else player.rsplit(":", 1)
    namespace = _run(path)
    if name in namespace:
        return Bot(namespace[name])  # type: ignore[arg-type]
    bots = {key: value for key, value in namespace.items() if isinstance(value, Bot)}
    if not name and len(bots) == 1:
        return bots.popitem()[1]
    functions = [
        key
        for key, value in namespace.items()
        if isinstance(value, FunctionType) and value.__globals__ is namespace
    ]
    if not bots and not functions:
        message = Message("{file} defines no function.", file=quoted(path))
    else:
        message = Message(
            "{player} names no function of its file. After the colon, write one of: {names}.",
            player=quoted(player),
            names=list(bots) or functions,
        )
    raise InputError(message, "bad_bot", "player")


def _run(path: str) -> dict[str, object]:
    try:
        with open(path, "rb") as file:
            source = file.read()
    except (OSError, ValueError):
        message = Message("Cannot read the bot's file, {file}. Check its name.", file=quoted(path))
        raise InputError(message, "bad_file", "player") from None
    module = ModuleType(_MODULE)
    module.__file__ = whole_path = os.path.abspath(path)
    folder = os.path.dirname(whole_path)
    sys.path.append(folder)  # last, so that a neighbour named solver.py hides nothing
    sys.modules[_MODULE] = module  # dataclasses look their module up
    try:
        exec(compile(source, whole_path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise InputError(what_was_raised(path, error, whole_path), "bad_bot", "player") from error
    finally:
        sys.modules.pop(_MODULE, None)
        if folder in sys.path:
            del sys.path[len(sys.path) - 1 - sys.path[::-1].index(folder)]
    return vars(module)
