from collections.abc import Sequence
from typing import Any, Self, final

from pisti_fast._core.handles import RulesState
from solver._players.player import Player
from solver._runtime.stop import StopFlag

@final
class Contest:
    def __new__(
        cls,
        players: Sequence[Player],
        shifts: int,
        rules: RulesState,
        target: int,
        stop: StopFlag,
        history: int = 0,
        early: Sequence[Player] | None = None,
    ) -> Self: ...
    @property
    def culprit(self) -> int: ...
    def play(
        self, seed: int, first_pair: int, pairs: int, log: list[Any] | None = None
    ) -> dict[str, int]: ...
