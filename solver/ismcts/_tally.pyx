"""From weighted samples to each card's value and its uncertainty."""

from libc.math cimport sqrt

# One imagined sample this many points out keeps a few equal results from looking certain.
cdef double SURPRISE = 4
cdef double TYPICAL_SPREAD = 12  # of one rollout, in points
cdef double PRIOR_SLIP = 0.3     # a wide gap between priors may be off by this share as well
cdef double PLAIN_Z = 2.5        # standard errors between a measured gap and its prior
cdef double STEEPEST = 2         # a greater slope holds over too short a range to count

cdef struct Blend:
    double gap
    double slope  # how far it moves with the measured gap, and so with that gap's error


cdef inline double mean_of(const Moments* moments) noexcept nogil:
    return moments.wx / moments.w if moments.count else 0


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


cdef inline int anchor_of(const Tally* tally) noexcept nogil:
    cdef int choice, anchor = 0
    for choice in range(1, tally.size):
        if visits(tally, choice) > visits(tally, anchor):
            anchor = choice
    return anchor


cdef inline double point_worth(const Tally* tally, int measure) noexcept nogil:
    """Roughly how much of the measure one point is."""
    cdef int anchor = anchor_of(tally)
    if measure == POINTS:
        return 1
    if visits(tally, anchor) < 2:
        return 0.01
    return sqrt(variance_of(&tally.moments[<int>WIN][anchor][anchor], 0)
                / variance_of(&tally.moments[<int>POINTS][anchor][anchor], SURPRISE))


cdef inline const Moments* paired(
    const Tally* tally, int measure, int first, int second
) noexcept nogil:
    return &tally.moments[measure][min(first, second)][max(first, second)]


cdef double gap_variance(const Tally* tally, int measure, int first, int second) noexcept nogil:
    cdef double surprise = SURPRISE * point_worth(tally, measure)
    if first == second:
        return 0
    if paired(tally, measure, first, second).count:
        return variance_of(paired(tally, measure, first, second), surprise)
    return (variance_of(paired(tally, measure, first, first), surprise)
            + variance_of(paired(tally, measure, second, second), surprise))


cdef inline Blend blend(double gap, double noise, double prior, double spread) noexcept nogil:
    """Draw a measured gap towards its prior, which is dropped where it is plainly wrong."""
    cdef double miss = gap - prior, excess = max(0, miss ** 2 - PLAIN_Z * PLAIN_Z * noise)
    cdef double doubt = spread * spread + (PRIOR_SLIP * prior) ** 2 + excess
    if spread <= 0 or noise == 0:
        return Blend(gap, 1)
    cdef double trust = doubt / (doubt + noise)
    cdef double growing_trust = 2 * noise * (miss / (doubt + noise)) ** 2 if excess else 0
    return Blend(prior + trust * miss, min(trust + growing_trust, STEEPEST))


cdef void estimate(const Tally* tally, int measure, Estimate* estimates) noexcept nogil:
    """Value each choice by its gap to the anchor in shared worlds, drawn towards the prior."""
    cdef int anchor = anchor_of(tally), choice
    cdef const Moments* base = paired(tally, measure, anchor, anchor)
    cdef const Moments* own
    cdef const Moments* shared
    cdef Estimate* out
    cdef double worth = point_worth(tally, measure), base_variance = sampling_variance(base, worth)
    cdef double gap, prior, noise, covariance
    cdef Blend blended
    for choice in range(tally.size):
        own = paired(tally, measure, choice, choice)
        shared = paired(tally, measure, choice, anchor)
        prior = worth * (tally.prior[choice] - tally.prior[anchor])
        if choice != anchor and shared.count:
            gap = mean_of(shared) if choice < anchor else -mean_of(shared)
        else:
            gap = mean_of(own) - mean_of(base) if own.count else prior
        blended = blend(
            gap, gap_variance(tally, measure, choice, anchor), prior, worth * tally.prior_spread)
        out = &estimates[choice]
        out.gap = blended.gap
        out.mean = mean_of(base) + out.gap
        out.variance = sampling_variance(own, worth)
        if choice != anchor and shared.count > 1:  # the variance of (anchor's mean + slope * gap)
            noise = variance_of(shared, 0)
            covariance = ((out.variance - noise) * own.count / base.count - base_variance) / 2
            out.variance = max(
                0, base_variance + blended.slope * (blended.slope * noise + 2 * covariance))


cdef int best_choice(const Tally* tally) noexcept nogil:
    cdef Estimate[4] deciding, points
    cdef int choice, best = 0
    if tally.by_visits:
        return anchor_of(tally)
    estimate(tally, tally.measure, deciding)
    estimate(tally, POINTS, points)
    for choice in range(1, tally.size):
        if deciding[choice].gap > deciding[best].gap or (
            deciding[choice].gap == deciding[best].gap and points[choice].gap > points[best].gap
        ):
            best = choice
    return best


cdef void merge(Tally* tally, const Tally* other) noexcept nogil:
    """Add another search of the same view."""
    cdef double* sums = <double*>tally.moments
    cdef const double* more = <const double*>other.moments
    cdef int at
    tally.iterations += other.iterations
    for at in range(<int>(sizeof(tally.moments) // sizeof(double))):
        sums[at] += more[at]
    for at in range(4):
        tally.next_takes[at] += other.next_takes[at]
        tally.next_pisti[at] += other.next_pisti[at]
