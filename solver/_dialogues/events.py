"""All that a dialogue says. An event holds only what the user may see."""

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from pisti_fast import Card, InputError, Match, Round, Rules, Tally, View
from pisti_fast._base.arguments import BySide
from pisti_fast._base.language import N_, Message, _
from pisti_fast._cards.card import CARDS, Named
from pisti_fast._game.origins import Pile
from pisti_fast._game.rules import PLAYS
from pisti_fast._game.sides import against, for_each_side, side_of
from pisti_fast._records.entries import Entry
from pisti_fast._records.format import written
from pisti_fast._records.joining import as_named
from pisti_fast._records.table_state import SeenPlay
from solver._hints.advice import Hint

if TYPE_CHECKING:
    from solver._endings.report import Analysis
    from solver._exact.one_seat import ViewSolution
    from solver._exact.solve import Solution
    from solver._reviews.judge import Judged

# Why a hint is given: the user asked, their turn came, they answered a drill, or they typed `why`.
Occasion = Literal["asked", "turn", "answer", "why"]
Kind = Literal["card", "cards", "number", "figures", "yes_no", "pause", "match_over", "end"]

# Play passes to the right.
_YOU, _RIGHT, _LEFT = N_("You"), N_("Right"), N_("Left")
_PEOPLE = {
    "4": (_YOU, _RIGHT, N_("Partner"), _LEFT),
    "2": (_YOU, N_("Opponent")),
    "3": (_YOU, _RIGHT, _LEFT),
    "4-alone": (_YOU, _RIGHT, N_("Across"), _LEFT),
}
_KEY_NAMES = {
    "round": N_("the number of the round"),
    "deal": N_("the number of the deal"),
    "turn": N_("the seat to play"),
    "seat": N_("the seat to play"),
    "pile": N_("the pile"),
    "pile_size": N_("the size of the pile"),
    "captured": N_("the cards captured"),
    "points": N_("the points"),
    "score": N_("the match score"),
    "scores": N_("the match score"),
}


class Chair(NamedTuple):
    """Where the user sits in a round, and how they named its cards."""

    rules: Rules
    seat: int
    rank_only: Collection[Card] = ()

    def called(self, seat: int) -> Message:
        return Message(_PEOPLE[self.rules._game][(seat - self.seat) % self.rules.players])

    def person(self, seat: int) -> str:
        return self.called(seat).localized()

    def is_ours(self, seat: int) -> bool:
        return side_of(self.rules, seat) == side_of(self.rules, self.seat)

    @property
    def sides(self) -> list[str]:
        """Their headings, the user's first."""
        if self.rules.sides == 2:
            return [_("Us"), _("Them")]
        return [self.person(self.seat + on) for on in range(self.rules.sides)]

    def written(self, card: Card | None) -> str:
        """As JSON writes it, and without its suit if the user gave none."""
        return written(as_named(card, self.rank_only))


class Note(NamedTuple):
    """An event whose `data` is JSON already. A front end shows its text, and any `rows`."""

    text: str
    type: str = "note"
    data: Mapping[str, Any] = {}


class Refusal(NamedTuple):
    code: str
    error: str  # in English
    text: str  # in the dialogue's language, with what to do


class Board(NamedTuple):
    """What the user knows of a round. Figures by side have theirs first."""

    chair: Chair
    number: int
    ply: int
    score: BySide
    captured: BySide | None  # None when the user could not say
    points: BySide
    pile: Pile
    hand: tuple[Card, ...]
    seen: tuple[Card, ...]  # of the captured cards
    bottom: Card | None
    plays: Sequence[SeenPlay]  # the latest, as far as their order is known
    counts: bool = True  # if not, it has only what a real table shows

    @property
    def deal(self) -> int:
        return self.chair.rules._state.deal_at(self.ply)

    @property
    def turn(self) -> int | None:
        """The seat to move, until the last card has been played."""
        return self.chair.rules._state.seat_at(self.ply) if self.ply < PLAYS else None

    @property
    def held(self) -> tuple[int, ...]:
        """How many cards each seat holds, from seat 1 on."""
        rules, turn = self.chair.rules, self.turn
        size = rules._state.hand_size_at(self.ply) if turn else 0
        return tuple(size - (seat < (turn or 0)) for seat in range(1, rules.players + 1))

    @property
    def out(self) -> list[Card]:
        """The cards that have not turned up."""
        placed = {*self.pile, *self.hand, *self.seen}
        return [card for card in CARDS if card not in placed]


class Centre(NamedTuple):
    """The cards that came to light without being played."""

    chair: Chair
    turned: Pile
    face_down: Pile
    bottom: Pile


class Plays(NamedTuple):
    chair: Chair
    plays: Sequence[SeenPlay]
    first_number: int
    face_down: Pile = ()  # if one of them took those cards, and the user saw them
    board: Board | None = None  # after them, in a match against the engine


