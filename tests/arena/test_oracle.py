"""The yardstick of the studies: a card's worth against players who are known."""

import statistics
from functools import cache

import pytest
from benchmarks.oracle import Oracle

import solver
from pisti_fast import Round, Rules
from solver._players.quick import Counter, Greedy


@cache
def ending(index, plays):
    """Whose first team plays as `counter`, and the other as `greedy`; and how it ends."""
    rounds = [Round.deal(4, index, rules=Rules())]
    for ply in range(48):
        best = solver.hint(rounds[-1], player=("counter", "greedy")[ply % 2]).best
        rounds.append(rounds[-1].play(best))
    points = rounds[-1].points
    return rounds[32]._state, bytes(rounds[-1].played[32:plays]), rounds[-1], points[0] - points[1]


@pytest.mark.parametrize("partner_shown", [False, True])
def test_values_are_what_the_players_go_on_to_score(partner_shown):
    oracle, errors, margins = Oracle([(Counter(), 1), (Greedy(), 1)]), [], []
    for index in range(150):
        dealt, since, end, margin = ending(index, 38)
        card = end.played[38]
        errors.append(oracle.card_values(dealt, since, [card], 64, 1, partner_shown)[card] - margin)
        margins.append(margin)
    assert abs(statistics.mean(errors)) < 3 * statistics.stdev(errors) / 150**0.5
    assert statistics.stdev(errors) < statistics.stdev(margins) / 2
