from solver._ismcts.determinization cimport Determinizer
from solver._players.player cimport Player, Turn
from solver._policy.network cimport Weights


cdef class BeliefState(Player):
    cdef Weights network
    cdef Turn turn
    cdef Determinizer determinizer

    cdef int check_prepared(self) except -1
