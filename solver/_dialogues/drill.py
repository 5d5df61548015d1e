"""The dialogue of `pisti drill`."""

from collections import deque
from collections.abc import Iterator, Sequence
from datetime import datetime

from pisti_fast import Card, InputError, Rules, View, read_view
from pisti_fast._base.language import Message, _
from pisti_fast._cards.card import names
from pisti_fast._game.rules import RULE_KEYS
from solver._dialogues import events
from solver._dialogues.dialogue import Commands, Dialogue, Work
from solver._dialogues.engine_match import card_typed
from solver._dialogues.help import DRILL_HELP
from solver._dialogues.mistakes import mistakes_in
from solver._dialogues.saving import ProgressSaver
from solver._drills.positions import (
    Criteria,
    Generated,
    answer_to,
    generated,
    likely_kind,
    line_of,
    right_cards,
)
from solver._drills.progress import Drill, day_of
from solver._hints.advice import Cause, Hint
from solver._hints.causes.search import causes_of
from solver._hints.wording import named
from solver._reviews.grades import loss_of, reason_against
from solver._reviews.kinds import KINDS, kind_of_mistake
from solver._runtime.figures import json_fields
from solver._runtime.slices import Slices
from solver._service.requests import Request, options
from solver._service.review_requests import ListedRound, judge_for
from solver._strategies.registry import read_seed


