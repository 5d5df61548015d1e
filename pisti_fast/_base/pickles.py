"""A pickle names the module of each class in it, and must open after that module has moved."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import FunctionType, ModuleType

# Where a released module's names are now.
_MOVED = {
    "pisti_fast._errors": "pisti_fast._base.errors",
    "pisti_fast._i18n": "pisti_fast._base.language",
    "pisti_fast._origins": "pisti_fast._game.origins",
    "pisti_fast._position": "pisti_fast._game.position",
    "solver._bots._bot": "solver._arena.bots.bot",
    "solver.arrays._calls": "solver.arrays",
    "solver._stop": "solver._runtime.stop",
    # The parents of modules below.
    **dict.fromkeys(("solver.exact", "solver._bots", "solver._review"), "solver"),
}
_PUBLIC_ONLY = {
    "pisti_fast": "_match _naming _read _round _rules _tally _view",
    "solver": "_advice _hint _arena._results _arena._run _bots._view _review._judge "
    "_review._report exact._solve exact._view exact._workspace",
}
_MOVED |= {f"{top}.{name}": top for top, names in _PUBLIC_ONLY.items() for name in names.split()}
_RENAMED = {"Context": "Setting"}


def publish(package: str, things: Iterable[object]) -> None:
    """Let classes and functions pickle under the package that exports them, and so move freely."""
    for thing in things:
        with suppress(TypeError):  # a compiled class keeps its name
            if isinstance(thing, type | FunctionType):
                thing.__module__ = package


class _MovedModules:
    """A finder and loader for the import system."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in _MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        home = import_module(_MOVED[module.__name__])

        def moved(name: str) -> object:
            return getattr(home, _RENAMED.get(name, name))

        vars(module)["__getattr__"] = moved


sys.meta_path.insert(0, _MovedModules())
