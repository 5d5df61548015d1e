from typing import Any, Self, final

from solver._players.observer import Observer
from solver._worlds.layouts import Layouts

@final
class Walk:
    def __new__(cls, observer: Observer, layouts: Layouts, seconds: float) -> Self: ...
    def findings(self, card: int) -> dict[str, Any] | None: ...
