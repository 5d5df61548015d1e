"""The questions that join a round in the middle, or set its record right."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from pisti_fast import Card, InputError
from pisti_fast._base.arguments import BySide, read_by_side, read_int
from pisti_fast._base.language import Message, _, card_count
from pisti_fast._cards.card import Named
from pisti_fast._game.checks import MOST_POINTS
from pisti_fast._game.rules import CENTRE
from pisti_fast._game.sides import nothing_each, order_of_sides
from pisti_fast._records.ambiguities import with_snapshot
from pisti_fast._records.format import written
from pisti_fast._records.joining import as_snapshot, remembered
from pisti_fast._records.placement import snapshot_ply
from pisti_fast._records.saved import RealRound
from solver._dialogues.dialogue import Dialogue
from solver._dialogues.events import Chair, Note, Question, refusal
from solver._dialogues.words import MOST_UNSEEN, left_besides, typed_cards, typed_cards_or_ranks

T = TypeVar("T")
N = TypeVar("N", bound=Named)


def ask_snapshot(dialogue: Dialogue, round: RealRound) -> RealRound:
    """Asks until the answers fit together; each time, Enter keeps the answer before."""
    dialogue._tell(
        Note(_("Describe the table. Enter keeps what is in brackets, and undo cancels."), "tip")
    )
    questions = _Questions(dialogue, round)
    while True:
        try:
            questions.ask()
            return with_snapshot(round, questions.so_far, dialogue._confirm)
        except InputError as error:
            dialogue._tell(refusal(error))


class _Questions:
    def __init__(self, dialogue: Dialogue, round: RealRound) -> None:
        self._dialogue, self._round = dialogue, round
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
        hand = self._cards(_("Your hand, - for none"), "hand", before.hand, typed_cards_or_ranks)
        self.so_far = replace(before, deal=deal, turn=turn, hand=hand)
        ply = snapshot_ply(self.so_far, seat, rules)
        pile = self._pile(before.pile, hand, CENTRE + ply)
        self.so_far = replace(self.so_far, pile=pile)
        taken = CENTRE + ply - len(pile)
        if taken <= 0:
            nothing = nothing_each(rules)
            self.so_far = replace(self.so_far, seen=(), captured=nothing, points=nothing)
            return
        seen = before.seen if self._typed_seen else remembered(self._round, (*hand, *pile))
        label = _("Captured cards that you remember")
        typed = self._cards(label, "seen", seen, typed_cards_or_ranks, (*hand, *pile))
        self._typed_seen |= typed != seen
        self.so_far = replace(self.so_far, seen=typed)
        fitting = before.captured if before.captured and sum(before.captured) == taken else None
        label = _("Of the {count} cards captured, how many by {sides}")
        label = label.format(count=taken, sides=order_of_sides(rules))
        while counts := self._by_side(label, "captured", fitting, 52):
            if sum(counts) == taken:
                break
            error = InputError(Message("They must add up to {count}.", count=taken), "bad_count")
            self._dialogue._tell(refusal(error, _("Type ? if you do not know.")))
        label = _("Points so far in this round, {sides}").format(sides=order_of_sides(rules))
        points = self._by_side(label, "points", before.points, MOST_POINTS)
        self.so_far = replace(self.so_far, captured=counts, points=points)

    def _pile(
        self, before: tuple[Named, ...], hand: tuple[Named, ...], most: int
    ) -> tuple[Named, ...]:
        label = _("The pile from the bottom, or its top card; - if empty")
        pile = self._cards(label, "pile", before, typed_cards, hand)
        if len(pile) != 1 or pile == before:
            return pile
        size = self._number(_("How many cards are in the pile"), "pile_size", 1, most)
        return (None,) * (size - 1) + pile

    def _number(self, label: str, key: str, default: int, high: int) -> int:
        options = ("", *map(str, range(1, high + 1)))
        question = Question("number", f"{label} [{default}]", options, key, default=str(default))
        return self._answer(question, default, lambda line: read_int(key, line, 1, high))

    def _cards(
        self,
        label: str,
        key: str,
        default: tuple[N, ...],
        read: Callable[[str], tuple[N, ...]],
        placed: tuple[Named, ...] = (),
    ) -> tuple[N, ...]:
        shown = " ".join(c.label() if isinstance(c, Card) else str(c or "?") for c in default)
        text = f"{label} [{card_count(len(default)) if key == 'seen' else shown or '-'}]"
        typed = " ".join(map(written, default)) or "-"
        left = left_besides(placed) | ({"?": MOST_UNSEEN} if key == "pile" else {})
        question = Question("cards", text, ("",), key, left=left, default=typed)
        return self._answer(question, default, read)

    def _by_side(self, label: str, key: str, default: BySide | None, high: int) -> BySide | None:
        def read(line: str) -> BySide | None:
            return None if line == "?" else read_by_side(key, line, high, self._round.rules.sides)

        shown = "?" if default is None else ",".join(map(str, default))
        question = Question("figures", f"{label} [{shown}]", ("", "?"), key, default=shown)
        return self._answer(question, default, read)

    def _answer(self, question: Question, default: T, read: Callable[[str], T]) -> T:
        return self._dialogue._ask(question, lambda line: read(line) if line else default)
