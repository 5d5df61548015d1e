"""Positions, results and errors are values: they pickle, print, and can be shared by threads."""

import copy
import dataclasses
import json
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import solver
from pisti_fast import Card, Match, PistiError, Round, Rules, read_round, read_view
from solver import arrays

LATE = solver.play_out(Round.deal(1, score=(100, 120)), cards_left=7)
OVER = solver.play_out(LATE)
SNAPSHOT = read_round({"hands": "7H 2C / 8S 7S / 9D TD / JC 4H", "pile": "4C 7D"})
MEMORY = read_view({"hand": "7 JS", "top": "5C"})
RESULTS = [
    solver.hint(MEMORY, iterations=50),
    solver.solve(SNAPSHOT),
    solver.solve_view(LATE.view()),
    solver.review(OVER, iterations=20, deal=3),
    solver.arena("counter", "greedy", pairs=2),
    OVER.tally(),
    OVER.last_play,
]
POSITIONS = [LATE, OVER, LATE.view(), SNAPSHOT, MEMORY, Card("TD"), Rules(players=2), Match()]


def type_name(value):
    return type(value).__name__


@pytest.mark.parametrize("value", POSITIONS + RESULTS, ids=type_name)
def test_a_value_pickles_hashes_and_cannot_be_changed(value):
    for twin in (pickle.loads(pickle.dumps(value)), copy.deepcopy(value)):
        assert (twin, hash(twin), repr(twin)) == (value, hash(value), repr(value))
    field = dataclasses.fields(value)[0].name if dataclasses.is_dataclass(value) else "hand"
    with pytest.raises(AttributeError):
        setattr(value, field, None)
    assert " at 0x" not in repr(value)


@pytest.mark.parametrize("result", RESULTS, ids=type_name)
def test_a_result_is_plain_json(result):
    assert json.loads(json.dumps(result.to_json(), allow_nan=False)) == result.to_json()


def test_positions_print_as_their_cards():
    hands = "7H 2C / 8S 7S / 9D TD / JC 4H"
    assert str(SNAPSHOT) == f"<Round, seat 1 to move, deal 3: hands {hands}, pile 4C 7D>"
    assert str(SNAPSHOT.view()) == "<View of seat 1, deal 3: hand 7H 2C, pile 4C 7D>"
    assert str(OVER).startswith("<Round over: points {},{}".format(*OVER.points))


def stopped():
    stop = solver.StopFlag()
    stop.set()
    solver.solve(LATE, stop=stop)


@pytest.mark.parametrize(
    "fail",
    [
        lambda: Card("1X"),
        lambda: LATE.play(LATE.played[0]),
        lambda: read_view({"hand": "7H 7H"}),
        lambda: solver.solve(MEMORY),
        lambda: arrays.solve_values([[0] * 52]),
        lambda: solver.arena(solver.bot(lambda view: view.unseen[0]).uncompiled, "greedy"),
        stopped,
    ],
)
def test_an_error_pickles(fail):
    with pytest.raises(PistiError) as caught:
        fail()
    error, twin = caught.value, pickle.loads(pickle.dumps(caught.value))
    assert (type(twin), str(twin), vars(twin)) == (type(error), str(error), vars(error))


def test_an_interruption_pickles_with_its_answer():
    assert pickle.loads(pickle.dumps(solver.SearchInterrupted(RESULTS[0]))).hint == RESULTS[0]
    assert pickle.loads(pickle.dumps(solver.ArenaInterrupted(RESULTS[4]))).result == RESULTS[4]


def test_threads_that_share_positions_get_the_answers_of_one():
    shared = [solver.play_out(Round.deal(2, index), cards_left=30) for index in range(3)]
    decks = arrays.deal(20, seed=2)
    last_card = solver.bot(lambda view: view.hand[-1])  # compiled by whichever thread comes first

    def answers(number):
        position = shared[number % 3]
        return (
            solver.arena(last_card, "policy", pairs=20, seed=number).margin,
            solver.hint(position, iterations=300, seed=number, threads=2).moves,
            solver.hint(position, player="textbook:300", seed=number, threads=1).moves,
            solver.solve(position).line,
            solver.solve_view(LATE.view()).moves,
            solver.review(OVER, iterations=50, seed=number, deal=3, threads=1).plays,
            solver.play_out(position, "random", seed=number).tally(),
            arrays.solve_moves(decks).values.tolist(),
        )

    together = threading.Barrier(6)

    def at_once(number):
        together.wait()
        return answers(number)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(6) as pool:
            found = list(pool.map(at_once, range(12)))
    finally:
        sys.setswitchinterval(interval)
    assert found == [answers(number) for number in range(12)]
