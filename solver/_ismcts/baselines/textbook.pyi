from typing import Self, final

from solver._ismcts.searcher import Searcher

@final
class Textbook(Searcher):
    def __new__(cls, memory: int) -> Self: ...
