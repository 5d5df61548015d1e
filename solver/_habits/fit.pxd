from solver._habits.choices cimport Choice
from solver._policy.sorts cimport CUES

# A normal distribution over one person's habits.
cdef struct Belief:
    double mean[CUES]
    double precision[CUES][CUES]


# Move to the likeliest habits after these choices, in at most so many steps of Newton's method.
# The result is the logarithm of the chance that the belief gave them, by Laplace's approximation.
cdef double refine(Belief* belief, const Choice* choices, int total, int steps) noexcept nogil
