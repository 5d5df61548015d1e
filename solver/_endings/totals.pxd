# What some lines of an ending come to. Every figure is a sum, weighted by the lines' chances.

from libc.string cimport memset

from solver._endings.regrets cimport Regrets, add_regrets
from solver._ismcts.holdings cimport ZERO_BIN, bin_of
from solver._policy.equity cimport merit

cdef struct Totals:
    double lead
    double win
    double pistis      # this and the next are parts of the `lead`
    double most_cards
    double error       # the most, in points, that guessed plays may have cost or added
    Regrets regrets
    int low            # the outcomes that are in use
    int high
    double outcomes[2 * ZERO_BIN]


cdef inline void clear_totals(Totals* totals) noexcept nogil:
    if totals.low <= totals.high:
        memset(&totals.outcomes[totals.low], 0, (totals.high - totals.low + 1) * sizeof(double))
    totals.lead = totals.win = totals.pistis = totals.most_cards = totals.error = 0
    memset(&totals.regrets, 0, sizeof(Regrets))
    totals.low, totals.high = 2 * ZERO_BIN, -1


cdef inline void widen(Totals* totals, int least, int most) noexcept nogil:
    """Before any outcome is added whose change of `lead` is in that range."""
    totals.low, totals.high = min(totals.low, bin_of(least)), max(totals.high, bin_of(most))


cdef inline void add_outcome(Totals* totals, int change, double weight) noexcept nogil:
    totals.outcomes[bin_of(change)] += weight


cdef inline void add_totals(Totals* totals, const Totals* more) noexcept nogil:
    cdef int place
    totals.lead += more.lead
    totals.win += more.win
    totals.pistis += more.pistis
    totals.most_cards += more.most_cards
    totals.error += more.error
    add_regrets(&totals.regrets, &more.regrets)
    totals.low, totals.high = min(totals.low, more.low), max(totals.high, more.high)
    for place in range(more.low, more.high + 1):
        totals.outcomes[place] += more.outcomes[place]


cdef inline bint is_better(const Totals* first, const Totals* second, int rivals) noexcept nogil:
    return merit(first.win, first.lead / rivals) > merit(second.win, second.lead / rivals)


cdef inline dict outcomes_of(const Totals* totals, int lead_now):
    """The chance of each final `lead`."""
    return {
        lead_now + place - ZERO_BIN: totals.outcomes[place]
        for place in range(totals.low, totals.high + 1) if totals.outcomes[place]
    }
