"""Whole matches of both commands on a pseudo-terminal, with a typo, an undo and a kill."""

import json
import re
from itertools import count, groupby

import pytest

from tests.cli.running import pisti
from tests.cli.terminal import Terminal
from tests.records.games import entries, finished_game
from tests.reference import Game

QUICK = ("--iterations", 64, "--threads", 1)
TARGET = 41  # a few rounds; the dialogues' own tests need no terminal
LABELS = {"start": "Card turned up", "bottom": "Bottom card", "hidden": "face-down", "hand": "hand"}
PEOPLE = ("You", "Right", "Partner", "Left")
COLOUR = re.compile(r"\x1b\[(?:[0-9]+;)*3[1-7]m")


def lines(game, seat):
    """What the user types and the prompt it answers: the others' cards go several to a line."""
    plays = count()

    def labelled(key, cards):
        return LABELS.get(key) or PEOPLE[(next(plays) + 1 - seat) % 4], cards

    asked = [labelled(key, cards) for key, cards in entries(game, seat)]
    for is_theirs, group in groupby(asked, key=lambda each: each[0] in PEOPLE[1:]):
        group = list(group)
        if is_theirs:
            yield group[0][0], " ".join(cards[0] for _label, cards in group)
        else:
            yield from ((label, " ".join(cards)) for label, cards in group)


def follow(terminal, typed):
    for label, line in typed:
        assert label in terminal.label
        if label == "You":
            assert re.search(r"Play \w+[♣♦♥♠]\.", terminal.screen)
        terminal.type(line)
        assert (
            max(map(len, terminal.screen.splitlines()[1:]), default=0) <= 80 or not terminal.label
        )


def test_table_follows_a_whole_match(tmp_path):
    file, seat, score = tmp_path / "match.json", 2, [0, 0]
    game = finished_game(0)
    typed = list(lines(game, seat))
    with Terminal("table", file, "--target", TARGET, *QUICK) as terminal:
        terminal.type(str(seat))
        follow(terminal, typed[:3])
        assert "Did you mean karo" in terminal.type("kario 10")
        terminal.type(typed[3][1])
        assert "Taken back" in terminal.type("undo")
        terminal.press("\x1b[A\x1b[A\r")  # the card again, from the history
        follow(terminal, typed[4:20])
        terminal.kill()

    with Terminal("table", file, "--target", TARGET, *QUICK) as terminal:
        for number in count(1):
            follow(terminal, typed[20:] if number == 1 else lines(game, seat))
            us, them = game.points() if seat % 2 else game.points()[::-1]
            assert f"Round {number}: us {us}, them {them}." in terminal.screen
            assert re.search(rf"Total +{us} +{them}", terminal.screen)
            score = [score[0] + us, score[1] + them]
            if max(score) >= TARGET and score[0] != score[1]:
                break
            game, seat = finished_game(number), (seat - 2) % 4 + 1
        assert f"win the match, {max(score)} to {min(score)}" in terminal.screen
        assert "Match over" in terminal.label
        terminal.type("quit")
        assert (terminal.label, terminal.status) == (None, 0)
    assert pisti("score", file, "--json").json["points"] == score
    reviewed = pisti("review", file, "--round", 2, "--json", *QUICK).json["plays"]
    assert [play["card"] for play in reviewed] == finished_game(1).played


def hand_on(screen):
    return re.findall(r"^Hand +(.*)", screen, re.MULTILINE)[-1].split()


def test_play_runs_a_whole_match(tmp_path):
    file = tmp_path / "match.json"
    command = ("play", file, "--seed", 5, "--level", 1, "--target", TARGET, *QUICK)
    with Terminal(*command) as terminal:
        first = hand_on(terminal.screen)
        assert "is not a card" in terminal.type("7z")
        assert re.search(r"Play (\w+.)\.", terminal.type("hint"))[1] in first
        replies = terminal.type(first[0]).partition("\n")[2]
        assert hand_on(replies) == first[1:]
        assert hand_on(terminal.type("undo")) == first
        assert terminal.type(first[0]).partition("\n")[2] == replies
        terminal.kill()

    with Terminal(*command) as terminal:
        assert hand_on(terminal.screen) == first[1:]
        ends = []
        while "Match over" not in terminal.label:
            is_pause = terminal.label.startswith("Enter for")
            terminal.type("" if is_pause else hand_on(terminal.screen)[0])
            if "Total" in terminal.screen:
                ends.append(terminal.screen + terminal.type(""))
        terminal.type("quit")
        assert terminal.status == 0

    score = [0, 0]
    for saved, screen in zip(json.loads(file.read_text())["rounds"], ends, strict=True):
        game = Game(saved["deck"])
        for card in saved["played"]:
            game.play(card)
        us, them = game.points() if saved["seat"] % 2 else game.points()[::-1]
        assert saved["score"] == score
        assert f": us {us}, them {them}." in screen
        assert "Review of your plays" in screen
        score = [score[0] + us, score[1] + them]
    assert max(score) >= TARGET
    assert f"win the match, {max(score)} to {min(score)}" in ends[-1]
    assert pisti("score", file, "--json").json["points"] == score
    assert len(pisti("review", file, "--round", 1, "--json", *QUICK).json["plays"]) == 48


@pytest.mark.parametrize(("env", "has_colour"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_a_match_without_a_file_is_offered_again_after_ctrl_c(env, has_colour):
    with Terminal("table", *QUICK, **env) as terminal:
        terminal.type("4")
        terminal.press("\x1b[200~5C\nKH\n7H JS 2D 9D\x1b[201~\r")  # three lines, pasted
        assert "To go on: pisti table" in terminal.press("\x03")
        assert terminal.status == -2  # of SIGINT, which a shell shows as 130
    with Terminal("table", *QUICK, **env) as terminal:
        assert "Go on with it?" in terminal.label
        assert hand_on(terminal.type("y")) == ["7♥", "J♠", "2♦", "9♦"]
        assert bool(COLOUR.search(terminal.raw)) == has_colour
        terminal.press("\x04")
        assert terminal.status == 0
