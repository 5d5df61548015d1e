"""Which side a seat is on, and the order of figures by side: seat 1's first, or our own first."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from pisti_fast._base.language import N_, Message
from pisti_fast._game.rules import Rules

T = TypeVar("T")

# By the number of sides, from our own on. Play passes to the right.
_SIDE_NAMES = {
    2: (N_("us"), N_("them")),
    3: (N_("you"), N_("right"), N_("left")),
    4: (N_("you"), N_("right"), N_("across"), N_("left")),
}
_GAME_NAMES = {
    "4": N_("four players in teams"),
    "2": N_("two players"),
    "3": N_("three players"),
    "4-alone": N_("four players without teams"),
}


class Side(int):
    """Those who score together. Seat 1's side is 0."""

    __slots__ = ()

    def ours_first(self, by_side: Sequence[T]) -> tuple[T, ...]:
        return (*by_side[self:], *by_side[:self])

    def by_side(self, ours_first: Sequence[T]) -> tuple[T, ...]:
        return (*ours_first[-self:], *ours_first[:-self])

    def margin(self, by_side: Sequence[float]) -> float:
        """Our figure less the mean of the others'."""
        return margin_of(len(by_side) * by_side[self] - sum(by_side), len(by_side))

    @property
    def sign(self) -> int:
        """Between two sides, turns a margin for seat 1's into one for this side."""
        return -1 if self else 1


def margin_of(lead: float, sides: int) -> float:
    """From the sum of the leads over each rival. Between two sides, a whole number stays one."""
    return lead if sides == 2 else lead / (sides - 1)


def side_of(rules: Rules, seat: int) -> Side:
    return Side(rules._state.side_of(seat))


def side_at(rules: Rules, ply: int) -> Side:
    """The side to move after `ply` plays."""
    return side_of(rules, rules._state.seat_at(ply))


def last_capturer(rules: Rules, ply: int, pile_size: int) -> Side:
    return Side(rules._state.last_capturer(ply, pile_size))


def nothing_each(rules: Rules) -> tuple[int, ...]:
    return (0,) * rules.sides


def added(first: Sequence[int], second: Sequence[int]) -> tuple[int, ...]:
    return tuple(one + other for one, other in zip(first, second, strict=True))


def sole_leader(by_side: Sequence[int]) -> Side | None:
    most = max(by_side)
    return Side(by_side.index(most)) if by_side.count(most) == 1 else None


def side_names(sides: int) -> list[Message]:
    """Our own first."""
    return [Message(name) for name in _SIDE_NAMES[sides]]


def order_of_sides(rules: Rules) -> str:
    """How to type their figures: `us,them`."""
    return ",".join(name.localized() for name in side_names(rules.sides))


def for_each_side(ours_first: Iterable[object]) -> Message:
    """`us 12, them 4`, or `you 12, right 4, left 0`."""
    figures = list(ours_first)
    named = zip(side_names(len(figures)), figures, strict=True)
    return Message(
        "{each}", each=[Message("{side} {figure}", side=side, figure=n) for side, n in named]
    )


def against(figures: Sequence[object]) -> Message:
    """`12 to 4`, or `12 to 4 to 0`."""
    if len(figures) == 1:
        return Message("{each}", each=figures[0])
    return Message("{first} to {second}", first=figures[0], second=against(figures[1:]))


def game_name(rules: Rules) -> Message:
    return Message(_GAME_NAMES[rules._game])
