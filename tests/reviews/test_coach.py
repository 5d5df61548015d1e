"""A review as a lesson: gaps, grades at any score, reasons, and the summary of many rounds."""

import json
import statistics
from dataclasses import replace

import pytest

import solver
from pisti_fast import Card, Round, read_round, read_view
from pisti_fast._base.language import Message
from pisti_fast._records.joining import as_snapshot
from pisti_fast._records.saved import TableMatch
from solver._reviews.judge import judged, read_judge
from solver._reviews.summary import Summary
from solver._reviews.transcripts import of_round, of_saved
from solver._service.review_requests import transcript_for
from tests.cli.running import pisti
from tests.reviews.evenings import evening, played_by, saved

QUICK = ("--iterations", 200, "--threads", 1, "--seed", 1)
ENDING = {
    "hands": "7H KC / 8S 3S / 9D 4D / 5C 4H",
    "pile": "7D",
    "captured": "20,23",
    "played": "KC 8S 9D 5C 7H 3S 4D 4H",
}


def test_a_round_with_gaps_has_your_own_plays_and_no_exact_columns(tmp_path):
    answer = pisti("review", saved(tmp_path), *QUICK, "--json").json
    whole, gapped = ([p for p in answer["plays"] if p["round"] == n] for n in (1, 2))
    assert (len(whole), len(gapped), {play["seat"] for play in gapped}) == (48, 12, {1})
    assert [play["card"] for play in gapped] == played_by("casual", 1, 2).played[::4]
    assert whole[0].keys() - gapped[0].keys() == {"open_best", "open_loss"}
    assert answer["left_out"] == ["Round 4 is not finished."]
    assert answer["summary"]["rounds"] == 3


def test_the_views_of_a_round_with_gaps_hold_only_what_was_seen():
    missed = evening().rounds[1].table.plays
    truth = played_by("casual", 1, 2).played
    for view, card in of_saved(evening(), 2).turns:
        assert view.played == tuple(play.card for play in missed[: view.ply])
        assert card in view.hand
        assert {Card(truth[at]) for at, c in enumerate(view.played) if c is None} <= {*view.unseen}
    assert None in view.played


def test_a_round_set_right_midway_is_reviewed_before_and_after():
    round = evening(1, ()).rounds[0]
    at = next(n for n in range(60) if replace(round, entries=round.entries[:n]).table.ply == 21)
    snapshot = as_snapshot(replace(round, entries=round.entries[:at]))
    mended = replace(round, entries=(*round.entries[:at], snapshot, *round.entries[at:]))
    match = TableMatch((mended.rescored(type(evening().rounds[1].entries[-1])(round.points)),))
    found = judged(of_saved(match, 1).narrowed(2, None), read_judge(iterations=16, threads=1))
    assert [play.number for play in found.plays] == list(range(2, 49, 4))
    assert [play.open_loss is None for play in found.plays] == [True] * 5 + [False] * 7


def test_a_round_with_gaps_can_be_given_as_keys():
    game = played_by("casual", 1, 2)
    keys = (
        "--start",
        " ".join(game.start),
        "--played",
        " ".join([game.played[0], "?", *game.played[2:]]),
    )
    assert "Give seat" in pisti("review", *keys).err
    plays = pisti("review", *keys, "--seat", 1, *QUICK, "--json").json["plays"]
    assert [play["card"] for play in plays] == game.played[::4]


@pytest.mark.parametrize("score", [None, (0, 0), (150, 0), (0, 150)])
def test_a_pisti_left_lying_is_a_blunder_at_any_score(score):
    play = solver.review(read_round(ENDING | {"score": score}), iterations=2000, seed=1).plays[0]
    assert (str(play.best), play.grade, play.kind) == ("7H", "blunder", "capture_passed")
    assert "7H makes a pişti." in play.reason
    again = read_view(play.position)
    assert (again.hand, again.pile, again.score) == ((Card("7H"), Card("KC")), (Card("7D"),), score)


def test_points_given_up_for_the_match_are_no_mistake():
    ending = {"hands": "QC / QS KH / QD QH", "captured": "23,2,22", "points": "9,1,13"}
    ending |= {"players": 3, "played": "QS QD QC KH QH"}
    alone, in_match = (
        solver.review(read_round(ending | {"score": score}), iterations=500, seed=1).plays[0]
        for score in (None, "139,99,137")
    )
    assert (alone.loss, in_match.loss) == (pytest.approx(0.5, abs=0.01), 0)
    assert in_match.grade == "fine"


