"""The expert judges its opponents by the finished deals, and by nothing else."""

import statistics

import pytest

import solver
from pisti_fast import Round, Rules
from solver._players import Strategy

OWN_SORT, TAKES_ALL = 0, 3


def sorts_seen(position, history=True):
    expert = Strategy("expert", 1).build(Rules(), solver.StopFlag(), in_match=False)
    told = (bytes(position.start), bytes(position.played)) if history else None
    expert.measure(position.view()._state, 1, 0, None, told)
    return expert.opponent_sorts


def test_patient_and_hasty_opponents_are_told_apart():
    def mean_chance(player, sort):
        rounds = (solver.play_out(Round.deal(1, index), player, 16) for index in range(60))
        return statistics.mean(sorts_seen(position)[sort] for position in rounds)

    assert mean_chance("policy", OWN_SORT) > mean_chance("greedy", OWN_SORT) + 0.15
    assert mean_chance("greedy", TAKES_ALL) > mean_chance("policy", TAKES_ALL) + 0.15


def test_without_a_finished_deal_nothing_is_concluded():
    early, late = (solver.play_out(Round.deal(1), "greedy", left) for left in (33, 16))
    assert sorts_seen(early) == sorts_seen(late, history=False) != sorts_seen(late)


@pytest.mark.parametrize("history", [(b"", b""), (b"\x01", b"\xff" * 32), (b"\x01" * 9, b"")])
def test_a_history_that_does_not_lead_to_the_view_is_refused(history):
    view = solver.play_out(Round.deal(1), "greedy", 16).view()
    expert = Strategy("expert", 1).build(Rules(), solver.StopFlag(), in_match=False)
    with pytest.raises(ValueError, match="history"):
        expert.measure(view._state, 1, 0, None, history)
