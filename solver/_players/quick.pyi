from typing import Self, final

from pisti_fast._core.handles import ViewState
from solver._players.player import Player
from solver._policy.network import Weights

@final
class RandomPlayer(Player): ...

@final
class Greedy(Player): ...

@final
class Counter(Player): ...

@final
class Thumb(Player): ...

@final
class Policy(Player):
    def __new__(cls, weights: Weights) -> Self: ...
    def scores(self, view: ViewState) -> dict[int, float]: ...
