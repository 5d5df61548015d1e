import json
import signal
import sys
import time

import pytest

from pisti_fast import Round, Rules
from pisti_fast._records.format import match_text
from pisti_fast._records.saved import DealtRound, PlayMatch
from solver import play_out
from solver.cli.screens.chart import bar_chart
from tests.cli.running import json_lines, pisti, start

QUICK = ("--iterations", 100, "--threads", 1, "--seed", 1)
POSITION = play_out(Round.deal(5), "random").to_position()
TEXT = json.dumps(POSITION)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A match with two finished rounds and one just dealt."""
    match = PlayMatch.start(Rules(), seed=3, level=1, seat=2, score=(0, 0))
    for _ in range(2):
        now = match.current
        finished = DealtRound(now.rules, now.seat, now.score, play_out(now.round, "random"))
        match = match.with_current(finished).advanced()
    path = tmp_path_factory.mktemp("matches") / "match.json"
    path.write_text(match_text(match), encoding="utf-8")
    return path


def test_json_has_the_promised_fields():
    plays = pisti("review", "-", "--json", *QUICK, stdin=TEXT).json["plays"]
    assert [play["card"] for play in plays] == POSITION["played"]
    assert plays[0].keys() >= {"seat", "card", "best", "loss", "ci95", "grade", "open_loss"}


@pytest.mark.parametrize("language", ["en", "tr"])
@pytest.mark.parametrize("extra", [(), ("--score", "120,135"), ("--seat", 2, "--deal", 3)])
def test_the_screen_fits_80_columns_without_folding(extra, language):
    arguments = ("review", "-", "--lang", language, *QUICK, *extra)
    narrow, wide = (pisti(*arguments, stdin=TEXT, COLUMNS=n) for n in ("80", "200"))
    assert (narrow.status, narrow.err) == (0, "")
    to_read = [line for line in narrow.out.splitlines() if not line.startswith("  pisti:")]
    assert max(map(len, to_read)) <= 80
    assert narrow.out.split("\n\n")[1] == wide.out.split("\n\n")[1]  # the table of plays


def test_the_screen_has_every_part_in_plain_ascii():
    out = pisti("review", "-", *QUICK, stdin=TEXT, encoding="ascii").out
    for part in (
        "Open best and open loss",
        "Blunders",
        "Exact value",
        "##",
        "Turning points",
        "The deal",
        "luck",
    ):
        assert part in out
    assert "?" not in out.replace("Pile    ? ? ? ", "")  # the face-down cards


def test_a_seat_is_shown_its_own_teams_margin():
    margin = pisti("review", "-", "--json", *QUICK, stdin=TEXT).json["outcome"]["margin"]
    out = pisti("review", "-", "--seat", 2, *QUICK, stdin=TEXT).out
    assert out.split()[-2:] == ["Result", f"{-margin:+}"]


def test_the_chart_draws_each_value_to_half_a_row():
    assert bar_chart([0, 1, 4, -3], {1: "x"}, {2: "B"}).plain.splitlines() == [
        "   +4   █ ",
        "   +2  ▄█ ",
        "    0 ──B─",
        "   -2    █",
        "   -4    ▀",
        "       x",
    ]


def test_a_batch_gives_the_single_answers_and_goes_on_after_a_bad_line():
    lines = [POSITION | {"id": 1, "seat": 2}, POSITION | {"played": []}, POSITION | {"deal": 3}]
    ran = pisti("review", "--batch", "-", "--iterations", 100, "--seed", 1, stdin=json_lines(lines))
    first, refused, last = ran.lines
    single = pisti("review", "-", "--json", "--seat", 2, *QUICK, stdin=TEXT).json
    assert (ran.status, first["id"], refused["code"]) == (1, 1, "round_not_over")
    assert (first["plays"], len(last["plays"])) == (single["plays"], 16)


def test_a_saved_match_is_reviewed_round_by_round_for_the_match(saved):
    ran = pisti("review", saved, "--json", *QUICK)
    assert [play["round"] for play in ran.json["plays"]] == [1] * 48 + [2] * 48
    assert [each["your_seat"] for each in ran.json["rounds"]] == [2, 1]
    assert "win_loss" in ran.json["plays"][0]
    assert "Round 3 is not finished" in ran.err
    out = pisti("review", saved, "--round", 2, "--seat", 1, *QUICK).out
    assert (out.count("Round "), out.splitlines()[0]) == (1, "Round 2, in which you had seat 1")


@pytest.mark.parametrize(
    ("extra", "complaint"),
    [
        (("--round", 3), "not finished"),
        (("--round", 4), "from 1 to 3"),
        (("--players", 2), "--players"),
        (("--player", "greedy"), "does not search"),
    ],
)
def test_bad_requests_of_a_match_are_refused(saved, extra, complaint):
    ran = pisti("review", saved, *extra)
    assert (ran.status, ran.out) == (2, "")
    assert complaint in ran.err


def test_round_needs_a_saved_match():
    ran = pisti("review", "-", "--round", 1, stdin=TEXT)
    assert (ran.status, "saved match" in ran.err) == (2, True)


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_ends_it_without_a_traceback():
    with start("review", "-", "--time", 60, "--threads", 1) as process:
        process.stdin.write(
            TEXT.encode() + b" " * 100_000
        )  # more than a pipe holds, so it has begun
        process.stdin.close()
        time.sleep(0.2)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == -signal.SIGINT
        assert b"Traceback" not in process.stderr.read()
