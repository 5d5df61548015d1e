from collections.abc import Iterable

from solver._exact.search import Search
from solver._worlds.layouts import Layouts

def solve_layouts(
    layouts: Layouts, search: Search, numbers: Iterable[int], with_points: bool
) -> list[tuple[tuple[tuple[int, int], ...], int]]: ...
