import math
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from pisti_fast import Rules
from pisti_fast._cards.card import as_cards, names
from solver._bench.random_rounds import random_round, random_rounds
from tests.reference import Game
from tests.strategies import house_rules


@settings(max_examples=200)
@given(st.integers(0, 2**64 - 1), house_rules, st.integers(0, 127))
def test_a_random_round_is_a_legal_round_rightly_scored(seed, rules, number):
    state = Rules(**rules)._state
    deck, played, points, cards = random_round(state, seed, number)
    game = Game(names(as_cards(deck)), **rules)
    for card in names(as_cards(played)):
        game.play(card)
    assert (points, cards) == (game.points(), game.cards())
    before, after = (random_rounds(state, seed, count) for count in (number, number + 1))
    assert [after[0] - before[0], after[1] - before[1]] == points[:2]


def test_random_rounds_are_fairly_shuffled_and_played():
    count, state = 20_000, Rules(show_bottom=False)._state
    places, orders = Counter(), Counter()
    for seed in range(count):
        deck, played, _, _ = random_round(state, seed, seed)
        places.update(enumerate(deck))
        orders[tuple(deck.index(card) for card in played[35::4])] += 1
    for seen, cells, freedom in ((places, 52 * 52, 51 * 51), (orders, 24, 23)):
        assert len(seen) == cells
        expected = seen.total() / cells
        chi_square = sum((times - expected) ** 2 / expected for times in seen.values())
        assert chi_square < 1.02 * freedom + 4 * math.sqrt(2 * freedom)
