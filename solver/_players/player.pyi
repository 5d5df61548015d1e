from typing import Self

from typing_extensions import disjoint_base

from pisti_fast._core.handles import ViewState
from solver._habits.opponent_model import OpponentModel
from solver._policy.equity import Equity
from solver._runtime.stop import StopFlag
from solver._worlds.narrowing import WhatIfs

_Needs = tuple[int, ...] | None

@disjoint_base
class Player:
    def __new__(cls) -> Self: ...
    def attach(self, stop: StopFlag, equity: Equity | None) -> None: ...
    def know(self, opponent_model: OpponentModel | None) -> None: ...
    def suppose(self, what_ifs: WhatIfs | None, others: int, read_plays: bool) -> None: ...
    def card_for(self, view: ViewState, seed: int, stream: int, needs: _Needs = None) -> int: ...
