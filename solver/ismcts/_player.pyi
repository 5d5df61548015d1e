from typing import Any, Self

from typing_extensions import disjoint_base

from pisti_fast._core import ViewState
from solver._stop import StopFlag
from solver.policy._equity import Equity

_Needs = tuple[int, int] | None
_History = tuple[bytes, bytes] | None

@disjoint_base
class Player:
    def __new__(cls) -> Self: ...
    def attach(self, stop: StopFlag, equity: Equity | None) -> None: ...
    def card_for(
        self,
        view: ViewState,
        seed: int,
        stream: int,
        needs: _Needs = None,
        history: _History = None,
    ) -> int: ...

@disjoint_base
class Searcher(Player):
    def limit(self, iterations: int, seconds: float) -> None: ...
    def measure(
        self,
        view: ViewState,
        seed: int,
        stream: int,
        needs: _Needs = None,
        history: _History = None,
    ) -> None: ...
    def absorb(self, other: Searcher) -> None: ...
    def findings(self) -> tuple[int, int, dict[int, dict[str, Any]]]: ...
