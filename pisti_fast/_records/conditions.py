"""When a saved round was played, and with what help. Rounds saved before version 4 have none."""

import datetime
from collections.abc import Mapping
from typing import Any, NamedTuple

from pisti_fast._base.arguments import read_bool, read_choice, read_int
from pisti_fast._cards.numbers import RANK_LETTERS
from pisti_fast._game.rules import PLAYS
from pisti_fast._records.saved_json import misshapen, read_array, read_date

KEYS = ("date", "aided", "screen_counts", "answers", "meeting")
_LONGEST_KEY = 32


class CountAnswer(NamedTuple):
    """How many cards of a rank the user said were out, just before a play."""

    play: int
    rank: int
    said: int


class Conditions(NamedTuple):
    date: datetime.date
    aided: frozenset[int] = frozenset()  # the numbers of plays that followed a hint or an undo
    screen_counts: bool = True  # it showed what was out
    answers: tuple[CountAnswer, ...] = ()
    meeting: str = ""  # in the first round: the key of this match in the file of people

    def to_keys(self) -> dict[str, Any]:
        answers = [[play, RANK_LETTERS[rank], said] for play, rank, said in self.answers]
        keys = {"aided": sorted(self.aided), "answers": answers, "meeting": self.meeting}
        return (
            {"date": self.date.isoformat()}
            | {key: value for key, value in keys.items() if value}
            | ({} if self.screen_counts else {"screen_counts": False})
        )


def read_conditions(given: Mapping[str, Any]) -> Conditions | None:
    if not given.keys() & KEYS:
        return None
    aided = read_array("aided", given.get("aided", []), 0, PLAYS)
    meeting = given.get("meeting", "")
    if not isinstance(meeting, str) or len(meeting) > _LONGEST_KEY:
        raise misshapen("meeting")
    return Conditions(
        read_date("date", given.get("date")),
        frozenset(read_int("aided", number, 1, PLAYS) for number in aided),
        read_bool("screen_counts", given.get("screen_counts", True)),
        tuple(map(_answer, read_array("answers", given.get("answers", []), 0, PLAYS))),
        meeting,
    )


def _answer(item: object) -> CountAnswer:
    play, rank, said = read_array("answers", item, 3, 3)
    letters = tuple(RANK_LETTERS.lower())
    at = letters.index(read_choice("answers", rank, letters))
    return CountAnswer(read_int("answers", play, 1, PLAYS), at, read_int("answers", said, 0, 4))
