"""The questions that join a round in the middle, or set its record right."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from pisti_fast import InputError
from pisti_fast._checks import MOST_POINTS
from pisti_fast._i18n import _
from pisti_fast._naming import Named
from pisti_fast._rules import CENTRE
from pisti_fast._values import Pair, read_int, read_pair
from solver.cli._match.board import Chair, named_text
from solver.cli._match.dialogue import answer, confirm, explain
from solver.cli._match.prompt import Prompt
from solver.cli._show_position import card_count
from solver.table._doubts import with_snapshot
from solver.table._format import read_known, read_named
from solver.table._joining import as_snapshot, remembered
from solver.table._layout import snapshot_ply
from solver.table._match import RealRound

T = TypeVar("T")
N = TypeVar("N", bound=Named)


def ask_snapshot(prompt: Prompt, round: RealRound) -> RealRound:
    """Asks until the answers fit together; each time, Enter keeps the answer before."""
    print(_("Describe the table. Enter keeps what is in brackets, and undo cancels."))
    questions = _Questions(prompt, round)
    while True:
        try:
            questions.ask()
            return with_snapshot(round, questions.so_far, lambda text: confirm(prompt, text))
        except InputError as error:
            explain(error.localized())


class _Questions:
    def __init__(self, prompt: Prompt, round: RealRound) -> None:
        self._prompt, self._round = prompt, round
        self.so_far = as_snapshot(round)
        self._typed_seen = False

    def ask(self) -> None:
        rules, seat, before = self._round.rules, self._round.seat, self.so_far
        seats = ", ".join(
            f"{at} {Chair(rules, seat).person(at)}" for at in range(1, rules.players + 1)
        )
        label = _("Which deal, from 1 to {deals}").format(deals=rules.deals)
        deal = self._number(label, "deal", before.deal, rules.deals)
        label = _("Whose turn: {seats}").format(seats=seats)
        turn = self._number(label, "turn", before.turn, rules.players)
        hand = self._cards(_("Your hand, - for none"), before.hand, read_known)
        self.so_far = replace(before, deal=deal, turn=turn, hand=hand)
        ply = snapshot_ply(self.so_far, seat, rules)
        pile = self._pile(before.pile)
        self.so_far = replace(self.so_far, pile=pile)
        taken = CENTRE + ply - len(pile)
        if taken <= 0:
            self.so_far = replace(self.so_far, seen=(), captured=(0, 0), points=(0, 0))
            return
        seen = before.seen if self._typed_seen else remembered(self._round, (*hand, *pile))
        label = _("Captured cards that you remember")
        typed = self._field(label, card_count(len(seen)), seen, _cards_reader(read_known))
        self._typed_seen |= typed != seen
        self.so_far = replace(self.so_far, seen=typed)
        fitting = before.captured if before.captured and sum(before.captured) == taken else None
        label = _("Of the {count} cards captured, how many by us,them").format(count=taken)
        while (captured := self._pair(label, "captured", fitting, 52)) and sum(captured) != taken:
            explain(
                _("They must add up to {count}; type ? if you do not know.").format(count=taken)
            )
        label = _("Points so far in this round, us,them")
        points = self._pair(label, "points", before.points, MOST_POINTS)
        self.so_far = replace(self.so_far, captured=captured, points=points)

    def _pile(self, before: tuple[Named, ...]) -> tuple[Named, ...]:
        label = _("The pile from the bottom, or its top card; - if empty")
        pile = self._cards(label, before, read_named)
        if len(pile) != 1 or pile == before:
            return pile
        size = self._number(_("How many cards are in the pile"), "pile_size", 1, 51)
        return (None,) * (size - 1) + pile

    def _number(self, label: str, key: str, default: int, high: int) -> int:
        return self._field(label, str(default), default, lambda line: read_int(key, line, 1, high))

    def _cards(
        self, label: str, default: tuple[N, ...], read: Callable[[None, str], tuple[N, ...]]
    ) -> tuple[N, ...]:
        return self._field(label, named_text(default).plain or "-", default, _cards_reader(read))

    def _pair(self, label: str, key: str, default: Pair | None, high: int) -> Pair | None:
        def read(line: str) -> Pair | None:
            return None if line == "?" else read_pair(key, line, high)

        shown = "?" if default is None else f"{default[0]},{default[1]}"
        return self._field(label, shown, default, read)

    def _field(self, label: str, shown: str, default: T, read: Callable[[str], T]) -> T:
        while line := answer(self._prompt, f"{label} [{shown}]"):
            try:
                return read(line)
            except InputError as error:
                explain(error.localized())
        return default


def _cards_reader(read: Callable[[None, str], tuple[N, ...]]) -> Callable[[str], tuple[N, ...]]:
    return lambda line: () if line == "-" else read(None, line)
