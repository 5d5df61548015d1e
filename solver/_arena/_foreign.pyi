from collections.abc import Callable
from typing import Self, final

from solver.ismcts._player import Player

@final
class Foreign(Player):
    def __new__(
        cls, ask: Callable[[int, bytes, bytes, int, int, tuple[int, int] | None], int]
    ) -> Self: ...
    @property
    def failure(self) -> Exception | None: ...
