from cpython.ref cimport PyObject

from solver._players.player cimport Turn

# What the engine makes of a bot's turn. Each part is worked out when it is first asked for.
cdef struct Counsel:
    PyObject* weights  # a Weights, which the owner keeps alive
    bint has_scores
    bint has_beliefs
    int scores[4]      # in 256ths of a point, lowest card first
    int beliefs[3][13]  # in millionths, by chair and rank


cdef int policy_gap(Counsel* counsel, const Turn* turn, int card) noexcept nogil
cdef int belief(Counsel* counsel, const Turn* turn, int chair, int rank) noexcept nogil


cdef inline void begin_counsel(Counsel* counsel, PyObject* weights) noexcept nogil:
    counsel.weights, counsel.has_scores, counsel.has_beliefs = weights, False, False
