"""Pişti as an OpenSpiel game. Importing this registers it: `pyspiel.load_game("pisti")`."""

try:
    import pyspiel
except ImportError as error:
    raise ImportError(
        'OpenSpiel is missing; in the source, run: pip install ".[open-spiel]"'
    ) from error

from pisti_fast._base.pickles import publish
from pisti_fast.openspiel._game import GAME_TYPE, PistiGame, PistiState

pyspiel.register_game(GAME_TYPE, PistiGame)

__all__ = ["PistiGame", "PistiState"]
publish(__name__, map(globals().get, __all__))
