"""A naive analysis of a last deal: every layout as a whole game, and no two merged."""

from collections import defaultdict
from functools import cache, lru_cache

from pisti_fast import Round, Rules
from solver import StopFlag
from solver._strategies.registry import Strategy
from tests.reference import DECK, card_points


def kind(card):
    return card[0], card_points(card)


@lru_cache(4096)
def dealt(deck, rules):
    return Round.from_deck([DECK.index(card) for card in deck], rules=Rules(**dict(rules)))


@cache
def player(name, rules):
    return Strategy(name).build(rules, StopFlag(), in_match=False)


def reply(game, others):
    """The real player's card, by what its seat sees."""
    start = dealt(tuple(game.deck), tuple(game.house_rules.items()))
    view = start._state.after(bytes(map(DECK.index, game.played))).view()
    return DECK[player(others, start.rules).card_for(view, 0, 0)]


def played(game, card):
    """Of alike cards, the bottom one goes first."""
    bottom = game.deck[-1]
    is_public = game.rules["show_bottom"] and bottom in game.hand
    return game.after(bottom if is_public and kind(bottom) == kind(card) else card)


def values(games, others, worth):
    """Each card's mean worth over games that look the same from the seat to move."""
    seat = games[0].seat

    def total(alike):
        if alike[0].is_over:
            return sum(map(worth, alike))
        if alike[0].seat == seat:
            return max(after(alike, card) for card in alike[0].hand)
        by_sight = defaultdict(list)
        for game in alike:
            card = reply(game, others)
            by_sight[kind(card)].append(played(game, card))
        return sum(map(total, by_sight.values()))

    def after(alike, card):
        return total([played(game, card) for game in alike])

    return {card: after(games, card) / len(games) for card in games[0].hand}
