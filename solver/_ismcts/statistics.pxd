from pisti_fast._core.bitboard cimport CardSet, bit

cdef enum:  # measures
    POINTS = 0  # the final margin
    WIN = 1     # the chance of winning the match
    # Parts of the margin, kept only by the expert, and only for a hint:
    PISTIS = 2  # from here on
    MAJORITY = 3  # the points for most cards
    LATER = 4   # what is estimated beyond a rollout
    MEASURES = 5

cdef struct Moments:  # sums over samples x with weights w: `wwx` is the sum of w * w * x
    double count
    double w
    double ww
    double wx
    double wwx
    double wwxx

# What a search has measured at the root. That of several threads adds up.
cdef struct RootStatistics:
    int size                  # how many choices
    int cards[4]              # the choices
    double prior[4]           # the policy's scores, in points
    double prior_spread       # points by which a gap between priors may be off; 0 for no priors
    int measure               # which one decides
    bint by_visits            # the most visited card is the best, whatever its mean
    bint is_uncertain         # results that were all equal so far need not stay so
    int tree_depth            # how many of our later choices were still being learnt
    long long iterations
    # [a][a] is choice a; [a][b] with a < b is a less b, in the worlds that both were tried in.
    Moments moments[MEASURES][4][4]
    double next_takes[4]      # weight of the worlds in which the next player took the pile
    double next_pisti[4]
    long long tries[4]        # iterations by choice, where a sample is a whole case

cdef struct Estimate:
    double mean
    double variance      # of `mean`
    double gap           # to the reference, the choice tried most


cdef void estimate(const RootStatistics* stats, int measure, Estimate* estimates) noexcept nogil
cdef double gap_variance(
    const RootStatistics* stats, int measure, int first, int second
) noexcept nogil
cdef double value_variance(
    const RootStatistics* stats, int measure, int first, int second
) noexcept nogil
cdef double gap_error(
    const RootStatistics* stats, int measure, int first, int second
) noexcept nogil
cdef double measured(const RootStatistics* stats, int measure, int choice) noexcept nogil
cdef int best_choice(const RootStatistics* stats) noexcept nogil
cdef void add_case(RootStatistics* pooled, const RootStatistics* case) noexcept nogil
cdef void merge(RootStatistics* stats, const RootStatistics* other) noexcept nogil


cdef inline void add_sample(Moments* moments, double weight, double x) noexcept nogil:
    cdef double wx = weight * x
    moments.count += 1
    moments.w += weight
    moments.ww += weight * weight
    moments.wx += wx
    moments.wwx += weight * wx
    moments.wwxx += wx * wx


cdef inline double mean_of(const Moments* moments) noexcept nogil:
    return moments.wx / moments.w if moments.count else 0


cdef inline CardSet choice_cards(const RootStatistics* stats) noexcept nogil:
    cdef CardSet cards = 0
    cdef int choice
    for choice in range(stats.size):
        cards |= bit(stats.cards[choice])
    return cards


cdef inline double visits(const RootStatistics* stats, int choice) noexcept nogil:
    return stats.moments[<int>POINTS][choice][choice].count
