"""The dialogue of `pisti table`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from pisti_fast import CardError, InputError
from pisti_fast._checks import MOST_POINTS, MOST_SCORE
from pisti_fast._i18n import N_, _
from pisti_fast._naming import Named
from pisti_fast._values import read_int, read_pair
from solver.cli._match import table_screen
from solver.cli._match.board import show_hint
from solver.cli._match.dialogue import Dialogue
from solver.cli._match.prompt import Prompt
from solver.cli._match.saving import Saver
from solver.cli._match.snapshot import ask_snapshot
from solver.table._corrections import (
    corrected,
    latest_mention,
    numbered_play,
    reopened,
    without_last_entry,
)
from solver.table._doubts import settled, with_play
from solver.table._entries import Bottom, Entry, Hand, Hidden, Known, Points, Start
from solver.table._following import Need
from solver.table._format import read_known, read_named
from solver.table._match import RealRound, TableMatch

_NUMBERED = re.compile(r"#\s*([0-9]{1,3})\b(.*)", re.DOTALL)
_IN_PLACE_OF = re.compile(r"->|→|\b(?:to|yerine)\b", re.IGNORECASE)  # fix 7H to 8H


class TableDialogue(Dialogue[TableMatch]):
    HELP = (
        (N_("7H, 8 of spades, K"), N_("cards as they fall; the suit may be left out")),
        ("?", N_("a card that you missed")),
        (N_("undo, undo 3"), N_("take back the last entry, or the last three")),
        (N_("fix 7H 8H"), N_("the card entered as 7H was really 8H")),
        (N_("fix #12 8H"), N_("the same by its number; - removes it, two cards add one")),
        (N_("set"), N_("join in mid-round, or describe the table afresh")),
        (N_("hint"), N_("the hint again, with what its columns mean")),
        (N_("show, list"), N_("the table again; every card of this round")),
        (N_("hidden CARDS"), N_("the face-down cards, if you saw them later")),
        (N_("points 12,4"), N_("end the round with these points, us first")),
        (N_("score 80,65"), N_("set the match score before this round, us first")),
        (N_("seat 2"), N_("change your seat in this round")),
        (N_("quit"), N_("leave; the match is saved after every card")),
    )

    def __init__(
        self,
        match: TableMatch,
        saver: Saver,
        prompt: Prompt,
        search: Mapping[str, Any],
        *,
        is_seated: bool,
    ) -> None:
        super().__init__(match, saver, prompt)
        self._search = search
        self._is_seated = is_seated
        self._in_full = True  # whether to draw the table even though no card is due
        # The match before each change of this sitting, and the entry if that is all it added.
        self._history: list[tuple[TableMatch, Entry | None]] = []

    def commands(self) -> dict[str, Callable[[str], None]]:
        if not self._is_seated:
            return super().commands() | {"seat": self._seat, "set": self._too_soon}
        return super().commands() | {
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
            "hint": self._hint,
            "list": lambda _rest: table_screen.show_record(reopened(self.match).current),
            "show": self._show,
        }

    def present(self) -> None:
        if not self._is_seated:
            table_screen.show_seats(self.match.rules)
            return
        table_screen.show_state(self.match, in_full=self._in_full)
        self._in_full = False
        if self._is_our_turn():
            self._hint("", legend=False)

    def label(self) -> str:
        return table_screen.label(self.match) if self._is_seated else _("Your seat")

    def enter(self, line: str) -> None:
        need = self.match.current.following.need
        if not self._is_seated:
            self._seat(line)
        elif self.match.standing.is_over:
            raise InputError(_("The match is over. Type undo, fix or points to change its end."))
        elif line or need in (Need.BOTTOM, Need.HIDDEN, Need.POINTS):
            {
                Need.START: self._start,
                Need.BOTTOM: self._bottom,
                Need.HIDDEN: self._hidden,
                Need.HAND: self._hand,
                Need.PLAY: self._played,
                Need.POINTS: self._points,
            }[need](line)

    def advice(self, error: InputError) -> str:
        if error.code in ("duplicate_card", "not_held", "misplaced_bottom"):
            return _("Nothing was changed; if an earlier card is wrong, use fix or undo.")
        return super().advice(error)

    def _is_our_turn(self) -> bool:
        round = self.match.current
        is_due = round.points is None and round.following.need is Need.PLAY
        return is_due and round.following.turn == round.seat

    def _add(self, *steps: RealRound) -> None:
        """Go through the current round's next states, each with one more entry."""
        matches = [self.match, *map(self.match.with_current, steps)]
        match = matches[-1].advanced()
        self._history += zip(matches, (step.entries[-1] for step in steps), strict=False)
        self.commit(match)
        table_screen.show_new_plays(matches[0].current, steps[-1])
        self._conclude(matches[-1])

    def _change(self, changed: TableMatch) -> None:
        match = changed.advanced()
        self._history.append((self.match, None))
        self.commit(match)
        self._in_full = True
        self._conclude(changed)

    def _conclude(self, changed: TableMatch) -> None:
        if changed.current.points is not None:
            table_screen.show_result(changed)
        self.is_done = changed.standing.is_over
        self.refresh()

    def _add_cards(self, kind: type[Start | Hand | Hidden], cards: tuple[Known, ...]) -> None:
        def build(cards: tuple[Known, ...]) -> RealRound:
            return self.match.current.plus(kind(cards))

        self._add(build(settled(build, cards, self.confirm)))

    def _start(self, text: str) -> None:
        cards = read_known(None, text)
        try:
            self._add_cards(Start, cards)
        except InputError as error:
            if error.code != "bad_start":
                raise
            problem = _("Give the one card that was turned up; after a jack, the next one too.")
            raise InputError(problem) from None

    def _hand(self, text: str) -> None:
        self._add_cards(Hand, read_known(None, text))

    def _hidden(self, text: str) -> None:
        cards, count = read_named(None, text), self.match.current.following.face_down
        named = tuple(card for card in cards if card is not None)
        if named and len(cards) < count:  # more likely the next play, typed too soon
            problem = _("Name all {count} face-down cards, with ? for any that you did not see.")
            raise InputError(problem.format(count=count))
        self._add_cards(Hidden, named)

    def _bottom(self, text: str) -> None:
        def build(cards: tuple[Named, ...]) -> RealRound:
            return self.match.current.plus(Bottom(cards[0]))

        cards = read_named(None, text) or (None,)
        if len(cards) > 1:
            raise InputError(_("The bottom card is one card; press Enter if you did not see it."))
        self._add(build(settled(build, cards, self.confirm)))

    def _played(self, text: str) -> None:
        steps = [self.match.current]
        for card in read_named(None, text):
            steps.append(with_play(steps[-1], card, self.confirm))
        if steps[1:]:
            self._add(*steps[1:])

    def _points(self, text: str) -> None:
        match = reopened(self.match)
        round = match.current
        points = None if text else round.likely_points
        entry = Points(points or read_pair("points", text, MOST_POINTS))
        if round.points is None:
            self._add(round.plus(entry))
        else:
            self._change(match.with_current(round.rescored(entry)))

    def _score(self, text: str) -> None:
        score = read_pair("score", text, MOST_SCORE)
        self._change(self.match.with_current(replace(self.match.current, score=score)))

    def _seat(self, text: str) -> None:
        seat = read_int(_("Your seat"), text, 1, self.match.rules.players)
        self._change(self.match.with_current(replace(self.match.current, seat=seat)))
        if not self._is_seated:
            self._history.clear()
            self._is_seated = True

    def _too_soon(self, _rest: str) -> None:
        raise InputError(_("Give your seat first."))

    def _set(self, _rest: str) -> None:
        self._add(ask_snapshot(self.prompt, self.match.current))

    def _undo(self, text: str) -> None:
        for step in range(read_int(_("undo"), text or 1, 1, 99)):
            if self._history:
                match, entry = self._history.pop()
            elif step and not reopened(self.match).current.entries:
                break
            else:
                match, entry = without_last_entry(self.match)
            self.commit(match)
            table_screen.show_taken_back(entry)
        self.refresh()

    def _fix(self, text: str) -> None:
        match = reopened(self.match)
        round, text = match.current, _IN_PLACE_OF.sub(", ", text)
        if numbered := _NUMBERED.fullmatch(text):
            wrong, right = numbered_play(round, int(numbered[1])), read_named(None, numbered[2])
        elif cards := read_named(None, text):
            wrong, right = latest_mention(round, cards[0]), cards[1:]
        if not (numbered or cards) or not (right or text.endswith("-")):
            raise CardError(_("Name the wrong card and then the right one: fix 7H 8H."))
        mended = corrected(round, wrong, right, self.confirm)
        table_screen.show_corrected(wrong.card, right)
        self._change(match.with_current(mended))

    def _hint(self, _rest: str, *, legend: bool = True) -> None:
        if not self._is_our_turn():
            raise InputError(_("A hint comes when it is your turn."))
        round = self.match.current
        show_hint(round.following.view(round.score), self._search, legend=legend)

    def _show(self, _rest: str) -> None:
        self._in_full = True
        self.refresh()
