"""What `pisti table` tells of a real round."""

from collections.abc import Collection, Iterator

from pisti_fast import Rules
from pisti_fast._base.language import _, ngettext
from pisti_fast._cards.card import Named
from pisti_fast._game.sides import order_of_sides
from pisti_fast._records.entries import Start
from pisti_fast._records.following import Need
from pisti_fast._records.joining import as_named
from pisti_fast._records.placement import known_cards, may_be_same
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
            likely = f" [{','.join(map(str, round.likely_points))}]" if round.likely_points else ""
            return (
                _("The round's points, {sides}").format(sides=order_of_sides(round.rules)) + likely
            )
    return chair(round).person(following.turn)


def slip(round: RealRound, card: Named, code: str) -> str | None:
    """If a play was refused as the record may be out of turn, how to bring it into turn."""
    following, players = round.following, round.rules.players
    if card is None or following.need is not Need.PLAY:
        return None
    if following.turn == round.seat and code == "not_held":
        return _(
            "If another player laid it, a card was missed: enter your own first. If it is not "
            "your turn yet, a card too many was entered: find it with list."
        )
    held = (as_named(own, following.rank_only) for own in following.hand)
    if code != "duplicate_card" or not any(may_be_same(own, card) for own in held):
        return None
    missed = (round.seat - following.turn) % players
    return _(
        "If you played it, a card was missed, as the record has {person} to play. "
        'Type "{marks}" and then your card.'
    ).format(person=chair(round).person(following.turn), marks=" ".join("?" * missed))


def seats(rules: Rules, possible: Collection[int]) -> Iterator[events.Event]:
    second = _("your partner deals") if rules.teams else _("you play second")
    places = [
        *(_("you play first"), second, _("you play third"))[: rules.players - 1],
        _("you deal"),
    ]
    yield events.Note(
        _("Where do you sit in this round? At any prompt, help lists what you can type.")
    )
    yield events.Choices(
        [(f"  {seat}", text) for seat, text in enumerate(places, 1) if seat in possible]
    )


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
