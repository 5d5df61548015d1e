"""Getting to know the people at a table, round by round."""

cimport cython
from libc.string cimport memset

from pisti_fast._core.bitboard cimport DECK, CardSet
from pisti_fast._core.handles cimport RecordState
from pisti_fast._core.rules cimport PLAYS, Rules, seat_at, side_of
from pisti_fast._core.states cimport Record, View
from solver._habits.choices cimport Choices, watch
from solver._habits.fit cimport Belief, refine
from solver._policy.network cimport Weights
from solver._policy.sorts cimport (
    CUES, SORTS, STRONG, Company, Cue, Sorts, low_first, partner_share, strangers,
)
from solver._runtime.maths cimport decay

cdef enum:
    NEWTON_STEPS = 3

# How far one person's habits may lie from their sort's: so much on any cue, a share of each habit,
# and a share of all together, as when someone is simply more careless.
cdef double SPREAD = 0.6, EACH_SHARE = 0.15, ALL_SHARE = 0.25
cdef double KEPT = 0.97      # of what is known, from one round to the next
cdef double CHANGES = 0.01   # the chance that someone starts a round as another sort
cdef double UNLIKELY = 0.003  # a sort with less chance than this is not bent to fit
cdef double ALIKE = 0.6      # the chance that two opponents are of one sort
cdef double CLEAR_LEANING = 0.3

# The usual size of each cue, beside one that is 0 or 1.
cdef float[CUES] CUE_SIZES = [1, 0.4, 0.7, 1.5, 0.5, 1.5, 3, 1.2, 0.7, 1.5, 1.5, 3, 1.3, 1.2,
                              1, 1.3, 2.5, 1.3, 1.3, 1.3]


cdef void expect_sort(Belief* belief, const float* habits) noexcept nogil:
    """The prior. Its precision is the inverse of a diagonal plus an outer product."""
    cdef double[CUES] own, along
    cdef double total = 1
    cdef int row, cue
    for cue in range(CUES):
        belief.mean[cue] = habits[cue]
        own[cue] = 1 / ((SPREAD / CUE_SIZES[cue]) ** 2 + (EACH_SHARE * habits[cue]) ** 2)
        along[cue] = own[cue] * ALL_SHARE * habits[cue]
        total += along[cue] * ALL_SHARE * habits[cue]
    if habits[<int>Cue.SCORE] == 0:  # and so it stays, which spares the search the network
        own[<int>Cue.SCORE] = 1e9
    for row in range(CUES):
        for cue in range(CUES):
            belief.precision[row][cue] = -along[row] * along[cue] / total
        belief.precision[row][row] += own[row]


cdef inline bint is_partner(const Rules* rules, int chair) noexcept nogil:
    return side_of(rules, chair + 1) == side_of(rules, 0)


cdef void begin_round(Impression* person, const Sorts* sorts, bint partner) noexcept nogil:
    """People change, so what is known fades a little; of a stranger, only the priors are."""
    cdef bint stranger = person.choices == 0
    cdef double share
    cdef Belief prior
    cdef Belief* belief
    cdef int sort, row, cue
    for sort in range(SORTS):
        belief = &person.by_sort[sort]
        expect_sort(&prior, sorts.habits[sort])
        share = partner_share(sorts, sort) if partner else sorts.shares[sort]
        if stranger or person.chances[sort] < CHANGES * share:
            belief[0] = prior
        for row in range(CUES):
            for cue in range(CUES):
                belief.precision[row][cue] += (1 - KEPT) * (
                    prior.precision[row][cue] - belief.precision[row][cue])
        person.chances[sort] += (1 if stranger else CHANGES) * (share - person.chances[sort])
    person.choices *= KEPT


cdef void learn(Impression* person, const Choices* choices) noexcept nogil:
    cdef double[SORTS] fits
    cdef double best = -1e30, total = 0
    cdef int sort
    if choices.count == 0:
        return
    for sort in range(SORTS):
        fits[sort] = refine(&person.by_sort[sort], choices.each, choices.count,
                            NEWTON_STEPS if person.chances[sort] > UNLIKELY else 0)
        best = max(best, fits[sort])
    for sort in range(SORTS):
        person.chances[sort] *= decay(<float>(best - fits[sort]))
        total += person.chances[sort]
    for sort in range(SORTS):
        person.chances[sort] /= total
    person.choices += choices.count


