from solver._players.player cimport Player, Turn
from solver._players.scene cimport Scene
from solver._policy.network cimport Weights


cdef class Observer(Player):
    cdef Weights weights
    cdef Turn turn
    cdef Scene scene
    cdef bint has_looked

    cdef int check_looked(self) except -1
