"""The policy among people of every type: samples for training, and the spread of round scores.

A policy that only ever meets itself learns private conventions, and misreads everybody else. So
only one side learns, and the others' habits are drawn afresh for each round. The learners are told
the chances that those were drawn by, and no more, just as the expert can tell them at a real table.
"""

from libc.stdint cimport uint64_t

from pisti_fast._core.bitboard cimport DECK
from pisti_fast._core.handles cimport RulesState
from pisti_fast._core.random cimport Random, random_below, random_unit, seeded
from pisti_fast._core.rules cimport (
    PLAYS, SEEN_BY_TEAM, Rules, deal_length, deal_start, hand_size_at, rivals, seat_at, set_seating,
    side_at, side_of,
)
from pisti_fast._core.states cimport Round, deal, shuffle_deck
from pisti_fast._core.table cimport Table, lead
from solver._policy.features cimport describe
from solver._policy.lanes cimport (
    LANES, Lanes, lane_seen, lane_table, load_round, play_slot, play_slots,
)
from solver._policy.network cimport Network, Weights, value_block, value_terms
from solver._policy.observation cimport Observation, find_observation
from solver._policy.player_types cimport (
    CUES, STRONG, TYPES, PlayerTypes, TypeInputs, draw_type, low_first, strangers,
)
from solver._policy.rollout cimport (
    Style, begin_style, by_network, choose_slots, lane_value, play_best_to_end, play_until,
    set_habits,
)

cdef enum:
    ODD_PLAY_ONE_IN = 64  # so that the policy also meets positions that good play never reaches

cdef double AMONG_STRANGERS = 0.3  # of batches; in the rest the learners know more
cdef double SURE_OF_THEM = 0.6     # of those
cdef double ALIKE = 0.8            # how often an opponent is of the same type as the one before
cdef double VARIETY = 0.5          # each habit is up to this share stronger or weaker

SAMPLE_WORDS = sizeof(Samples) // sizeof(int)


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


cdef void seat_person(
    Style* style, int lane, const PlayerTypes* types, int type_, Random* random
) noexcept nogil:
    cdef float[CUES] habits
    cdef float sharpness = 1 + random_unit(random) if type_ == STRONG else 1
    cdef int cue
    for cue in range(CUES):
        habits[cue] = types.habits[type_][cue] * sharpness * (
            1 + VARIETY * (random_unit(random) - random_unit(random)))
    set_habits(style, lane, habits)


cdef TypeInputs draw_type_inputs(
    const PlayerTypes* types, float* chances, Random* random
) noexcept nogil:
    """What the learners believe, and the chance of each type of opponent that goes with it."""
    cdef TypeInputs type_inputs = strangers(types)
    cdef bint acquainted = random_unit(random) >= AMONG_STRANGERS
    cdef double doubt = 0 if random_unit(random) < SURE_OF_THEM else random_unit(random)
    cdef int likeliest = draw_type(types.shares, random), type_
    cdef double order = 0, total = 0
    for type_ in range(TYPES):
        chances[type_] = types.shares[type_]
    if not acquainted:
        return type_inputs
    for type_ in range(TYPES):
        chances[type_] *= 4 * doubt * random_unit(random) * random_unit(random)
        chances[type_] += (1 - doubt) * (type_ == likeliest)
        total += chances[type_]
    for type_ in range(TYPES):
        type_inputs.next[type_] = <int>(64 * chances[type_] / total)
        order += low_first(types.habits[type_]) * chances[type_] / total
    type_inputs.low_first = <int>(64 * order)
    type_inputs.previous_strong = type_inputs.next[<int>STRONG]
    type_inputs.partner_strong = 64 if random_below(random, 4) else random_below(random, 64)
    return type_inputs


cdef void seat_table(
    const PlayerTypes* types, const Rules* rules, int learning_side, float temperature,
    Random* random, Style* styles, bint* learns,
) noexcept nogil:
    cdef float[TYPES] chances, partners
    cdef TypeInputs type_inputs = draw_type_inputs(types, chances, random)
    cdef int seat, lane, type_, partner = learning_side + 2 * random_below(random, 2)
    cdef bint with_person = (
        rules.players > rules.sides and random_below(random, 64) >= type_inputs.partner_strong)
    for type_ in range(TYPES):
        partners[type_] = types.shares[type_] * (type_ != STRONG)
    for seat in range(rules.players):
        learns[seat] = side_of(rules, seat) == learning_side and not (
            with_person and seat == partner)
        if learns[seat]:
            by_network(&styles[seat], type_inputs, temperature)
        else:
            begin_style(&styles[seat], strangers(types))
    for lane in range(LANES):
        type_ = draw_type(chances, random)
        for seat in range(rules.players):
            if side_of(rules, seat) != learning_side:
                seat_person(&styles[seat], lane, types, type_, random)
                type_ = type_ if random_unit(random) < ALIKE else draw_type(chances, random)
            elif not learns[seat]:
                seat_person(&styles[seat], lane, types, draw_type(partners, random), random)


