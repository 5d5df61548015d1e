from typing import Any, Self, final

from pisti_fast._core.handles import RulesState
from solver._players.player import Player

@final
class Scanner:
    def __new__(
        cls, rules: RulesState, pattern: dict[str, Any], players: list[Player], seed: int
    ) -> Self: ...
    @property
    def rounds(self) -> int: ...
    def scan(self) -> list[tuple[int, bytes, dict[str, list[int]]]]: ...
    def turns_by_conditions(self) -> dict[int, int]: ...
