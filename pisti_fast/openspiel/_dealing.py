"""The deal as chance nodes, and dealing again what a player has not seen.

Chance draws the whole deck before the first play: the bottom card if it is shown, then the rest
in dealing order. The deck comes out uniform over those that the rules allow.
"""

from collections.abc import Callable, Sequence
from math import comb

from pisti_fast._cards.numbers import JACK
from pisti_fast._game.round import Round
from pisti_fast._game.rules import CENTRE, HAND_SIZE, HANDS, Rules


def outcomes(drawn: Sequence[int], rules: Rules) -> list[tuple[int, float]]:
    """Each card that may be drawn next, with its probability."""
    left = sorted(set(range(52)).difference(drawn))
    centre = drawn[rules.show_bottom :]
    jack_weight = 1.0
    if rules.show_bottom and not drawn:
        jack_weight = 0.0
    elif len(centre) < CENTRE and all(card >> 2 == JACK for card in centre):
        # Less the chance that the other jacks follow, which would mean dealing again.
        jack_weight = 1 - 1 / comb(len(left) - 1, CENTRE - 1 - len(centre))
    weights = [jack_weight if card >> 2 == JACK else 1.0 for card in left]
    total = sum(weights)
    return [(card, weight / total) for card, weight in zip(left, weights, strict=True) if weight]


def deck_of(drawn: bytes, rules: Rules) -> bytes:
    return drawn[1:] + drawn[:1] if rules.show_bottom else drawn


def draws_of(deck: bytes, rules: Rules) -> bytes:
    return deck[-1:] + deck[:-1] if rules.show_bottom else deck


def dealt_hands(round: Round, player: int) -> range:
    """Which of the twelve hands a player has been given so far."""
    return range(player, round.deal_number * round.rules.players, round.rules.players)


def sees_hidden(round: Round, player: int) -> bool:
    return round.rules._state.sees_hidden(round._state.table["first_taker"] + 1, player + 1)


def redealt(round: Round, player: int, uniform: Callable[[], float]) -> bytes:
    """A deck that `player` cannot tell from the round's, with the unseen cards placed uniformly."""
    hands: list[set[int]] = [set() for _ in range(HANDS)]
    for ply, card in enumerate(round._played):
        hands[round.rules._state.hand_index(ply)].add(card)
    for index in dealt_hands(round, player):
        hands[index].update(round._origin.hand(index))
    centre = [*round.start, *(sorted(round.hidden) if sees_hidden(round, player) else ())]
    bottom = [] if round.bottom is None else [round.bottom]
    hands[-1].difference_update(bottom)

    unseen = sorted(set(range(52)).difference(centre, bottom, *hands))
    places = [(centre, CENTRE), *((sorted(hand), HAND_SIZE) for hand in hands[:-1])]
    places.append((sorted(hands[-1]), HAND_SIZE - len(bottom)))
    deck: list[int] = []
    for known, size in places:
        deck += known
        for _ in range(size - len(known)):
            deck.append(unseen.pop(min(int(uniform() * len(unseen)), len(unseen) - 1)))
    return bytes(deck + bottom)
