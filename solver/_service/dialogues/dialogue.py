"""What every dialogue does with a line.

A command may ask questions before it changes anything. It does not wait for an answer: it is
dropped, and run again from its start with each further line.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from pisti_fast import CardError, InputError
from pisti_fast._base.arguments import example_by_side, read_int
from pisti_fast._base.language import N_, Message, _
from pisti_fast._game.history import PastRound
from pisti_fast._game.sides import order_of_sides
from pisti_fast._records.saved import SavedMatch
from solver._reviews.judge import read_judge
from solver._reviews.transcripts import of_saved
from solver._service.dialogues.events import (
    Chair,
    Choices,
    Event,
    MatchScore,
    Note,
    Question,
    Refusal,
    Reply,
    ReviewDue,
)
from solver._service.dialogues.words import nearest_command, split_command, split_round, yes_or_no

M = TypeVar("M", bound=SavedMatch)
Answer = TypeVar("Answer")

_KEY_NAMES = {
    "round": N_("the number of the round"),
    "deal": N_("the number of the deal"),
    "turn": N_("the seat to play"),
    "pile": N_("the pile"),
    "pile_size": N_("the size of the pile"),
    "captured": N_("the cards captured"),
    "points": N_("the points"),
    "score": N_("the match score"),
    "scores": N_("the match score"),
}


class _UnansweredError(Exception):
    """Its argument is the text of a question."""


def explained(error: InputError) -> str:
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


class Dialogue(ABC):
    def __init__(self) -> None:
        self._is_done = False
        self._is_stale = True  # whether what was said lags behind how things stand
        self._events: list[Event] = []
        self._lines: list[str] = []  # a command, and the answers to its questions so far
        self._lines_read = 0

    def start(self) -> Reply:
        """How things stand, and the first question."""
        if self._is_stale and not self._is_done:
            self._is_stale = False
            self._present()
        return self._reply(None if self._is_done else self._question())

    def apply(self, line: str) -> Reply:
        """Act on the answer to the last question."""
        try:
            self._act(line.strip())
        except _UnansweredError as unanswered:
            return self._reply(Question(unanswered.args[0]))
        self._lines = []
        return self.start()

    def tell(self, *events: Event) -> None:
        self._events += events

    def ask(self, text: str, read: Callable[[str], Answer]) -> Answer:
        """An answer that `read` refuses is explained, and the question is put again."""
        if self._lines_read == len(self._lines):
            raise _UnansweredError(text)
        self._events = []  # they were given with this question
        self._lines_read += 1
        try:
            return read(self._lines[self._lines_read - 1])
        except InputError as error:
            self._lines.pop()
            self.tell(Refusal(explained(error)))
            raise _UnansweredError(text) from None

    def confirm(self, question: Message) -> bool:
        return self.ask(f"{question.localized()} {_('(y/n)')}", yes_or_no)

    @abstractmethod
    def _present(self) -> None:
        """Tell how things stand, and make whatever moves are not the user's."""

    @abstractmethod
    def _question(self) -> Question: ...

    @abstractmethod
    def _enter(self, line: str) -> None:
        """Act on a line that is no command."""

    def _commands(self) -> dict[str, Callable[[str], None]]:
        return {"help": self._help, "show": self._refresh}

    def _advice(self, error: InputError) -> str:
        """What to do after a refused line."""
        return _("Nothing was changed.")

    def _act(self, line: str) -> None:
        command = split_command(line)[0]
        if command == "quit":
            self._is_done = True
        elif command == "undo" and self._lines:
            self.tell(Refusal(_("Nothing was changed.")))
        else:
            self._lines.append(line)
            self._lines_read = 1
            self._run(self._lines[0])

    def _run(self, line: str) -> None:
        commands = self._commands()
        name, rest = split_command(line)
        try:
            if name is None:
                self._enter(line)
            elif name in commands:
                commands[name](rest)
            else:
                self.tell(Refusal(_("That command cannot be used here. Type help.")))
        except InputError as error:
            problem = f"{explained(error)} {self._advice(error)}"
            is_no_card = name is None and isinstance(error, CardError)
            if is_no_card and (word := nearest_command(line, [*commands, "quit"])):
                problem = _("That is no card. Did you mean the command {word}?").format(word=word)
            self.tell(Refusal(problem))

    def _reply(self, question: Question | None) -> Reply:
        events, self._events = self._events, []
        return Reply(events, question)

    def _refresh(self, _rest: str = "") -> None:
        self._is_stale = True

    @abstractmethod
    def _help(self, _rest: str) -> None: ...


class MatchDialogue(Dialogue, Generic[M]):
    HELP: ClassVar[Sequence[tuple[str, str]]]  # what to type and what it does, untranslated

    def __init__(self, match: M) -> None:
        super().__init__()
        self.match = match
        self.has_begun = True  # whether `match` is the user's, and not just a default

    def _help(self, _rest: str) -> None:
        rules = self.match.rules
        fields = {"figures": example_by_side(rules.sides), "sides": order_of_sides(rules)}
        self.tell(Choices([(_(a).format(**fields), _(b).format(**fields)) for a, b in self.HELP]))

    def _review(
        self, text: str, search: Mapping[str, Any], earlier: tuple[PastRound, ...] = ()
    ) -> None:
        """The user's plays in the round that `text` names, or else in the last to be finished."""
        finished = len(self.match.rounds) - (self.match.current.points is None)
        if not finished:
            raise InputError(_("No round has been finished yet."))
        number = read_int("round", split_round(text)[0] or text or finished, 1, finished)
        seat, whole = self.match.rounds[number - 1].seat, of_saved(self.match, number, earlier)
        if not whole or not (own := whole.narrowed(seat, None)).turns:
            raise InputError(
                _("The record of round {number} has none of your plays.").format(number=number)
            )
        read_judge(**search)
        self.tell(ReviewDue(own, number, seat, search))

    def _announce_end(self) -> None:
        if not any(isinstance(event, MatchScore) for event in self._events):
            self.tell(MatchScore(self.match.standing))
        self.tell(Note(_("Type review to go over it, undo to go back, or quit."), "dim"))

    def _announce_round(self, chair: Chair) -> None:
        heading = _("Round {number}. Dealer: {dealer}. First to play: {first}.").format(
            number=len(self.match.rounds),
            dealer=chair.person(chair.rules.players),
            first=chair.person(1),
        )
        self.tell(Note(heading, "bold"))
