"""The exact solver on one thread. Each figure is for a whole list of positions."""

import json
from functools import cache
from pathlib import Path

import pytest

import solver
from pisti_fast import Round, read_round

POSITIONS = 200
SLOWEST = Path(__file__).with_name("slowest.jsonl")  # written by dealer_study.py


@cache
def positions(cards_left, players=4):
    deals = (Round.deal(1, index, players=players) for index in range(POSITIONS))
    return [solver.play_out(deal, "counter", cards_left) for deal in deals]


@pytest.mark.parametrize("players", [4, 2])
@pytest.mark.parametrize("cards_left", [16, 32, 48])
def test_value_only(benchmark, cards_left, players):
    rounds = positions(cards_left, players)
    assert benchmark(solver.solve_values, rounds) == [solver.solve(each).value for each in rounds]


@pytest.mark.parametrize("cards_left", [16, 32, 48])
def test_every_card_and_the_line(benchmark, cards_left):
    rounds = positions(cards_left)
    solutions = benchmark(lambda: [solver.solve(each) for each in rounds])
    assert {len(solution.line) for solution in solutions} == {cards_left}


def test_slowest_rounds(benchmark):
    known = [json.loads(line) for line in SLOWEST.read_text().splitlines()]
    rounds = [read_round(each["position"]) for each in known]
    assert benchmark(solver.solve_values, rounds) == [each["value"] for each in known]


def test_layouts_of_a_last_deal(benchmark):
    view = positions(16)[0].view()
    assert benchmark(solver.solve_view, view, layouts=2000).layouts == 2000
