from pisti_fast._bitboard cimport CardSet
from pisti_fast._random cimport Random
from pisti_fast._round cimport View
from solver._stop cimport StopFlag
from solver.ismcts._tally cimport Tally
from solver.policy._equity cimport Equity

# All that a player is told. Nothing here reaches a card that the seat has not seen.
cdef struct Turn:
    View view
    Random random
    bint in_match
    int needs[2]                   # in a match: the target less each team's total, seat 0's first
    const unsigned char* start     # the cards turned up; NULL when the history is not kept
    int start_count
    const unsigned char* played    # every play so far


cdef class Player:
    cdef StopFlag stop
    cdef Equity equity  # None outside matches

    # NO_CARD tells of a failure. The turns given together are at the same ply of whole rounds.
    cdef int choose(self, Turn* turn) noexcept nogil
    cdef void choose_all(self, Turn* turns, int turn_count, int* cards) noexcept nogil


cdef class Searcher(Player):
    cdef long long iterations
    cdef double seconds
    cdef double deadline
    cdef bint choosing  # only the choice is wanted: time is this thread's own, and may be cut short
    cdef Tally tally

    cdef void begin(self, CardSet choices) noexcept nogil
    cdef bint spent(self) noexcept nogil
    cdef void search(self, Turn* turn) noexcept nogil
