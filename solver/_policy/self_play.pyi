from pisti_fast._core.handles import RulesState
from solver._policy.network import Weights

def round_scores(
    weights: Weights, rules: RulesState, seed: int, batches: int
) -> dict[tuple[int, ...], int]: ...
def policy_rounds(
    weights: Weights, rules: RulesState, seed: int, batches: int
) -> tuple[int, int]: ...
