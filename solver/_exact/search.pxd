from libc.stdint cimport uint64_t

from pisti_fast._core.rules cimport Rules
from pisti_fast._core.states cimport Round
from solver._exact.plan cimport Plans
from solver._exact.transpositions cimport TranspositionTable
from solver._runtime.stop cimport StopFlag

cdef struct Context:
    Rules rules
    TranspositionTable tt
    uint64_t nodes
    volatile int* stop
    Plans plans


cdef class Search:
    cdef Context context
    cdef StopFlag stop
    cdef void* allocation
    cdef int index_bits  # of the whole table; a short endgame uses only its start

    # The margin at the end of the round for the team to move, points already won included.
    # The round has a card still to play. The result means nothing if the stop flag was raised.
    cdef int solve(self, const Round* round) noexcept nogil

    # `solve` in two steps, so that rounds which follow from the loaded one share its work.
    cdef void load(self, const Round* round) noexcept nogil
    cdef int value(self, const Round* round, int guess) noexcept nogil
    cdef bint reaches(self, const Round* round, int goal) noexcept nogil


cdef inline int check_two_sides(const Rules* rules) except -1:
    """Whoever gives a search its rounds must call this first."""
    if rules.sides != 2:
        raise ValueError("open cards give a value only between two sides")
    return 0