def test_the_screen_names_the_seats_and_gives_each_mistake_whole(tmp_path):
    file = saved(tmp_path)
    screen = pisti("review", file, "--round", 1, *QUICK).out
    plays = pisti("review", file, "--round", 1, *QUICK, "--json").json["plays"]
    mine = [play for play in plays if play["seat"] == 2 and play["grade"] != "fine"]
    assert "Partner" in screen
    assert "Seat 4" not in screen
    assert max(len(play["position"]) for play in mine) > 80
    for play in mine:
        assert f"Play {play['number']}, You: " in screen
        assert f"  {play['position']}\n" in screen


def test_the_summary_of_several_files_adds_up(tmp_path):
    files = saved(tmp_path), saved(tmp_path, "saturday.json", rounds=4, gaps=(), name="hoarder")
    whole = pisti("review", *files, *QUICK, "--json").json
    summary = whole["summary"]
    seats = {(each["file"], each["round"]): each["your_seat"] for each in whole["rounds"]}
    mine = [p for p in whole["plays"] if p["seat"] == seats[p["file"], p["round"]]]
    assert summary["loss"]["mean"] == pytest.approx(sum(p["loss"] for p in mine) / 7, abs=1e-3)
    result = summary["result"]
    parts = sum(result[key]["mean"] for key in ("own", "others", "luck"))
    assert (result["rounds"], parts) == (6, pytest.approx(result["margin"]["mean"], abs=1e-3))
    assert summary["habits"]
    for habit in summary["habits"]:
        losses = [play["loss"] for play in mine if play["kind"] == habit["kind"]]
        assert (habit["times"], habit["worst"]["loss"]) == (len(losses), max(losses))
    quick = pisti("review", *files, *QUICK, "--mine", "--summary", "--json").json
    assert (quick["habits"], quick["result"]["others"]) == (summary["habits"], None)


def test_too_few_plays_are_said_to_be(tmp_path):
    screen = pisti("review", saved(tmp_path, rounds=2), "--summary", "--mine", *QUICK).out
    assert "too few plays to tell your habits" in screen
    assert "too few rounds to tell" in screen


def test_a_trend_is_claimed_only_beyond_its_doubt():
    summary = Summary()
    summary.losses, summary.shares = [9, 8.5, 6, 6.5, 4, 3, 3.5, 1], [1] * 8
    assert summary.trend.mean == pytest.approx(-7.71, abs=0.01)
    assert summary.trend.ci95 == pytest.approx(1.94, abs=0.1)
    summary.losses[-1], summary.shares[-1] = 50, 1e-6  # a round of which next to nothing was judged
    assert summary.trend.mean == pytest.approx(-7.375, abs=0.01)


@pytest.mark.parametrize(
    ("name", "flaw"),
    [("hoarder", "jack_too_late"), ("casual", "live_rank_bare"), ("expert:600", None)],
)
def test_the_summary_names_a_known_flaw_from_the_arenas_log(name, flaw):
    logged, summary = [], Summary()
    solver.arena(name, "keen", pairs=10, seed=2, log=logged.append)
    judge = read_judge(iterations=600, threads=1, seed=1)
    for keys in logged:
        summary.add(judged(transcript_for(keys), judge), keys["seat"], Message(""))
    named = [habit.kind for habit in summary.habits]
    assert flaw in named if flaw else not named


def test_a_bad_file_among_several_is_named_before_any_work(tmp_path):
    (bad := tmp_path / "bad.json").write_text(json.dumps({"format": "pisti-match", "version": 9}))
    ran = pisti("review", saved(tmp_path), bad)
    assert (ran.status, ran.out, "In bad.json" in ran.err) == (2, "", True)


def test_a_review_spends_its_time_on_the_plays_in_doubt():
    round = solver.play_out(Round.deal(2), "counter", seed=1)
    judge = read_judge(threads=1, seed=1)
    untimed = judge._replace(strategy=judge.strategy._replace(seconds=None))
    transcript = of_round(round).narrowed(None, 2)
    verdicts = [verdict for verdict in judged(transcript, untimed).verdicts if verdict.advice]
    plain = [v.advice.iterations for v in verdicts if v.play.loss == 0]
    losing = [v.advice.iterations for v in verdicts if v.play.loss > 0.1]
    assert 5 * statistics.median(plain) < min(losing)
    for verdict in verdicts:  # before the last deal, the learned value may add an error as large
        assert verdict.play.ci95 < 0.15 * (1 if verdict.play.deal == 3 else 2**0.5)
    long = judged(transcript, read_judge(iterations=60_000, threads=1, seed=2)).plays
    for quick, slow in zip(verdicts, (play for play in long if not play.forced), strict=True):
        assert abs(quick.play.loss - slow.loss) < 0.05 + 2 * (quick.play.ci95 + slow.ci95)
