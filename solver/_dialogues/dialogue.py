"""What every dialogue does with a line.

A command that searches is a generator, and so can be shown in progress and cancelled. A command
may also ask questions before it changes anything. It does not wait for an answer: it is dropped,
and run again from its start with each further line.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from typing import Any, NamedTuple, TypeVar

from pisti_fast import CardError, InputError
from pisti_fast._base.errors import check_type
from pisti_fast._base.language import Message, _, current_language, translated, using_language
from pisti_fast._reading.files import MOST_LINE_BYTES
from pisti_fast._records.ambiguities import SUIT_QUESTIONS
from solver._dialogues.as_json import event_json, question_json
from solver._dialogues.events import Event, Note, Question, refusal
from solver._dialogues.words import nearest_command, split_command, yes_or_no
from solver._runtime.slices import Slices
from solver._runtime.stop import StopFlag

Answer = TypeVar("Answer")
Work = Slices[None] | None  # what a command returns: the search that it has yet to run, if any
Commands = dict[str, Callable[[str], Work]]  # each is given the rest of the line


class Step(NamedTuple):
    """A part of a reply."""

    events: list[Event]
    task: str | None = None  # the search that is running; None in a reply's last step
    progress: float = 1  # the share of that search that is done
    question: Question | None = None  # in the last step, unless the dialogue has ended


class _UnansweredError(Exception):
    """Its argument is the Question."""


class Dialogue(ABC):
    """A line goes in, and events and a question come out, as the JSON of docs/dialogues.md."""

    _help_rows: Sequence[tuple[str, str]]

    def __init__(self) -> None:
        self._language = current_language()
        self._is_done = False
        self._is_stale = True  # whether what was told lags behind how things stand
        self._events: list[Event] = []  # told, and not yet handed out
        self._lines: list[str] = []  # a command, and the answers to its questions so far
        self._lines_read = 0
        self._unanswered: Question | None = None  # of that command
        self._work: Work = None
        self._task = ""  # a command names its search here before it runs it
        self._stop = StopFlag()

    @property
    def name(self) -> str | None:
        """What it is saved as in its store, if anything."""
        return None

    def start(self) -> dict[str, Any]:
        """The first reply. Called again, it repeats the question."""
        return self.send(None)

    def send(self, line: str | None) -> dict[str, Any]:
        """The reply to a line."""
        steps = list(self.steps(line))
        return steps[-1] | {"events": [event for step in steps for event in step["events"]]}

    def steps(self, line: str | None = None) -> Iterator[dict[str, Any]]:
        """The reply to a line, or else the first, in parts of about 50 ms of work each.

        Each has `events`. The last has `question`, and the others `task` and `progress`.
        """
        return (self._as_json(step) for step in self._steps(line))

    def cancel(self) -> None:
        """End the reply in progress at its next step. Any thread may call this."""
        self._stop.set()

    @property
    def _asking(self) -> Question | None:
        """What a line would answer now, even if a search is still running."""
        return None if self._is_done else self._unanswered or self._question()

    def _as_json(self, step: Step) -> Any:
        with using_language(self._language):
            part: dict[str, Any] = {"events": list(map(event_json, step.events))}
            if step.task:
                part |= {"task": step.task, "progress": step.progress}
            else:
                part["question"] = step.question and question_json(step.question)
            return json.loads(json.dumps(translated(part)))  # to plain lists and strings

    def _steps(self, line: str | None) -> Generator[Step, None, None]:
        """As `steps`, with the events as objects. What they tell has been saved."""
        if line is not None:
            check_type("line", line, str)
        if self._work:
            self._work.close()  # its caller left it unfinished
        # Not at the first step, or a `cancel` before that would be lost.
        self._work, self._stop = self._respond(line), StopFlag()
        return self._stepped(self._work, self._stop)

    def _stepped(self, work: Slices[None], stop: StopFlag) -> Generator[Step, None, None]:
        progress = None  # the line itself is acted on even if its search is cancelled
        with closing(work):
            while True:
                with using_language(self._language):  # never across a yield, or it would leak
                    # A hint ends by itself, with its best so far.
                    if progress is not None and stop.is_set() and self._task != "hint":
                        work.close()
                        self._tell(Note(_("Stopped."), "stopped"))
                    progress = next(work, None)
                    events, self._events = [*self._save(), *self._events], []
                    if progress is None:
                        question = self._asking
                        break
                yield Step(events, self._task, progress)
        yield Step(events, question=question)

    def _respond(self, line: str | None) -> Slices[None]:
        if line is not None and not self._is_done:
            if not self._unanswered:
                self._lines = []
            self._unanswered = None
            try:
                yield from self._act(line.strip()) or ()
            except _UnansweredError as unanswered:
                self._unanswered = unanswered.args[0]
        if self._is_stale and not (self._is_done or self._unanswered):
            self._is_stale = False
            yield from self._present() or ()

    def _act(self, line: str) -> Work:
        command = split_command(line)[0]
        if command == "quit":
            self._end()
        elif command == "undo" and self._lines:
            self._tell(refusal(InputError(Message("Nothing was changed."), "withdrawn")))
        else:
            self._lines.append(line)
            self._lines_read = 1
            return self._run(self._lines[0])
        return None

    def _run(self, line: str) -> Slices[None]:
        commands = self._commands()
        name, rest = split_command(line)
        if name is not None and name not in commands:
            message = Message("That command cannot be used here. Type help.")
            self._tell(refusal(InputError(message, "unknown_command")))
            return
        try:
            check_length(line)
            yield from (commands[name](rest) if name else self._enter(line)) or ()
        except InputError as error:
            told = refusal(error, self._advice(error))
            is_no_card = name is None and isinstance(error, CardError)
            if is_no_card and (word := nearest_command(line, [*commands, "quit"])):
                guess = _("That is no card. Did you mean the command {word}?")
                told = told._replace(text=guess.format(word=word))
            self._tell(told)

    def _tell(self, *events: Event) -> None:
        self._events += events

    def _ask(self, question: Question, read: Callable[[str], Answer]) -> Answer:
        """An answer that `read` refuses is explained, and the question is put again."""
        if self._lines_read == len(self._lines):
            raise _UnansweredError(question)
        self._events = []  # they were handed out with this question
        self._lines_read += 1
        try:
            return read(check_length(self._lines[self._lines_read - 1]))
        except InputError as error:
            self._lines.pop()
            self._tell(refusal(error))
            raise _UnansweredError(question) from None

    def _confirm(self, question: Message) -> bool:
        return self._ask(yes_no(question), yes_or_no)

    def _refresh(self, _rest: str = "") -> None:
        self._is_stale = True

    def _end(self) -> None:
        self._is_done = True

    def _save(self) -> Iterable[Note]:
        """Save what has changed, and give any warnings. It is called after every step."""
        return ()

    def _commands(self) -> Commands:
        return {"help": self._help, "show": self._refresh}

    def _help(self, _rest: str, **fields: str) -> None:
        rows = [tuple(_(text).format(**fields) for text in row) for row in self._help_rows]
        self._tell(Note("", "help", {"rows": rows}))

    def _advice(self, error: InputError) -> str:
        """What to do after a refused line."""
        return _("Nothing was changed.")

    def _present(self) -> Work:
        """Tell how things stand, and make whatever moves are not the user's."""
        return None

    def _enter(self, line: str) -> Work:
        """Act on a line that is no command."""
        return None

    @abstractmethod
    def _question(self) -> Question: ...


def yes_no(question: Message) -> Question:
    key = "suit" if question.template in SUIT_QUESTIONS else ""
    return Question("yes_no", f"{question.localized()} {_('(y/n)')}", ("y", "n"), key)


def check_length(line: str) -> str:
    if len(line.encode(errors="replace")) >= MOST_LINE_BYTES:
        message = Message("A line is longer than {limit} bytes.", limit=MOST_LINE_BYTES)
        raise InputError(message, "too_large")
    return line
