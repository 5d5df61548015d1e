"""How each pickled object was made, so that it can be made again and compared."""

import dataclasses
import pickle

import pisti_fast
import solver
from pisti_fast import Card, Match, Round, Rules, parse_cards, read_round, read_view
from solver import arrays

HOUSE = Rules(
    players=2,
    target=101,
    jack_pisti=10,
    last_card_pisti=True,
    hidden_seen_by="all",
    show_bottom=False,
)
ENDING = {"hands": "7H 2C / 8S 7S / 9D TD / JC 4H", "pile": "4C 7D"}
PLAYED = (
    "JC QH JH 3C 2S 4H 4D 4C 5C 6C KC 3S KS TS 2C 8D 2D JS 9S QS 3H QC 8H 6S "
    "5H 5D TC TH 7C 8C AS 7S 7H 3D 4S JD 2H 7D 6H 5S 8S 9H AD AH KH KD TD 9D"
)
BOT = """
def play(view: BotView) -> Card:
    return Card("JC") if Card("JC") in view.hand else view.hand[0]
"""


def finished():
    return Round.deal(11).play(*parse_cards(PLAYED))


def first_values():
    """Those of objects.pickle that no search has a part in."""
    late = finished().rewind(40)
    return {
        "card": Card("TD"),
        "rules": Rules(players=2),
        "round": late,
        "view": late.view(),
        "remembered": read_view({"hand": "7H 2C", "top": "5"}),
        "snapshot": read_round({"hands": "7H / 8S / 9D / JC", "pile": "4C 7D"}),
        "match": Match(Rules(target=51)),
        "tally": finished().tally(),
        "play": finished().last_play,
    }


def more_values():
    counted = ENDING | {"captured": "20,22", "points": "3,12", "score": "80,65", "bottom": "4H"}
    ranks = read_round({"hands": "7 2 / 8 7 / 9 TD / J 4", "pile": "4 K"})
    stock = "AC AD 3C 3D 5C 5D 6C 6D"
    whole, seen = finished(), {"hand": "7H JS 2C 9D", "start": "5C"}
    return {
        "house rules": HOUSE,
        "match under way": Match(HOUSE, 1, (40, 62)),
        "round dealt": Round.deal(3, rules=HOUSE, score=(40, 62)),
        "round finished": whole,
        "round from plays": read_round({"start": "QD", "played": PLAYED}).rewind(30),
        "round from plays and bottom": read_round(
            {"start": "QD", "played": PLAYED, "bottom": "9D"}
        ),
        "round from hands": read_round(counted | {"played": "7H 8S 9D"}),
        "round with stock": read_round({"hands": "7H / 8S", "stock": stock, "players": 2}),
        "round with ranks": ranks,
        "view of deal": Round.deal(3, rules=HOUSE, score=(40, 62)).view(),
        "view of hands": read_round(counted).play("2C").view(),
        "view of ranks": ranks.view(),
        "view with hidden": whole.rewind(6).view(),
        "view with missed": read_view(seen | {"played": "8D ? KS", "bottom": "KH"}),
        "view with ranks": read_view({"hand": "7 J 2 9D", "start": "JD 5", "played": "8 K"}),
        "view from memory": read_view(
            {"hand": "7H 2", "pile": "? 7D", "captured": "21,22", "seen": "7 J", "score": "9,8"}
        ),
        "steps": solver.solve(read_round(ENDING | {"hands": "7H / 8S / 9D / JC"})).steps(),
    }


def raised(function, *args, **keys):
    try:
        function(*args, **keys)
    except (pisti_fast.PistiError, KeyboardInterrupt) as error:
        return error
    raise AssertionError("nothing was raised")


def raised_flag():
    stop = solver.StopFlag()
    stop.set()
    return stop


def errors():
    return {
        "PistiError": pisti_fast.PistiError("It failed."),
        "InputError": raised(Rules, jack_pisti=7),
        "CardError": raised(parse_cards, "7 karo 10"),
        "PositionError": raised(read_view, {"hand": "7H 7H"}),
        "IllegalPlayError": raised(read_round(ENDING).play, "9D"),
        "WrongTypeError": raised(solver.solve, "7H"),
        "StoppedError": raised(solver.solve, Round.deal(1), stop=raised_flag()),
        "PlayerError": raised(solver.arena, "exec:true", "greedy", pairs=1, seed=1, threads=1),
    }


def array_results():
    decks, played = [finished().deck], [finished().played]
    return {
        "Scores": arrays.score(decks, played),
        "Moves": arrays.solve_moves(decks, [played[0][:36]]),
    }


def results():
    def ctrl_c(_result):
        raise KeyboardInterrupt

    search = {"iterations": 100, "threads": 1, "seed": 1}
    arena = {"pairs": 4, "matches": True, "sprt": (0, 1), "seed": 1, "threads": 1}
    position = read_round(ENDING | {"score": "80,65"})
    review = solver.review(position.play(*parse_cards("2C 8S 9D 4H 7H 7S TD JC")), **search)
    return {
        "hint for match": solver.hint(position, **search),
        "review for match": review,
        "outcome": review.outcome,
        "seat summary": review.seats[0],
        "SearchInterrupted": solver.SearchInterrupted(
            solver.hint(position, player="greedy", seed=1)
        ),
        "ArenaInterrupted": raised(solver.arena, "counter", "greedy", progress=ctrl_c, **arena),
    }


def references():
    """What pickles by name: every public function and class, and the static methods."""
    found = {
        f"{module.__name__}.{name}": getattr(module, name)
        for module in (pisti_fast, solver, arrays)
        for name in module.__all__
    }
    statics = (Card.parse, Round.deal, Round.from_deck, Rules.from_position, Match.start)
    return found | {method.__qualname__: method for method in statics}


def openspiel():
    import pyspiel

    import pisti_fast.openspiel  # noqa: F401

    game = pyspiel.load_game("pisti(players=2,jack_pisti=10)")
    position = Round.deal(11, rules=game.rules)
    return {"game": game, "state": game.state_of(position.play(position.hand[0]))}


def pickles():
    scope = {"__name__": "__main__", "BotView": solver.BotView, "Card": Card}
    exec(compile(BOT, "bot.py", "exec", dont_inherit=True), scope)
    groups = {"values": more_values(), "errors": errors(), "arrays": array_results()}
    groups |= {"results": results(), "references": references()}
    groups["flags"] = [solver.StopFlag(), raised_flag()]
    files = {"more": groups, "openspiel": openspiel(), "bot": solver.bot(scope["play"])}
    return {f"{name}.pickle": pickle.dumps(content) for name, content in files.items()}


def described(value):
    """A result as plain JSON, through its public members."""
    for name in ("hint", "result"):
        if isinstance(value, KeyboardInterrupt) and hasattr(value, name):
            return described(getattr(value, name))
    if hasattr(value, "to_json"):
        return value.to_json()
    return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
