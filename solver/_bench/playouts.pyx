"""Whole rounds in bulk, played by the policy."""

from libc.stdint cimport uint64_t

from pisti_fast._core.handles cimport RulesState
from pisti_fast._core.table cimport Table
from solver._policy.lanes cimport LANES, Lanes, lane_table
from solver._policy.network cimport Weights
from solver._policy.rollout cimport play_best_to_end
from solver._policy.self_play cimport deal_lanes


def policy_rounds(
    Weights weights not None, RulesState rules not None, uint64_t seed, long long batches
):
    """The first two sides' points over 16 * `batches` rounds played by the policy."""
    cdef long long first = 0, dealer = 0, batch
    cdef Lanes lanes
    cdef Table table
    cdef int lane
    with nogil:
        for batch in range(batches):
            deal_lanes(&lanes, &rules.c, seed, LANES * batch)
            play_best_to_end(weights, &lanes)
            for lane in range(LANES):
                table = lane_table(&lanes, lane)
                first += table.points[0]
                dealer += table.points[1]
    return first, dealer
