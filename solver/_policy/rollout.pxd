# Playing lanes by the policy.

from pisti_fast._core.random cimport Random
from solver._policy.lanes cimport LANES, Lanes
from solver._policy.network cimport Network, Scores

# Ways to depart from the policy's best card. Amounts are in 256ths of a point.
cdef struct Style:
    int temperature  # cards are chosen in proportion to exp(score / temperature); 0 for the best
    int eagerness    # added to the score of every capture
    bint heedless    # draws no conclusions from the others' plays

cdef struct Styles:  # one for each lane
    int temperature[LANES]
    int eagerness[LANES]
    int heed[LANES]  # -1, or 0 for the heedless


cdef void score_cards(
    const Network* network, const Lanes* lanes, const Styles* styles, Scores* scores
) noexcept nogil
cdef void choose_slots(
    const Lanes* lanes, const Scores* scores, const Styles* styles, Random* random, int* slots
) noexcept nogil
cdef void play_until(
    const Network* network, Lanes* lanes, int ply, const Styles* by_team, Random* random
) noexcept nogil
cdef void play_best_to_end(const Network* network, Lanes* lanes) noexcept nogil
cdef int lane_value(const Network* network, const Lanes* lanes, int lane) noexcept nogil


cdef inline Style steady(int temperature) noexcept nogil:
    return Style(temperature, 0, False)


cdef inline void set_style(Styles* styles, int lane, Style style) noexcept nogil:
    styles.temperature[lane] = style.temperature
    styles.eagerness[lane] = style.eagerness
    styles.heed[lane] = 0 if style.heedless else -1


cdef inline Styles in_every_lane(Style style) noexcept nogil:
    cdef Styles styles
    cdef int lane
    for lane in range(LANES):
        set_style(&styles, lane, style)
    return styles
