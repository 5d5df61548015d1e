"""The words that can be typed at a prompt. English and Turkish both work, whatever --lang says."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from pisti_fast import InputError
from pisti_fast._base.language import Message
from pisti_fast._base.typos import likely_meant
from pisti_fast._cards.card import CARDS, GOOD_TEN, GOOD_TWO, Named
from pisti_fast._cards.numbers import RANK_LETTERS
from pisti_fast._cards.shorthand import spelled_out
from pisti_fast._cards.words import fold
from pisti_fast._records.entries import CardOrRank
from pisti_fast._records.format import read_cards_or_ranks, read_named

# None may read as a card: that rules out q (a queen) and alt (too near altı, a six).
_SPELLINGS = {
    "undo": ("undo", "u", "back", "geri al", "geri"),
    "fix": ("fix", "correct", "düzelt"),
    "hint": ("hint", "ipucu"),
    "show": ("show", "göster", "durum"),
    "list": ("list", "log", "liste"),
    "set": ("set", "join", "ayarla", "katıl"),
    "points": ("points", "puan"),
    "score": ("score", "skor"),
    "seat": ("seat", "oyuncu"),
    "start": ("start", "açık"),
    "bottom": ("bottom", "dip"),
    "hand": ("hand", "el"),
    "hidden": ("hidden", "kapalı"),
    "played": ("played", "play", "oyna"),
    "players": ("players", "oyuncular"),
    "names": ("names", "adlar", "isimler"),
    "forget": ("forget", "replace", "unut", "değiştir"),
    "why": ("why", "neden", "niye"),
    "analyse": ("analyse", "analyze", "analiz"),
    "review": ("review", "incele"),
    "skip": ("skip", "geç"),
    "line": ("line", "satır"),
    "holds": ("holds", "has", "var"),
    "lacks": ("lacks", "yok"),
    "out": ("out", "çıkmadı"),
    "unseen": ("unseen", "görülmeyen"),
    "others": ("others", "diğerleri"),
    "read_plays": ("read_plays", "read-plays", "oku"),
    "clear": ("clear", "temizle"),
    "swap": ("swap", "takas"),
    "help": ("help", "yardım"),
    "quit": ("quit", "exit", "çık", "çıkış"),
}
_COMMANDS = {fold(word): (name, word) for name, words in _SPELLINGS.items() for word in words}
MOST_UNSEEN = 51  # how often a list may have ?
_ANSWERS = {"y": True, "yes": True, "e": True, "evet": True}
_ANSWERS |= {"n": False, "no": False, "h": False, "hayir": False}
_ROUND = re.compile(r"(?is)(?:(?:round|tur)\s*([0-9]+)|([0-9]+)\.\s*tur\b)[\s:,]*(.*)")
_HEAD = re.compile(r"(geri al(?![^\s:])|[^\s:]+):?\s*(.*)", re.IGNORECASE | re.DOTALL)


def split_command(line: str) -> tuple[str | None, str]:
    """The command that a line starts with and the rest; or None and the whole line."""
    found = _HEAD.fullmatch(line)
    if found and (command := _COMMANDS.get(fold(found[1]))):
        return command[0], found[2]
    return None, line


def typed_cards(text: str, count: int | None = None) -> tuple[Named, ...]:
    """`count` is how many are expected, if that is known."""
    return read_named(None, spelled_out(text, count))


def typed_cards_or_ranks(text: str, count: int | None = None) -> tuple[CardOrRank, ...]:
    return read_cards_or_ranks(None, spelled_out(text, count))


def shortest_name(card: CardOrRank) -> str:
    """Its rank, unless it is one of the two whose suit matters."""
    return str(card) if card in (GOOD_TWO, GOOD_TEN) else RANK_LETTERS[card.rank]


def counted(cards: Iterable[Named]) -> dict[str, int]:
    return dict(Counter(shortest_name(card) for card in cards if card is not None))


def left_besides(placed: Iterable[Named]) -> dict[str, int]:
    return dict(Counter(counted(CARDS)) - Counter(counted(placed)))


def split_round(text: str) -> tuple[str | None, str]:
    """The number in a leading `round 2`, `tur 2` or `2. tur`, and the rest."""
    found = _ROUND.fullmatch(text)
    return (found[1] or found[2], found[3]) if found else (None, text)


def nearest_command(line: str, offered: Collection[str]) -> str | None:
    """The word that a line's first was perhaps meant to be."""
    words = [folded for folded, (name, _word) in _COMMANDS.items() if name in offered]
    nearest = likely_meant(fold(line.partition(" ")[0][:20]), words)
    return _COMMANDS[nearest][1] if nearest else None


def yes_or_no(line: str) -> bool:
    if fold(line) not in _ANSWERS:
        raise InputError(Message("Answer y or n, or type undo to drop the line."))
    return _ANSWERS[fold(line)]
