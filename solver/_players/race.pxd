# Which of the root's choices are still worth trying. Each answer has one bit for each choice.

from libc.math cimport sqrt

from solver._players.evidence cimport (
    POINTS, WIN, Estimate, Evidence, best_choice, estimate, gap_variance,
)
from solver._players.prospects cimport POINTS_A_WIN

cdef enum:
    CLEAR_Z = 3  # standard errors behind, to be out of the race


cdef inline int contenders(
    const Evidence* evidence, int measure, const Estimate* estimates, int best, double trifle
) noexcept nogil:
    """The choices that may yet prove better than the best by more than a trifle."""
    cdef int choice, found = 0
    cdef double error
    for choice in range(evidence.size):
        error = sqrt(gap_variance(evidence, measure, best, choice))
        if estimates[choice].gap + <int>CLEAR_Z * error > estimates[best].gap + trifle:
            found |= 1 << choice
    return found


cdef inline int still_racing(const Evidence* evidence, double trifle) noexcept nogil:
    """The best and its contenders. The trifle is in points."""
    cdef int measure = evidence.measure, best = best_choice(evidence)
    cdef Estimate[4] estimates
    estimate(evidence, measure, estimates)
    trifle /= POINTS_A_WIN if measure == WIN else 1
    return 1 << best | contenders(evidence, measure, estimates, best, trifle)


cdef inline int in_doubt(
    const Evidence* evidence, int played, double trifle, double patience
) noexcept nogil:
    """Those that the loss of the choice played still hangs on, in points or in the match.

    The loss may be out by `patience` trifles, and a large one by a little more.
    """
    cdef int measure, best, choice, rivals, found = 0
    cdef Estimate[4] estimates
    cdef double unit, loss, width
    for measure in range(POINTS, evidence.measure + 1):
        estimate(evidence, measure, estimates)
        best = played
        for choice in range(evidence.size):
            best = choice if estimates[choice].gap > estimates[best].gap else best
        loss = estimates[best].gap - estimates[played].gap
        unit = 4 * trifle / <int>POINTS_A_WIN if measure == WIN else trifle
        rivals = contenders(evidence, measure, estimates, best, unit * max(2, patience))
        width = 1.96 * sqrt(gap_variance(evidence, measure, best, played))
        if width > unit * patience + loss / 400:
            rivals |= 1 << played
        found |= rivals and rivals | 1 << best
    return found
