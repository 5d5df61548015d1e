"""What a player knows or supposes, beyond the cards that they have seen."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from pisti_fast._cards.card import Card
from pisti_fast._cards.numbers import RANK_LETTERS, Rank

OTHERS = ("greedy", "counter", "policy")

Supposed = Card | Rank
BySeat = tuple[tuple[int, Supposed], ...]


class Suppositions(NamedTuple):
    holds: BySeat = ()
    lacks: BySeat = ()
    out: tuple[Supposed, ...] = ()
    others: str | None = None
    read_plays: bool = True

    @property
    def narrow(self) -> bool:
        """Whether they rule out any place for a card."""
        return bool(self.holds or self.lacks or self.out)

    def after(self, seat: int, card: Card | None) -> "Suppositions":
        """What still stands once a seat has played a card, or one that was not seen."""
        held = without_played([named for who, named in self.holds if who == seat], card)
        lacks = [(who, named) for who, named in self.lacks if who != seat or not _is(named, card)]
        return self._replace(
            holds=(*(pair for pair in self.holds if pair[0] != seat), *((seat, n) for n in held)),
            lacks=tuple(lacks),
            out=without_played(self.out, card),
        )

    def moved(self, plays: int, players: int) -> "Suppositions":
        """Of the same people, if the one who supposes were to move so many plays later."""

        def renumbered(pairs: BySeat) -> BySeat:
            return tuple(((seat - 1 + plays) % players + 1, named) for seat, named in pairs)

        return self._replace(holds=renumbered(self.holds), lacks=renumbered(self.lacks))

    def to_position(self) -> dict[str, Any]:
        keys: dict[str, Any] = {}
        for key, pairs in (("holds", self.holds), ("lacks", self.lacks)):
            for seat, named in pairs:
                keys.setdefault(key, {}).setdefault(str(seat), []).append(written(named))
        keys |= {"out": [written(named) for named in self.out]} if self.out else {}
        keys |= {"others": self.others} if self.others else {}
        return keys | ({} if self.read_plays else {"read_plays": False})


def written(named: Supposed) -> str:
    return RANK_LETTERS[named.rank] if isinstance(named, Rank) else str(named)


def _is(named: Supposed, card: Card | None) -> bool:
    return card is not None and (
        named.rank == card.rank if isinstance(named, Rank) else named == card
    )


def without_played(cards: Iterable[Supposed], card: Card | None) -> tuple[Supposed, ...]:
    left = sorted(cards, key=lambda named: isinstance(named, Rank))
    played = next((at for at, named in enumerate(left) if _is(named, card)), len(left))
    return () if card is None else (*left[:played], *left[played + 1 :])
