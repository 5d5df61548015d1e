"""Whole rounds with the policy in every seat."""

from libc.stdint cimport uint64_t

from pisti_fast._core.handles cimport RulesState
from pisti_fast._core.random cimport Random, seeded
from pisti_fast._core.rules cimport Rules
from pisti_fast._core.states cimport Round, deal, shuffle_deck
from solver._policy.lanes cimport LANES, Lanes, Standing, find_standing, load_round
from solver._policy.network cimport Weights
from solver._policy.rollout cimport play_best_to_end


cdef void deal_lanes(
    Lanes* lanes, const Rules* rules, uint64_t seed, uint64_t first_deck
) noexcept nogil:
    cdef unsigned char[52] deck
    cdef Random random
    cdef Round round
    cdef int lane
    for lane in range(LANES):
        random = seeded(seed, first_deck + lane)
        shuffle_deck(&random, rules, deck)
        deal(&round, rules, deck)
        load_round(lanes, lane, &round)


def round_scores(
    Weights weights not None, RulesState rules not None, uint64_t seed, int batches
):
    """How often the sides got each tuple of points, in 16 * `batches` rounds."""
    cdef Lanes lanes
    cdef Standing standing
    cdef int batch, lane
    counts = {}
    for batch in range(batches):
        with nogil:
            deal_lanes(&lanes, &rules.c, seed, <uint64_t>LANES * batch)
            play_best_to_end(weights, &lanes)
            find_standing(&lanes, &standing)
        for lane in range(LANES):
            points = tuple([standing.points[side][lane] for side in range(rules.c.sides)])
            counts[points] = counts.get(points, 0) + 1
    return counts


def policy_rounds(
    Weights weights not None, RulesState rules not None, uint64_t seed, long long batches
):
    """The first two sides' points over 16 * `batches` rounds played by the policy."""
    cdef long long first = 0, dealer = 0, batch
    cdef Lanes lanes
    cdef Standing standing
    cdef int lane
    with nogil:
        for batch in range(batches):
            deal_lanes(&lanes, &rules.c, seed, LANES * batch)
            play_best_to_end(weights, &lanes)
            find_standing(&lanes, &standing)
            for lane in range(LANES):
                first += standing.points[0][lane]
                dealer += standing.points[1][lane]
    return first, dealer
