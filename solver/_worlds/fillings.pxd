from pisti_fast._core.bitboard cimport CardSet
from pisti_fast._core.random cimport Random, random_below
from solver._worlds.fit cimport Fit

cdef enum:
    MENDING_STEPS = 300_000
    SETBACK = 200  # one step in so many is kept though it adds a fault


cdef void limit_options(
    const Fit* fit, int first, CardSet cards, unsigned char* limits
) noexcept nogil
cdef bint try_filling(
    const Fit* fit, int first, CardSet cards, const unsigned char* limits, Random* random,
    unsigned char* missed,
) noexcept nogil
cdef bint find_filling(const Fit* fit, unsigned char* missed) noexcept nogil
cdef tuple count_fillings(const Fit* fit, long long steps)


cdef inline bint is_kept(int faults, int after, Random* random) noexcept nogil:
    """Whether to keep an exchange of cards, while looking for a world that fits."""
    return after <= faults or (after <= faults + 2 and not random_below(random, SETBACK))
