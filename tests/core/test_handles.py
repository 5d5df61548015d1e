"""Nothing passed from Python can crash the compiled core, or make a state that is not sound."""

import copy
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pisti_fast import Round
from pisti_fast._cards.card import bitboard
from pisti_fast._core.handles import RecordState, RoundState, RulesState, ViewState, shuffled_deck

REFUSALS = (ValueError, TypeError, OverflowError, KeyError)
RULES = RulesState(4, 20, False, 0, True)
ROUND = Round.deal(1)
HANDS = [bitboard(ROUND.deck[at : at + 4]) for at in range(4, 52, 4)]
DEALT, HAND = ROUND._state, HANDS[0]
VIEW = DEALT.view()
SNAPSHOT = {
    "ply": 45,
    "pile": [8, 12],
    "gone": 0,
    "cards": (20, 27),
    "points": (0, 0),
    "bottom": -1,
}
CALLS = [
    (RulesState, (4, 20, False, 0, True)),
    (RecordState.from_start, (RULES, bytes([40, 3]), 51)),
    (VIEW.record.after, (HAND.bit_length() - 1,)),
    (ViewState, (VIEW.record, HAND, 0)),
    (RoundState.from_deck, (RULES, bytes(range(52)))),
    (RoundState.from_hands, (DEALT.record, HANDS, bitboard(ROUND.hidden))),
    (DEALT.after, (b"",)),
    (shuffled_deck, (RULES, 1, 2)),
    (
        lambda rules, *values: RecordState.from_snapshot(
            rules, **dict(zip(SNAPSHOT, values, strict=True))
        ),
        (RULES, *SNAPSHOT.values()),
    ),
]
ODD_VALUES = [
    *(None, "7H", 1.5, object(), RULES, DEALT, VIEW, VIEW.record, {}, [], [0] * 12, [-1] * 12),
    *([52], [-2], [300], [None], [-1] * 53),
    *(-(2**31), -2, -1, 0, 1, 13, 47, 48, 51, 52, 64, 255, 2**31 - 1, 2**52, 2**64 - 1, 2**64),
    *(b"", b"\x00", b"\x00\x00", b"\x34", b"\xff", bytes([40, 41, 42, 43]), bytes(range(256))),
    *(bytes(52), bytes(range(51)), bytes([40, 41, 42, 43, *range(40), *range(44, 52)])),
    *((), (1,), (1, 2, 3), (-1, 48), (2**31 - 1, 2**31 - 1), ("a", "b")),
]


def assert_sound(made):
    record = made if isinstance(made, RecordState) else getattr(made, "record", None)
    if record is not None:
        table = record.table
        assert 0 <= table["ply"] <= 48
        assert min(table["pile"], *table["cards"]) >= 0
        assert table["pile"] + sum(table["cards"]) == 4 + table["ply"]
        assert record.seen < 1 << 52


@pytest.mark.parametrize(("call", "arguments"), CALLS, ids=range(len(CALLS)))
def test_any_odd_argument_is_refused_or_harmless(call, arguments):
    assert_sound(call(*arguments))
    for at in range(len(arguments)):
        for value in ODD_VALUES:
            with suppress(*REFUSALS):
                assert_sound(call(*arguments[:at], value, *arguments[at + 1 :]))


@pytest.mark.parametrize("kind", [RulesState, RecordState, ViewState, RoundState])
def test_no_blank_state_can_be_made(kind):
    for make in (
        kind,
        lambda: kind(None),
        lambda: kind.__new__(kind),
        lambda: object.__new__(kind),
    ):
        with pytest.raises(REFUSALS):
            make()
    with pytest.raises(TypeError):
        type("Sub", (kind,), {})


def test_states_cannot_be_changed_or_forged_by_copying():
    DEALT.table["cards"][0] = 9
    assert DEALT.table["cards"][0] == 0
    with pytest.raises(AttributeError):
        DEALT.ply = 0
    with pytest.raises(TypeError):
        copy.copy(DEALT)


@given(st.sampled_from([2, 4]), st.lists(st.integers(-2, 53), min_size=40, max_size=120))
def test_a_record_stays_sound_under_any_plays(players, cards):
    record = RecordState.from_start(RulesState(players, 20, False, 0, True), b"\x00", -1)
    for card in [*cards, *[-1] * 49]:
        with suppress(ValueError):
            record = record.after(card)
        assert_sound(record)
    assert record.table["ply"] == 48
