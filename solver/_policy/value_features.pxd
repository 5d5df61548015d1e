# A table between two deals, as inputs for the value network.
#
# They are of one world, so they have what is truly in the stock, though not in what order. A search
# averages over its worlds, and so knows no more than its seat.

from pisti_fast._core.bitboard cimport JACK, NO_RANK, rank_of
from pisti_fast._core.rules cimport (
    HAND_SIZE, MOST_SIDES, NO_SEAT, PLAYS, Rules, sees_hidden,
)
from pisti_fast._core.table cimport pisti_points
from solver._policy.lanes cimport (
    LANES, Lanes, count_by_rank, count_cards, count_suits, in_word, pair, points_in, points_of,
    ranks_with, suits_of, when,
)

cdef enum:
    VALUE_PAIRS = 20

cdef struct ValueFeatures:
    int pairs[VALUE_PAIRS][LANES]  # 64 stands for 1


cdef inline int chance_held(int copies, float stock) noexcept nogil:
    """That a new hand has any of so many cards of the stock, in 64ths."""
    cdef float lacks = 64
    cdef int drawn
    for drawn in range(HAND_SIZE):
        lacks *= (stock - <float>(drawn + copies)) * (<float>1 / (stock - <float>drawn))
    return 64 - max(0, <int>lacks)


cdef inline void describe_pile(
    const Lanes* lanes, const int* low, const int* high, ValueFeatures* features
) noexcept nogil:
    """What the next deal's first player may take. The bottom card is not for that hand."""
    cdef Rules rules = lanes.rules
    cdef float stock = PLAYS - lanes.ply - 1
    cdef int lane, top, pile, size, points, copies, jacks, match, takes, is_bottom, untaken
    for lane in range(LANES):
        top, pile = lanes.top[lane], lanes.pile[lane]
        size, untaken = min(pile, 20), lanes.first_taker[lane] == NO_SEAT
        points = lanes.pile_points[lane] + when(untaken, lanes.hidden_points[lane])
        is_bottom = (top == rank_of(lanes.bottom[lane])) & (top != NO_RANK)
        copies = max(0, count_suits(suits_of(low[lane], high[lane], top)) - is_bottom)
        jacks = count_suits(suits_of(low[lane], high[lane], JACK))
        match = chance_held(copies, stock)
        takes = when(pile > 0, chance_held(copies + when(top != JACK, jacks), stock))
        features.pairs[0][lane] = pair(64 * (pile == 0), 64 * (pile == 1))
        features.pairs[1][lane] = pair(12 * size, 24 * points)
        features.pairs[2][lane] = pair(2 * match, 2 * takes)
        features.pairs[3][lane] = pair(
            (match * pisti_points(&rules, 0, pile, top, top)) >> 1, (takes * points) >> 1)
        features.pairs[4][lane] = pair((takes * size) >> 2, 64 * (top == JACK))
        features.pairs[5][lane] = pair(32 * copies, 64 * is_bottom)
        features.pairs[6][lane] = pair(32 * jacks, 64 * untaken)
        features.pairs[7][lane] = pair(24 * points_in(
            low[lane] & in_word(0, 4 * top, 15), high[lane] & in_word(1, 4 * top, 15)),
            (chance_held(jacks, stock) * points) >> 1)


cdef inline void describe_stock(
    const Lanes* lanes, const int* low, const int* high, ValueFeatures* features
) noexcept nogil:
    cdef int lane, least, bottom
    cdef int[4][LANES] ranks
    for least in range(4):
        for lane in range(LANES):
            ranks[least][lane] = count_cards(ranks_with(count_by_rank(low[lane]), least + 1),
                                             ranks_with(count_by_rank(high[lane]), least + 1))
    for lane in range(LANES):
        bottom = lanes.bottom[lane]
        features.pairs[8][lane] = pair(12 * ranks[0][lane], 12 * ranks[1][lane])
        features.pairs[9][lane] = pair(16 * ranks[2][lane], 16 * ranks[3][lane])
        features.pairs[10][lane] = pair(
            16 * points_in(low[lane], high[lane]), when(bottom >= 0, 24 * points_of(bottom)))
        features.pairs[11][lane] = pair(when(bottom >= 0, 24 * count_suits(
            suits_of(low[lane], high[lane], rank_of(bottom)))), 64 * (bottom < 0))
        features.pairs[12][lane] = pair(
            6 * (20 - lanes.rules.jack_pisti), 64 * lanes.rules.last_card_pisti)


cdef inline void describe_sides(const Lanes* lanes, ValueFeatures* features) noexcept nogil:
    """The race for most cards, who would sweep the pile, and who has seen the face-down cards."""
    cdef Rules rules = lanes.rules
    # A lead in cards counts for more as the stock runs down.
    cdef int scale = 2048 * rules.majority // (3 * (PLAYS - lanes.ply + 16))
    cdef int per_side = 65535 // rules.sides + 1, side, lane, ahead, turns, informers, taker
    cdef int[MOST_SIDES][LANES] informed
    for side in range(MOST_SIDES):
        informers = 0
        for taker in range(rules.players * (side < rules.sides)):
            informers |= sees_hidden(&rules, taker, side) << (taker - NO_SEAT)
        for lane in range(LANES):
            ahead = lanes.captured[side][lane] - max(
                lanes.captured[side ^ 1][lane], lanes.captured[side ^ 2][lane],
                lanes.captured[side ^ 3][lane])
            turns = lanes.pile[lane] + 1 + side
            informed[side][lane] = (informers >> (lanes.first_taker[lane] - NO_SEAT)) & 1
            features.pairs[13 + side][lane] = when(side < rules.sides, pair(
                max(-192, min(192, (ahead * scale) >> 2)),
                64 * (turns == rules.sides * ((turns * per_side) >> 16))))
    for lane in range(LANES):
        features.pairs[17][lane] = pair(64 * informed[0][lane], 64 * informed[1][lane])
        features.pairs[18][lane] = pair(64 * informed[2][lane], 64 * informed[3][lane])
        features.pairs[19][lane] = pair(
            64 * (rules.majority == 0), when(rules.majority == 0, 12 * min(lanes.pile[lane], 20)))


cdef inline void describe_for_value(const Lanes* lanes, ValueFeatures* features) noexcept nogil:
    cdef int[2][LANES] stock
    cdef int word, lane
    for word in range(2):
        for lane in range(LANES):
            stock[word][lane] = ~(lanes.seen[word][lane] | lanes.hidden[word][lane]
                                  | lanes.forgotten[word][lane]) & (0xFFFFF if word else -1)
    describe_pile(lanes, stock[0], stock[1], features)
    describe_stock(lanes, stock[0], stock[1], features)
    describe_sides(lanes, features)
