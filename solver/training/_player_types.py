"""The types of player that the network is trained against, and that the expert starts from."""

from pisti_fast import Round
from pisti_fast._game.rules import rules_of_game
from solver._habits.laplace import fitted_habits
from solver._policy.network import SHAPE
from solver._policy.network_file import Network, PlayerType
from solver._runtime.stop import StopFlag
from solver._strategies.registry import Strategy

ROUNDS = 1500  # watched, of each teacher
_SPREAD = 8.0  # of each habit beforehand; it keeps those of a player who never wavers finite

# Two that go by the network, by the first cues of player_types.pxd: one by it alone, and one more
# loosely, and quick to capture.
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


def fit_types(game: str, seed: int, rounds: int = ROUNDS) -> list[PlayerType]:
    rules, nothing = rules_of_game(game), [0.0] * SHAPE["cues"]
    types = [PlayerType(name, share, own + nothing[len(own) :]) for name, share, own in _BY_NETWORK]
    unfitted = [PlayerType(name, share, nothing) for name, share in TEACHERS.items()]
    blank = Network(game, bytes(4 * SHAPE["words"]), types + unfitted).weights(game)
    for type_ in unfitted:
        teacher = Strategy(type_.name).build(rules, StopFlag(), in_match=False)
        records = []
        for index in range(rounds):
            state = Round.deal(seed, index, rules=rules)._state
            for ply in range(48):
                state = state.after(bytes([teacher.card_for(state.view(), seed + index, ply)]))
            records.append(state.record)
        habits = fitted_habits(blank, records, _SPREAD)
        types.append(type_._replace(habits=[round(habit, 3) for habit in habits]))
    return types
