# A card is 4 * rank + suit, and a set of cards is one bit a card:
#
#   bit   51..48  47..44  43..40  39..36  ...  7..4  3..0
#   rank    K       Q       J       10    ...    2     A      each nibble is ♠ ♥ ♦ ♣

from libc.stdint cimport uint64_t

ctypedef uint64_t CardSet

cdef extern from "pisti_fast/_core/bits.h" nogil:
    const CardSet DECK "PISTI_DECK"
    const CardSet ACES "PISTI_ACES"
    const CardSet JACKS "PISTI_JACKS"
    const CardSet GOOD_TWO "PISTI_GOOD_TWO"
    const CardSet GOOD_TEN "PISTI_GOOD_TEN"
    int count "pisti_count"(CardSet cards) noexcept
    int lowest "pisti_lowest"(CardSet cards) noexcept  # `cards` must not be empty
    int highest "pisti_highest"(CardSet cards) noexcept  # nor here

cdef enum:
    NO_CARD = -1
    JACK = 10
    NO_RANK = 15  # matches no card, and of_rank(NO_RANK) meets no set of cards


cdef inline CardSet bit(int card) noexcept nogil:
    return <CardSet>1 << card


cdef inline int rank_of(int card) noexcept nogil:
    return card >> 2


cdef inline CardSet of_rank(int rank) noexcept nogil:
    return <CardSet>15 << (4 * rank)


cdef inline int card_points(int card) noexcept nogil:
    return <int>((((ACES | JACKS | GOOD_TEN) >> card) & 1)
                 + 2 * (((GOOD_TWO | GOOD_TEN) >> card) & 1))


cdef inline int set_points(CardSet cards) noexcept nogil:
    return count(cards & (ACES | JACKS | GOOD_TEN)) + 2 * count(cards & (GOOD_TWO | GOOD_TEN))


cdef inline CardSet alike(int card) noexcept nogil:
    """The cards that play exactly as `card` does: its rank and its points."""
    if bit(card) & (GOOD_TWO | GOOD_TEN):
        return bit(card)
    return of_rank(rank_of(card)) & ~(GOOD_TWO | GOOD_TEN)


cdef inline CardSet distinct(CardSet cards) noexcept nogil:
    """The lowest card of each group of cards that are alike."""
    cdef CardSet rest = cards, found = 0
    while rest:
        found |= bit(lowest(rest))
        rest &= ~alike(lowest(rest))
    return found


cdef inline int list_cards(CardSet cards, unsigned char* out) noexcept nogil:
    """Write the cards in ascending order, and return how many there are."""
    cdef int length = 0
    while cards:
        out[length] = <unsigned char>lowest(cards)
        cards &= cards - 1
        length += 1
    return length
