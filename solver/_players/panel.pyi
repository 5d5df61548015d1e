from typing import Any, Self, final

from solver._players.player import Player

CONCERNS: tuple[str, ...]

@final
class Person(Player):
    def __new__(
        cls,
        calm: dict[str, Any],
        losing: dict[str, Any],
        mentor: Player | None = None,
        insight: float = 0,
    ) -> Self: ...
