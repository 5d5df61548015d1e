# Sums over weighted worlds, in all and by who holds which rank: marginals of the belief state.
# They give a hint's beliefs, and an analysis's "when it fails".

from pisti_fast._core.bitboard cimport CardSet, lowest, of_rank, rank_of

cdef enum:
    ZERO_BIN = 512  # the bin, in a histogram of outcomes, of no change in our `lead`

cdef struct WorldSums:
    double weight
    double points  # each times the weight
    double win

cdef struct HoldingSums:
    WorldSums all
    WorldSums holding[3][13]  # by chair, from the next seat on

# What an analysis that is not exact needs of one card, summed over the worlds of a search.
cdef struct Breakdown:
    HoldingSums holdings
    double outcomes[2 * ZERO_BIN]  # the weight of each change in our `lead`


cdef inline int bin_of(int change) noexcept nogil:
    return max(0, min(2 * ZERO_BIN - 1, ZERO_BIN + change))


cdef inline void add_sums(WorldSums* sums, WorldSums more) noexcept nogil:
    sums.weight += more.weight
    sums.points += more.points
    sums.win += more.win


cdef inline void add_world(
    HoldingSums* holdings, const CardSet* hands, WorldSums sums
) noexcept nogil:
    cdef CardSet hand
    cdef int chair
    add_sums(&holdings.all, sums)
    for chair in range(3):
        hand = hands[chair]
        while hand:
            add_sums(&holdings.holding[chair][rank_of(lowest(hand))], sums)
            hand &= ~of_rank(rank_of(lowest(hand)))
