"""The table remembers the people at it."""

import json
from pathlib import Path

import pytest

from pisti_fast._records.format import match_text, read_match
from solver._dialogues.events import Hinted, Note
from tests.dialogues.talking import Talk, table_dialogue
from tests.habits.tables import finished
from tests.records.games import entries
from tests.reference import Game

OPENING = ("5C", "KH", "7H JS 2D 9D")


@pytest.fixture(scope="module")
def match():
    """After four rounds with `counter` on the right and `pairer` on the left; we are to lead."""
    talk = Talk(table_dialogue({"seat": 1, "target": 500}))
    chairs = ["policy", "counter", "policy", "pairer"]
    for first in range(4):
        round = finished(chairs[first:] + chairs[:first], 3, first)
        game = Game([str(card) for card in round.deck])
        for card in round.played:
            game.play(str(card))
        talk.say(*(" ".join(cards) for _, cards in entries(game, -first % 4 + 1)))
        assert not talk.refusals
    return talk.dialogue.match


@pytest.fixture
def talk(match):
    return Talk(table_dialogue({}, match))


def watched(talk, command="players"):
    notes = [note.text.split(": ") for note in talk.say(command).all(Note) if note.type == "person"]
    return {person: int(count.split()[0]) for person, count in notes}


def test_hints_are_given_the_earlier_rounds(talk):
    history = talk.say(*OPENING).last(Hinted).view._history
    assert [past.seat for past in history] == [1, 4, 3, 2]


def test_players_says_what_was_learnt_and_how_surely(talk):
    counts = watched(talk)
    assert list(counts) == ["Right", "Partner", "Left"]
    assert min(counts.values()) > 25
    on_the_right = {text.partition(":")[0]: word for word, text in talk.all(Note)[0].data["rows"]}
    assert on_the_right["Counts cards"] in ("Probably", "Surely")
    assert watched(talk, "oyuncular") == counts


@pytest.mark.parametrize("command", ["forget left", "replace previous", "unut sol", "forget 4"])
def test_one_person_is_forgotten_and_stays_so_in_the_file(talk, command):
    before, saved = watched(talk), talk.saved
    assert talk.say(command).saved["rounds"][-1]["newcomers"] == [3]
    assert watched(Talk(table_dialogue({}, read_match(talk.saved)))) == before | {"Left": 0}
    assert talk.say("undo").saved == saved
    assert "newcomers" not in saved["rounds"][-1]


def test_forget_asks_whom(talk):
    assert "Right, Partner, Left, or all" in talk.say("forget").refusals
    assert set(watched(talk.say("forget all")).values()) == {0}


def test_a_stored_file_of_version_2_opens_whole():
    text = (Path(__file__).parents[1] / "records/saved/table-v2.json").read_text()
    match = read_match(json.loads(text))
    assert (match.rounds[1].newcomers, match_text(match)) == ((3,), text)
