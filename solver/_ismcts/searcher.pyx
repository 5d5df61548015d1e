"""What every search has: an effort, slices of time, and statistics at the root."""

from libc.math cimport sqrt
from libc.stdint cimport uint64_t
from libc.string cimport memset

from pisti_fast._core.bitboard cimport NO_CARD, CardSet, count, distinct, lowest
from pisti_fast._core.handles cimport ViewState
from solver._ismcts.choices cimport equivalent_cards
from solver._ismcts.statistics cimport (
    LATER, MAJORITY, PISTIS, POINTS, WIN, Estimate, RootStatistics, add_case, best_choice, estimate,
    gap_error, mean_of, measured, merge, visits,
)
from solver._players.player cimport Player, Turn
from solver._runtime.clock cimport clock

cdef double Z95 = 1.96


cdef class Searcher(Player):
    """A player that measures every card. A subclass gives `prepare` and `search`."""

    def __cinit__(self, *args, **kwargs):
        self.played_card = NO_CARD

    cdef void prepare(self) noexcept nogil:
        """Set the choices, and all else that the search of `turn` starts from."""
        self.set_choices(self.turn.view.hand)

    cdef bint search(self) noexcept nogil:
        """Search on. True once the search has ended; False if only its slice has."""
        return True

    cdef void set_choices(self, CardSet cards) noexcept nogil:
        memset(&self.stats, 0, sizeof(RootStatistics))
        self.stats.measure = WIN if self.turn.in_match else POINTS
        while cards:
            self.stats.cards[self.stats.size] = lowest(cards)
            self.stats.size += 1
            cards &= cards - 1

    cdef bint is_spent(self) noexcept nogil:
        return (self.stats.iterations >= self.max_iterations or self.stop.raised
                or (self.seconds and clock(self.card_only) >= self.deadline))

    cdef bint is_slice_over(self) noexcept nogil:
        return self.slice_end and clock(False) >= self.slice_end

    cdef int choose(self, Turn* turn) noexcept nogil:
        if count(distinct(turn.view.hand)) == 1:
            return lowest(turn.view.hand)
        start(self, turn, True)
        self.search()
        self.turn = NULL
        return self.stats.cards[best_choice(&self.stats)]

    def limit(self, long long iterations, double seconds):
        """Stop at whichever comes first; 0 seconds is no time limit."""
        self.max_iterations = iterations
        self.seconds = seconds

    def settle(self, double tolerance, int least_worlds, played):
        """Let the expert end early, once no card can beat the best by `tolerance` points.

        Given the card that was played, it ends once that card's loss is known to about as much.
        """
        self.tolerance, self.least_worlds = tolerance, max(1, least_worlds)
        self.played_card = NO_CARD if played is None else played % 52

    def begin(self, ViewState view not None, uint64_t seed, uint64_t stream, needs=None):
        """Prepare a search for figures, which `advance` then makes. Say how many choices it has."""
        self.own_turn = self.turn_for(view, seed, stream, needs)
        with nogil:
            start(self, &self.own_turn, False)
        return self.stats.size

    def advance(self, double seconds=0):
        """Search on, for about that long or else to the end. Say whether it has ended.

        Where the slices fall changes no figure.
        """
        cdef bint has_ended
        if self.turn == NULL:
            raise ValueError("no search was begun")
        self.slice_end = clock(False) + seconds if seconds else 0
        with nogil:
            has_ended = self.search()
        return has_ended

    @property
    def iterations_made(self):
        return self.pooled.iterations if self.pooled.size else self.stats.iterations

    def begin_cases(self):
        """Pool the searches that follow. They keep the choices of the one that was begun."""
        self.pooled.size, self.pooled.cards = self.stats.size, self.stats.cards
        self.pooled.measure, self.pooled.prior_spread = self.stats.measure, self.stats.prior_spread
        self.pooled.is_uncertain = True

    def pool_case(self):
        """Pool the case just searched, and give its mean (win, points) for each card tried."""
        cdef const RootStatistics* case = &self.stats
        cdef int at
        add_case(&self.pooled, case)
        return {
            case.cards[at]: (mean_of(&case.moments[<int>WIN][at][at]),
                             mean_of(&case.moments[<int>POINTS][at][at]))
            for at in range(case.size) if visits(case, at)
        }

    def are_cases_settled(self):
        return False

    def absorb(self, Searcher other not None):
        """Add what another thread measured on the same view."""
        merge(results_of(self), results_of(other))

    def findings(self):
        """The best card, and a dict of figures for each choice."""
        cdef const RootStatistics* stats = results_of(self)
        cdef Estimate[4] points, wins
        cdef int best = best_choice(stats), choice
        cdef bint is_expert = stats.prior_spread != 0  # no other search has priors
        cdef double weight
        estimate(stats, POINTS, points)
        estimate(stats, WIN, wins)
        by_card = {}
        for choice in range(stats.size):
            figures = {"visits": stats.tries[choice] or int(visits(stats, choice))}
            by_card[stats.cards[choice]] = figures
            if not visits(stats, choice) and not is_expert:
                continue
            figures["value"] = points[choice].mean
            figures["ci95"] = Z95 * sqrt(points[choice].variance)
            figures["behind"] = points[best].gap - points[choice].gap
            figures["behind_ci95"] = Z95 * gap_error(stats, POINTS, best, choice)
            if stats.measure == WIN:
                figures["win"] = min(1.0, max(0.0, wins[choice].mean))
                figures["win_behind_ci95"] = Z95 * gap_error(stats, WIN, best, choice)
            weight = stats.moments[<int>POINTS][choice][choice].w
            if is_expert and weight:
                figures["next_takes"] = stats.next_takes[choice] / weight
                figures["next_pisti"] = stats.next_pisti[choice] / weight
            if is_expert:  # the prior's share of the value was not measured, so is LATER
                figures["to_come"] = (
                    measured(stats, PISTIS, choice), measured(stats, MAJORITY, choice),
                    measured(stats, LATER, choice)
                    + points[choice].mean - measured(stats, POINTS, choice))
        return stats.cards[best], by_card


cdef inline RootStatistics* results_of(Searcher self) noexcept nogil:
    return &self.pooled if self.pooled.size else &self.stats


cdef void start(Searcher self, Turn* turn, bint card_only) noexcept nogil:
    """For a card only, the time is this thread's own, so that a busy machine plays no weaker."""
    self.turn, self.card_only, self.slice_end = turn, card_only, 0
    if self.seconds:
        self.deadline = clock(card_only) + self.seconds
    self.prepare()


def equivalent_to(ViewState view not None, unsigned int card):
    """The cards in hand that are as good as this one to play, as a bitboard."""
    return equivalent_cards(&view.c, card % 52)
