from collections.abc import Iterable

from pisti_fast._core.handles import ViewState
from solver._exact.search import Search

def count_layouts(view: ViewState) -> tuple[int, int]: ...
def layout_values(
    search: Search, view: ViewState, numbers: Iterable[int], seed: int | None
) -> list[tuple[int, ...]]: ...
