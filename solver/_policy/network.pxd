from pisti_fast._core.bitboard cimport CardSet
from pisti_fast._core.rules cimport HAND_SIZE, PLAYS, Rules, laps, rivals
from pisti_fast._core.table cimport Table
from solver._policy.features cimport CARD_PAIRS, CONTEXT_PAIRS, Features
from solver._policy.lanes cimport LANES
from solver._policy.player_types cimport PlayerTypes

cdef enum:
    FIRST_LAYER = 48
    FIRST_PAIRS = FIRST_LAYER >> 1
    SECOND_LAYER = 16
    POINT = 256        # the integer that stands for one point, or an activation of 1.0
    WEIGHT_ONE = 1024
    VALUE_TERMS = 5
    VALUE_BLOCKS = 6   # one for each deal but the first, and each side but the last
    VALUE_CELLS = 1920

# Weights are int16, two to a word, as dense.h wants them. Biases are at their sums' scale.
cdef struct Stage:
    int context[CONTEXT_PAIRS][FIRST_LAYER]
    int card[CARD_PAIRS][FIRST_LAYER]
    int second[FIRST_PAIRS][SECOND_LAYER]
    int second_bias[SECOND_LAYER]
    int output[SECOND_LAYER]

# A network file lists the words of this struct.
cdef struct Network:
    Stage stages[2]                     # for the earlier deals, and for the last
    int first_bias[PLAYS][FIRST_LAYER]  # by ply, which tells the seat, the deal and the hand size
    int values[VALUE_CELLS]             # see value_terms

# How good each card is, in 256ths of a point. Only differences within a lane mean anything.
cdef struct Scores:
    int by_slot[4][LANES]


cdef class Weights:
    cdef Network c
    cdef PlayerTypes types


cdef void evaluate(
    const Network* network, const Rules* rules, int ply, const Features* features, Scores* scores
) noexcept nogil
cdef void value_terms(
    const Rules* rules, const Table* table, CardSet undealt, int bottom, int side, int* cells,
    int* amounts,
) noexcept nogil
cdef int value_between_deals(
    const Network* network, const Rules* rules, const Table* table, CardSet undealt, int bottom,
    int side,
) noexcept nogil


cdef inline int value_block(const Rules* rules, int ply, int side) noexcept nogil:
    return (laps(rules, ply) // HAND_SIZE - 1) * rivals(rules) + side
