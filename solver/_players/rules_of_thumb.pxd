# The rule-of-thumb players. Each is given only what its seat knows.

from pisti_fast._core.bitboard cimport (
    ACES, GOOD_TEN, GOOD_TWO, JACK, JACKS, CardSet, card_points, count, lowest, of_rank, rank_of,
)
from pisti_fast._core.table cimport Table


cdef inline CardSet capturing_choice(const Table* table, CardSet hand) noexcept nogil:
    """The cards that `greedy` would capture with, if any: a match, the richer first, or a jack."""
    cdef CardSet matches = hand & of_rank(table.top)
    if matches & (GOOD_TWO | GOOD_TEN):
        return matches & (GOOD_TWO | GOOD_TEN)
    if matches or not table.pile:
        return matches
    return hand & JACKS


cdef inline int greedy_card(const Table* table, CardSet hand) noexcept nogil:
    return lowest(
        capturing_choice(table, hand)
        or hand & ~(ACES | JACKS | GOOD_TWO | GOOD_TEN)
        or hand & ACES
        or hand & GOOD_TWO
        or hand & GOOD_TEN
        or hand
    )


cdef inline int counter_card(const Table* table, CardSet hand, CardSet unseen) noexcept nogil:
    cdef CardSet takers = capturing_choice(table, hand)
    cdef int card, cost, cheapest = 1 << 20
    if takers:
        return lowest(takers)
    while hand:
        card = lowest(hand)
        cost = (100 * (rank_of(card) == JACK) + 3 * card_points(card)
                + (2 if table.pile else 8) * count(unseen & of_rank(rank_of(card))))
        cheapest = min(cheapest, 64 * cost + card)
        hand &= hand - 1
    return cheapest & 63
