"""All that a dialogue says. An event holds only what the user may see."""

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from pisti_fast import Card, Match, Round, Rules, Tally, View
from pisti_fast._base.arguments import BySide
from pisti_fast._base.language import N_, _
from pisti_fast._cards.card import Named
from pisti_fast._game.origins import Pile
from pisti_fast._records.entries import Entry
from pisti_fast._records.following import Fallen
from solver._hints.advice import Hint

if TYPE_CHECKING:
    from solver._reviews.transcripts import Transcript

# Play passes to the right.
_YOU, _RIGHT, _LEFT = N_("You"), N_("Right"), N_("Left")
_PEOPLE = {
    "4": (_YOU, _RIGHT, N_("Partner"), _LEFT),
    "2": (_YOU, N_("Opponent")),
    "3": (_YOU, _RIGHT, _LEFT),
    "4-alone": (_YOU, _RIGHT, N_("Across"), _LEFT),
}


class Chair(NamedTuple):
    """Where the user sits in a round, and how they named its cards."""

    rules: Rules
    seat: int
    rank_only: Collection[Card] = ()

    def person(self, seat: int) -> str:
        return _(_PEOPLE[self.rules._game][(seat - self.seat) % self.rules.players])


class Note(NamedTuple):
    text: str
    style: str = ""  # as Rich names it: "bold" for news, "dim" for a tip


class Refusal(NamedTuple):
    text: str


class Choices(NamedTuple):
    rows: Sequence[tuple[str, str]]  # what to type, and what it means


class Assumed(NamedTuple):
    sentences: Sequence[str]


class Board(NamedTuple):
    """What the user knows of a round. Figures by side have theirs first."""

    chair: Chair
    number: int
    deal: int
    score: BySide
    captured: BySide | None  # None when the user could not say
    points: BySide
    pile: Pile
    hand: tuple[Card, ...]
    gone: tuple[Card, ...]
    bottom: Card | None


class Centre(NamedTuple):
    """The cards that came to light without being played."""

    chair: Chair
    turned: Pile
    face_down: Pile
    bottom: Pile


class Plays(NamedTuple):
    chair: Chair
    plays: Sequence[Fallen]
    first_number: int
    face_down: Pile = ()  # if one of them took those cards, and the user saw them


class TakenBack(NamedTuple):
    entry: Entry | None  # None for a correction


class Corrected(NamedTuple):
    wrong: tuple[Named, ...]
    right: tuple[Named, ...]


class Tallied(NamedTuple):
    chair: Chair
    tally: Tally
    swept: Pile  # as the user named those cards


class MatchScore(NamedTuple):
    """The match, and the round that has just ended if there is one."""

    match: Match
    number: int = 0
    points: BySide | None = None


class Posed(NamedTuple):
    """A position to think about."""

    view: View


class Answered(NamedTuple):
    view: View
    hint: Hint
    why: bool = False


# A search takes time, so a dialogue leaves it to the front end, with the options to pass.


class HintDue(NamedTuple):
    view: View
    options: Mapping[str, Any]
    was_asked: bool


class WhyDue(NamedTuple):
    hint: HintDue


class AnalysisDue(NamedTuple):
    view: View
    request: dict[str, Any]
    is_first: bool
    why: bool = False


class SolutionDue(NamedTuple):
    position: Round | View
    request: dict[str, Any]


class ReviewDue(NamedTuple):
    transcript: "Transcript"
    number: int
    seat: int
    options: Mapping[str, Any]


Event = (
    Note | Refusal | Choices | Assumed | Board | Centre | Plays | TakenBack | Corrected | Tallied
    | MatchScore | Posed | Answered | HintDue | WhyDue | AnalysisDue | SolutionDue | ReviewDue
)  # fmt: skip


class Question(NamedTuple):
    text: str
    is_pause: bool = False  # any line will do: it only keeps the screen from scrolling away


class Reply(NamedTuple):
    events: list[Event]
    question: Question | None  # None when the dialogue has ended
