from solver._players.player cimport Turn

# What a bot's view points to. Bots never read it: they put questions to `answer`.
cdef struct Glance:
    Turn* turn
    int target


cdef class Sight:
    cdef Glance glance
    cdef Turn turn


cdef Sight sight_of(const Turn* turn, int target)
