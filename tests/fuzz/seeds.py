"""Sound input for each target to start from, and changes that keep its shape."""

import json
import random
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from pisti_fast import Rules
from pisti_fast._game.line import write_line
from pisti_fast._records.format import match_text
from pisti_fast._records.saved import PlayMatch, TableMatch
from solver._bench.timing import RATES
from solver._policy import shipped
from tests.cli.positions import dealt
from tests.cli.running import json_lines, pisti
from tests.records.games import match_file, recorded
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
ENDING = "pisti:hand=9H7S/pile=2H6S/unseen=7C8C8HJSQCQH/captured=20,22"
OPEN_ENDING = "pisti:hands=7H2C,8S7S,9DTD,JC4H/pile=4C7D"
AT_THE_PROMPT = [  # after a byte that picks the dialogue
    "\0review 2\nlist 1\nfix round 1 #43 3C\ny\nundo 2\nplayers\nforget left\nscore 80,65",
    "\x005C\nKH\n7H JS 2C 9D\n8S ? 3D\nn\nn\nholds right J\nout 10D\nwhy\nline\nset\n\n\n\n4C\n1",
    "\1hint\nA\n2\n3\n4\n5\n6\n7\n8\n9\n10\nJ\nundo\nwhy\nlist\nline\nshow\nplayers\nreview",
    "\2why\n9\nwhy\nline\n\nskip\nshow\n\nmaça 7\nhelp\nquit",
    "\3lacks next J\nothers greedy\n9H JS 7C 8C\nline\nback 2\nclear\nholds left: Q\nwhy",
    "\4swap 7H 8S\n2C 7S\nback\nline\n7 9 J\nhelp",
]
PASTED = [
    "pisti:hand=7HJS2C/start=5C/played=8DxKS9D3C/holds=3:JK/players=3",
    f"\u200e<{OPEN_ENDING.replace('pisti', 'PİŞTİ').replace('/', '%2F')}/>",
]
REPLIES = ['{"id": 1, "best": "7H", "wants": ["history"]}\n', '\ufeff{"best": "karo 10"}\r\n']
RESUMABLE = ("solve", "--batch", "-", "--value-only", "--threads", 1)
QUESTIONS = json_lines([*dealt(3), {"id": "bad"}])
BENCH = dict.fromkeys(RATES, 2000.5) | {"spread": {name: [1900, 2100] for name in RATES}}
BENCH |= {"format": 1, "signature": "1f", "expert_signature": "2e"}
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
    yield from (match_file(file).load() for file in sorted(HERE.glob("records/saved/*-v3.json")))


def interrupted_runs():
    with TemporaryDirectory() as folder:
        pisti(*RESUMABLE, "--output", Path(folder, "out"), stdin=QUESTIONS)
        journal, output = (Path(folder, name).read_bytes() for name in ("out.resume", "out"))
    yield from (journal + b"\0" + kept for kept in (output, output[:30]))
    yield journal[:-25] + b"\0" + output.replace(b"\n", b"\r\n")


def seeds(target):
    if target == "cards":
        return [text.encode() for text in TYPED]
    if target == "saved":
        texts = [*map(match_text, matches()), json.dumps(BENCH)]
        return [*map(str.encode, texts), (HERE / "drills/drills-v1.json").read_bytes()]
    if target == "journal":
        return list(interrupted_runs())
    if target == "reply":
        return [text.encode() for text in REPLIES]
    if target == "network":
        return [Path(shipped.FOLDER, shipped.network_file("3")).read_bytes()]
    if target == "review":
        rounds = list(finished())
        texts = [*map(json.dumps, rounds), json_lines(rounds[:2] * 2), json.dumps(rounds[:2])]
        return [text.encode() for text in (*texts, write_line(rounds[1], str))]
    if target == "typed":
        return [text.encode() for text in AT_THE_PROMPT]
    lines = [json.dumps({"id": number} | keys) for number, keys in enumerate(positions())]
    if target == "batch":
        texts = [*lines, "\r\n".join(lines[:3]), f"# a comment\n{lines[1]}\n\n{lines[2]}"]
    else:
        texts = [*lines, f"hand: {TYPED[1]}\ntop:\n  7  # a comment\nscore = 12,30"]
    return [*(text.encode() for text in PASTED + texts), texts[-1].encode("utf-16")]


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
