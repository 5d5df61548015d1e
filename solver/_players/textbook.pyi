from typing import Self, final

from solver._players.player import Searcher

@final
class Textbook(Searcher):
    def __new__(cls, memory: int) -> Self: ...
