"""Fitting a person's habits to their choices."""

from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from pisti_fast._core.bitboard cimport DECK, count
from pisti_fast._core.handles cimport RecordState
from solver._habits.choices cimport MOST_CHOICES, Choice, Choices, chance_of_play, watch
from solver._policy.network cimport Weights
from solver._policy.sorts cimport CUES, Cue
from solver._runtime.maths cimport decay, log

cdef double SETTLED = 0.02  # a step that would gain less than this is not worth making

ctypedef double Row[CUES]


cdef inline double weigh(const Choice* choice, const double* habits, float* odds) noexcept nogil:
    """The chance of the choice; and in `odds` that of each card by the habits alone."""
    cdef double[4] urges
    cdef double most = -1e30
    cdef float total = 0, alike = 0, akin = 0
    cdef int slot, cue
    for slot in range(choice.size):
        urges[slot] = 0
    for cue in range(CUES):
        for slot in range(choice.size):
            urges[slot] += habits[cue] * choice.cues[slot][cue]
    for slot in range(choice.size):
        most = max(most, urges[slot])
    for slot in range(choice.size):
        odds[slot] = decay(<float>(most - urges[slot]))
        total += odds[slot]
    for slot in range(choice.size):
        odds[slot] /= total
        alike += odds[slot] * ((choice.alike >> slot) & 1)
        akin += odds[slot] * ((choice.akin >> slot) & 1)
    return chance_of_play(
        alike, akin, count(choice.alike), count(choice.akin), choice.size, choice.blur)


cdef double merit(
    const Belief* prior, const double* habits, const Choice* choices, int total, double* pull
) noexcept nogil:
    """The logarithm of the chance of the habits and the choices. `pull` is the prior's slope."""
    cdef double found = 0, chance = 1
    cdef float[4] odds
    cdef int row, cue, at
    for cue in range(CUES):
        pull[cue] = 0
    for row in range(CUES):
        for cue in range(CUES):
            pull[cue] += (prior.mean[row] - habits[row]) * prior.precision[row][cue]
    for cue in range(CUES):
        found += 0.5 * pull[cue] * (habits[cue] - prior.mean[cue])
    for at in range(total):
        chance *= weigh(&choices[at], habits, odds)
        if chance < 1e-200:
            found, chance = found + log(chance), 1
    return found + log(chance)


cdef void add_choice(Belief* belief, const Choice* choice, double* slope) noexcept nogil:
    """Add its slope and its curvature at the mean. What passes for a lapse counts for little."""
    cdef float[4] odds
    cdef double chance = weigh(choice, belief.mean, odds), share, weight
    cdef double plain = (0.99 - choice.blur) / chance
    cdef double blurred = choice.blur * count(choice.alike) / count(choice.akin) / chance
    cdef Row usual, apart
    cdef int slot, cue, row
    memset(usual, 0, sizeof(usual))
    for slot in range(choice.size):
        for cue in range(CUES):
            usual[cue] += odds[slot] * choice.cues[slot][cue]
    for slot in range(choice.size):
        share = odds[slot] * (
            plain * ((choice.alike >> slot) & 1) + blurred * ((choice.akin >> slot) & 1))
        weight = odds[slot] * plain * odds[0] * count(choice.alike)
        for cue in range(CUES):
            apart[cue] = choice.cues[slot][cue] - usual[cue]
            slope[cue] += share * apart[cue]
        for row in range(CUES):
            if weight * apart[row] * apart[row] > 1e-9:
                for cue in range(CUES):
                    belief.precision[row][cue] += weight * apart[row] * apart[cue]


cdef double eliminate(const Row* matrix, double* vector) noexcept nogil:
    """Solve in place for a positive definite matrix, and give the log of its determinant."""
    cdef Row[CUES] rows
    cdef Row pivot_row
    cdef double determinant = 1, factor
    cdef int pivot, row, cue
    memcpy(rows, matrix, sizeof(rows))
    for pivot in range(CUES):
        pivot_row = rows[pivot]
        determinant *= max(pivot_row[pivot], 1e-12)
        for row in range(pivot + 1, CUES):
            factor = pivot_row[row] / pivot_row[pivot]
            vector[row] -= factor * vector[pivot]
            for cue in range(CUES):
                rows[row][cue] -= factor * pivot_row[cue]
    for pivot in range(CUES - 1, -1, -1):
        vector[pivot] /= rows[pivot][pivot]
        for row in range(pivot):
            vector[row] -= rows[row][pivot] * vector[pivot]
    return log(determinant)


cdef double refine(Belief* belief, const Choice* choices, int total, int steps) noexcept nogil:
    cdef Belief prior = belief[0]
    cdef Row pull, slope, step, trial
    cdef double best = merit(&prior, prior.mean, choices, total, pull), tried, gain, widening
    cdef int made, at, cue, halvings
    if steps == 0:
        return best
    memset(step, 0, sizeof(step))
    widening = eliminate(prior.precision, step)
    for made in range(steps + 1):
        memcpy(belief.precision, prior.precision, sizeof(prior.precision))
        slope = pull
        for at in range(total):
            add_choice(belief, &choices[at], slope)
        step = slope
        tried = eliminate(belief.precision, step)
        gain = 0
        for cue in range(CUES):
            gain += 0.5 * step[cue] * slope[cue]
        if made == steps or gain < SETTLED:
            return best + 0.5 * (widening - tried)
        for halvings in range(8):
            for cue in range(CUES):
                trial[cue] = belief.mean[cue] + step[cue] / (1 << halvings)
            gain = merit(&prior, trial, choices, total, slope) - best
            if gain > 0:
                belief.mean = trial
                pull = slope
                best += gain
                break
        else:
            return best + 0.5 * (widening - tried)
    return best


def fitted_habits(Weights weights not None, list records not None, double spread):
    """The habits, with no regard to the score, of one who made every play of these whole rounds."""
    cdef Choice* choices = <Choice*>malloc(3 * MOST_CHOICES * len(records) * sizeof(Choice) + 1)
    cdef Choices[3] by_chair
    cdef RecordState record
    cdef Belief belief
    cdef int total = 0, chair, at, cue
    if choices == NULL:
        raise MemoryError
    try:
        for record in records:
            watch(weights, &(<RecordState?>record).c, DECK & ~record.c.seen, 0, by_chair)
            for chair in range(record.c.rules.players - 1):
                for at in range(by_chair[chair].count):
                    choices[total] = by_chair[chair].each[at]
                    total += 1
        memset(&belief, 0, sizeof(Belief))
        for cue in range(CUES):
            belief.precision[cue][cue] = 1e9 if cue == Cue.SCORE else spread**-2
        refine(&belief, choices, total, 100)
    finally:
        free(choices)
    return [0.0 if cue == Cue.SCORE else belief.mean[cue] for cue in range(CUES)]
