"""BotView in compiled code.

A view is an address that only `answer` in queries.pyx reads. A tuple of cards is that address and a
bit mask: of the cards themselves for a set, and of their places for cards in the order laid. So no
index that a bot computes ever reaches memory, and nothing is allocated.
"""

import functools
import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import (
    intrinsic,
    lower_builtin,
    make_attribute_wrapper,
    models,
    overload,
    overload_attribute,
    overload_method,
    register_jitable,
    register_model,
)

from pisti_fast._cards.card import NO_CARD
from solver._arena.bots import view as in_python
from solver._arena.bots.numba_card import CARD, CARD_OR_NONE, trusted_card
from solver._arena.bots.queries import ANSWER_ADDRESS, Query

_INT32, _INT64 = ir.IntType(32), ir.IntType(64)


class ViewType(types.Type):
    """One for each number of sides, as a tuple's length is part of its type."""

    def __init__(self, sides: int) -> None:
        self.sides = sides
        super().__init__("BotView" if sides == 2 else f"BotView[{sides}]")


class CardsType(types.IterableType):
    def __init__(self, name: str, dtype: Any, *, by_place: bool) -> None:
        self.dtype, self.by_place = dtype, by_place
        super().__init__(name)

    @property
    def iterator_type(self) -> "CardsIteratorType":
        return CardsIteratorType(self)


class CardsIteratorType(types.SimpleIteratorType):
    def __init__(self, cards: CardsType) -> None:
        self.cards = cards
        super().__init__(f"iter({cards})", cards.dtype)


_SET = CardsType("cards", CARD, by_place=False)
_SEQUENCE = CardsType("cards in order", CARD, by_place=True)
_PILE = CardsType("pile", CARD_OR_NONE, by_place=True)


@register_model(ViewType)
class _AddressModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _INT64)


@register_model(CardsType)
class _CardsModel(models.StructModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, [("view", ViewType(2)), ("mask", types.int64)])


