"""Both commands from a pipe."""

import io
import json
import re
import sys

import pytest
from rich.console import detect_legacy_windows

from pisti_fast import parse_cards
from solver._dialogues.events import Question
from solver.cli.dialogues.prompt import Prompt
from tests.cli.running import pisti
from tests.records.games import entries, finished_game
from tests.reference import Game
from tests.service.batch.test_lines import Trickle

QUICK = ("--iterations", 64, "--threads", 1)
OPENING = ("5C", "KH", "7H JS 2D 9D")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "match.json"


def piped(lines):
    return "".join(f"{line}\n" for line in lines)


def table(file, *lines, seat=4, flags=(), **settings):
    ran = pisti("table", file, "--seat", seat, *QUICK, *flags, stdin=piped(lines), **settings)
    assert ran.status == 0, ran.err
    return ran


def saved_entries(file):
    return json.loads(file.read_text())["rounds"][-1]["entries"]


def played(file):
    return [entry["played"] for entry in saved_entries(file) if "played" in entry]


def last_row(ran, name):
    return re.findall(rf"^{name} +(.*?) *$", ran.out, re.MULTILINE)[-1]


def typed(game, seat):
    return [" ".join(cards) for _key, cards in entries(game, seat)]


def test_the_screen_has_the_pile_the_score_and_the_ranks_out(file):
    ran = table(file, *OPENING, "AC 3D", "3S", "7 8S", flags=("--score", "80,65"))
    screen = [line.rstrip() for line in ran.out.splitlines()]
    width = 79 if detect_legacy_windows() else 80
    assert screen[-9:-1] == [
        "  #4 You      7♥",
        "  #5 Right    8♠",
        "── Round 1, deal 1 of 3 · match to 151: us 80, them 65 ".ljust(width, "─"),
        "Won   us 0 points (0 cards), them 1 point (7 cards)",
        "Out   A  2  3  4  5  6  7  8  9  10  J  Q  K   still out: 2♣ 10♦",
        "      3  3  2  4  3  4  3  3  3   4  3  4  4   bottom card: K♥",
        "Pile  7♥ 8♠  (2 cards)",
        "Hand  J♠ 2♦ 9♦",
    ]


@pytest.mark.parametrize("players", [2, 4])
def test_a_match_is_followed_to_its_end(file, players):
    game = finished_game(3, players=players)
    flags = ("--players", players, "--target", 1)
    ran = table(file, *typed(game, 1), "review", seat=1, flags=flags)
    assert last_row(ran, "Total").split() == [str(points) for points in game.points()]
    assert "win the match" in ran.out
    assert "Review of your plays in round 1" in ran.out.partition("Match over> ")[2]

    again = table(file, "7H", "undo", seat=1, flags=flags)
    assert "The match is over." in again.err
    assert played(file) == game.played[:-1]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1254"])
def test_a_piped_file_may_be_as_an_editor_saved_it(file, encoding):
    text = "maça kızı\r\n\r\n# my hand\r\nhand: 7H JS 2D 9D\r\n"
    pisti("table", file, "--seat", 4, stdin=text.encode(encoding))
    assert saved_entries(file)[:2] == [{"start": ["QS"]}, {"bottom": "?"}]
    assert len(saved_entries(file)) == 3


@pytest.mark.parametrize("step", [1, 3, 7])
def test_utf_16_may_come_in_any_pieces(step, monkeypatch):
    pipe = io.BufferedReader(Trickle("maça kızı\n\n7♥".encode("utf-16"), step))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(pipe))
    prompt = Prompt(is_json=False)
    assert [prompt.read(Question("cards", "")) for _ in range(3)] == ["maça kızı", "", "7♥"]


def test_flags_join_at_the_users_turn_and_the_same_line_resumes(file):
    flags = ("--deal", 2, "--hand", "7H JS 2C", "--pile", "4C 9D")
    assert "Play " in table(file, "7H", seat=2, flags=flags).out
    assert last_row(table(file, seat=2, flags=flags), "Pile").startswith("4♣ 9♦ 7♥")


