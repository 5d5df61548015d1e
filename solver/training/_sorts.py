"""The sorts of player that the network is trained against, and that the expert starts from."""

from pisti_fast import Round
from pisti_fast._game.rules import rules_of_game
from solver._habits.fit import fitted_habits
from solver._players.registry import Strategy
from solver._policy.network import SHAPE
from solver._policy.network_file import Network, Sort
from solver._runtime.stop import StopFlag

ROUNDS = 1500  # watched, of each teacher
_SPREAD = 8.0  # of each habit beforehand; it keeps those of a player who never wavers finite

# Two that go by the network, as the first cues of sorts.pxd: one by it alone, and one more loosely,
# and quick to capture.
_BY_NETWORK = (("strong", 0.28, [5.0]), ("sound", 0.12, [1.5, 2.5, 0, 0, 1.5]))
# The rest are fitted to these players.
TEACHERS = {
    "counter": 0.22,
    "greedy": 0.04,
    "keen": 0.12,
    "casual": 0.1,
    "hoarder": 0.06,
    "pairer": 0.06,
}


def fit_sorts(game: str, seed: int, rounds: int = ROUNDS) -> list[Sort]:
    rules, nothing = rules_of_game(game), [0.0] * SHAPE["cues"]
    sorts = [Sort(name, share, own + nothing[len(own) :]) for name, share, own in _BY_NETWORK]
    unfitted = [Sort(name, share, nothing) for name, share in TEACHERS.items()]
    blank = Network(game, bytes(4 * SHAPE["words"]), sorts + unfitted).weights(game)
    for sort in unfitted:
        teacher = Strategy(sort.name).build(rules, StopFlag(), in_match=False)
        records = []
        for index in range(rounds):
            state = Round.deal(seed, index, rules=rules)._state
            for ply in range(48):
                state = state.after(bytes([teacher.card_for(state.view(), seed + index, ply)]))
            records.append(state.record)
        habits = fitted_habits(blank, records, _SPREAD)
        sorts.append(sort._replace(habits=[round(habit, 3) for habit in habits]))
    return sorts
