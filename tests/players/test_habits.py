"""The expert judges its opponents by the finished deals, and by nothing else."""

import statistics

import solver
from pisti_fast import Round, Rules, read_view
from solver._players.registry import Strategy

OWN_SORT, TAKES_ALL = 0, 3


def sorts_seen(view):
    expert = Strategy("expert", 1).build(Rules(), solver.StopFlag(), in_match=False)
    expert.measure(view._state, 1, 0, None)
    return expert.opponent_sorts


def test_patient_and_hasty_opponents_are_told_apart():
    def mean_chance(player, sort):
        rounds = (solver.play_out(Round.deal(1, index), player, 16) for index in range(60))
        return statistics.mean(sorts_seen(position.view())[sort] for position in rounds)

    assert mean_chance("policy", OWN_SORT) > mean_chance("greedy", OWN_SORT) + 0.15
    assert mean_chance("greedy", TAKES_ALL) > mean_chance("policy", TAKES_ALL) + 0.15


def test_without_a_finished_deal_nothing_is_concluded():
    early, late = (solver.play_out(Round.deal(1), "greedy", left) for left in (33, 16))
    snapshot = read_view({"hand": late.hand, "deal": 3, "seat": 1})
    assert sorts_seen(early.view()) == sorts_seen(snapshot) != sorts_seen(late.view())
