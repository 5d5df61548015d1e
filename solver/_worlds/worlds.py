"""The worlds of a view, checked and counted before they are searched."""

from pisti_fast import PositionError, View
from pisti_fast._base.language import Message
from pisti_fast._cards.card import CARDS
from pisti_fast._game.checks import plain_suits
from pisti_fast._game.rules import CENTRE
from pisti_fast._reading.bottom import dealer_holds
from solver._worlds.contradictions import contradiction
from solver._worlds.fillings import NO_BOTTOM, TOO_FEW, misfit
from solver._worlds.layouts import Layouts
from solver._worlds.what_ifs import Narrowed, narrowed

_COUNTING_STEPS = 2_000_000
_MOST_LISTED = 1_000_000  # layouts, merely to count them


class Worlds:
    """Those that fit a view and its what-ifs. If none does, the view is refused."""

    def __init__(self, view: View) -> None:
        if (cause := misfit(view._state)) is not None:
            raise _refusal(view, cause)
        self.view, self.supposed = view, view._setting.supposed
        self._narrowed = narrowed(view, self.supposed)
        self.what_ifs = self._narrowed.what_ifs
        if self.supposed.narrow and not self._any_fits(self._narrowed):
            raise contradiction(view, lambda some: self._any_fits(narrowed(view, some)))

    @property
    def share(self) -> float:
        """Of the ways to place the unseen cards, that which the what-ifs leave."""
        return self._narrowed.kept / self._narrowed.out_of

    @property
    def guesses_suits(self) -> bool:
        """Whether a rank alone was taken not to be a card that scores, or the bottom card."""
        view = self.view
        guesses = [*plain_suits(view.rank_only, CARDS), view.bottom and dealer_holds(view.bottom)]
        said = *view.assumed, *plain_suits(view.rank_only, view.unseen)
        return any(guess in said for guess in guesses)

    def layouts(self) -> Layouts:
        return Layouts(self.view._state, self.what_ifs)

    def count(self, patience: int = 0) -> tuple[int, bool]:
        """How many layouts there are, and whether that is exact or an estimate.

        If there are at most `patience`, it is exact.
        """
        layouts = self.layouts()
        count, is_exact = layouts.count(max(_COUNTING_STEPS, 4 * patience))
        count = max(1, count * self._narrowed.kept // self._narrowed.out_of)
        if self.what_ifs is None or layouts.are_free:
            return count, is_exact
        is_last_deal = self.view.deal_number == self.view.rules.deals
        most = max(_MOST_LISTED, patience)
        if is_last_deal and count < 30 * most and layouts.list_all(most):
            return layouts.total, True
        return count, False

    def _any_fits(self, found: Narrowed) -> bool:
        return bool(found.kept) and Layouts(self.view._state, found.what_ifs).any_fits


def _refusal(view: View, cause: int) -> PositionError:
    key = "played" if None in view.played else "pile"
    first_play = CENTRE + view.ply - len(view.played)
    if cause == NO_BOTTOM and view.bottom is None:
        message = Message(
            "Only jacks are left for the dealer's last hand, but the bottom card is never a jack. "
            "Check the cards, or set show_bottom to false."
        )
        return PositionError(message, "jack_at_bottom", "show_bottom")
    if cause == NO_BOTTOM:
        message = Message(
            "The bottom card, {card}, can be neither in the dealer's hand nor one of the dealer's "
            "plays that were not seen. Check the cards.",
            card=view.bottom,
        )
        return PositionError(message, "misplaced_bottom", "bottom")
    if cause == TOO_FEW:
        message = Message(
            "No way was found to give each ? one of the cards still out, {cards}, so that just "
            "those plays capture that are said to. Check the cards.",
            cards=view.unseen,
        )
    elif cause < first_play:
        key = "pile"
        message = Message(
            "No card that is still out can be a ? of the pile: each would have captured, or been "
            "captured by the next card. Check the cards."
        )
    elif cause - CENTRE in view._took:
        message = Message(
            "Play {number} was missed and captured the pile, but no card that is still out could "
            "have. Check the cards.",
            number=cause - CENTRE + 1,
        )
    else:
        message = Message(
            "Play {number} was missed, but each card that is still out would have captured, or "
            "been matched by the next card. Check the cards.",
            number=cause - CENTRE + 1,
        )
    return PositionError(message, "no_layout", key)
