"""Positions that the tests of commands and batches share."""

import json
import random
from functools import cache
from typing import Any

from pisti_fast import Round
from tests.cli.running import ROOT

ENDGAME = ("--hands", "7H 2C / 8S 7S / 9D TD / JC 4H", "--pile", "4C 7D", "--captured", "20,22")
OPENING = ("--hand", "7H JS 2C 9D", "--start", "5C", "--bottom", "KH")


@cache
def vectors(name: str) -> list[dict[str, Any]]:
    lines = (ROOT / "tests" / "vectors" / f"{name}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


def dealt(count: int, cards_left: int = 8, **rules: Any) -> list[dict[str, Any]]:
    """Lines of a batch, with ids from 0."""
    lines = []
    for index in range(count):
        round, chooser = Round.deal(11, index, **rules), random.Random(index)
        while round.cards_left > cards_left:
            round = round.play(chooser.choice(round.hand))
        lines.append({"id": index, **round.to_position()})
    return lines
