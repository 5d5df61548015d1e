"""The base classes of all compiled players."""

from libc.math cimport sqrt
from libc.stdint cimport uint64_t
from libc.string cimport memset

from pisti_fast._bitboard cimport NO_CARD, CardSet, bit, count, distinct, lowest
from pisti_fast._core cimport ViewState
from pisti_fast._random cimport seeded
from pisti_fast._round cimport Record
from pisti_fast._table cimport CENTRE
from solver._stop cimport StopFlag
from solver.ismcts._tally cimport (
    POINTS, WIN, Estimate, Tally, best_choice, estimate, gap_variance, merge, visits,
)
from solver.policy._equity cimport Equity


cdef extern from "solver/ismcts/_clock.h" nogil:
    double clock "pisti_seconds"(bint thread_time) noexcept

cdef double Z95 = 1.96


cdef bint leads_to(bytes start, bytes played, const Record* record):
    cdef CardSet seen = 0
    cdef unsigned char card
    for card in start + played:
        if card > 51 or seen & bit(card):
            return False
        seen |= bit(card)
    return (seen == record.seen and len(played) == record.table.ply
            and 0 < len(start) == CENTRE - record.hidden_count)


cdef Turn turn_for(
    Player player, ViewState view, uint64_t seed, uint64_t stream, needs, tuple history
) except *:
    """`history` is None, or the turned cards and the plays; it must outlive the turn."""
    cdef Turn turn
    memset(&turn, 0, sizeof(Turn))
    turn.view = view.c
    turn.random = seeded(seed, stream)
    if needs is not None:
        if player.equity is None or max(needs) > player.equity.reach:
            raise ValueError("no equity table covers these needs")
        turn.in_match = True
        turn.needs[0], turn.needs[1] = needs
    if history is not None:
        start, played = history
        if not leads_to(start, played, &view.c.record):
            raise ValueError("not the history of this view")
        turn.start, turn.start_count, turn.played = start, len(start), played
    return turn


cdef class Player:
    """Used by one thread at a time."""

    def __cinit__(self, *args, **kwargs):
        self.stop = StopFlag()

    def attach(self, StopFlag stop not None, Equity equity):
        self.stop = stop
        self.equity = equity

    cdef int choose(self, Turn* turn) noexcept nogil:
        return NO_CARD

    cdef void choose_all(self, Turn* turns, int turn_count, int* cards) noexcept nogil:
        cdef int at
        for at in range(turn_count):
            cards[at] = self.choose(&turns[at])

    def card_for(
        self, ViewState view not None, uint64_t seed, uint64_t stream, needs=None, history=None
    ):
        cdef Turn turn = turn_for(self, view, seed, stream, needs, history)
        cdef int card
        with nogil:
            card = self.choose(&turn)
        return card


cdef class Searcher(Player):
    """A player that measures every card."""

    def limit(self, long long iterations, double seconds):
        """Stop at whichever comes first; 0 seconds is no time limit."""
        self.iterations = iterations
        self.seconds = seconds

    cdef void begin(self, CardSet choices) noexcept nogil:
        memset(&self.tally, 0, sizeof(Tally))
        while choices:
            self.tally.cards[self.tally.size] = lowest(choices)
            self.tally.size += 1
            choices &= choices - 1
        if self.seconds:
            self.deadline = clock(self.choosing) + self.seconds

    cdef bint spent(self) noexcept nogil:
        return (self.tally.iterations >= self.iterations or self.stop.raised
                or (self.seconds and clock(self.choosing) >= self.deadline))

    cdef void search(self, Turn* turn) noexcept nogil:
        """Call `begin`, then fill the tally until `spent`, with at least one iteration."""
        self.begin(turn.view.hand)

    cdef int choose(self, Turn* turn) noexcept nogil:
        if count(distinct(turn.view.hand)) == 1:
            return lowest(turn.view.hand)
        self.choosing = True
        self.search(turn)
        return self.tally.cards[best_choice(&self.tally)]

    def measure(
        self, ViewState view not None, uint64_t seed, uint64_t stream, needs=None, history=None
    ):
        cdef Turn turn = turn_for(self, view, seed, stream, needs, history)
        self.choosing = False
        with nogil:
            self.search(&turn)

    def absorb(self, Searcher other not None):
        """Add what another thread measured on the same view."""
        merge(&self.tally, &other.tally)

    def findings(self):
        """The iterations made, the best card, and a dict of figures for each choice."""
        cdef const Tally* tally = &self.tally
        cdef Estimate[4] points, wins
        cdef int best = best_choice(tally), choice
        cdef double weight
        estimate(tally, POINTS, points)
        estimate(tally, WIN, wins)
        choices = {}
        for choice in range(tally.size):
            choices[tally.cards[choice]] = figures = {"visits": int(visits(tally, choice))}
            if not visits(tally, choice) and not tally.prior_spread:
                continue
            figures["value"] = points[choice].mean
            figures["ci95"] = Z95 * sqrt(points[choice].variance)
            figures["behind"] = points[best].gap - points[choice].gap
            figures["behind_ci95"] = Z95 * sqrt(gap_variance(tally, POINTS, best, choice))
            if tally.measure == WIN:
                figures["win"] = min(1.0, max(0.0, wins[choice].mean))
                figures["win_behind_ci95"] = Z95 * sqrt(gap_variance(tally, WIN, best, choice))
            weight = tally.moments[<int>POINTS][choice][choice].w
            if tally.prior_spread and weight:
                figures["next_takes"] = tally.next_takes[choice] / weight
                figures["next_pisti"] = tally.next_pisti[choice] / weight
        return tally.iterations, tally.cards[best], choices
