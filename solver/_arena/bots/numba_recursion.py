"""Make endless recursion in a compiled bot a RecursionError, as it is in Python."""

import ctypes
from types import FunctionType
from typing import Any
from weakref import WeakSet

import numba
from numba.core import ir
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.untyped_passes import FixupArgs

from solver._arena.bots.stack import IS_DEEP_ADDRESS

# The functions that GuardingCompiler guards: one of each cycle of calls is enough.
recursive: "WeakSet[FunctionType]" = WeakSet()

_is_deep = ctypes.CFUNCTYPE(ctypes.c_int)(IS_DEEP_ADDRESS)


@numba.njit
def _check_depth() -> None:
    if _is_deep():
        raise RecursionError("maximum recursion depth exceeded")


@register_pass(mutates_CFG=False, analysis_only=False)
class _CheckDepthOnEntry(FunctionPass):
    _name = "pisti_check_depth_on_entry"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        if state.func_id.func not in recursive:
            return False
        entry = state.func_ir.blocks[min(state.func_ir.blocks)]
        place = entry.loc
        check, nothing = (entry.scope.redefine(name, place) for name in ("$check", "$checked"))
        entry.prepend(ir.Assign(ir.Expr.call(check, (), (), place), nothing, place))
        entry.prepend(ir.Assign(ir.Global("_check_depth", _check_depth, place), check, place))
        return True


class GuardingCompiler(CompilerBase):
    """Numba's own pipeline, with the check added."""

    def define_pipelines(self) -> list[Any]:
        passes = DefaultPassBuilder.define_nopython_pipeline(self.state)
        passes.add_pass_after(_CheckDepthOnEntry, FixupArgs)
        passes.finalize()
        return [passes]
