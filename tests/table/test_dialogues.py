"""Both commands from a pipe."""

import json
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pisti_fast import CardError, parse_cards
from solver.cli._match.words import _COMMANDS
from solver.table._format import read_match
from tests.cli.running import pisti
from tests.reference import Game
from tests.table.records import entries, finished_game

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
    assert screen[-9:-1] == [
        "  #4 You      7♥",
        "  #5 Right    8♠",
        "── Round 1, deal 1 of 3 · match to 151: us 80, them 65 ─────────────────────────",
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
    ran = table(file, *typed(game, 1), "never read", seat=1, flags=flags)
    assert last_row(ran, "Total").split() == [str(points) for points in game.points()]
    assert "win the match" in ran.out
    assert "never read" not in ran.out

    again = table(file, "7H", "undo", seat=1, flags=flags)
    assert "The match is over." in again.err
    assert played(file) == game.played[:-1]


def test_turkish_is_read_as_it_is_spoken(file):
    lines = "SİNEK BEŞLİSİ", "kupa papazı", "kupa 7'li, maça valesi, güzel ikili, dokuz"
    table(file, *lines, "onlu", "evet", "kız", "GERİ AL", "DÜZELT karo 10, kupa 10")
    assert saved_entries(file) == [
        {"start": ["5C"]},
        {"bottom": "KH"},
        {"hand": ["7H", "JS", "2C", "9"]},
        {"played": "TH"},
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1254"])
def test_a_piped_file_may_be_as_an_editor_saved_it(file, encoding):
    text = "maça kızı\r\n\r\n# my hand\r\nhand: 7H JS 2D 9D\r\n"
    pisti("table", file, "--seat", 4, stdin=text.encode(encoding))
    assert saved_entries(file)[:2] == [{"start": ["QS"]}, {"bottom": "?"}]
    assert len(saved_entries(file)) == 3


def test_no_command_reads_as_a_card():
    for word in _COMMANDS:
        with pytest.raises(CardError):
            parse_cards(word)


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("3C 4C 7z", '"7z" is not a card'),
        ("3C 7 karo 10", "can be read in two ways"),
        ("3C 5C", "5♣ is one of the centre cards"),
        ("3C 4C 6C 8C", "8♣ is not in your hand: 7♥ J♠ 2♦ 9♦"),
        ("3C 10\nwhat\nundo", "Answer y or n"),
        ("undp", "Did you mean the command undo?"),
        ("fix 7H", "Name the wrong card and then the right one"),
        ("fix 3C 4C", "3♣ has not been entered"),
        ("hint", "when it is your turn"),
        ("score 200,3", "already over"),
        ("\x1b[31m[red]", "\\x1b"),
    ],
)
def test_a_wrong_line_is_explained_and_changes_nothing(file, line, problem):
    table(file, *OPENING)
    before = file.read_text()
    ran = table(file, line)
    assert problem in " ".join(ran.err.split())
    assert "\x1b" not in ran.out + ran.err
    assert file.read_text() == before


def test_hidden_cards_are_asked_for_after_the_line_that_won_them(file):
    ran = table(file, *OPENING, "3C 3D 8C", "9D", "AC AD ?")
    assert "Name all 3 face-down cards" in ran.err
    assert last_row(ran, "Won") == "us 2 points (6 cards), them 0 points (0 cards)"


def test_undo_takes_back_a_correction_and_then_cards(file):
    table(file, *OPENING, "3C 4C 6C", "fix #2 QC", "fix QC to QD", "undo 2")
    assert played(file) == ["3C", "4C", "6C"]
    table(file, "undo 2")
    assert played(file) == ["3C"]


def test_a_round_is_joined_in_the_middle_and_scored(file):
    game = finished_game(8)
    early = Game(game.deck)
    for card in game.played[:37]:
        early.play(card)
    hand, pile = " ".join(early.hands[2]), " ".join(early.pile) or "-"
    size = ["1"] if len(early.pile) == 1 else []
    counts = ["{},{}".format(*pair) for pair in (early.cards(), early.points())]
    answers = ["3", "2", hand, pile, *size, "", *counts]
    ran = table(file, "join", *answers, "", *game.played[37:], "", seat=3)
    assert "The round's points, us,them [{},{}]".format(*game.points()) in ran.out
    assert pisti("score", file, "--json").json["points"] == game.points()


def test_the_record_is_set_right_and_keeps_what_was_seen(file):
    ran = table(file, *OPENING, "3C 4C", "set", "", "4", "JS 2D 9D", "QC", "2", "", "", "")
    assert saved_entries(file)[-1]["snapshot"] == {
        "deal": 1,
        "turn": 4,
        "hand": ["JS", "2D", "9D"],
        "pile": ["?", "QC"],
        "seen": ["7H", "4C", "3C", "5C"],
        "captured": None,
        "points": [0, 0],
    }
    assert "Play " in ran.out


def test_answers_that_do_not_fit_are_asked_again_with_nothing_lost(file):
    first = ["2", "", "7H 8H", "4C 4D", "", "", ""]
    ran = table(file, "join", *first, "", "", "", "4C 5D", "", "", "")
    assert "4♦ would have captured" in ran.err
    assert saved_entries(file)[0]["snapshot"]["hand"] == ["7H", "8H"]


def test_flags_join_at_the_users_turn_and_the_same_line_resumes(file):
    flags = ("--deal", 2, "--hand", "7H JS 2C", "--pile", "4C 9D")
    assert "Play " in table(file, "7H", seat=2, flags=flags).out
    assert last_row(table(file, seat=2, flags=flags), "Pile").startswith("4♣ 9♦ 7♥")


def test_points_end_a_round_and_can_be_mended(file):
    ran = table(file, *OPENING, "points 12,4", "points 22,4")
    assert "Round 1: us 22, them 4. Match: us 22, them 4." in ran.out
    assert "Round 2. Dealer: Right." in ran.out


def test_a_terminal_without_suits_gets_letters(file):
    assert last_row(table(file, *OPENING, encoding="ascii"), "Hand") == "7H JS 2D 9D"


words = ["undo", "undo 9", "set", "list", "show", "hint", "y", "n", "", "?", "-", "1", "2", "4"]
words += ["10", "7", "J", "K", "2C", "TD", "3C 3D", "? ?", "9D", "fix ? 7", "fix 7 ?", "fix #1 -"]
words += ["fix 2 10", "fix K 2C", "seat 1", "points 9,7", "hidden A A A", "bottom 2", "A 2 3 4"]


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, 54), st.lists(st.sampled_from(words), min_size=10, max_size=30))
def test_whatever_is_typed_the_file_stays_readable(file, sound, lines):
    file.unlink(missing_ok=True)
    script = typed(finished_game(2), 4)[:sound]
    table(file, *script, *lines, flags=("--player", "counter"))
    assert read_match(json.loads(file.read_text())).rounds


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


def test_play_refuses_a_card_that_is_not_held(file):
    deck = play(file)[1]["rounds"][0]["deck"]
    ran, saved = play(file, deck[8], f"{deck[4]} {deck[5]}", "undo")
    for problem in ("is not in your hand", "one card at a time", "You have played no card"):
        assert problem in ran.err
    assert saved["rounds"][0]["played"] == []


def test_the_level_may_change_when_a_match_is_resumed(file):
    play(file)
    assert "level 2 of 5" in pisti("play", file, "--level", 2).out
    assert "level 2 of 5" in pisti("play", file).out
