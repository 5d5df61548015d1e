"""Getting to know the people at a table, round by round."""

cimport cython
from libc.string cimport memset

from pisti_fast._core.bitboard cimport DECK, CardSet
from pisti_fast._core.handles cimport RecordState
from pisti_fast._core.rules cimport PLAYS, Rules, seat_at, side_of
from pisti_fast._core.states cimport Record, View
from solver._habits.decisions cimport Decisions, find_decisions
from solver._habits.laplace cimport Gaussian, refine
from solver._policy.network cimport Weights
from solver._policy.player_types cimport (
    CUES, STRONG, TYPES, Cue, PlayerTypes, TypeInputs, low_first, partner_share, strangers,
)
from solver._runtime.maths cimport decay

cdef enum:
    NEWTON_STEPS = 3

# How far one person's habits may lie from their type's: so much on any cue, a share of each habit,
# and a share of all together, as when someone is simply more careless.
cdef double SPREAD = 0.6, EACH_SHARE = 0.15, ALL_SHARE = 0.25
cdef double KEPT = 0.97      # of what is known, from one round to the next
cdef double CHANGES = 0.01   # the chance that someone starts a round as another type
cdef double UNLIKELY = 0.003  # a type with less chance than this is not bent to fit
cdef double ALIKE = 0.6      # the chance that two opponents are of one type
cdef double CLEAR_LEANING = 0.3

# The usual size of each cue, beside one that is 0 or 1.
cdef float[CUES] CUE_SIZES = [1, 0.4, 0.7, 1.5, 0.5, 1.5, 3, 1.2, 0.7, 1.5, 1.5, 3, 1.3, 1.2,
                              1, 1.3, 2.5, 1.3, 1.3, 1.3]


cdef void set_prior(Gaussian* gaussian, const float* habits) noexcept nogil:
    """The prior. Its precision is the inverse of a diagonal plus an outer product."""
    cdef double[CUES] own, along
    cdef double total = 1
    cdef int row, cue
    for cue in range(CUES):
        gaussian.mean[cue] = habits[cue]
        own[cue] = 1 / ((SPREAD / CUE_SIZES[cue]) ** 2 + (EACH_SHARE * habits[cue]) ** 2)
        along[cue] = own[cue] * ALL_SHARE * habits[cue]
        total += along[cue] * ALL_SHARE * habits[cue]
    if habits[<int>Cue.SCORE] == 0:  # and so it stays, which spares the search the network
        own[<int>Cue.SCORE] = 1e9
    for row in range(CUES):
        for cue in range(CUES):
            gaussian.precision[row][cue] = -along[row] * along[cue] / total
        gaussian.precision[row][row] += own[row]


cdef inline bint is_partner(const Rules* rules, int chair) noexcept nogil:
    return side_of(rules, chair + 1) == side_of(rules, 0)


cdef void begin_round(Posterior* person, const PlayerTypes* types, bint partner) noexcept nogil:
    """People change, so what is known fades a little; of a stranger, only the priors are."""
    cdef bint stranger = person.decisions == 0
    cdef double share
    cdef Gaussian prior
    cdef Gaussian* gaussian
    cdef int type_, row, cue
    for type_ in range(TYPES):
        gaussian = &person.by_type[type_]
        set_prior(&prior, types.habits[type_])
        share = partner_share(types, type_) if partner else types.shares[type_]
        if stranger or person.chances[type_] < CHANGES * share:
            gaussian[0] = prior
        for row in range(CUES):
            for cue in range(CUES):
                gaussian.precision[row][cue] += (1 - KEPT) * (
                    prior.precision[row][cue] - gaussian.precision[row][cue])
        person.chances[type_] += (1 if stranger else CHANGES) * (share - person.chances[type_])
    person.decisions *= KEPT


cdef void learn(Posterior* person, const Decisions* decisions) noexcept nogil:
    cdef double[TYPES] fits
    cdef double best = -1e30, total = 0
    cdef int type_
    if decisions.count == 0:
        return
    for type_ in range(TYPES):
        fits[type_] = refine(&person.by_type[type_], decisions.each, decisions.count,
                             NEWTON_STEPS if person.chances[type_] > UNLIKELY else 0)
        best = max(best, fits[type_])
    for type_ in range(TYPES):
        person.chances[type_] *= decay(<float>(best - fits[type_]))
        total += person.chances[type_]
    for type_ in range(TYPES):
        person.chances[type_] /= total
    person.decisions += decisions.count


cdef void learn_chairs(
    Posteriors* known, Weights weights, const Record* record, CardSet hidden, int seat,
    const int* chairs_then,
) noexcept nogil:
    """For each chair, `chairs_then` has where that person sat in the record, from 1; or 0."""
    cdef Decisions[3] by_chair
    cdef int chair
    if record.is_whole and record.table.ply == PLAYS:
        hidden = DECK & ~record.seen  # anyone can tell by now
    find_decisions(weights, record, hidden, seat, by_chair)
    for chair in range(record.rules.players - 1):
        if chairs_then[chair]:
            begin_round(&known.by_chair[chair], &weights.types, is_partner(&record.rules, chair))
            learn(&known.by_chair[chair], &by_chair[chairs_then[chair] - 1])


