"""Who probably holds what."""

import math
from typing import Any

from pisti_fast import View
from pisti_fast._cards.card import count_of
from pisti_fast._cards.numbers import RANK_LETTERS
from solver._hints.advice import Beliefs
from solver._ismcts.belief_state import BeliefState
from solver._ismcts.inputs import belief_state_of
from solver._worlds.cases import Cases
from solver._worlds.what_ifs import hand_sizes, known_cards
from solver._worlds.worlds import Worlds

_FEWEST_WORLDS, _MOST_WORLDS = 2000, 50_000


def seats_after(view: View) -> list[int]:
    """By chair."""
    return [(view.seat + on) % view.rules.players + 1 for on in range(view.rules.players - 1)]


def beliefs_of(
    cases: Cases, likeliest: BeliefState, seed: int, iterations: int, *, learns: bool
) -> Beliefs:
    """The mean over the plies that it may be. The seats are numbered as the view has them."""
    by_ply: dict[int, tuple[float, Worlds]] = {}
    for weight, worlds in cases.moments:  # the pile's size tells next to nothing of the hands
        total, first = by_ply.get(worlds.view.ply, (0, worlds))
        by_ply[worlds.view.ply] = total + weight, first
    whole = sum(weight for weight, _ in by_ply.values())
    seats = seats_after(cases.view)
    beliefs = {seat: dict.fromkeys(RANK_LETTERS, 0.0) for seat in sorted(seats)}
    for weight, worlds in by_ply.values():
        share, view = weight / whole, worlds.view
        state = (
            likeliest if worlds is cases.likeliest else belief_state_of(worlds, seed, learns=learns)
        )
        found = _beliefs_at(view, state, iterations, share)
        for seat, seat_there in zip(seats, seats_after(view), strict=True):
            for rank, chance in found[seat_there].items():
                beliefs[seat][rank] = min(1.0, beliefs[seat][rank] + share * chance)
    return beliefs


def _beliefs_at(view: View, state: BeliefState, iterations: int, share: float) -> Beliefs:
    """Worked out if all hands are as likely, and else sampled: the longer a search, the finer."""
    if state.draws_evenly:
        return _even_beliefs(view)
    worlds = min(max(iterations // 8, _FEWEST_WORLDS), _MOST_WORLDS)
    return beliefs_in(view, state.holdings(math.ceil(share * worlds)))


def beliefs_in(view: View, holdings: dict[str, Any]) -> Beliefs:
    total = holdings["all"]["weight"]
    return {
        seat: {r: min(1.0, s["weight"] / total) for r, s in zip(RANK_LETTERS, held, strict=True)}
        for seat, held in sorted(zip(seats_after(view), holdings["holding"], strict=False))
    }


def _even_beliefs(view: View) -> Beliefs:
    unseen = view._state.unseen
    pool, beliefs = unseen.bit_count(), {}
    chairs = zip(seats_after(view), hand_sizes(view), known_cards(view), strict=False)
    for seat, size, known in sorted(chairs):
        hands = [math.comb(max(0, pool - copies), size - len(known)) for copies in range(5)]
        beliefs[seat] = {
            letter: 1 - hands[count_of(rank, unseen)] / hands[0]
            for rank, letter in enumerate(RANK_LETTERS)
        } | {RANK_LETTERS[card.rank]: 1.0 for card in known}
    return beliefs
