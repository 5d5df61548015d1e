from pisti_fast._round cimport Round
from solver.exact._search cimport Search


cdef void load(Search search, const Round* round) noexcept nogil

# The values of the cards in hand, lowest card first, in the loaded round or one that follows it.
cdef void value_hand(Search search, const Round* round, int* values) noexcept nogil
