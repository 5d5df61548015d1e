from typing import Self, final

SHAPE: dict[str, int]
VALUE_WORDS: int

@final
class Weights:
    def __new__(cls, data: bytes, habits: list[list[float]], shares: list[float]) -> Self: ...
