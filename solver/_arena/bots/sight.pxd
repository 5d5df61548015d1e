from solver._arena.bots.counsel cimport Counsel
from solver._players.player cimport Turn
from solver._policy.network cimport Weights

# What a bot's view points to. Bots never read it: they put questions to `answer`.
cdef struct Glance:
    Turn* turn
    int target
    Counsel counsel


cdef class Sight:
    cdef Glance glance
    cdef Turn turn
    cdef Weights weights


cdef Sight sight_of(const Turn* turn, int target, Weights weights)
