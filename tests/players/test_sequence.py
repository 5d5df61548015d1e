"""Scoring a whole order of play at once gives what playing it card by card gives."""

import math
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st
from tests.probes import sequence_score

from pisti_fast import Card, Rules, read_view
from pisti_fast._cards.card import as_cards, names
from solver._bench.playouts import random_round, random_rounds
from tests.reference import Game, card_points
from tests.strategies import games, house_rules


@settings(max_examples=400)
@given(games(48, 48), st.integers(0, 47))
def test_from_any_point_of_a_round(finished, plays):
    game = Game(finished.deck, **finished.house_rules)
    for card in finished.played[:plays]:
        game.play(card)
    rest = bytes(Card.parse(card) for card in finished.played[plays:])
    points, cards = sequence_score(read_view(game.record())._state, rest)
    points[finished.capturers[0] % game.sides] += sum(map(card_points, game.hidden))
    assert (points, cards) == (finished.points(), finished.cards())


@settings(max_examples=200)
@given(st.integers(0, 2**64 - 1), house_rules)
def test_a_random_round_is_a_legal_round_rightly_scored(seed, rules):
    state = Rules(**rules)._state
    deck, played, points, cards = random_round(state, seed)
    game = Game(names(as_cards(deck)), **rules)
    for card in names(as_cards(played)):
        game.play(card)
    assert (points, cards) == (game.points(), game.cards())
    assert list(random_rounds(state, seed, 1)) == points[:2]


def test_random_rounds_are_fairly_shuffled_and_played():
    count, state = 20_000, Rules(show_bottom=False)._state
    places, orders = Counter(), Counter()
    for seed in range(count):
        deck, played, _, _ = random_round(state, seed)
        places.update(enumerate(deck))
        orders[tuple(deck.index(card) for card in played[35::4])] += 1
    for seen, cells, freedom in ((places, 52 * 52, 51 * 51), (orders, 24, 23)):
        assert len(seen) == cells
        expected = seen.total() / cells
        chi_square = sum((times - expected) ** 2 / expected for times in seen.values())
        assert chi_square < 1.02 * freedom + 4 * math.sqrt(2 * freedom)
