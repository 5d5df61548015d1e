from solver._policy.lanes cimport LANES, Lanes
from solver._policy.observation cimport Observation
from solver._policy.player_types cimport TypeInputs
from solver._policy.sparse_features cimport Rows

cdef enum:
    FEATURE_ONE = 64  # the integer that stands for 1.0
    CONTEXT_PAIRS = 24
    CARD_PAIRS = 16
    TABLE_EMBEDDING_PAIRS = 8
    CARD_EMBEDDING_PAIRS = 4
    ALL_CONTEXT_PAIRS = CONTEXT_PAIRS + TABLE_EMBEDDING_PAIRS
    ALL_CARD_PAIRS = CARD_PAIRS + CARD_EMBEDDING_PAIRS

# The network's inputs, two int16 to a word (see dense.h). `evaluate` fills in the last pairs of
# each, with the sum of the embeddings that `rows` names.
cdef struct Features:
    int context[ALL_CONTEXT_PAIRS][LANES]  # the table, the hand as a whole, and the players' types
    int cards[4][ALL_CARD_PAIRS][LANES]    # each card held
    Rows rows

# The seat to move must hold two cards or more.
cdef void describe(
    const Lanes* lanes, const Observation* observation, const TypeInputs* type_inputs,
    Features* features,
) noexcept nogil


cdef inline int order_expected(int low_first) noexcept nogil:
    """1 if the others are taken to lay their lower ranks first, -1 if their higher, or else 0."""
    return (low_first > FEATURE_ONE // 2) - (low_first < -FEATURE_ONE // 2)
