"""A value and a chance describe the position, and one rule ranks the cards."""

import statistics

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import solver
from pisti_fast import Round, read_view
from pisti_fast._reading.past_round import past_round
from solver._reviews.grades import loss_of
from tests.strategies import games

EFFORT = {"iterations": 20_000, "threads": 1, "seed": 1}
FAR_BEHIND = (
    "pisti:hand=ACADJS/start=KS/bottom=AS/played=KCKH4S8D5D2S4D5SJC3H8S3D2D7SJD2H2C6S4CKD8H"
    "/score=0,0"
)
ALL_BUT_LOST = (
    "pisti:hand=6SAS/start=3D/bottom=4C/played=JD3C2SJC2H6C6H8H4H7S7H9D5HTCKCJS2D2C5D4DKD3SJH7CKS5S"
    "KH8STHQHQSTD4STS5C3H7D9CQD4C/hidden=9HAHQC/score=40,135"
)


def test_a_player_who_is_far_behind_is_told_so():
    assert solver.hint(read_view(FAR_BEHIND), **EFFORT).moves[0].win == pytest.approx(
        0.42, abs=0.02
    )


def test_knowing_that_all_are_weak_adds_no_edge_for_later_deals_or_rounds():
    rounds = [solver.play_out(Round.deal(3, index), "casual", seed=index) for index in range(8)]
    history = [past_round(round, 1) for round in rounds]
    openings = [Round.deal(4, index, score=(0, 0)) for index in range(40)]
    gains = []
    for opening in openings:
        known, strangers = (
            solver.hint(opening, history=each, iterations=1000, threads=1, seed=1).moves[0]
            for each in (history, None)
        )
        gains.append((known.value - strangers.value, known.win - strangers.win))
    points, win = map(statistics.fmean, zip(*gains, strict=True))
    assert abs(points) < 1
    assert abs(win) < 0.015


@pytest.mark.parametrize("ask", [solver.hint, solver.analyse, solver.solve_view])
def test_where_the_match_is_all_but_lost_points_decide(ask):
    view = read_view(ALL_BUT_LOST)
    if ask is solver.solve_view:
        assert ask(view).value == max(move.mean for move in ask(view).moves)
    else:
        assert str(ask(view, **EFFORT).best) == "AS"


@settings(max_examples=40)
@given(games(max_plays=43), st.integers(0, 150), st.integers(0, 150))
def test_the_hint_of_one_search_is_no_mistake_to_another(game, ours, theirs):
    view = read_view(game.record())
    view = read_view(game.record() | {"score": [ours, *[theirs] * (view.rules.sides - 1)]})
    advice, other = (solver.hint(view, iterations=4000, threads=1, seed=seed) for seed in (1, 2))
    assert loss_of(advice.best, advice).weight == 0
    assert loss_of(advice.best, other).grade in ("fine", "doubtful")
