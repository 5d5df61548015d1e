"""What the seat to move knows, as inputs for the network."""

from libc.string cimport memcpy, memset

from pisti_fast._core.bitboard cimport JACK, rank_of
from pisti_fast._core.rules cimport (
    NO_SEAT, PLAYS, Rules, cards_held, deal_length, hand_index, seat_at, side_at,
)
from pisti_fast._core.table cimport captures, pisti_points
from solver._policy.lanes cimport (
    LANES, NIBBLES, Lanes, Tells, count_by_rank, count_cards, count_suits, in_word, pair, points_in,
    points_of, ranks_with, suits_of, times_among, when,
)
from solver._policy.observation cimport Observation
from solver._policy.player_types cimport TYPES, TypeInputs
from solver._policy.sparse_features cimport find_card_rows, find_table_rows

cdef enum:
    ONE = FEATURE_ONE
    NEXT = 0
    PARTNER = 1  # or whoever sits there; the tells of a chair that the game lacks stay blank
    PREVIOUS = 2
    KEPT_LOW = 0x1F   # in each word of a set, the cards that people keep back: those that score
    KEPT_HIGH = 0xF20

# Where one other seat's cards may be.
cdef struct Reading:
    int out[2][LANES]   # unseen cards that it is taken not to hold
    int density[LANES]  # the chance, in 256ths, that it holds any one of the rest

cdef struct Others:
    Tells tells[3]
    Reading by_passes[3]    # if it takes whatever it can match
    Reading by_discards[3]  # if it also lays its safest card
    int holds_bottom[3]


cdef inline void spread_over(
    Reading* reading, const Observation* observation, int held, int holds_bottom
) noexcept nogil:
    cdef int lane, unknown, pool, least = max(held, 1)
    for lane in range(LANES):
        unknown = held - (holds_bottom & (observation.bottom_rank[lane] >= 0))
        pool = count_cards(observation.unseen[0][lane] & ~reading.out[0][lane],
                           observation.unseen[1][lane] & ~reading.out[1][lane])
        reading.density[lane] = <int>(<float>(256 * unknown) / <float>max(pool, least))


cdef inline void size_up_others(
    const Lanes* lanes, const Observation* observation, int low_first, Others* others
) noexcept nogil:
    cdef const Rules* rules = &lanes.rules
    cdef int other, seat, lane, word, held, ply = lanes.ply
    cdef int first_hand = hand_index(rules, ply) - seat_at(rules, ply), lower, higher
    cdef unsigned int sooner
    cdef Tells* tells
    if rules.players < 4:
        memset(others, 0, sizeof(Others))
    for other in range(rules.players - 1):
        seat = seat_at(rules, ply + 1 + other)
        held = cards_held(rules, ply, first_hand + seat)
        others.holds_bottom[other] = ply >= PLAYS - deal_length(rules) and seat == rules.players - 1
        others.tells[other] = lanes.tells[seat]
        tells = &others.tells[other]
        lower = -<int>(other != PARTNER and order_expected(low_first) > 0)
        higher = -<int>(other != PARTNER and order_expected(low_first) < 0)
        for word in range(2):
            for lane in range(LANES):
                sooner = (tells.safer[word][lane] | (tells.lower[word][lane] & lower)
                          | (tells.higher[word][lane] & higher))
                others.by_passes[other].out[word][lane] = tells.passed[word][lane]
                others.by_discards[other].out[word][lane] = tells.passed[word][lane] | (
                    15 * (sooner >> 3) & ~(KEPT_HIGH if word else KEPT_LOW))
        spread_over(&others.by_passes[other], observation, held, others.holds_bottom[other])
        spread_over(&others.by_discards[other], observation, held, others.holds_bottom[other])


