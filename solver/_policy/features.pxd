from solver._policy.lanes cimport LANES, Lanes
from solver._policy.observation cimport Observation
from solver._policy.player_types cimport TypeInputs

cdef enum:
    FEATURE_ONE = 64  # the integer that stands for 1.0
    CONTEXT_PAIRS = 24
    CARD_PAIRS = 16

# The network's inputs, two int16 to a word (see dense.h).
cdef struct Features:
    int context[CONTEXT_PAIRS][LANES]  # the table, the hand as a whole, and the players' types
    int cards[4][CARD_PAIRS][LANES]    # each card held

# The seat to move must hold two cards or more.
cdef void describe(
    const Lanes* lanes, const Observation* observation, const TypeInputs* type_inputs,
    Features* features,
) noexcept nogil
