from typing import Self, final

from pisti_fast._core.handles import ViewState
from solver._exact.search import Search

@final
class Layouts:
    def __new__(cls, view: ViewState, most: int, seed: int) -> Self: ...
    @property
    def possible(self) -> int: ...
    @property
    def is_counted(self) -> bool: ...
    @property
    def is_sampled(self) -> bool: ...
    def solve(
        self, search: Search, most: int, with_points: bool
    ) -> list[tuple[tuple[int, int], ...]]: ...
