"""Rounds played on by the network and by people's habits, sixteen at a time."""

from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from pisti_fast._core.random cimport Random, random_below, random_bits, seeded
from pisti_fast._core.rules cimport PLAYS, hand_size_at, seat_at
from solver._policy.cues cimport Cues, add_score_cue, find_cues
from solver._policy.features cimport Features, describe
from solver._policy.lanes cimport (
    LANES, Lanes, Standing, find_margins, find_standing, hand_row, load_views, play_slot,
    play_slots,
)
from solver._policy.network cimport POINT, Network, Scores, Weights, evaluate, value_between_deals
from solver._policy.observation cimport Observation, find_observation
from solver._policy.player_types cimport CUES, Cue, TypeInputs, strangers
from solver._policy.value_features cimport ValueFeatures, describe_for_value
from solver._runtime.maths cimport log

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


cdef inline void score_observation(
    const Network* network, const Lanes* lanes, const Observation* observation,
    const TypeInputs* type_inputs, Scores* scores,
) noexcept nogil:
    cdef Features features
    describe(lanes, observation, type_inputs, &features)
    evaluate(network, &lanes.rules, lanes.ply, &features, scores)


cdef void score_cards(
    const Network* network, const Lanes* lanes, const TypeInputs* type_inputs, Scores* scores
) noexcept nogil:
    cdef Observation observation
    find_observation(lanes, &observation)
    score_observation(network, lanes, &observation, type_inputs, scores)


cdef void read_cues(
    const Network* network, const Lanes* lanes, const TypeInputs* type_inputs, Cues* cues
) noexcept nogil:
    cdef Observation observation
    cdef Scores scores
    find_observation(lanes, &observation)
    find_cues(lanes, &observation, cues)
    if type_inputs == NULL:
        memset(&scores, 0, sizeof(Scores))
    else:
        score_observation(network, lanes, &observation, type_inputs, &scores)
    add_score_cue(&scores, observation.size, cues)


cdef void score_view(Weights weights, const View* view, int* scores) noexcept nogil:
    cdef const View* views[LANES]
    cdef TypeInputs type_inputs = strangers(&weights.types)
    cdef Scores in_lanes
    cdef Lanes lanes
    cdef int lane, slot
    for lane in range(LANES):
        views[lane] = view
    load_views(&lanes, views)
    score_cards(&weights.c, &lanes, &type_inputs, &in_lanes)
    for slot in range(hand_size_at(&lanes.rules, lanes.ply)):
        scores[slot] = in_lanes.by_slot[slot][0]


cdef void best_slots(const Lanes* lanes, const Scores* scores, int* slots) noexcept nogil:
    # A bid is the score, then the card reversed, then the slot. Ties go by the card, as the order
    # of slots is not something that a seat knows.
    cdef int[LANES] best
    cdef int row = hand_row(lanes), slot, lane, score
    for lane in range(LANES):
        best[lane] = -0x7FFFFFFF
    for slot in range(hand_size_at(&lanes.rules, lanes.ply)):
        for lane in range(LANES):
            score = max(-0x7FFFFF, min(0x7FFFFF, scores.by_slot[slot][lane]))
            best[lane] = max(
                best[lane], 256 * score + 4 * (63 - lanes.cards[row + slot][lane]) + slot)
    for lane in range(LANES):
        slots[lane] = best[lane] & 3


cdef inline void find_logits(
    const Network* network, const Lanes* lanes, const Style* style, Scores* logits
) noexcept nogil:
    """The logarithm of each card's odds, in 256ths."""
    cdef int size = hand_size_at(&lanes.rules, lanes.ply), slot, lane, cue
    cdef float[LANES] total
    cdef Cues cues
    if not style.by_habit:
        score_cards(network, lanes, &style.type_inputs, logits)
        for slot in range(size):
            for lane in range(LANES):
                logits.by_slot[slot][lane] = <int>(
                    logits.by_slot[slot][lane] * style.habits[<int>Cue.SCORE][lane])
        return
    read_cues(network, lanes, &style.type_inputs if style.by_score else NULL, &cues)
    for slot in range(size):
        for lane in range(LANES):
            total[lane] = 0
        for cue in range(CUES):
            for lane in range(LANES):
                total[lane] += style.habits[cue][lane] * cues.by_slot[slot][cue][lane]
        for lane in range(LANES):
            logits.by_slot[slot][lane] = <int>(total[lane] * <float>POINT)


cdef void draw_slots(const Lanes* lanes, Scores* logits, Random* random, int* slots) noexcept nogil:
    """A softmax draw, from the logarithms of the odds in 256ths. It spoils them."""
    cdef uint64_t bits = random_bits(random)
    cdef int[LANES] noise
    cdef int slot, lane
    for slot in range(hand_size_at(&lanes.rules, lanes.ply)):
        memcpy(noise, &NOISE[(bits >> (16 * slot)) % NOISE_SIZE], sizeof(noise))
        for lane in range(LANES):
            logits.by_slot[slot][lane] += noise[lane]
    best_slots(lanes, logits, slots)


cdef void choose_slots(
    const Network* network, const Lanes* lanes, const Style* style, Random* random, int* slots
) noexcept nogil:
    cdef Scores logits
    find_logits(network, lanes, style, &logits)
    draw_slots(lanes, &logits, random, slots)


cdef void play_until(
    const Network* network, Lanes* lanes, int ply, const Style* by_seat, Random* random
) noexcept nogil:
    cdef int[LANES] slots
    while lanes.ply < ply:
        if hand_size_at(&lanes.rules, lanes.ply) == 1:
            play_slot(lanes, 0)
        else:
            choose_slots(network, lanes, &by_seat[seat_at(&lanes.rules, lanes.ply)], random, slots)
            play_slots(lanes, slots)


cdef void play_best_to_end(Weights weights, Lanes* lanes) noexcept nogil:
    cdef TypeInputs type_inputs = strangers(&weights.types)
    cdef int[LANES] slots
    cdef Scores scores
    while lanes.ply < PLAYS:
        if hand_size_at(&lanes.rules, lanes.ply) == 1:
            play_slot(lanes, 0)
        else:
            score_cards(&weights.c, lanes, &type_inputs, &scores)
            best_slots(lanes, &scores, slots)
            play_slots(lanes, slots)


cdef void final_margins(
    const Network* network, const Lanes* lanes, int side, float* margins
) noexcept nogil:
    """A side's final margin in each lane: as scored, or between two deals as expected."""
    cdef ValueFeatures features
    cdef int[LANES] to_come
    cdef Standing standing
    cdef int lane
    find_standing(lanes, &standing)
    find_margins(standing.points[0], &lanes.rules, side, margins)
    if lanes.ply < PLAYS:
        describe_for_value(lanes, &features)
        value_between_deals(network, &lanes.rules, lanes.ply, &features, side, to_come)
        for lane in range(LANES):
            margins[lane] += to_come[lane] / <float>POINT
