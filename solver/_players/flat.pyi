from typing import final

from solver._players.player import Searcher

@final
class Flat(Searcher): ...
