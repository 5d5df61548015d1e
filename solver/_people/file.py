"""The file of people; docs/people.md describes the format."""

from typing import Any

from pisti_fast import InputError, Rules
from pisti_fast._base.arguments import read_int
from pisti_fast._base.language import Message
from pisti_fast._game.history import PastRound
from pisti_fast._game.line import read_line, write_line
from pisti_fast._reading.forms import past_rounds
from pisti_fast._records.format import MOST_ROUNDS as MOST_MATCH_ROUNDS
from pisti_fast._records.saved_file import SavedFile
from pisti_fast._records.saved_json import (
    check_version,
    laid_out,
    misshapen,
    read_array,
    read_date,
    read_object,
)
from pisti_fast._records.store import Name, Store
from solver._people.meetings import MOST_MEETINGS, MOST_ROUNDS, Meeting, People, SeenRound
from solver._people.names import Names, read_names

FORMAT, VERSION = "pisti-people", 1
_MOST_CHAIRS = 3


class PeopleFile(SavedFile[People]):
    def __init__(self, store: Store, name: Name) -> None:
        super().__init__(store, name)
        self._read: dict[str, PastRound] = {}  # by their lines, which need not be read again

    def _blank(self) -> dict[str, Any]:
        return {"format": FORMAT, "version": VERSION, "meetings": []}

    def _from_keys(self, keys: dict[str, Any]) -> People:
        if keys.get("format") != FORMAT:
            raise InputError(Message("This is not a file of people."), "bad_file", "format")
        check_version(keys, VERSION)
        try:
            given = read_object("people", keys, ("format", "version", "meetings"))
            read_int("version", given["version"], 1, VERSION)
            meetings = read_array("meetings", given["meetings"], 0, MOST_MEETINGS)
            return People(tuple(map(self._meeting, meetings)))
        except InputError as error:
            raise self._damaged(error) from None

    def _meeting(self, item: object) -> Meeting:
        given = read_object("meetings", item, Meeting._fields)
        if not isinstance(given["key"], str):
            raise misshapen("key")
        names = _names(given["names"], None)
        winners = read_array("winners", given["winners"], 0, len(names))
        rounds = read_array("rounds", given["rounds"], 0, MOST_ROUNDS)
        return Meeting(
            given["key"],
            read_date("date", given["date"]),
            names,
            tuple(read_int("winners", chair, 0, len(names)) for chair in winners),
            tuple(self._round(each, len(names)) for each in rounds),
        )

    def _round(self, item: object, chairs: int) -> SeenRound:
        number, names, line = read_array("rounds", item, 3, 3)
        if not isinstance(line, str):
            raise misshapen("rounds")
        if line not in self._read:
            keys = read_line(line)
            rounds = past_rounds(keys.get("history"), Rules.from_position(keys))
            if len(rounds) != 1:
                raise misshapen("rounds")
            self._read[line] = rounds[0]
        if self._read[line].rules.players != chairs + 1:
            raise misshapen("names")
        number = read_int("rounds", number, 1, MOST_MATCH_ROUNDS)
        return SeenRound(number, _names(names, chairs), self._read[line])

    def _text(self, content: People) -> str:
        meetings = [
            each._asdict()
            | {"date": each.date.isoformat()}
            | {"rounds": [[number, names, _line(past)] for number, names, past in each.rounds]}
            for each in content.meetings
        ]
        keys = {"format": FORMAT, "version": VERSION, "meetings": meetings}
        return laid_out(keys, levels=2) + "\n"

    def _damaged(self, cause: InputError) -> InputError:
        message = Message("The file of people is damaged. {problem}", problem=cause.message)
        return InputError(message, "damaged_people", cause.field)


def _names(value: object, chairs: int | None) -> Names:
    names = read_array("names", value, chairs or 1, chairs or _MOST_CHAIRS)
    return read_names(names, len(names))


def _line(past: PastRound) -> str:
    return write_line(past.rules.to_position() | {"history": [past.to_position(past.rules)]}, str)
