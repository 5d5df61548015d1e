"""Earlier rounds with the same people in the same chairs, as one of them saw those rounds."""

from typing import Any, NamedTuple

from pisti_fast._cards.card import NO_CARD, Card, names
from pisti_fast._core.handles import RecordState
from pisti_fast._game.origins import Pile, SeenSnapshot, SeenStart
from pisti_fast._game.rules import PLAYS, Rules

MOST_HISTORY = 500  # rounds


class PastRound(NamedTuple):
    rules: Rules
    seat: int  # of the one who saw it
    origin: SeenStart | SeenSnapshot
    played: Pile
    took: tuple[int, ...] = ()  # the plies at which a missed card captured
    hidden: tuple[Card, ...] = ()  # face-down cards seen; a whole round tells them anyway
    leavers: tuple[int, ...] = ()  # who gave up their chair afterwards: 1 is the next seat

    def record(self) -> RecordState:
        record = self.origin.record(self.rules)
        for ply, card in enumerate(self.played, self.origin.ply):
            record = record.after(NO_CARD if card is None else card, ply in self.took)
        return record

    def moved(self, chairs: int) -> "PastRound":
        """As the person so many chairs on saw it."""
        players = self.rules.players
        if chairs % players == 0:
            return self
        leavers = tuple((chair - chairs) % players for chair in self.leavers)
        seat = (self.seat - 1 + chairs) % players + 1
        return self._replace(seat=seat, hidden=(), leavers=leavers)

    @property
    def has_keys(self) -> bool:
        """Whether the key `history` can say it: a real table's record may hold more, or less."""
        return len(self.played) == PLAYS and isinstance(self.origin, SeenStart) and not self.took

    def to_position(self) -> dict[str, Any]:
        keys = {"seat": self.seat, **self.origin.to_position(self.rules)}
        return keys | {"played": names(self.played)} | self.rules.to_position()


class History(NamedTuple):
    rounds: tuple[PastRound, ...] = ()  # oldest first
    seat: int = 1  # which the one who saw them has now

    def seen_by(self, seat: int) -> tuple[PastRound, ...]:
        return tuple(past.moved(seat - self.seat) for past in self.rounds)
