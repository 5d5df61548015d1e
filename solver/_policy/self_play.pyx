"""The policy against itself: lessons for training, and the spread of round scores.

A policy that only ever meets itself learns private conventions, and misreads everybody else. So in
most rounds one team plays the same network in a random style, and only the other team learns.
"""

from libc.stdint cimport uint64_t

from pisti_fast._core.bitboard cimport DECK
from pisti_fast._core.handles cimport RulesState
from pisti_fast._core.random cimport Random, random_below, seeded
from pisti_fast._core.rules cimport (
    PLAYS, SEEN_BY_TEAM, Rules, deal_length, deal_start, hand_size_at, side_at,
)
from pisti_fast._core.states cimport Round, deal, shuffle_deck
from pisti_fast._core.table cimport Table, margin
from solver._policy.features cimport describe
from solver._policy.lanes cimport (
    LANES, Lanes, lane_seen, lane_table, load_round, play_slot, play_slots,
)
from solver._policy.network cimport POINT, Network, Scores, Weights, evaluate, value_terms
from solver._policy.rollout cimport (
    Style, Styles, choose_slots, in_every_lane, lane_value, play_best_to_end, play_until,
    score_cards, steady,
)

cdef enum:
    ODD_PLAY_ONE_IN = 64  # so that the policy also meets positions that good play never reaches
    CYCLE = 8             # batches
    WITH_STRANGERS = 6    # of each cycle; the teams take turns at being strangers

LESSON_WORDS = sizeof(Lessons) // sizeof(int)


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


cdef inline Style stranger(Random* random) noexcept nogil:
    """A style of someone unknown: perhaps careless, quick to capture, or blind to tells."""
    cdef Style style
    style.temperature = POINT // 16 + random_below(random, POINT // 4)
    style.eagerness = random_below(random, 4 * POINT) if random_below(random, 2) else 12 * POINT
    style.heedless = random_below(random, 4) > 0
    return style


cdef void try_every_card(
    const Network* network, const Lanes* lanes, const Styles* styles, Random random,
    Lessons* lessons,
) noexcept nogil:
    """Roll each card out to the end of the deal, all on the same random numbers."""
    cdef int ply = lanes.ply, sign = 1 - 2 * side_at(&lanes.rules, ply), slot, lane
    cdef int end = deal_start(&lanes.rules, ply) + deal_length(&lanes.rules)
    cdef Random shared
    cdef Lanes trial
    for slot in range(hand_size_at(&lanes.rules, ply)):
        trial = lanes[0]
        shared = random
        play_slot(&trial, slot)
        play_until(network, &trial, end, styles, &shared)
        for lane in range(LANES):
            lessons.outcomes[ply][slot][lane] = sign * lane_value(network, &trial, lane)


cdef void note_new_deal(const Lanes* lanes, Lessons* lessons) noexcept nogil:
    cdef int index = lanes.ply // deal_length(&lanes.rules) - 1, lane
    cdef Table table
    for lane in range(LANES):
        table = lane_table(lanes, lane)
        value_terms(&lanes.rules, &table, DECK & ~lane_seen(lanes, lane), lanes.bottom[lane],
                    lessons.cells[index][lane], lessons.amounts[index][lane])
        lessons.gains[index][lane] = -margin(&table, 0)


cdef void self_play(
    const Network* network, int players, uint64_t seed, uint64_t batch, int temperature,
    Lessons* lessons,
) noexcept nogil:
    cdef Rules rules
    cdef Random random = seeded(~seed, batch)
    cdef Lanes lanes
    cdef Scores scores
    cdef Table table
    cdef int[LANES] slots
    cdef Styles exploring = in_every_lane(steady(temperature))
    cdef Styles[2] styles
    cdef bint[2] learns
    cdef int ply, size, lane, index, team, turn = batch % CYCLE
    rules.players = players
    rules.jack_pisti = 20
    rules.last_card_pisti = False
    rules.hidden_seen_by = SEEN_BY_TEAM
    rules.show_bottom = True
    rules.majority = 3
    deal_lanes(&lanes, &rules, seed, LANES * batch)
    for team in range(2):
        learns[team] = turn >= WITH_STRANGERS or turn % 2 != team
        styles[team] = in_every_lane(
            steady(temperature // 2) if learns[team] else stranger(&random))
    for ply in range(PLAYS):
        size, team = hand_size_at(&rules, ply), side_at(&rules, ply)
        lessons.learners[ply] = learns[team]
        if ply and ply == deal_start(&rules, ply):
            note_new_deal(&lanes, lessons)
        if size == 1:
            play_slot(&lanes, 0)
            continue
        if learns[team]:
            describe(&lanes, exploring.heed, &lessons.features[ply])
            evaluate(network, &rules, ply, &lessons.features[ply], &scores)
            choose_slots(&lanes, &scores, &exploring, &random, slots)
            try_every_card(network, &lanes, styles, random, lessons)
        else:
            score_cards(network, &lanes, &styles[team], &scores)
            choose_slots(&lanes, &scores, &styles[team], &random, slots)
        for lane in range(LANES):
            if random_below(&random, ODD_PLAY_ONE_IN) == 0:
                slots[lane] = random_below(&random, size)
        play_slots(&lanes, slots)
    for lane in range(LANES):
        table = lane_table(&lanes, lane)
        for index in range(PLAYS // deal_length(&rules) - 1):
            lessons.gains[index][lane] += margin(&table, 0)


def round_scores(
    Weights weights not None, RulesState rules not None, uint64_t seed, int batches
):
    """How often each (first team's, dealer's team's) points came up in 16 * `batches` rounds."""
    cdef Lanes lanes
    cdef Table table
    cdef int batch, lane
    counts = {}
    for batch in range(batches):
        with nogil:
            deal_lanes(&lanes, &rules.c, seed, <uint64_t>LANES * batch)
            play_best_to_end(&weights.c, &lanes)
        for lane in range(LANES):
            table = lane_table(&lanes, lane)
            points = (table.points[0], table.points[1])
            counts[points] = counts.get(points, 0) + 1
    return counts
