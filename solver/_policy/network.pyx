"""Integer inference: the policy's score for each card, and the value between two deals."""

cimport cython
from libc.string cimport memcpy

from pisti_fast._core.bitboard cimport JACK, JACKS, CardSet, count, of_rank, rank_of
from pisti_fast._core.rules cimport PLAYS, Rules, deal_length, hand_size_at, rivals
from pisti_fast._core.table cimport Table, best_rival
from solver._policy.features cimport CARD_PAIRS, CONTEXT_PAIRS, FEATURE_ONE, Features
from solver._policy.lanes cimport LANES
from solver._policy.player_types cimport CUES, TYPES


cdef extern from "solver/_policy/dense.h" nogil:
    void dense "pisti_dense"(
        int* sums, const int* start, bint start_is_bias, const int* inputs, const int* weights,
        int pairs, int outputs,
    ) noexcept

cdef enum:
    FIRST_SHIFT = 8    # FEATURE_ONE * WEIGHT_ONE down to POINT
    LATER_SHIFT = 10   # POINT * WEIGHT_ONE down to POINT
    MOST_HABIT = 1000
    CELLS_A_BLOCK = VALUE_CELLS // VALUE_BLOCKS

SHAPE = {
    "context": 2 * CONTEXT_PAIRS, "card": 2 * CARD_PAIRS, "first": FIRST_LAYER,
    "second": SECOND_LAYER, "value_terms": VALUE_TERMS, "value_cells": VALUE_CELLS,
    "lanes": LANES, "feature_one": FEATURE_ONE, "weight_one": WEIGHT_ONE, "point": POINT,
    "sorts": TYPES, "cues": CUES, "words": sizeof(Network) // sizeof(int),
}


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


cdef void evaluate(
    const Network* network, const Rules* rules, int ply, const Features* features, Scores* scores
) noexcept nogil:
    cdef const Stage* stage = &network.stages[ply >= PLAYS - deal_length(rules)]
    cdef int[FIRST_LAYER][LANES] shared, first
    cdef int[FIRST_PAIRS][LANES] packed
    cdef int[SECOND_LAYER][LANES] second
    cdef int[LANES] totals
    cdef int unit, lane, slot, total
    dense(shared[0], network.first_bias[ply], True, features.context[0], stage.context[0],
          CONTEXT_PAIRS, FIRST_LAYER)
    for slot in range(hand_size_at(rules, ply)):
        dense(first[0], shared[0], False, features.cards[slot][0], stage.card[0],
              CARD_PAIRS, FIRST_LAYER)
        for unit in range(FIRST_PAIRS):
            for lane in range(LANES):
                packed[unit][lane] = (activation(first[2 * unit][lane], FIRST_SHIFT)
                                      | activation(first[2 * unit + 1][lane], FIRST_SHIFT) << 16)
        dense(second[0], stage.second_bias, True, packed[0], stage.second[0],
              FIRST_PAIRS, SECOND_LAYER)
        for lane in range(LANES):
            total = 0
            for unit in range(SECOND_LAYER):
                total += activation(second[unit][lane], LATER_SHIFT) * stage.output[unit]
            totals[lane] = total >> LATER_SHIFT
        scores.by_slot[slot] = totals


cdef void value_terms(
    const Rules* rules, const Table* table, CardSet undealt, int bottom, int side, int* cells,
    int* amounts,
) noexcept nogil:
    """The value between deals is a sum of VALUE_TERMS learned cells, each times an amount / 4.

    `undealt` may include hidden cards: it is whatever has not been shown.
    """
    cdef int base = CELLS_A_BLOCK * value_block(rules, table.ply, side)
    cdef int pile = table.pile, jacks = count(undealt & JACKS)
    cdef int ahead = table.cards[side] - best_rival(table.cards, side)
    cdef int contested = abs(ahead) <= PLAYS - table.ply + pile
    # A long pile counts as the short one that the same side would sweep.
    cdef int size = pile if pile < 6 else 6 - rules.sides + (pile - 6) % rules.sides
    # 0 to 3 copies of the top rank are to come; 4 to 6 if one is the bottom card; 7 for a jack.
    cdef int top = count(undealt & of_rank(table.top))
    if table.top == JACK:
        top = 7
    elif table.top == rank_of(bottom):
        top += 3
    cells[0] = base + 8 * size + top
    cells[1] = base + 48 + 40 * min(pile, 2) + 8 * jacks + top
    cells[2] = base + 168 + 8 * jacks + top
    cells[3] = base + 208 + 8 * jacks + top
    cells[4] = base + 248 + 26 + max(-26, min(26, ahead if contested else 26 * ahead))
    amounts[0] = amounts[1] = 4
    amounts[2] = 2 * table.pile_points
    amounts[3] = pile * contested
    amounts[4] = 4 if rules.majority else 0


cdef int value_between_deals(
    const Network* network, const Rules* rules, const Table* table, CardSet undealt, int bottom,
    int side,
) noexcept nogil:
    """What a side should yet add to its margin, in 256ths of a point."""
    cdef int[VALUE_TERMS] cells, amounts
    cdef int term, other, total = 0
    if side == rivals(rules):  # the margins of all sides add up to 0
        for other in range(side):
            total -= value_between_deals(network, rules, table, undealt, bottom, other)
        return total
    value_terms(rules, table, undealt, bottom, side, cells, amounts)
    for term in range(VALUE_TERMS):
        total += network.values[cells[term]] * amounts[term]
    return total >> 2