class Shown(NamedTuple):
    """The start of a round, to be watched once at a set pace."""

    start: Pile
    boards: Sequence[Board]  # before the first play, and after each
    seconds: float  # for each


class TakenBack(NamedTuple):
    entry: Entry | None  # None for a correction


class Corrected(NamedTuple):
    wrong: tuple[Named, ...]
    right: tuple[Named, ...]


class Tallied(NamedTuple):
    chair: Chair
    tally: Tally
    swept: Pile  # as the user named those cards
    is_real: bool = False  # of a round at a real table


class MatchScore(NamedTuple):
    """The match, and the round that has just ended if there is one."""

    match: Match
    number: int = 0
    points: BySide | None = None

    @property
    def text(self) -> str:
        if self.points is None:
            return match_result(self.match)
        won = for_each_side(self.points).localized()
        result = _("Round {number}: {points}.").format(number=self.number, points=won)
        return f"{result} {match_result(self.match)}"


class Posed(NamedTuple):
    """A position to think about."""

    view: View


class Hinted(NamedTuple):
    view: View
    hint: Hint
    occasion: Occasion


class Analysed(NamedTuple):
    view: View
    analysis: "Analysis"
    is_repeat: bool = False  # an earlier one of this exploration has said what the figures mean
    why: bool = False


class Solved(NamedTuple):
    position: Round | View
    solution: "Solution | ViewSolution"
    request: dict[str, Any]


class Reviewed(NamedTuple):
    judged: "Judged"
    number: int  # of the round
    seat: int


Event = (
    Note | Refusal | Board | Centre | Plays | Shown | TakenBack | Corrected | Tallied
    | MatchScore | Posed | Hinted | Analysed | Solved | Reviewed
)  # fmt: skip


class Question(NamedTuple):
    kind: Kind
    text: str
    options: Sequence[str] = ()  # lines that can be sent back as they are
    key: str = ""  # what is asked for, by its name in a position
    seat: int = 0  # whose card is asked for
    is_pause: bool = False  # any line will do: it only keeps a screen from scrolling away
    # Of cards at a real table: how many of each may be named, as ranks and the two that score.
    left: Mapping[str, int] = {}
    wanted: int = 0  # how many cards, if that is fixed
    needs: str = ""  # one that must be among them
    default: str = ""  # the answer that an empty line stands for


def pause(text: str) -> Question:
    return Question("pause", text, ("",), is_pause=True)


def count_question(text: Message, most: int) -> Question:
    return Question("number", text.localized(), [*map(str, range(most + 1))], "out")


def count_verdict(said: int, out: int, seen: Sequence[Card]) -> Note:
    text = (
        Message("Right!") if said == out else Message("No: {out}, not {said}.", out=out, said=said)
    )
    if said != out and seen:
        text = Message("{first} You have seen {cards}.", first=text, cards=list(seen))
    return Note(text.localized(), "answer", {"right": said == out, "said": said, "out": out})


def line_note(position: Round | View) -> Note:
    return Note(line := position.to_line(), "line", {"line": line})


def warning(message: Message, code: str) -> Note:
    return Note(message.localized(), "warning", {"code": code})


def refusal(error: InputError, advice: str = "") -> Refusal:
    return Refusal(error.code, str(error), f"{_explained(error)} {advice}".rstrip())


def _explained(error: InputError) -> str:
    """The error without the keys of a position, which mean nothing at a prompt."""
    message = error.message
    if (error.code, error.field) == ("bad_count", "captured"):
        return _(
            "The cards cannot have been shared so: a capture takes at least two, "
            "and whoever captured last has some."
        )
    if isinstance(message, Message) and (name := _KEY_NAMES.get(str(message.fields.get("key")))):
        text = Message(message.template, **message.fields | {"key": _(name)}).localized()
        return text[0].upper() + text[1:]
    return error.localized()


def keys_in_words(sentence: str) -> str:
    """A sentence that lists keys of a position, for somebody who has not typed any."""
    if not (
        isinstance(sentence, Message) and isinstance(keys := sentence.fields.get("keys"), list)
    ):
        return sentence
    named = [Message(_KEY_NAMES.get(str(key), str(key))) for key in keys]
    return Message(sentence.template, **sentence.fields | {"keys": named})


def match_result(standing: Match) -> str:
    """The user is player 1."""
    scores, winner = standing.scores, standing.winner
    if winner is None:
        return _("Match: {score}.").format(score=for_each_side(scores).localized())
    if len(scores) == 2:
        text = _("We win the match, {score}!") if winner == 1 else _("They win the match, {score}.")
        return text.format(score=against(sorted(scores, reverse=True)).localized())
    text = (
        _("You win the match: {score}!") if winner == 1 else _("{person} wins the match: {score}.")
    )
    person = Chair(standing.rules, 1).person(winner)
    return text.format(person=person, score=for_each_side(scores).localized())
