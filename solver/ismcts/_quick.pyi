from typing import Self, final

from pisti_fast._core import ViewState
from solver.ismcts._player import Player
from solver.policy._network import Weights

@final
class RandomPlayer(Player): ...

@final
class Greedy(Player): ...

@final
class Counter(Player): ...

@final
class Policy(Player):
    def __new__(cls, weights: Weights) -> Self: ...
    def scores(self, view: ViewState) -> dict[int, float]: ...
