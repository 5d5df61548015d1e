# Sums over worlds, in all and by who holds which rank.

from pisti_fast._core.bitboard cimport CardSet, lowest, of_rank, rank_of

cdef enum:
    EVEN = 512  # the place, in a histogram of outcomes, of no change in our `lead`

cdef struct Sums:
    double weight
    double points  # each times the weight
    double win

cdef struct Census:
    Sums all
    Sums holding[3][13]  # by chair, from the next seat on

# All that an analysis needs of one card.
cdef struct Survey:
    Census census
    double outcomes[2 * EVEN]  # the weight of each change in our `lead`


cdef inline int outcome_place(int change) noexcept nogil:
    return max(0, min(2 * EVEN - 1, EVEN + change))


cdef inline void add_sums(Sums* sums, Sums more) noexcept nogil:
    sums.weight += more.weight
    sums.points += more.points
    sums.win += more.win


cdef inline void add_world(Census* census, const CardSet* hands, Sums sums) noexcept nogil:
    cdef CardSet hand
    cdef int chair
    add_sums(&census.all, sums)
    for chair in range(3):
        hand = hands[chair]
        while hand:
            add_sums(&census.holding[chair][rank_of(lowest(hand))], sums)
            hand &= ~of_rank(rank_of(lowest(hand)))
