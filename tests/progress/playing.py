"""Matches against the engine, played by a built-in player through the dialogue."""

from dataclasses import replace

import solver
from pisti_fast import Rules
from pisti_fast._records.format import match_text
from pisti_fast._records.saved import PlayMatch
from tests.dialogues.talking import QUICK, Talk

JUDGE = {"iterations": 200, "threads": 1, "seed": 1}


def playing(store=None, name="match.json", **options):
    keys = {"seed": 1, "seat": 1, "opponents": "counter", "partner": "counter", "review": False}
    return Talk(solver.play_dialogue(store=store, name=name, **QUICK | keys | options))


def play_on(talk, cards, answer=lambda talk: "0", player="random"):
    """So many of the user's cards. Gives all the events."""
    events = []
    while cards:
        kind, view = talk.question.kind, talk.dialogue._round
        line = answer(talk) if kind == "number" else ""
        if kind == "card":
            line, cards = str(solver.hint(view, player=player, seed=view.ply).best), cards - 1
        events += talk.say(line).events
    return events


def played_match(player, rounds, seed):
    """With that player in every seat."""
    match = PlayMatch.start(Rules(target=1000), seed, 3, 1)
    for _ in range(rounds):
        match = match.advanced()
        round = solver.play_out(match.current.round, player, seed=seed)
        match = match.with_current(replace(match.current, round=round))
    return match_text(match).encode()
