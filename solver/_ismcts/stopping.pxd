# Stopping: which choices are still worth trying. Racing, or successive elimination (Maron and
# Moore, 1994), on paired differences. A set of choices has one bit for each.

from libc.math cimport sqrt

from pisti_fast._core.bitboard cimport count
from solver._ismcts.match_equity cimport POINTS_PER_WIN
from solver._ismcts.statistics cimport (
    POINTS, WIN, Estimate, RootStatistics, best_choice, estimate, gap_variance, value_variance,
)
from solver._policy.equity cimport merit

cdef enum:
    CLEAR_Z = 3  # standard errors by which a choice must be behind to be eliminated

cdef struct Race:
    int active       # the choices to go on with
    bint is_settled  # no more worlds are needed


cdef inline int contenders(
    const RootStatistics* stats, int measure, const Estimate* estimates, int best, double tolerance
) noexcept nogil:
    """The choices that may yet beat `best` by more than `tolerance`, in the measure's own unit."""
    cdef int choice, found = 0
    cdef double error
    for choice in range(stats.size):
        error = sqrt(gap_variance(stats, measure, best, choice))
        if estimates[choice].gap + <int>CLEAR_Z * error > estimates[best].gap + tolerance:
            found |= 1 << choice
    return found


cdef inline int level_in_the_match(
    const RootStatistics* stats, const Estimate* wins, int best
) noexcept nogil:
    """The choices whose chance of the match is so near the best's that a point outweighs it."""
    cdef int choice, found = 0
    cdef double error
    for choice in range(stats.size):
        error = sqrt(gap_variance(stats, WIN, best, choice))
        found |= (merit(abs(wins[best].gap - wins[choice].gap) + error, 0) < 1) << choice
    return found


cdef inline Race race_for_best(const RootStatistics* stats, double tolerance) noexcept nogil:
    """It is settled once no choice can beat the best by `tolerance` points, or their worth in WIN.

    Where the match is all but decided, points rank the choices, so they must be settled too.
    """
    cdef int best = best_choice(stats), active
    cdef Estimate[4] estimates
    estimate(stats, POINTS, estimates)
    active = contenders(stats, POINTS, estimates, best, tolerance)
    if stats.measure == WIN:
        estimate(stats, WIN, estimates)
        active &= level_in_the_match(stats, estimates, best)
        active |= contenders(stats, WIN, estimates, best, tolerance / <int>POINTS_PER_WIN)
    active |= 1 << best
    return Race(active, count(active) == 1)


cdef inline int worth_sampling(const RootStatistics* stats, int measure, int best) noexcept nogil:
    """The choices whose gap to `best` owes over a third of its variance to sampling.

    The rest is the learned value's error, which more worlds would not lessen.
    """
    cdef int choice, found = 0
    for choice in range(stats.size):
        found |= (2 * gap_variance(stats, measure, best, choice)
                  > value_variance(stats, measure, best, choice)) << choice
    return found


cdef inline Race race_for_loss(
    const RootStatistics* stats, int reviewed, double tolerance, double widening
) noexcept nogil:
    """For a review: it is settled once the loss of `reviewed` is known, by every measure.

    Half its 95% interval may be `widening` times `tolerance` points, plus a 400th of the loss.
    """
    cdef int measure, best, choice, rivals, active = 0
    cdef Estimate[4] estimates
    cdef double unit, loss, half_width
    for measure in range(POINTS, stats.measure + 1):
        estimate(stats, measure, estimates)
        best = reviewed
        for choice in range(stats.size):
            best = choice if estimates[choice].gap > estimates[best].gap else best
        loss = estimates[best].gap - estimates[reviewed].gap
        unit = 4 * tolerance / <int>POINTS_PER_WIN if measure == WIN else tolerance  # it is noisier
        rivals = contenders(stats, measure, estimates, best, unit * max(2, widening))
        half_width = 1.96 * sqrt(gap_variance(stats, measure, best, reviewed))
        if half_width > unit * widening + loss / 400:
            rivals |= 1 << reviewed
        rivals &= worth_sampling(stats, measure, best)
        active |= rivals and rivals | 1 << best
    return Race(active or (1 << stats.size) - 1, active == 0)


cdef inline double widening_after(double worlds, int least_worlds, bint in_match) noexcept nogil:
    """The `widening` of a review's interval, in tolerances, once so many worlds have been drawn.

    It grows in proportion, so a noisy play ends with a wider interval and leaves time for others.
    In a match a world costs more, so it grows faster.
    """
    return (6 if in_match else 1) * worlds / (32 * least_worlds)
