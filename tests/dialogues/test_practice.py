"""Learning at the table and against the engine: reviews, corrections, the tutor and set-ups."""

import json
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given, settings

import solver
from pisti_fast import InputError, Round, read_position, read_view
from pisti_fast._records.format import match_text, read_match
from solver._dialogues.events import Board, Note, Plays, Reviewed
from tests.cli.running import pisti
from tests.dialogues.talking import Talk, play_dialogue, table_dialogue
from tests.reviews.evenings import evening, saved
from tests.strategies import games

QUICK = {"iterations": 300, "threads": 1, "seed": 1}
ENDING = "pisti:hands=7HKC,8S3S,9D4D,5C4H/pile=7D/captured=20,23"


def from_position(keys, **request):
    position = read_position(keys)
    return Talk(play_dialogue({"position": position, **QUICK, **request}))


def test_the_table_reviews_the_last_round_or_another_without_leaving():
    talk = Talk(table_dialogue(QUICK, evening()))
    for typed, number, seat in (("review", 3, 4), ("İNCELE 2", 2, 1), ("review round 1", 1, 2)):
        due = talk.say(typed).last(Reviewed)
        assert (due.number, [turn.view.seat for turn in due.judged.transcript.turns]) == (
            number,
            [seat] * 12,
        )
    assert "from 1 to 3" in talk.say("review 4").refusals
    assert talk.dialogue.match == evening()
    assert "No round has been finished" in Talk(table_dialogue({"seat": 1}), "review").refusals


def test_a_missed_card_of_an_earlier_round_can_be_named():
    talk, truth = Talk(table_dialogue(QUICK, evening())), evening(gaps=()).rounds[1]
    for number, play in enumerate(talk.say("list 2").last(Plays).plays, 1):
        if play.card is None:
            talk.say(f"düzelt 2. tur #{number} {truth.table.plays[number - 1].card}")
    assert talk.dialogue.match.rounds[1].open_round == truth.open_round
    assert talk.say("undo 4").dialogue.match == evening()


def test_later_scores_follow_a_correction_but_for_one_set_by_hand():
    right = evening(gaps=())
    by_hand = right.with_current(replace(right.current, score=(70, 70)))
    talk = Talk(table_dialogue(QUICK, by_hand), "fix round 1 #43 3C", "y")
    before, after = ([each.score for each in m.rounds] for m in (by_hand, talk.dialogue.match))
    assert not talk.refusals
    assert after[1] == talk.dialogue.match.rounds[0].points != before[1]
    assert after[2][0] - before[2][0] == after[1][0] - before[1][0]
    assert after[3] == (70, 70)


def test_the_tutor_warns_and_lets_you_think_again_or_go_on():
    talk = from_position(ENDING, tutor=True).say("K")
    assert "K♣ looks like a blunder" in talk.question.text
    assert "7♥" not in talk.question.text
    assert talk.say("n").dialogue.match.current.round.ply == 40
    assert talk.say("7").dialogue.match.current.round.ply == 44
    assert talk.say("undo", "K", "y").dialogue.match.current.round.ply == 44
    assert from_position(ENDING).say("K").dialogue.match.current.round.ply == 44


@settings(max_examples=12)
@given(games())
def test_play_starts_from_any_form_of_position_and_is_saved(game):
    for keys in (game.position(), game.open_snapshot(), game.record(), game.memory()):
        talk = from_position(keys, level=1)
        board, given = talk.last(Board), read_view(keys)
        assert (board.hand, board.pile[-1:]) == (tuple(sorted(given.hand)), given.pile[-1:])
        assert board.captured == given.captured
        assert "played no card" in talk.say("undo").refusals
        talk.say(str(given.hand[0]))
        match = talk.dialogue.match
        assert read_match(json.loads(match_text(match))) == match


def test_play_takes_up_a_play_of_a_saved_match_and_reviews_only_from_there(tmp_path):
    file, again = saved(tmp_path), tmp_path / "again.json"
    args = "play", again, "--from", file, "--round", 3, "--play", 44, "--iterations", 50
    round = evening().rounds[2].open_round
    ran = pisti(*args, stdin=f"{round.played[43]}\n\n")
    assert (ran.status, "Review of your plays in round 1" in ran.out) == (0, True), ran.err
    kept = json.loads(again.read_text())
    assert (kept["version"], kept["rounds"][0]["score"]) == (4, [*evening().rounds[2].score])
    plays = pisti("review", again, "--iterations", 50, "--json").json["plays"]
    assert [play["number"] for play in plays] == [44, 45, 46, 47, 48]
    assert pisti(*args).status == 0
    assert "--from differs" in pisti("play", again, "--from", ENDING).err


def test_each_chair_has_its_own_player_and_keeps_it():
    request = {"seed": 1, "seat": 4, "opponents": "Greedy, counter", "partner": "policy"}
    talk = Talk(play_dialogue(request))
    assert "Right greedy, Partner policy, Left counter" in talk.all(Note)[0].text
    round = Round.deal(1)
    for name in ("greedy", "policy", "counter"):
        round = solver.play_out(round, name, round.cards_left - 1)
    assert talk.dialogue.match.current.round.played == round.played
    kept = read_match(talk.saved)
    assert play_dialogue({"partner": "level:5"}, kept).match.chairs == (
        "greedy",
        "level:5",
        "counter",
    )
    assert play_dialogue({"level": 2}, kept).match.chairs == ()
    assert "chairs" in talk.saved
    assert "chairs" not in Talk(play_dialogue({"seed": 1})).saved


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({"opponents": "3"}, "write person:3"),
        ({"opponents": "person:6"}, "from 1 to 5"),
        ({"opponents": "keen,keen,keen"}, "one for each of the 2"),
        ({"partner": "keen", "players": 3}, "no partner"),
        ({"partner": "exec:rm"}, "must be one of"),
    ],
)
def test_a_bad_company_is_refused(asked, said):
    with pytest.raises(InputError, match=said):
        play_dialogue(asked)


def test_the_people_stand_at_even_steps():
    margins = [
        solver.arena(f"person:{n}", "counter", pairs=2500, seed=5).margin for n in range(1, 6)
    ]
    assert [high - low for low, high in pairwise(margins)] == pytest.approx([2] * 4, abs=0.6)
