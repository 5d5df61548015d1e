"""What sixteen rounds of self-play teach: the gaps between cards, and the values between deals."""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from pisti_fast._core.bitboard cimport rank_of
from pisti_fast._core.handles cimport RulesState
from pisti_fast._core.random cimport Random, random_below, seeded
from pisti_fast._core.rules cimport (
    HAND_SIZE, MOST_SIDES, PLAYS, cards_held, deal_length, hand_index, hand_size_at, seat_at,
    side_at,
)
from solver._policy.features cimport CARD_PAIRS, CONTEXT_PAIRS, Features, describe
from solver._policy.lanes cimport (
    LANES, TRAIL, Lanes, Standing, clear_trail, find_margins, find_standing, hand_row, play_slots,
)
from solver._policy.network cimport MOST_DEALS, POINT, Network, Scores, Weights, evaluate
from solver._policy.observation cimport Observation, find_observation
from solver._policy.player_types cimport Cue
from solver._policy.rollout cimport Style, draw_slots, final_margins, play_until
from solver._policy.self_play cimport deal_lanes
from solver._policy.sparse_features cimport RANKS
from solver._policy.value_features cimport VALUE_PAIRS, ValueFeatures, describe_for_value
from solver._worlds.kinds cimport kind_of
from solver.training._seating cimport seat_equals, seat_people

cdef enum:
    TABLE_INPUTS = RANKS + TRAIL
    CHOICES_A_DEAL = TRAIL * LANES
    MOST_CHOICES = 36 * LANES
    SNAPSHOT_ONE_IN = 12  # deals, in which the plays so far are once forgotten, as in a snapshot
    FURTHEST = 320  # behind the best, beyond which a card is tried no less often
    OTHER_TEMPERATURE = 2  # in fifths of a point: of the draw of the card that is tried instead

# One choice: the card played, and another that was rolled out beside it. _gradient.py reads it.
cdef struct Choice:
    int context[CONTEXT_PAIRS]
    int cards[2][CARD_PAIRS]
    short table_rows[TABLE_INPUTS]
    short card_rows[2][TRAIL]
    short ply
    short plays       # how many of TRAIL are in use
    short holders[2]  # one bit for each other seat, the next first, that has the card's rank
    float gap         # by how much the card played did better

cdef struct Interval:  # between two deals
    int inputs[VALUE_PAIRS]
    int deal  # to come, from 0
    float gains[MOST_SIDES]  # what each side went on to add to its margin

CHOICE_BYTES, INTERVAL_BYTES = sizeof(Choice), sizeof(Interval)


cdef void draw_others(
    const Lanes* lanes, const Scores* scores, const int* played, Random* random, int* others
) noexcept nogil:
    """Another kind of card in each lane, if there is one: the better, the likelier."""
    cdef int row = hand_row(lanes), size = hand_size_at(&lanes.rules, lanes.ply), slot, lane
    cdef Scores logits
    for lane in range(LANES):
        for slot in range(size):
            logits.by_slot[slot][lane] = 5 * max(
                scores.by_slot[slot][lane] - scores.by_slot[played[lane]][lane], -FURTHEST
            ) // OTHER_TEMPERATURE - 100 * POINT * (
                kind_of(lanes.cards[row + slot][lane])
                == kind_of(lanes.cards[row + played[lane]][lane]))
    draw_slots(lanes, &logits, random, others)


cdef int holders_of(const Lanes* lanes, int lane, int rank) noexcept nogil:
    cdef int first = hand_index(&lanes.rules, lanes.ply) - seat_at(&lanes.rules, lanes.ply)
    cdef int chair, index, slot, found = 0
    for chair in range(lanes.rules.players - 1):
        index = first + seat_at(&lanes.rules, lanes.ply + 1 + chair)
        for slot in range(cards_held(&lanes.rules, lanes.ply, index)):
            found |= (rank_of(lanes.cards[HAND_SIZE * index + slot][lane]) == rank) << chair
    return found


cdef void note_choice(
    const Lanes* lanes, const Features* features, int lane, int played, int other, Choice* choice
) noexcept nogil:
    cdef int at, which, slot
    memset(choice, 0, sizeof(Choice))
    choice.ply, choice.plays = lanes.ply, features.rows.plays
    for at in range(CONTEXT_PAIRS):
        choice.context[at] = features.context[at][lane]
    for at in range(RANKS + choice.plays):
        choice.table_rows[at] = features.rows.table[at][lane]
    for which in range(2):
        slot = other if which else played
        for at in range(CARD_PAIRS):
            choice.cards[which][at] = features.cards[slot][at][lane]
        for at in range(choice.plays):
            choice.card_rows[which][at] = features.rows.cards[slot][at][lane]
        choice.holders[which] = holders_of(
            lanes, lane, rank_of(lanes.cards[hand_row(lanes) + slot][lane]))


