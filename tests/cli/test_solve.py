import json
import re

import pytest

from tests.cli.positions import ENDGAME, vectors
from tests.cli.running import pisti

LAST_DEAL_VIEW = ("--hand", "7H 2C", "--deal", "3", "--top", "5D", "--layouts", "200")


def test_json_has_the_promised_fields():
    answer = pisti("solve", *ENDGAME, "--json").json
    assert answer.keys() >= {"seat", "value", "best", "moves", "line", "nodes", "seconds"}
    assert answer["moves"] == [{"card": "7H", "value": -9}, {"card": "2C", "value": -19}]
    assert (answer["seat"], answer["best"], answer["assumed"]) == (1, "7H", [])
    assert len(answer["line"]) == 8


def test_value_only_gives_just_the_value_and_any_assumption():
    assert pisti("solve", *ENDGAME, "--value-only", "--json").json == {"value": -9}
    uncounted = pisti("solve", *ENDGAME[:4], "--value-only", "--json").json
    assert uncounted["value"] == -6
    assert "most cards" in uncounted["assumed"][0]
    assert "Best line" not in pisti("solve", *ENDGAME, "--value-only").out


@pytest.mark.parametrize("known", vectors("solved")[::23], ids=lambda known: known["cards_left"])
def test_the_line_adds_up_to_the_known_value(known):
    screen = pisti("solve", "-", stdin=json.dumps(known["snapshot"])).out
    plays = re.findall(r"^[1-4] +\w+[♣♦♥♠] ", screen, re.MULTILINE)
    assert len(plays) == known["cards_left"]
    before, result = (list(map(int, row.split()[-2:])) for row in screen.splitlines()[-2:])
    assert before == result
    assert result[0] - result[1] == known["value"]
    assert max(map(len, screen.splitlines())) <= 80


def test_a_seats_view_says_that_it_is_a_sample_and_no_advice():
    screen = pisti("solve", *LAST_DEAL_VIEW).out
    assert "a sample of 200" in screen
    assert "open-card values" in screen
    assert "Play " not in screen
    for move in pisti("solve", *LAST_DEAL_VIEW, "--json").json["moves"]:
        assert move["worst"] <= move["mean"] <= move["best"]


def test_the_seed_chooses_the_sample():
    def means(seed):
        answer = pisti("solve", *LAST_DEAL_VIEW, "--seed", seed, "--json").json
        return [move["mean"] for move in answer["moves"]]

    assert means(1) == means(1) != means(2)


def test_a_rank_alone_is_shown_as_a_rank():
    screen = pisti("solve", "--hands", "7 / 8S / 9D / 4H", "--pile", "4C 7D").out
    assert re.search(r"^Seat 1 +7$", screen, re.MULTILINE)
    assert "Play the seven." in screen


@pytest.mark.parametrize(
    ("flags", "value"),
    [
        ((), 0),
        (("--last-card-pisti",), 10),
        (("--last-card-pisti", "true"), 10),
        (("--last-card-pisti=false",), 0),
        (("--last-card-pisti", "false"), 0),
        (("--no-last-card-pisti",), 0),
    ],
)
def test_a_switch_may_be_written_as_in_a_file(flags, value):
    last_play = ("--hands", "- / - / - / 7H", "--pile", "7D")
    assert pisti("solve", *flags, *last_play, "--json").json["value"] == value


def test_flags_override_a_file(tmp_path):
    file = tmp_path / "position.txt"
    file.write_text("Hands: - / - / - / 7H  # the last play\r\npile: 7D\r\npoints: 1,0", "utf-16")
    assert pisti("solve", file, "--json").json["value"] == 1
    assert pisti("solve", file, "--points", "0,4", "--json").json["value"] == -4


def test_a_sample_claims_no_bounds_and_a_score_is_used():
    screen = pisti("solve", *LAST_DEAL_VIEW, "--score", "150,145").out
    assert re.search(r"±[\d.]+ +-?[\d.]+ ±[\d.]+ +≤-\d+ +≥\+\d+", screen)
    assert re.search(r"Win +Wins now +Loses now", screen)
    best, other = pisti("solve", *LAST_DEAL_VIEW, "--score", "150,145", "--json").json["moves"]
    assert best["wins_now"] <= best["win"] <= 1 - best["loses_now"]
    assert (best["behind_ci95"], other["behind"]) == (0, best["mean"] - other["mean"])
    assert "win" not in pisti("solve", *LAST_DEAL_VIEW, "--json").json["moves"][0]


def test_an_estimated_number_of_layouts_is_called_one():
    long_pile = ("solve", *LAST_DEAL_VIEW, "--pile-size", "12")
    assert "of about" in pisti(*long_pile).out
    assert pisti(*long_pile, "--json").json["possible_is_estimate"]
    short_pile = ("solve", *LAST_DEAL_VIEW, "--pile-size", "3", "--seat", "1", "--json")
    assert not pisti(*short_pile).json["possible_is_estimate"]


def test_a_jack_may_be_known_to_be_the_bottom_card():
    last = ("solve", "--hand", "7H", "--pile", "7C", "--seat", "3", "--deal", "3", "--json")
    last += ("--bottom", "JH", "--no-show-bottom")
    assert pisti(*last, "--bottom-known", "--unseen", "JH").json["layouts"] == 1
    forgetful = pisti(*last, "--bottom-known").json
    assert (forgetful["layouts"], "may have played JH" in str(forgetful["assumed"])) == (50, True)
    unused = pisti(*last).json
    assert unused["layouts"] == 50
    assert "bottom_known" in unused["assumed"][1]
