"""Hypothesis strategies for real games, played by the naive reference."""

import random

from hypothesis import strategies as st

from tests.reference import Game, shuffled_deck

TWO_SIDES = [{}, {"players": 2}]
ALONE = [{"players": 3}, {"teams": False}]
SEATINGS = TWO_SIDES + ALONE

_other_rules = st.fixed_dictionaries(
    {},
    optional={
        "jack_pisti": st.sampled_from([20, 10, 0]),
        "last_card_pisti": st.booleans(),
        "hidden_seen_by": st.sampled_from(["team", "player", "all", "nobody"]),
        "show_bottom": st.booleans(),
    },
)
house_rules = st.builds(dict.__or__, st.sampled_from(SEATINGS), _other_rules)
two_sided_rules = st.builds(dict.__or__, st.sampled_from(TWO_SIDES), _other_rules)


def lively_game(seed, plays, rules):
    """A game in which turned jacks, piştis of both kinds and long piles are all common."""
    rng = random.Random(seed)
    deck = shuffled_deck(rng, rules.get("show_bottom", True))
    jacks = [card for card in deck if card[0] == "J"][: rng.choice([0, 0, 0, 1, 2, 3])]
    deck = jacks + [card for card in deck if card not in jacks]
    if deck[-1][0] == "J" or all(card[0] == "J" for card in deck[:4]):
        deck = shuffled_deck(rng, rules.get("show_bottom", True))
    game, eagerness = Game(deck, **rules), rng.choice([0, 0.5, 1])
    for _ in range(plays):
        wanted = game.pile[-1][0] if game.pile else "J"
        eager = rng.random() < eagerness
        cards = [card for card in game.hand if (card[0] == wanted) == eager]
        game.play(rng.choice(cards or game.hand))
    return game


def games(min_plays=0, max_plays=47, rules=house_rules):
    return st.builds(lively_game, st.integers(0, 2**32), st.integers(min_plays, max_plays), rules)


def with_other_unseen_cards(game, rng):
    """A game that looks the same from the seat to move."""
    known = {*game.start, *game.played, *game.hand}
    known |= {game.deck[-1]} if game.rules["show_bottom"] else set()
    known |= set(game.hidden) if game.has_seen_hidden(game.seat) else set()
    unseen = [card for card in game.deck if card not in known]
    moved = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
    other = Game([moved.get(card, card) for card in game.deck], **game.house_rules)
    for card in game.played:
        other.play(card)
    return other
