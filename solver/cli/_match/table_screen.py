"""What `pisti table` shows of a real round."""

from rich.text import Text

from pisti_fast import Rules
from pisti_fast._i18n import _, ngettext
from pisti_fast._naming import Named
from solver.cli._match.board import (
    Board,
    Chair,
    board_screen,
    match_result,
    named_text,
    plays_screen,
    round_heading,
    round_result,
    tally_screen,
)
from solver.cli._screen import labelled, sentence, show
from solver.table._entries import Bottom, Entry, Hand, Hidden, Played, Points, Snapshot, Start
from solver.table._following import Need
from solver.table._layout import known_cards
from solver.table._match import RealRound, TableMatch


def label(match: TableMatch) -> str:
    """What the prompt asks for."""
    round = match.current
    following = round.following
    if match.standing.is_over:
        return _("Match over")
    match following.need:
        case Need.START:
            return _("Card turned up")
        case Need.BOTTOM:
            return _("Bottom card (Enter if not seen)")
        case Need.HIDDEN:
            return ngettext(
                "The {count} face-down card (Enter if not seen)",
                "The {count} face-down cards (Enter if not seen)",
                following.face_down,
            ).format(count=following.face_down)
        case Need.HAND:
            return _("Your hand") if following.deal == 1 else _("Your new hand")
        case Need.POINTS:
            likely = " [{},{}]".format(*round.likely_points) if round.likely_points else ""
            return _("The round's points, us,them") + likely
    return _chair(round).person(following.turn)


def show_seats(rules: Rules) -> None:
    seats = [_("you play first"), _("your partner deals"), _("you play third"), _("you deal")]
    if rules.players == 2:
        del seats[1:3]
    print(_("Where do you sit in this round? At any prompt, help lists what you can type."))
    show(labelled((f"  {seat}", text) for seat, text in enumerate(seats, 1)))


def show_state(match: TableMatch, *, in_full: bool) -> None:
    round = match.current
    need = round.following.need
    if match.standing.is_over:
        show(Text(match_result(match.standing), "bold"))
    elif need is Need.START:
        show(round_heading(_chair(round), len(match.rounds)))
        if len(match.rounds) == 1:
            show(Text(_("If the round is already under way, type join."), "dim"))
    elif need is Need.POINTS:
        _show_tally(round)
        print(_("The record has gaps, so give the points as they were counted at the table."))
    elif need is Need.PLAY or in_full:
        show(board_screen(_chair(round), _board(round, len(match.rounds))))


def show_new_plays(before: RealRound, after: RealRound) -> None:
    if isinstance(after.entries[-1], Played):
        new = after.following.fallen[len(before.following.fallen) :]
        show(plays_screen(_chair(after), new, before.following.ply + 1))


def show_record(round: RealRound) -> None:
    following, chair = round.following, _chair(round)
    is_whole = isinstance(following.layout.origin, Start)
    rows = [
        (_("Card turned up"), known_cards(following.layout.pile) if is_whole else ()),
        (_("Face down"), following.hidden),
        (_("Bottom"), [following.bottom] if following.bottom else []),
    ]
    if named := [(name, chair.cards(cards)) for name, cards in rows if cards]:
        show(labelled(named))
    if following.fallen:
        show(plays_screen(chair, following.fallen, following.layout.first_ply + 1))
    else:
        print(_("No play has been entered in this round."))


def show_result(match: TableMatch) -> None:
    round = match.current
    if round.following.layout.points is None:
        _show_tally(round)
    show(round_result(len(match.rounds), round.points or (0, 0), match.standing))
    print()


def show_taken_back(entry: Entry | None) -> None:
    match entry:
        case Played(card) | Bottom(card):
            what = named_text([card])
        case Start(cards) | Hand(cards) | Hidden(cards):
            what = named_text(cards or [None])
        case Points(points):
            what = Text("{},{}".format(*points))
        case Snapshot():
            what = Text(_("the description of the table"))
        case None:
            what = Text(_("the last correction"))
    show(sentence(_("Taken back: {entry}"), entry=what))


def show_corrected(wrong: Named, right: tuple[Named, ...]) -> None:
    note = _("Corrected: {wrong} is now {right}.") if right else _("Removed: {wrong}")
    show(sentence(note, wrong=named_text([wrong]), right=named_text(right)))


def _show_tally(round: RealRound) -> None:
    if completion := round.completion:
        pile = round.following.pile
        show(tally_screen(_chair(round), completion.round.tally(), pile))


def _chair(round: RealRound) -> Chair:
    return Chair(round.rules, round.seat, round.following.rank_only)


def _board(round: RealRound, number: int) -> Board:
    following = round.following
    return Board(
        number,
        following.deal,
        round.score,
        round.ours_first(following.captured) if following.knows_counts else None,
        round.ours_first(following.points),
        following.pile,
        following.hand,
        following.seen,
        following.bottom,
    )
