import random
from functools import cache

import pytest

from pisti_fast import Match, Rules
from solver import arrays
from solver._policy.equity import Equity
from solver._policy.shipped import equity

OUTCOMES = [(13, 3, 3), (8, 8, 2), (0, 16, 1), (26, 0, 1), (5, 21, 2)]  # first, dealer, times


@cache
def first_team_wins(first_need, dealer_need, rounds_left=40):
    """Plain recursion; needs may be negative after a level finish."""
    chance = 0
    for first, dealer, times in OUTCOMES:
        ours, theirs = first_need - first, dealer_need - dealer
        if (min(ours, theirs) <= 0 and ours != theirs) or rounds_left == 0:
            chance += times * (ours < theirs)
        else:
            chance += times * (1 - first_team_wins(theirs, ours, rounds_left - 1))
    return chance / 9


def test_the_table_agrees_with_plain_recursion():
    table = Equity(OUTCOMES, 60)
    for dealer, other in [(1, 1), (8, 8), (60, 60), (60, 1), (1, 60), (24, 37), (0, 0), (-4, -4)]:
        expected = 1 - first_team_wins(other, dealer)
        assert table.chances([dealer, other])[0] == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("players", [4, 2])
@pytest.mark.parametrize("target", [1, 51, 151, 1000])
def test_a_lead_helps_at_any_target(players, target):
    table = equity(Rules(players=players, target=target))
    chances = [table.chances([need, target])[0] for need in range(target, 0, -max(1, target // 8))]
    assert 0.35 < chances[0] < 0.65
    assert chances == sorted(chances)


def test_house_rules_that_score_have_their_own_table():
    rules = [Rules(), Rules(jack_pisti=0), Rules(last_card_pisti=True)]
    usual, no_jack_pisti, last_card = (equity(each).chances([10, 10])[0] for each in rules)
    assert usual != no_jack_pisti
    assert usual < last_card  # only the dealer can score on the last card


@pytest.mark.parametrize("outcomes", [[], [(0, 0, 1)], [(300, 0, 1)], [(-1, 5, 1)], [(5, 5, 0)]])
def test_a_damaged_table_of_scores_is_refused(outcomes):
    with pytest.raises(ValueError, match="round scores"):
        Equity(outcomes, 10)


@pytest.mark.parametrize(
    "scores", [(0, 0, 30), (140, 120, 135), (90, 110, 100, 60), (155, 155, 150, 9)]
)
def test_among_more_sides_the_estimate_is_near_what_matches_show(scores):
    rules, rng = Rules(players=len(scores), teams=False), random.Random(1)
    decks = arrays.deal(6000, seed=1, rules=rules)
    played = arrays.play_out(decks, player="policy", rules=rules)
    rounds, wins = arrays.score(decks, played, rules=rules).points.tolist(), [0] * len(scores)
    for _ in range(1500):
        match = Match(rules, rng.randint(1, rules.players), scores)
        while not match.is_over:
            match = match.after(rng.choice(rounds))
        wins[match.winner - 1] += 1 / 1500
    assert equity(rules).chances([151 - total for total in scores]) == pytest.approx(wins, abs=0.05)


def test_the_end_of_a_match_is_not_estimated():
    assert equity(Rules(players=3)).chances([-2, -3, 1]) == [0, 1, 0]
