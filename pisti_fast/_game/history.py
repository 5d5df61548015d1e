"""Earlier rounds with the same people in the same chairs, as one of them saw those rounds."""

from typing import Any, NamedTuple

from pisti_fast._cards.card import NO_CARD, Card, names
from pisti_fast._core.handles import RecordState
from pisti_fast._game.origins import Pile, SeenSnapshot, SeenStart
from pisti_fast._game.rules import PLAYS, Rules
from pisti_fast._game.sides import side_of

MOST_HISTORY = 500  # rounds


class PastRound(NamedTuple):
    rules: Rules
    seat: int  # of the one who saw it
    origin: SeenStart | SeenSnapshot
    played: Pile
    took: tuple[int, ...] = ()  # the plies at which a missed card captured
    hidden: tuple[Card, ...] = ()  # face-down cards seen; a whole round tells them anyway
    leavers: tuple[int, ...] = ()  # who gave up their chair afterwards: 1 is the next seat
    # If they sat otherwise then: each one's seat, from the next chair on; 0 if they were away.
    seats: tuple[int, ...] = ()

    def record(self) -> RecordState:
        record = self.origin.record(self.rules)
        for ply, card in enumerate(self.played, self.origin.ply):
            record = record.after(NO_CARD if card is None else card, ply in self.took)
        return record

    @property
    def chairs(self) -> tuple[int, ...]:
        """For each chair, from the next on, that person's chair then; 0 teaches nothing."""
        players = self.rules.players
        then = (seat and (seat - self.seat) % players for seat in self.seats)
        return tuple(then) or tuple(range(1, players))

    def moved(self, chairs: int) -> "PastRound":
        """As the person so many chairs on saw it."""
        players = self.rules.players
        if chairs % players == 0:
            return self
        leavers = tuple((chair - chairs) % players for chair in self.leavers)
        if not self.seats:
            seat = (self.seat - 1 + chairs) % players + 1
            return self._replace(seat=seat, hidden=(), leavers=leavers)
        seat, *seats = ((self.seat, *self.seats)[(chairs + on) % players] for on in range(players))
        return self._replace(seat=seat or self.seat, hidden=(), leavers=leavers, seats=tuple(seats))

    def to_position(self, rules: Rules) -> dict[str, Any]:
        """As an item of `history`, in a position with these rules."""
        origin, keys = self.origin, dict[str, Any](seat=self.seat)
        if isinstance(origin, SeenStart):
            keys |= origin.to_position(self.rules) | {"played": names(self.played)}
        else:
            keys |= origin.table_keys(self.rules, side_of(self.rules, self.seat))
            keys |= {"seen": names(origin.seen), "since": names(self.played)}
        last_play = origin.ply + len(self.played)
        optional = {
            "took": [ply - origin.ply + 1 for ply in self.took],
            "hidden": names(self.hidden),
            "last_play": last_play if last_play < PLAYS else None,
            "leavers": [chair for chair in self.leavers if chair],
            "seats": list(self.seats),
        }
        keys |= {key: value for key, value in optional.items() if value not in ([], None)}
        own_rules = {key: getattr(self.rules, key) for key in rules.to_position()}
        return keys | own_rules | self.rules.to_position()


class History(NamedTuple):
    rounds: tuple[PastRound, ...] = ()  # oldest first
    seat: int = 1  # which the one who saw them has now

    def seen_by(self, seat: int) -> tuple[PastRound, ...]:
        return tuple(past.moved(seat - self.seat) for past in self.rounds)