cdef void learn_round(
    Posteriors* known, Weights weights, const Record* record, CardSet hidden, int seat
) noexcept nogil:
    cdef int[3] same_chairs = [1, 2, 3]
    learn_chairs(known, weights, record, hidden, seat, same_chairs)


cdef void summarise(SeatModel* seat_model, const Posterior* person) noexcept nogil:
    cdef int type_, cue
    for type_ in range(TYPES):
        seat_model.chances[type_] = person.chances[type_]
        for cue in range(CUES):
            seat_model.habits[type_][cue] = person.by_type[type_].mean[cue]
        if abs(seat_model.habits[type_][<int>Cue.SCORE]) < 0.001:
            seat_model.habits[type_][<int>Cue.SCORE] = 0


cdef float leaning_of(const SeatModel* seat_model) noexcept nogil:
    cdef float leaning = 0
    cdef int type_
    for type_ in range(TYPES):
        leaning += seat_model.chances[type_] * low_first(seat_model.habits[type_])
    return leaning


cdef void share_evidence(
    SeatModel* seat_model, const Posterior* mate, const PlayerTypes* types
) noexcept nogil:
    """Those who play together often play alike, so each tells a little of the other."""
    cdef float total = 0
    cdef int type_
    for type_ in range(TYPES):
        seat_model.chances[type_] *= 1 - ALIKE + ALIKE * mate.chances[type_] / types.shares[type_]
        total += seat_model.chances[type_]
    for type_ in range(TYPES):
        seat_model.chances[type_] /= total


cdef TypeInputs type_inputs_of(
    const SeatModel* after, const SeatModel* before, float partner_strong
) noexcept nogil:
    cdef TypeInputs type_inputs
    cdef int type_
    for type_ in range(TYPES):
        type_inputs.next[type_] = <int>(64 * after.chances[type_])
    type_inputs.low_first = <int>(64 * leaning_of(after))
    type_inputs.previous_strong = <int>(64 * before.chances[<int>STRONG])
    type_inputs.partner_strong = <int>(64 * partner_strong)
    return type_inputs


cdef void model_table(
    TableModel* model, const Posteriors* known, Weights weights, const View* view, bint watching
) noexcept nogil:
    cdef const Rules* rules = &view.record.rules
    cdef int others = rules.players - 1, chair, mate, type_
    cdef SeatModel* people = model.by_chair
    cdef double decisions = 0
    cdef Decisions[3] by_chair
    cdef Posteriors now
    cdef Posterior* person
    if known == NULL:
        memset(&now, 0, sizeof(Posteriors))
    else:
        now = known[0]
    if watching:
        find_decisions(
            weights, &view.record, view.hidden, seat_at(rules, view.record.table.ply), by_chair)
    model.order_matters = False
    for chair in range(others):
        person = &now.by_chair[chair]
        begin_round(person, &weights.types, is_partner(rules, chair))
        if watching:
            learn(person, &by_chair[chair])
        decisions += person.decisions
    for chair in range(others):
        summarise(&people[chair], &now.by_chair[chair])
        for mate in range(others):
            if mate != chair and not (is_partner(rules, chair) or is_partner(rules, mate)):
                share_evidence(&people[chair], &now.by_chair[mate], &weights.types)
        model.order_matters |= decisions > 0 and abs(leaning_of(&people[chair])) > CLEAR_LEANING
    for chair in range(0 if model.order_matters else others):
        for type_ in range(TYPES):
            people[chair].habits[type_][<int>Cue.ORDER] = 0
    model.type_inputs[0] = model.type_inputs[1] = strangers(&weights.types)
    if decisions:
        model.type_inputs[0] = type_inputs_of(
            &people[0], &people[others - 1], people[1].chances[<int>STRONG] if others > 1 else 1)
        model.type_inputs[1] = type_inputs_of(&people[others - 1], &people[0], 1)


@cython.final
cdef class OpponentModel:
    """What one seat has learnt from earlier rounds. Chairs count from 0, the next seat."""

    def __cinit__(self, Weights weights not None):
        self.weights = weights

    def learn(self, RecordState record not None, CardSet hidden, int seat, chairs=(1, 2, 3)):
        cdef int players = record.c.rules.players
        cdef int[3] chairs_then = [*chairs, 0, 0][:3]
        if not (1 <= seat <= players and all([0 <= at < players for at in chairs[:players - 1]])):
            raise ValueError("no such seat")
        learn_chairs(&self.c, self.weights, &record.c, hidden & DECK, seat - 1, chairs_then)

    def copy(self):
        cdef OpponentModel copied = OpponentModel(self.weights)
        copied.c = self.c
        return copied

    def forget(self, unsigned int chair):
        memset(&self.c.by_chair[chair % 3], 0, sizeof(Posterior))

    def chances(self, unsigned int chair):
        """Of each type."""
        return self.c.by_chair[chair % 3].chances
