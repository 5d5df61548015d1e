"""The items of a round's score."""

from pisti_fast import Card, Tally
from pisti_fast._base.arguments import BySide
from pisti_fast._base.language import _
from pisti_fast._cards.card import GOOD_TEN, GOOD_TWO
from pisti_fast._game.sides import Side, against
from solver._dialogues.events import Chair


def tally_items(tally: Tally, us: Side) -> list[tuple[Card | str, BySide]]:
    """The figures have seat 1's side first."""
    counts = against(us.ours_first(tally.cards)).localized()
    items: list[tuple[Card | str, BySide]] = [
        (_("Aces"), tally.aces),
        (_("Jacks"), tally.jacks),
        (GOOD_TWO, tally.two_of_clubs),
        (GOOD_TEN, tally.ten_of_diamonds),
        (_("Most cards ({counts})").format(counts=counts), tally.most_cards),
        (_("Piştis"), tally.pistis),
    ]
    for label, pair in ((_("Jack piştis"), tally.jack_pistis), (_("Won earlier"), tally.earlier)):
        if any(pair):
            items.append((label, pair))
    return items


def sweep_text(chair: Chair, seat: int) -> str:
    """With the fields `person` and `cards` still to fill."""
    if chair.rules.sides > 2:
        return _("What is left goes to the last to capture, {person}: {cards}")
    if chair.is_ours(seat):
        return _("We captured last, and get what is left: {cards}")
    return _("They captured last, and get what is left: {cards}")
