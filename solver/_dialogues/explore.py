"""The dialogue of --explore: any card for any seat, the values again, and back."""

from functools import partial

from pisti_fast import Card, InputError, Round, View
from pisti_fast._base.arguments import read_int
from pisti_fast._base.language import Message, _
from pisti_fast._cards.card import names
from pisti_fast._cards.lists import read_cards
from pisti_fast._cards.shorthand import spelled_out
from pisti_fast._game.rules import HAND_SIZE
from pisti_fast._game.sides import side_of
from solver._dialogues import events
from solver._dialogues.boards import board_after, board_of
from solver._dialogues.dialogue import Commands, Dialogue
from solver._dialogues.help import ANALYSED_VIEW_HELP, OPEN_CARDS_HELP, SOLVED_VIEW_HELP
from solver._dialogues.statements import dropped_notes, statement_commands, supposed_note
from solver._dialogues.variations import Variation, swapped
from solver._dialogues.words import counted
from solver._endings.analyse import analysis_slices
from solver._exact.one_seat import check_last_deal, view_solution_slices
from solver._runtime.slices import Slices
from solver._service.requests import ANALYSE_KEYS, Request, options, solution_for
from solver._strategies.options import read_options


class ExploreDialogue(Dialogue):
    def __init__(self, position: Round | View, request: Request, *, solves: bool) -> None:
        super().__init__()
        self._solves = solves  # with open cards; or else it analyses
        self._request, self._task = request, "solution" if solves else "analysis"
        self._path = [position if isinstance(position, Round) else Variation.of(position)]
        self._has_shown = False
        of_view = SOLVED_VIEW_HELP if solves else ANALYSED_VIEW_HELP
        self._help_rows = OPEN_CARDS_HELP if isinstance(position, Round) else of_view
        if isinstance(position, View) and solves:
            check_last_deal(position)

    @property
    def _now(self) -> Round | Variation:
        return self._path[-1]

    def _commands(self) -> Commands:
        commands = super()._commands() | {"played": self._enter, "undo": self._back}
        commands["line"] = lambda _rest: self._tell(events.line_note(self._position()))
        if isinstance(self._now, Round):
            return commands | {"swap": self._swap}
        if not self._solves:
            commands["why"] = self._analyse
        return commands | statement_commands(self._suppose)

    def _present(self) -> Slices[None]:
        now = self._now
        if now.is_over:
            yield from self._tell_end()
        elif isinstance(now, Variation) and now.waiting:
            self._tell(events.Note(now.others_turn().localized()))
        elif self._solves:
            yield from self._solve()
        else:
            yield from self._analyse("", why=False)
        if not self._has_shown:
            self._tell(events.Note(_("Type a card to play it, back to go back, or help."), "tip"))
        self._has_shown = True

    def _tell_end(self) -> Slices[None]:
        now, seat = self._now, self._path[0].seat
        if isinstance(now, Variation):
            ends = yield from now.margins()
        else:
            ends = [side_of(now.rules, seat).margin(now.points)]
        margins = sorted({min(ends), max(ends)})
        text = _("The round is over. The margin for seat {seat}'s side is {margin}.").format(
            seat=seat, margin=" … ".join(f"{round(end, 2):+g}" for end in margins)
        )
        self._tell(events.Note(text, "margin", {"seat": seat, "margins": margins}))

    def _question(self) -> events.Question:
        now = self._now
        if now.is_over:
            return events.Question("end", _("back or quit"), ("quit", "back"))
        cards = sorted(now.playable() if isinstance(now, Variation) else now.hand)
        text = _("Seat {seat}").format(seat=now.seat)
        return events.Question("card", text, names(cards), "played", now.seat, left=counted(cards))

    def board(self) -> events.Board:
        """From the seat whose view it is; with open cards, from the seat to move."""
        now = self._now
        if isinstance(now, Variation):
            return board_after(now.view, now.waiting) if now.waiting else board_of(now.view)
        if not now.is_over:
            return board_of(now)
        return board_after(now.rewind(len(now.played) - 1).view(), now.played[-1:])

    def _position(self) -> Round | View:
        now = self._now
        if isinstance(now, Variation) and (now.waiting or now.is_over):
            raise InputError(Message("That needs it to be your turn."), "not_your_turn")
        return now.view if isinstance(now, Variation) else now

    def _enter(self, line: str) -> None:
        steps = [self._now]
        for card in filter(None, read_cards(None, spelled_out(line))):
            now = steps[-1]
            if now.is_over:
                raise InputError(Message("The round is over."), "round_over")
            if isinstance(now, Round):
                steps.append(now._after([card]))
            else:
                left = counted(now.next_hand_from(card))
                new_hand = events.Question("cards", _("Your new hand"), key="hand", left=left)
                new_hand = new_hand._replace(wanted=HAND_SIZE)
                steps.append(now.after(card, partial(self._ask, new_hand)))
        variations = [step for step in steps[1:] if isinstance(step, Variation)]
        self._tell(*dropped_notes([claim for step in variations for claim in step.stated.dropped]))
        self._go(*steps[1:])

    def _go(self, *steps: Round | Variation) -> None:
        self._path += steps
        self._is_stale |= bool(steps)

    def _back(self, text: str) -> None:
        if len(self._path) == 1:
            raise InputError(Message("This is where the exploration began."))
        del self._path[max(1, len(self._path) - read_int(Message("back"), text or 1, 1, 999)) :]
        self._refresh()

    def _suppose(self, key: str, text: str) -> None:
        assert isinstance(self._now, Variation)
        self._go(told := self._now.told(key, text))
        self._tell(supposed_note(told.stated.supposed))

    def _swap(self, text: str) -> None:
        assert isinstance(self._now, Round)
        cards = [card for card in read_cards(None, spelled_out(text, 2)) if isinstance(card, Card)]
        if len(cards) != 2:
            raise InputError(Message("Name two cards with their suits: swap 7H KS."))
        self._go(swapped(self._now, *cards))

    def _analyse(self, _rest: str, *, why: bool = True) -> Slices[None]:
        view = self._position()
        assert isinstance(view, View)
        search = read_options(**options(self._request, *ANALYSE_KEYS))
        analysis = yield from analysis_slices(view, search)
        self._tell(events.Analysed(view, analysis, self._has_shown, why))

    def _solve(self) -> Slices[None]:
        position, request = self._position(), self._request
        if isinstance(position, Round):  # which takes under a millisecond
            self._tell(events.Solved(position, solution_for(position, request), request))
            return
        search = options(request, "layouts", "seed", "memory")
        solution = yield from view_solution_slices(position, **search)
        self._tell(events.Solved(position, solution, request))
