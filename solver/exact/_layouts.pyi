from collections.abc import Iterable

from pisti_fast._core import ViewState
from solver.exact._search import Search

def place_sizes(view: ViewState) -> list[int]: ...
def layout_values(
    search: Search, view: ViewState, numbers: Iterable[int], total: int, seed: int
) -> list[tuple[int, ...]]: ...
