"""Fitting a person's habits to their choices."""

from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from pisti_fast._core.bitboard cimport DECK, count
from pisti_fast._core.handles cimport RecordState
from solver._habits.decisions cimport (
    MOST_DECISIONS, Decision, Decisions, chance_of_play, find_decisions,
)
from solver._policy.network cimport Weights
from solver._policy.player_types cimport CUES, Cue
from solver._runtime.maths cimport decay, log

cdef double SETTLED = 0.02  # a step that would gain less than this is not worth making

ctypedef double Row[CUES]


cdef inline double weigh(
    const Decision* decision, const double* habits, float* odds
) noexcept nogil:
    """The chance of the choice; and in `odds` that of each card by the habits alone."""
    cdef double[4] logits
    cdef double most = -1e30
    cdef float total = 0, alike = 0, akin = 0
    cdef int slot, cue
    for slot in range(decision.size):
        logits[slot] = 0
    for cue in range(CUES):
        for slot in range(decision.size):
            logits[slot] += habits[cue] * decision.cues[slot][cue]
    for slot in range(decision.size):
        most = max(most, logits[slot])
    for slot in range(decision.size):
        odds[slot] = decay(<float>(most - logits[slot]))
        total += odds[slot]
    for slot in range(decision.size):
        odds[slot] /= total
        alike += odds[slot] * ((decision.alike >> slot) & 1)
        akin += odds[slot] * ((decision.akin >> slot) & 1)
    return chance_of_play(
        alike, akin, count(decision.alike), count(decision.akin), decision.size, decision.blur)


cdef double log_posterior(
    const Gaussian* prior, const double* habits, const Decision* decisions, int total, double* pull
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
        chance *= weigh(&decisions[at], habits, odds)
        if chance < 1e-200:
            found, chance = found + log(chance), 1
    return found + log(chance)


cdef void add_choice(Gaussian* gaussian, const Decision* decision, double* slope) noexcept nogil:
    """Add its slope and its curvature at the mean. What passes for a lapse counts for little."""
    cdef float[4] odds
    cdef double chance = weigh(decision, gaussian.mean, odds), share, weight
    cdef double plain = (0.99 - decision.blur) / chance
    cdef double blurred = decision.blur * count(decision.alike) / count(decision.akin) / chance
    cdef Row usual, apart
    cdef int slot, cue, row
    memset(usual, 0, sizeof(usual))
    for slot in range(decision.size):
        for cue in range(CUES):
            usual[cue] += odds[slot] * decision.cues[slot][cue]
    for slot in range(decision.size):
        share = odds[slot] * (
            plain * ((decision.alike >> slot) & 1) + blurred * ((decision.akin >> slot) & 1))
        weight = odds[slot] * plain * odds[0] * count(decision.alike)
        for cue in range(CUES):
            apart[cue] = decision.cues[slot][cue] - usual[cue]
            slope[cue] += share * apart[cue]
        for row in range(CUES):
            if weight * apart[row] * apart[row] > 1e-9:
                for cue in range(CUES):
                    gaussian.precision[row][cue] += weight * apart[row] * apart[cue]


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


cdef double refine(
    Gaussian* gaussian, const Decision* decisions, int total, int steps
) noexcept nogil:
    cdef Gaussian prior = gaussian[0]
    cdef Row pull, slope, step, trial
    cdef double best = log_posterior(&prior, prior.mean, decisions, total, pull)
    cdef double tried, gain, widening
    cdef int made, at, cue, halvings
    if steps == 0:
        return best
    memset(step, 0, sizeof(step))
    widening = eliminate(prior.precision, step)
    for made in range(steps + 1):
        memcpy(gaussian.precision, prior.precision, sizeof(prior.precision))
        slope = pull
        for at in range(total):
            add_choice(gaussian, &decisions[at], slope)
        step = slope
        tried = eliminate(gaussian.precision, step)
        gain = 0
        for cue in range(CUES):
            gain += 0.5 * step[cue] * slope[cue]
        if made == steps or gain < SETTLED:
            return best + 0.5 * (widening - tried)
        for halvings in range(8):
            for cue in range(CUES):
                trial[cue] = gaussian.mean[cue] + step[cue] / (1 << halvings)
            gain = log_posterior(&prior, trial, decisions, total, slope) - best
            if gain > 0:
                gaussian.mean = trial
                pull = slope
                best += gain
                break
        else:
            return best + 0.5 * (widening - tried)
    return best


def fitted_habits(Weights weights not None, list records not None, double spread):
    """The habits, with no regard to the score, of one who made every play of these whole rounds."""
    cdef Decision* decisions = <Decision*>malloc(
        3 * MOST_DECISIONS * len(records) * sizeof(Decision) + 1)
    cdef Decisions[3] by_chair
    cdef RecordState record
    cdef Gaussian gaussian
    cdef int total = 0, chair, at, cue
    if decisions == NULL:
        raise MemoryError
    try:
        for record in records:
            find_decisions(weights, &(<RecordState?>record).c, DECK & ~record.c.seen, 0, by_chair)
            for chair in range(record.c.rules.players - 1):
                for at in range(by_chair[chair].count):
                    decisions[total] = by_chair[chair].each[at]
                    total += 1
        memset(&gaussian, 0, sizeof(Gaussian))
        for cue in range(CUES):
            gaussian.precision[cue][cue] = 1e9 if cue == Cue.SCORE else spread**-2
        refine(&gaussian, decisions, total, 100)
    finally:
        free(decisions)
    return [0.0 if cue == Cue.SCORE else gaussian.mean[cue] for cue in range(CUES)]
