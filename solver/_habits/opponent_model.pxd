from pisti_fast._core.bitboard cimport CardSet
from pisti_fast._core.states cimport Record, View
from solver._habits.laplace cimport Gaussian
from solver._policy.network cimport Weights
from solver._policy.player_types cimport CUES, TYPES, TypeInputs

# What has been learnt of one person: each type of player, bent to fit them, and how well it does.
cdef struct Posterior:
    Gaussian by_type[TYPES]
    double chances[TYPES]
    double decisions  # how many were watched; older ones count for less

# Of the seats after ours, in playing order. All zeros is a table of strangers.
cdef struct Posteriors:
    Posterior by_chair[3]

# What a search needs of that.
cdef struct SeatModel:
    float habits[TYPES][CUES]
    float chances[TYPES]

cdef struct TableModel:
    SeatModel by_chair[3]
    TypeInputs type_inputs[2]  # ours, and our partner's
    bint order_matters  # somebody has shown a liking for low cards, or high ones


cdef class OpponentModel:
    cdef Posteriors c
    cdef Weights weights


# `hidden` is the face-down cards that `seat` has seen.
cdef void learn_round(
    Posteriors* known, Weights weights, const Record* record, CardSet hidden, int seat
) noexcept nogil
# From earlier rounds, unless `known` is NULL, and from the view's own round if `watching`.
cdef void model_table(
    TableModel* model, const Posteriors* known, Weights weights, const View* view, bint watching
) noexcept nogil
