from typing import Self, final

from pisti_fast._core.handles import RulesState
from solver._players.player import Player
from solver._runtime.stop import StopFlag

@final
class Contest:
    def __new__(
        cls,
        a: Player,
        b: Player,
        rules: RulesState,
        target: int,
        stop: StopFlag,
        history: int = 0,
        early_a: Player | None = None,
        early_b: Player | None = None,
    ) -> Self: ...
    @property
    def culprit(self) -> int: ...
    def play(self, seed: int, first_pair: int, pairs: int) -> dict[str, int]: ...
