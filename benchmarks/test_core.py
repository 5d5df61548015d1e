"""The core: compiled rounds in bulk, and one round at a time through the Python API."""

from pisti_fast import Round, read_round
from solver import play_out
from solver.arrays import random_points


def test_100_000_random_rounds(benchmark):
    assert benchmark(random_points, 100_000, seed=1, threads=1).sum() > 13 * 100_000


def test_deal(benchmark):
    assert benchmark(Round.deal, 1).cards_left == 48


def test_play_a_round_card_by_card(benchmark):
    def play():
        position = Round.deal(1)
        while not position.is_over:
            position = position.play(position.hand[0])
        return position

    assert sum(benchmark(play).captured) == 52


def test_read_and_score_a_round(benchmark):
    finished = play_out(Round.deal(1), "random")
    position = finished.to_position()
    assert benchmark(lambda: read_round(position).tally()).points == finished.points
