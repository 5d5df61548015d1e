"""People and ranks, as a player speaks of them."""

from pisti_fast import Card, View
from pisti_fast._base.language import N_, Message

_NEXT, _PREVIOUS = N_("the next player"), N_("the previous player")
_PEOPLE = {
    "4": (_NEXT, N_("your partner"), _PREVIOUS),
    "2": (N_("your opponent"),),
    "3": (_NEXT, _PREVIOUS),
    "4-alone": (_NEXT, N_("the player across"), _PREVIOUS),
}
_RANKS = (
    *(N_("an ace"), N_("a two"), N_("a three"), N_("a four"), N_("a five"), N_("a six")),
    *(N_("a seven"), N_("an eight"), N_("a nine"), N_("a ten")),
    *(N_("a jack"), N_("a queen"), N_("a king")),
)
_THE_RANKS = (
    *(N_("the ace"), N_("the two"), N_("the three"), N_("the four"), N_("the five")),
    *(N_("the six"), N_("the seven"), N_("the eight"), N_("the nine"), N_("the ten")),
    *(N_("the jack"), N_("the queen"), N_("the king")),
)
_PLURALS = (
    *(N_("aces"), N_("twos"), N_("threes"), N_("fours"), N_("fives"), N_("sixes"), N_("sevens")),
    *(N_("eights"), N_("nines"), N_("tens"), N_("jacks"), N_("queens"), N_("kings")),
)


def named(view: View, card: Card) -> Card | Message:
    """A card in a sentence. A bare rank is a word, lest it be read as one of the figures."""
    return the_card_of(card.rank) if card in view.rank_only else card


def person(view: View, seat: int) -> Message:
    return Message(_PEOPLE[view.rules._game][(seat - view.seat) % view.rules.players - 1])


def the_card_of(rank: int) -> Message:
    return Message(_THE_RANKS[rank])


def a_card_of(rank: int) -> Message:
    return Message(_RANKS[rank])


def cards_of(rank: int) -> Message:
    return Message(_PLURALS[rank])
