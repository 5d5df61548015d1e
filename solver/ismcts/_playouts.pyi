from pisti_fast._core import RulesState, ViewState
from solver.policy._network import Weights

def random_round(rules: RulesState, seed: int) -> tuple[bytes, bytes, list[int], list[int]]: ...
def random_rounds(rules: RulesState, seed: int, count: int) -> tuple[int, int]: ...
def policy_rounds(
    weights: Weights, rules: RulesState, seed: int, batches: int
) -> tuple[int, int]: ...
def sequence_score(view: ViewState, cards: bytes) -> tuple[list[int], list[int]]: ...
def sample_worlds(
    view: ViewState,
    seed: int,
    count: int,
    weights: Weights | None = None,
    temperature: float = 1.0,
    oddness: float = 1.0,
) -> list[tuple[bytes, int, float]]: ...
