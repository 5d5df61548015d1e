from collections.abc import Iterable

from pisti_fast._core.handles import RulesState
from solver._exact.search import Search
from solver._service.batch.lines import Line

def solve_lines(
    search: Search, rules: RulesState, lines: Iterable[Line], value_only: bool
) -> list[bytes]: ...
