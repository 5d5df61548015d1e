"""A round's score for people, item by item."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from pisti_fast import Card, Round, Tally
from pisti_fast._base.language import _, card_count
from pisti_fast._cards.numbers import JACK
from pisti_fast._game.sides import Side, against, sole_leader
from solver._service.requests import match_after
from solver._texts.reviews import side_name
from solver._texts.tally import tally_items
from solver.cli.screens.cards import card_text, cards_text
from solver.cli.screens.drawing import assumptions, figures_table, sentence, show
from solver.cli.screens.position import open_cards


def tally_table(tally: Tally, names: Sequence[str], us: Side) -> RenderableType:
    """`names` are those of the sides, from `us` on."""
    drawn = figures_table(_("Points for"), *names)
    for name, pair in tally_items(tally, us):
        label = card_text(name) if isinstance(name, Card) else name
        drawn.add_row(label, *(str(points or "-") for points in us.ours_first(pair)))
    drawn.add_section()
    drawn.add_row(_("Total"), *map(str, us.ours_first(tally.points)), style="bold")
    return drawn


def last_play_note(round: Round) -> Text | None:
    """What the last play did, and what was left on the table after the round's last."""
    if (play := round.last_play) is None:
        return None
    if play.pisti:
        template = _("Seat {seat} played {card}: pişti! ({points})")
    elif play.captured:
        template = _("Seat {seat} played {card} and captured {cards} ({points}).")
    else:
        template = _("Seat {seat} played {card}.")
    note = sentence(
        template,
        seat=play.seat,
        card=card_text(play.card, round),
        cards=card_count(len(play.captured)),
        points=f"+{play.points}",
    )
    if swept := round.tally().swept:
        left = _("Left on the table, for the team that captured last: {cards}")
        if not round.rules.teams:
            left = _("Left on the table, for seat {seat}, which captured last: {cards}")
        note += "\n"
        note += sentence(left, seat=round.tally().swept_to or 0, cards=cards_text(swept, round))
    return note


def unscored_note(round: Round) -> Text | None:
    """Why points that some would count were not given."""
    plays, rules, notes = round.plays(), round.rules, []
    on_lone_card = [play for play in plays if len(play.captured) == 2 and not play.pisti]
    matches = [play for play in on_lone_card if play.captured[0].rank == play.card.rank]
    if round.is_over and plays[-1] in matches and not rules.last_card_pisti:
        notes.append(
            _("The round's last card makes no pişti. The house rule --last-card-pisti allows it.")
        )
    elif plays and plays[-1] in on_lone_card and plays[-1] not in matches:
        notes.append(_("A jack makes a pişti only on a lone jack."))
    if not rules.jack_pisti and any(play.card.rank == JACK for play in matches):
        notes.append(_("A jack on a lone jack is no pişti, by the house rule --jack-pisti 0."))
    if round.is_over and round.counts_most_cards and sole_leader(round.captured) is None:
        tie = _("With {count} cards each, nobody gets the 3 points for most cards.")
        notes.append(tie.format(count=max(round.captured)))
    return Text("\n".join(notes)) if notes else None


def _match_note(round: Round) -> str | None:
    if (match := match_after(round)) is None:
        return None
    note = _("The match stands at {score}.").format(score=against(match.scores).localized())
    if match.winner:
        note += " " + _("The winner: {team}.").format(team=side_name(match.winner, round.rules))
    return note


def show_score(round: Round) -> None:
    sides = [side_name(seat, round.rules) for seat in range(1, round.rules.sides + 1)]
    show(
        open_cards(round),
        last_play_note(round),
        tally_table(round.tally(), sides, Side(0)),
        unscored_note(round),
        _match_note(round),
        assumptions(round.assumed),
    )
