from typing import final

from solver._ismcts.searcher import Searcher

@final
class Flat(Searcher): ...
