"""A naive analysis of a last deal: every layout as a whole game, and no two merged."""

from collections import defaultdict

from pisti_fast import Card, Round, Rules
from solver import StopFlag
from solver._players.registry import Strategy
from tests.reference import card_points


def kind(card):
    return card[0], card_points(card)


def reply(game, others):
    """The real player's card, by what its seat sees. Of alike cards, the bottom one goes first."""
    position = Round.from_deck(game.deck, game.played, Rules(**game.house_rules))
    player = Strategy(others).build(position.rules, StopFlag(), in_match=False)
    card, bottom = str(Card(player.card_for(position._state.view(), 0, 0))), game.deck[-1]
    is_public = game.rules["show_bottom"] and bottom in game.hand
    return bottom if is_public and kind(bottom) == kind(card) else card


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
            by_sight[kind(card)].append(game.after(card))
        return sum(map(total, by_sight.values()))

    def after(alike, card):
        return total([game.after(card) for game in alike])

    return {card: after(games, card) / len(games) for card in games[0].hand}
