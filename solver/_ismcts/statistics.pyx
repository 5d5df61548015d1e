"""Statistics at the root: from weighted outcomes to each card's value and its uncertainty.

Each choice is valued by its paired difference from a reference, the choice tried most, in the
worlds that both were tried in. That gap is then shrunk towards the policy's, as a normal prior.
"""

from libc.math cimport sqrt

from solver._policy.equity cimport merit

# In points. One imagined outlier of this size keeps a few equal results from looking certain.
cdef double OUTLIER = 4
cdef double TYPICAL_SPREAD = 12  # points: the standard deviation of one rollout
cdef double PRIOR_SHARE = 0.3    # a prior's gap may be off by this share of itself as well
cdef double DOUBT_Z = 2.5        # standard errors off, beyond which a prior is doubted
cdef double STEEPEST = 2         # of `slope`; a greater one holds over too short a range to count
cdef double VALUE_ERROR = 0.04   # as a share of the value's own gap; benchmarks/audit.py checks it
cdef double DEEP_ITERATIONS = 3600  # see `tree_factor`

cdef struct Shrunk:
    double gap
    double slope  # how far it moves with the measured gap, and so with that gap's error


cdef inline double variance_of(const Moments* moments, double outlier) noexcept nogil:
    """The variance of a weighted mean, by the delta method."""
    cdef double mean = mean_of(moments)
    cdef double squares = moments.wwxx - 2 * mean * moments.wwx + mean * mean * moments.ww
    if moments.count < 2:
        return (TYPICAL_SPREAD * outlier / OUTLIER) ** 2
    return ((max(squares, 0) * moments.count / (moments.count - 1) + outlier * outlier)
            / (moments.w * moments.w))


cdef inline double sampling_variance(const Moments* moments, double unit) noexcept nogil:
    return variance_of(moments, 0 if moments.count > 1 else OUTLIER * unit)


cdef inline int reference_of(const RootStatistics* stats) noexcept nogil:
    cdef int choice, reference = 0
    for choice in range(1, stats.size):
        if visits(stats, choice) > visits(stats, reference):
            reference = choice
    return reference


cdef inline double unit_of(const RootStatistics* stats, int measure) noexcept nogil:
    """About how much of the measure one point is worth."""
    cdef int reference = reference_of(stats)
    if measure == POINTS:
        return 1
    if visits(stats, reference) < 2:
        return 0.01
    return sqrt(variance_of(&stats.moments[<int>WIN][reference][reference], 0)
                / variance_of(&stats.moments[<int>POINTS][reference][reference], OUTLIER))


cdef inline const Moments* paired(
    const RootStatistics* stats, int measure, int first, int second
) noexcept nogil:
    return &stats.moments[measure][min(first, second)][max(first, second)]


cdef double gap_variance(
    const RootStatistics* stats, int measure, int first, int second
) noexcept nogil:
    cdef double outlier = OUTLIER * unit_of(stats, measure)
    if first == second:
        return 0
    if paired(stats, measure, first, second).count:
        return variance_of(paired(stats, measure, first, second), outlier)
    return (variance_of(paired(stats, measure, first, first), outlier)
            + variance_of(paired(stats, measure, second, second), outlier))


cdef double value_variance(
    const RootStatistics* stats, int measure, int first, int second
) noexcept nogil:
    """What the value between deals adds to a gap's variance, and no search outgrows.

    It grows with how differently the two cards leave the table, as the value itself sees it.
    """
    cdef const Moments* later = paired(stats, LATER, first, second)
    if first == second or not later.count:
        return 0
    return (VALUE_ERROR * unit_of(stats, measure)) ** 2 * later.wwxx / later.ww


cdef inline double tree_factor(const RootStatistics* stats) noexcept nogil:
    """By which a sampling variance grows, for what the tree has yet to find.

    At our next choice that is as much again. The nodes after it are so many that their share fades
    only with the root of the iterations. benchmarks/convergence.py checks it.
    """
    if stats.tree_depth < 2:
        return 1 + stats.tree_depth
    return 2 + sqrt(stats.iterations / DEEP_ITERATIONS)


cdef double gap_error(
    const RootStatistics* stats, int measure, int first, int second
) noexcept nogil:
    """The standard error of a gap, from every source."""
    return sqrt(tree_factor(stats) * gap_variance(stats, measure, first, second)
                + value_variance(stats, measure, first, second))


cdef inline Shrunk shrink(double gap, double noise, double prior, double spread) noexcept nogil:
    """Shrink a gap whose variance is `noise`. A prior that is plainly wrong counts for little."""
    cdef double residual = gap - prior, excess = max(0, residual ** 2 - DOUBT_Z * DOUBT_Z * noise)
    cdef double prior_variance = spread * spread + (PRIOR_SHARE * prior) ** 2 + excess
    if spread <= 0 or noise == 0:
        return Shrunk(gap, 1)
    cdef double trust = prior_variance / (prior_variance + noise)
    cdef double growth = 2 * noise * (residual / (prior_variance + noise)) ** 2 if excess else 0
    return Shrunk(prior + trust * residual, min(trust + growth, STEEPEST))


