from pisti_fast._table cimport CENTRE, PLAYS
from solver.ismcts._player cimport Turn

# What a bot's view points to. Bots never read it: they put questions to `answer`.
cdef struct Glance:
    Turn* turn
    int target


cdef class Sight:
    cdef Glance glance
    cdef Turn turn
    cdef unsigned char start[CENTRE]
    cdef unsigned char played[PLAYS]

    cdef void keep(self, const Turn* turn, int target) noexcept


cdef Sight sight_of(const Turn* turn, int target)
