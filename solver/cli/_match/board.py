"""The screen of a match, as the user sees it from their chair."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from rich.console import Group, RenderableType
from rich.rule import Rule
from rich.text import Text

from pisti_fast import Card, Match, Rules, Tally, View
from pisti_fast._cards import CARDS, GOOD_TEN, GOOD_TWO
from pisti_fast._i18n import N_, _, ngettext
from pisti_fast._labels import RANK_LABELS
from pisti_fast._naming import Named, Rank
from pisti_fast._origins import Pile
from pisti_fast._values import Pair
from solver import hint
from solver.cli._screen import assumptions, card_text, labelled, sentence, show, symbol
from solver.cli._show_hint import hint_report
from solver.cli._show_position import card_count
from solver.cli._show_score import tally_table
from solver.table._following import Fallen, points_of
from solver.table._joining import as_named

# Play passes to the right.
_PEOPLE = {
    4: (N_("You"), N_("Right"), N_("Partner"), N_("Left")),
    2: (N_("You"), N_("Opponent")),
}


class Chair(NamedTuple):
    """Where the user sits in a round, and how they named its cards."""

    rules: Rules
    seat: int
    rank_only: Collection[Card] = ()

    def person(self, seat: int) -> str:
        return _(_PEOPLE[self.rules.players][(seat - self.seat) % self.rules.players])

    def cards(self, cards: Iterable[Card | None]) -> Text:
        return named_text(as_named(card, self.rank_only) for card in cards)


class Board(NamedTuple):
    """What the user knows of a round. Pairs have their team first."""

    number: int
    deal: int
    score: Pair
    captured: Pair | None  # None when the user could not say
    points: Pair
    pile: Pile
    hand: tuple[Card, ...]
    gone: tuple[Card, ...]
    bottom: Card | None


def named_text(cards: Iterable[Named]) -> Text:
    return Text(" ").join(
        Text(str(card)) if isinstance(card, Rank) else card_text(card) for card in cards
    )


def point_count(count: int) -> str:
    return ngettext("{count} point", "{count} points", count).format(count=count)


def board_screen(chair: Chair, board: Board) -> RenderableType:
    title = _("Round {number}, deal {deal} of {deals}").format(
        number=board.number, deal=board.deal, deals=chair.rules.deals
    )
    standing = _("match to {target}: us {us}, them {them}").format(
        target=chair.rules.target, us=board.score[0], them=board.score[1]
    )
    line = symbol("─", "-")
    heading = Text.assemble((line * 2, "dim"), " ", (title, "bold"), f" · {standing}")
    rows = [
        (_("Won"), _won(board)),
        (_("Out"), _still_out(chair, board)),
        (_("Pile"), _pile(chair, board.pile)),
        (_("Hand"), _bold(chair.cards(board.hand)) or Text("-")),
    ]
    rule = Rule(heading, characters=line, style="dim", align="left")
    return Group(rule, labelled(rows))


def _bold(text: Text) -> Text:
    text.stylize("bold")
    return text


def _won(board: Board) -> Text:
    us, them = map(point_count, board.points)
    if board.captured is not None:
        us += f" ({card_count(board.captured[0])})"
        them += f" ({card_count(board.captured[1])})"
    return Text(_("us {us}, them {them}").format(us=us, them=them))


def _pile(chair: Chair, pile: Pile) -> Text:
    if not pile:
        return Text(_("empty"))
    text = Text(" ").join(filter(None, [chair.cards(pile[:-1]), _bold(chair.cards(pile[-1:]))]))
    size = _("a lone card") if len(pile) == 1 else card_count(len(pile))
    worth = f", {point_count(points_of(pile))}" if points_of(pile) else ""
    return text.append(f"  ({size}{worth})", "dim")


def _still_out(chair: Chair, board: Board) -> Text:
    """Each rank over the number of its cards that have not turned up, as far as the user knows."""
    placed = {*board.pile, *board.hand, *board.gone}
    unseen = [card for card in CARDS if card not in placed]
    ranks, counts = Text(), Text()
    for rank, label in enumerate(RANK_LABELS):
        count = sum(card.rank == rank for card in unseen)
        ranks.append(f"{label}  ", "" if count else "dim")
        counts.append(f"{count or '-':>{len(label)}}  ", "bold" if count else "dim")
    if scoring := [card for card in (GOOD_TWO, GOOD_TEN) if card in unseen]:
        ranks += " "
        ranks += sentence(_("still out: {cards}"), cards=chair.cards(scoring))
    if board.bottom in unseen:
        counts += " "
        counts += sentence(_("bottom card: {card}"), card=chair.cards([board.bottom]))
    ranks.rstrip()
    counts.rstrip()
    return Text("\n").join([ranks, counts])


def plays_screen(chair: Chair, plays: Sequence[Fallen], first: int) -> RenderableType:
    """A line for each play; `first` is the number of the first."""
    width = max(len(chair.person(seat)) for seat in range(chair.rules.players))
    lines = []
    for number, play in enumerate(plays, first):
        card = _bold(chair.cards([play.card]))
        card.align("left", 3)
        line = Text.assemble((f"{f'#{number}':>4} ", "dim"), chair.person(play.seat).ljust(width))
        line += Text.assemble("  ", card, "  ", _outcome(chair, play))
        line.rstrip()
        lines.append(line)
    return Group(*lines)


def _outcome(chair: Chair, play: Fallen) -> Text:
    if not play.captured:
        return Text()
    colour = "green" if (play.seat - chair.seat) % 2 == 0 else "magenta"
    points = points_of(play.captured) + play.pisti
    if play.pisti:
        return Text(_("PİŞTİ! +{points}").format(points=points), f"bold {colour}")
    taken = _("takes {cards}").format(cards=card_count(len(play.captured)))
    return Text(f"{taken}, +{points}" if points else taken, colour)


def tally_screen(chair: Chair, tally: Tally, swept: Pile) -> RenderableType:
    """The round item by item, the user's team first. `swept` is as the user named those cards."""
    ours = tally
    if chair.seat % 2 == 0:
        pairs = {key: pair[::-1] for key, pair in asdict(tally).items() if isinstance(pair, tuple)}
        ours = replace(tally, **pairs)  # type: ignore[arg-type]
    items = tally_table(ours, (_("Us"), _("Them")))
    if tally.swept_to is None:
        return items
    if (tally.swept_to - chair.seat) % 2:
        note = _("They captured last, and get what is left: {cards}")
    else:
        note = _("We captured last, and get what is left: {cards}")
    return Group(sentence(note, cards=chair.cards(swept)), "", items)


