"""The core: compiled rounds in bulk, and one round at a time through the Python API."""

from pisti_fast import Card, Round, Rules, read_round
from solver._bench.random_rounds import random_round, random_rounds

RULES = Rules()._state
DECK, PLAYED, POINTS, _ = random_round(RULES, 1)


def test_100_000_random_rounds(benchmark):
    assert sum(benchmark(random_rounds, RULES, 1, 100_000)) > 13 * 100_000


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
    position = Round.from_deck(list(map(Card, DECK)), list(map(Card, PLAYED))).to_position()
    assert list(benchmark(lambda: read_round(position).tally()).points) == POINTS
