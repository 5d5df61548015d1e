# Sums over worlds, in all and by who holds which rank.

from pisti_fast._core.bitboard cimport CardSet, lowest, of_rank, rank_of

cdef struct Sums:
    double weight
    double points  # each times the weight
    double win

cdef struct Census:
    Sums all
    Sums holding[3][13]  # by chair, from the next seat on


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
