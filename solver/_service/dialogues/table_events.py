"""What `pisti table` tells of a real round."""

from collections.abc import Iterator

from pisti_fast import Rules
from pisti_fast._base.language import _, ngettext
from pisti_fast._records.entries import Start
from pisti_fast._records.following import Need
from pisti_fast._records.placement import known_cards
from pisti_fast._records.saved import RealRound, TableMatch
from solver._service.dialogues import events


def chair(round: RealRound) -> events.Chair:
    return events.Chair(round.rules, round.seat, round.following.rank_only)


def need(match: TableMatch) -> str:
    """What the user is asked for."""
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
    return chair(round).person(following.turn)


def seats(rules: Rules) -> Iterator[events.Event]:
    places = [_("you play first"), _("your partner deals"), _("you play third"), _("you deal")]
    if rules.players == 2:
        del places[1:3]
    yield events.Note(
        _("Where do you sit in this round? At any prompt, help lists what you can type.")
    )
    yield events.Choices([(f"  {seat}", text) for seat, text in enumerate(places, 1)])


def board(match: TableMatch) -> events.Board:
    round, following = match.current, match.current.following
    return events.Board(
        chair(round),
        len(match.rounds),
        following.deal,
        round.score,
        round.side.ours_first(following.captured) if following.knows_counts else None,
        round.side.ours_first(following.points),
        following.pile,
        following.hand,
        following.seen,
        following.bottom,
    )


def plays(round: RealRound, since_ply: int) -> events.Plays:
    fallen = round.following.fallen[since_ply - round.following.placement.first_ply :]
    return events.Plays(chair(round), fallen, since_ply + 1)


def record(round: RealRound) -> Iterator[events.Event]:
    following, placement = round.following, round.following.placement
    turned = known_cards(placement.pile) if isinstance(placement.origin, Start) else ()
    bottom = (following.bottom,) if following.bottom else ()
    if turned or following.hidden or bottom:
        yield events.Centre(chair(round), turned, following.hidden, bottom)
    if following.fallen:
        yield plays(round, placement.first_ply)
    else:
        yield events.Note(_("No play has been entered in this round."))


def tally(round: RealRound) -> Iterator[events.Event]:
    if round.completion:
        yield events.Tallied(chair(round), round.completion.round.tally(), round.following.pile)