def test_a_terminal_without_suits_gets_letters(file):
    assert last_row(table(file, *OPENING, encoding="ascii"), "Hand") == "7H JS 2D 9D"


def test_a_refused_line_is_explained_on_standard_error_as_plain_text(file):
    table(file, *OPENING)
    before = file.read_text()
    ran = table(file, "\x1b[31m[red]", "3C 10", "undo")
    assert "\\x1b" in ran.err
    assert "\x1b" not in ran.out + ran.err
    assert file.read_text() == before


def play(file, *lines, flags=()):
    flags = ("--seed", 1, "--level", 1, "--seat", 1, *QUICK, *flags)
    ran = pisti("play", file, *flags, stdin=piped(lines))
    assert ran.status == 0, ran.err
    return ran, json.loads(file.read_text())


@pytest.mark.parametrize("players", [2, 4])
def test_play_shows_no_card_before_its_time(file, players):
    flags = ("--players", players, "--target", 1, "--hidden-seen-by", "nobody", "--no-review")
    ran, saved = play(file, flags=flags)
    game = Game(saved["rounds"][0]["deck"], players=players)
    while not game.is_over:
        known = {*game.start, *game.played, *game.hand, game.deck[-1], "2C", "TD"}
        shown = parse_cards(sorted(set(re.findall(r"\w+[♣♦♥♠]", ran.out))))
        assert {str(card) for card in shown} <= known
        ran, saved = play(file, game.hand[0], "list", "hint", flags=flags)
        for card in saved["rounds"][0]["played"][len(game.played) :]:
            game.play(card)
    assert "win the match" in ran.out
    assert "Review" not in ran.out


def test_the_level_may_change_when_a_match_is_resumed(file):
    play(file)
    assert "level 2 of 5" in pisti("play", file, "--level", 2).out
    assert "level 2 of 5" in pisti("play", file).out


@pytest.mark.parametrize("columns", ["0", "1"])
def test_a_terminal_without_a_width_still_gets_the_table(file, columns):
    assert last_row(table(file, *OPENING, COLUMNS=columns), "Hand") == "7♥ J♠ 2♦ 9♦"


@pytest.mark.parametrize(
    "lines",
    [
        ("puan x",),
        ("skor 1,x",),
        ("katıl", "x"),
        ("katıl", "2", "x"),
        ("katıl", "2", "4", "7H 8H", "4C", "x"),
        ("katıl", "1", "4", "7H 8H 9H 6H", "4C 5D 6S", "", "", ""),
        ("katıl", "2", "4", "7H 8H", "4C 4D", "", "", ""),
        ("katıl", "2", "4", "7H 8H", "4C 5D", "", "x"),
        ("katıl", "2", "4", "7H 8H", "4C 5D", "", "1,28", ""),
        ("katıl", "2", "4", "7H 8H", "4C 5D", "", "29,0", ""),
        ("katıl", "2", "4", "7H 8H", "4C 5D", "", "", "x"),
        ("katıl", "2", "4", "7H 8H", "4C 5D", "", "", "900,0"),
    ],
    ids=" ".join,
)
def test_a_bad_answer_in_turkish_is_refused_without_an_english_key(file, lines):
    refusal = table(file, *lines, flags=("--lang", "tr")).err.partition("Kaydedildi")[0]
    assert refusal
    assert not re.search("deal|turn|pile|captured|points|score", refusal, re.IGNORECASE)


@pytest.mark.parametrize(("language", "listed"), [("en", "bottom CARD"), ("tr", "dip KART")])
def test_help_lists_the_bottom_card(file, language, listed):
    assert listed in table(file, "yardım", flags=("--lang", language)).out


def test_a_piped_line_that_is_too_long_ends_the_input_and_loses_no_card(file):
    ran = pisti("table", file, "--seat", 4, stdin=piped([*OPENING, "7" * 70_000, "3C"]))
    assert (ran.status, "longer than" in ran.err, len(saved_entries(file))) == (2, True, 3)
