"""The base classes of all compiled players."""

from libc.math cimport sqrt
from libc.stdint cimport uint64_t
from libc.string cimport memset

from pisti_fast._core.bitboard cimport NO_CARD, CardSet, count, distinct, lowest
from pisti_fast._core.handles cimport ViewState
from pisti_fast._core.random cimport seeded
from pisti_fast._core.states cimport Record
from solver._habits.impressions cimport Acquaintance, Impressions
from solver._players.evidence cimport (
    LATER, MOST_CARDS, PISTIS, POINTS, WIN, Estimate, Evidence, add_case, best_choice, estimate,
    gap_variance, mean_of, measured, merge, visits,
)
from solver._players.symmetry cimport standing_alike
from solver._policy.equity cimport Equity
from solver._runtime.clock cimport clock
from solver._runtime.stop cimport StopFlag

cdef double Z95 = 1.96


cdef class Player:
    """Used by one thread at a time."""

    def __cinit__(self, *args, **kwargs):
        self.stop = StopFlag()

    def attach(self, StopFlag stop not None, Equity equity):
        self.stop = stop
        self.equity = equity

    def know(self, Acquaintance acquaintance):
        self.acquaintance = acquaintance

    def suppose(self, WhatIfs what_ifs, unsigned int others, bint read_plays):
        self.what_ifs, self.others = what_ifs, <Others>min(others, <unsigned int>POLICY)
        self.ignores_plays = not read_plays

    cdef Turn turn_for(self, ViewState view, uint64_t seed, uint64_t stream, needs) except *:
        cdef Turn turn
        turn.view, turn.random, turn.in_match = view.c, seeded(seed, stream), needs is not None
        turn.known = NULL if self.acquaintance is None else &self.acquaintance.c
        if needs is not None:
            if self.equity is None or max(needs) > self.equity.reach:
                raise ValueError("no equity table covers these needs")
            for side in range(view.c.record.rules.sides):
                turn.needs[side] = needs[side]
        return turn

    cdef void meet(self, Impressions* known) noexcept nogil:
        pass

    cdef void learn(self, Impressions* known, const Record* record, int seat) noexcept nogil:
        pass

    cdef int choose(self, Turn* turn) noexcept nogil:
        return NO_CARD

    cdef void choose_all(self, Turn* turns, int turn_count, int* cards) noexcept nogil:
        cdef int at
        for at in range(turn_count):
            cards[at] = self.choose(&turns[at])

    def card_for(self, ViewState view not None, uint64_t seed, uint64_t stream, needs=None):
        cdef Turn turn = self.turn_for(view, seed, stream, needs)
        cdef int card
        with nogil:
            card = self.choose(&turn)
        return card


cdef class Searcher(Player):
    """A player that measures every card."""

    def __cinit__(self, *args, **kwargs):
        self.played = NO_CARD

    def limit(self, long long iterations, double seconds):
        """Stop at whichever comes first; 0 seconds is no time limit."""
        self.iterations = iterations
        self.seconds = seconds

    def settle(self, double trifle, int least_worlds, played):
        """Let the expert end early, once no card can beat the best by `trifle` points.

        Given the card that was played, it ends once that card's loss is known to a trifle.
        """
        self.trifle, self.least_worlds = trifle, max(1, least_worlds)
        self.played = NO_CARD if played is None else played % 52

    cdef void start_clock(self) noexcept nogil:
        if self.seconds:
            self.deadline = clock(self.choosing) + self.seconds

    cdef void set_choices(self, CardSet choices) noexcept nogil:
        memset(&self.evidence, 0, sizeof(Evidence))
        while choices:
            self.evidence.cards[self.evidence.size] = lowest(choices)
            self.evidence.size += 1
            choices &= choices - 1

    cdef bint spent(self) noexcept nogil:
        return (self.evidence.iterations >= self.iterations or self.stop.raised
                or (self.seconds and clock(self.choosing) >= self.deadline))

    cdef void search(self, Turn* turn) noexcept nogil:
        """Set the choices, then fill the evidence until `spent`, with at least one iteration."""
        self.set_choices(turn.view.hand)

    cdef int choose(self, Turn* turn) noexcept nogil:
        if count(distinct(turn.view.hand)) == 1:
            return lowest(turn.view.hand)
        self.choosing = True
        self.start_clock()
        self.search(turn)
        return self.evidence.cards[best_choice(&self.evidence)]

    def measure(self, ViewState view not None, uint64_t seed, uint64_t stream, needs=None):
        cdef Turn turn = self.turn_for(view, seed, stream, needs)
        self.choosing = False
        self.start_clock()
        with nogil:
            self.search(&turn)

    def begin_cases(self, ViewState view not None, needs=None):
        """Prepare to pool the cases of this view, whose choices they keep; say how many."""
        self.iterations = 1
        self.measure(view, 0, 0, needs)
        self.pooled.size, self.pooled.cards = self.evidence.size, self.evidence.cards
        self.pooled.measure = self.evidence.measure
        self.pooled.prior_spread = self.evidence.prior_spread
        self.pooled.may_surprise = True
        return self.pooled.size

    def pool_case(self):
        """Pool the case just measured, and return its mean (win, points) for each card tried."""
        cdef const Evidence* case = &self.evidence
        cdef int at
        add_case(&self.pooled, case)
        return {
            case.cards[at]: (mean_of(&case.moments[<int>WIN][at][at]),
                             mean_of(&case.moments[<int>POINTS][at][at]))
            for at in range(case.size) if visits(case, at)
        }

    def end_cases(self):
        self.evidence = self.pooled

    def are_cases_settled(self):
        return False

    def absorb(self, Searcher other not None):
        """Add what another thread measured on the same view."""
        merge(&self.evidence, &other.evidence)

    def findings(self):
        """The iterations made, the best card, and a dict of figures for each choice."""
        cdef const Evidence* evidence = &self.evidence
        cdef Estimate[4] points, wins
        cdef int best = best_choice(evidence), choice
        cdef double weight
        estimate(evidence, POINTS, points)
        estimate(evidence, WIN, wins)
        choices = {}
        for choice in range(evidence.size):
            choices[evidence.cards[choice]] = figures = {
                "visits": evidence.tries[choice] or int(visits(evidence, choice))}
            if not visits(evidence, choice) and not evidence.prior_spread:
                continue
            figures["value"] = points[choice].mean
            figures["ci95"] = Z95 * sqrt(points[choice].variance)
            figures["behind"] = points[best].gap - points[choice].gap
            figures["behind_ci95"] = Z95 * sqrt(gap_variance(evidence, POINTS, best, choice))
            if evidence.measure == WIN:
                figures["win"] = min(1.0, max(0.0, wins[choice].mean))
                figures["win_behind_ci95"] = Z95 * sqrt(gap_variance(evidence, WIN, best, choice))
            weight = evidence.moments[<int>POINTS][choice][choice].w
            if evidence.prior_spread and weight:
                figures["next_takes"] = evidence.next_takes[choice] / weight
                figures["next_pisti"] = evidence.next_pisti[choice] / weight
            if evidence.prior_spread:  # what the prior has added is no part that was measured
                figures["to_come"] = (
                    measured(evidence, PISTIS, choice), measured(evidence, MOST_CARDS, choice),
                    measured(evidence, LATER, choice)
                    + points[choice].mean - measured(evidence, POINTS, choice))
        return evidence.iterations, evidence.cards[best], choices


def cards_like(ViewState view not None, unsigned int card):
    """The cards in hand that stand as this one does, as a bitboard."""
    return standing_alike(&view.c, card % 52)