@register_model(CardsIteratorType)
class _IteratorModel(models.StructModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        members = [("cards", kind.cards), ("rest", types.EphemeralPointer(types.int64))]
        super().__init__(manager, kind, members)


make_attribute_wrapper(CardsType, "view", "_view")
make_attribute_wrapper(CardsType, "mask", "_mask")


def _unchanged(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return arguments[0]


@functools.cache
def viewer(sides: int) -> Any:
    """The compiled function that takes an address for a view."""
    return intrinsic(lambda typing, address: (ViewType(sides)(types.int64), _unchanged))


@intrinsic
def _answer(typing: Any, view: Any, query: Any, argument: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        prototype = ir.FunctionType(_INT64, [_INT64, _INT32, _INT64])
        answer = builder.inttoptr(_INT64(ANSWER_ADDRESS), prototype.as_pointer())
        return builder.call(
            answer, [arguments[0], builder.trunc(arguments[1], _INT32), arguments[2]]
        )

    return types.int64(view, query, types.int64), generate


@intrinsic
def _cards(typing: Any, kind: Any, view: Any, mask: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.make_anonymous_struct(builder, arguments[1:])

    return kind.instance_type(kind, view, types.int64), generate


@intrinsic
def _count(typing: Any, mask: Any) -> Any:
    return mask(mask), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


def _between(kind: CardsType) -> Any:
    return lambda view, first, end: _cards(kind, view, (1 << end) - (1 << first))


def _compiled_as(function: Any, compiled: Any) -> None:
    overload(function, strict=False)(lambda *kinds: compiled)


_compiled_as(in_python.ask, lambda view, query, argument: _answer(view, query, argument))
_compiled_as(in_python.card_set, lambda view, query: _cards(_SET, view, _answer(view, query, 0)))
_compiled_as(in_python.pile_between, _between(_PILE))
_compiled_as(in_python.cards_between, _between(_SEQUENCE))


@overload(in_python.by_side, strict=False)
def _by_side(view: Any, query: Any) -> Any:
    sides = view.sides
    return lambda view, query: (
        _answer(view, query, 0),
        _answer(view, query, 1),
        _answer(view, query, 2),
        _answer(view, query, 3),
    )[:sides]


def _share(name: str, member: Any) -> None:
    """Have Numba compile a member of BotView."""
    if isinstance(member, property):
        overload_attribute(ViewType, name, strict=False)(lambda self: member.fget)
    else:
        typer = functools.wraps(member)(lambda *kinds, **named: member)  # Numba reads its names
        overload_method(ViewType, name, strict=False)(typer)


for _name, _member in vars(in_python.BotView).items():
    if not _name.startswith("_"):
        _share(_name, _member)


def _lowest_of(kind: CardsType) -> Any:
    """The function that gives the card for the lowest bit of a mask."""

    def of_set(cards: Any, mask: int) -> Any:
        return trusted_card(trailing_zeros(mask))

    def of_sequence(cards: Any, mask: int) -> Any:
        return trusted_card(_answer(cards._view, Query.LAID, trailing_zeros(mask)))

    def of_pile(cards: Any, mask: int) -> Any:
        card = _answer(cards._view, Query.LAID, trailing_zeros(mask))
        return trusted_card(card) if card >= 0 else None

    return {_SET: of_set, _SEQUENCE: of_sequence, _PILE: of_pile}[kind]


@lower_builtin("getiter", CardsType)
def _iterate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    iterator = context.make_helper(builder, signature.return_type)
    iterator.cards = arguments[0]
    mask = context.make_helper(builder, signature.args[0], arguments[0]).mask
    iterator.rest = cgutils.alloca_once_value(builder, mask)
    return iterator._getvalue()


@lower_builtin("iternext", CardsIteratorType)
@iternext_impl(RefType.UNTRACKED)
def _next(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    kind = signature.args[0].cards
    iterator = context.make_helper(builder, signature.args[0], arguments[0])
    rest = builder.load(iterator.rest)
    any_left = builder.icmp_signed("!=", rest, _INT64(0))
    result.set_valid(any_left)
    with builder.if_then(any_left):
        lowest = _lowest_of(kind), kind.dtype(kind, types.int64)
        result.yield_(context.compile_internal(builder, *lowest, [iterator.cards, rest]))
        builder.store(builder.and_(rest, builder.sub(rest, _INT64(1))), iterator.rest)


def _of_cards(function: Any, compiled: Any) -> None:
    overload(function, strict=False)(lambda of: compiled if isinstance(of, CardsType) else None)


_of_cards(len, lambda cards: _count(cards._mask))
_of_cards(bool, lambda cards: cards._mask != 0)
_of_cards(operator.not_, lambda cards: cards._mask == 0)


@overload(operator.getitem, strict=False)
def _item(cards: Any, index: Any) -> Any:
    if not isinstance(cards, CardsType):
        return None
    if isinstance(index, types.SliceType):
        return lambda cards, index: list(cards)[index]
    lowest = register_jitable(_lowest_of(cards))

    def checked(cards: Any, index: int) -> Any:
        mask, length = cards._mask, _count(cards._mask)
        if not -length <= index < length:
            raise IndexError("tuple index out of range")
        for _ in range(index + length if index < 0 else index):
            mask &= mask - 1
        return lowest(cards, mask)

    return checked if isinstance(index, types.Integer) else None


@overload(operator.contains, strict=False)
def _contains(cards: Any, card: Any) -> Any:
    if not isinstance(cards, CardsType):
        return None
    by_place = cards.by_place
    if card == CARD_OR_NONE:
        return lambda cards, card: None in cards if card is None else trusted_card(card) in cards
    if card == types.none:
        return lambda cards, card: by_place and _is_laid(cards, NO_CARD)
    if not isinstance(card, types.Integer):
        return None
    if by_place:
        return lambda cards, card: card >= 0 and _is_laid(cards, card)
    return lambda cards, card: 0 <= card < 52 and cards._mask >> card & 1 != 0


@register_jitable
def _is_laid(cards: Any, card: int) -> bool:
    for place in range(52):
        if cards._mask >> place & 1 and _answer(cards._view, Query.LAID, place) == card:
            return True
    return False
