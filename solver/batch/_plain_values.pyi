from collections.abc import Iterable

from pisti_fast._core import RulesState
from solver.batch._lines import Line
from solver.exact._search import Search

def plain_values(
    search: Search, rules: RulesState, lines: Iterable[Line]
) -> list[bytes | None]: ...
