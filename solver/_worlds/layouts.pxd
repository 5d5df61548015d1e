from pisti_fast._core.bitboard cimport CardSet
from pisti_fast._core.handles cimport ViewState
from pisti_fast._core.rules cimport MOST_SIDES
from solver._worlds.kinds cimport Holding
from solver._worlds.narrowing cimport WhatIfs
from solver._worlds.sampler cimport Sampler

# All the layouts that differ only by cards that play alike.
cdef struct Layout:
    double ways
    Holding hands[3]          # the unseen cards of each chair, from the next seat on
    Holding face_down         # those not seen
    short points[MOST_SIDES]  # what the missed cards add
    signed char pile_points   # and to the pile
    signed char top
    signed char hidden_points  # of all the face-down cards

ctypedef bint (*Visit)(void* visitor, const Layout* layout) noexcept nogil  # False to stop


cdef class Layouts:
    cdef ViewState view
    cdef WhatIfs what_ifs
    cdef Sampler sampler
    cdef Layout* each
    cdef readonly int size
    cdef int room
    cdef int most
    cdef long long steps  # left, before listing is given up
    cdef CardSet[52] peers
    cdef CardSet[4] shares  # of the three chairs, and face down
    cdef unsigned char[52] missed
    cdef Visit visit  # if set, it is shown each layout, and none is kept
    cdef void* visitor

    cdef int visit_all(self, Visit visit, void* visitor) except -1
    cdef bint share(
        self, int place, int lacking, CardSet offered, CardSet left, double ways
    ) noexcept nogil
    cdef bint begin(self, int place, CardSet left, double ways) noexcept nogil
    cdef bint fill(self, int gap, CardSet left, double ways) noexcept nogil
    cdef bint add(self, double ways) noexcept nogil
    cdef Layout described(self, double ways) noexcept nogil
