from pisti_fast._core.states cimport Round
from solver._exact.search cimport Search


# The values of the cards in hand, lowest card first, in the loaded round or one that follows it.
cdef void value_hand(Search search, const Round* round, int* values) noexcept nogil
cdef void play_best(Search search, Round* round, int value) noexcept nogil