cdef void try_every_card(
    const Network* network, const Lanes* lanes, const Style* styles, Random random,
    Samples* samples,
) noexcept nogil:
    """Roll each card out to the end of the deal, all on the same random numbers."""
    cdef int ply = lanes.ply, side = side_at(&lanes.rules, ply), slot, lane
    cdef int end = deal_start(&lanes.rules, ply) + deal_length(&lanes.rules)
    cdef Random shared
    cdef Lanes trial
    for slot in range(hand_size_at(&lanes.rules, ply)):
        trial = lanes[0]
        shared = random
        play_slot(&trial, slot)
        play_until(network, &trial, end, styles, &shared)
        for lane in range(LANES):
            samples.outcomes[ply][slot][lane] = lane_value(network, &trial, lane, side)


cdef void note_new_deal(const Lanes* lanes, Samples* samples) noexcept nogil:
    cdef int lane, side, block
    cdef Table table
    for lane in range(LANES):
        table = lane_table(lanes, lane)
        for side in range(rivals(&lanes.rules)):
            block = value_block(&lanes.rules, lanes.ply, side)
            value_terms(&lanes.rules, &table, DECK & ~lane_seen(lanes, lane), lanes.bottom[lane],
                        side, samples.cells[block][lane], samples.amounts[block][lane])
            samples.gains[block][lane] = -lead(table.points, &lanes.rules, side)


cdef void self_play(
    const Network* network, const PlayerTypes* types, int players, int sides, uint64_t seed,
    uint64_t batch, float temperature, Samples* samples,
) noexcept nogil:
    cdef Rules rules
    cdef Random random = seeded(~seed, batch)
    cdef Lanes lanes
    cdef Observation observation
    cdef Table table
    cdef int[LANES] slots
    cdef Style[4] styles
    cdef bint[4] learns
    cdef int ply, size, lane, block, seat
    set_seating(&rules, players, sides)
    rules.jack_pisti = 20
    rules.last_card_pisti = False
    rules.hidden_seen_by = SEEN_BY_TEAM
    rules.show_bottom = True
    rules.majority = 3
    deal_lanes(&lanes, &rules, seed, LANES * batch)
    seat_table(types, &rules, batch % sides, temperature, &random, styles, learns)
    for ply in range(PLAYS):
        size, seat = hand_size_at(&rules, ply), seat_at(&rules, ply)
        samples.learners[ply] = learns[seat]
        if ply and ply == deal_start(&rules, ply):
            note_new_deal(&lanes, samples)
        if size == 1:
            play_slot(&lanes, 0)
            continue
        choose_slots(network, &lanes, &styles[seat], &random, slots)
        if learns[seat]:
            find_observation(&lanes, &observation)
            describe(&lanes, &observation, &styles[seat].type_inputs, &samples.features[ply])
            try_every_card(network, &lanes, styles, random, samples)
        for lane in range(LANES):
            if random_below(&random, ODD_PLAY_ONE_IN) == 0:
                slots[lane] = random_below(&random, size)
        play_slots(&lanes, slots)
    for lane in range(LANES):
        table = lane_table(&lanes, lane)
        for block in range(value_block(&rules, PLAYS, 0)):
            samples.gains[block][lane] += lead(table.points, &rules, block % rivals(&rules))


def round_scores(
    Weights weights not None, RulesState rules not None, uint64_t seed, int batches
):
    """How often the sides got each tuple of points, in 16 * `batches` rounds."""
    cdef Lanes lanes
    cdef Table table
    cdef int batch, lane
    counts = {}
    for batch in range(batches):
        with nogil:
            deal_lanes(&lanes, &rules.c, seed, <uint64_t>LANES * batch)
            play_best_to_end(weights, &lanes)
        for lane in range(LANES):
            table = lane_table(&lanes, lane)
            points = tuple(table.points)[:rules.c.sides]
            counts[points] = counts.get(points, 0) + 1
    return counts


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
