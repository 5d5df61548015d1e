"""The game in lanes is the naive game, and no lane's choice depends on what it cannot see."""

import random
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tests.probes import LaneGames

from pisti_fast import Card, Rules, read_round
from solver._policy.shipped import weights
from tests.reference import Game, card_points
from tests.strategies import house_rules, lively_game, with_other_unseen_cards

LANES = 16
EVERY_RULE = {
    "players": (4, 2),
    "jack_pisti": (20, 10, 0),
    "last_card_pisti": (False, True),
    "hidden_seen_by": ("team", "player", "all", "nobody"),
    "show_bottom": (True, False),
}


def in_lanes(games, plays=0):
    lanes = LaneGames([read_round(game.position() | {"played": []})._state for game in games])
    for ply in range(plays):
        lanes.play([Card(game.played[ply]) for game in games])
    return lanes


def with_a_last_card_pisti(rules):
    """Rare by chance: the 46th card captures, and the last two are of one rank."""
    ranks = [*"AA22334455667788TTQQKK" * 2, *"JJ99"]
    unused = {rank: [rank + suit for suit in "CDHS"] for rank in "A23456789TJQK"}
    played, players = [unused[rank].pop() for rank in ranks], rules["players"]
    hands = [
        played[first + seat :: players][:4]
        for first in range(0, 48, 4 * players)
        for seat in range(players)
    ]
    game = Game([*unused["J"], *unused["9"], *(card for hand in hands for card in hand)], **rules)
    for card in played:
        game.play(card)
    return game


@pytest.mark.parametrize("players", EVERY_RULE["players"])
def test_lanes_keep_the_table_of_the_naive_game_under_every_house_rule(players):
    for number, values in enumerate(product(*(EVERY_RULE | {"players": [players]}).values())):
        rules = dict(zip(EVERY_RULE, values, strict=True))
        finished = [lively_game(LANES * number + lane, 48, rules) for lane in range(LANES - 1)]
        finished.append(with_a_last_card_pisti(rules))
        lanes, games = in_lanes(finished), [Game(game.deck, **rules) for game in finished]
        for cards in zip(*(game.played for game in finished), strict=True):
            assert [{*hand} for hand in lanes.hands()] == [{*map(Card, g.hand)} for g in games]
            lanes.play([Card(card) for card in cards])
            for game, card, table in zip(games, cards, lanes.tables(), strict=True):
                game.play(card)
                assert (table["points"], table["cards"]) == (game.points(), game.cards())
                assert table["pistis"] == [sum(map(bool, pistis)) for pistis in game.pistis]
                assert table["pile"] == len(game.pile)
                assert table["pile_points"] == sum(map(card_points, game.pile))
                assert table["first_taker"] == [*game.capturers, -1][0]


@settings(max_examples=150)
@given(st.integers(0, 2**32), st.integers(0, 47), house_rules)
def test_no_lane_peeks(seed, plays, rules):
    """Each twin differs in every card that its seat has not seen, and sits in another lane."""
    games = [lively_game(seed + lane, plays, rules) for lane in range(LANES)]
    if len(games[0].hand) > 1:
        rng = random.Random(seed)
        twins = [with_other_unseen_cards(game, rng) for game in games]
        network = weights(Rules(**games[0].house_rules)._game)
        choices = in_lanes(games, plays).choices(network)
        assert choices == in_lanes(twins[::-1], plays).choices(network)[::-1]


def test_a_forgotten_card_is_counted_by_every_seat_but_the_viewer():
    games = [lively_game(lane, 17, {}) for lane in range(LANES)]
    earlier = [int(Card(game.played[3])) for game in games]

    def cues(viewer):
        lanes = in_lanes(games, 17)
        if viewer is not None:
            lanes.forget(viewer, earlier)
        return [
            {c: each[2:] for c, each in lane.items()} for _, lane in lanes.choices(weights("4"))
        ]

    assert cues(viewer=0) == cues(None) != cues(viewer=1)


@settings(max_examples=40)
@given(st.integers(0, 2**32), house_rules)
def test_between_deals_the_margins_add_up_to_nothing_and_the_stock_has_no_order(seed, rules):
    plays = 4 * rules.get("players", 4)
    games = [lively_game(seed + lane, plays, rules) for lane in range(LANES)]
    dealt, rng = 4 + plays, random.Random(seed)
    twins = []
    for game in games:
        stock = rng.sample(game.deck[dealt:-1], 51 - dealt)
        twins.append(Game([*game.deck[:dealt], *stock, game.deck[-1]], **game.house_rules))
        for card in game.played:
            twins[-1].play(card)
    network, lanes = weights(Rules(**games[0].house_rules)._game), in_lanes(games, plays)
    by_side = [lanes.margins(network, side) for side in range(games[0].sides)]
    assert [*map(sum, zip(*by_side, strict=True))] == pytest.approx([0] * LANES, abs=0.02)
    assert in_lanes(twins, plays).margins(network, 0) == by_side[0]
