"""What kind of mistake a card is, by how it differs from the better one."""

from pisti_fast import Card, View
from pisti_fast._base.language import N_
from pisti_fast._cards.numbers import JACK
from solver._hints.advice import Hint, move_of

# Each with its name, and the lesson.
KINDS = {
    "jack_too_soon": (
        N_("A jack spent too soon"),
        N_("While you have a safe card to lay, keep the jack for a richer pile, or the last one."),
    ),
    "jack_too_late": (
        N_("A jack held too long"),
        N_("The next player may take the pile first, and a jack kept to the end may take nothing."),
    ),
    "capture_passed": (
        N_("A capture passed up"),
        N_(
            "Take a match when you have it: it wins cards, and leaves the next player a bare table."
        ),
    ),
    "most_cards": (
        N_("The race for most cards"),
        N_("Late in the round, count the cards won. The last capture takes what is left."),
    ),
    "points_thrown": (
        N_("Points thrown away"),
        N_("Keep the cards that score until they capture, or until nobody can take them."),
    ),
    "live_rank_bare": (
        N_("A live rank on a bare table"),
        N_("A lone card invites a pişti. Lay what the next player is least likely to hold."),
    ),
    "live_rank": (
        N_("A live rank on the pile"),
        N_("Lay a rank that has mostly fallen, or one that the next player has let pass."),
    ),
    "other": (N_("Another kind"), ""),
}
_RISKIER = 0.03  # in the chance that the next player takes the pile


def kind_of_mistake(view: View, card: Card, better_card: Card, advice: Hint) -> str:
    played, better = move_of(card, advice), move_of(better_card, advice)
    if card.rank == JACK:
        return "jack_too_soon"
    if better.captures and not played.captures:
        return "jack_too_late" if better_card.rank == JACK else "capture_passed"
    if played.parts and better.parts:
        gap = (better.value or 0) - (played.value or 0)
        if better.parts.most_cards - played.parts.most_cards > abs(gap) / 2:
            return "most_cards"
    if played.captures:
        return "points_thrown" if better.gain > played.gain else "other"
    is_riskier = played.rank_out > better.rank_out
    if played.next_takes is not None and better.next_takes is not None:
        is_riskier = played.next_takes > better.next_takes + _RISKIER
    if is_riskier and not view.pile:
        return "live_rank_bare"
    if card.points > better_card.points:
        return "points_thrown"
    return "live_rank" if is_riskier else "other"
