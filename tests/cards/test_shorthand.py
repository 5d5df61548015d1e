"""Cards as they are typed in a hurry."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pisti_fast import CardError
from pisti_fast._cards.card import cards_of_text
from pisti_fast._cards.numbers import RANK_LABELS
from pisti_fast._cards.shorthand import spelled_out
from tests.cards.test_notation import spelled
from tests.reference import DECK


def read(text, count=None):
    return " ".join(str(card or "?") for card in cards_of_text(spelled_out(text, count)))


@pytest.mark.parametrize(
    ("text", "count", "cards"),
    [
        ("5339", None, "5 3 3 9"),
        ("qqq", None, "Q Q Q"),
        ("QQQ 7h", 4, "Q Q Q 7H"),
        ("10102j", 4, "10 10 2 J"),
        ("5-3-3-9", None, "5 3 3 9"),
        ("3392c", 4, "3 3 9 2C"),
        ("1", None, "A"),
        ("1 ? 7", None, "A ? 7"),
        ("v", None, "J"),
        ("P", None, "K"),
        ("m7", None, "7S"),
        ("7M m10 m-1 mv", None, "7S TS AS JS"),
        ("m 7, kupa v, karo p", None, "7S JH KD"),
        ("maça as, v", None, "AS J"),
        ("1. v 2. p", None, "J K"),
        ("aqkj", 4, "A Q K J"),
        ("kkkk", 4, "K K K K"),
        ("7j 2 9", 4, "7 J 2 9"),
        ("11 12 13 1", 4, "J Q K A"),
        ("11 7 8", 4, "A A 7 8"),
        ("12", 1, "Q"),
        ("k s7 kupa 11", None, "K 7S JH"),
    ],
)
def test_shorthand_with_one_reading(text, count, cards):
    assert read(text, count) == cards


@pytest.mark.parametrize(
    ("text", "count", "said"),
    [
        ("11", None, "two ways"),
        ("11 12 7", 4, "two ways"),
        ("2c339", 4, "two ways"),
        ("7m8", None, "two ways"),
        ("k7", None, "not a card"),
        ("7k", 1, "not a card"),
        ("7j", None, "Did you mean 7H"),
        ("7v", None, "Did you mean 7C"),
        ("at 7", None, "not a card"),
        ("tamam", None, "not a card"),
        ("kupa 73", None, "makes no card"),
        ("v 7z", None, '"7z" is not a card'),
        ("m7 s8", None, "both spades"),
        ("v p k 7", 4, "both the king"),
        ("100", None, "not a card"),
        ("11 " * 40, None, "makes no card"),
        ("7" * 300, None, "too long"),
    ],
)
def test_what_may_mean_something_else_gets_a_message(text, count, said):
    with pytest.raises(CardError, match=said):
        read(text, count)


@given(st.lists(st.sampled_from(RANK_LABELS), min_size=4, max_size=4))
def test_any_hand_can_be_typed_as_one_run_of_ranks(ranks):
    assert read("".join(ranks).lower(), 4) == " ".join(ranks)


@given(st.sampled_from(DECK), st.data())
def test_a_full_spelling_means_the_same_beside_shorthand(card, data):
    assert read(f"{data.draw(spelled(card))}, 53") == f"{card} 5 3"
