"""The other people at the table: naming them, and saying what has been learnt of them."""

from collections.abc import Iterator

from pisti_fast import InputError
from pisti_fast._base.language import Message, _, ngettext
from pisti_fast._game.history import PastRound
from pisti_fast._reading.seats import chairs_named
from pisti_fast._records.saved import SavedMatch
from solver._dialogues.events import Chair, Event, Note
from solver._habits.traits import sketches


def read_chairs(text: str, chair: Chair) -> tuple[int, ...]:
    """The people that a word or a seat's number names. 1 is the next seat."""
    players = chair.rules.players
    if chairs := chairs_named(None, text, chair.seat, chair.rules):
        return chairs
    people = [chair.called(chair.seat + on) for on in range(1, players)]
    raise InputError(Message("Say whom: {people}, or all.", people=people))


def what_is_learnt(match: SavedMatch, earlier: tuple[PastRound, ...] = ()) -> Iterator[Event]:
    chair = Chair(match.rules, match.current.seat)
    rounds = match.past(len(match.rounds), earlier)
    for on, sketch in enumerate(sketches(rounds, match.rules.players), 1):
        watched = ngettext("{count} choice seen", "{count} choices seen", sketch.decisions)
        heading = f"{chair.person(chair.seat + on)}: {watched.format(count=sketch.decisions)}"
        rows = [
            (
                _("Surely") if trait.is_sure else _("Probably"),
                _("{habit} ({times} of {chances})").format(
                    habit=trait.habit.localized(), times=trait.times, chances=trait.chances
                ),
            )
            for trait in sketch.traits
        ]
        yield Note(heading, "person", {"chair": on, "choices": sketch.decisions, "rows": rows})
        if not rows:
            yield Note(_("No habit stands out yet."))
