# Seeded random numbers (the wyrand generator), the same on every machine.

from libc.stdint cimport uint64_t

from pisti_fast._core.bitboard cimport CardSet, count, lowest

cdef extern from "pisti_fast/_core/bits.h" nogil:
    uint64_t multiply "pisti_multiply"(uint64_t a, uint64_t b, uint64_t* high) noexcept

cdef struct Random:
    uint64_t state


cdef inline uint64_t random_bits(Random* random) noexcept nogil:
    cdef uint64_t high, low
    random.state += 0xA0761D6478BD642FULL
    low = multiply(random.state, random.state ^ 0xE7037ED1A0B428DBULL, &high)
    return low ^ high


cdef inline Random seeded(uint64_t seed, uint64_t stream) noexcept nogil:
    """A generator unrelated to that of any other seed or stream."""
    cdef Random random
    random.state = seed
    random.state = random_bits(&random) + stream
    random.state = random_bits(&random)
    return random


cdef inline int take_below(uint64_t* bits, int limit) noexcept nogil:
    """Take a number below `limit` out of random bits, leaving the rest for the next call.

    The bias is under the product of all limits taken, divided by 2**64.
    """
    cdef uint64_t number
    bits[0] = multiply(bits[0], <uint64_t>limit, &number)
    return <int>number


cdef inline int random_below(Random* random, int limit) noexcept nogil:
    cdef uint64_t bits = random_bits(random)
    return take_below(&bits, limit)


cdef inline double random_unit(Random* random) noexcept nogil:
    return <long long>(random_bits(random) >> 11) * (1.0 / 9007199254740992.0)


cdef inline int random_card(Random* random, CardSet cards) noexcept nogil:
    cdef int _
    for _ in range(random_below(random, count(cards))):
        cards &= cards - 1
    return lowest(cards)


cdef inline void swap(unsigned char* cards, int first, int second) noexcept nogil:
    cdef unsigned char card = cards[first]
    cards[first] = cards[second]
    cards[second] = card


cdef inline void shuffle(
    Random* random, unsigned char* cards, int length, int drawn
) noexcept nogil:
    """Make the first `drawn` of `length` cards a uniform draw in uniform order."""
    cdef Random local = random[0]  # byte stores may alias anything that is not a local
    cdef uint64_t bits
    cdef int at = 0, offset
    while at + 4 <= drawn:
        bits = random_bits(&local)
        for offset in range(4):
            swap(cards, at + offset, at + offset + take_below(&bits, length - at - offset))
        at += 4
    bits = random_bits(&local)
    while at < drawn:
        swap(cards, at, at + take_below(&bits, length - at))
        at += 1
    random[0] = local
