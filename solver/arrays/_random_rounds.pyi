from pisti_fast._core.handles import RulesState

def play_at_random(
    rules: RulesState, seed: int, stream: int, count: int, cards: list[bytes] | None = None
) -> bytes: ...
