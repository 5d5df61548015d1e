"""The people at a real table: their names, and what earlier matches have shown of them."""

import secrets
from collections.abc import Iterator

from pisti_fast._game.history import PastRound
from pisti_fast._records.saved import TableMatch
from pisti_fast._records.store import Store
from solver._dialogues.conditions import ConditionsLog
from solver._dialogues.events import Note
from solver._dialogues.saving import PeopleSaver
from solver._people.meetings import People
from solver._people.names import Names, read_names


class Company:
    """The file of people is opened only for a match with names, and read again if it changes."""

    def __init__(self, store: Store, log: ConditionsLog) -> None:
        self._store, self._log = store, log
        self._saver: PeopleSaver | None = None
        self._recorded: object = None

    def names(self, match: TableMatch) -> Names:
        meeting = self._people().meeting(key) if (key := _key_of(match)) else None
        chairs = match.rules.players - 1
        return meeting.names if meeting and len(meeting.names) == chairs else ("",) * chairs

    def history(self, match: TableMatch) -> tuple[PastRound, ...]:
        if not any(names := self.names(match)):
            return ()
        return self._people().history(names, match.rules._game, _key_of(match))

    def name(self, match: TableMatch, value: object) -> list[Note]:
        names = read_names(value, match.rules.players - 1, self._people().names)
        first = self._log.of(1)
        self._log.change(1, meeting=(key := first.meeting or secrets.token_hex(6)))
        assert self._saver is not None
        return [*self._saver.save(lambda people: people.named(key, first.date, names, match))]

    def record(self, match: TableMatch) -> Iterator[Note]:
        """Keep its finished rounds, if they have changed."""
        finished = [round for round in match.rounds if round.points is not None]
        if (key := _key_of(match)) and finished != self._recorded:
            self._recorded = finished
            if (people := self._people()).after(key, match) != people:
                assert self._saver is not None
                yield from self._saver.save(lambda people: people.after(key, match))

    def _people(self) -> People:
        self._saver = self._saver or PeopleSaver(self._store)
        return self._saver.refreshed()


def _key_of(match: TableMatch) -> str:
    conditions = match.rounds[0].conditions
    return conditions.meeting if conditions else ""
