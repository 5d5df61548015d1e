"""Which side a seat is on, and the order of a pair: by side with seat 1's first, or ours first."""

from pisti_fast._base.arguments import Pair
from pisti_fast._game.rules import Rules


class Side(int):
    """Those who score together. Seat 1's side is 0."""

    __slots__ = ()

    def ours_first(self, by_side: Pair | list[int]) -> Pair:
        return by_side[self], by_side[1 - self]

    def by_side(self, ours_first: Pair) -> Pair:
        return ours_first[self], ours_first[1 - self]

    @property
    def sign(self) -> int:
        """Turns a margin for seat 1's side into one for this side."""
        return -1 if self else 1


def side_of(rules: Rules, seat: int) -> Side:
    return Side(rules._state.side_of(seat))


def side_at(rules: Rules, ply: int) -> Side:
    """The side to move after `ply` plays."""
    return side_of(rules, rules._state.seat_at(ply))


def last_capturer(rules: Rules, ply: int, pile_size: int) -> Side:
    return Side(rules._state.last_capturer(ply, pile_size))
