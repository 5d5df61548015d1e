"""Sound input for each target to start from, and changes that keep its shape."""

import json
import random
import re
from pathlib import Path

from pisti_fast import Rules
from pisti_fast._records.format import match_text
from pisti_fast._records.saved import PlayMatch, TableMatch
from pisti_fast._records.store import MatchFile
from solver._policy import shipped
from tests.records.games import recorded
from tests.reference import DECK
from tests.strategies import ALONE, lively_game

RULES = [{}, {"players": 2}, {"show_bottom": False, "hidden_seen_by": "all", "jack_pisti": 10}]
RULES += ALONE
TYPED = [
    "7H, js 10♦️ ♣2 d9",
    "SİNEK İKİLİSİ; karo 10'lu, maca kizi kupa valesi",
    "the ten of diamonds and güzel ikili",
    "as 7 K vale 🂮",
]
AT_THE_TABLE = [
    "review 2\nlist 1\nfix round 1 #43 3C\ny\nundo 2\nplayers\nforget left\nscore 80,65",
    "5C\nKH\n7H JS 2C 9D\n8S ? 3D\nn\nn\nholds right J\nout 10D\nwhy\nline\nset\n\n\n\n4C\n1",
]
HERE = Path(__file__).parents[1]
_CARDS = [*DECK, *"A23456789TJQK", *"???JJ"]
_NUMBERS = [*range(6), 26, 47, 52, 150, 151, 1000, 10_000, -1, 2**31, 2**64, 0.5]
_PARTS = re.compile(
    rb'"[A2-9TJQK?][CDHS]?"(?:, )?|(?<=[ \[])\d+(?=[,\]}])|"\w+": (?:\[[^][]*\]|"\w+"|\w+), '
)


def positions():
    for number, plays in enumerate((0, 1, 5, 16, 31, 35, 40, 44, 47)):
        game = lively_game(number, plays, RULES[number % len(RULES)])
        yield from (game.position(), game.open_snapshot(), game.record(), game.memory())
        yield game.record() | {"score": [140, 148, 9, 99][: game.sides], "target": 151}
        yield {"deck": " ".join(game.deck), "played": " ".join(game.played), **game.house_rules}
        yield {"top": "7", "pile_size": 3, "bottom": "K", "hand": game.hand, "points": [3, 4]}
    game = lively_game(1, 48, {})
    yield {"start": game.start, "bottom": game.deck[-1], "played": game.played}
    past = {"start": game.start, "played": ["?", *game.played[1:]], "seat": 2}
    known = {
        "holds": {"2": ["J", "7H"]},
        "lacks": "previous: K",
        "out": ["TD"],
        "others": "counter",
    }
    yield {"hand": ["7S", "2C"], "pile": ["4C", "7D"], "history": [past], **known}
    yield {"hand": [1, 5], "unseen": [9, 13, 17, 21, 25, 29], "pile": [8, 12], "numbers": "cards"}


def finished():
    for number, rules in enumerate(RULES):
        game = lively_game(number, 48, rules)
        yield game.position() | {"seat": 2, "deal": 1, "id": "one"}
        played = [*game.played[:5], "?", *game.played[6:]]
        yield {"start": game.start, "played": played, "hidden": game.hidden, "seat": 1, **rules}


def matches():
    for number, plays in enumerate((3, 20, 48, 48, 48, 47)):
        game = lively_game(number, plays, RULES[number % len(RULES)])
        write = (lambda card: card[0]) if number == 4 else str
        yield TableMatch((recorded(game, 1 + number % 2, write),)).advanced()
    yield PlayMatch.start(Rules(), seed=1, level=3, seat=2, score=(0, 0))
    yield from (MatchFile(file).load() for file in sorted(HERE.glob("records/saved/*-v3.json")))


def seeds(target):
    if target == "cards":
        return [text.encode() for text in TYPED]
    if target == "match":
        return [match_text(match).encode() for match in matches()]
    if target == "drills":
        return [(HERE / "drills/drills-v1.json").read_bytes()]
    if target == "network":
        return [Path(shipped.FOLDER, shipped.network_file("3")).read_bytes()]
    if target == "review":
        return [json.dumps(keys).encode() for keys in finished()]
    if target == "typed":
        return [text.encode() for text in AT_THE_TABLE]
    lines = [json.dumps({"id": number} | keys) for number, keys in enumerate(positions())]
    if target == "batch":
        texts = [*lines, "\r\n".join(lines[:3]), f"# a comment\n{lines[1]}\n\n{lines[2]}"]
    else:
        texts = [*lines, f"hand: {TYPED[1]}\ntop:\n  7  # a comment\nscore = 12,30"]
        texts.insert(0, "pisti:hand=7HJS2C/start=5C/played=8DxKS9D3C/holds=3:JK/players=3")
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