cdef double measured(const RootStatistics* stats, int measure, int choice) noexcept nogil:
    """A choice's mean by its gap to the reference, with no regard to the prior."""
    cdef int reference = reference_of(stats)
    cdef double base = mean_of(paired(stats, measure, reference, reference))
    cdef double gap = mean_of(paired(stats, measure, choice, reference))
    return base + (gap if choice < reference else -gap if choice > reference else 0)


cdef void estimate(const RootStatistics* stats, int measure, Estimate* estimates) noexcept nogil:
    """Value each choice by its gap to the reference in shared worlds, shrunk to the prior."""
    cdef int reference = reference_of(stats), choice
    cdef const Moments* base = paired(stats, measure, reference, reference)
    cdef const Moments* own
    cdef const Moments* shared
    cdef Estimate* out
    cdef double unit = unit_of(stats, measure)
    cdef double base_variance = sampling_variance(base, unit)
    cdef double gap, prior, noise, covariance
    cdef Shrunk shrunk
    for choice in range(stats.size):
        own = paired(stats, measure, choice, choice)
        shared = paired(stats, measure, choice, reference)
        prior = unit * (stats.prior[choice] - stats.prior[reference])
        if choice != reference and shared.count:
            gap = mean_of(shared) if choice < reference else -mean_of(shared)
        else:
            gap = mean_of(own) - mean_of(base) if own.count else prior
        shrunk = shrink(
            gap, gap_variance(stats, measure, choice, reference), prior,
            unit * stats.prior_spread)
        out = &estimates[choice]
        out.gap = shrunk.gap
        out.mean = mean_of(base) + out.gap
        out.variance = sampling_variance(own, unit)
        if choice != reference and shared.count > 1:  # the variance of base + slope * gap
            noise = variance_of(shared, 0)
            # Of base and gap, from var(own) = var(base) + var(gap) + 2 cov, on base's sample size.
            covariance = ((out.variance - noise) * own.count / base.count - base_variance) / 2
            out.variance = max(
                0, base_variance + shrunk.slope * (shrunk.slope * noise + 2 * covariance))
            out.variance += (gap - shrunk.gap) ** 2  # a longer search would outgrow the prior
        if stats.is_uncertain and own.count > 1:
            out.variance += (OUTLIER * unit / own.w) ** 2
        out.variance *= tree_factor(stats)


cdef int best_choice(const RootStatistics* stats) noexcept nogil:
    cdef Estimate[4] wins, points
    cdef double[4] merits
    cdef int choice, best = 0
    if stats.by_visits:
        return reference_of(stats)
    estimate(stats, POINTS, points)
    if stats.measure == WIN:
        estimate(stats, WIN, wins)
    for choice in range(stats.size):
        merits[choice] = merit(
            wins[choice].gap if stats.measure == WIN else 0, points[choice].gap)
        best = choice if merits[choice] > merits[best] else best
    return best


cdef void add_case(RootStatistics* pooled, const RootStatistics* case) noexcept nogil:
    """Add the search of one case as a single sample, so that intervals cover the cases' spread."""
    cdef double weight = <double>case.iterations / case.size
    cdef double[4] means
    cdef int measure, choice, other
    cdef const Moments* own
    pooled.iterations += case.iterations
    pooled.tree_depth |= case.tree_depth > 0  # the cases' spread outweighs what a deep one lacks
    for choice in range(case.size):
        own = paired(case, POINTS, choice, choice)
        if own.count == 0:
            continue
        pooled.tries[choice] += <long long>own.count
        pooled.next_takes[choice] += weight * case.next_takes[choice] / own.w
        pooled.next_pisti[choice] += weight * case.next_pisti[choice] / own.w
    for choice in range(case.size):
        pooled.prior[choice] += (
            case.prior[choice] - pooled.prior[choice]) * case.iterations / pooled.iterations
    for measure in range(MEASURES):
        for choice in range(case.size):
            means[choice] = mean_of(paired(case, measure, choice, choice))
            for other in range(choice + 1):
                if visits(case, other) and visits(case, choice):
                    add_sample(&pooled.moments[measure][other][choice], weight,
                               means[other] - (means[choice] if other < choice else 0))


cdef void merge(RootStatistics* stats, const RootStatistics* other) noexcept nogil:
    """Add another search of the same view."""
    cdef double* sums = <double*>stats.moments
    cdef const double* more = <const double*>other.moments
    cdef int at
    stats.iterations += other.iterations
    for at in range(<int>(sizeof(stats.moments) // sizeof(double))):
        sums[at] += more[at]
    for at in range(4):
        stats.tries[at] += other.tries[at]
        stats.next_takes[at] += other.next_takes[at]
        stats.next_pisti[at] += other.next_pisti[at]
