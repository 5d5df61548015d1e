"""The keys by which cards are named: the thirteen ranks, the two cards that score, and `?`."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pisti_fast._cards.card import GOOD_TEN, GOOD_TWO
from pisti_fast._cards.numbers import RANK_LETTERS
from solver._dialogues.words import counted, typed_cards

KEYS = (*RANK_LETTERS, str(GOOD_TWO), str(GOOD_TEN), "?")


class Key(NamedTuple):
    name: str
    left: int  # how many such cards may yet be named


def keys(left: Mapping[str, int], picked: Sequence[str] = ()) -> list[Key]:
    used = counted(typed_cards(", ".join(picked))) | {"?": picked.count("?")}
    return [Key(name, max(0, left.get(name, 0) - used.get(name, 0))) for name in KEYS]


def may_pick(name: str, left: Mapping[str, int], picked: Sequence[str]) -> bool:
    return any(key.name == name and key.left for key in keys(left, picked))
