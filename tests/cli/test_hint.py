import json
import re

import pytest

from pisti_fast import read_view
from tests.cli.positions import OPENING, dealt
from tests.cli.running import json_lines, pisti, timeless

QUICK = ("--iterations", 400, "--seed", 5, "--threads", 1)


def test_json_has_the_promised_fields():
    answer = pisti("hint", *OPENING, *QUICK, "--json").json
    assert (answer["seat"], answer["seed"], answer["assumed"]) == (1, 5, [])
    assert answer["iterations"] == 400
    assert answer["seconds"] > 0
    assert {move["card"] for move in answer["moves"]} == {"7H", "JS", "2C", "9D"}
    assert answer["moves"][0]["card"] == answer["best"]
    assert all(move.keys() >= {"value", "ci95", "visits"} for move in answer["moves"])


def test_the_table_shows_the_figures_of_the_json():
    answer = pisti("hint", *OPENING, *QUICK, "--json").json
    screen = pisti("hint", *OPENING, *QUICK, encoding="ascii").out
    assert f"Play {answer['best']}." in screen
    assert re.search(r"^Pile +\? \? \? 5C ", screen, re.MULTILINE)
    rows = re.findall(r"^(\w\w) +(\S+) \+/-(\S+) ", screen, re.MULTILINE)
    for (card, value, ci95), move in zip(rows, answer["moves"], strict=True):
        assert card == move["card"]
        assert float(value) == pytest.approx(move["value"], abs=0.051)
        assert float(ci95) == pytest.approx(move["ci95"], abs=0.051)


def test_a_narrow_interval_does_not_pass_for_none():
    long = "hint", *OPENING, "--iterations", 400_000, "--seed", 5, "--threads", 1
    assert 0 < pisti(*long, "--json").json["moves"][0]["ci95"] < 0.05
    assert re.search(r"^J♠ +\S+ ±0\.1 ", pisti(*long).out, re.MULTILINE)


def test_a_pisti_is_named_and_a_close_call_is_told():
    sure = pisti("hint", "--hand", "7H 9D", "--pile", "7C", *QUICK).out
    assert "Play 7♥. With 7♣ alone on the table, 7♥ makes a pişti. It gains" in sure
    assert "pişti, +10" in sure
    alike = pisti("hint", "--hand", "8H 9H", "--pile", "4C 5C", *QUICK).out
    assert "Nothing tells these cards apart" in alike
    close = pisti("hint", "--hand", "8H 9H 3D QS", "--start", "5C", "--bottom", "8C", *QUICK).out
    assert "too close to call" in close


def test_a_match_score_adds_the_chance_of_winning():
    assert "Win" not in pisti("hint", *OPENING, *QUICK).out
    screen = pisti("hint", *OPENING, *QUICK, "--score", "140,100").out
    assert "Win" in screen
    assert re.search(r"^Match +us 140, them 100", screen, re.MULTILINE)


@pytest.mark.parametrize("language", ["en", "tr"])
@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_the_widest_table_keeps_each_card_on_one_line(language, encoding):
    position = ("--hand", "TD JS 2C 9D", "--top", "9C", "--pile-size", 12, "--score", "120,125")
    screen = pisti("hint", *position, *QUICK, "--lang", language, encoding=encoding).out
    lines = screen.splitlines()
    rule = next(at for at, line in enumerate(lines) if line.startswith(("───", "---")))
    assert lines[rule + 5] == ""
    assert lines[rule + 1].split()[-1].isdigit()  # the last column is there
    assert max(map(len, lines)) <= 80


def test_a_narrow_terminal_keeps_the_columns_that_matter():
    screen = pisti("hint", *OPENING, *QUICK, COLUMNS="32").out
    assert re.search(r"^Card +Value +Behind$", screen, re.MULTILINE)
    assert "Rank out" not in screen


@pytest.mark.parametrize("player", ["random", "greedy", "counter", "policy", "flat:8"])
def test_every_player_has_a_screen(player):
    ran = pisti("hint", *OPENING, "--player", player)
    assert (ran.status, ran.out.count("Play ")) == (0, 1)
    assert ("Value" in ran.out) == (player == "flat:8")


def test_a_whole_deck_shows_only_what_the_seat_knows():
    position = dealt(1, cards_left=30)[0]
    screen = pisti("hint", "-", *QUICK, stdin=json.dumps(position)).out
    assert [card for card in read_view(position).unseen if card.label() in screen] == []


def test_each_line_of_a_batch_is_searched_by_one_thread():
    positions = dealt(4, cards_left=30)
    singly = [pisti("hint", "-", *QUICK, "--json", stdin=json.dumps(p)).json for p in positions]
    batch = pisti("hint", "--batch", "-", *QUICK[:-1], 3, stdin=json_lines(positions))
    assert list(map(timeless, batch.lines)) == [
        timeless(answer) | {"id": at} for at, answer in enumerate(singly)
    ]


def test_a_line_overrides_the_search_flags():
    lines = [{"iterations": 64, "seed": 9}, {"player": "textbook:70"}, {"player": "counter"}]
    flags = ("hint", "--batch", "-", *OPENING)
    answers = pisti(*flags, "--time", 1e-6, stdin=json_lines(lines)).lines
    assert [answer["iterations"] for answer in answers[:2]] == [64, 70]
    assert (answers[0]["seed"], answers[2]["moves"][0]["value"]) == (9, None)
    [timed] = pisti(*flags, "--iterations", 1, stdin='{"time": 0.05}').lines
    assert timed["iterations"] > 1


def test_a_bad_player_is_refused_before_a_batch():
    ran = pisti("hint", "--batch", "-", "--player", "nobody", stdin=json_lines(dealt(1)))
    assert (ran.status, ran.out) == (2, "")
