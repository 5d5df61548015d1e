from libc.stdint cimport int16_t, uint64_t

from pisti_fast._bitboard cimport CardSet
from pisti_fast._table cimport PLAYS, Rules, Table
from solver._stop cimport StopFlag
from solver.exact._turns cimport Turn

cdef struct Entry:
    uint64_t key
    int16_t lower, upper

cdef struct Context:
    Rules rules
    Turn turns[PLAYS]
    Entry* entries
    uint64_t mask
    uint64_t stamp
    uint64_t nodes
    volatile int* stop


cdef class Search:
    cdef Context context
    cdef StopFlag stop
    cdef uint64_t capacity

    # The margin at the end of the round for the team to move, points already won included.
    # `table` counts the hidden cards' points (see open_table) and has a card still to play.
    # `hands` is the twelve hands. The result means nothing if the stop flag was raised.
    cdef int solve(
        self, const Table* table, const Rules* rules, const CardSet* hands
    ) noexcept nogil

    # `solve` in two steps, so that positions which follow from the loaded one share its work.
    cdef void load(
        self, const Table* table, const Rules* rules, const CardSet* hands
    ) noexcept nogil
    cdef int value(self, const Table* table, const CardSet* hands, int guess) noexcept nogil
    cdef bint reaches(self, const Table* table, const CardSet* hands, int goal) noexcept nogil
