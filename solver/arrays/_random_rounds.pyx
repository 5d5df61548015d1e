"""Whole rounds played at random, many side by side: one to each byte of a vector.

The rules of table.pxd are restated here on bytes. Calling even its `captures`, which takes ints,
costs three tenths of the speed.
"""

from itertools import permutations

from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy, memset

from pisti_fast._core.bitboard cimport GOOD_TEN, GOOD_TWO, JACK, NO_RANK, lowest
from pisti_fast._core.handles cimport RulesState
from pisti_fast._core.random cimport Random, random_bits, seeded
from pisti_fast._core.rules cimport (
    CENTRE, HAND_SIZE, HANDS, MOST_SIDES, PISTI_POINTS, PLAYS, Rules, hand_index, laps, side_at,
)

cdef enum:
    WIDTH = 128  # rounds at once: several vectors' worth, so that no instruction waits for the last
    DRAWS = 5    # numbers drawn from 52 random bits; their joint bias is under one in ten million
    HALF = 26    # bits in each half of those 52

ctypedef signed char Byte

# The orders of play that begin with a hand's card 0, two bits a card. XORing all four cards with
# 1, 2 or 3 gives the other eighteen, and so spares a look-up that would not be vectorised.
cdef unsigned char[6] ORDERS = [
    4 * second + 16 * third + 64 * fourth for second, third, fourth in permutations((1, 2, 3))
]

cdef struct Dice:  # each lane's random bits, in halves with room to be multiplied
    Random random
    int draws_left
    uint32_t high[WIDTH]
    uint32_t low[WIDTH]

cdef struct RoundLanes:
    Dice dice
    Byte deck[52][WIDTH]
    Byte orders[HANDS][WIDTH]  # each hand's, from ORDERS
    Byte played[PLAYS][WIDTH]
    Byte top[WIDTH]
    Byte pile[WIDTH]
    Byte pile_points[WIDTH]
    Byte last_taker[WIDTH]
    Byte cards[MOST_SIDES][WIDTH]
    Byte points[MOST_SIDES][WIDTH]  # without piştis, which could overflow a byte
    Byte pistis[MOST_SIDES][WIDTH]  # in tens of points


cdef inline Byte mask(bint condition) noexcept nogil:
    return -<Byte>condition


cdef inline Byte pick(Byte mask, Byte yes, Byte no) noexcept nogil:
    return no ^ ((yes ^ no) & mask)


cdef inline Byte rank_in(Byte card) noexcept nogil:
    """Four times the rank, as bytes cannot be shifted."""
    return card & 60


cdef inline Byte points_of(Byte card) noexcept nogil:
    return (((mask(card < 4) | mask(rank_in(card) == 4 * JACK)) & 1)
            | (mask(card == lowest(GOOD_TWO)) & 2) | (mask(card == lowest(GOOD_TEN)) & 3))


cdef inline void draw_row(Dice* dice, Byte* row, uint32_t limit) noexcept nogil:
    """`take_below` for every lane."""
    cdef uint32_t half = (1 << HALF) - 1
    cdef Random random = dice.random
    cdef Byte[WIDTH] drawn
    cdef uint64_t bits
    cdef int lane
    if dice.draws_left == 0:
        for lane in range(WIDTH):
            bits = random_bits(&random)
            dice.high[lane], dice.low[lane] = <uint32_t>(bits >> 32), <uint32_t>bits
        dice.random, dice.draws_left = random, DRAWS
    dice.draws_left -= 1
    for lane in range(WIDTH):
        dice.low[lane] = (dice.low[lane] & half) * limit
        dice.high[lane] = (dice.high[lane] & half) * limit + (dice.low[lane] >> HALF)
        drawn[lane] = dice.high[lane] >> HALF
    memcpy(row, drawn, WIDTH)


