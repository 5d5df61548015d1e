"""What is public, and how it answers arguments that make no sense."""

import dataclasses
import inspect
import math
import subprocess
import sys
import typing

import numpy as np
import pytest

import pisti_fast
import solver
from pisti_fast import Card, InputError, Match, Round, Rules, View
from pisti_fast._reading.forms import Known
from solver import arrays
from tests.cli.running import ROOT

PUBLIC = {
    f"{module.__name__}.{name}": getattr(module, name)
    for module in (pisti_fast, solver, arrays)
    for name in module.__all__
}


def test_every_public_name_is_documented():
    pages = "".join((ROOT / "docs" / page).read_text("utf-8") for page in ("python.md", "bots.md"))
    names = [name.rpartition(".")[2] for name in PUBLIC]
    assert [name for name in names if f"`{name}`" not in pages and f"`{name}(" not in pages] == []


def classes_in(annotation):
    if isinstance(annotation, type) and not typing.get_args(annotation):
        yield annotation
    for part in typing.get_args(annotation):
        yield from classes_in(part)


def test_every_class_in_a_result_is_exported():
    annotations = []
    for thing in PUBLIC.values():
        if dataclasses.is_dataclass(thing):
            annotations += [field.type for field in dataclasses.fields(thing)]
        members = vars(thing).items() if isinstance(thing, type) else [("call", thing)]
        for name, member in members:
            function = getattr(member, "fget", member)
            if inspect.isfunction(function) and not name.startswith("_"):
                annotations.append(function.__annotations__.get("return"))
    found = {kind for annotation in annotations for kind in classes_in(annotation)}
    ours = {kind for kind in found if kind.__module__.startswith(("pisti_fast", "solver"))}
    assert solver.ReviewedPlay in ours
    assert [
        kind for kind in ours if kind not in PUBLIC.values() and not issubclass(kind, str)
    ] == []


def test_hints_solves_and_arenas_import_neither_numpy_nor_numba():
    program = """
import sys, solver
from pisti_fast import Round
solver.hint(Round.deal(1), iterations=10), solver.solve(Round.deal(1))
solver.arena("counter", "greedy", pairs=1)
solver.bot(lambda view: view.hand[0])(Round.deal(1))
print(sorted({"numpy", "numba"} & set(sys.modules)))
"""
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)
    assert printed.strip() == "[]"


FRESH = Round.deal(1)
LATE, OVER = solver.play_out(FRESH, cards_left=6), solver.play_out(FRESH)
DECKS = arrays.deal(2, seed=1)
ROWS = {"decks": DECKS, "played": arrays.play_out(DECKS, cards_left=4)}
CALLS = [
    (Card, {}),
    (Card.parse, {}),
    (pisti_fast.parse_cards, {}),
    (Rules, {}),
    (Rules.from_position, {}),
    (Round.deal, {}),
    (Round.from_deck, {"deck": FRESH.deck}),
    (FRESH.rewind, {}),
    (FRESH.with_score, {}),
    (Match, {}),
    (Match.start, {}),
    (Match().seat_of, {}),
    (Match().score_for, {}),
    (Match().deal, {}),
    (Match().after, {}),
    (solver.hint, {"position": LATE, "iterations": 10}),
    (solver.play_out, {"position": FRESH}),
    (solver.solve, {"position": LATE}),
    (solver.solve_values, {"positions": [LATE]}),
    (solver.solve_view, {"view": LATE.view()}),
    (solver.analyse, {"position": Round.deal(1), "iterations": 10}),
    (solver.review, {"position": OVER, "iterations": 10, "seat": 1, "deal": 3}),
    (solver.arena, {"a": "counter", "b": "greedy", "pairs": 1}),
    (solver.bot, {}),
    (arrays.deal, {"count": 1}),
    (arrays.play_out, ROWS),
    (arrays.score, ROWS),
    (arrays.solve_values, ROWS),
    (arrays.solve_moves, ROWS),
]
NONSENSE = [-7, 2**70, math.nan, b"\xff", [None], {9: 2}, object(), np.ones((3, 3)), Match()]


@pytest.mark.parametrize(("call", "good"), CALLS, ids=[call.__qualname__ for call, _ in CALLS])
def test_nonsense_in_any_argument_is_an_input_error(call, good):
    names = [name for name in inspect.signature(call).parameters if name != "others"]
    for name in [*names[:-1], *Known.__annotations__] if names[-1] == "known" else names:
        for value in NONSENSE:
            if (call, type(value)) != (Rules.from_position, dict):  # it passes other keys over
                with pytest.raises(InputError):
                    call(**good | {name: value})


@pytest.mark.parametrize("value", NONSENSE)
def test_so_is_nonsense_for_the_player_of_a_further_seat(value):
    with pytest.raises(InputError):
        solver.arena("counter", "greedy", value, "greedy", pairs=1)


@pytest.mark.parametrize("call", [solver.hint, solver.solve, solver.review, solver.play_out])
def test_keys_in_place_of_a_position_are_also_a_type_error(call):
    with pytest.raises(TypeError, match=r"position must be of type .*Round, not dict"):
        call(LATE.to_position())


def test_the_constructors_point_to_the_ways_to_make_a_position():
    with pytest.raises(TypeError, match=r"Round\.from_deck"):
        Round(FRESH.deck, [])
    with pytest.raises(TypeError, match="read_view"):
        View("7H", "5C", [], [], [])


def test_public_classes_pickle_under_their_public_names():
    for name, thing in PUBLIC.items():
        if isinstance(thing, type) and thing is not solver.StopFlag:
            assert f"{thing.__module__}.{thing.__qualname__}" == name
