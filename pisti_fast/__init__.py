"""The game of Pişti: cards, rules, positions and scoring."""

from pisti_fast._cards import Card
from pisti_fast._errors import CardError, IllegalPlayError, InputError, PistiError, PositionError
from pisti_fast._match import Match
from pisti_fast._naming import parse_cards
from pisti_fast._read import read_position, read_round, read_view
from pisti_fast._round import Round
from pisti_fast._rules import Rules
from pisti_fast._tally import Play, Tally
from pisti_fast._view import View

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
