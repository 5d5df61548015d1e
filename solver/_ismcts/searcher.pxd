from pisti_fast._core.bitboard cimport CardSet
from solver._ismcts.statistics cimport RootStatistics
from solver._players.player cimport Player, Turn


cdef class Searcher(Player):
    cdef Turn* turn      # the one being searched
    cdef Turn own_turn   # where it is kept between slices
    cdef bint card_only  # only the card is wanted, as in the arena, and no figures
    cdef RootStatistics stats
    cdef RootStatistics pooled  # over the cases so far; its size is 0 unless there are cases
    # The effort:
    cdef long long max_iterations
    cdef double seconds
    cdef double deadline   # by the clock, as is the next
    cdef double slice_end  # 0 for none
    # See `settle`:
    cdef double tolerance  # in points; with 0, a search for figures spends its whole effort
    cdef int least_worlds
    cdef int played_card

    cdef void set_choices(self, CardSet cards) noexcept nogil
    cdef bint is_spent(self) noexcept nogil
    cdef bint is_slice_over(self) noexcept nogil
    cdef void prepare(self) noexcept nogil
    cdef bint search(self) noexcept nogil
