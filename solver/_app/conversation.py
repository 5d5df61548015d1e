"""A dialogue that is stepped a little at each request, with what it has said."""

import hashlib
import secrets
from collections import deque
from collections.abc import Iterator, Mapping
from time import perf_counter
from typing import Any, TypeVar

from pisti_fast._base.language import _
from pisti_fast._records.format import match_text
from solver._app.exchange import Notice, Request
from solver._app.keypad import may_pick
from solver._dialogues.dialogue import Dialogue, Step
from solver._dialogues.events import Event, Hinted, Note, Plays, Question, Refusal
from solver._dialogues.match import MatchDialogue
from solver._dialogues.table_events import is_answered_by
from solver._runtime.slices import SLICE_SECONDS

E = TypeVar("E")

_PATIENCE_SECONDS = 3


class Conversation:
    def __init__(self, dialogue: Dialogue) -> None:
        self.dialogue = dialogue
        self.events: list[Event] = []  # since the latest line
        self.task: str | None = None  # the search that is running
        self.progress: float | None = None
        self._history: deque[Event] = deque(maxlen=64)
        self._steps: Iterator[Step] = iter(())
        self._mark, self._stepped_at = "", 0.0

    @property
    def question(self) -> Question | None:
        return self.dialogue._asking

    @property
    def stamp(self) -> str:
        return self._mark

    @property
    def is_abandoned(self) -> bool:
        """Whether a search was left waiting, while the time allowed for it ran on."""
        return bool(self.task) and perf_counter() > self._stepped_at + _PATIENCE_SECONDS

    @property
    def refusal(self) -> Refusal | None:
        """Of the latest line. To withdraw a line is no fault."""
        return next((each for each in self.all(Refusal) if each.code != "withdrawn"), None)

    def all(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    def notes(self, *types: str) -> list[Note]:
        return [note for note in self.all(Note) if note.type in types]

    def latest(self, kind: type[E], note_type: str = "") -> E | None:
        """Even if it came before the latest line."""
        found = (event for event in reversed(self._history) if isinstance(event, kind))
        return next((each for each in found if getattr(each, "type", "") == note_type), None)

    def send(self, line: str | None) -> None:
        """Any search is dropped. The line is acted on, and one slice of its own search is run."""
        self.events, self._steps = [], self.dialogue._steps(line)
        self._mark = secrets.token_hex(8)
        self._step()

    def go_on(self) -> None:
        until = perf_counter() + SLICE_SECONDS
        while self.task and perf_counter() < until:
            self._step()

    def serve(self, request: Request) -> Notice | None:
        """Act on a tap, or else go on with any search. A tap on an outdated page is refused."""
        if "stop" in request.fields:
            self.dialogue.cancel()
            self.go_on()
        elif not request.fields:
            self.go_on()
        elif request.stamp != self.stamp:
            return Notice(
                _("That page was out of date, so nothing was changed. This is the latest.")
            )
        else:
            self._act(request)
            if self.task != "hint":  # the next card must not wait for one
                self.go_on()
        return request.notice

    def _act(self, request: Request) -> None:
        self.send(f"{request.fields.get('line', '')} {request.figures('figure')}")

    def _step(self) -> None:
        self.task = self.progress = None  # and so it stays, if the step raises
        step = next(self._steps)
        self._stepped_at = perf_counter()
        self.events += step.events
        self._history += step.events
        if step.task:
            self.task, self.progress = step.task, step.progress


class MatchConversation(Conversation):
    dialogue: MatchDialogue[Any]

    def __init__(self, dialogue: MatchDialogue[Any], settings: Mapping[str, Any]) -> None:
        super().__init__(dialogue)
        self.settings = settings  # with which the dialogue was opened
        self.picked: list[str] = []  # towards a question for several cards
        self.unshown: list[Plays] = []
        self._hinted: tuple[object, Hinted] | None = None  # with the match that it was given for

    @property
    def stamp(self) -> str:
        """The same for the same state, so that a page outlives a restart."""
        pending = self.dialogue._lines if self.dialogue._unanswered else []
        state = repr((match_text(self.dialogue.match), pending, self.picked))
        return hashlib.sha256(state.encode()).hexdigest()[:16]

    @property
    def is_unsaved(self) -> bool:
        return self.dialogue.saver.has_failed

    @property
    def hinted(self) -> Hinted | None:
        return self._hinted[1] if self._hinted and self._hinted[0] == self.dialogue.match else None

    @property
    def left(self) -> Mapping[str, int]:
        """As the question has it, unless the last place must be kept for the bottom card."""
        question = self.question
        assert question is not None
        is_due = question.needs and question.needs not in self.picked
        is_last = len(self.picked) + 1 == question.wanted
        return {question.needs: 1} if is_due and is_last else question.left

    def send(self, line: str | None) -> None:
        super().send(line)
        # The two cards that score have keys of their own, so a bare rank is never one of them.
        while self.question and self.question.key == "suit":
            super().send("n")
        question = self.question
        is_listed = question and question.kind == "cards" and question.default != "-"
        self.picked = question.default.split() if question and is_listed else []

    def _act(self, request: Request) -> None:
        fields, question = request.fields, self.question
        assert question is not None
        if "unpick" in fields:
            self.picked = [
                card for at, card in enumerate(self.picked) if str(at) != fields["unpick"]
            ]
        elif "pick" in fields:
            self.picked += [fields["pick"]] * may_pick(fields["pick"], self.left, self.picked)
            if is_answered_by(question, self.picked):
                self.send(", ".join(self.picked))
        elif fields.get("line") == "names":
            chairs = range(self.dialogue.match.rules.players - 1)
            self.send("names " + ",".join(fields.get(f"name{at}", "") or "-" for at in chairs))
        elif "done" in fields:
            is_unchanged = " ".join(self.picked) == question.default
            self.send("" if is_unchanged else ", ".join(self.picked) or "-")
        else:
            if request.path[2:] and self.dialogue._unanswered:  # a menu's command is no answer
                self.send("undo")
            super()._act(request)

    def _step(self) -> None:
        told = len(self.events)
        super()._step()
        for event in self.events[told:]:
            if isinstance(event, Plays) and event.board:
                self.unshown.append(event)
            elif isinstance(event, Hinted):
                self._hinted = self.dialogue.match, event
