from libc.stdint cimport uint64_t

from pisti_fast._core.handles cimport ViewState
from pisti_fast._core.random cimport Random
from pisti_fast._core.rules cimport MOST_SIDES
from pisti_fast._core.states cimport Record, View
from solver._habits.opponent_model cimport OpponentModel, Posteriors
from solver._policy.equity cimport Equity
from solver._runtime.stop cimport StopFlag
from solver._worlds.narrowing cimport WhatIfs

cdef enum Others:  # how the other seats are to play; after JUDGED, as the key `others` lists them
    JUDGED, GREEDY, COUNTER, POLICY

# All that a player is told. Nothing here reaches a card that the seat has not seen.
cdef struct Turn:
    View view
    Random random
    bint in_match
    int needs[MOST_SIDES]  # in a match: the target less each side's total, seat 0's first
    const Posteriors* known  # what this seat has learnt from earlier rounds, or NULL


cdef class Player:
    cdef StopFlag stop
    cdef Equity equity  # None outside matches
    cdef OpponentModel opponent_model  # for the turns that Python gives; or None
    cdef WhatIfs what_ifs  # for the one view that Python gives; or None
    cdef Others others
    cdef bint ignores_plays

    cdef Turn turn_for(self, ViewState view, uint64_t seed, uint64_t stream, needs) except *
    # NO_CARD tells of a failure. The turns given together are at the same ply of whole rounds.
    cdef int choose(self, Turn* turn) noexcept nogil
    cdef void choose_all(self, Turn* turns, int turn_count, int* cards) noexcept nogil
    # For a player that learns: sit down among strangers, and add a round that `seat` has watched.
    cdef void meet(self, Posteriors* known) noexcept nogil
    cdef void learn(self, Posteriors* known, const Record* record, int seat) noexcept nogil
