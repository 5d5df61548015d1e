from typing import Any, Self, final

from solver._players.player import Searcher
from solver._policy.network import Weights

@final
class Expert(Searcher):
    def __new__(cls, weights: Weights, uses: dict[str, Any]) -> Self: ...
    def begin_survey(self) -> None: ...
    def survey(self) -> dict[int, tuple[dict[str, Any], dict[int, float]]]: ...
