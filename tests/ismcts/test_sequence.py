"""Scoring a whole order of play at once gives what playing it card by card gives."""

from hypothesis import given, settings
from hypothesis import strategies as st
from tests.probes import sequence_score

from pisti_fast import Card, read_view
from tests.reference import Game, card_points
from tests.strategies import games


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
