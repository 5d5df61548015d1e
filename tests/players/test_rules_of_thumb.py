"""`greedy` and `counter` against their definitions, written out plainly."""

from hypothesis import given, settings

import solver
from pisti_fast import read_view
from tests.reference import DECK, card_points
from tests.strategies import games


def capture(game):
    if not game.pile:
        return None
    hand = sorted(game.hand, key=DECK.index)
    matches = [card for card in hand if card[0] == game.pile[-1][0]]
    takers = sorted(matches, key=card_points, reverse=True) + [c for c in hand if c[0] == "J"]
    return takers[0] if takers else None


def greedy(game):
    def reluctance(card):
        return 4 if card[0] == "J" else card_points(card), DECK.index(card)

    return capture(game) or min(game.hand, key=reluctance)


def counter(game):
    record = game.record()
    seen = {*game.hand, *game.start, *game.played, *record.get("hidden", []), record.get("bottom")}

    def cost(card):
        unseen = sum(other[0] == card[0] and other not in seen for other in DECK)
        risk = unseen * (2 if game.pile else 8)
        return 100 * (card[0] == "J") + 3 * card_points(card) + risk, DECK.index(card)

    return capture(game) or min(game.hand, key=cost)


@settings(max_examples=500)
@given(games())
def test_they_play_as_defined(game):
    view = read_view(game.record())
    for player in (greedy, counter):
        assert str(solver.hint(view, player=player.__name__).best) == player(game)
