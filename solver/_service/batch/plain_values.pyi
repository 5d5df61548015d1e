from collections.abc import Iterable

from pisti_fast._core.handles import RulesState
from solver._exact.search import Search
from solver._service.batch.lines import Line

def plain_values(
    search: Search, rules: RulesState, lines: Iterable[Line]
) -> list[bytes | None]: ...
