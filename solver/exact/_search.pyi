from typing import Self, final

from solver._stop import StopFlag

@final
class Search:
    def __new__(cls, stop: StopFlag, memory: int = ...) -> Self: ...
    @property
    def nodes(self) -> int: ...
