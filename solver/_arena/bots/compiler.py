"""From a bot's function to machine code that the arena calls without Python."""

import os
import re
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CellType, CodeType, FunctionType
from typing import Any, NamedTuple

import numba
from numba import types
from numba.core import config
from numba.core.compiler_lock import global_compiler_lock
from numba.core.errors import NumbaWarning

from pisti_fast import InputError
from pisti_fast._base.errors import quoted
from pisti_fast._base.language import Message
from pisti_fast._cards.card import NO_CARD
from solver._arena.bots import numba_builtins  # noqa: F401 (importing it teaches Numba)
from solver._arena.bots.bot import Bot
from solver._arena.bots.numba_recursion import GuardingCompiler, recursive
from solver._arena.bots.numba_view import ViewType, viewer
from solver._arena.bots.reports import one_line

_KNOWN_TO_NUMBA = {"numba", "numpy", *sys.stdlib_module_names}
_PLACE = re.compile(r'^File "(.+)", line (\d+):$', re.MULTILINE)
_HERE = os.path.dirname(__file__)
_PREAMBLE = ("Failed in ", "During:", "File ")


class MachineCode(NamedTuple):
    callback: Any  # owns the code at its `address`, which gives NO_CARD for any exception
    raising: Callable[[int], object]  # the same bot for Python to call, so that exceptions show


@contextmanager
def _checking_indices() -> Iterator[None]:
    """NUMBA_BOUNDSCHECK=0 would overrule `boundscheck=True`. It still holds for other code."""
    with global_compiler_lock:
        config.reload_config()
        asked = config.BOUNDSCHECK
        config.BOUNDSCHECK = asked or None
        try:
            yield
        finally:
            config.BOUNDSCHECK = asked


@_checking_indices()
def compile_bot(function: FunctionType, name: str, sides: int) -> MachineCode | None:
    """None if NUMBA_DISABLE_JIT is set."""
    if config.DISABLE_JIT:
        return None
    jitted, view_at = _jitted(function, {}), viewer(sides)

    @numba.njit(nogil=True)
    def raising(address: int) -> Any:
        return jitted(view_at(address))

    def guarded(address: int) -> Any:
        # Left to itself, a cfunc prints an exception and returns 0, which is the ace of clubs.
        try:
            return _card_number(jitted(view_at(address)))
        except Exception:
            return NO_CARD

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", NumbaWarning)
            jitted.get_call_template((ViewType(sides),), {})
    except Exception as error:  # not all that Numba raises is a NumbaError
        raise _cannot_compile(name, function, error) from error
    returned = jitted.nopython_signatures[0].return_type
    if not isinstance(getattr(returned, "type", returned), types.Integer | types.NoneType):
        message = Message(
            "{name} must return a card of view.hand, not a value of type {type}.",
            name=quoted(name),
            type=str(types.unliteral(returned)),
        )
        raise InputError(message, "bad_bot", "player")
    return MachineCode(numba.cfunc(types.int64(types.int64))(guarded), raising)


@numba.njit
def _card_number(card: int | None) -> int:
    # Numba drops the branch that a type rules out only for an argument, on newer Pythons.
    if card is None:
        return NO_CARD
    return card


def _jitted(
    function: FunctionType, done: dict[FunctionType, Any], callers: tuple[FunctionType, ...] = ()
) -> Any:
    """A copy of `function` for Numba, in which the plain functions that it calls are copies too.

    Numba calls only what is compiled, and checks indices only where it is told to.
    """
    if function in callers:
        recursive.add(done[function].py_func)
    if function in done:
        return done[function]
    namespace = dict(function.__globals__)
    cells = tuple(CellType(cell.cell_contents) for cell in function.__closure__ or ())
    copy = FunctionType(function.__code__, namespace, None, function.__defaults__, cells)
    copy.__module__ = __name__  # Numba links a recursive call only in a module that it can find
    done[function] = numba.njit(copy, boundscheck=True, pipeline_class=GuardingCompiler)

    def for_numba(value: object) -> object:
        value = value.function if isinstance(value, Bot) else value
        if not isinstance(value, FunctionType):
            return value
        package = str(value.__module__).partition(".")[0]
        is_own = value.__globals__ is function.__globals__ or package not in _KNOWN_TO_NUMBA
        return _jitted(value, done, (*callers, function)) if is_own else value

    for name in namespace.keys() & set(_global_names(function.__code__)):
        namespace[name] = for_numba(namespace[name])
    for cell in cells:
        cell.cell_contents = for_numba(cell.cell_contents)
    return done[function]


def _global_names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _global_names(constant)


def _cannot_compile(name: str, function: FunctionType, error: Exception) -> InputError:
    """The cause and the innermost line of the user's own, out of Numba's long report."""
    report = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
    lines = [line.strip() for line in report.splitlines()]
    lines = [line for line in lines if line and not line.startswith(_PREAMBLE)]
    cause = lines[0] if lines else type(error).__name__
    if cause.startswith("No implementation") and len(lines) > 1:
        cause = "No implementation of " + lines[1].removeprefix(">>> ")
    places = [place for place in _PLACE.findall(report) if os.path.dirname(place[0]) != _HERE]
    code = function.__code__
    file, line = places[0] if places else (code.co_filename, code.co_firstlineno)
    message = Message(
        "Numba cannot compile {name}, at line {line} of {file}: {cause}",
        name=quoted(name),
        line=line,
        file=one_line(re.split(r"[/\\]", file)[-1]),
        cause=one_line(cause),
    )
    return InputError(message, "bad_bot", "player")
