from pisti_fast._core.handles import RulesState

def play_at_random(
    rules: RulesState, seed: int, points: object, first: int, end: int, cards: object = None
) -> None: ...
