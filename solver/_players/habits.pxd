# What sort of players the others are, as far as this round has shown.

from pisti_fast._core.random cimport Random, random_unit
from pisti_fast._core.states cimport View
from solver._policy.lanes cimport Lanes
from solver._policy.network cimport POINT, Network, Scores
from solver._policy.rollout cimport Style

cdef enum:
    SORTS = 4
    TAKER = 3  # the sort that takes whatever it can

# How closely anyone is expected to keep to a style: by a softmax of its scores, or now and then
# at random.
cdef struct Leeway:
    float temperature        # points
    float taker_temperature  # its captures are plain at any; this is for what it throws
    float oddness            # the chance of a random card

cdef struct Habits:
    float by_side[2][SORTS]  # the chance of each sort: for our partner, and for the opponents


cdef void assume_own_sort(Habits* habits) noexcept nogil
cdef void assume_anyone(Habits* habits) noexcept nogil
cdef void read_habits(
    Habits* habits, const View* view, const Network* network, Leeway leeway
) noexcept nogil
cdef float chance_of_play(
    const Lanes* lanes, const Scores* scores, int lane, int sort, Leeway leeway
) noexcept nogil


cdef inline Style style_of(int sort) noexcept nogil:
    if sort == 0:  # as we play
        return Style(POINT // 10, 0, False)
    if sort == 1:  # watchful, but quick to capture
        return Style(POINT // 8, 3 * POINT, False)
    if sort == 2:  # counts cards, and minds nothing else
        return Style(POINT // 5, POINT, True)
    return Style(POINT // 5, 12 * POINT, True)  # the same, and takes whatever it can


cdef inline int draw_sort(const float* chances, Random* random) noexcept nogil:
    cdef double left = random_unit(random)
    cdef int sort
    for sort in range(SORTS - 1):
        left -= chances[sort]
        if left < 0:
            return sort
    return SORTS - 1


cdef inline int kind_of(int card) noexcept nogil:
    """Cards of one kind play alike: 0 to 12 is a rank, 13 the good two, 14 the good ten."""
    return 13 if card == 4 else 14 if card == 37 else card >> 2
