from pisti_fast._core.handles import RecordState
from solver._policy.network import Weights

def decisions_in(
    weights: Weights, record: RecordState, hidden: int, seat: int
) -> list[list[list[dict[str, float]]]]: ...