cdef void draw(RoundLanes* rounds, const Rules* rules) noexcept nogil:
    """For each place of the deck, how many earlier cards are lower; and the hands' orders."""
    cdef Byte skip = 4 * rules.show_bottom, drawn, order
    cdef unsigned char[6] orders = ORDERS
    cdef int place, lane, at
    memset(rounds.deck[0], 0, WIDTH)
    for place in range(1, 52):
        draw_row(&rounds.dice, rounds.deck[place], place + 1 - skip * (place == 51))
    for place in range(HANDS):
        draw_row(&rounds.dice, rounds.orders[place], 24)
        for lane in range(WIDTH):
            drawn = rounds.orders[place][lane]
            order = 0x55 * (drawn & 3)
            for at in range(6):
                order ^= orders[at] & mask(drawn & 28 == 4 * at)
            rounds.orders[place][lane] = order
    for lane in range(WIDTH):
        rounds.deck[51][lane] += skip & mask(rounds.deck[51][lane] >= 4 * JACK)


cdef void shuffle(RoundLanes* rounds) noexcept nogil:
    """Turn the draws into cards: each steps over every later one that is no higher."""
    cdef Byte[WIDTH] above
    cdef int place, later, lane
    for place in range(51):
        for lane in range(WIDTH):
            above[lane] = rounds.deck[place][lane] + 1
        for later in range(place + 1, 52):
            for lane in range(WIDTH):
                above[lane] -= mask(above[lane] > rounds.deck[later][lane])
        for lane in range(WIDTH):
            rounds.deck[place][lane] = above[lane] - 1


cdef bint lay_centre(RoundLanes* rounds) noexcept nogil:
    """False if any centre is four jacks, and must be dealt again."""
    cdef Byte rank, all_jacks = 0
    cdef int place, lane
    memset(rounds.top, 4 * JACK, WIDTH)
    memset(rounds.pile, CENTRE, WIDTH)
    memset(rounds.pile_points, 0, WIDTH)
    for place in range(CENTRE):
        for lane in range(WIDTH):
            rank = rank_in(rounds.deck[place][lane])
            rounds.top[lane] = pick(mask(rounds.top[lane] == 4 * JACK), rank, rounds.top[lane])
            rounds.pile_points[lane] += points_of(rounds.deck[place][lane])
    for lane in range(WIDTH):
        all_jacks |= mask(rounds.top[lane] == 4 * JACK)
    return not all_jacks


cdef void choose_cards(RoundLanes* rounds, const Rules* rules, int ply) noexcept nogil:
    cdef int index = hand_index(rules, ply), first = CENTRE + HAND_SIZE * index, lane
    cdef unsigned char low = 1 << 2 * (laps(rules, ply) % HAND_SIZE), high = 2 * low
    cdef Byte[WIDTH] cards
    cdef Byte even
    for lane in range(WIDTH):
        even = mask(<unsigned char>(rounds.orders[index][lane] & low) == 0)
        cards[lane] = pick(
            mask(<unsigned char>(rounds.orders[index][lane] & high) == 0),
            pick(even, rounds.deck[first][lane], rounds.deck[first + 1][lane]),
            pick(even, rounds.deck[first + 2][lane], rounds.deck[first + 3][lane]))
    rounds.played[ply] = cards


cdef void play_cards(RoundLanes* rounds, const Rules* rules, int ply) noexcept nogil:
    cdef Byte side = side_at(rules, ply), jack_pisti = rules.jack_pisti // PISTI_POINTS
    cdef Byte may_pisti = mask(ply < PLAYS - 1 or rules.last_card_pisti)
    cdef Byte[WIDTH] played = rounds.played[ply], cards, points, pistis
    cdef Byte rank, same, jack, takes, pile, worth
    cdef int lane
    for lane in range(WIDTH):
        rank, pile = rank_in(played[lane]), rounds.pile[lane] + 1
        same, jack = mask(rank == rounds.top[lane]), mask(rank == 4 * JACK)
        takes = (same | jack) & mask(pile > 1)
        worth = rounds.pile_points[lane] + points_of(played[lane])
        cards[lane], points[lane] = takes & pile, takes & worth
        pistis[lane] = pick(jack, jack_pisti, 1) & same & mask(pile == 2) & may_pisti
        rounds.top[lane] = rank | (takes & 4 * NO_RANK)
        rounds.pile[lane], rounds.pile_points[lane] = pile & ~takes, worth & ~takes
        rounds.last_taker[lane] = pick(takes, side, rounds.last_taker[lane])
    for lane in range(WIDTH):
        rounds.cards[side][lane] += cards[lane]
        rounds.points[side][lane] += points[lane]
        rounds.pistis[side][lane] += pistis[lane]


