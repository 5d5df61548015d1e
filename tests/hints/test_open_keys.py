"""No guess at a key that was left out changes the answer."""

import statistics
from collections import Counter
from itertools import islice

import pytest

import solver
from pisti_fast import read_view
from solver._worlds.cases import Cases
from tests.cli.running import pisti

EFFORT = {"iterations": 60_000, "threads": 1, "seed": 1}
EARLY = {"hand": "JS 7H", "pile": "4C 5D", "deal": 1}
ENDING = {"hand": "9H 7S", "pile": "2H 6S", "unseen": "7C 8C 8H JS QC QH", "captured": "20,22"}
NEAR_THE_END = ENDING | {"score": "146,143"}


def test_without_the_seat_the_card_is_best_on_average_and_the_exception_is_named():
    advice = solver.hint(read_view(EARLY), **EFFORT)
    assert str(advice.best) == "7H"
    assert (advice.unless[0].key, str(advice.unless[0].better)) == ("seat", "JS")
    assert advice.unless[0].text == "Play 7H, unless you lead this round: then JS."
    assert "Not given: seat, captured." in " ".join(advice.assumed)
    assert str(solver.hint(read_view(EARLY | {"seat": 1}), **EFFORT).best) == "JS"


def test_a_gap_is_the_mean_of_the_gaps_in_the_cases():
    view = read_view(EARLY)
    cases = Counter(case.view for case in islice(Cases(view).draws(2), 1000))

    def lead_of_the_seven(position, **effort):
        values = {str(m.card): m.value for m in solver.hint(position, **effort).moves}
        return values["7H"] - values["JS"]

    by_case = [lead_of_the_seven(each, iterations=8000, threads=1, seed=3) for each in cases]
    rival = solver.hint(view, **EFFORT).moves[1]
    assert abs(rival.behind - statistics.fmean(by_case, cases.values())) < rival.behind_ci95


def test_without_the_points_the_chance_lies_between_those_of_its_cases():
    analysis = solver.analyse(read_view(NEAR_THE_END), **EFFORT)
    assert not analysis.exact
    assert "For an exact analysis, give: points." in analysis.assumed
    assert (analysis.unless[0].key, str(analysis.unless[0].better)) == ("points", "7S")
    scores = Counter(c.view.score for c in islice(Cases(read_view(NEAR_THE_END)).draws(2), 600))
    wins = []
    for us, them in scores:
        exact = solver.analyse(read_view(NEAR_THE_END | {"points": [us - 146, them - 143]}))
        assert exact.exact
        wins.append(next(move.win for move in exact.moves if move.card == analysis.best))
    assert analysis.moves[0].win == pytest.approx(statistics.fmean(wins, scores.values()), abs=0.05)


def test_outside_a_match_the_points_change_no_card_and_the_analysis_stays_exact():
    analysis = solver.analyse(read_view(ENDING))
    assert analysis.exact
    assert analysis.assumed == ("Without points, a value counts only what is won from here on.",)


@pytest.mark.parametrize(
    "change",
    [
        {"captured": None, "seat": 1},
        {"hand": "9H 2", "unseen": "2C 8C 8H JS QC QH"},
        {"hand": "9H 10"},
    ],
)
def test_nothing_that_rests_on_a_guess_is_called_exact(change):
    keys = {key: value for key, value in (ENDING | change).items() if value is not None}
    assert not solver.analyse(read_view(keys), iterations=500, seed=1).exact
    flags = [f"--{key}={value}" for key, value in keys.items()]
    assert "Exact" not in pisti("analyse", *flags, "--iterations", 500).out


def test_an_open_card_solve_averages_too():
    solution = solver.solve_view(read_view(NEAR_THE_END))
    assert solution.sampled
    assert 0.3 < solution.moves[0].win < 0.8
    assert 0 < solution.moves[0].win_ci95 < 0.03
    assert solution.value == pytest.approx(solver.solve_view(read_view(ENDING)).value)


@pytest.mark.parametrize("player", ["expert", "textbook", "flat"])
@pytest.mark.parametrize("iterations", [1, 7, 1001])
def test_the_effort_is_spent_exactly_and_a_seed_repeats(player, iterations):
    view, effort = read_view({"hand": "7H JS 2C", "top": "5"}), {"threads": 2, "seed": 4}
    first, again = (solver.hint(view, player=player, iterations=iterations, **effort) for _ in "12")
    assert first.iterations == iterations
    assert first.moves == again.moves


def test_the_screen_shows_no_figure_that_merely_stands_in():
    out = pisti("hint", "--hand", "7 J 5", "--top", "TD", "--iterations", 3000, "--seed", 1).out
    assert "Seat ? to move, deal ? of 3" in out
    assert "Play the jack." in out
    assert "and the jack takes it now." in " ".join(out.split())


def test_a_rank_alone_reads_as_a_word_in_a_sentence():
    view = read_view({"hand": "5 9 9 K", "start": "9C", "score": "0,0"})
    assert "% of the time, and the " in solver.hint(view, iterations=3000, seed=1).reason
