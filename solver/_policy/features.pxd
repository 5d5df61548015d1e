from solver._policy.lanes cimport LANES, Lanes

cdef enum:
    FEATURE_ONE = 64  # the integer that stands for 1.0
    CONTEXT_PAIRS = 13
    CARD_PAIRS = 12

# The network's inputs, two int16 to a word (see dense.h).
cdef struct Features:
    int context[CONTEXT_PAIRS][LANES]  # the table and the hand as a whole
    int cards[4][CARD_PAIRS][LANES]    # each card held

# The seat to move must hold two cards or more. Reads only what that seat may know, and leaves
# out the others' tells in lanes where `heed` is 0 rather than -1.
cdef void describe(const Lanes* lanes, const int* heed, Features* features) noexcept nogil