class DrillDialogue(Dialogue):
    """Sets `count` of the drills, and then once more each that was missed."""

    _help_rows = DRILL_HELP

    def __init__(
        self,
        saver: ProgressSaver,
        rounds: Sequence[ListedRound] | None,
        request: Request,
        views: Sequence[View] = (),
    ) -> None:
        """The drills are the user's mistakes in `rounds`, or `views`; or those due and new ones."""
        super().__init__()
        self._task = "drill"
        self.saver, self.today = saver, day_of(datetime.now())
        self.has_begun = rounds is None  # or it has yet to find a mistake to set
        self.next_index: int | None = None  # the deck after that of the last new drill answered
        self._request, self._count = request, request["count"]
        self._criteria = Criteria(**options(request, *Criteria._fields))
        # Drills, and between them the progress of searches. It outlives a cancelled reply.
        self._drills = self._due_and_new() if rounds is None else self._own_mistakes(rounds)
        if views:
            self._drills, self._count = self._given(views), len(views)
        self._indices: dict[str, int] = {}  # of each new drill's deck, by its position
        self._missed: deque[Drill] = deque()
        self._now: Drill | None = None  # None while the next is being found
        self._latest_answer: events.Hinted | None = None
        self._is_answered, self._is_repeat = True, False
        self._asked = self._right = 0

    @property
    def name(self) -> str | None:
        return str(self.saver.file.name)

    def _due_and_new(self) -> Iterator[Drill | float]:
        self._tell(*self.saver.save())  # which warns now if the file is full
        rules, due = Rules.from_position(self._request), self.saver.content.due(self.today)
        if options(self._request, *RULE_KEYS):
            due = [drill for drill in due if read_view(drill.position).rules._game == rules._game]
        for drill in due:
            if (yield from self._criteria.admits(read_view(drill.position), drill.kind)):
                yield drill
        kept = {drill.position for drill in self.saver.content.drills}
        seed, first = read_seed(self._request.get("seed")), self._request.get("index", 0)
        for found in generated(self._criteria, rules, seed, first):
            if not isinstance(found, Generated):
                yield found
            elif found.drill.position not in kept:
                self._indices[found.drill.position] = found.deck
                yield found.drill

    def _given(self, views: Sequence[View]) -> Iterator[Drill | float]:
        for view in views:
            advice = yield from answer_to(view := read_view(line_of(view)))
            yield Drill(line_of(view), likely_kind(view, advice), own=True)

    def _own_mistakes(self, rounds: Sequence[ListedRound]) -> Iterator[Drill | float]:
        self._task, cause = "review", self._criteria.cause
        judge = judge_for(self._request | {"causes": cause is not None})
        finding = mistakes_in(rounds, judge, self.saver.content, self.today, cause)
        due, new, warnings = yield from finding
        self._tell(*warnings, *self.saver.save(lambda kept: kept.with_drills(new)))
        self._task, drills, criteria = "drill", [], self._criteria._replace(cause=None)
        for drill in due + new:
            if (yield from criteria.admits(read_view(drill.position), drill.kind)):
                drills.append(drill)
        self._count, self.has_begun = min(self._count, len(drills)), bool(drills)
        if not drills:
            self._tell(events.warning(Message("No mistake of yours there is due."), "none_due"))
        yield from drills

    def _commands(self) -> Commands:
        commands = super()._commands() | {"played": self._enter, "why": self._why}
        commands["skip"] = lambda _rest: (
            self._enter("") if self._is_answered else self._answer(None)
        )
        if self._now:
            commands["line"] = lambda _rest: self._tell(events.line_note(self._view))
        return commands

    @property
    def _view(self) -> View:
        assert self._now is not None
        return read_view(self._now.position)

    @property
    def _is_at_end(self) -> bool:
        return self._asked == self._count and not self._missed

    def _present(self) -> Slices[None]:
        if self._now is None:
            drill = yield from self._next_drill()
            self._is_repeat = drill is None
            if drill is None and not self._missed:
                self._finish()
                return
            self._now, self._is_answered = drill or self._missed.popleft(), False
        place = {"number": self._asked + (not self._is_answered), "count": self._count}
        title = _("Once more") if self._is_repeat else _("Drill {number} of {count}")
        if self._now.own:
            title += ", " + _("from a game of yours")
        data = place | {"repeat": self._is_repeat, "own": self._now.own}
        self._tell(events.Note(title.format(**place), "drill", data), events.Posed(self._view))

    def _next_drill(self) -> Slices[Drill | None]:
        for found in self._drills if self._asked < self._count else ():
            if isinstance(found, Drill):
                return found
            yield found
        return None

    def _question(self) -> events.Question:
        if not self._is_answered:
            view = self._view
            return events.Question("card", _("Your card"), names(view.hand), "played", view.seat)
        if self._is_at_end:  # no pause, as a pipe would skip it and could not ask why
            return events.Question("end", _("Enter to go on"), ("",))
        return events.pause(_("Enter to go on"))

    def _enter(self, line: str) -> Work:
        if self._is_answered:
            self._now = None
            self._refresh()
        elif line == "?":
            self._help(line)
        elif card := card_typed(line, self._view.hand, self._confirm):
            return self._answer(card)
        return None

    def _answer(self, card: Card | None) -> Slices[None]:
        assert self._now is not None
        drill, view = self._now, self._view
        advice = yield from answer_to(view, causes=True)
        is_right = card in right_cards(advice)
        causes = () if card is None or is_right else (yield from causes_of(view, advice, card, 1))
        self._tell(*self.saver.save(lambda kept: kept.answered(drill, is_right, self.today)))
        self._latest_answer = events.Hinted(view, advice, "answer")
        self._tell(*_verdict(view, card, advice, is_right, causes), self._latest_answer)
        self._is_answered = True
        if drill.position in self._indices:
            self.next_index = max(self.next_index or 0, self._indices[drill.position] + 1)
        if not self._is_repeat:
            self._asked, self._right = self._asked + 1, self._right + is_right
            self._missed += [] if is_right else [drill]
        if self._is_at_end:
            self._tell_result()

    def _why(self, _rest: str) -> None:
        if self._latest_answer is None:
            raise InputError(Message("Answer first, or type skip."))
        if not self._is_answered:
            self._tell(events.Note(_("Of the drill that you answered last:"), "heading"))
        self._tell(self._latest_answer._replace(occasion="why"))

    def _finish(self) -> None:
        if self._asked < self._count:
            self._tell(events.Note(_("No more positions of that sort were found.")))
            self._tell_result()
        self._end()

    def _end(self) -> None:
        super()._end()
        self._tell(*self.saver.save() if self.has_begun else ())

    def _tell_result(self) -> None:
        if self._asked:
            result = {"right": self._right, "asked": self._asked}
            text = _("{right} of {asked} right at the first try.").format(**result)
            self._tell(events.Note(text, "result", result))


def _verdict(
    view: View, card: Card | None, advice: Hint, is_right: bool, causes: Sequence[Cause]
) -> Iterator[events.Note]:
    """`card` is None if the drill was skipped."""
    data = {"card": card and str(card), "right": is_right}
    if card is None or is_right:
        yield events.Note(_("Right!") if is_right else "", "answer", data)
        return
    loss = loss_of(card, advice)
    said = Message(
        "{card} loses {loss}. {better} is better. {reason}",
        card=named(view, card),
        loss=loss.in_words(),
        better=named(view, loss.best),
        reason=reason_against(card, loss, view, advice, causes),
    )
    kind = kind_of_mistake(view, card, loss.best, advice)
    yield events.Note(
        said.localized(), "answer", data | {"kind": kind, "causes": [*map(json_fields, causes)]}
    )
    name, lesson = KINDS[kind]
    if lesson:
        yield events.Note(f"{_(name)}. {_(lesson)}")
