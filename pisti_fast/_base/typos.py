"""Guessing what a mistyped word meant. A wrong guess misleads, so most words get none."""

from collections.abc import Iterable

_ALIKE = 0.75  # one slip in four letters
_MOST_LETTERS_APART = 2


def likely_meant(typed: str, words: Iterable[str]) -> str | None:
    """The one word that `typed` is close to, or closest to."""
    from difflib import SequenceMatcher

    similarity = {
        word: SequenceMatcher(None, word, typed).ratio()
        for word in words
        if abs(len(word) - len(typed)) <= _MOST_LETTERS_APART
    }
    best = max([_ALIKE, *similarity.values()])
    nearest = [word for word, ratio in similarity.items() if ratio == best]
    return nearest[0] if len(nearest) == 1 and len(typed) > 2 else None
