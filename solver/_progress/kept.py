"""What is kept of a match's review, and its file; docs/progress.md describes the format."""

import datetime
import zlib
from collections.abc import Iterable
from typing import Any, NamedTuple

from pisti_fast import InputError
from pisti_fast._base.arguments import read_bool, read_int
from pisti_fast._base.language import Message
from pisti_fast._game.rules import PLAYS
from pisti_fast._reading.history import identity
from pisti_fast._records.format import MOST_ROUNDS
from pisti_fast._records.saved import DealtRound, RealRound
from pisti_fast._records.saved_file import SavedFile
from pisti_fast._records.saved_json import (
    check_version,
    laid_out,
    misshapen,
    read_array,
    read_date,
    read_object,
)
from solver._hints.parts import facts
from solver._reviews.judge import Judged
from solver._reviews.rating import RatedRound, rated

FORMAT, VERSION = "pisti-review", 1
PREFIX = ".review."
_MOST_CHECKSUM = 2**32 - 1


class Mistake(NamedTuple):
    kind: str
    cause: str  # the kind of its first; or empty
    loss: float
    is_miscounted: bool


class KeptRound(NamedTuple):
    """Of the user's plays that had no help."""

    key: int  # tells the round from others, in whichever file it is
    date: datetime.date | None
    rated: RatedRound = RatedRound(0, 0)
    mistakes: tuple[Mistake, ...] = ()
    counts: tuple[int, int] = 0, 0  # the questions answered rightly, and asked


class Kept(NamedTuple):
    match: str  # its file: a name in the store, or a whole path
    checksum: int  # of that file when all its rounds had been reviewed; or 0
    rounds: tuple[KeptRound, ...]


def kept_name(match: str) -> str:
    return f"{PREFIX}{zlib.crc32(match.encode(errors='replace')):08x}.json"


def key_of(round: DealtRound | RealRound) -> int:
    past = round.as_past
    return zlib.crc32(repr((past and identity(past), round.score, round.points)).encode())


def kept_round(round: DealtRound | RealRound, judged: Judged | None) -> KeptRound:
    """`judged` is None if the round has no play of the user's that can be."""
    blank = KeptRound(key_of(round), round.conditions and round.conditions.date)
    if judged is None:
        return blank
    own = {each.play.number: each for each in judged.verdicts if each.play.seat == round.seat}
    plays = [each.play for each in own.values() if each.play.number not in round.aided]
    rights = [
        said == facts(own[play].view, card)["rank_out"]
        for play, rank, said in (round.conditions.answers if round.conditions else ())
        if play in own
        for card in [card for card in own[play].view.hand if card.rank == rank][:1]
    ]
    choices, cost = rated(plays, round.rules._game)
    return blank._replace(
        rated=RatedRound(choices, _rounded(cost)),
        mistakes=tuple(
            Mistake(play.kind, play._missed, _rounded(play.loss), play.lapse == "miscounted")
            for play in plays
            if play.kind
        ),
        counts=(sum(rights), len(rights)),
    )


class KeptFile(SavedFile[Kept]):
    def _from_keys(self, keys: dict[str, Any]) -> Kept:
        if keys.get("format") != FORMAT:
            raise InputError(Message("This is not a kept review."), "bad_file", "format")
        check_version(keys, VERSION)
        try:
            given = read_object(
                "review", keys, ("format", "version", "match", "checksum", "rounds")
            )
            read_int("version", given["version"], 1, VERSION)
            rounds = map(_round, read_array("rounds", given["rounds"], 0, MOST_ROUNDS))
            checksum = read_int("checksum", given["checksum"], 0, _MOST_CHECKSUM)
            return Kept(_text("match", given["match"]), checksum, tuple(rounds))
        except InputError as error:
            raise self._damaged(error) from None

    def _text(self, content: Kept) -> str:
        keys = {"format": FORMAT, "version": VERSION, **content._asdict()}
        return laid_out(keys | {"rounds": [*map(_round_row, content.rounds)]}, levels=1) + "\n"

    def _damaged(self, cause: InputError) -> InputError:
        message = Message("The kept review is damaged. {problem}", problem=cause.message)
        return InputError(message, "damaged_progress", cause.field)


def _round_row(round: KeptRound) -> list[object]:
    key, date, (choices, cost), mistakes, counts = round
    return [key, date and date.isoformat(), choices, cost, *counts, mistakes]


def _round(item: object) -> KeptRound:
    key, date, choices, cost, right, asked, mistakes = read_array("rounds", item, 7, 7)
    asked = read_int("rounds", asked, 0, PLAYS)
    return KeptRound(
        read_int("rounds", key, 0, _MOST_CHECKSUM),
        None if date is None else read_date("rounds", date),
        RatedRound(read_int("rounds", choices, 0, PLAYS), _points(cost)),
        tuple(_mistakes(read_array("rounds", mistakes, 0, PLAYS))),
        (read_int("rounds", right, 0, asked), asked),
    )


def _mistakes(items: list[object]) -> Iterable[Mistake]:
    for kind, cause, loss, is_miscounted in (read_array("rounds", item, 4, 4) for item in items):
        named = _text("rounds", kind), _text("rounds", cause)
        yield Mistake(*named, _points(loss), read_bool("rounds", is_miscounted))


def _rounded(points: float) -> float:
    return round(points, 3)


def _points(value: object) -> float:
    if not isinstance(value, int | float) or not 0 <= value < 10_000:
        raise misshapen("rounds")
    return value


def _text(key: str, value: object) -> str:
    if not isinstance(value, str):
        raise misshapen(key)
    return value
