"""Whole rounds in bulk, played at random or by the policy."""

from itertools import permutations

from libc.stdint cimport uint64_t

from pisti_fast._core.bitboard cimport card_points
from pisti_fast._core.handles cimport RulesState, table_fields
from pisti_fast._core.random cimport Random, random_bits, seeded, take_below
from pisti_fast._core.rules cimport CENTRE, HAND_SIZE, HANDS, PLAYS, Rules
from pisti_fast._core.states cimport Record, shuffle_deck, start_record, turned_count
from pisti_fast._core.table cimport Table
from solver._players.sequence cimport play_sequence
from solver._policy.lanes cimport LANES, Lanes, lane_table
from solver._policy.network cimport Weights
from solver._policy.rollout cimport play_best_to_end
from solver._policy.self_play cimport deal_lanes

cdef unsigned char[24][HAND_SIZE] ORDERS = list(permutations(range(HAND_SIZE)))


cdef struct Playout:
    unsigned char deck[52]
    unsigned char played[PLAYS]  # after the deck, so that played[-1] is readable
    Table table


cdef inline void play_randomly(Playout* playout, const Rules* rules, Random* random) noexcept nogil:
    """Shuffle, deal, play each hand in a uniformly random order, and score."""
    cdef const unsigned char* order
    cdef uint64_t bits = 0
    cdef int index, turn, seat = 0, at
    cdef Record record
    shuffle_deck(random, rules, playout.deck)
    start_record(&record, rules, playout.deck, turned_count(playout.deck), playout.deck[51])
    playout.table = record.table
    playout.table.pile_points = 0
    for at in range(CENTRE):
        playout.table.pile_points += card_points(playout.deck[at])
    for index in range(HANDS):
        if index % 4 == 0:
            bits = random_bits(random)
        order = ORDERS[take_below(&bits, 24)]
        for turn in range(HAND_SIZE):
            playout.played[HAND_SIZE * (index - seat) + seat + turn * rules.players] = (
                playout.deck[CENTRE + HAND_SIZE * index + order[turn]])
        seat = 0 if seat + 1 == rules.players else seat + 1
    play_sequence(&playout.table, rules, playout.played)


def random_round(RulesState rules not None, uint64_t seed):
    """The deck, plays, points and card counts of the first of a seed's `random_rounds`."""
    cdef Random random = seeded(seed, 0)
    cdef Playout playout
    play_randomly(&playout, &rules.c, &random)
    table = table_fields(playout.table, &rules.c)
    return playout.deck[:52], playout.played[:PLAYS], table["points"], table["cards"]


def random_rounds(RulesState rules not None, uint64_t seed, long long count):
    """The first two sides' points over `count` random rounds."""
    cdef Random random = seeded(seed, 0)
    cdef Playout playout
    cdef long long first = 0, dealer = 0, _
    with nogil:
        for _ in range(count):
            play_randomly(&playout, &rules.c, &random)
            first += playout.table.points[0]
            dealer += playout.table.points[1]
    return first, dealer


def policy_rounds(
    Weights weights not None, RulesState rules not None, uint64_t seed, long long batches
):
    """The first two sides' points over 16 * `batches` rounds that the policy plays for all seats."""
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
