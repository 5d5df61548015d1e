"""Sound input for each target to start from, and changes that keep its shape."""

import json
import random
import re

from pisti_fast import Rules
from pisti_fast._records.format import match_text
from pisti_fast._records.saved import PlayMatch, TableMatch
from tests.records.games import recorded
from tests.reference import DECK
from tests.strategies import lively_game

RULES = [{}, {"players": 2}, {"show_bottom": False, "hidden_seen_by": "all", "jack_pisti": 10}]
TYPED = [
    "7H, js 10♦️ ♣2 d9",
    "SİNEK İKİLİSİ; karo 10'lu, maca kizi kupa valesi",
    "the ten of diamonds and güzel ikili",
    "as 7 K vale 🂮",
]
_CARDS = [*DECK, *"A23456789TJQK", *"???JJ"]
_NUMBERS = [*range(6), 26, 47, 52, 150, 151, 1000, 10_000, -1, 2**31, 2**64, 0.5]
_PARTS = re.compile(
    rb'"[A2-9TJQK?][CDHS]?"(?:, )?|(?<=[ \[])\d+(?=[,\]}])|"\w+": (?:\[[^][]*\]|"\w+"|\w+), '
)


def positions():
    for number, plays in enumerate((0, 1, 5, 16, 31, 35, 40, 44, 47)):
        game = lively_game(number, plays, RULES[number % 3])
        yield from (game.position(), game.open_snapshot(), game.record(), game.memory())
        yield game.record() | {"score": [140, 148], "target": 151}
        yield {"deck": " ".join(game.deck), "played": " ".join(game.played), **game.house_rules}
        yield {"top": "7", "pile_size": 3, "bottom": "K", "hand": game.hand, "points": [3, 4]}
    game = lively_game(1, 48, {})
    yield {"start": game.start, "bottom": game.deck[-1], "played": game.played}


def matches():
    for number, plays in enumerate((3, 20, 48, 48, 48, 47)):
        game = lively_game(number, plays, RULES[number % 3])
        write = (lambda card: card[0]) if number == 4 else str
        yield TableMatch((recorded(game, 1 + number % 2, write),)).advanced()
    yield PlayMatch.start(Rules(), seed=1, level=3, seat=2, score=(0, 0))


def seeds(target):
    if target == "cards":
        return [text.encode() for text in TYPED]
    if target == "match":
        return [match_text(match).encode() for match in matches()]
    lines = [json.dumps({"id": number} | keys) for number, keys in enumerate(positions())]
    if target == "batch":
        texts = [*lines, "\r\n".join(lines[:3]), f"# a comment\n{lines[1]}\n\n{lines[2]}"]
    else:
        texts = [*lines, f"hand: {TYPED[1]}\ntop:\n  7  # a comment\nscore = 12,30"]
    return [*(text.encode() for text in texts), texts[-1].encode("utf-16")]


def reshaped(data: bytes, rng: random.Random) -> bytes:
    """The JSON with one card, number or key changed or dropped, as byte edits seldom manage."""
    parts = list(_PARTS.finditer(data))
    if not parts:
        return data
    part = rng.choice(parts)
    text = part[0].decode("latin-1")
    if text.isdigit():
        text = str(rng.choice([*_NUMBERS, int(text[:9]) + 1, int(text[:9]) - 1]))
    elif ":" in text:
        text = rng.choice(["", text.replace("[", '["?", '), re.sub(r'(?<=".)[CDHS]"', '"', text)])
    else:
        card = rng.choice([rng.choice(_CARDS), text[1], "?"])
        text = rng.choice(["", *[re.sub('".*"', f'"{card}"', text)] * 6])
    return data[: part.start()] + text.encode("latin-1") + data[part.end() :]
