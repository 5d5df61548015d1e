"""Everything that thinks about Pişti: hints, exact values, reviews and the arena."""

from solver._runtime import interrupts as _interrupts  # noqa: F401 (first, to hear an early Ctrl-C)

# isort: split
import sys
from importlib import import_module

from pisti_fast._base.pickles import publish

# The stub lists each name as `from HOME import NAME as NAME`.
with open(__file__.rpartition(".")[0] + ".pyi", encoding="utf-8") as _stub:
    _HOMES = {words[-1]: words[1] for words in map(str.split, _stub) if words[:1] == ["from"]}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    """Each name is imported on first use, so that a hint or a solve waits for no other."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = found = getattr(import_module(_HOMES[name]), name)
    publish(__name__, (getattr(sys.modules.get(at), n, None) for n, at in _HOMES.items()))
    return found


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