def round_heading(chair: Chair, number: int) -> Text:
    heading = _("Round {number}. Dealer: {dealer}. First to play: {first}.").format(
        number=number, dealer=chair.person(chair.rules.players), first=chair.person(1)
    )
    return Text(heading, "bold")


def round_result(number: int, points: Pair, standing: Match) -> Text:
    result = _("Round {number}: us {us}, them {them}.").format(
        number=number, us=points[0], them=points[1]
    )
    return Text(f"{result} {match_result(standing)}", "bold")


def match_result(standing: Match) -> str:
    if standing.winner == 1:
        text = _("We win the match, {us} to {them}!")
    elif standing.winner == 2:
        text = _("They win the match, {them} to {us}.")
    else:
        text = _("Match: us {us}, them {them}.")
    return text.format(us=standing.scores[0], them=standing.scores[1])


def show_hint(view: View, search: Mapping[str, Any], *, legend: bool) -> None:
    """With one card left there is nothing to wait for, unless the figures were asked for."""
    if len(view.hand) == 1 and not legend:
        show(sentence(_("Play {card}."), "bold", card=card_text(view.hand[0], view)))
        return
    report = hint_report(hint(view, **search), view, legend=legend)
    show(Group("", *filter(None, [assumptions(view.assumed)]), report))
