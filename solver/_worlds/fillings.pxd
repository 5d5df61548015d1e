from pisti_fast._core.bitboard cimport CardSet
from pisti_fast._core.random cimport Random
from solver._worlds.fit cimport Fit


cdef void limit_options(
    const Fit* fit, int first, CardSet cards, unsigned char* limits
) noexcept nogil
cdef bint try_filling(
    const Fit* fit, int first, CardSet cards, const unsigned char* limits, Random* random,
    unsigned char* missed,
) noexcept nogil
cdef bint find_filling(const Fit* fit, unsigned char* missed) noexcept nogil
cdef tuple count_fillings(const Fit* fit, long long steps)
