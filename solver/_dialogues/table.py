"""The dialogue of `pisti table`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pisti_fast import InputError, View
from pisti_fast._base.arguments import example_by_side, read_by_side, read_int
from pisti_fast._base.language import Message, _
from pisti_fast._game.checks import MOST_POINTS, MOST_SCORE
from pisti_fast._game.history import PastRound
from pisti_fast._game.rules import PLAYS
from pisti_fast._game.sides import for_each_side, order_of_sides
from pisti_fast._reading.history import besides
from pisti_fast._reading.seats import chairs_named
from pisti_fast._records.corrections import (
    last_entered,
    reopened,
    with_round_mended,
    without_last_entry,
)
from pisti_fast._records.entries import Entry, Played, Points
from pisti_fast._records.saved import RealRound, TableMatch
from pisti_fast._records.table_state import Need
from solver._dialogues import events, table_events
from solver._dialogues.company import Company
from solver._dialogues.dialogue import Commands
from solver._dialogues.help import TABLE_HELP
from solver._dialogues.match import MatchDialogue
from solver._dialogues.saving import MatchSaver
from solver._dialogues.snapshot import ask_snapshot
from solver._dialogues.statements import (
    Statements,
    dropped_notes,
    statement_commands,
    supposed_note,
)
from solver._dialogues.table_entries import READERS, cards_given, fixed
from solver._dialogues.table_statements import TableStatements
from solver._dialogues.words import split_command, split_round
from solver._runtime.slices import Slices
from solver._worlds.worlds import Worlds


class TableDialogue(MatchDialogue[TableMatch]):
    _help_rows = TABLE_HELP

    def __init__(
        self,
        match: TableMatch,
        saver: MatchSaver,
        search: Mapping[str, Any],
        earlier: tuple[PastRound, ...],
        stated: Callable[[RealRound], Statements],
        beginnings: Sequence[RealRound] = (),
        *,
        hints: bool = True,
    ) -> None:
        """`beginnings` are the ways in which the first round may begin, if there are several: the
        user is then asked for the seat and the deal.

        `stated` gives what they have said beforehand, for the round in which they then sit.
        Without `hints`, one is given only when it is asked for.
        """
        super().__init__(match, saver, search)
        self.has_begun = not beginnings
        self._beginnings, self._first_statements = beginnings, stated
        self._given_history, self._hints = earlier, hints
        self.company = Company(saver.store, self._log)
        self._statements = TableStatements(
            match, Statements() if beginnings else stated(match.current)
        )
        self._shows_board = True  # even though no card is due
        # The match before each change of this sitting, and the entry if that is all it added.
        self._changes: list[tuple[TableMatch, Entry | None]] = []

    def _commands(self) -> Commands:
        if not self.has_begun:
            return super()._commands() | {"seat": self._sit, "set": self._set, "names": self._name}
        return super()._commands() | {
            **{need.value: partial(self._record, need) for need in READERS},
            "points": self._points,
            "score": self._score,
            "seat": self._seat,
            "set": self._set,
            "undo": self._undo,
            "fix": self._fix,
            "list": self._list,
            "review": self._review,
            "show": self._show,
            "players": lambda _rest: self._tell(*self.what_is_learnt()),
            "names": self._name,
            "forget": self._forget,
            **statement_commands(self._suppose),
            **self._position_commands(),
            "hint": self._hint_or_fault,
        }

    @property
    def _earlier(self) -> tuple[PastRound, ...]:
        given = self._given_history
        return (*besides(self.company.history(self.match), given), *given)

    def what_is_learnt(self) -> list[events.Note]:
        names = self.company.names(self.match)
        return list(table_events.what_is_learnt(self.match, self._earlier, names))

    def _name(self, names: object) -> None:
        self._tell(*self.company.name(self.match, names))
        self.match = self._log.applied(self.match)
        self._tell(table_events.named(self.match, self.company.names(self.match), self._earlier))

    def _save(self) -> Iterable[events.Note]:
        return [*super()._save(), *self.company.record(self.match)]

    def _present(self) -> Slices[None]:
        round = self.match.current
        need = round.table.need
        if not self.has_begun:
            if not self._is_seated:
                self._tell(table_events.seats(round.rules, {r.seat for r in self._beginnings}))
            return
        if self.match.standing.is_over:
            self._announce_end()
        elif need is Need.START:
            self._announce_round(table_events.chair(round))
            if len(self.match.rounds) == 1:
                self._tell(events.Note(_("If the round is already under way, type join."), "tip"))
        elif need is Need.POINTS:
            note = _("The record has gaps, so give the points as they were counted at the table.")
            self._tell(*table_events.tally(round), events.Note(note))
        elif need is Need.PLAY or self._shows_board:
            self._tell(self.board())
        self._shows_board = False
        self._tell(*dropped_notes(self._statements.newly_dropped(self.match)))
        if self._hints and self.match.current.is_our_turn:
            yield from self._hint_or_fault("", "turn")

    def board(self) -> events.Board:
        return table_events.board(self.match)

    def _question(self) -> events.Question:
        if self.has_begun:
            is_over = self.match.standing.is_over
            return self._match_over() if is_over else table_events.question(self.match.current)
        if not self._is_seated:
            seats = sorted({str(round.seat) for round in self._beginnings})
            return events.Question("number", _("Your seat"), seats, "seat")
        text = _("Which deal, from 1 to {deals}").format(deals=self.match.rules.deals)
        deals = [str(round.table.deal) for round in self._beginnings]
        return events.Question("number", text, deals, "deal")

    @property
    def _is_seated(self) -> bool:
        return len({round.seat for round in self._beginnings}) == 1

    def _enter(self, line: str) -> None:
        need = self.match.current.table.need
        if not self.has_begun:
            (self._begin if self._is_seated else self._sit)(line)
        elif self.match.standing.is_over:
            message = Message("The match is over. Type undo, fix or points to change its end.")
            raise InputError(message, "match_over")
        elif line or need in (Need.BOTTOM, Need.HIDDEN, Need.POINTS):
            self._commands()[need](line)

    def _help(self, _rest: str, **fields: str) -> None:
        rules = self.match.rules
        super()._help(_rest, figures=example_by_side(rules.sides), sides=order_of_sides(rules))

    def _advice(self, error: InputError) -> str:
        if error.code in ("duplicate_card", "not_held", "misplaced_bottom"):
            return _("Nothing was changed; if an earlier card is wrong, use fix or undo.")
        return super()._advice(error)

    def _add(self, *steps: RealRound) -> None:
        """`steps` are the current round after each new entry, so that each can be undone."""
        matches = [self.match, *map(self.match.with_current, steps)]
        match = matches[-1].advanced()
        self._changes += zip(matches, (step.entries[-1] for step in steps), strict=False)
        self.match = match
        if isinstance(steps[-1].entries[-1], Played):
            self._tell(table_events.plays(steps[-1], matches[0].current.table.ply))
        self._tell_if_finished(matches[-1])

    def _change(self, changed: TableMatch) -> None:
        """Any change but added entries. It is undone in one step."""
        match = changed.advanced()
        self._changes.append((self.match, None))
        self.match = match
        self._shows_board = True
        self._tell_if_finished(changed)

    def _tell_if_finished(self, changed: TableMatch) -> None:
        round = changed.current
        if round.points is not None:
            if round.table.placement.points is None:
                self._tell(*table_events.tally(round))
            self._tell(events.MatchScore(changed.standing, len(changed.rounds), round.points))
        self._refresh()

    def _record(self, need: Need, text: str) -> None:
        """Any entry but the points. A bottom card or face-down cards replace those given before."""
        earlier = cards_given(self.match.current, need)
        if any(earlier) and not text:
            raise InputError(Message("Something must follow that command. Type help for examples."))
        if steps := READERS[need](self.match.current, text, self._confirm):
            self._add(*steps)
            if {*earlier} - {None, *(now := cards_given(steps[-1], need))}:
                self._tell(events.Corrected(earlier, now))

    def _points(self, text: str) -> None:
        match, (named, text) = self.match, split_round(text)
        likely = None if text or named else match.current.likely_points
        entry = Points(likely or read_by_side("points", text, MOST_POINTS, match.rules.sides))
        number = read_int("round", named, 1, len(match.rounds)) if named else self._round_meant()
        round = match.rounds[number - 1]
        if round.points is None:
            self._add(round.plus(entry))
        else:
            was = for_each_side(round.points).localized()
            note = events.Note(_("Round {number} had {was}.").format(number=number, was=was))
            self._mend(number, round.rescored(entry), note)

    def _round_meant(self) -> int:
        """The round of a bare `points`. After its last card, they may be the table's own count."""
        number = last_entered(self.match)
        round = self.match.rounds[number - 1]
        is_over = self.match.standing.is_over
        if round.points is not None and (is_over or round.table.ply == PLAYS):
            question = Message(
                "Round {number} has {points}. Are these in place of that?",
                number=number,
                points=for_each_side(round.points),
            )
            if self._confirm(question):
                return number
            if is_over:
                raise InputError(Message("The match is already over."), "match_over")
        return len(self.match.rounds)

    def _score(self, text: str) -> None:
        round, number = self.match.current, len(self.match.rounds)
        score = read_by_side("score", text, MOST_SCORE, round.rules.sides)
        changed = self.match.with_current(replace(round, score=score))
        note = _("The score before round {number} was {was}, and is now {now}.")
        was, now = (for_each_side(each).localized() for each in (round.score, score))
        self._tell(events.Note(note.format(number=number, was=was, now=now)))
        self._change(changed)

    def _seat(self, text: str) -> None:
        round, number = self.match.current, len(self.match.rounds)
        seat = read_int(Message("Your seat"), text, 1, round.rules.players)
        changed = self.match.with_current(replace(round, seat=seat))
        note = _("Your seat in round {number} was {was}, and is now {now}.")
        self._tell(events.Note(note.format(number=number, was=round.seat, now=seat)))
        if seat != round.seat:
            self._drop_statements()
        self._change(changed)

    def _sit(self, text: str) -> None:
        seat = read_int(Message("Your seat"), text, 1, self.match.rules.players)
        self._narrow([round for round in self._beginnings if round.seat == seat])

    def _begin(self, text: str) -> None:
        deal = read_int("deal", text, 1, self.match.rules.deals)
        self._narrow([round for round in self._beginnings if round.table.deal == deal])

    def _narrow(self, beginnings: list[RealRound]) -> None:
        if not beginnings:
            raise InputError(Message("The position that you gave does not fit that."))
        if len(beginnings) == 1:
            self.match, self.has_begun = TableMatch((beginnings[0],)), True
            self._statements = TableStatements(self.match, self._first_statements(beginnings[0]))
        self._beginnings = beginnings
        self._refresh()

    def _forget(self, text: str) -> None:
        round = self.match.current
        chair = table_events.chair(round)
        if not (chairs := chairs_named(None, text, round.seat, round.rules)):
            others = [chair.called(round.seat + on) for on in range(1, round.rules.players)]
            raise InputError(Message("Say whom: {people}, or all.", people=others))
        people = ", ".join(chair.person(round.seat + on) for on in chairs)
        note = _("Earlier rounds no longer count for: {people}.")
        self._tell(events.Note(note.format(people=people)))
        newcomers = tuple(sorted({*round.newcomers, *chairs}))
        self._change(self.match.with_current(replace(round, newcomers=newcomers)))
        if any(names := self.company.names(self.match)):
            left = ["" if on in chairs else name for on, name in enumerate(names, 1)]
            self._tell(*self.company.name(self.match, left))

    def _set(self, _rest: str) -> None:
        if not self.has_begun:
            raise InputError(Message("Give your seat first."))
        round = ask_snapshot(self, self.match.current)
        if round.table.ply != self.match.current.table.ply:
            self._drop_statements()
        self._add(round)

    def _undo(self, text: str) -> None:
        for step in range(read_int(Message("undo"), text or 1, 1, 99)):
            if self._changes:
                match, entry = self._changes.pop()
            elif step and not self.match.rounds[0].entries:
                break
            else:
                match, entry = without_last_entry(self.match)
            self.match = match
            self._tell(events.TakenBack(entry))
        self._statements.restore()
        self._refresh()

    def _fix(self, text: str) -> None:
        named, text = split_round(text)
        number = read_int("round", named or last_entered(self.match), 1, len(self.match.rounds))
        command, figures = split_command(text)
        if command == "points":
            self._points(f"round {number} {figures}")
            return
        mended, said = fixed(self.match.rounds[number - 1], text, self._confirm)
        self._mend(number, mended, *said)

    def _mend(self, number: int, mended: RealRound, *said: events.Event) -> None:
        match = reopened(self.match) if number < len(self.match.rounds) else self.match
        match = with_round_mended(match, number, mended)
        self._tell(*said)
        if number < len(match.rounds):
            self._tell(events.MatchScore(match.standing, number, match.rounds[number - 1].points))
            match = match.advanced()
        self._change(match)

    def _list(self, text: str) -> None:
        named = split_round(text)[0] or text or last_entered(self.match)
        number = read_int("round", named, 1, len(self.match.rounds))
        self._tell(*table_events.record(self.match.rounds[number - 1]))

    def statements(self) -> Statements:
        return self._statements.at(self.match)

    def _drop_statements(self) -> None:
        """They were said of other seats or plays than the record now has."""
        stated = self.statements()
        self._statements = TableStatements(self.match, stated.of_people_only(stated.ply))
        self._tell(*dropped_notes(stated.claims))

    def _suppose(self, key: str, text: str) -> None:
        round = self.match.current
        stated = self.statements().told(key, text, round.seat, round.rules)
        if round.is_our_turn:
            self._view(stated)
            self._refresh()
        if key == "clear":
            self._statements = TableStatements(self.match, stated)
        self._statements.say(self.match, stated)
        self._tell(supposed_note(stated.supposed))

    def _view(self, stated: Statements | None = None) -> View:
        round = self.match.current
        if not round.is_our_turn:
            raise InputError(Message("A hint comes when it is your turn."), "not_your_turn")
        view = self.match.with_history(round.table.view(round.score), earlier=self._earlier)
        return Worlds((stated or self.statements()).applied(view)).view

    def _hint_or_fault(self, _rest: str, occasion: events.Occasion = "asked") -> Slices[None]:
        try:
            yield from self._hint("", occasion)
        except InputError as error:  # the entry stands, as the fault is likely an earlier one
            if not self.match.current.is_our_turn:
                raise
            advice = _("There is no hint until the record is mended: use list, and fix or set.")
            self._tell(events.Refusal(error.code, str(error), f"{error.localized()} {advice}"))

    def _show(self, _rest: str) -> None:
        self._shows_board = True
        self._refresh()
