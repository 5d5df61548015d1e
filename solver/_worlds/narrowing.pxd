# What-ifs in compiled form. what_ifs.py makes them. Chairs count from 0, the next seat.

from pisti_fast._core.bitboard cimport CardSet, bit, count, of_rank
from pisti_fast._core.random cimport Random, random_unit

# Where one of the cards named goes: to a chair's hand, or last, to none of them.
cdef struct Step:
    double below[3]  # the chance of each hand, and of those before it
    int card
    int onward[4]    # the next step after each; 0 when all are placed

cdef struct Narrowing:
    CardSet holds[3]
    CardSet lacks[3]
    unsigned char least[3][13]  # how many unseen cards of each rank a hand has, at least
    CardSet out                 # in a hand or in the stock
    CardSet named               # the cards that the steps place
    const Step* steps


cdef class WhatIfs:
    cdef Narrowing c


cdef inline const Narrowing* narrowing_of(WhatIfs what_ifs) noexcept nogil:
    return NULL if what_ifs is None else &what_ifs.c


cdef inline int hand_faults(const Narrowing* narrowing, int chair, CardSet hand) noexcept nogil:
    cdef int faults = count(narrowing.holds[chair] & ~hand | narrowing.lacks[chair] & hand), rank
    for rank in range(13):
        if narrowing.least[chair][rank]:
            faults += max(0, narrowing.least[chair][rank] - count(hand & of_rank(rank)))
    return faults


cdef inline void place_named(
    const Narrowing* narrowing, Random* random, CardSet* places
) noexcept nogil:
    """Share out the cards named among four places, as often as the worlds that fit do."""
    cdef const Step* step = narrowing.steps
    cdef double chance
    cdef int place
    places[0] = places[1] = places[2] = places[3] = 0
    while True:
        chance = random_unit(random)
        place = (chance >= step.below[0]) + (chance >= step.below[1]) + (chance >= step.below[2])
        places[place] |= bit(step.card)
        if step.onward[place] == 0:
            return
        step = &narrowing.steps[step.onward[place]]
