"""The screen of a match, as the user sees it from their chair."""

import time
from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.live import Live
from rich.rule import Rule
from rich.text import Text

from pisti_fast import Tally, View
from pisti_fast._base.language import _, card_count
from pisti_fast._cards.card import GOOD_TEN, GOOD_TWO
from pisti_fast._cards.numbers import RANK_LABELS
from pisti_fast._game.origins import Pile
from pisti_fast._game.sides import for_each_side, side_of
from pisti_fast._records.table_state import SeenPlay, points_of
from solver._dialogues.events import Board, Chair, Shown
from solver._texts.figures import point_count
from solver._texts.tally import sweep_text
from solver.cli.screens.cards import card_text, cards_text
from solver.cli.screens.drawing import console, labelled, sentence
from solver.cli.screens.score import tally_table
from solver.cli.screens.terminal import symbol


def board_screen(board: Board) -> RenderableType:
    chair = board.chair
    title = _("Round {number}, deal {deal} of {deals}").format(
        number=board.number, deal=board.deal, deals=chair.rules.deals
    )
    standing = _("match to {target}: {score}").format(
        target=chair.rules.target, score=for_each_side(board.score).localized()
    )
    line = symbol("─", "-")
    heading = Text.assemble((line * 2, "dim"), " ", (title, "bold"), f" · {standing}")
    rows = [
        (_("Won"), _won(board)),
        (_("Out"), _still_out(board)),
        (_("Pile"), _pile(chair, board.pile) if board.counts else _top(chair, board.pile)),
        (_("Hand"), _bold(cards_text(board.hand, chair)) or Text("-")),
    ]
    if not board.counts:
        rows = [(_("Bottom"), card_text(board.bottom))] * bool(board.bottom) + rows[2:]
    rule = Rule(heading, characters=line, style="dim", align="left")
    return Group(rule, labelled(rows))


def _bold(text: Text) -> Text:
    text.stylize("bold")
    return text


def _won(board: Board) -> Text:
    won = list(map(point_count, board.points))
    for side, cards in enumerate(board.captured or ()):
        won[side] += f" ({card_count(cards)})"
    return Text(for_each_side(won).localized())


def _pile(chair: Chair, pile: Pile) -> Text:
    if not pile:
        return Text(_("empty"))
    text = cards_text(pile, chair)
    text.stylize("bold", -len(card_text(pile[-1], chair)))
    size = _("a lone card") if len(pile) == 1 else card_count(len(pile))
    worth = f", {point_count(points_of(pile))}" if points_of(pile) else ""
    return text.append(f"  ({size}{worth})", "dim")


def _top(chair: Chair, pile: Pile) -> Text:
    if not pile:
        return Text(_("empty"))
    size = _("a lone card") if len(pile) == 1 else card_count(len(pile))
    return _bold(card_text(pile[-1], chair)).append(f"  ({size})", "dim")


def show_in_turn(shown: Shown) -> None:
    """On a terminal each play takes the place of the last, and none is left behind."""
    screen, first = console(), shown.boards[0]
    lines: list[RenderableType] = [sentence(_("Turned up: {cards}"), cards=cards_text(shown.start))]
    lines += (plays_screen(first.chair, each.plays, each.ply) for each in shown.boards[1:])
    if not screen.is_terminal:
        screen.print(Group(*lines))
        return
    with Live(console=screen, auto_refresh=False, transient=True) as live:
        for line in lines:
            live.update(line, refresh=True)
            time.sleep(shown.seconds)


def _still_out(board: Board) -> Text:
    """Each rank over the number of its cards that have not turned up, as far as the user knows."""
    unseen = board.out
    ranks, counts = Text(), Text()
    for rank, label in enumerate(RANK_LABELS):
        count = sum(card.rank == rank for card in unseen)
        ranks.append(f"{label}  ", "" if count else "dim")
        counts.append(f"{count or '-':>{len(label)}}  ", "bold" if count else "dim")
    if scoring := [card for card in (GOOD_TWO, GOOD_TEN) if card in unseen]:
        ranks += " "
        ranks += sentence(_("still out: {cards}"), cards=cards_text(scoring, board.chair))
    if board.bottom in unseen:
        counts += " "
        counts += sentence(_("bottom card: {card}"), card=card_text(board.bottom, board.chair))
    ranks.rstrip()
    counts.rstrip()
    return Text("\n").join([ranks, counts])


def plays_screen(chair: Chair, plays: Sequence[SeenPlay], first: int) -> RenderableType:
    """A line for each play; `first` is the number of the first."""
    width = max(len(chair.person(seat)) for seat in range(chair.rules.players))
    lines = []
    for number, play in enumerate(plays, first):
        card = _bold(card_text(play.card, chair))
        card.align("left", 3)
        line = Text.assemble((f"{f'#{number}':>4} ", "dim"), chair.person(play.seat).ljust(width))
        line += Text.assemble("  ", card, "  ", _outcome(chair, play))
        line.rstrip()
        lines.append(line)
    return Group(*lines)


def plays_of_deal(view: View) -> Iterator[tuple[str, Text]]:
    """A row of who has played what, if anyone has."""
    rules, chair = view.rules, Chair(view.rules, view.seat, view.rank_only)
    plays = list(enumerate(view.played, view.ply - len(view.played)))
    said = [
        Text.assemble(chair.person(rules._state.seat_at(ply)), " ", card_text(card, chair))
        for ply, card in plays
        if rules._state.deal_at(ply) == view.deal_number
    ]
    if said:
        yield _("This deal"), Text(", ").join(said)


def _outcome(chair: Chair, play: SeenPlay) -> Text:
    if not play.captured:
        return Text()
    colour = "green" if chair.is_ours(play.seat) else "magenta"
    points = points_of(play.captured) + play.pisti
    if play.pisti:
        return Text(_("PİŞTİ! +{points}").format(points=points), f"bold {colour}")
    taken = _("takes {cards}").format(cards=card_count(len(play.captured)))
    return Text(f"{taken}, +{points}" if points else taken, colour)


def tally_screen(chair: Chair, tally: Tally, swept: Pile) -> RenderableType:
    """The round item by item, the user's side first. `swept` is as the user named those cards."""
    items = tally_table(tally, chair.sides, side_of(chair.rules, chair.seat))
    if tally.swept_to is None:
        return items
    note = sweep_text(chair, tally.swept_to)
    left = sentence(note, person=chair.person(tally.swept_to), cards=cards_text(swept, chair))
    return Group(left, "", items)
