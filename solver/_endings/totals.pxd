# What some lines of an ending come to. Every figure is a sum, weighted by the lines' chances.

from libc.string cimport memset

from solver._ismcts.holdings cimport ZERO_BIN, bin_of
from solver._policy.equity cimport merit

cdef struct Share:  # of one layout
    float points
    float win

cdef struct Totals:
    double points
    double win
    double pistis
    double most_cards
    int low  # the outcomes that are in use
    int high
    double outcomes[2 * ZERO_BIN]
    Share* by_layout


cdef inline void clear_sums(Totals* totals) noexcept nogil:
    if totals.low <= totals.high:
        memset(&totals.outcomes[totals.low], 0, (totals.high - totals.low + 1) * sizeof(double))
    totals.points = totals.win = totals.pistis = totals.most_cards = 0
    totals.low, totals.high = 2 * ZERO_BIN, -1


cdef inline void add_outcome(Totals* totals, int change, double weight) noexcept nogil:
    cdef int place = bin_of(change)
    totals.outcomes[place] += weight
    totals.low, totals.high = min(totals.low, place), max(totals.high, place)


cdef inline void add_totals(Totals* totals, const Totals* more) noexcept nogil:
    """All but the layouts' shares."""
    cdef int place
    totals.points += more.points
    totals.win += more.win
    totals.pistis += more.pistis
    totals.most_cards += more.most_cards
    totals.low, totals.high = min(totals.low, more.low), max(totals.high, more.high)
    for place in range(more.low, more.high + 1):
        totals.outcomes[place] += more.outcomes[place]


cdef inline bint is_better(const Totals* first, const Totals* second) noexcept nogil:
    return merit(first.win, first.points) > merit(second.win, second.points)


cdef inline dict outcomes_of(const Totals* totals, int lead_now):
    """The chance of each final `lead`."""
    return {
        lead_now + place - ZERO_BIN: totals.outcomes[place]
        for place in range(totals.low, totals.high + 1) if totals.outcomes[place]
    }
