"""The game of Pişti: cards, rules, positions and scoring."""

from pisti_fast._base.errors import (
    CardError,
    IllegalPlayError,
    InputError,
    PistiError,
    PositionError,
)
from pisti_fast._base.pickles import publish
from pisti_fast._cards.card import Card
from pisti_fast._cards.lists import parse_cards
from pisti_fast._game.match import Match
from pisti_fast._game.round import Round
from pisti_fast._game.rules import Rules
from pisti_fast._game.tally import Play, Tally
from pisti_fast._game.view import View
from pisti_fast._reading.forms import read_position, read_round, read_view

__all__ = [
    "Card",
    "CardError",
    "IllegalPlayError",
    "InputError",
    "Match",
    "PistiError",
    "Play",
    "PositionError",
    "Round",
    "Rules",
    "Tally",
    "View",
    "parse_cards",
    "read_position",
    "read_round",
    "read_view",
]
publish(__name__, map(globals().get, __all__))
