"""How the objects in `stored/0.2.0/objects.pickle` were made, and what is asked of each."""

import dataclasses
import json

import solver
from pisti_fast import Match, Round, Rules, View, read_round, read_view
from solver import arrays
from tests.released import samples
from tests.released.common import STORED_2

THREE, ALONE = Rules(players=3, jack_pisti=10), Rules(teams=False, target=101)
# Nothing in it is left to be assumed, and 9H fails if the next player holds a jack.
LATE = {"hand": "9H 7S", "pile": "2H 6S", "unseen": "7C 8C 8H JS QC QH"}
LATE |= {"captured": "20,22", "points": "6,6"}
WHAT_IFS = {"holds": {"next": "Q 8C"}, "lacks": {"across": "J"}, "out": "7C"}
WHAT_IFS |= {"others": "counter", "read_plays": False}
# The first play passes up a pişti, which is a blunder by any estimate.
BLUNDER = {"hands": "7H KC / 8S 3S / 9D 4D / 5C 4H", "pile": "7D", "captured": "20,23"}
BLUNDER |= {"points": "6,7", "played": "KC 8S 9D 5C 7H 3S 4D 4H"}


def logged(name):
    return [json.loads(line) for line in (STORED_2 / name).read_text().splitlines()]


def whole(keys):
    return read_round({key: value for key, value in keys.items() if key != "seat"})


def values():
    """Those in which no search and no guess has a part."""
    history = [
        {key: each[key] for key in ("seat", "deck", "played")} for each in logged("matches.jsonl")
    ]
    seen = {"hand": "7H JS 2C", "start": "5C", "played": "9D 8D 4S KS 4H", "bottom": "KH"}
    three = whole(logged("three.jsonl")[0])
    alone = Round.deal(3, rules=ALONE, score=(10, 20, 30, 40))
    return {
        "rules of three": THREE,
        "rules without teams": ALONE,
        "match of three": Match(THREE, 2, (140, 145, 90)),
        "round of three": three,
        "round without teams": alone,
        "round with history": read_round({"deck": alone.deck, "history": history[:2]}),
        "tally of three": three.tally(),
        "play of three": three.last_play,
        "view of three": three.rewind(43).view(),
        "view without teams": alone.view(),
        "view with history": read_view(seen | {"history": history[:2], "score": "80,65"}),
        "view with what-ifs": read_view(seen | WHAT_IFS),
        "ending with what-ifs": read_view(LATE | WHAT_IFS),
    }


def results():
    search = {"iterations": 200, "threads": 1, "seed": 1}
    known = values()
    analysis = solver.analyse(read_view(LATE | {"score": "80,65"}))
    failure = next(each for move in analysis.moves for each in move.fails_when)
    hint = solver.hint(known["view with history"], **search)
    review = solver.review(read_round(BLUNDER | {"score": "80,65"}), **search)
    arena = {"pairs": 2, "matches": True, "seed": 1, "threads": 1}
    return {
        "analysis": analysis,
        "analysis with what-ifs": solver.analyse(known["ending with what-ifs"]),
        "analysis by search": solver.analyse(known["view with what-ifs"], **search),
        "analysis of three": solver.analyse(known["view of three"]),
        "analysed move": analysis.moves[0],
        "failure": failure,
        "margin": analysis.moves[0].outcomes[0],
        "hint": hint,
        "hint without teams": solver.hint(known["view without teams"], **search),
        "parts": hint.moves[0].parts,
        "view solution": solver.solve_view(read_view(LATE | {"score": "140,135"})),
        "review": review,
        "reviewed play": review.plays[0],
        "review of three": solver.review(known["round of three"], deal=4, **search),
        "arena of three": solver.arena("counter", "greedy", rules=THREE, **arena),
        "SearchInterrupted": solver.SearchInterrupted(analysis),
    }


def errors():
    return {
        "no layout": samples.raised(solver.analyse, read_view(LATE), holds={"next": "K"}),
        "too many sides": samples.raised(solver.solve, Round.deal(1, rules=THREE)),
    }


def array_results():
    decks = arrays.deal(2, seed=1, rules=THREE)
    return arrays.score(decks, arrays.play_out(decks, player="greedy", rules=THREE), rules=THREE)


def everything():
    groups = {"values": values(), "results": results(), "errors": errors()}
    return groups | {"scores": array_results(), "references": samples.references()}


def described(value):
    """All that an object holds, as plain JSON. A position's `assumed` may be worded anew."""
    if isinstance(value, Round | View):
        return value.to_position()
    if isinstance(value, solver.SearchInterrupted):
        return described(value.hint)
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value)]
        return {name: described(getattr(value, name)) for name in names}
    if isinstance(value, dict):
        return {str(key): described(item) for key, item in value.items()}
    return [described(item) for item in value] if isinstance(value, list | tuple) else value