cdef void finish(RoundLanes* rounds, const Rules* rules) noexcept nogil:
    cdef Byte side, sweeps, most, majority = rules.majority
    cdef int lane
    for side in range(rules.sides):
        for lane in range(WIDTH):
            sweeps = mask(rounds.last_taker[lane] == side)
            rounds.cards[side][lane] += sweeps & rounds.pile[lane]
            rounds.points[side][lane] += sweeps & rounds.pile_points[lane]
    for side in range(rules.sides):
        for lane in range(WIDTH):
            most = max(rounds.cards[side ^ 1][lane], rounds.cards[side ^ 2][lane],
                       rounds.cards[side ^ 3][lane])
            rounds.points[side][lane] += majority & mask(rounds.cards[side][lane] > most)


cdef void play_rounds(RoundLanes* rounds, const Rules* rules) noexcept nogil:
    """Shuffle, deal, play each hand in a uniformly random order, and score."""
    cdef int ply
    while True:
        draw(rounds, rules)
        shuffle(rounds)
        if lay_centre(rounds):
            break
    memset(rounds.last_taker, side_at(rules, -CENTRE - 1), WIDTH)
    memset(rounds.cards, 0, sizeof(rounds.cards))
    memset(rounds.points, 0, sizeof(rounds.points))
    memset(rounds.pistis, 0, sizeof(rounds.pistis))
    for ply in range(PLAYS):
        choose_cards(rounds, rules, ply)
        play_cards(rounds, rules, ply)
    finish(rounds, rules)


def play_at_random(
    RulesState rules not None, uint64_t seed, points, int first, int end, list cards=None
):
    """Fill those columns of `points`, by side. `cards` gets each deck and its plays, for tests.

    A typed memoryview would be as much code again to compile, for each instruction set.
    """
    cdef Py_buffer array
    PyObject_GetBuffer(points, &array, PyBUF_C_CONTIGUOUS | PyBUF_WRITABLE)
    try:
        if (array.ndim != 2 or array.itemsize != sizeof(short) or array.shape[0] != rules.c.sides
                or not 0 <= first <= end <= array.shape[1]):
            raise ValueError("the array does not fit")
        fill_columns(&rules.c, seed, <short*>array.buf, array.shape[1], first, end, cards)
    finally:
        PyBuffer_Release(&array)


cdef void fill_columns(
    const Rules* rules, uint64_t seed, short* points, size_t columns, int first, int end, list cards
):
    cdef RoundLanes rounds
    cdef short* row
    cdef int side, lane, at
    rounds.dice.random, rounds.dice.draws_left = seeded(seed, first), 0
    with nogil:
        while first < end:
            play_rounds(&rounds, rules)
            for side in range(rules.sides):
                row = points + side * columns + first
                for lane in range(min(end - first, WIDTH)):
                    row[lane] = rounds.points[side][lane] + PISTI_POINTS * rounds.pistis[side][lane]
            for lane in range(0 if cards is None else min(end - first, WIDTH)):
                with gil:
                    cards.append(bytes([rounds.deck[at][lane] for at in range(52)]
                                       + [rounds.played[at][lane] for at in range(PLAYS)]))
            first += WIDTH
