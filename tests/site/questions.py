"""Seeded questions from every kind of table, and the native commands' answers."""

from itertools import cycle, product

import solver
from pisti_fast import Round, Rules
from tests.cli.running import json_lines, pisti, timeless

GAMES = (Rules(), Rules(players=2), Rules(players=3), Rules(teams=False))
HOUSE_RULES = ({}, {"jack_pisti": 0, "last_card_pisti": True}, {"hidden_seen_by": "all"})
PLAYERS = ("expert", "expert", "textbook", "expert", "policy")


def questions(deals):
    """By command. There are 12 for each of `deals`: 4 of each command."""
    asked = {"hint": [], "analyse": [], "solve": []}
    players, houses = cycle(PLAYERS), cycle(HOUSE_RULES)
    for number, (index, game) in enumerate(product(range(deals), GAMES)):
        score = (130, 99, 120, 80)[: game.sides] if index % 2 else None
        dealt = Round.deal(5, number, score=score, **game.to_position() | next(houses))
        middle, ending = (
            solver.play_out(dealt, "counter", left)
            for left in (48 - number * 7 % 40, 5 + index % 4)
        )
        view = middle.view().to_position()
        if index % 3 == 1:  # a snapshot, whose missing keys are averaged over
            view = game.to_position() | {
                "hand": view["hand"],
                "pile": [*map(str, middle.pile[-1:])],
            }
        elif index % 3 == 2:
            earlier = solver.play_out(Round.deal(6, rules=dealt.rules), "keen")
            view["history"] = [earlier.to_position() | {"seat": 1}]
        seeded = {"seed": number, "iterations": 600}
        asked["hint"].append(view | seeded | {"player": next(players)})
        asked["analyse"].append(ending.view().to_position() | seeded)
        if game.sides == 2:
            asked["solve"] += [middle.to_position(), ending.view().to_position() | {"seed": number}]
    return asked


def native_answers(command, positions, *flags):
    ran = pisti(command, "--batch", "-", *flags, stdin=json_lines(positions))
    assert ran.status == 0, [line for line in ran.lines if "error" in line][:1]
    return [timeless(answer) for answer in ran.lines]
