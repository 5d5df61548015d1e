"""Rounds played on by the learned policy, sixteen at a time."""

from libc.math cimport log
from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from pisti_fast._core.bitboard cimport DECK, rank_of
from pisti_fast._core.random cimport Random, random_below, random_bits, seeded
from pisti_fast._core.rules cimport PLAYS, hand_size_at, side_at
from pisti_fast._core.table cimport Table, captures, margin
from solver._policy.features cimport Features, describe
from solver._policy.lanes cimport (
    LANES, Lanes, hand_row, lane_seen, lane_table, play_slot, play_slots, when,
)
from solver._policy.network cimport POINT, Network, Scores, evaluate, value_between_deals

cdef enum:
    NOISE_SIZE = 1024

# Gumbel quantiles in 256ths, shuffled. The best of scores plus such noise is a softmax draw, and
# sixteen neighbours are one vector load.
cdef int[NOISE_SIZE + LANES] NOISE


cdef void fill_noise() noexcept:
    cdef Random random = seeded(0, 0)
    cdef int at, other
    for at in range(NOISE_SIZE):
        other = random_below(&random, at + 1)
        NOISE[at] = NOISE[other]
        NOISE[other] = <int>(-POINT * log(-log((at + 0.5) / <int>NOISE_SIZE)))
    for at in range(LANES):
        NOISE[NOISE_SIZE + at] = NOISE[at]


fill_noise()


cdef inline void favour_captures(
    const Lanes* lanes, const int* bonus, Scores* scores
) noexcept nogil:
    cdef Scores favoured = scores[0]
    cdef int row = hand_row(lanes), slot, lane
    for slot in range(hand_size_at(&lanes.rules, lanes.ply)):
        for lane in range(LANES):
            favoured.by_slot[slot][lane] += when(
                captures(lanes.pile[lane], lanes.top[lane], rank_of(lanes.cards[row + slot][lane])),
                bonus[lane])
    scores[0] = favoured


cdef void score_cards(
    const Network* network, const Lanes* lanes, const Styles* styles, Scores* scores
) noexcept nogil:
    """The seat to move must hold two cards or more."""
    cdef Features features
    describe(lanes, styles.heed, &features)
    evaluate(network, &lanes.rules, lanes.ply, &features, scores)
    favour_captures(lanes, styles.eagerness, scores)


cdef void choose_slots(
    const Lanes* lanes, const Scores* scores, const Styles* styles, Random* random, int* slots
) noexcept nogil:
    # A bid is the noisy score, then the card reversed, then the slot. Ties go by the card, as the
    # order of slots is not something that a seat knows.
    cdef int[LANES] best, noise
    cdef uint64_t bits = random_bits(random)
    cdef int row = hand_row(lanes), slot, lane, score
    for lane in range(LANES):
        best[lane] = -0x7FFFFFFF
    for slot in range(hand_size_at(&lanes.rules, lanes.ply)):
        memcpy(noise, &NOISE[(bits >> (16 * slot)) % NOISE_SIZE], sizeof(noise))
        for lane in range(LANES):
            score = scores.by_slot[slot][lane] + ((noise[lane] * styles.temperature[lane]) >> 8)
            best[lane] = max(
                best[lane], 256 * score + 4 * (63 - lanes.cards[row + slot][lane]) + slot)
    for lane in range(LANES):
        slots[lane] = best[lane] & 3


cdef void play_until(
    const Network* network, Lanes* lanes, int ply, const Styles* by_team, Random* random
) noexcept nogil:
    cdef const Styles* styles
    cdef Scores scores
    cdef int[LANES] slots
    while lanes.ply < ply:
        if hand_size_at(&lanes.rules, lanes.ply) == 1:
            play_slot(lanes, 0)
        else:
            styles = &by_team[side_at(&lanes.rules, lanes.ply)]
            score_cards(network, lanes, styles, &scores)
            choose_slots(lanes, &scores, styles, random, slots)
            play_slots(lanes, slots)


cdef void play_best_to_end(const Network* network, Lanes* lanes) noexcept nogil:
    cdef Random unused = seeded(0, 0)
    cdef Styles[2] styles
    styles[0] = styles[1] = in_every_lane(steady(0))
    play_until(network, lanes, PLAYS, styles, &unused)


cdef int lane_value(const Network* network, const Lanes* lanes, int lane) noexcept nogil:
    """Seat 0's team's final margin in 256ths: as scored, or between two deals as expected."""
    cdef Table table = lane_table(lanes, lane)
    cdef int value = POINT * margin(&table, 0)
    if lanes.ply == PLAYS:
        return value
    return value + value_between_deals(
        network, &lanes.rules, &table, DECK & ~lane_seen(lanes, lane), lanes.bottom[lane])
