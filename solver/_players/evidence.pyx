"""From weighted samples to each card's value and its uncertainty."""

from libc.math cimport sqrt

from solver._policy.equity cimport merit

# One imagined sample this many points out keeps a few equal results from looking certain.
cdef double SURPRISE = 4
cdef double TYPICAL_SPREAD = 12  # of one rollout, in points
cdef double PRIOR_SLIP = 0.3     # a wide gap between priors may be off by this share as well
cdef double PLAIN_Z = 2.5        # standard errors between a measured gap and its prior
cdef double STEEPEST = 2         # a greater slope holds over too short a range to count

cdef struct Blend:
    double gap
    double slope  # how far it moves with the measured gap, and so with that gap's error


cdef inline double variance_of(const Moments* moments, double surprise) noexcept nogil:
    """The variance of a weighted mean, by the delta method."""
    cdef double mean = mean_of(moments)
    cdef double squares = moments.wwxx - 2 * mean * moments.wwx + mean * mean * moments.ww
    if moments.count < 2:
        return (TYPICAL_SPREAD * surprise / SURPRISE) ** 2
    return ((max(squares, 0) * moments.count / (moments.count - 1) + surprise * surprise)
            / (moments.w * moments.w))


cdef inline double sampling_variance(const Moments* moments, double worth) noexcept nogil:
    return variance_of(moments, 0 if moments.count > 1 else SURPRISE * worth)


cdef inline int anchor_of(const Evidence* evidence) noexcept nogil:
    cdef int choice, anchor = 0
    for choice in range(1, evidence.size):
        if visits(evidence, choice) > visits(evidence, anchor):
            anchor = choice
    return anchor


cdef inline double point_worth(const Evidence* evidence, int measure) noexcept nogil:
    """Roughly how much of the measure one point is."""
    cdef int anchor = anchor_of(evidence)
    if measure == POINTS:
        return 1
    if visits(evidence, anchor) < 2:
        return 0.01
    return sqrt(variance_of(&evidence.moments[<int>WIN][anchor][anchor], 0)
                / variance_of(&evidence.moments[<int>POINTS][anchor][anchor], SURPRISE))


cdef inline const Moments* paired(
    const Evidence* evidence, int measure, int first, int second
) noexcept nogil:
    return &evidence.moments[measure][min(first, second)][max(first, second)]


cdef double gap_variance(
    const Evidence* evidence, int measure, int first, int second
) noexcept nogil:
    cdef double surprise = SURPRISE * point_worth(evidence, measure)
    if first == second:
        return 0
    if paired(evidence, measure, first, second).count:
        return variance_of(paired(evidence, measure, first, second), surprise)
    return (variance_of(paired(evidence, measure, first, first), surprise)
            + variance_of(paired(evidence, measure, second, second), surprise))


cdef inline Blend blend(double gap, double noise, double prior, double spread) noexcept nogil:
    """Draw a measured gap towards its prior, which is dropped where it is plainly wrong."""
    cdef double miss = gap - prior, excess = max(0, miss ** 2 - PLAIN_Z * PLAIN_Z * noise)
    cdef double doubt = spread * spread + (PRIOR_SLIP * prior) ** 2 + excess
    if spread <= 0 or noise == 0:
        return Blend(gap, 1)
    cdef double trust = doubt / (doubt + noise)
    cdef double growing_trust = 2 * noise * (miss / (doubt + noise)) ** 2 if excess else 0
    return Blend(prior + trust * miss, min(trust + growing_trust, STEEPEST))


cdef double measured(const Evidence* evidence, int measure, int choice) noexcept nogil:
    """A choice's mean by its gap to the anchor, with no regard to the prior."""
    cdef int anchor = anchor_of(evidence)
    cdef double base = mean_of(paired(evidence, measure, anchor, anchor))
    cdef double gap = mean_of(paired(evidence, measure, choice, anchor))
    return base + (gap if choice < anchor else -gap if choice > anchor else 0)


cdef void estimate(const Evidence* evidence, int measure, Estimate* estimates) noexcept nogil:
    """Value each choice by its gap to the anchor in shared worlds, drawn towards the prior."""
    cdef int anchor = anchor_of(evidence), choice
    cdef const Moments* base = paired(evidence, measure, anchor, anchor)
    cdef const Moments* own
    cdef const Moments* shared
    cdef Estimate* out
    cdef double worth = point_worth(evidence, measure)
    cdef double base_variance = sampling_variance(base, worth)
    cdef double gap, prior, noise, covariance
    cdef Blend blended
    for choice in range(evidence.size):
        own = paired(evidence, measure, choice, choice)
        shared = paired(evidence, measure, choice, anchor)
        prior = worth * (evidence.prior[choice] - evidence.prior[anchor])
        if choice != anchor and shared.count:
            gap = mean_of(shared) if choice < anchor else -mean_of(shared)
        else:
            gap = mean_of(own) - mean_of(base) if own.count else prior
        blended = blend(
            gap, gap_variance(evidence, measure, choice, anchor), prior,
            worth * evidence.prior_spread)
        out = &estimates[choice]
        out.gap = blended.gap
        out.mean = mean_of(base) + out.gap
        out.variance = sampling_variance(own, worth)
        if choice != anchor and shared.count > 1:  # the variance of (anchor's mean + slope * gap)
            noise = variance_of(shared, 0)
            covariance = ((out.variance - noise) * own.count / base.count - base_variance) / 2
            out.variance = max(
                0, base_variance + blended.slope * (blended.slope * noise + 2 * covariance))
            out.variance += (gap - blended.gap) ** 2  # a longer search would outgrow the prior
        if evidence.may_surprise and own.count > 1:
            out.variance += (SURPRISE * worth / own.w) ** 2
        if evidence.has_tree:  # what it has yet to find is about as large as the sampling error
            out.variance *= 2


cdef int best_choice(const Evidence* evidence) noexcept nogil:
    cdef Estimate[4] wins, points
    cdef double[4] merits
    cdef int choice, best = 0
    if evidence.by_visits:
        return anchor_of(evidence)
    estimate(evidence, POINTS, points)
    if evidence.measure == WIN:
        estimate(evidence, WIN, wins)
    for choice in range(evidence.size):
        merits[choice] = merit(
            wins[choice].gap if evidence.measure == WIN else 0, points[choice].gap)
        best = choice if merits[choice] > merits[best] else best
    return best


cdef void add_case(Evidence* pooled, const Evidence* case) noexcept nogil:
    """Add the search of one case as a single sample, so that intervals cover the cases' spread."""
    cdef double weight = <double>case.iterations / case.size
    cdef double[4] means
    cdef int measure, choice, other
    cdef const Moments* own
    pooled.iterations += case.iterations
    pooled.has_tree |= case.has_tree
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


cdef void merge(Evidence* evidence, const Evidence* other) noexcept nogil:
    """Add another search of the same view."""
    cdef double* sums = <double*>evidence.moments
    cdef const double* more = <const double*>other.moments
    cdef int at
    evidence.iterations += other.iterations
    for at in range(<int>(sizeof(evidence.moments) // sizeof(double))):
        sums[at] += more[at]
    for at in range(4):
        evidence.tries[at] += other.tries[at]
        evidence.next_takes[at] += other.next_takes[at]
        evidence.next_pisti[at] += other.next_pisti[at]
