"""A round counts once, and only for the choices that could be judged."""

import json

import pytest

import solver
from pisti_fast import read_round, read_view
from tests.cli.running import json_lines, pisti, timeless
from tests.reviews.evenings import saved

QUICK = ("--iterations", 60, "--threads", 1, "--seed", 1)
OPENING = "pisti:hand=7HJS2C9D/start=5C"
HISTORY_REPEATS = "Each round of history counts once. Repeats left out: {}."


def logged(a="casual", b="keen", pairs=2):
    rounds = []
    solver.arena(a, b, pairs=pairs, seed=1, log=rounds.append)
    return rounds


def as_seen(keys, missed=()):
    """With the plays of those numbers missed."""
    played = ["?" if at in missed else card for at, card in enumerate(keys["played"], 1)]
    start = [str(card) for card in read_round(keys)._origin.start]
    return {"start": start, "played": played, "seat": keys["seat"]}


def summary_of(rounds, *flags):
    return pisti("review", "-", "--summary", *QUICK, *flags, stdin=json_lines(rounds))


def test_a_match_given_three_times_is_summed_up_once(tmp_path):
    file = saved(tmp_path, rounds=2)
    once, thrice = (
        pisti("review", *[file] * n, "--summary", "--json", *QUICK).json for n in (1, 3)
    )
    assert "Each round counts once. Repeats left out: 4." in thrice["left_out"]
    for key in ("rounds", "choices", "loss", "losses", "trend", "result"):
        assert thrice[key] == once[key]
    assert "Repeats left out: 2." in pisti("review", file, file, "--summary", *QUICK).out


def test_a_round_is_the_same_under_another_id_and_in_another_form():
    rounds = logged()
    again = [keys | {"id": "again"} for keys in rounds] + [as_seen(keys) for keys in rounds]
    assert summary_of(rounds + again, "--json").json["rounds"] == 4
    view = read_view({"hand": "7H", "history": rounds + again})
    assert view._history == read_view({"hand": "7H", "history": rounds})._history
    assert HISTORY_REPEATS.format(8) in view.assumed


def test_the_same_cards_from_the_other_side_are_another_round():
    first, second = rounds = logged("counter", "counter", pairs=1)
    second |= {"played": first["played"]}
    assert (first["deck"], first["seat"] % 2) == (second["deck"], 1 - second["seat"] % 2)
    summary = summary_of(rounds, "--json").json
    assert (summary["rounds"], summary["left_out"]) == (2, [])
    assert len(read_view({"hand": "7H", "history": rounds})._history) == 2


def test_the_same_plays_at_another_score_are_other_choices():
    rounds = [logged()[0] | {"score": [ours, 140]} for ours in (0, 140, 140)]
    assert summary_of(rounds, "--json").json["rounds"] == 2


def test_history_counts_once_by_flag_in_a_batch_and_in_python(tmp_path):
    (file := tmp_path / "log").write_text(json_lines(rounds := logged()))
    once = timeless(pisti("hint", OPENING, "--history", file, *QUICK, "--json").json)
    line = json.dumps({"hand": "7H JS 2C 9D", "start": "5C", "history": rounds * 3})
    answers = [
        pisti("hint", OPENING, *["--history", file] * 3, *QUICK, "--json").json,
        pisti("hint", "--batch", "-", *QUICK, stdin=line).json,
        solver.hint(
            read_view(OPENING), history=rounds * 3, iterations=60, threads=1, seed=1
        ).to_json(),
    ]
    for answer in answers:
        assert timeless(answer) == once | {"assumed": [HISTORY_REPEATS.format(8), *once["assumed"]]}


def test_a_match_or_a_round_is_no_history_for_itself(tmp_path):
    match, round = saved(tmp_path), tmp_path / "round"
    round.write_text(json.dumps(logged()[0]))
    for repeats, command in (
        (3, ("hint", match, "--round", 1, "--play", 2)),
        (1, ("review", round, "--deal", 1)),
    ):
        alone = timeless(pisti(*command, *QUICK, "--json").json)
        told = timeless(pisti(*command, "--history", command[1], *QUICK, "--json").json)
        assert told == alone | {"assumed": [HISTORY_REPEATS.format(repeats), *alone["assumed"]]}
    summary = pisti("review", match, "--history", match, "--summary", "--json", *QUICK).json
    assert HISTORY_REPEATS.format(3) in summary["left_out"]


def test_a_round_with_no_choice_judged_is_left_out_and_named():
    *whole, last = logged()
    gapped = as_seen(last, [last["seat"] + ply for ply in (8, 24, 40)])
    summary, expected = (summary_of(each, "--json").json for each in ([*whole, gapped], whole))
    assert summary == expected | {"left_out": summary["left_out"]}
    plays = ", ".join(str(last["seat"] + deal + ply) for deal in (0, 16, 32) for ply in (0, 4, 8))
    assert summary["left_out"] == [f"Round 4: your plays {plays} were not judged."]
    assert "Round 4: your plays" in summary_of([*whole, gapped]).out
    alone = summary_of([gapped])
    assert (alone.status, "were not judged" in alone.err) == (2, True)


def test_a_round_with_no_hand_known_does_not_stop_the_others():
    *whole, last = logged()
    ran = summary_of(
        [*whole, as_seen(last, [last["seat"] + ply for ply in (12, 28, 44)])], "--json"
    )
    assert (ran.json["rounds"], ran.err) == (3, "The record of round 4 has gaps.\n")


def test_a_round_counts_for_the_share_of_it_that_was_judged():
    *whole, last = logged()
    rounds = json_lines([*whole, as_seen(last, [last["seat"] + 12])])
    answer = pisti("review", "-", *QUICK, "--json", stdin=rounds).json
    summary, loss = answer["summary"], sum(play["loss"] for play in answer["plays"])
    assert summary["shares"] == pytest.approx([1, 1, 1, 2 / 3], abs=1e-3)
    assert summary["loss"]["mean"] == pytest.approx(loss / (3 + 2 / 3), abs=1e-3)


def test_a_summary_says_whose_it_is_if_no_seat_was_given():
    assert "only the plays of seat 1 count" in summary_of([logged()[1] | {"seat": None}]).out
