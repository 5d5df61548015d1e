"""The drills that are to come back, and their file; docs/practice.md describes the format."""

from collections.abc import Collection, Iterable
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from pisti_fast import InputError, read_view
from pisti_fast._base.arguments import read_bool, read_choice, read_int
from pisti_fast._base.language import Message
from pisti_fast._reading.files import parse_object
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
from solver._drills.counting import LEVELS, Counting
from solver._reviews.kinds import KINDS

FORMAT, VERSION = "pisti-drills", 2  # 1 is written until there is counting to keep
MOST_DRILLS = 2000
_MOST_BYTES = 900_000  # of drills, which leaves a saved file room for one more, and for comments
_BYTES_BESIDE_A_LINE = 100
_MOST_ANSWERS = 10**9
_WAITS = (1, 3, 7)  # days, after each right answer in a row; one more, and it is learnt
_DAY_TURNS = timedelta(hours=4)  # so that a late sitting belongs to its evening


def day_of(now: datetime) -> date:
    return (now - _DAY_TURNS).date()


class Drill(NamedTuple):
    position: str  # as one line
    kind: str  # of the mistake that tempts there
    own: bool = False  # from a mistake of the user's
    streak: int = 0  # right answers in a row
    due: date | None = None  # None once it is learnt


def _has_room(drills: Collection[Drill]) -> bool:
    size = sum(len(drill.position) + _BYTES_BESIDE_A_LINE for drill in drills)
    return len(drills) < MOST_DRILLS and size < _MOST_BYTES


class Progress(NamedTuple):
    drills: tuple[Drill, ...] = ()  # the oldest first
    asked: int = 0
    right: int = 0
    counting: Counting = Counting()

    def due(self, today: date) -> list[Drill]:
        """One that is not yet answered rightly is due whatever the clock says."""
        return [each for each in self.drills if each.due and (each.due <= today or not each.streak)]

    @property
    def unlearnt(self) -> list[Drill]:
        return [drill for drill in self.drills if drill.due]

    @property
    def is_full(self) -> bool:
        return not _has_room(self.unlearnt)

    def with_drills(self, drills: Iterable[Drill]) -> "Progress":
        """Those that it has already stay as they are. When it is full, learnt ones make room."""
        kept = {drill.position: drill for drill in self.drills}
        spare = [drill.position for drill in reversed(self.drills) if drill.due is None]
        for drill in drills:
            if drill.position in kept:
                continue
            while spare and not _has_room(kept.values()):
                del kept[spare.pop()]
            if _has_room(kept.values()):
                kept[drill.position] = drill
        return self._replace(drills=tuple(kept.values()))

    def answered(self, asked: Drill, is_right: bool, today: date) -> "Progress":
        """A new drill is kept only if it was missed."""

        def after(drill: Drill) -> Drill:
            if not is_right:
                return drill._replace(streak=0, due=today)
            if drill.streak == len(_WAITS):
                return drill._replace(due=None)
            return drill._replace(
                streak=drill.streak + 1, due=today + timedelta(_WAITS[drill.streak])
            )

        known = self.with_drills([] if is_right else [asked._replace(due=today)])
        drills = tuple(
            after(each) if each.position == asked.position else each for each in known.drills
        )
        return Progress(drills, self.asked + 1, self.right + is_right, self.counting)


class ProgressFile(SavedFile[Progress]):
    def __init__(self, store: Store, name: Name) -> None:
        super().__init__(store, name)
        self._sound_lines: set[str] = set()  # positions that need not be read again

    def _blank(self) -> dict[str, Any]:
        return parse_object(self._text(Progress()))

    def _from_keys(self, keys: dict[str, Any]) -> Progress:
        if keys.get("format") != FORMAT:
            raise InputError(Message("This is not a file of pisti drill."), "bad_file", "format")
        check_version(keys, VERSION)
        try:
            required = "format", "version", "asked", "right", "drills"
            given = read_object("progress", keys, required, ("counting",))
            read_int("version", given["version"], 1, VERSION)
            asked = read_int("asked", given["asked"], 0, _MOST_ANSWERS)
            drills = map(self._drill, read_array("drills", given["drills"], 0, MOST_DRILLS))
            right = read_int("right", given["right"], 0, asked)
            counting = _counting(given["counting"]) if "counting" in given else Counting()
            return Progress(tuple(drills), asked, right, counting)
        except InputError as error:
            raise self._damaged(error) from None

    def _drill(self, item: object) -> Drill:
        given = read_object("drills", item, Drill._fields)
        if not isinstance(line := given["position"], str):
            raise misshapen("position")
        if line not in self._sound_lines:
            read_view(line)
            self._sound_lines.add(line)
        due = None if given["due"] is None else read_date("due", given["due"])
        kind, own = read_choice("kind", given["kind"], tuple(KINDS)), read_bool("own", given["own"])
        return Drill(line, kind, own, read_int("streak", given["streak"], 0, len(_WAITS)), due)

    def _text(self, content: Progress) -> str:
        drills = [d._asdict() | {"due": d.due and d.due.isoformat()} for d in content.drills]
        keys = {"format": FORMAT, "version": 1, "asked": content.asked, "right": content.right}
        if content.counting.asked:
            keys |= {"version": VERSION, "counting": content.counting._asdict()}
        return laid_out(keys | {"drills": drills}, levels=2) + "\n"

    def _damaged(self, cause: InputError) -> InputError:
        message = Message("The saved progress is damaged. {problem}", problem=cause.message)
        return InputError(message, "damaged_progress", cause.field)


def _counting(item: object) -> Counting:
    given = read_object("counting", item, Counting._fields)
    asked = read_int("asked", given["asked"], 0, _MOST_ANSWERS)
    level, streak = read_int("level", given["level"], 1, len(LEVELS)), given["streak"]
    right = read_int("right", given["right"], 0, asked)
    return Counting(level, read_int("streak", streak, 0, 1), asked, right)
