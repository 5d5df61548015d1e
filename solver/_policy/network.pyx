"""Integer inference: the policy's score for each card, and the value between two deals."""

cimport cython
from libc.string cimport memcpy

from pisti_fast._core.rules cimport PLAYS, Rules, deal_length, hand_size_at
from solver._policy.features cimport (
    ALL_CARD_PAIRS, ALL_CONTEXT_PAIRS, CARD_EMBEDDING_PAIRS, CARD_PAIRS, CONTEXT_PAIRS, FEATURE_ONE,
    TABLE_EMBEDDING_PAIRS, Features,
)
from solver._policy.lanes cimport LANES
from solver._policy.player_types cimport CUES, TYPES
from solver._policy.sparse_features cimport CARD_ROWS, RANKS, TABLE_ROWS
from solver._policy.value_features cimport VALUE_PAIRS, ValueFeatures


cdef extern from "solver/_policy/dense.h" nogil:
    void dense "pisti_dense"(
        int* sums, const int* start, bint start_is_bias, const int* inputs, const int* weights,
        int pairs, int outputs,
    ) noexcept

cdef extern from "solver/_policy/embeddings.h" nogil:
    void add_embeddings "pisti_add_embeddings"(
        int* inputs, const int* table, int pairs, const int* rows, int count, int shift
    ) noexcept

cdef enum:
    FIRST_SHIFT = 8    # FEATURE_ONE * WEIGHT_ONE down to POINT
    LATER_SHIFT = 10   # POINT * WEIGHT_ONE down to POINT
    EMBEDDING_SHIFT = 2  # POINT down to FEATURE_ONE
    MOST_HABIT = 1000

SHAPE = {
    "context": 2 * CONTEXT_PAIRS, "card": 2 * CARD_PAIRS, "first": FIRST_LAYER,
    "second": SECOND_LAYER, "table_rows": TABLE_ROWS, "table_embedding": 2 * TABLE_EMBEDDING_PAIRS,
    "card_rows": CARD_ROWS, "card_embedding": 2 * CARD_EMBEDDING_PAIRS,
    "value_inputs": 2 * VALUE_PAIRS, "value_first": VALUE_LAYER, "lanes": LANES,
    "feature_one": FEATURE_ONE, "weight_one": WEIGHT_ONE, "point": POINT, "sorts": TYPES,
    "cues": CUES, "words": sizeof(Network) // sizeof(int),
}
VALUE_WORDS = 2 * sizeof(ValueNetwork) // sizeof(int) + MOST_DEALS * VALUE_LAYER  # the last ones


@cython.final
cdef class Weights:
    def __cinit__(self, bytes data not None, habits, shares):
        """The words of the struct Network, and the types of player that it was trained against."""
        if <size_t>len(data) != sizeof(Network):
            raise ValueError(f"weights take {sizeof(Network)} bytes, not {len(data)}")
        memcpy(&self.c, <const char*>data, sizeof(Network))
        if not (all([abs(weight) <= MOST_HABIT for type_ in habits for weight in type_])
                and all([0.001 <= share <= 1 for share in shares]) and 0.99 < sum(shares) < 1.01):
            raise ValueError("not sorts of player")
        self.types.habits, self.types.shares = habits, shares


cdef inline int activation(int total, int shift) noexcept nogil:
    return min(max(total >> shift, 0), 32767)


cdef inline void later_layers(
    const int* first, int pairs, const int* weights, const int* bias, const int* output, int* totals
) noexcept nogil:
    """From the first layer's sums, by unit and lane, to the result in each lane."""
    cdef int[FIRST_PAIRS][LANES] packed
    cdef int[SECOND_LAYER][LANES] second
    cdef int[LANES] results
    cdef int unit, lane, total
    for unit in range(pairs):
        for lane in range(LANES):
            packed[unit][lane] = (
                activation(first[LANES * 2 * unit + lane], FIRST_SHIFT)
                | activation(first[LANES * (2 * unit + 1) + lane], FIRST_SHIFT) << 16)
    dense(second[0], bias, True, packed[0], weights, pairs, SECOND_LAYER)
    for lane in range(LANES):
        total = 0
        for unit in range(SECOND_LAYER):
            total += activation(second[unit][lane], LATER_SHIFT) * output[unit]
        results[lane] = total >> LATER_SHIFT
    memcpy(totals, results, sizeof(results))


cdef void evaluate(
    const Network* network, const Rules* rules, int ply, Features* features, Scores* scores
) noexcept nogil:
    cdef const Stage* stage = &network.stages[ply >= PLAYS - deal_length(rules)]
    cdef int[FIRST_LAYER][LANES] shared, first
    cdef int slot, plays = features.rows.plays
    add_embeddings(features.context[<int>CONTEXT_PAIRS], network.table_embeddings[0],
                   TABLE_EMBEDDING_PAIRS, features.rows.table[0], RANKS + plays, EMBEDDING_SHIFT)
    dense(shared[0], network.first_bias[ply], True, features.context[0], stage.context[0],
          ALL_CONTEXT_PAIRS, FIRST_LAYER)
    for slot in range(hand_size_at(rules, ply)):
        add_embeddings(features.cards[slot][<int>CARD_PAIRS], network.card_embeddings[0],
                       CARD_EMBEDDING_PAIRS, features.rows.cards[slot][0], plays, EMBEDDING_SHIFT)
        dense(first[0], shared[0], False, features.cards[slot][0], stage.card[0],
              ALL_CARD_PAIRS, FIRST_LAYER)
        later_layers(first[0], FIRST_PAIRS, stage.second[0], stage.second_bias, stage.output,
                     scores.by_slot[slot])


cdef void value_between_deals(
    const Network* network, const Rules* rules, int ply, const ValueFeatures* features, int side,
    int* values,
) noexcept nogil:
    cdef const ValueNetwork* stage = &network.values[ply == PLAYS - deal_length(rules)]
    cdef int[VALUE_LAYER][LANES] first
    dense(first[0], network.value_bias[ply // deal_length(rules)], True, features.pairs[0],
          stage.first[0], VALUE_PAIRS, VALUE_LAYER)
    later_layers(first[0], VALUE_LAYER_PAIRS, stage.second[0], stage.second_bias,
                 stage.output[side], values)
