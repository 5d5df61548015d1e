from libc.stdint cimport uint64_t

from pisti_fast._core.rules cimport Rules
from solver._policy.lanes cimport Lanes


cdef void deal_lanes(
    Lanes* lanes, const Rules* rules, uint64_t seed, uint64_t first_deck
) noexcept nogil
