"""With a score, the chance of winning the match decides."""

import pytest

import solver
from pisti_fast import read_view
from solver._players.registry import SEARCHERS
from tests.reference import DECK

# Seat 3 leads by 6 to 2 with 25 cards. The other hands are A♠, 10♦, 10♥ and K♥, two the dealer's.
HAND, PILE, OUT = ["KS", "TC"], ["3D", "2S", "6C", "3C", "8D", "QH", "AD"], ["AS", "TD", "TH", "KH"]
ENDGAME = {
    "hand": HAND,
    "pile": PILE,
    "seen": [card for card in DECK if card not in HAND + PILE + OUT],
    "seat": 3,
    "deal": 3,
    "captured": [25, 14],
    "points": [6, 2],
}


def hint(player="expert", **keys):
    return solver.hint(
        read_view(ENDGAME | keys), player=player, iterations=40_000, threads=1, seed=2
    )


@pytest.mark.parametrize("player", SEARCHERS)
def test_the_best_margin_is_not_the_best_way_to_win(player):
    for_margin, for_match = hint(player), hint(player, score=[150, 145])
    assert str(for_margin.best) == "KS"
    assert for_margin.moves[1].behind > for_margin.moves[1].behind_ci95
    assert str(for_match.best) == "TC"
    assert for_match.moves[0].win > 0.99
    assert for_match.moves[1].win < 0.9


def test_a_wrong_prior_does_not_bend_a_value():
    """Each card is the one tried most in one of these searches, and little tried in the other."""
    by_margin = {move.card: move for move in hint().moves}
    for move in hint(score=[150, 145]).moves:
        other = by_margin[move.card]
        assert abs(move.value - other.value) < 1.5 * (move.ci95 + other.ci95)


def test_the_chance_follows_the_score_of_the_team_to_move():
    for played in ("", "3H"):
        keys = {"hand": "7H JS 2C 9D", "start": "5C", "played": played}
        chances = [
            solver.hint(read_view(keys | {"score": score}), iterations=2000, seed=1).moves[0].win
            for score in ([20, 140], [80, 80], [140, 20])
        ]
        assert chances[0] < 0.02
        assert 0.45 < chances[1] < 0.65
        assert chances[2] > 0.98
