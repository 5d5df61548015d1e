"""A position that cannot be is refused with a code, the key at fault and a reason."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pisti_fast import InputError, Rules, read_position, read_round, read_view
from pisti_fast._reading.forms import POSITION_KEYS
from tests.reference import DECK
from tests.strategies import games, lively_game

START = {"hand": "7H JS 2C 9D", "start": "5C"}
ENDING = {"hands": "7H 2C / 8S 7S / 9D TD / JC 4H", "pile": "4C 7D"}
JACKS = ["JC", "JD", "JH", "JS"]
NO_JACKS = [card for card in DECK if card not in JACKS]
OVER = lively_game(1, 48, {})
FINISHED = {"start": OVER.start, "played": OVER.played}
FIRST_PLAY = {"hands": [DECK[at : at + 4] for at in range(4, 20, 4)], "stock": DECK[20:]}

REFUSED = [
    # A card twice
    (START | {"hand": "7H 7H 2C 9D"}, "duplicate_card", "hand", "7H is in hand twice"),
    (START | {"start": "7H"}, "duplicate_card", "hand", "7H is both in start and in hand"),
    (ENDING | {"pile": "4C 7H"}, "duplicate_card", "pile", "7H is both in hands and in pile"),
    ({"hand": "7H", "seen": "7 7 7 7"}, "duplicate_card", "seen", "fifth card"),
    ({"deck": [*DECK[:51], "AC"]}, "duplicate_card", "deck", "AC is in deck twice"),
    # Plays
    ({"deck": DECK, "played": "KS"}, "not_held", "played", "KS is play 1, but seat 1 then held 2C"),
    ({"deck": DECK, "played": "2C 2C"}, "not_held", "played", "2C is play 2"),
    ({"deck": DECK, "played": "?"}, "unseen_card", "played", "Name the card"),
    (ENDING | {"played": "7H 7H"}, "not_held", "played", "7H is play 2"),
    ({"deck": OVER.deck, "played": [*OVER.played, "7H"]}, "round_over", "played", "48 plays"),
    (FINISHED | {"hand": "7"}, "round_over", "played", "is over"),
    # Sizes
    ({"deck": DECK[1:]}, "bad_size", "deck", "lacks AC"),
    ({"deck": DECK[:9]}, "bad_size", "deck", "not 9"),
    (START | {"hand": "7H"}, "bad_size", "hand", "seat 1 holds 4"),
    ({"hand": "2 3 4 5 6"}, "bad_size", "hand", "not 5"),
    (FINISHED | {"played": OVER.played[1:]}, "bad_size", "played", "not 47"),
    ({"hands": "7H / 8S"}, "bad_size", "hands", "4 hands"),
    ({"hands": "7H 2C / 8S / 9D / JC"}, "bad_size", "hands", "2, 1, 1, 1"),
    ({"hands": "- / 8S / 9D / JC 4H"}, "bad_size", "hands", "0, 1, 1, 2"),
    ({"hands": "- / - / - / -"}, "bad_size", "hands", "0, 0, 0, 0"),
    (ENDING | {"stock": "3C 3D"}, "bad_size", "stock", "whole deals of 16"),
    (FIRST_PLAY | {"pile": "AC"}, "bad_size", "pile", "four centre cards"),
    ({"hand": "2 3 4 5", "pile": "7", "seat": 1, "deal": 1}, "bad_size", "pile", "centre cards"),
    (START | {"start": "JC 5C", "hidden": "3 4 6"}, "bad_size", "hidden", "2 of the four"),
    (START | {"bottom": "KH KS"}, "bad_size", "bottom", "one card"),
    # Counts
    (ENDING | {"captured": "20,20"}, "bad_count", "captured", "adds up to 40, but .* 42"),
    (ENDING | {"captured": "42,0"}, "bad_count", "captured", "captured last has no cards"),
    (ENDING | {"captured": "1,41"}, "bad_count", "captured", "at least two"),
    ({"hand": "7H", "pile": "4C", "captured": "0,47"}, "bad_count", "captured", "has no cards"),
    ({"hand": "7H", "captured": "10,12"}, "bad_count", "captured", "nearest that can is 19"),
    ({"hand": "KS", "deal": 1, "seen": DECK[:30]}, "bad_count", "seen", "more cards"),
    (START | {"seat": 2}, "bad_count", "seat", "the cards say 1"),
    (ENDING | {"deal": 1}, "bad_count", "deal", "the cards say 3"),
    # The bottom card
    (START | {"bottom": "JH"}, "jack_at_bottom", "bottom", "JH"),
    ({"hand": "7H", "bottom": "vale"}, "jack_at_bottom", "bottom", "never a jack"),
    ({"deck": NO_JACKS + JACKS}, "jack_at_bottom", "deck", "JS"),
    (FIRST_PLAY | {"stock": NO_JACKS[20:] + JACKS}, "jack_at_bottom", "stock", "JS"),
    ({"hands": [[], JACKS], "players": 2}, "bad_size", "hands", "0, 4"),
    ({"hands": [DECK[:4], JACKS], "players": 2}, "jack_at_bottom", "hands", "JS"),
    (START | {"bottom": "7H"}, "misplaced_bottom", "bottom", "where hand has it"),
    (START | {"bottom": "5C"}, "misplaced_bottom", "bottom", "where start has it"),
    (ENDING | {"bottom": "7H"}, "misplaced_bottom", "bottom", "where hands has it"),
    ({"deck": DECK, "bottom": "KH"}, "misplaced_bottom", "bottom", "ends with KS"),
    (FINISHED | {"bottom": OVER.start[-1]}, "misplaced_bottom", "bottom", "last four"),
    ({"hand": "KH", "bottom": "KH", "seat": 1}, "misplaced_bottom", "bottom", "where hand"),
    (
        {"hand": "2 3 4 5", "bottom": "KH", "seat": 4, "deal": 3},
        *("misplaced_bottom", "bottom", "last four"),
    ),
    # The pile and the centre
    (ENDING | {"pile": "4C 4D"}, "impossible_pile", "pile", "4D would have captured"),
    (ENDING | {"pile": "4C JD 3C"}, "impossible_pile", "pile", "JD would have captured"),
    ({"hand": "7H", "pile": "? J"}, "impossible_pile", "pile", "J would have captured"),
    ({"hand": "7H", "top": "JS"}, "impossible_pile", "top", "give it as pile"),
    ({"hand": "2 3 4 5", "pile": "7 7 8 9 9"}, "impossible_pile", "pile", "would have captured"),
    (
        {"hand": "2 3 4 5", "pile": "7 8 9 J", "seat": 1, "deal": 1},
        *("impossible_pile", "pile", "on top at the first play"),
    ),
    (START | {"start": "JC"}, "bad_start", "start", "no jack"),
    (START | {"start": "4C 5C"}, "bad_start", "start", "4C 5C"),
    ({"deck": JACKS + NO_JACKS}, "bad_start", "deck", "four jacks"),
    (START | {"hidden": "3C"}, "hidden_not_seen", "hidden", "nobody has captured"),
    (START | {"played": "5D", "hidden": "3C"}, "hidden_not_seen", "hidden", "seat 1 captured"),
    # Keys and values
    (START | {"botom": "KH"}, "unknown_key", "botom", "nearest is bottom"),
    (START | {"HAND": "KH"}, "repeated_key", "hand", "twice"),
    (START | {"pile": "KH"}, "mixed_forms", "pile", "pile does not go with start"),
    (ENDING | {"top": "7D"}, "mixed_forms", "top", "top does not go with hands"),
    ({"hand": "7H", "pile": "4C", "top": "5C"}, "mixed_forms", "top", "not the last card"),
    ({"hand": "7H", "pile_size": 3}, "mixed_forms", "pile_size", "goes with top"),
    ({"hand": "7H", "played": "4C"}, "missing_key", "start", "needs start"),
    ({}, "missing_key", "deck", "every card's place"),
    (START | {"score": "151,20"}, "match_over", "score", "already over"),
    (START | {"score": "12"}, "bad_value", "score", "two whole numbers"),
    (START | {"score": [-1, 5]}, "bad_value", "score", "from 0"),
    (START | {"players": 5}, "bad_value", "players", "one of 4, 3, 2"),
    (START | {"target": 1001}, "bad_value", "target", "from 1 to 1000"),
    (START | {"target": True}, "bad_value", "target", "whole number"),
    (START | {"jack_pisti": 15}, "bad_value", "jack_pisti", "20, 10, 0"),
    (START | {"show_bottom": "maybe"}, "bad_value", "show_bottom", "true, false"),
    (START | {"hidden_seen_by": "me"}, "bad_value", "hidden_seen_by", "team, player"),
    ({"hand": "7H", "seat": 3, "players": 2}, "bad_value", "seat", "from 1 to 2"),
    ({"hand": {"7H": 1}}, "bad_card", "hand", "not a card"),
    ({"hand": "7H " * 2000}, "too_large", "hand", "too long"),
    ({"hand": ["7H"] * 2000}, "too_large", "hand", "too long"),
]


@pytest.mark.parametrize(("position", "code", "field", "reason"), REFUSED, ids=range(len(REFUSED)))
def test_refused(position, code, field, reason):
    with pytest.raises(InputError, match=reason) as caught:
        read_position(position)
    assert (caught.value.code, caught.value.field) == (code, field)


def test_each_reader_says_what_it_lacks():
    with pytest.raises(InputError, match="every card's place"):
        read_round(START)
    with pytest.raises(InputError, match="hand is missing"):
        read_view({"top": "7H"})
    with pytest.raises(InputError, match="is over"):
        read_view(FINISHED)


def test_a_level_score_past_the_target_plays_on():
    assert read_view(START | {"score": "160,160"}).score == (160, 160)


def test_errors_pickle_and_show_cards_as_people_see_them():
    with pytest.raises(InputError) as caught:
        read_view({"hand": "TD TD"})
    error = pickle.loads(pickle.dumps(caught.value))
    assert (type(error), error.code, error.field) == (caught.type, "duplicate_card", "hand")
    assert str(error) == "TD is in hand twice. Take one out."
    assert error.localized() == "10♦ is in hand twice. Take one out."


def test_terminal_escapes_are_quoted_as_text():
    with pytest.raises(InputError) as caught:
        read_view({"\x1b[2Jhand": "7H"})
    assert str(caught.value).isprintable()


def test_rules_are_checked_when_they_are_made():
    with pytest.raises(InputError, match="players"):
        Rules(players=5)
    assert repr(Rules(players=2, target=101)) == "Rules(players=2, target=101)"


cards = st.sampled_from([*DECK, "?", "J", "7", "2"])
values = st.one_of(
    st.lists(cards, max_size=5),
    st.integers(-1, 5),
    st.lists(st.integers(-1, 53), min_size=2, max_size=2),
    st.recursive(st.none() | st.booleans() | st.floats() | st.text(max_size=5), st.lists),
)


@given(
    games(), st.integers(0, 3), st.dictionaries(st.sampled_from(POSITION_KEYS), values, max_size=2)
)
def test_a_spoilt_position_is_read_or_refused_in_plain_words(game, form, changes):
    position = (game.position, game.open_snapshot, game.record, game.memory)[form]() | changes
    try:
        view = read_view(position)
    except InputError as error:
        message = error.localized()
    else:
        message = repr(view)
    assert message.isprintable()
