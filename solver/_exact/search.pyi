from typing import Self, final

from solver._runtime.stop import StopFlag

@final
class Search:
    def __new__(cls, stop: StopFlag, index_bits: int = ...) -> Self: ...
    @property
    def nodes(self) -> int: ...
