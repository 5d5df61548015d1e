"""The dialogue of `pisti count`."""

from pisti_fast import Rules
from pisti_fast._base.arguments import read_int
from pisti_fast._base.language import Message, _
from pisti_fast._reading.past_round import past_round
from solver._dialogues import events
from solver._dialogues.boards import as_at_a_table, boards_along
from solver._dialogues.dialogue import Dialogue
from solver._dialogues.help import COUNT_HELP
from solver._dialogues.saving import ProgressSaver
from solver._drills.counting import LEVELS, Exercise, exercise
from solver._service.requests import Request
from solver._strategies.registry import read_seed


class CountingDialogue(Dialogue):
    """Each exercise is announced, shown on Enter, and then asked about."""

    _help_rows = COUNT_HELP

    def __init__(self, saver: ProgressSaver, request: Request) -> None:
        super().__init__()
        self.saver, self._count, self._pace = saver, request["count"], request.get("pace")
        self._rules, self._seed = Rules.from_position(request), read_seed(request.get("seed"))
        self._level = request.get("level", saver.content.counting.level)
        self._now: Exercise | None = None  # once it has been shown
        self._asked = self._right = 0

    @property
    def name(self) -> str | None:
        return str(self.saver.file.name)

    def _present(self) -> None:
        if self._now is None and self._asked < self._count:
            place = {"number": self._asked + 1, "count": self._count, "level": self._level}
            title = _("Count {number} of {count}, at level {level} of {levels}")
            self._tell(
                events.Note(title.format(**place, levels=len(LEVELS)), "drill", place),
                events.Note(_(LEVELS[self._level - 1].watch), "heading"),
            )

    def _question(self) -> events.Question:
        if self._now:
            return events.count_question(self._now.question, len(self._now.asked))
        if self._asked == self._count:
            return events.Question("end", _("Enter to go on"), ("",))
        return events.pause(_("Enter to see the cards"))

    def _enter(self, line: str) -> None:
        if self._now:
            self._answer(self._now, read_int(Message("The count"), line, 0, len(self._now.asked)))
        elif self._asked == self._count:
            self._end()
        else:
            self._show(exercise(self._level, self._rules, self._seed, self._asked))

    def _show(self, now: Exercise) -> None:
        self._now, chair = now, events.Chair(self._rules, 1)
        boards = boards_along(past_round(now.round, 1), chair, 0, ())
        shown = [as_at_a_table(board)._replace(hand=(), bottom=None) for board in boards]
        self._tell(
            events.Shown(now.round.start, shown, self._pace or LEVELS[self._level - 1].seconds)
        )

    def _answer(self, now: Exercise, said: int) -> None:
        level, is_right = self._level, said == now.answer
        self._tell(
            events.count_verdict(said, now.answer, now.fallen),
            *self.saver.save(
                lambda kept: kept._replace(counting=kept.counting.answered(level, is_right))
            ),
        )
        self._now, self._level = None, self.saver.content.counting.level
        self._asked, self._right = self._asked + 1, self._right + is_right
        if self._asked == self._count:
            result = {"right": self._right, "asked": self._asked, "level": self._level}
            text = _("{right} of {asked} right. You are at level {level}.").format(**result)
            self._tell(events.Note(text, "result", result))
        self._refresh()
