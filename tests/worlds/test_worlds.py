"""Sampled worlds agree with what the seat knows, and are otherwise fair."""

import math
import random
from collections import Counter

from hypothesis import given
from tests.probes import sample_worlds

from pisti_fast import Card, read_view
from pisti_fast._cards.card import as_cards, cards_in, names
from solver._policy.shipped import weights
from tests.reference import DECK, random_game
from tests.strategies import games


def worlds(view, count, inferring=False, seed=1):
    network = weights(view.rules._game) if inferring else None
    for cards, hidden, weight in sample_worlds(view._state, seed, count, network):
        yield names(as_cards(cards)), names(cards_in(hidden)), weight


def hand_of(order, game, seat_offset):
    """The cards that a world gives, in this deal, to the seat so many places on."""
    players = game.rules["players"]
    left_in_deal = 4 * players - len(game.played) % (4 * players)
    return order[seat_offset:left_in_deal:players]


@given(games())
def test_no_known_card_is_misplaced(game):
    view, bottom = read_view(game.record()), game.deck[-1]
    for inferring in (False, True):
        for order, hidden, weight in worlds(view, 5, inferring):
            assert sorted(order + hidden + game.start + game.played) == sorted(DECK)
            assert sorted(hand_of(order, game, 0)) == sorted(game.hand)
            assert len(hidden) == len(game.hidden)
            assert weight >= 1
            if game.has_seen_hidden(game.seat):
                assert sorted(hidden) == sorted(game.hidden)
            if game.rules["show_bottom"] and bottom not in game.played:
                assert bottom in order[:: -game.rules["players"]][:4]


def test_the_rest_is_uniform():
    game = random_game(random.Random(3), plays=21, hidden_seen_by="nobody")
    view, count = read_view(game.record()), 20_000
    unseen = set(names(view.unseen))
    placed = Counter()
    for order, hidden, _ in worlds(view, count):
        placed.update((at, card) for at, card in enumerate(order) if card in unseen)
        placed.update(("hidden", card) for card in hidden)
    places = {place for place, _ in placed}
    assert len(placed) == len(places) * len(unseen)
    chi_square = 0
    for (place, _), times in placed.items():
        expected = count * (len(game.hidden) if place == "hidden" else 1) / len(unseen)
        chi_square += (times - expected) ** 2 / expected
    freedom = (len(places) - 1) * (len(unseen) - 1)
    assert abs(chi_square - freedom) < 5 * math.sqrt(2 * freedom)


def share_holding(view, rank, offset, inferring):
    held = total = 0
    for order, _, weight in worlds(view, 4000, inferring):
        held += weight * any(card[0] == rank for card in order[offset:11:4])
        total += weight
    return held / total


def test_a_player_who_let_a_lone_seven_lie_hardly_holds_one():
    view = read_view({"hand": "3D 4D 9S", "start": "5C", "played": "5D 7H KS QC 8C"})
    assert view.seat == 2
    assert share_holding(view, "7", 1, inferring=False) > 0.15
    assert 0 < share_holding(view, "7", 1, inferring=True) < 0.02


def test_plays_that_make_no_sense_leave_worlds_to_sample():
    for seed in range(30):
        game = random_game(random.Random(seed), plays=41)
        sampled = list(worlds(read_view(game.record()), 20, inferring=True))
        assert all(math.isfinite(weight) for *_, weight in sampled)
        assert len(sampled) == 20


def test_cards_that_were_missed_come_from_the_unseen():
    view = read_view({"hand": "3D 4D 9S", "start": "5C", "played": "? 7H ? QC 8C", "bottom": "KH"})
    for order, hidden, _ in worlds(view, 50):
        assert len(set(order + hidden)) == 43 + 3
        assert {Card.parse(card) for card in order[1:4] + hidden} <= set(view.unseen)
