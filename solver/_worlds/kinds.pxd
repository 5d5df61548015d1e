# Cards of one kind play alike: 0 to 12 is a rank, 13 the good two, and 14 the good ten.
# A holding is up to four kinds, each plus one in a nibble. Equal hands give equal holdings.

from pisti_fast._core.bitboard cimport (
    GOOD_TEN, GOOD_TWO, JACK, CardSet, bit, count, lowest, of_rank, rank_of,
)

cdef enum:
    KINDS = 15

ctypedef unsigned short Holding


cdef inline int kind_of(int card) noexcept nogil:
    return rank_of(card) + 12 * (card == 4) + 5 * (card == 37)


cdef inline CardSet of_kind(int kind) noexcept nogil:
    if kind < 13:
        return of_rank(kind) & ~(GOOD_TWO | GOOD_TEN)
    return GOOD_TWO if kind == 13 else GOOD_TEN


# The next three are free of branches, for loops over lanes.

cdef inline int rank_of_kind(int kind) noexcept nogil:
    return kind - (12 & -<int>(kind == 13)) - (5 & -<int>(kind == 14))


cdef inline int points_of_kind(int kind) noexcept nogil:
    return (kind == 0) + (kind == JACK) + (kind - 11 & -<int>(kind >= 13))


cdef inline int suits_of_kind(int kind) noexcept nogil:
    """As a nibble of a set."""
    cdef int rank = rank_of_kind(kind), good = (rank == 1) + (2 & -<int>(rank == 9))
    return good ^ (15 & -<int>(kind < 13))


cdef inline int kind_at(Holding holding, int slot) noexcept nogil:
    """-1 beyond its last card."""
    return ((holding >> (4 * slot)) & 15) - 1


cdef inline Holding without_slot(Holding holding, int slot) noexcept nogil:
    cdef int below = (1 << (4 * slot)) - 1
    return (holding & below) | ((holding >> 4) & ~below)


cdef inline Holding holding_of(CardSet cards) noexcept nogil:
    cdef CardSet plain = cards & ~(GOOD_TWO | GOOD_TEN)
    cdef int holding = 0
    while cards:
        holding = holding << 4 | (1 + kind_of(lowest(plain or cards)))
        cards ^= bit(lowest(plain or cards))
        plain &= cards
    return holding


cdef inline int card_of(int kind, CardSet cards, CardSet first) noexcept nogil:
    """The lowest of `cards` that is of this kind, unless one of `first` is."""
    cards &= of_kind(kind)
    return lowest(cards & first or cards)


cdef inline CardSet cards_of(Holding holding, CardSet cards, CardSet first) noexcept nogil:
    cdef CardSet taken = 0
    while holding:
        taken |= bit(card_of(kind_at(holding, 0), cards & ~taken, first))
        holding >>= 4
    return taken


cdef inline CardSet last_cards_of(Holding holding, CardSet cards) noexcept nogil:
    """The highest that make up the holding, which `cards_of` takes last."""
    cdef CardSet taken = 0, left
    while holding:
        left = cards & ~taken & of_kind(kind_at(holding, 0))
        while count(left) > 1:
            left &= left - 1
        taken |= left
        holding >>= 4
    return taken
