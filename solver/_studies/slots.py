"""A hand or a pile that is described in part, such as `J x` or `... x:0`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from pisti_fast import Card, InputError
from pisti_fast._base.errors import quoted
from pisti_fast._base.language import Message
from pisti_fast._cards.card import CARDS, WHOLE_DECK, bitboard
from pisti_fast._cards.lists import read_cards
from pisti_fast._cards.numbers import JACK, MOST_CARD_TEXT, RANK_LETTERS, Rank, too_long

ANY = "?"
MOST_SLOTS = {"hand": 4, "pile": 8}
_MORE = ("...", "…", "*")
_LETTERS = ("x", "y", "z")
_MARKS = ("0", "1", "2", "3", "lie", "bottom")
_FACE_DOWN = 1 << 52
_RUN_TOGETHER = re.compile(r"(?i)(?:10|[2-9atjqk?xyz])*[xyz](?:10|[2-9atjqk?xyz])*")  # Jxx


class Slot(NamedTuple):
    named: Card | Rank | str  # or else a letter, or ANY
    marks: tuple[str, ...] = ()

    @property
    def rank(self) -> int | None:
        return None if isinstance(self.named, str) else self.named.rank

    @property
    def label(self) -> str:
        name = RANK_LETTERS[self.named.rank] if isinstance(self.named, Rank) else str(self.named)
        return ":".join((name, *self.marks))

    def compiled(self, named_ranks: set[int | None]) -> dict[str, Any]:
        """The struct Slot."""
        if self.named in _LETTERS:
            cards = bitboard(c for c in CARDS if not c.points and c.rank not in named_ranks)
        elif isinstance(self.named, str):
            cards = WHOLE_DECK | _FACE_DOWN * (not self.marks)
        else:
            cards = 1 << self.named if isinstance(self.named, Card) else 15 << 4 * self.named.rank
        return {
            "cards": cards,
            "is_apart": self.named in _LETTERS,
            "letter": _LETTERS.index(str(self.named)) if self.named in _LETTERS else 0,
            "out": next((int(mark) for mark in self.marks if mark.isdigit()), -1),
            "let_lie": "lie" in self.marks,
            "is_bottom_rank": "bottom" in self.marks,
        }


class Slots(NamedTuple):
    each: tuple[Slot, ...] = ()
    has_more: bool = True  # any further cards may go with them; in a pile, under them


def read_slots(key: str, value: object) -> Slots:
    if value is None:
        return Slots()
    text = " ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    if len(text) > MOST_CARD_TEXT:
        raise too_long()
    words = list(_words(text))
    if key == "pile" and {*words[1:]} & {*_MORE}:
        message = Message("The pile goes from bottom to top, so ... can stand only at its start.")
        raise InputError(message, "bad_value", key)
    slots = tuple(_slots(key, [word for word in words if word not in _MORE]))
    for letter in _LETTERS[1:]:  # a mark on one card of a rank is true of them all
        marks = {mark for slot in slots if slot.named == letter for mark in slot.marks}
        shared = Slot(letter, _marks(key, text, [*marks]))
        slots = tuple(shared if slot.named == letter else slot for slot in slots)
    if len(slots) > MOST_SLOTS[key]:
        message = Message("{key} can name at most {count} cards.", key=key, count=MOST_SLOTS[key])
        raise InputError(message, "bad_size", key)
    return Slots(slots, bool({*words} & {*_MORE}))


def _words(text: str) -> Iterator[str]:
    for word in re.sub(r"\.{3,}|[…*]", " ... ", text).replace(",", " ").split():
        is_run = _RUN_TOGETHER.fullmatch(word)
        yield from re.findall("10|.", word) if is_run else [word]


def _slots(key: str, words: Sequence[str]) -> Iterator[Slot]:
    """Cards are read several words at a time, as `karo 10` is one."""

    def is_plain(word: str) -> bool:
        return word.lower() not in _LETTERS and not re.search(r":(?![CDHScdhs♣♦♥♠]$)", word)

    for are_plain, run in groupby(words, is_plain):
        for word in [" ".join(run)] if are_plain else run:
            name, *marks = [word] if are_plain else word.split(":")
            if name.lower() in _LETTERS:
                named: list[Card | Rank | str] = [name.lower()]
            else:
                named = [ANY if c is None else c for c in read_cards(key, name, missed=True)]
            yield from (Slot(each, _marks(key, word, marks)) for each in named)


def _marks(key: str, word: str, written: list[str]) -> tuple[str, ...]:
    marks = {mark.lower() for mark in written}
    if marks - {*_MARKS} or sum(mark.isdigit() for mark in marks) > 1:
        message = Message(
            "In {key}, {text} cannot be read. After a colon comes one number from 0 to 3, lie or "
            "bottom.",
            key=key,
            text=quoted(word),
        )
        raise InputError(message, "bad_value", key)
    return tuple(sorted(marks))


def check_possible(hand: Slots, pile: Slots) -> None:
    """What the rules alone forbid. All else shows when no round has it."""
    both = (*hand.each, *pile.each)
    if len(hand.each) < 2 and not hand.has_more:
        message = Message("A hand needs two cards for a choice. Add x, or ... for any more cards.")
        raise InputError(message, "no_position", "hand")
    for named, times in Counter(slot.named for slot in both).items():
        if isinstance(named, Card) and times > 1:
            message = Message("There is only one {card} in the deck.", card=named)
            raise InputError(message, "no_position", "hand")
    ranks = [_rank_or_letter(slot) for slot in both]
    if any(rank is not None and ranks.count(rank) > 4 for rank in ranks):
        raise InputError(Message("A rank has only four cards."), "no_position", "hand")
    for under, over in pairwise(pile.each):
        rank = _rank_or_letter(over)
        if (rank is not None and rank == _rank_or_letter(under) != JACK) or (
            rank == JACK and under.named != ANY and under.rank != JACK
        ):
            message = Message(
                "{over} cannot lie on {under}: it would have taken the pile.",
                over=over.label,
                under=under.label,
            )
            raise InputError(message, "no_position", "pile")


def _rank_or_letter(slot: Slot) -> int | str | None:
    return str(slot.named) if slot.named in _LETTERS[1:] else slot.rank
