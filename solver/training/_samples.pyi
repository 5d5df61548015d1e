from pisti_fast._core.handles import RulesState
from solver._policy.network import Weights

CHOICE_BYTES: int
INTERVAL_BYTES: int

def choices_in(
    weights: Weights,
    rules: RulesState,
    seed: int,
    batch: int,
    temperature: float,
    among_equals: bool,
) -> bytes: ...
def intervals_in(
    weights: Weights,
    rules: RulesState,
    seed: int,
    batch: int,
    temperature: float,
    counts_cards: bool,
) -> bytes: ...
