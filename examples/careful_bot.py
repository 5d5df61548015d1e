"""A bot that counts cards and saves its jacks.

Try it: pisti arena examples/careful_bot.py:play counter
"""

from pisti_fast import Card
from solver import BotView, bot

JACK = Card("JS").rank


def worth(view: BotView, card: Card) -> int:
    """How good a card looks now; only the order matters."""
    if view.takes(card):
        if card.rank != JACK:
            return 1000 + card.points
        rich_pile = view.pile_points > 0 or view.pile_size > 2
        return 500 if rich_pile or view.gain(card) >= 10 else -12
    if card.rank == JACK:
        return -1000
    # The next player takes with a card of this rank, and on a bare table that is a pişti.
    risk = 8 if view.pile_size == 0 else 2 + view.pile_points
    return -risk * view.unseen_of_rank(card.rank) - 3 * card.points


@bot
def play(view: BotView) -> Card:
    best, best_worth = view.hand[0], -10_000
    for card in view.hand:
        card_worth = worth(view, card)
        if card_worth > best_worth:
            best, best_worth = card, card_worth
    return best
