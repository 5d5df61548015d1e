from collections.abc import Sequence
from typing import Self, final

@final
class WhatIfs:
    def __new__(
        cls,
        holds: Sequence[int],
        lacks: Sequence[int],
        least: Sequence[Sequence[int]],
        out: int,
        steps: list[tuple[list[float], int, list[int]]],
    ) -> Self: ...
