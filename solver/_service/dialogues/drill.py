"""The dialogue of `pisti drill`."""

from collections import deque
from collections.abc import Callable, Iterator
from datetime import date
from itertools import islice

from pisti_fast import Card, InputError, View, read_view
from pisti_fast._base.language import N_, Message, _
from solver._drills.progress import Drill, Progress
from solver._drills.setting import answer_to, right_cards
from solver._hints.wording import named
from solver._reviews.grades import loss_of, reason_against
from solver._reviews.kinds import KINDS, kind_of_mistake
from solver._service.dialogues import events
from solver._service.dialogues.dialogue import Dialogue
from solver._service.dialogues.engine_match import card_meant
from solver._service.dialogues.words import typed_known

Change = Callable[[Progress], Progress]

_HELP = (
    (N_("7H, 7 of hearts, 7"), N_("your answer")),
    (N_("skip"), N_("see the answer; it counts as missed")),
    (N_("why"), N_("who probably holds what, and where the values come from")),
    (N_("show"), N_("the position again")),
    (N_("line"), N_("the position as one short line, to pass on")),
    (N_("quit"), N_("leave; your progress is saved after every answer")),
)


class DrillDialogue(Dialogue):
    """Sets `count` of the drills, and then once more each that was missed."""

    def __init__(self, drills: Iterator[Drill], count: int, today: date) -> None:
        super().__init__()
        self.changes: list[Change] = []  # for the front end to save, and then clear
        self.answered: list[str] = []  # the positions
        self._drills, self._count, self._today = islice(drills, count), count, today
        self._missed: deque[Drill] = deque()
        self._now: tuple[Drill, View] | None = None
        self._is_answered = self._is_repeat = False
        self._asked = self._right = 0

    def _commands(self) -> dict[str, Callable[[str], None]]:
        return super()._commands() | {
            "played": self._enter,
            "skip": lambda _rest: self._go_on() if self._is_answered else self._answer(None),
            "why": self._why,
            "line": lambda _rest: self.tell(events.Note(self._view.to_line())),
        }

    def _help(self, _rest: str) -> None:
        self.tell(events.Choices([(_(typed), _(meaning)) for typed, meaning in _HELP]))

    @property
    def _view(self) -> View:
        assert self._now is not None
        return self._now[1]

    @property
    def _is_at_end(self) -> bool:
        return self._asked == self._count and not self._missed

    def _present(self) -> None:
        if self._now is None:
            drill = next(self._drills, None)
            self._is_repeat = drill is None
            if drill is None and not self._missed:
                self._finish()
                return
            drill = drill or self._missed.popleft()
            self._now, self._is_answered = (drill, read_view(drill.position)), False
        title = _("Once more") if self._is_repeat else _("Drill {number} of {count}")
        title = title.format(number=self._asked + (not self._is_answered), count=self._count)
        if self._now[0].own:
            title += ", " + _("from a game of yours")
        self.tell(events.Note(""), events.Note(title, "bold"), events.Posed(self._view))

    def _question(self) -> events.Question:
        if self._is_answered:  # a pipe skips a pause, and must still be able to ask why at the end
            return events.Question(_("Enter to go on"), is_pause=not self._is_at_end)
        return events.Question(_("Your card"))

    def _enter(self, line: str) -> None:
        if self._is_answered:
            self._go_on()
        elif line == "?":
            self._help(line)
        elif cards := typed_known(line, 1):
            if len(cards) > 1:
                raise InputError(_("Play one card at a time."))
            self._answer(card_meant(self._view.hand, cards[0], self.confirm))

    def _answer(self, card: Card | None) -> None:
        assert self._now is not None
        (drill, view), today = self._now, self._today
        advice = answer_to(view)
        is_right = card in right_cards(view)
        if card is not None and not is_right:
            loss = loss_of(card, advice)
            said = Message(
                "{card} loses {loss}. {better} is better. {reason}",
                card=named(view, card),
                loss=loss.in_words(),
                better=named(view, loss.best),
                reason=reason_against(card, loss, view, advice),
            )
            self.tell(events.Note(said.localized(), "red"))
            name, lesson = KINDS[kind_of_mistake(view, card, loss.best, advice)]
            self.tell(*[events.Note(f"{_(name)}. {_(lesson)}")] * bool(lesson))
        elif is_right:
            self.tell(events.Note(_("Right!"), "bold green"))
        self.tell(events.Note(""), events.Answered(view, advice))
        self.changes.append(lambda kept: kept.answered(drill, is_right, today))
        self._is_answered = True
        self.answered.append(drill.position)
        if not self._is_repeat:
            self._asked, self._right = self._asked + 1, self._right + is_right
            self._missed += [] if is_right else [drill]
        if self._is_at_end:
            self._tell_tally()

    def _why(self, _rest: str) -> None:
        if not self.answered:
            raise InputError(_("Answer first, or type skip."))
        view = read_view(self.answered[-1])
        if not self._is_answered:
            self.tell(events.Note(_("Of the drill that you answered last:"), "bold"))
        self.tell(events.Answered(view, answer_to(view), why=True))

    def _go_on(self) -> None:
        self._now = None
        self._refresh()

    def _finish(self) -> None:
        if self._asked < self._count:
            self.tell(events.Note(_("No more positions of that sort were found.")))
            self._tell_tally()
        self._is_done = True

    def _tell_tally(self) -> None:
        if self._asked:
            tally = _("{right} of {asked} right at the first try.")
            self.tell(events.Note(tally.format(right=self._right, asked=self._asked), "bold"))
