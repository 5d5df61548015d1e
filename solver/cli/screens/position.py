"""A position as it was understood, for people to check."""

from collections.abc import Iterator
from itertools import dropwhile

from rich.console import Group, RenderableType
from rich.text import Text

from pisti_fast import Round, View
from pisti_fast._base.language import _, card_count
from pisti_fast._game.sides import for_each_side
from solver._texts.figures import signed
from solver._worlds.contradictions import claims_in
from solver.cli.screens.cards import cards_text
from solver.cli.screens.drawing import labelled, show

Row = tuple[str, RenderableType]


def position_summary(position: Round | View, *more: Row) -> RenderableType:
    """Whose turn it is and where the cards are. A View shows only what its seat knows."""
    rows = [*card_rows(position), *more, *_standing_rows(position), *rule_rows(position)]
    return Group(turn_heading(position), labelled(rows))


def open_cards(round: Round, *more: Row) -> RenderableType:
    """The hands and the pile while there are any, `more` rows, and any house rules."""
    heading, rows = Text(_("The round is over"), "bold"), [*more, *rule_rows(round)]
    if not round.is_over:
        heading, rows = turn_heading(round), [*card_rows(round), *rows]
    return Group(heading, labelled(rows)) if rows else heading


def show_dealt(round: Round, *, is_first: bool) -> None:
    played = [(_("Played"), cards_text(round.played))] if round.played else []
    if not is_first:
        print()
    show(open_cards(round, (_("Deck"), cards_text(round.deck or ())), *played))


def turn_heading(position: Round | View) -> Text:
    left_open = position._left_open if isinstance(position, View) else ()
    heading = _("Seat {seat} to move, deal {deal} of {deals}").format(
        seat="?" if "seat" in left_open else position.seat,
        deal="?" if "deal" in left_open else position.deal_number,
        deals=position.rules.deals,
    )
    return Text(heading, "bold")


def capture_text(cards: int, points: int, pisti: bool) -> Text | None:
    """`5 cards, +2` or `pişti, +10`; None for a play that does not capture."""
    if pisti:
        return Text(_("pişti, {points}").format(points=signed(points)), "green")
    if not cards:
        return None
    return Text(f"{card_count(cards)}, {signed(points)}" if points else card_count(cards))


def card_rows(position: Round | View) -> Iterator[Row]:
    if isinstance(position, View):
        yield _("Hand"), cards_text(position.hand, position)
    else:
        for seat, hand in enumerate(position.hands, 1):
            yield _("Seat {seat}").format(seat=seat), cards_text(hand, position) or "-"
    yield _("Pile"), pile_text(position)
    if isinstance(position, Round):
        if position.stock:
            yield _("Stock"), cards_text(position.stock, position)
        return
    if len(position.seen) > 2 * len(position.unseen) > 0:
        yield _("Unseen"), cards_text(position.unseen, position)
    elif position.seen:
        yield _("Gone"), cards_text(position.seen, position)
    if position.bottom:
        yield _("Bottom"), cards_text([position.bottom], position)


def rule_rows(position: Round | View) -> Iterator[Row]:
    if house_rules := position.rules.to_position():
        yield _("Rules"), ", ".join(f"{key} {value}".lower() for key, value in house_rules.items())


def pile_text(position: Round | View) -> Text:
    pile = position.pile
    if not pile:
        return Text(_("empty"))
    if isinstance(position, View) and "pile_size" in position._left_open:
        named = [*dropwhile(lambda card: card is None, pile)]
        return cards_text(named, position).append(f"  ({_('on top of several')})", "dim")
    size = _("a lone card") if len(pile) == 1 else _("{count} cards, the top one last")
    return cards_text(pile, position).append(f"  ({size.format(count=len(pile))})", "dim")


def _standing_rows(position: Round | View) -> Iterator[Row]:
    counted = position.start or "captured" in position._keys()
    if counted and any(position.captured):
        yield _("Cards won"), for_each_side(position.captured).localized()
    if any(position.points):
        yield _("Points"), for_each_side(position.points).localized()
    if position.score:
        yield _("Match"), for_each_side(position.score).localized()
    if claims := claims_in(position._setting.supposed):
        yield _("Supposed"), Text(", ".join(claim.localized() for claim in claims))