cdef int play_deal(
    const Network* network, Lanes* lanes, const Style* styles, const bint* learns, Random* random,
    Random* aside, Choice* choices,
) noexcept nogil:
    """Each of a learner's cards is set against another, played on with the same random numbers."""
    cdef int end = lanes.ply + deal_length(&lanes.rules), total = 0, seat, slot, lane, at, row
    cdef int snapshot = lanes.ply + random_below(aside, SNAPSHOT_ONE_IN * (end - lanes.ply))
    cdef int[LANES] played, others
    cdef int[CHOICES_A_DEAL] lane_of
    cdef float[MOST_SIDES][LANES] margins
    cdef Observation observation
    cdef Features features
    cdef Scores scores, logits
    cdef Random shared
    cdef Lanes trial
    while hand_size_at(&lanes.rules, lanes.ply) > 1:
        seat, row = seat_at(&lanes.rules, lanes.ply), hand_row(lanes)
        if lanes.ply == snapshot:
            clear_trail(lanes)
        if not learns[seat]:
            play_until(network, lanes, lanes.ply + 1, styles, random)
            continue
        find_observation(lanes, &observation)
        describe(lanes, &observation, &styles[seat].type_inputs, &features)
        evaluate(network, &lanes.rules, lanes.ply, &features, &scores)
        for slot in range(observation.size):
            for lane in range(LANES):
                logits.by_slot[slot][lane] = <int>(
                    scores.by_slot[slot][lane] * styles[seat].habits[<int>Cue.SCORE][lane])
        draw_slots(lanes, &logits, random, played)
        draw_others(lanes, &scores, played, aside, others)
        trial, shared = lanes[0], random[0]
        play_slots(&trial, others)
        if trial.ply <= snapshot < end:
            play_until(network, &trial, snapshot, styles, &shared)
            clear_trail(&trial)
        play_until(network, &trial, end, styles, &shared)
        final_margins(network, &trial, side_at(&lanes.rules, lanes.ply), margins[0])
        for lane in range(LANES):
            if kind_of(lanes.cards[row + played[lane]][lane]) != kind_of(
                lanes.cards[row + others[lane]][lane]
            ):
                note_choice(lanes, &features, lane, played[lane], others[lane], &choices[total])
                choices[total].gap, lane_of[total] = -margins[0][lane], lane
                total += 1
        play_slots(lanes, played)
    play_until(network, lanes, end, styles, random)
    for at in range(lanes.rules.sides):
        final_margins(network, lanes, at, margins[at])
    for at in range(total):
        choices[at].gap += margins[side_at(&lanes.rules, choices[at].ply)][lane_of[at]]
    return total


def choices_in(
    Weights weights not None, RulesState rules not None, uint64_t seed, uint64_t batch,
    float temperature, bint among_equals,
):
    """The bytes of a Choice for each play of a learner who had one."""
    cdef Random random = seeded(~seed, 2 * batch), aside = seeded(~seed, 2 * batch + 1)
    cdef Choice[MOST_CHOICES] choices
    cdef Style[4] styles
    cdef bint[4] learns
    cdef Lanes lanes
    cdef int total = 0
    with nogil:
        deal_lanes(&lanes, &rules.c, seed, LANES * batch)
        if among_equals:
            seat_equals(&weights.types, temperature, styles, learns)
        else:
            seat_people(&weights.types, &rules.c, random_below(&aside, rules.c.sides), temperature,
                        &aside, styles, learns)
        while lanes.ply < PLAYS:
            total += play_deal(&weights.c, &lanes, styles, learns, &random, &aside, choices + total)
    return (<char*>choices)[:total * sizeof(Choice)]


cdef void play_with_a_slip(
    const Network* network, Lanes* lanes, const Style* styles, Random* random
) noexcept nogil:
    """To the end of the deal, with any card at one turn: half the time, one of the last choices."""
    cdef int players = lanes.rules.players, end = lanes.ply + deal_length(&lanes.rules), lane
    cdef int slip = end - players - 1 - random_below(
        random, players * (3 if random_below(random, 2) else 1))
    cdef int[LANES] slots
    play_until(network, lanes, slip, styles, random)
    for lane in range(LANES):
        slots[lane] = random_below(random, hand_size_at(&lanes.rules, slip))
    play_slots(lanes, slots)
    play_until(network, lanes, end, styles, random)


def intervals_in(
    Weights weights not None, RulesState rules not None, uint64_t seed, uint64_t batch,
    float temperature, bint counts_cards,
):
    """The bytes of an Interval for each new deal. A search asks the value of the ends that every
    legal card leads to, so those are reached by a slip, and the next deal is played without one.
    """
    cdef Random random = seeded(~seed, 2 * batch)
    cdef Interval[MOST_DEALS * LANES] intervals
    cdef Interval* interval = intervals
    cdef float[MOST_SIDES][LANES] margins
    cdef ValueFeatures features
    cdef Style[4] styles
    cdef bint[4] learns
    cdef Lanes lanes, played_on
    cdef float[MOST_SIDES][LANES] so_far
    cdef Standing standing
    cdef int length = deal_length(&rules.c), lane, side, at
    with nogil:
        memset(intervals, 0, sizeof(intervals))
        deal_lanes(&lanes, &rules.c, seed, LANES * batch)
        lanes.rules.majority *= counts_cards
        seat_equals(&weights.types, temperature, styles, learns)
        while lanes.ply < PLAYS - length:
            play_with_a_slip(&weights.c, &lanes, styles, &random)
            describe_for_value(&lanes, &features)
            played_on = lanes
            play_until(&weights.c, &played_on, lanes.ply + length, styles, &random)
            find_standing(&lanes, &standing)
            for side in range(rules.c.sides):
                final_margins(&weights.c, &played_on, side, margins[side])
                find_margins(standing.points[0], &lanes.rules, side, so_far[side])
            for lane in range(LANES):
                interval.deal = lanes.ply // length
                for at in range(VALUE_PAIRS):
                    interval.inputs[at] = features.pairs[at][lane]
                for side in range(rules.c.sides):
                    interval.gains[side] = margins[side][lane] - so_far[side][lane]
                interval += 1
    return (<char*>intervals)[:(interval - &intervals[0]) * sizeof(Interval)]
