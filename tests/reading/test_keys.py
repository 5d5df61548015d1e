"""Keys as other programs write them: numbers, nulls, nested rules, and other names."""

import json

import pytest

from pisti_fast import Card, InputError, Round, Rules, read_position, read_round, read_view
from pisti_fast._reading.files import parse_position
from tests.reference import DECK

FINISHED = Round.deal(5)
while not FINISHED.is_over:
    FINISHED = FINISHED.play(FINISHED.hand[0])
FORMS = [
    FINISHED.rewind(9).to_position(),
    FINISHED.rewind(9).view().to_position(),
    {"start": list(map(str, FINISHED.start)), "played": list(map(str, FINISHED.played))},
    {"hands": [["7H"], ["8S"], ["9D"], ["JC"]], "pile": ["4C", "7D"]},
    {"hand": ["7H", "AC"], "top": "4C", "seen": ["KS"], "bottom": "9D"},
]


def changed(value, change):
    if isinstance(value, list):
        return [changed(item, change) for item in value]
    return change(value) if value in DECK else value


@pytest.mark.parametrize("keys", FORMS)
def test_card_numbers_are_read_on_request_and_cards_always(keys):
    as_cards = {key: changed(value, Card) for key, value in keys.items()}
    as_numbers = json.loads(json.dumps(as_cards)) | {"numbers": "cards"}
    assert read_position(as_numbers) == read_position(as_cards) == read_position(keys)


@pytest.mark.parametrize("keys", FORMS)
def test_a_number_is_a_rank_and_that_is_said(keys):
    def with_sevens(seven):
        return {k: changed(v, lambda c: seven if c[0] == "7" else c) for k, v in keys.items()}

    numbered, named = read_position(with_sevens(7)), read_position(with_sevens("7"))
    assert numbered.to_position() == named.to_position()
    assert "are taken to be ranks" in numbered.assumed[0]
    assert numbered.assumed[1:] == named.assumed
    assert read_position(with_sevens(7) | {"numbers": "ranks"}) == named


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ({"hand": [1, 11, 13.0, 14], "numbers": "ranks"}, {"hand": "A J K A"}),
        ({"hands": "- / 0 / 5 / 51", "numbers": "cards"}, {"hands": "- / AC / 2D / KS"}),
        ({"hand": "7H", "pile": [None, None, "5C"]}, {"hand": "7H", "pile": "? ? 5C"}),
        ({"hand": "7H", "seen": [None, "5C"], "hidden": "?"}, {"hand": "7H", "seen": "5C"}),
        ({"hand": "7H", "captured": "?", "seat": "?"}, {"hand": "7H"}),
        ({"hand": "7H", "Rules": {"Players": 2}}, {"hand": "7H", "players": 2}),
        ({"hand": "7H", "rules": {"players": 2}, "players": "2"}, {"hand": "7H", "players": 2}),
        ({"deck": DECK, "rules": Rules(players=2)}, {"deck": DECK, "players": 2}),
    ],
)
def test_the_same_position(written, plain):
    assert read_position(written) == read_position(plain)
    assert Rules.from_position({k.lower(): v for k, v in written.items()}).players == plain.get(
        "players", 4
    )


def test_the_same_in_key_lines():
    text = b'hand: {"rank":7,"suit":"H"}\npile: [null, 5C]\nscore: null\nrules: {"players":2}'
    assert read_view(parse_position(text)) == read_view(
        {"hand": "7H", "pile": "? 5C", "players": 2}
    )


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"hand": [12]}, "numbers set to cards"),
        ({"hand": [52], "numbers": "cards"}, "from 0 to 51"),
        ({"hand": "7 K", "numbers": "cards"}, "card numbers only"),
        ({"hand": "5 -1", "numbers": "cards"}, "card numbers only"),
        ({"numbers": "suits"}, "one of ranks, cards"),
        ({"hand": [None]}, "not seen"),
        ({"rules": {"players": 2}, "players": 4}, "given twice"),
        ({"rules": {"hand": "8H"}}, "not a known key"),
        ({"rules": "house"}, "rules must hold"),
        ({"Table": "5C"}, "The nearest is pile"),
        ({"el": "5C"}, "The nearest is hand"),
        ({"trump": "5C"}, "not a known key. These are: bottom, bottom_known, captured"),
    ],
)
def test_refused(keys, cause):
    with pytest.raises(InputError, match=cause):
        read_view({"hand": "7H"} | keys)


def test_ignore_hides_no_key_of_a_position():
    keys = {"hand": "7H", "rules": {"players": 2}, "mine": 3}
    assert read_view(keys, ignore=("rules", "mine")).rules.players == 2


def test_a_finished_round_has_no_seat_to_move():
    assert read_round(FORMS[2] | {"seat": 2}).assumed[0].startswith("seat was not used")
