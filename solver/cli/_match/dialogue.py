"""The loop that both commands share: read a line, act on it, save, and show the table."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, TypeVar

from rich.text import Text

from pisti_fast import CardError, InputError
from pisti_fast._i18n import Message, _
from solver.cli._failures import DONE, FAILED
from solver.cli._match.prompt import Prompt
from solver.cli._match.saving import Saver
from solver.cli._match.words import nearest_command, split_command, yes_or_no
from solver.cli._screen import console, labelled, printable, show
from solver.table._match import SavedMatch

M = TypeVar("M", bound=SavedMatch)


class CancelledError(Exception):
    """The user answered a question with `undo`."""


def explain(problem: str) -> None:
    console(stderr=True).print(Text(printable(problem), "yellow"))


def answer(prompt: Prompt, label: str) -> str:
    """The reply to a question that arose from a line; `undo` drops that line."""
    line = prompt.read(label)
    command = split_command(line)[0]
    if command == "quit":
        raise EOFError
    if command == "undo":
        raise CancelledError
    return line


def confirm(prompt: Prompt, question: str) -> bool:
    label = f"{question.localized() if isinstance(question, Message) else question} {_('(y/n)')}"
    while (reply := yes_or_no(answer(prompt, label))) is None:
        explain(_("Answer y or n, or type undo to drop the line."))
    return reply


class Dialogue(ABC, Generic[M]):
    HELP: ClassVar[Sequence[tuple[str, str]]]  # what to type and what it does, untranslated

    def __init__(self, match: M, saver: Saver, prompt: Prompt) -> None:
        self.match = match
        self.prompt = prompt
        self._saver = saver
        self._stale = True  # whether the screen lags behind the match
        self.is_done = False

    @abstractmethod
    def present(self) -> None:
        """Show how things stand, and make whatever moves are not the user's."""

    @abstractmethod
    def label(self) -> str:
        """What the prompt asks for."""

    @abstractmethod
    def enter(self, line: str) -> None:
        """Act on a line that is no command."""

    def commands(self) -> dict[str, Callable[[str], None]]:
        return {"help": self._help, "quit": self._quit, "show": self.refresh}

    def run(self) -> int:
        """Go on until the match or the input ends, and return the exit status."""
        try:
            while not self.is_done:
                if self._stale:
                    self._stale = False
                    self.present()
                else:
                    self._act(self.prompt.read(self.label()))
        except EOFError:
            pass
        finally:
            self._saver.farewell(self.match)
        return FAILED if self._saver.has_failed else DONE

    def commit(self, match: M) -> None:
        """Make this the match, and save it."""
        self.match = match
        self._saver.save(match)

    def refresh(self, _rest: str = "") -> None:
        self._stale = True

    def confirm(self, question: str) -> bool:
        return confirm(self.prompt, question)

    def _act(self, line: str) -> None:
        commands = self.commands()
        name, rest = split_command(line)
        try:
            if name is None:
                self.enter(line)
            elif name in commands:
                commands[name](rest)
            else:
                explain(_("That command cannot be used here. Type help."))
        except CancelledError:
            explain(_("Nothing was changed."))
        except InputError as error:
            word = nearest_command(line, commands) if isinstance(error, CardError) else None
            if word and name is None:
                explain(_("That is no card. Did you mean the command {word}?").format(word=word))
            else:
                explain(f"{error.localized()} {self.advice(error)}")

    def advice(self, error: InputError) -> str:
        """What to do after a refused line."""
        return _("Nothing was changed.")

    def _help(self, _rest: str) -> None:
        show(labelled((_(typed), _(meaning)) for typed, meaning in self.HELP))

    def _quit(self, _rest: str) -> None:
        self.is_done = True
