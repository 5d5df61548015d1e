cdef enum:
    POINTS_FOR_THE_MATCH = 5000  # so 0.1% of the chance of winning outweighs five points


cdef inline double merit(double win, double points) noexcept nogil:
    """The one rule that ranks cards. The match decides, and where it is all but level, points."""
    return <double>POINTS_FOR_THE_MATCH * win + points


cdef class Equity:
    cdef float* table  # by (sum of the two needs, first team's need), each from -OVERSHOOT
    cdef int width
    cdef readonly int reach  # the greatest need that the table covers

    cdef float* row(self, int total) noexcept nogil
    cdef float after_round(self, int first_need, int dealer_need) noexcept nogil
    cdef float chance(self, const int* needs, int sides, int side) noexcept nogil
