import pytest

import solver
from pisti_fast import Round, Rules


@pytest.mark.parametrize(("players", "cards_left", "seen_by"), [(4, 10, "all"), (2, 8, "nobody")])
def test_search_gains_on_the_policy_by_the_exact_values(players, cards_left, seen_by):
    rules, losses = Rules(players=players, hidden_seen_by=seen_by), {"policy": 0, "expert:2000": 0}
    for index in range(60):
        view = solver.play_out(Round.deal(3, index, rules=rules), "keen", cards_left).view()
        behind = {move.card: move.behind for move in solver.analyse(view, threads=1).moves}
        for player in losses:
            losses[player] += behind[solver.hint(view, player=player, seed=1, threads=1).best]
    assert losses["policy"] > max(0.5, 5 * losses["expert:2000"])
