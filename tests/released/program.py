"""A player for `exec:`. `program.py ANSWER [LOG]` plays its first card by name."""

import json
import sys

ANSWERS = {
    "plain": lambda id, card: json.dumps({"id": id, "best": card}),
    "no-id": lambda id, card: json.dumps({"best": card}),
    "id-as-text": lambda id, card: json.dumps({"id": str(id), "best": card}),
    "more-keys": lambda id, card: json.dumps({"id": id, "best": card, "mine": [{"a": None}]}),
    "lower-case": lambda id, card: json.dumps({"best": card.replace("T", "10").lower()}),
    "symbols": lambda id, card: f'{{"best": "{card[0]}{"♣♦♥♠"["CDHS".index(card[1])]}"}}',
    "mark-and-blank-line": lambda id, card: f'\ufeff{{"best": "{card}"}}\r\n\r',
    "wants-history": lambda id, card: json.dumps({"best": card, "wants": ["history"]}),
    "wrong-id": lambda id, card: json.dumps({"id": f"not {id}", "best": card}),
    "wrong-card": lambda id, card: json.dumps({"id": id, "best": "AS"}),
}

if __name__ == "__main__":
    for line in sys.stdin.buffer:
        for path in sys.argv[2:]:
            with open(path, "ab") as log:
                log.write(line)
        request = json.loads(line)
        answer = ANSWERS[sys.argv[1]](request["id"], min(request["hand"]))
        sys.stdout.buffer.write(answer.encode() + b"\n")
        sys.stdout.flush()
