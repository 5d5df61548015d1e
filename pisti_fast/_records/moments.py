"""Any moment of a saved match, as a position."""

from dataclasses import replace

from pisti_fast._base.arguments import read_int
from pisti_fast._base.errors import PositionError
from pisti_fast._base.language import Message
from pisti_fast._game.history import PastRound
from pisti_fast._game.round import Round
from pisti_fast._game.rules import PLAYS
from pisti_fast._game.view import View
from pisti_fast._reading.rewinding import check_own_turn, round_before
from pisti_fast._records.saved import RealRound, SavedMatch
from pisti_fast._records.table_state import Need


def moment_of(
    match: SavedMatch, round: object, play: object, earlier: tuple[PastRound, ...] = ()
) -> Round | View:
    """Before that play of that round. By default the latest round, and where it stands.

    It has every card's place if the record gives them, and otherwise what the user saw.
    """
    rounds = len(match.rounds)
    number = rounds if round is None else read_int("round", round, 1, rounds)
    saved = match.rounds[number - 1]
    if play is None and saved.points is not None:
        message = Message(
            "Round {number} is over. Name one of its plays, from 1 to 48.", number=number
        )
        raise PositionError(message, "round_over", "play")
    if whole := saved.open_round:
        first = whole.ply - len(whole.played)
        if play is None or read_int("play", play, 1, PLAYS) > first:
            position = whole if play is None else round_before(whole, play)
            return match.with_history(position, number, earlier)
    assert isinstance(saved, RealRound)
    ply = saved.table.ply if play is None else read_int("play", play, 1, PLAYS) - 1
    return match.with_history(_seen_at(saved, ply), number, earlier)


def _seen_at(round: RealRound, ply: int) -> View:
    check_own_turn(ply, round.seat, round.rules.players)
    for length in range(len(round.entries), 0, -1):
        table = replace(round, entries=round.entries[:length]).table
        if table.ply == ply and table.need is Need.PLAY:
            return table.view(round.score)
    message = Message("The record does not hold the position at play {number}.", number=ply + 1)
    raise PositionError(message, "bad_value", "play")
