cdef class Equity:
    cdef float* table  # by (sum of the two needs, first team's need), each from -OVERSHOOT
    cdef int width
    cdef readonly int reach  # the greatest need that the table covers

    cdef float* row(self, int total) noexcept nogil
    cdef float after_round(self, int first_need, int dealer_need) noexcept nogil
    cdef float chance(self, const int* needs, int sides, int side) noexcept nogil
