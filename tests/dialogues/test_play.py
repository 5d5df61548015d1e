import pytest

from pisti_fast import Card
from pisti_fast._records.format import read_match
from solver._dialogues.events import Board, Hinted, MatchScore, Note, Reviewed
from tests.dialogues.talking import Talk, play_dialogue, without_aid
from tests.reference import Game


def play(**options):
    return Talk(play_dialogue({"seed": 1, "level": 1, "seat": 1} | options))


def test_a_whole_match_is_scored_and_each_round_reviewed_with_nothing_printed(capfd):
    talk, results, reviews = play(), [], []
    while talk.question.text != "Match over":
        talk.say("" if talk.question.is_pause else str(talk.last(Board).hand[0]))
        results += [each for each in talk.all(MatchScore) if each.points]
        reviews += talk.all(Reviewed)
    score = [0, 0]
    for saved, result, review in zip(talk.saved["rounds"], results, reviews, strict=True):
        game = Game(saved["deck"])
        for card in saved["played"]:
            game.play(card)
        us, them = game.points() if saved["seat"] % 2 else game.points()[::-1]
        assert (saved["score"], result.points) == (score, (us, them))
        played = [*map(str, review.judged.transcript.whole.played)]
        assert (review.seat, played) == (saved["seat"], game.played)
        score = [score[0] + us, score[1] + them]
    assert max(score) >= 151
    assert list(results[-1].match.scores) == score
    assert capfd.readouterr() == ("", "")


def test_undo_brings_the_hand_back_and_the_engine_answers_alike():
    talk = play()
    hand = talk.last(Board).hand
    replies = talk.say(str(hand[0])).events
    assert talk.say("undo").last(Board).hand == hand
    assert talk.say(str(hand[0])).events == replies
    assert sorted(talk.say("hint").last(Hinted).view.hand) == list(hand[1:])


def test_a_card_that_is_not_held_is_refused():
    talk = play()
    deck = talk.saved["rounds"][0]["deck"]
    assert Card(deck[4]) in talk.last(Board).hand
    talk.say(deck[8], f"{deck[4]} {deck[5]}", "undo")
    for problem in ("is not in your hand", "one card at a time", "You have played no card"):
        assert problem in talk.refusals
    assert talk.saved["rounds"][0]["played"] == []


def play_round(talk):
    for _play in range(12):
        talk.say(str(card := talk.last(Board).hand[0]))
    return card


@pytest.mark.parametrize("seat", [1, 2, 4])
@pytest.mark.parametrize("is_reopened", [False, True])
def test_the_last_card_of_a_match_can_be_taken_back(seat, is_reopened):
    talk = play(seat=seat, target=1, review=False)
    card, ended = play_round(talk), talk.saved
    if is_reopened:
        talk = Talk(play_dialogue({}, read_match(ended)))
    assert (talk.question.text, talk.question.is_pause) == ("Match over", False)
    assert talk.say("7H", "", "review").all(Reviewed)
    assert talk.say("undo").last(Board).hand == (card,)
    assert without_aid(talk.say("").saved) == ended != talk.saved
    assert len(talk.say("undo 3").last(Board).hand) == 3
    assert len(talk.say("undo 99").saved["rounds"][0]["played"]) == seat - 1


def test_undo_reaches_into_the_round_before():
    talk = play(review=False)
    card = play_round(talk)
    begun = talk.say("").saved
    assert talk.say("undo").last(Board).hand == (card,)
    assert without_aid(talk.say("", "").saved) == begun != talk.saved
    view = talk.say("hint").last(Hinted).view
    assert (len(view._history), talk.say("line").last(Note).text) == (1, view.to_line())
