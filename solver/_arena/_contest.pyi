from typing import Self, final

from pisti_fast._core import RulesState
from solver._stop import StopFlag
from solver.ismcts._player import Player

@final
class Contest:
    def __new__(
        cls, a: Player, b: Player, rules: RulesState, target: int, stop: StopFlag
    ) -> Self: ...
    @property
    def culprit(self) -> int: ...
    def play(self, seed: int, first_pair: int, pairs: int) -> dict[str, int]: ...
