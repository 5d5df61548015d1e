from libc.stdint cimport uint64_t

from pisti_fast._bitboard cimport CardSet
from pisti_fast._table cimport PLAYS, Rules, Table
from solver._stop cimport StopFlag
from solver.exact._memory cimport Memory
from solver.exact._turns cimport Turn

cdef struct Context:
    Rules rules
    Memory memory
    uint64_t nodes
    volatile int* stop
    Turn turns[PLAYS + 1]


cdef class Search:
    cdef Context context
    cdef StopFlag stop
    cdef void* allocation
    cdef int index_bits  # of the whole table; a short endgame uses only its start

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
