from typing import Any, Self, final

from solver.exact._search import Search
from solver.ismcts._player import Searcher
from solver.policy._network import Weights

@final
class Expert(Searcher):
    def __new__(cls, weights: Weights, recipe: dict[str, Any], exact: Search | None) -> Self: ...
    @property
    def opponent_sorts(self) -> list[float]: ...
