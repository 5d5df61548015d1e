"""With a score, the chance of winning the match decides."""

import pytest

import solver
from pisti_fast import read_view
from solver._strategies.registry import SEARCHERS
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


@pytest.mark.parametrize("player", ["expert", "textbook", "flat"])
def test_without_teams_it_does_not_feed_the_leader(player):
    # Only queens are out. After the king, the leader takes three cards and so has the most: 153.
    # The queen gives a pişti to a player far behind, and keeps the most cards for us: 151 to 150.
    ending = {"hand": "QS KH", "unseen": "QC QD QH", "captured": "23,2,22", "points": "9,1,13"}
    alone, in_match = (
        solver.hint(
            read_view(ending | {"players": 3, "score": score}), player=player, iterations=500
        )
        for score in (None, "139,99,137")
    )
    assert [(str(m.card), m.value) for m in alone.moves] == [("KH", near(0.5)), ("QS", near(0))]
    assert [(str(m.card), m.win) for m in in_match.moves] == [("QS", near(1)), ("KH", near(0))]


def near(figure):
    return pytest.approx(figure, abs=0.01)
