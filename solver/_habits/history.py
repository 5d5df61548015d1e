"""From earlier rounds to what is known of each person."""

from collections import deque

from pisti_fast._cards.card import bitboard
from pisti_fast._game.history import PastRound
from solver._habits.opponent_model import OpponentModel
from solver._policy import shipped

# A batch, a review or a match asks about the same rounds again and again, or about one more.
_latest: deque[tuple[tuple[PastRound, ...], OpponentModel]] = deque(maxlen=16)


def opponent_model(rounds: tuple[PastRound, ...]) -> OpponentModel | None:
    if not rounds:
        return None
    begun = [(len(kept), known) for kept, known in _latest.copy() if kept == rounds[: len(kept)]]
    begun = begun or [(0, OpponentModel(shipped.weights(rounds[0].rules._game)))]
    learnt, known = max(begun, key=lambda pair: pair[0])
    if learnt == len(rounds):
        return known
    known = known.copy()
    for past in rounds[learnt:]:
        known.learn(past.record(), bitboard(past.hidden), past.seat, past.chairs)
        for chair in filter(None, past.leavers):
            known.forget(chair - 1)
    _latest.append((rounds, known))
    return known
