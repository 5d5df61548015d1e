from pisti_fast._core.rules cimport HANDS, MOST_SIDES, PLAYS, Rules
from solver._policy.features cimport (
    ALL_CARD_PAIRS, ALL_CONTEXT_PAIRS, CARD_EMBEDDING_PAIRS, TABLE_EMBEDDING_PAIRS, Features,
)
from solver._policy.lanes cimport LANES
from solver._policy.player_types cimport PlayerTypes
from solver._policy.sparse_features cimport CARD_ROWS, TABLE_ROWS
from solver._policy.value_features cimport VALUE_PAIRS, ValueFeatures

cdef enum:
    FIRST_LAYER = 64
    FIRST_PAIRS = FIRST_LAYER >> 1
    SECOND_LAYER = 32
    VALUE_LAYER = 32   # the value's first layer; its second is as the policy's
    VALUE_LAYER_PAIRS = VALUE_LAYER >> 1
    MOST_DEALS = HANDS >> 1
    POINT = 256        # the integer that stands for one point, or an activation of 1.0
    WEIGHT_ONE = 1024

# Weights are int16, two to a word, as dense.h wants them. Biases are at their sums' scale.
cdef struct Stage:
    int context[ALL_CONTEXT_PAIRS][FIRST_LAYER]
    int card[ALL_CARD_PAIRS][FIRST_LAYER]
    int second[FIRST_PAIRS][SECOND_LAYER]
    int second_bias[SECOND_LAYER]
    int output[SECOND_LAYER]

# What each side should yet add to its margin, from between two deals.
cdef struct ValueNetwork:
    int first[VALUE_PAIRS][VALUE_LAYER]
    int second[VALUE_LAYER_PAIRS][SECOND_LAYER]
    int second_bias[SECOND_LAYER]
    int output[MOST_SIDES][SECOND_LAYER]

# A network file holds the words of this struct.
cdef struct Network:
    Stage stages[2]                     # for the earlier deals, and for the last
    int first_bias[PLAYS][FIRST_LAYER]  # by ply, which tells the seat, the deal and the hand size
    int table_embeddings[TABLE_ROWS][TABLE_EMBEDDING_PAIRS]  # at the scale of POINT
    int card_embeddings[CARD_ROWS][CARD_EMBEDDING_PAIRS]
    ValueNetwork values[2]              # before an earlier deal, and before the last
    int value_bias[MOST_DEALS][VALUE_LAYER]  # by the deal to come

# How good each card is, in 256ths of a point. Only differences within a lane mean anything.
cdef struct Scores:
    int by_slot[4][LANES]


cdef class Weights:
    cdef Network c
    cdef PlayerTypes types


cdef void evaluate(
    const Network* network, const Rules* rules, int ply, Features* features, Scores* scores
) noexcept nogil
# In 256ths of a point, by lane.
cdef void value_between_deals(
    const Network* network, const Rules* rules, int ply, const ValueFeatures* features, int side,
    int* values,
) noexcept nogil
