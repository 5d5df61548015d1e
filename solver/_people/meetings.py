"""All that is kept of people: the matches that the user has played with them."""

import datetime
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pisti_fast import InputError, Rules
from pisti_fast._base.errors import quoted
from pisti_fast._base.language import Message
from pisti_fast._game.history import PastRound
from pisti_fast._game.sides import side_of
from pisti_fast._records.saved import TableMatch
from solver._people.names import Names, folded

ROUNDS_A_PERSON = 24  # the latest, so that what is known gives way as they change
MOST_ROUNDS, MOST_MEETINGS = 600, 2000


class SeenRound(NamedTuple):
    number: int  # in its match
    names: Names
    past: PastRound


class Meeting(NamedTuple):
    """One match. Its file holds only the `key`, and no name."""

    key: str
    date: datetime.date
    names: Names
    winners: tuple[int, ...] = ()  # chairs, of which 0 is the user's; none until it is over
    rounds: tuple[SeenRound, ...] = ()

    @property
    def seatings(self) -> list[Names]:
        """Who sat together: at the end, and in each round."""
        return [self.names, *(each.names for each in self.rounds)]


class Standing(NamedTuple):
    name: str  # empty for the user
    matches: int  # that were finished
    won: int
    latest: datetime.date


class People(NamedTuple):
    meetings: tuple[Meeting, ...] = ()  # the oldest first

    @property
    def names(self) -> list[str]:
        """Whoever was met last comes first."""
        seatings = (names for meeting in self.meetings[::-1] for names in meeting.seatings)
        return [*dict.fromkeys(name for names in seatings for name in names if name)]

    def called(self, name: str) -> str:
        """The spelling that is kept."""
        for known in self.names:
            if folded(known) == folded(" ".join(name.split())):
                return known
        raise InputError(
            Message("Nobody is called {name}.", name=quoted(name)), "bad_value", "name"
        )

    def meeting(self, key: str) -> Meeting | None:
        return next((each for each in self.meetings if each.key == key), None)

    @property
    def standings(self) -> list[Standing]:
        """By the share of matches won."""
        played, won, latest = Counter[str](), Counter[str](), dict[str, datetime.date]()
        for meeting in self.meetings:
            for chair, name in enumerate(("", *meeting.names)):
                if name or not chair:
                    played[name] += bool(meeting.winners)
                    won[name] += chair in meeting.winners
            latest |= {name: meeting.date for names in meeting.seatings for name in names}
            latest[""] = meeting.date
        found = (Standing(name, played[name], won[name], date) for name, date in latest.items())
        return sorted(found, key=lambda each: (-each.won / (each.matches or 1), -each.matches))

    def history(self, names: Names, game: str, before: str = "") -> tuple[PastRound, ...]:
        """The rounds of that game with any of these people, until the meeting `before`."""
        rounds = []
        for meeting in self.meetings:
            if meeting.key == before:
                break
            for _number, then, past in meeting.rounds:
                chairs = [then.index(name) + 1 if name and name in then else 0 for name in names]
                if any(chairs) and past.rules._game == game:
                    seats = (on and (past.seat + on - 1) % past.rules.players + 1 for on in chairs)
                    rounds.append(past._replace(seats=tuple(seats)))
        return tuple(rounds[-ROUNDS_A_PERSON * len(names) :])

    def named(self, key: str, date: datetime.date, names: Names, match: TableMatch) -> "People":
        """A name holds for the rounds since somebody new last took that chair."""
        meeting = self.meeting(key) or Meeting(key, date, names)
        rounds = (
            each._replace(names=_names_in(match, each.number, names, each.names))
            for each in meeting.rounds
        )
        return self._with(meeting._replace(names=names, rounds=tuple(rounds))).after(key, match)

    def after(self, key: str, match: TableMatch) -> "People":
        """With the finished rounds of the meeting's match, and its result."""
        if (meeting := self.meeting(key)) is None:
            return self
        kept, nobody = (
            {each.number: each.names for each in meeting.rounds},
            ("",) * len(meeting.names),
        )
        rounds = (
            SeenRound(
                number, _names_in(match, number, meeting.names, kept.get(number, nobody)), past
            )
            for number, round in match.numbered()
            if round.points is not None and (past := round.as_past)
        )
        winners = tuple(_winners(match.rules, match.standing.winner))
        return self._with(meeting._replace(winners=winners, rounds=tuple(rounds)))

    def renamed(self, name: str, new: str) -> "People":
        """If `new` is somebody's, the two become one. If it is empty, they are forgotten."""
        for names in (names for meeting in self.meetings for names in meeting.seatings):
            if new and new != name and {name, new} <= {*names}:
                message = Message(
                    "{first} and {second} have sat at one table, so they are two people.",
                    first=name,
                    second=new,
                )
                raise InputError(message, "conflict", "name")

        def changed(names: Names) -> Names:
            return tuple(new if each == name else each for each in names)

        return _trimmed(
            meeting._replace(
                names=changed(meeting.names),
                rounds=tuple(each._replace(names=changed(each.names)) for each in meeting.rounds),
            )
            for meeting in self.meetings
        )

    def merged(self, other: "People") -> "People":
        """With the meetings that only `other` has."""
        spellings = {folded(name): name for name in self.names}
        for name in other.names:
            other = other.renamed(name, spellings.get(folded(name), name))
        more = [each for each in other.meetings if not self.meeting(each.key)]
        return _trimmed(sorted((*self.meetings, *more), key=lambda each: each.date))

    def _with(self, meeting: Meeting) -> "People":
        by_key = {each.key: each for each in self.meetings} | {meeting.key: meeting}
        return _trimmed(by_key.values())


def _names_in(match: TableMatch, number: int, now: Names, before: Names) -> Names:
    replaced = {chair for round in match.rounds[number:] for chair in round.newcomers}
    names = [before[at] if at + 1 in replaced else name for at, name in enumerate(now)]
    return tuple(name if names.index(name) == at else "" for at, name in enumerate(names))


def _winners(rules: Rules, winner: int | None) -> Iterator[int]:
    return (on for on in range(rules.players) if winner and side_of(rules, on + 1) == winner - 1)


def _trimmed(meetings: Iterable[Meeting]) -> People:
    """Without old rounds, and without a round or a meeting that has no name left."""
    seen, kept, total = Counter[str](), [], 0
    for meeting in reversed(list(meetings)):
        rounds = []
        for each in reversed(meeting.rounds):
            names = [name for name in each.names if name]
            if total < MOST_ROUNDS and any(seen[name] < ROUNDS_A_PERSON for name in names):
                rounds.append(each)
                seen.update(names)
                total += 1
        if rounds or any(meeting.names):
            kept.append(meeting._replace(rounds=tuple(reversed(rounds))))
    return People(tuple(reversed(kept[:MOST_MEETINGS])))
