"""A screen that remembers no more than a table does, its questions, and the counting drill."""

import json

import pytest

import solver
from pisti_fast import InputError
from pisti_fast._records.format import read_match
from solver._dialogues import events
from solver._drills.counting import LEVELS
from solver._reviews.judge import judged, read_judge
from solver._reviews.transcripts import of_saved
from tests.cli.running import ROOT, pisti
from tests.progress.playing import JUDGE, play_on, playing

WORDS = "aces twos threes fours fives sixes sevens eights nines tens jacks queens kings"
RANKS = dict(zip(WORDS.split(), "A23456789TJQK", strict=True))


def true_count(talk):
    round, rank = talk.dialogue._round, RANKS[talk.question.text.split()[2]]
    known = (*round.start, *round.played, *round.hand, *round.view().hidden)
    return 4 - sum(str(card)[0] == rank for card in known)


@pytest.mark.parametrize("remember", ["table", "questions"])
def test_the_screen_shows_no_more_than_a_real_table(remember):
    talk = playing(remember=remember)
    boards = [event for event in play_on(talk, 9) if isinstance(event, events.Board)]
    assert max(len(board.pile) for board in boards) > 2
    for board in boards:
        assert (board.seen, board.captured, any(board.pile[:-1])) == ((), None, False)
        assert len(board.plays) <= 1
    assert "does not remember" in talk.say("list").refusals
    assert talk.saved["rounds"][0]["screen_counts"] is False
    flags = ("--seed=1", "--seat=2", "--level=1", f"--remember={remember}")
    ran = pisti("play", *flags, stdin="quit\n")
    assert "Out " not in ran.out
    assert "Out " in pisti("play", *flags[:3], stdin="quit\n").out
    assert f"--remember {remember}" in ran.err


def test_a_question_is_marked_after_the_play_and_is_kept():
    truths = []

    def answer(talk):
        truths.append(true_count(talk))
        return str(truths[-1] if len(truths) % 2 else (truths[-1] + 1) % 4)

    talk = playing(remember="questions", target=1000)
    told = [e.data for e in play_on(talk, 48, answer) if getattr(e, "type", "") == "answer"]
    assert len(truths) > 4
    assert [(each["out"], each["right"]) for each in told] == [
        (truth, at % 2 == 0) for at, truth in enumerate(truths)
    ]
    assert sum(len(round.get("answers", ())) for round in talk.saved["rounds"]) == len(truths)


def lapses(remember, answer):
    talk = playing(remember=remember, target=1000, seed=2)
    play_on(talk, 12 * 13, answer)
    match = read_match(talk.saved)
    rounds = (of_saved(match, n).narrowed(round.seat, None) for n, round in match.numbered()[:12])
    judge = read_judge(**JUDGE, causes=False)
    return [play for each in rounds for play in judged(each, judge).plays if play.kind]


def test_a_review_tells_a_wrong_count_from_a_wrong_judgement():
    assert {play.lapse for play in lapses("everything", None)} == {"misjudged"}
    assert {play.lapse for play in lapses("table", None)} == {None}
    right = lapses("questions", lambda talk: str(true_count(talk)))
    assert {play.lapse for play in right} == {"misjudged", None}
    wrong = [
        play for play in lapses("questions", lambda talk: str(3 - true_count(talk))) if play.lapse
    ]
    assert {play.lapse for play in wrong} == {"miscounted"}
    assert all("You miscounted the " in play.reason for play in wrong)


def exercise(dialogue, is_right):
    """Counts from the events alone."""
    reply = dialogue.send("")
    (shown,) = reply["events"]
    cards = [*shown["start"], *(play["card"] for play in shown["plays"])]
    word = reply["question"]["text"].split()[2]
    asked = ["2C", "TD"] if word == "of" else [RANKS[word] + suit for suit in "CDHS"]
    out = sum(card not in cards for card in asked)
    verdict = dialogue.send(str(out if is_right else (out + 1) % 3))["events"][0]
    assert (verdict["right"], verdict["out"]) == (is_right, out)
    return word, len(shown["plays"]), shown["seconds"]


def test_the_drill_grows_harder_and_goes_on_where_it_was():
    store = solver.MemoryStore()
    dialogue = solver.counting_dialogue(store=store, count=21, seed=1)
    dialogue.start()
    seen = [exercise(dialogue, True) for _ in range(20)]
    assert [each[1:] for each in seen[::2]] == [level[1:] for level in LEVELS]
    assert {word for word, *_ in seen[:4]} == {"jacks"}
    assert {word for word, *_ in seen[4:8]} <= {"jacks", "aces", "of"}
    assert len({word for word, *_ in seen[8:]}) > 4
    exercise(dialogue, False)
    assert dialogue.send("")["question"] is None
    assert solver.counting_dialogue(store=store).start()["events"][0]["level"] == len(LEVELS) - 1


def test_counting_is_added_to_a_released_progress_file_and_loses_no_drill():
    store = solver.MemoryStore()
    store.write("drills.json", old := (ROOT / "tests/drills/drills-v1.json").read_bytes(), None)
    (dialogue := solver.counting_dialogue(store=store, seed=1, pace=2)).start()
    assert exercise(dialogue, True)[2] == 2
    counting = {"level": 1, "streak": 1, "asked": 1, "right": 1}
    assert json.loads(store.read("drills.json")) == json.loads(old) | {
        "version": 2,
        "counting": counting,
    }


def test_the_terminal_shows_the_cards_and_refuses_what_is_no_count():
    ran = pisti("count", "--count=1", "--seed=1", stdin="seven\n9\n2\n")
    assert (ran.status, ran.out.count("#"), ran.err.count("from 0 to 4")) == (0, 10, 2)
    for keys in ({"level": 11}, {"pace": 0}, {"pace": 11}, {"count": 0}):
        with pytest.raises(InputError):
            solver.counting_dialogue(**keys)
