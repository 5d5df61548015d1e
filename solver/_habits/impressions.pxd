from pisti_fast._core.bitboard cimport CardSet
from pisti_fast._core.states cimport Record, View
from solver._habits.fit cimport Belief
from solver._policy.network cimport Weights
from solver._policy.sorts cimport CUES, SORTS, Company

# What has been learnt of one person: each sort of player, bent to fit them, and how well it does.
cdef struct Impression:
    Belief by_sort[SORTS]
    double chances[SORTS]
    double choices  # how many were watched; older ones count for less

# Of the seats after ours, in playing order. All zeros is a table of strangers.
cdef struct Impressions:
    Impression by_chair[3]

# What a search needs of that.
cdef struct Portrait:
    float habits[SORTS][CUES]
    float chances[SORTS]

cdef struct Picture:
    Portrait by_chair[3]
    Company company[2]  # ours, and our partner's
    bint order_matters  # somebody has shown a liking for low cards, or high ones


cdef class Acquaintance:
    cdef Impressions c
    cdef Weights weights


# `hidden` is the face-down cards that `seat` has seen.
cdef void learn_round(
    Impressions* known, Weights weights, const Record* record, CardSet hidden, int seat
) noexcept nogil
# From earlier rounds, unless `known` is NULL, and from the view's own round if `watching`.
cdef void picture_table(
    Picture* picture, const Impressions* known, Weights weights, const View* view, bint watching
) noexcept nogil