cdef inline void describe_context(
    const Lanes* lanes, const Observation* observation, const Others* others,
    const TypeInputs* type_inputs,
    Features* features,
) noexcept nogil:
    cdef int[LANES] jacks, matches, dead, copies, fewest, points, paired
    cdef int[CONTEXT_PAIRS][LANES] out
    cdef int lane, slot, rank, out_count, pile, ahead, left, sweep, jacks_out, other, at
    cdef unsigned int low, high
    cdef int side = side_at(&lanes.rules, lanes.ply), sides = lanes.rules.sides
    cdef int per_side = 65535 // sides + 1, unplayed = PLAYS - lanes.ply
    for lane in range(LANES):
        jacks[lane] = matches[lane] = dead[lane] = copies[lane] = points[lane] = paired[lane] = 0
        fewest[lane] = 4
    for slot in range(observation.size):
        for lane in range(LANES):
            rank = rank_of(observation.hand[slot][lane])
            out_count = observation.copies_out[slot][lane]
            jacks[lane] += rank == JACK
            matches[lane] |= rank == lanes.top[lane]
            dead[lane] += (rank != JACK) & (out_count == 0)
            copies[lane] += when(rank != JACK, out_count)
            fewest[lane] = min(fewest[lane], out_count + when(rank == JACK, 4))
            points[lane] += points_of(observation.hand[slot][lane])
            paired[lane] += observation.twins[slot][lane] > 0
    for lane in range(LANES):
        pile = lanes.pile[lane]
        left = unplayed + pile  # the cards that nobody has captured
        ahead = lanes.captured[side][lane] - max(
            lanes.captured[side ^ 1][lane], lanes.captured[side ^ 2][lane],
            lanes.captured[side ^ 3][lane])
        sweep = pile + 1 == sides * (((pile + 1) * per_side) >> 16)  # we captured last
        jacks_out = count_suits((observation.unseen[1][lane] >> (4 * JACK - 32)) & 15)
        out[0][lane] = pair(ONE * (pile == 0), ONE * (pile == 1))
        out[1][lane] = pair(8 * min(pile, 24), 24 * lanes.pile_points[lane])
        out[2][lane] = pair(32 * jacks_out, ONE * jacks[lane])
        out[3][lane] = pair(6 * max(-20, min(20, ahead)), ONE * (max(ahead, -ahead) <= left))
        out[4][lane] = pair(ONE * sweep, ONE * matches[lane])
        out[5][lane] = pair(ONE * (lanes.first_taker[lane] == NO_SEAT),
                            12 * points_in(observation.unseen[0][lane],
                                           observation.unseen[1][lane]))
        out[6][lane] = pair(8 * min(others.tells[NEXT].refused[lane], 12),
                            16 * others.tells[NEXT].boldest[lane])
        out[7][lane] = pair(8 * min(others.tells[PARTNER].refused[lane], 12),
                            16 * others.tells[PARTNER].boldest[lane])
        out[8][lane] = pair(8 * min(others.tells[PREVIOUS].refused[lane], 12),
                            16 * others.tells[PREVIOUS].boldest[lane])
        out[9][lane] = pair(8 * max(0, min(12, ((left - ahead) >> 1) + 1 - pile)),
                            8 * max(0, min(12, ((left + ahead) >> 1) + 1 - pile)))
        out[10][lane] = pair(32 * dead[lane], 12 * copies[lane])
        out[11][lane] = pair(24 * points[lane], 24 * paired[lane])
        out[12][lane] = pair(32 * fewest[lane],
                             (jacks_out * others.by_passes[NEXT].density[lane]) >> 2)
        out[13][lane] = pair((jacks_out * others.by_discards[NEXT].density[lane]) >> 2,
                             (jacks_out * others.by_passes[PARTNER].density[lane]) >> 2)
        low, high = count_by_rank(
            observation.unseen[0][lane]), count_by_rank(observation.unseen[1][lane])
        out[14][lane] = pair(8 * count_cards(ranks_with(low, 1), ranks_with(high, 1)),
                             12 * count_cards(ranks_with(low, 2), ranks_with(high, 2)))
        out[15][lane] = pair(ONE * (observation.bottom_rank[lane] >= 0),
                             ONE * (lanes.top[lane] == observation.bottom_rank[lane]))
        out[19][lane] = pair(type_inputs.partner_strong, type_inputs.previous_strong)
    for other in range(3):
        for lane in range(LANES):
            out[16 + other][lane] = pair(
                32 * others.tells[other].gave[lane], ONE * others.tells[other].jacks[lane])
    for at in range(TYPES // 2):
        for lane in range(LANES):
            out[20 + at][lane] = pair(type_inputs.next[2 * at], type_inputs.next[2 * at + 1])
    memcpy(features.context, out, sizeof(out))


cdef inline int lacks(const Reading* reading, int lane, int rank) noexcept nogil:
    return suits_of(reading.out[0][lane], reading.out[1][lane], rank) == 15


cdef inline int expected_copies(
    const Observation* observation, const Reading* reading, int holds_bottom, int lane, int rank
) noexcept nogil:
    """How many cards of `rank` another seat should hold, in 128ths."""
    cdef int copies = count_suits(suits_of(
        observation.unseen[0][lane] & ~reading.out[0][lane],
        observation.unseen[1][lane] & ~reading.out[1][lane], rank))
    return min(160, ((copies * reading.density[lane]) >> 1)
               + when((rank == observation.bottom_rank[lane]) & holds_bottom, 160))


cdef inline void describe_card(
    const Lanes* lanes, const Observation* observation, const Others* others, int low_first,
    int slot,
    Features* features,
) noexcept nogil:
    cdef Rules rules = lanes.rules
    cdef int[CARD_PAIRS][LANES] out
    cdef int ply = lanes.ply, seat = seat_at(&rules, ply)
    cdef int lane, card, rank, pile, top, takes, points, stake, copies, danger, rank_points
    cdef int[3][LANES] by_passes, by_discards
    cdef int other, bottom, closer_danger
    for other in range(3):
        bottom = others.holds_bottom[other]
        for lane in range(LANES):
            rank = rank_of(observation.hand[slot][lane])
            by_passes[other][lane] = expected_copies(
                observation, &others.by_passes[other], bottom, lane, rank)
            by_discards[other][lane] = expected_copies(
                observation, &others.by_discards[other], bottom, lane, rank)
    for lane in range(LANES):
        card = observation.hand[slot][lane]
        rank = rank_of(card)
        pile = lanes.pile[lane]
        top = lanes.top[lane]
        takes = captures(pile, top, rank)
        points = points_of(card)
        stake = lanes.pile_points[lane] + points
        copies = observation.copies_out[slot][lane]
        danger = when(1 - takes, by_passes[NEXT][lane])
        closer_danger = when(1 - takes, by_discards[NEXT][lane])
        rank_points = points_in(observation.unseen[0][lane] & in_word(0, 4 * rank, 15),
                                observation.unseen[1][lane] & in_word(1, 4 * rank, 15))
        out[0][lane] = pair(ONE * (rank == JACK), ONE * (rank == top))
        out[1][lane] = pair(16 * pisti_points(&rules, ply, pile, top, rank), 32 * points)
        out[2][lane] = pair(when(takes, 32 * stake), when(takes, 8 * min(pile + 1, 24)))
        out[3][lane] = pair(
            ONE * observation.twins[slot][lane], 32 * observation.twin_points[slot][lane])
        out[4][lane] = pair(ONE * (copies == 0), ONE * (copies == 1))
        out[5][lane] = pair(32 * copies, 24 * rank_points)
        out[6][lane] = pair(danger, when(pile == 0, 2 * danger))
        out[7][lane] = pair((danger * stake) >> 1, ONE * (rank == observation.bottom_rank[lane]))
        out[8][lane] = pair(by_passes[PARTNER][lane], by_passes[PREVIOUS][lane])
        out[9][lane] = pair(ONE * ((others.tells[NEXT].thrown[lane] >> rank) & 1),
                            ONE * ((others.tells[PARTNER].thrown[lane] >> rank) & 1))
        out[10][lane] = pair(ONE * ((others.tells[PREVIOUS].thrown[lane] >> rank) & 1),
                             ONE * ((lanes.tells[seat].thrown[lane] >> rank) & 1))
        out[11][lane] = pair(ONE * lacks(&others.by_passes[NEXT], lane, rank),
                             ONE * lacks(&others.by_passes[PREVIOUS], lane, rank))
        out[12][lane] = pair(closer_danger, when(pile == 0, 2 * closer_danger))
        out[13][lane] = pair((closer_danger * stake) >> 1, ONE * takes)
        out[14][lane] = pair(by_discards[PARTNER][lane], by_discards[PREVIOUS][lane])
        out[15][lane] = pair((low_first * (rank - 6)) >> 2,
                             ONE * times_among(lanes.recent[lane], rank, NIBBLES))
    memcpy(features.cards[slot], out, sizeof(out))


cdef void describe(
    const Lanes* lanes, const Observation* observation, const TypeInputs* type_inputs,
    Features* features,
) noexcept nogil:
    cdef Others others
    cdef int slot
    size_up_others(lanes, observation, type_inputs.low_first, &others)
    describe_context(lanes, observation, &others, type_inputs, features)
    for slot in range(observation.size):
        describe_card(lanes, observation, &others, type_inputs.low_first, slot, features)
    find_table_rows(lanes, observation, &features.rows)
    find_card_rows(lanes, observation, &features.rows)
