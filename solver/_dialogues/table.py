"""The dialogue of `pisti table`."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pisti_fast import CardError, InputError, View
from pisti_fast._base.arguments import read_by_side, read_int
from pisti_fast._base.language import N_, Message, _
from pisti_fast._cards.card import Named
from pisti_fast._game.checks import MOST_POINTS, MOST_SCORE
from pisti_fast._game.history import PastRound
from pisti_fast._game.rules import HAND_SIZE, PLAYS
from pisti_fast._game.sides import for_each_side
from pisti_fast._records.ambiguities import with_play, with_scoring_suits
from pisti_fast._records.corrections import (
    corrected,
    last_entered,
    latest_mention,
    numbered_play,
    plays_named,
    reopened,
    with_round_mended,
    without_last_entry,
)
from pisti_fast._records.entries import (
    Bottom,
    CardOrRank,
    Entry,
    Hand,
    Hidden,
    Played,
    Points,
    Start,
)
from pisti_fast._records.following import Need
from pisti_fast._records.placement import latest_snapshot
from pisti_fast._records.saved import RealRound, TableMatch
from solver._dialogues import events, table_events
from solver._dialogues.dialogue import Commands
from solver._dialogues.match import MatchDialogue
from solver._dialogues.people import read_chairs, what_is_learnt
from solver._dialogues.saving import MatchSaver
from solver._dialogues.snapshot import ask_snapshot
from solver._dialogues.statements import (
    STATEMENT_HELP,
    Statements,
    dropped_notes,
    statement_commands,
    supposed_note,
)
from solver._dialogues.table_statements import TableStatements
from solver._dialogues.words import split_command, split_round, typed_cards, typed_cards_or_ranks
from solver._runtime.slices import Slices
from solver._worlds.worlds import Worlds

_NUMBERED = re.compile(r"#\s*([0-9]{1,3})\b(.*)", re.DOTALL)
_IN_PLACE_OF = re.compile(r"->|→|\b(?:to|yerine)\b", re.IGNORECASE)  # fix 7H to 8H


class TableDialogue(MatchDialogue[TableMatch]):
    HELP = (
        (N_("7H, 8 of spades, K"), N_("cards as they fall; the suit may be left out")),
        ("?", N_("a card that you missed")),
        (N_("undo, undo 3"), N_("take back the last entry, or the last three")),
        (N_("fix 7H 8H"), N_("the card entered as 7H was really 8H")),
        (N_("fix #12 8H"), N_("the same by its number; - removes it, two cards add one")),
        (N_("fix round 2 7H 8H"), N_("the same in an earlier round; list 2 shows its cards")),
        (N_("set"), N_("join in mid-round, or describe the table afresh")),
        (N_("hint"), N_("the hint again, with what its columns mean")),
        (N_("why"), N_("who probably holds what, and where the values come from")),
        (N_("analyse"), N_("how each card may end the round, and when it fails")),
        (N_("line"), N_("the position as one short line, to pass on")),
        *STATEMENT_HELP,
        (N_("show, list"), N_("the table again; every card of this round")),
        (N_("hidden CARDS"), N_("the face-down cards, if you saw them later")),
        (N_("bottom CARD"), N_("the bottom card, if you saw it later")),
        (N_("points {figures}"), N_("end the round with these points: {sides}")),
        (N_("points round 2 {figures}"), N_("correct the points of that round")),
        (N_("score {figures}"), N_("set the match score before this round: {sides}")),
        (N_("seat 2"), N_("change your seat in this round")),
        (N_("review, review 2"), N_("go over your plays in the last round, or in that one")),
        (N_("players"), N_("what has been learnt of each person")),
        (N_("forget left, replace left"), N_("start afresh with that person, or a new one")),
        (N_("quit"), N_("leave; the match is saved after every card")),
    )

    def __init__(
        self,
        match: TableMatch,
        saver: MatchSaver,
        search: Mapping[str, Any],
        earlier: tuple[PastRound, ...],
        stated: Callable[[RealRound], Statements],
        beginnings: Sequence[RealRound] = (),
    ) -> None:
        """`beginnings` are the ways in which the first round may begin, if there are several: the
        user is then asked for the seat and the deal.

        `stated` gives what they have said beforehand, for the round in which they then sit.
        """
        super().__init__(match, saver, search)
        self.has_begun = not beginnings
        self._beginnings, self._first_statements = beginnings, stated
        self._earlier = earlier
        self._statements = TableStatements(
            match, Statements() if beginnings else stated(match.current)
        )
        self._shows_board = True  # even though no card is due
        # The match before each change of this sitting, and the entry if that is all it added.
        self._changes: list[tuple[TableMatch, Entry | None]] = []

    def _commands(self) -> Commands:
        if not self.has_begun:
            return super()._commands() | {"seat": self._sit, "set": self._needs_seat}
        return super()._commands() | {
            "start": self._start,
            "bottom": self._bottom,
            "hand": self._hand,
            "hidden": self._hidden,
            "played": self._played,
            "points": self._points,
            "score": self._score,
            "seat": self._seat,
            "set": self._set,
            "undo": self._undo,
            "fix": self._fix,
            "list": self._list,
            "review": self._review,
            "show": self._show,
            "players": lambda _rest: self._tell(*what_is_learnt(self.match, self._earlier)),
            "forget": self._forget,
            **statement_commands(self._suppose),
            **self._position_commands(),
            "hint": self._hint_or_fault,
        }

    def _present(self) -> Slices[None]:
        round = self.match.current
        need = round.following.need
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
            self._tell(table_events.board(self.match))
        self._shows_board = False
        self._tell(*dropped_notes(self._statements.newly_dropped(self.match)))
        if self.match.current.is_our_turn:
            yield from self._hint_or_fault("", "turn")

    def _question(self) -> events.Question:
        if self.has_begun:
            is_over = self.match.standing.is_over
            return self._match_over() if is_over else table_events.question(self.match.current)
        if not self._is_seated:
            seats = sorted({str(round.seat) for round in self._beginnings})
            return events.Question("number", _("Your seat"), seats, "seat")
        text = _("Which deal, from 1 to {deals}").format(deals=self.match.rules.deals)
        deals = [str(round.following.deal) for round in self._beginnings]
        return events.Question("number", text, deals, "deal")

    @property
    def _is_seated(self) -> bool:
        return len({round.seat for round in self._beginnings}) == 1

    def _enter(self, line: str) -> None:
        need = self.match.current.following.need
        if not self.has_begun:
            (self._begin if self._is_seated else self._sit)(line)
        elif self.match.standing.is_over:
            message = Message("The match is over. Type undo, fix or points to change its end.")
            raise InputError(message, "match_over")
        elif line or need in (Need.BOTTOM, Need.HIDDEN, Need.POINTS):
            {
                Need.START: self._start,
                Need.BOTTOM: self._bottom,
                Need.HIDDEN: self._hidden,
                Need.HAND: self._hand,
                Need.PLAY: self._played,
                Need.POINTS: self._points,
            }[need](line)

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
            self._tell(table_events.plays(steps[-1], matches[0].current.following.ply))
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
            if round.following.placement.points is None:
                self._tell(*table_events.tally(round))
            self._tell(events.MatchScore(changed.standing, len(changed.rounds), round.points))
        self._refresh()

    def _add_cards(self, kind: type[Start | Hand | Hidden], cards: tuple[CardOrRank, ...]) -> None:
        def build(cards: tuple[CardOrRank, ...]) -> RealRound:
            return self.match.current.plus(kind(cards))

        self._add(build(with_scoring_suits(build, cards, self._confirm)))

    def _start(self, text: str) -> None:
        cards = typed_cards_or_ranks(text)
        try:
            self._add_cards(Start, cards)
        except InputError as error:
            if error.code != "bad_start":
                raise
            message = Message(
                "Give the one card that was turned up; after a jack, the next one too."
            )
            raise InputError(message, error.code) from None

    def _hand(self, text: str) -> None:
        self._add_cards(Hand, typed_cards_or_ranks(text, HAND_SIZE))

    def _hidden(self, text: str) -> None:
        count = self.match.current.following.face_down
        cards = typed_cards(text, count)
        named = tuple(card for card in cards if card is not None)
        if named and len(cards) < count:  # more likely the next play, typed too soon
            raise InputError(
                Message(
                    "Name all {count} face-down cards, with ? for any that you did not see.",
                    count=count,
                )
            )
        earlier = self._earlier_answer(Hidden, text)
        self._add_cards(Hidden, named)
        self._tell_replaced(earlier, named)

    def _bottom(self, text: str) -> None:
        def build(cards: tuple[Named, ...]) -> RealRound:
            return self.match.current.plus(Bottom(cards[0]))

        cards = typed_cards(text, 1) or (None,)
        if len(cards) > 1:
            raise InputError(
                Message("The bottom card is one card; press Enter if you did not see it.")
            )
        earlier = self._earlier_answer(Bottom, text)
        try:
            self._add(build(with_scoring_suits(build, cards, self._confirm)))
        except InputError as error:
            if error.code != "jack_at_bottom":
                raise
            advice = Message(
                "If your table allows it, start with --no-show-bottom and type: bottom J."
            )
            raise _with_advice(error, advice) from None
        self._tell_replaced(earlier, cards)

    def _earlier_answer(self, kind: type[Bottom | Hidden], text: str) -> tuple[Named, ...]:
        """The cards that `text` is to replace. A command with nothing after it replaces none."""
        entries = self.match.current.entries
        cards: tuple[Named, ...] = ()
        for entry in entries[latest_snapshot(entries) if kind is Hidden else 0 :]:
            if isinstance(entry, kind):
                cards = entry.cards if isinstance(entry, Hidden) else (entry.card,)
        if any(cards) and not text:
            raise InputError(Message("Something must follow that command. Type help for examples."))
        return cards

    def _tell_replaced(self, earlier: tuple[Named, ...], cards: tuple[Named, ...]) -> None:
        if {*earlier} - {None, *cards}:
            self._tell(events.Corrected(earlier, cards))

    def _played(self, text: str) -> None:
        steps = [self.match.current]
        for card in typed_cards(text):
            try:
                steps.append(with_play(steps[-1], card, self._confirm))
            except InputError as error:
                if advice := table_events.out_of_turn_advice(steps[-1], card, error.code):
                    raise _with_advice(error, advice) from None
                raise
        if steps[1:]:
            self._add(*steps[1:])

    def _points(self, text: str) -> None:
        match, (named, text) = self.match, split_round(text)
        likely = None if text or named else match.current.likely_points
        entry = Points(likely or read_by_side("points", text, MOST_POINTS, match.rules.sides))
        number = read_int("round", named, 1, len(match.rounds)) if named else self._round_meant()
        round = match.rounds[number - 1]
        if round.points is None:
            self._add(round.plus(entry))
        else:
            note = _("Round {number} had {was}.")
            was = for_each_side(round.points).localized()
            self._mend(
                number, round.rescored(entry), events.Note(note.format(number=number, was=was))
            )

    def _round_meant(self) -> int:
        """The round of a bare `points`. After its last card, they may be the table's own count."""
        number = last_entered(self.match)
        round = self.match.rounds[number - 1]
        is_over = self.match.standing.is_over
        if round.points is not None and (is_over or round.following.ply == PLAYS):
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
        self._narrow([round for round in self._beginnings if round.following.deal == deal])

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
        chairs = read_chairs(text, chair)
        people = ", ".join(chair.person(round.seat + on) for on in chairs)
        self._tell(
            events.Note(_("Earlier rounds no longer count for: {people}.").format(people=people))
        )
        newcomers = tuple(sorted({*round.newcomers, *chairs}))
        self._change(self.match.with_current(replace(round, newcomers=newcomers)))

    def _needs_seat(self, _rest: str) -> None:
        raise InputError(Message("Give your seat first."))

    def _set(self, _rest: str) -> None:
        round = ask_snapshot(self, self.match.current)
        if round.following.ply != self.match.current.following.ply:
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
        round, text = self.match.rounds[number - 1], _IN_PLACE_OF.sub(", ", text)
        if numbered := _NUMBERED.fullmatch(text):
            wrong, right = numbered_play(round, int(numbered[1])), typed_cards(numbered[2])
        elif cards := typed_cards(text):
            wrong, right = latest_mention(round, cards[0]), cards[1:]
        if not (numbered or cards) or not (right or text.endswith("-")):
            raise CardError(Message("Name the wrong card and then the right one: fix 7H 8H."))
        mended = corrected(round, wrong, right, self._confirm)
        said: list[events.Event] = [events.Corrected((wrong.card,), right)]
        alike = [] if numbered else plays_named(round, wrong.card)
        if len(alike) > 1 and numbered_play(round, alike[-1]) == wrong:
            note = _(
                "That was #{number}, the latest such card. For another: undo, then fix #{other}."
            )
            said.append(events.Note(note.format(number=alike[-1], other=alike[-2]), "tip"))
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
        view = self.match.with_history(round.following.view(round.score), earlier=self._earlier)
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


def _with_advice(error: InputError, advice: Message) -> InputError:
    return InputError(Message("{first} {second}", first=error.message, second=advice), error.code)
