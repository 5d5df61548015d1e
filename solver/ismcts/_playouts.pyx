"""Whole rounds and sampled worlds in bulk, for benchmarks and for the tests of their fairness."""

from itertools import permutations

from libc.stdint cimport uint64_t

from pisti_fast._bitboard cimport card_points
from pisti_fast._core cimport RulesState, ViewState
from pisti_fast._random cimport Random, random_bits, seeded, take_below
from pisti_fast._round cimport Record, shuffle_deck, start_record, turned_count
from pisti_fast._table cimport (
    CENTRE, HAND_SIZE, HANDS, PLAYS, Rules, Table, seat_at,
)
from solver.ismcts._habits cimport Habits, Leeway, assume_anyone
from solver.ismcts._inference cimport Inference, draw_likely_hands, weigh_holdings
from solver.ismcts._sequence cimport play_sequence
from solver.ismcts._worlds cimport Sampler, draw, prepare_sampler, world_hidden
from solver.policy._lanes cimport LANES, Lanes, lane_table
from solver.policy._network cimport Weights
from solver.policy._rollout cimport play_best_to_end
from solver.policy._self_play cimport deal_lanes

cdef unsigned char[24][HAND_SIZE] ORDERS = list(permutations(range(HAND_SIZE)))


cdef struct Playout:
    unsigned char deck[52]
    unsigned char played[PLAYS]  # after the deck, so that played[-1] is readable
    Table table


cdef inline void play_randomly(Playout* playout, const Rules* rules, Random* random) noexcept nogil:
    """Shuffle, deal, play each hand in a uniformly random order, and score."""
    cdef const unsigned char* order
    cdef uint64_t bits = 0
    cdef int index, turn, seat, at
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
        seat = seat_at(rules, index)
        for turn in range(HAND_SIZE):
            playout.played[HAND_SIZE * (index - seat) + seat + turn * rules.players] = (
                playout.deck[CENTRE + HAND_SIZE * index + order[turn]])
    play_sequence(&playout.table, rules, playout.played)


def random_round(RulesState rules not None, uint64_t seed):
    """The deck, plays, points and card counts of the first of a seed's `random_rounds`."""
    cdef Random random = seeded(seed, 0)
    cdef Playout playout
    play_randomly(&playout, &rules.c, &random)
    return playout.deck[:52], playout.played[:PLAYS], playout.table.points, playout.table.cards


def random_rounds(RulesState rules not None, uint64_t seed, long long count):
    """Each team's points over `count` random rounds."""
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
    """Each team's points over 16 * `batches` rounds that the policy plays for all seats."""
    cdef long long first = 0, dealer = 0, batch
    cdef Lanes lanes
    cdef Table table
    cdef int lane
    with nogil:
        for batch in range(batches):
            deal_lanes(&lanes, &rules.c, seed, LANES * batch)
            play_best_to_end(&weights.c, &lanes)
            for lane in range(LANES):
                table = lane_table(&lanes, lane)
                first += table.points[0]
                dealer += table.points[1]
    return first, dealer


def sequence_score(ViewState view not None, bytes cards not None):
    """The final points and card counts when `cards` are the remaining plays."""
    cdef Table table = view.c.record.table
    cdef bytes row = bytes(1 + table.ply) + cards
    if len(row) != 1 + PLAYS or max(cards) > 51:
        raise ValueError("not the remaining plays")
    play_sequence(&table, &view.c.record.rules, <const unsigned char*>row + 1)
    return table.points, table.cards


def sample_worlds(ViewState view not None, uint64_t seed, int count, Weights weights=None):
    """(cards by ply, hidden cards, weight) of each world; uniform without `weights`."""
    cdef Random random = seeded(seed, 0)
    cdef Inference inference
    cdef Sampler sampler
    cdef Habits habits
    prepare_sampler(&sampler, &view.c)
    inference.witness_count = 0
    if weights is not None:
        assume_anyone(&habits)
        weigh_holdings(&inference, &sampler, &weights.c, &habits, Leeway(0.4, 0.4, 0.03), &random)
    worlds = []
    for _ in range(count):
        weight = draw_likely_hands(&inference, &sampler, &random)
        draw(&sampler, &random, sampler.hand_draws, sampler.all_draws)
        cards = sampler.world[view.c.record.table.ply:PLAYS]
        worlds.append((cards, world_hidden(&sampler), weight))
    return worlds
