from pisti_fast._core.handles import RecordState
from solver._policy.network import Weights

def fitted_habits(weights: Weights, records: list[RecordState], spread: float) -> list[float]: ...