cdef void learn_round(
    Impressions* known, Weights weights, const Record* record, CardSet hidden, int seat
) noexcept nogil:
    cdef Choices[3] by_chair
    cdef int chair
    if record.is_whole and record.table.ply == PLAYS:
        hidden = DECK & ~record.seen  # anyone can tell by now
    watch(weights, record, hidden, seat, by_chair)
    for chair in range(record.rules.players - 1):
        begin_round(&known.by_chair[chair], &weights.sorts, is_partner(&record.rules, chair))
        learn(&known.by_chair[chair], &by_chair[chair])


cdef void portray(Portrait* portrait, const Impression* person) noexcept nogil:
    cdef int sort, cue
    for sort in range(SORTS):
        portrait.chances[sort] = person.chances[sort]
        for cue in range(CUES):
            portrait.habits[sort][cue] = person.by_sort[sort].mean[cue]
        if abs(portrait.habits[sort][<int>Cue.SCORE]) < 0.001:
            portrait.habits[sort][<int>Cue.SCORE] = 0


cdef float leaning_of(const Portrait* portrait) noexcept nogil:
    cdef float leaning = 0
    cdef int sort
    for sort in range(SORTS):
        leaning += portrait.chances[sort] * low_first(portrait.habits[sort])
    return leaning


cdef void liken(Portrait* portrait, const Impression* mate, const Sorts* sorts) noexcept nogil:
    """Those who play together often play alike, so each tells a little of the other."""
    cdef float total = 0
    cdef int sort
    for sort in range(SORTS):
        portrait.chances[sort] *= 1 - ALIKE + ALIKE * mate.chances[sort] / sorts.shares[sort]
        total += portrait.chances[sort]
    for sort in range(SORTS):
        portrait.chances[sort] /= total


cdef Company company_of(
    const Portrait* after, const Portrait* before, float partner_strong
) noexcept nogil:
    cdef Company company
    cdef int sort
    for sort in range(SORTS):
        company.next[sort] = <int>(64 * after.chances[sort])
    company.low_first = <int>(64 * leaning_of(after))
    company.previous_strong = <int>(64 * before.chances[<int>STRONG])
    company.partner_strong = <int>(64 * partner_strong)
    return company


cdef void picture_table(
    Picture* picture, const Impressions* known, Weights weights, const View* view, bint watching
) noexcept nogil:
    cdef const Rules* rules = &view.record.rules
    cdef int others = rules.players - 1, chair, mate, sort
    cdef Portrait* people = picture.by_chair
    cdef double choices = 0
    cdef Choices[3] by_chair
    cdef Impressions now
    cdef Impression* person
    if known == NULL:
        memset(&now, 0, sizeof(Impressions))
    else:
        now = known[0]
    if watching:
        watch(weights, &view.record, view.hidden, seat_at(rules, view.record.table.ply), by_chair)
    picture.order_matters = False
    for chair in range(others):
        person = &now.by_chair[chair]
        begin_round(person, &weights.sorts, is_partner(rules, chair))
        if watching:
            learn(person, &by_chair[chair])
        choices += person.choices
    for chair in range(others):
        portray(&people[chair], &now.by_chair[chair])
        for mate in range(others):
            if mate != chair and not (is_partner(rules, chair) or is_partner(rules, mate)):
                liken(&people[chair], &now.by_chair[mate], &weights.sorts)
        picture.order_matters |= choices > 0 and abs(leaning_of(&people[chair])) > CLEAR_LEANING
    for chair in range(0 if picture.order_matters else others):
        for sort in range(SORTS):
            people[chair].habits[sort][<int>Cue.ORDER] = 0
    picture.company[0] = picture.company[1] = strangers(&weights.sorts)
    if choices:
        picture.company[0] = company_of(
            &people[0], &people[others - 1], people[1].chances[<int>STRONG] if others > 1 else 1)
        picture.company[1] = company_of(&people[others - 1], &people[0], 1)


@cython.final
cdef class Acquaintance:
    """What one seat has learnt from earlier rounds. Chairs count from 0, the next seat."""

    def __cinit__(self, Weights weights not None):
        self.weights = weights

    def learn(self, RecordState record not None, CardSet hidden, int seat):
        if not 1 <= seat <= record.c.rules.players:
            raise ValueError("no such seat")
        learn_round(&self.c, self.weights, &record.c, hidden & DECK, seat - 1)

    def copy(self):
        cdef Acquaintance twin = Acquaintance(self.weights)
        twin.c = self.c
        return twin

    def forget(self, unsigned int chair):
        memset(&self.c.by_chair[chair % 3], 0, sizeof(Impression))

    def chances(self, unsigned int chair):
        """Of each sort."""
        return self.c.by_chair[chair % 3].chances
