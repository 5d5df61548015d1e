from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from pisti_fast._core.handles import RulesState
from solver._exact.search import Search
from solver._players.player import Player
from solver._runtime.stop import StopFlag

def shuffle_decks(rules: RulesState, seed: int, first: int, decks: NDArray[np.int8]) -> None: ...

@final
class Rows:
    def __new__(
        cls, rules: RulesState, decks: NDArray[np.int8], played: NDArray[np.int8]
    ) -> Self: ...
    def first_refused(self, unfinished: bool) -> int | None: ...
    def score(self, scores: NDArray[np.int16]) -> None: ...
    def solve(self, search: Search, values: NDArray[np.int16]) -> None: ...
    def solve_moves(
        self, search: Search, cards: NDArray[np.int8], values: NDArray[np.int16]
    ) -> None: ...
    def play_on(
        self, player: Player, stop: StopFlag, seed: int, first: int, played: NDArray[np.int8]
    ) -> None: ...
