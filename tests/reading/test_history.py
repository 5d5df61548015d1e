"""The key `history`, and the files that --history takes."""

import json
import pickle
from dataclasses import asdict

import pytest

import solver
from pisti_fast import InputError, Round, Rules, read_view
from pisti_fast._game.history import MOST_HISTORY
from tests.cli.running import json_lines, pisti, timeless
from tests.habits.tables import history_with
from tests.records.games import finished_game

OPENING = {"hand": "7H JS 2C 9D", "start": "5C"}
FLAGS = ("--hand", "7H JS 2C 9D", "--start", "5C", "--iterations", 200, "--seed", 1, "--json")
FIRST, SECOND = history_with(["counter", "policy", "casual"], 2)


def without(keys, key):
    return {name: value for name, value in keys.items() if name != key}


@pytest.mark.parametrize(
    ("second", "code", "complaint"),
    [
        (without(SECOND, "seat"), "missing_key", "seat is missing"),
        (SECOND | {"seat": 5}, "bad_value", "from 1 to 4"),
        (SECOND | {"played": SECOND["played"][1:]}, "round_not_over", "not 47"),
        (SECOND | {"played": SECOND["played"][1:] + SECOND["start"][-1:]}, "duplicate_card", ""),
        (SECOND | {"played": ["?", *SECOND["played"][1:-1], "ZZ"]}, "bad_card", "ZZ"),
        (SECOND | {"bottom": SECOND["played"][0]}, "misplaced_bottom", "bottom"),
        (SECOND | {"players": 2, "seat": 1}, "conflict", "two players"),
        (SECOND | {"history": [FIRST]}, "mixed_forms", "does not belong"),
        (SECOND | {"plaid": "7H"}, "unknown_key", "plaid"),
        (7, "bad_value", ""),
    ],
)
def test_a_round_that_cannot_be_right_is_refused_by_its_number(second, code, complaint):
    with pytest.raises(InputError, match=f"^Round 2 of history: .*{complaint}") as caught:
        read_view(OPENING | {"history": [FIRST, second]})
    assert (caught.value.code, caught.value.field) == (code, "history")


def test_the_limit_is_stated():
    ends = (solver.play_out(Round.deal(1, at), "random", seed=1) for at in range(MOST_HISTORY))
    rounds = [end.to_position() | {"seat": 1} for end in ends]
    assert len(read_view(OPENING | {"history": rounds})._history) == MOST_HISTORY
    with pytest.raises(InputError, match=f"can have {MOST_HISTORY}"):
        read_view(OPENING | {"history": [*rounds, FIRST]})


def test_a_view_keeps_its_history_as_keys_and_in_a_pickle():
    view = read_view(OPENING | {"history": [FIRST, SECOND | {"jack_pisti": 10}]})
    again = read_view(json.loads(json.dumps(view.to_position())))
    assert [past.rules.jack_pisti for past in view._history] == [20, 10]
    assert again._history == pickle.loads(pickle.dumps(view))._history == view._history


def hint_with(tmp_path, *contents):
    flags = []
    for number, content in enumerate(contents):
        (tmp_path / f"{number}").write_text(content, newline="")
        flags += ["--history", tmp_path / f"{number}"]
    return pisti("hint", *FLAGS, "--threads", 1, *flags)


def key_lines(keys):
    return "".join(f"{k}: {v if k == 'seat' else ' '.join(v)}\r\n" for k, v in keys.items())


@pytest.mark.parametrize(
    "contents",
    [
        [json.dumps([FIRST, SECOND], indent=2)],
        [json.dumps({"history": [FIRST, SECOND]})],
        [json_lines([FIRST, SECOND]) + "\n"],
        [json.dumps(FIRST, indent=2), key_lines(SECOND)],
    ],
)
def test_every_form_of_file_gives_the_same_hint(tmp_path, contents):
    view = read_view(OPENING | {"history": [FIRST, SECOND]})
    expected = solver.hint(view, iterations=200, seed=1, threads=1).to_json()
    assert timeless(hint_with(tmp_path, *contents).json) == timeless(expected)


def test_a_saved_match_gives_its_finished_rounds(tmp_path):
    game = finished_game(5)
    rounds = [
        {"seat": 2, "score": [0, 0], "deck": game.deck, "played": game.played},
        {"seat": 1, "score": game.points()[::-1], "deck": game.deck, "played": game.played[:9]},
    ]
    saved = {"format": "pisti-match", "version": 1, "command": "play", "seed": 1, "level": 1}
    by_match = hint_with(tmp_path, json.dumps(saved | {"rules": asdict(Rules()), "rounds": rounds}))
    by_keys = hint_with(tmp_path, json.dumps(game.position() | {"seat": 2}))
    assert timeless(by_match.json) == timeless(by_keys.json) != timeless(hint_with(tmp_path).json)


def test_a_fault_in_a_file_names_the_file(tmp_path):
    ran = hint_with(tmp_path, json.dumps(FIRST), "[{")
    assert ran.status == 2
    assert f"In {tmp_path / '1'}: " in ran.err


def test_a_player_that_does_not_learn_says_so(tmp_path):
    (tmp_path / "h").write_text(json.dumps(FIRST))
    ran = pisti("hint", *FLAGS, "--player", "flat", "--history", tmp_path / "h")
    assert "history was not used: flat does not learn." in ran.json["assumed"]


def test_a_fault_in_one_line_of_a_file_names_its_round(tmp_path):
    assert "Round 2: The JSON has a comma" in hint_with(tmp_path, json_lines([FIRST]) + "{,}").err
