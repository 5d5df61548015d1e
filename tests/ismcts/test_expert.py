import math

import pytest

from pisti_fast import Rules
from solver import StopFlag
from solver._arena.contest import Contest
from solver._strategies.registry import Ingredients, Strategy


@pytest.mark.parametrize(("players", "iterations", "pairs"), [(4, 600, 250), (2, 300, 800)])
def test_search_gains_on_the_policy_in_the_last_sixteen_plays(players, iterations, pairs):
    """Until then both sides play alike, so a pair's lead is all the search's."""
    rules, stop = Rules(players=players), StopFlag()
    expert = Strategy("expert", iterations, None, Ingredients(search_plays=16))
    a, b = (player.build(rules, stop, in_match=False) for player in (expert, Strategy("policy")))
    sums = Contest([a, b] * (rules.players // 2), 2, rules._state, 0, stop).play(3, 0, pairs)
    mean = sums["lead"] / pairs
    assert mean > 3 * math.sqrt((sums["lead_squared"] / pairs - mean**2) / pairs)
