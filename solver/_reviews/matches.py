"""Which rounds of a saved match can be reviewed."""

from typing import Any, NamedTuple

from pisti_fast import InputError, Round
from pisti_fast._base.arguments import read_int
from pisti_fast._base.language import Message
from pisti_fast._game.history import PastRound
from pisti_fast._records.saved import SavedMatch
from solver._reviews.report import Review


class SavedRound(NamedTuple):
    number: int
    seat: int  # the user's
    position: Round


def reviewable_rounds(
    match: SavedMatch, number: int | None = None, earlier: tuple[PastRound, ...] = ()
) -> tuple[list[SavedRound], list[Message]]:
    """All the rounds that can be reviewed, or just one, and why any other was left out."""
    numbers = range(1, len(match.rounds) + 1)
    rounds, left_out = [], []
    for each in numbers if number is None else [read_int("round", number, 1, len(numbers))]:
        saved = match.rounds[each - 1]
        position = saved.open_round
        if position is not None and position.is_over:
            rounds.append(SavedRound(each, saved.seat, match.with_history(position, each, earlier)))
        elif saved.points is None:
            left_out.append(Message("Round {number} is not finished.", number=each))
        else:
            left_out.append(Message("The record of round {number} has gaps.", number=each))
    if not rounds:
        message = Message("There is no whole round to review. {reason}", reason=left_out[0])
        raise InputError(message, "round_not_over", "round")
    return rounds, left_out


def match_json(reviews: list[tuple[SavedRound, Review]], left_out: list[Message]) -> dict[str, Any]:
    """The plays of all rounds in one list, and each round's other figures under `rounds`."""
    plays, rounds = [], []
    for saved, review in reviews:
        answer = review.to_json()
        plays += [{"round": saved.number} | play for play in answer.pop("plays")]
        rounds.append({"round": saved.number, "your_seat": saved.seat} | answer)
    return {"plays": plays, "rounds": rounds, "left_out": left_out}
