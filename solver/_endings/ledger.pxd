# What some lines of an ending come to. Every figure is a sum, weighted by the lines' chances.

from libc.string cimport memset

from solver._players.census cimport EVEN, outcome_place
from solver._policy.equity cimport merit

cdef struct Share:  # of one layout
    float points
    float win

cdef struct Ledger:
    double points
    double win
    double pistis
    double most_cards
    int low  # the outcomes that are in use
    int high
    double outcomes[2 * EVEN]
    Share* by_layout


cdef inline void clear_sums(Ledger* ledger) noexcept nogil:
    if ledger.low <= ledger.high:
        memset(&ledger.outcomes[ledger.low], 0, (ledger.high - ledger.low + 1) * sizeof(double))
    ledger.points = ledger.win = ledger.pistis = ledger.most_cards = 0
    ledger.low, ledger.high = 2 * EVEN, -1


cdef inline void add_outcome(Ledger* ledger, int change, double weight) noexcept nogil:
    cdef int place = outcome_place(change)
    ledger.outcomes[place] += weight
    ledger.low, ledger.high = min(ledger.low, place), max(ledger.high, place)


cdef inline void add_ledger(Ledger* ledger, const Ledger* more) noexcept nogil:
    """All but the layouts' shares."""
    cdef int place
    ledger.points += more.points
    ledger.win += more.win
    ledger.pistis += more.pistis
    ledger.most_cards += more.most_cards
    ledger.low, ledger.high = min(ledger.low, more.low), max(ledger.high, more.high)
    for place in range(more.low, more.high + 1):
        ledger.outcomes[place] += more.outcomes[place]


cdef inline bint is_better(const Ledger* first, const Ledger* second) noexcept nogil:
    return merit(first.win, first.points) > merit(second.win, second.points)


cdef inline dict outcomes_of(const Ledger* ledger, int lead_now, double weight):
    """The chance of each final `lead`."""
    return {
        lead_now + place - EVEN: ledger.outcomes[place] / weight
        for place in range(ledger.low, ledger.high + 1) if ledger.outcomes[place]
    }
