"""Card in compiled code: an integer that has a rank, a suit and points."""

import operator
from typing import Any

from numba import types
from numba.core.imputils import lower_constant
from numba.core.typeconv import Conversion
from numba.extending import (
    box,
    intrinsic,
    lower_builtin,
    lower_cast,
    models,
    overload,
    overload_attribute,
    register_model,
    typeof_impl,
)

from pisti_fast import Card
from pisti_fast._cards.card import CARDS

# Each card's points as two bits, so that looking them up reads no memory.
_LOW_BITS, _HIGH_BITS = (sum((card.points >> at & 1) << card for card in CARDS) for at in (0, 1))


class CardType(types.Integer):
    """Mixed with any other number, a card becomes that number, as it does in Python."""

    def __init__(self) -> None:
        super().__init__("Card", bitwidth=64, signed=True)

    def can_convert_to(self, context: Any, other: Any) -> Any:
        conversion = context.can_convert(types.int64, other)
        return None if conversion is None else max(conversion, Conversion.promote)

    def unify(self, context: Any, other: Any) -> Any:
        return context.unify_pairs(types.int64, other) if isinstance(other, types.Number) else None

    def cast_python_value(self, value: int) -> int:
        return int(value)

    def __str__(self) -> str:
        return "int64"  # Numba finds an integer's NumPy dtype by this name


CARD = CardType()
CARD_OR_NONE = types.Optional(CARD)
register_model(CardType)(models.IntegerModel)
typeof_impl.register(Card)(lambda card, context: CARD)


@lower_constant(CardType)
def _constant(context: Any, builder: Any, kind: Any, card: Card) -> Any:
    return context.get_constant(types.int64, int(card))  # LLVM would be given the card's name


@intrinsic
def trusted_card(typing: Any, number: Any) -> Any:
    return CARD(types.int64), lambda context, builder, signature, arguments: arguments[0]


@overload(Card, strict=False, prefer_literal=True)
def _make_card(card: Any) -> Any:
    if isinstance(card, types.StringLiteral):
        parsed = Card(card.literal_value)
        return lambda card: parsed
    if isinstance(card, CardType):
        return lambda card: card

    def checked(card: int) -> Any:
        if not 0 <= card < 52:
            raise ValueError("a card is from 0 to 51")
        return trusted_card(card)

    return checked if isinstance(getattr(card, "type", card), types.Integer) else None


overload_attribute(CardType, "rank")(lambda card: lambda card: card >> 2)
overload_attribute(CardType, "suit")(lambda card: lambda card: card & 3)
overload_attribute(CardType, "points")(
    lambda card: lambda card: (_LOW_BITS >> card & 1) + 2 * (_HIGH_BITS >> card & 1)
)


@lower_builtin(bool, CardType)
@lower_cast(CardType, types.Boolean)
def _is_true(context: Any, *ignored: Any) -> Any:
    """The ace of clubs is 0, and must not read as "no card"."""
    return context.get_constant(types.boolean, True)


@overload(bool, strict=False)
def _is_a_card(card: Any) -> Any:
    return (lambda card: card is not None) if card == CARD_OR_NONE else None


# Overloads for the target "cpu" are tried before Numba's own. Those would take a card for its
# number, and raise where a card that may be None is compared.


@overload(operator.not_, strict=False, target="cpu")
def _is_no_card(card: Any) -> Any:
    return (lambda card: card is None) if card in (CARD, CARD_OR_NONE) else None


def _compare_with_none(first: Any, second: Any) -> bool:
    numbers = (getattr(kind, "type", kind) for kind in (first, second))
    return CARD_OR_NONE in (first, second) and all(isinstance(n, types.Integer) for n in numbers)


def _are_equal(first: Any, second: Any) -> bool:
    if first is None or second is None:
        return first is None and second is None
    return bool(first + 0 == second + 0)  # the sums are plain numbers


@overload(operator.eq, strict=False, target="cpu")
def _equal(first: Any, second: Any) -> Any:
    return _are_equal if _compare_with_none(first, second) else None


@overload(operator.ne, strict=False, target="cpu")
def _unequal(first: Any, second: Any) -> Any:
    if not _compare_with_none(first, second):
        return None
    return lambda first, second: not operator.eq(first, second)


@box(CardType)
def _to_python(kind: Any, number: Any, boxing: Any) -> Any:
    """So that `print` shows a card's name."""
    python = boxing.pyapi
    maker = python.unserialize(python.serialize_object(Card))
    argument = python.long_from_longlong(number)
    card = python.call_function_objargs(maker, [argument])
    python.decref(argument)
    python.decref(maker)
    return card
