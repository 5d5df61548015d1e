from typing import final

from solver.ismcts._player import Searcher

@final
class Flat(Searcher): ...
