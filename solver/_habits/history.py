"""From earlier rounds to what is known of each person."""

from functools import lru_cache

from pisti_fast._cards.card import bitboard
from pisti_fast._game.history import PastRound
from solver._habits.impressions import Acquaintance
from solver._policy import shipped


@lru_cache(maxsize=16)  # a batch, a review or a match asks about the same rounds again and again
def acquaintance(rounds: tuple[PastRound, ...]) -> Acquaintance | None:
    if not rounds:
        return None
    known = Acquaintance(shipped.weights(rounds[0].rules._game))
    for past in rounds:
        known.learn(past.record(), bitboard(past.hidden), past.seat)
        for chair in filter(None, past.leavers):
            known.forget(chair - 1)
    return known
