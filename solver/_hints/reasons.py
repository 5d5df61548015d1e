"""Why the best card beats the next, in a sentence or two: its first cause, and then the figures."""

from collections.abc import Collection, Sequence

from pisti_fast import Card, View
from pisti_fast._base.language import N_, Message
from pisti_fast._cards.numbers import JACK
from solver._hints.advice import Cause, Move
from solver._hints.wording import named

_PART_NAMES = {
    "card_points": N_("card points"),
    "pistis": N_("piştis"),
    "most_cards": N_("the race for most cards"),
}
_LEVEL, CLEAR_GAP = 0.005, 0.15  # points
_LEAST_WIN_GAP, _CLEAR_WIN_GAP = 0.001, 0.005
_LEAST_PISTI_GAP, _LEAST_TAKE_GAP = 0.02, 0.04  # of chances that are worth a word


def reason_for(
    view: View,
    moves: Sequence[Move],
    as_good: Collection[Card],
    too_close: Sequence[Card],
    causes: Sequence[Cause] | None = None,
) -> Message:
    """`as_good` is the cards that nothing tells from the best. `causes` is None if not sought."""
    best, rivals = moves[0], [move for move in moves if move.card not in as_good]
    if not rivals:
        if len(moves) == 1:
            return Message("It is the only card.")
        return Message("Nothing tells these cards apart.")
    if rivals[0].card in too_close:
        close = [named(view, card) for card in too_close[1:]]
        return Message("It is too close to call against {cards}.", cards=close)
    gap = _gap(best, rivals[0], named(view, rivals[0].card))
    if causes:
        return Message("{first} {second}", first=causes[0].text, second=gap)
    if causes is None:
        rest = _difference(view, best, rivals[0])
    elif has_lead(best, rivals[0]):
        rest = Message("No one fact was found to explain that.")
    else:
        rest = (
            Message("The cards are all but level.") if (rivals[0].behind or 0) >= _LEVEL else None
        )
    return gap if rest is None else Message("{first} {second}", first=gap, second=rest)


def has_lead(best: Move, rival: Move) -> bool:
    """Whether one card is far enough ahead of another for a fact to explain it."""
    by_win = (best.win or 0) - (rival.win or 0) >= max(_CLEAR_WIN_GAP, rival.win_behind_ci95 or 0)
    return by_win or (rival.behind or 0) >= max(CLEAR_GAP, rival.behind_ci95 or 0)


def _gap(best: Move, rival: Move, card: Card | Message) -> Message:
    if best.win is not None and rival.win is not None and best.win - rival.win >= _LEAST_WIN_GAP:
        return Message(
            "It wins the match {best:.1f}% of the time, and {card} {rival:.1f}%.",
            best=100 * best.win,
            card=card,
            rival=100 * rival.win,
        )
    if best.win is not None and rival.win is not None and (rival.behind or 0) < 0:
        return Message("It is a little likelier than {card} to win the match.", card=card)
    if rival.behind is None or rival.behind < 0:
        return Message("This player prefers it to {card}.", card=card)
    if rival.behind < _LEVEL:
        return Message("It is level with {card}.", card=card)
    if best.parts and rival.parts:
        gaps = {key: getattr(best.parts, key) - getattr(rival.parts, key) for key in _PART_NAMES}
        largest = max(gaps, key=gaps.__getitem__)
        if gaps[largest] > rival.behind / 2:
            return Message(
                "It gains {gap:.2f} on {card}, mostly in {part}.",
                gap=rival.behind,
                card=card,
                part=Message(_PART_NAMES[largest]),
            )
    return Message("It gains {gap:.2f} on {card}.", gap=rival.behind, card=card)


def _difference(view: View, best: Move, rival: Move) -> Message | None:
    def fewer(key: str, by: float) -> dict[str, int] | None:
        ours, theirs = getattr(best, key), getattr(rival, key)
        if ours is None or theirs is None or theirs - ours < by:
            return None
        return {"best": round(100 * ours), "rival": round(100 * theirs)}

    if best.pisti and not rival.pisti:
        return Message("It makes a pişti.")
    if best.captures and not rival.captures and "pile_size" in view._left_open:
        return Message("It takes the pile now.")
    if best.captures and not rival.captures:
        return Message("It takes {count} cards now.", count=best.captures)
    if chances := fewer("next_pisti", _LEAST_PISTI_GAP):
        return Message("It gives away a pişti {best}% of the time, against {rival}%.", **chances)
    if rival.card.rank == JACK != best.card.rank:
        return Message("It keeps the jack.")
    if chances := fewer("next_takes", _LEAST_TAKE_GAP):
        return Message("The next player takes {best}% of the time, against {rival}%.", **chances)
    if best.captures:
        return Message("It brings more points home.") if best.gain > rival.gain else None
    if rival.card.points > best.card.points and not rival.captures:
        return Message("It keeps back a card that scores.")
    if best.rank_out < rival.rank_out and not rival.captures:
        return Message(
            "Its rank has fewer cards out: {best} against {rival}.",
            best=best.rank_out,
            rival=rival.rank_out,
        )
    return None
