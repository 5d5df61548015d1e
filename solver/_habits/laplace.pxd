from solver._habits.decisions cimport Decision
from solver._policy.player_types cimport CUES

# A normal distribution over one person's habits.
cdef struct Gaussian:
    double mean[CUES]
    double precision[CUES][CUES]


# Move to the likeliest habits after these choices, in at most so many steps of Newton's method.
# The result is the logarithm of the chance that the belief gave them, by Laplace's approximation.
cdef double refine(
    Gaussian* gaussian, const Decision* decisions, int total, int steps
) noexcept nogil
