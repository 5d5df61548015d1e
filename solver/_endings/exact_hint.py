"""A hint whose figures are worked out, not searched for."""

from math import inf

from pisti_fast import Card, View
from pisti_fast._base.language import Message
from pisti_fast._cards.card import play_alike
from solver._endings.hidden_hands import Allowance, ExactResults, worked_out
from solver._hints.advice import Hint, Move
from solver._hints.beliefs import beliefs_in
from solver._hints.hint import too_close_in
from solver._hints.parts import facts, parts_of
from solver._hints.reasons import reason_for
from solver._policy.equity import merit_of
from solver._runtime.slices import Slices
from solver._runtime.stop import StopFlag
from solver._worlds.cases import Cases

_SHORT_ENDING = 10  # cards left: so few are worked out sooner than a search would settle
_LEVEL = 9  # places to which two exact figures must agree


def short_ending_hint(view: View, seed: int, stop: StopFlag | None) -> Slices[Hint | None]:
    """None unless the ending is short, and all that an exact answer needs is known."""
    if view.cards_left > _SHORT_ENDING or (cases := Cases(view)).likeliest.guesses_suits:
        return None
    found = yield from worked_out(cases, Allowance(inf), 1, stop or StopFlag())
    return None if isinstance(found, Message) else hint_from(cases, found, seed)


def _ranked(found: ExactResults) -> list[Card]:
    def merit(card: Card) -> float:
        return merit_of(round(found[card]["win"], _LEVEL), round(found[card]["value"], _LEVEL))

    return sorted(sorted(found), key=merit, reverse=True)


def hint_from(cases: Cases, found: ExactResults, seed: int) -> Hint:
    view, cards = cases.view, _ranked(found)
    best, in_match = found[cards[0]], view.score is not None
    doubts = {c: (best["error"] + found[c]["error"]) * (found[c] is not best) for c in cards}
    moves = tuple(
        Move(
            card=card,
            value=each["value"],
            ci95=each["error"],
            behind=round(best["value"] - each["value"], _LEVEL),
            behind_ci95=doubts[card],
            win=round(each["win"], _LEVEL) if in_match else None,
            win_behind_ci95=doubts[card] / 100 if in_match else None,
            next_takes=round(each["next_takes"], _LEVEL),
            next_pisti=round(each["next_pisti"], _LEVEL),
            parts=parts_of(view, card, each["value"], each["to_come"]),
            **facts(view, card),
        )
        for card, each in zip(cards, map(found.__getitem__, cards), strict=True)
    )
    alike = [card for card in cards if play_alike(card, cards[0])]
    close = too_close_in(moves, ())
    return Hint(
        seat=view.seat,
        best=cards[0],
        moves=moves,
        too_close=close,
        player="expert",
        iterations=0,
        seconds=0,
        seed=seed,
        assumed=cases.assumed,
        for_match=in_match,
        beliefs=beliefs_in(view, best["holdings"]),
        reason=reason_for(view, moves, alike, close),
    )
