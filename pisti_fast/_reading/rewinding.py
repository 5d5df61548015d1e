"""The key `play`: the moment of a record just before that play."""

from pisti_fast._base.arguments import read_int
from pisti_fast._base.errors import PositionError
from pisti_fast._base.language import Message
from pisti_fast._game.round import Round
from pisti_fast._game.rules import HAND_SIZE, PLAYS
from pisti_fast._game.view import View


def round_before(round: Round, play: object) -> Round:
    first = round.ply - len(round.played)
    return round.rewind(read_int("play", play, first + 1, min(round.ply + 1, PLAYS)) - 1 - first)


def view_before(view: View, play: object) -> View:
    """One seat's record holds only that seat's turns."""
    first, players = view._origin.ply, view.rules.players
    ply = read_int("play", play, first + 1, view.ply + 1) - 1
    check_own_turn(ply, view.seat, players)
    deal_end = (ply // (HAND_SIZE * players) + 1) * HAND_SIZE * players
    held = view.played[ply - first : deal_end - first : players]
    hand = tuple(card for card in held if card is not None)
    if len(hand) < len(held):
        message = Message(
            "The hand at play {number} is not known: a card of it was missed.", number=ply + 1
        )
        raise PositionError(message, "unseen_card", "play")
    hand += view.hand if view.ply < deal_end else ()
    played, took = view.played[: ply - first], frozenset(at for at in view._took if at < ply)
    then = View(view._setting, view._origin, played, hand, (), took=took)
    if not any(then.captured):
        return then
    return View(view._setting, view._origin, played, hand, view.hidden, took=took)


def check_own_turn(ply: int, seat: int, players: int) -> None:
    if ply % players != seat - 1:
        message = Message(
            "Play {number} was seat {other}'s, and the record has only what seat {seat} saw. "
            "Its plays are {first}, {second} and so on.",
            number=ply + 1,
            other=ply % players + 1,
            seat=seat,
            first=seat,
            second=seat + players,
        )
        raise PositionError(message, "not_your_turn", "play")
