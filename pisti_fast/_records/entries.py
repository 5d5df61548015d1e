"""What the user tells us about a real round. Its record is these entries, in order.

Cards stay as they were named: a rank alone gets its suit only when the record is followed, since
a later entry may claim that suit. Figures by side have the user's first.
"""

from dataclasses import dataclass

from pisti_fast._base.arguments import BySide
from pisti_fast._cards.card import Card, Named
from pisti_fast._cards.numbers import Rank

CardOrRank = Card | Rank


@dataclass(frozen=True, slots=True)
class Start:
    """The centre card that was turned up, after any jacks."""

    cards: tuple[CardOrRank, ...]


@dataclass(frozen=True, slots=True)
class Bottom:
    card: Named


@dataclass(frozen=True, slots=True)
class Hand:
    """The user's four cards for the deal in progress."""

    cards: tuple[CardOrRank, ...]


@dataclass(frozen=True, slots=True)
class Played:
    card: Named
    took: bool = False  # only for a card that was missed; of any other the rules tell


@dataclass(frozen=True, slots=True)
class Hidden:
    """As many of the face-down centre cards as the user saw."""

    cards: tuple[CardOrRank, ...]


@dataclass(frozen=True, slots=True)
class Snapshot:
    """The table as it lies. It replaces all earlier entries but the bottom card."""

    deal: int
    turn: int  # the seat to move
    hand: tuple[CardOrRank, ...]
    pile: tuple[Named, ...]
    seen: tuple[CardOrRank, ...] = ()
    captured: BySide | None = None
    points: BySide | None = None


@dataclass(frozen=True, slots=True)
class Points:
    """The round's result as it was counted at the table. It ends the round."""

    points: BySide


Entry = Start | Bottom | Hand | Played | Hidden | Snapshot | Points
