"""The dialogue of --explore: any card for any seat, the values again, and back."""

from typing import Any

from pisti_fast import Card, InputError, Round, View
from pisti_fast._base.arguments import read_int
from pisti_fast._base.language import N_, _
from pisti_fast._cards.lists import read_cards
from pisti_fast._cards.shorthand import spelled_out
from pisti_fast._game.sides import side_of
from solver._exact.one_seat import check_last_deal
from solver._service.dialogues import events
from solver._service.dialogues.dialogue import Dialogue
from solver._service.dialogues.knowing import (
    KNOWING_HELP,
    Commands,
    dropped_notes,
    supposed_note,
    telling_commands,
)
from solver._service.dialogues.variations import Variation, swapped
from solver._service.requests import SOLVE, Operation, Request

_ALWAYS = (
    (N_("7H, 8 of spades, K"), N_("play cards, each for the seat whose turn it is")),
    (N_("back, back 3"), N_("take back the last step, or the last three")),
    (N_("show"), N_("the values again")),
    (N_("line"), N_("the position as one short line, to pass on")),
)
_WHY = (N_("why"), N_("who probably holds what, and where the values come from"))
_SWAP = (N_("swap 7H KS"), N_("what if those two cards had changed places"))
_QUIT = (N_("quit"), N_("leave"))


class ExploreDialogue(Dialogue):
    def __init__(self, position: Round | View, operation: Operation, request: Request) -> None:
        super().__init__()
        self._is_open = operation == SOLVE
        self._request = request
        self._steps: list[Any] = [
            position if isinstance(position, Round) else Variation.of(position)
        ]
        self._has_shown = False
        if isinstance(position, View) and self._is_open:
            check_last_deal(position)

    @property
    def _now(self) -> Round | Variation:
        now: Round | Variation = self._steps[-1]
        return now

    def _commands(self) -> Commands:
        commands = super()._commands() | {"played": self._enter, "undo": self._back}
        commands["line"] = lambda _rest: self.tell(events.Note(self._position().to_line()))
        if isinstance(self._now, Round):
            return commands | {"swap": self._swap}
        return (
            commands
            | telling_commands(self._suppose)
            | ({} if self._is_open else {"why": self._why})
        )

    def _help(self, _rest: str) -> None:
        own = (
            [_SWAP]
            if isinstance(self._now, Round)
            else [*[_WHY] * (not self._is_open), *KNOWING_HELP]
        )
        self.tell(
            events.Choices([(_(typed), _(means)) for typed, means in (*_ALWAYS, *own, _QUIT)])
        )

    def _present(self) -> None:
        now = self._now
        if now.is_over:
            ends = now.margins() if isinstance(now, Variation) else [self._open_margin(now)]
            margin = " … ".join(f"{round(end, 2):+g}" for end in sorted({min(ends), max(ends)}))
            note = _("The round is over. The margin for seat {seat}'s side is {margin}.")
            self.tell(events.Note(note.format(seat=self._steps[0].seat, margin=margin), "bold"))
        elif isinstance(now, Variation) and now.waiting:
            self.tell(events.Note(now.others_turn().localized()))
        elif self._is_open:
            self.tell(events.SolutionDue(self._position(), self._request))
        else:
            self._why("", why=False)
        if not self._has_shown:
            self.tell(events.Note(_("Type a card to play it, back to go back, or help."), "dim"))
        self._has_shown = True

    def _open_margin(self, end: Round) -> float:
        return side_of(end.rules, self._steps[0].seat).margin(end.points)

    def _question(self) -> events.Question:
        if self._now.is_over:
            return events.Question(_("back or quit"))
        return events.Question(_("Seat {seat}").format(seat=self._now.seat))

    def _position(self) -> Round | View:
        now = self._now
        if isinstance(now, Variation) and (now.waiting or now.is_over):
            raise InputError(_("That needs it to be your turn."))
        return now.view if isinstance(now, Variation) else now

    def _enter(self, line: str) -> None:
        steps = [self._now]
        for card in filter(None, read_cards(None, spelled_out(line))):
            now = steps[-1]
            if now.is_over:
                raise InputError(_("The round is over."))
            if isinstance(now, Round):
                steps.append(now._after([card]))
            else:
                steps.append(now.after(card, lambda read: self.ask(_("Your new hand"), read)))
        variations = [step for step in steps[1:] if isinstance(step, Variation)]
        self.tell(*dropped_notes([claim for step in variations for claim in step.known.dropped]))
        self._go(*steps[1:])

    def _go(self, *steps: Round | Variation) -> None:
        self._steps += steps
        self._is_stale |= bool(steps)

    def _back(self, text: str) -> None:
        if len(self._steps) == 1:
            raise InputError(_("This is where the exploration began."))
        del self._steps[max(1, len(self._steps) - read_int(_("back"), text or 1, 1, 999)) :]
        self._refresh()

    def _suppose(self, key: str, text: str) -> None:
        assert isinstance(self._now, Variation)
        self._go(told := self._now.told(key, text))
        self.tell(supposed_note(told.known.supposed))

    def _swap(self, text: str) -> None:
        assert isinstance(self._now, Round)
        cards = [card for card in read_cards(None, spelled_out(text, 2)) if isinstance(card, Card)]
        if len(cards) != 2:
            raise InputError(_("Name two cards with their suits: swap 7H KS."))
        self._go(swapped(self._now, *cards))

    def _why(self, _rest: str, *, why: bool = True) -> None:
        view = self._position()
        assert isinstance(view, View)
        self.tell(events.AnalysisDue(view, self._request, not self._has_shown, why))
