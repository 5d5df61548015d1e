# The network's sparse inputs: rows of its two tables of embeddings, which it adds up.
#
# The table as a whole has a row for every rank, and one for each play of this deal. A card in hand
# has one for each of those plays too, which says how the play bears on the card's rank. Ranks are
# told apart only by their points and their history, so the rest play alike.

from libc.string cimport memcpy

from pisti_fast._core.bitboard cimport JACK, rank_of
from pisti_fast._core.rules cimport deal_start, laps, seat_at
from solver._policy.lanes cimport (
    GOOD_TEN_CARD, GOOD_TWO_CARD, LANES, TRAIL, TRAIL_MANNER, TRAIL_PILE, TRAIL_TOP, Lanes, Tells,
    count_by_rank, count_suits, in_word, ranks_with, suits_of, when,
)
from solver._policy.observation cimport Observation

cdef enum:
    ACE = 0
    RANKS = 13
    MANNERS = 32
    # A rank's row goes by its worth; by its cards out and held; and by whether each other seat has
    # laid it, or let it lie.
    BY_COUNT = 3 * 3 * 3
    BY_WORTH = 5 * 3 * BY_COUNT
    RANK_ROWS = 4 * BY_WORTH
    TABLE_ROWS = RANK_ROWS + TRAIL * MANNERS * 4
    CARD_ROWS = TRAIL * MANNERS * 8

cdef struct Rows:
    int table[RANKS + TRAIL][LANES]
    int cards[4][TRAIL][LANES]
    int plays  # how many of TRAIL are in use


cdef inline int turn_of(const Lanes* lanes, int place) noexcept nogil:
    """Tells apart the plays on the trail: by their lap, and by their seat as the mover sees it."""
    return 4 * laps(&lanes.rules, place) + seat_at(&lanes.rules, place - lanes.ply)


cdef inline void count_ranks(const Observation* observation, int word, int* counts) noexcept nogil:
    """In each rank's nibble: three times the cards out, plus those in hand, up to two."""
    cdef int[LANES] held
    cdef int slot, lane
    cdef unsigned int mine, out
    for lane in range(LANES):
        held[lane] = 0
    for slot in range(observation.size):
        for lane in range(LANES):
            held[lane] |= in_word(word, observation.hand[slot][lane], 1)
    for lane in range(LANES):
        mine = count_by_rank(held[lane])
        out = count_by_rank(observation.unseen[word][lane]) + in_word(
            word, 4 * observation.bottom_rank[lane], 1)
        counts[lane] = 3 * out + (ranks_with(mine, 1) >> 3) + (ranks_with(mine, 2) >> 3)


cdef inline void add_worth(const Observation* observation, int card, int* rows) noexcept nogil:
    """A good card's rank has a worth of 2, for as long as that card is out or in hand."""
    cdef int word = card >> 5, shift = card & 31, slot, lane
    for lane in range(LANES):
        rows[lane] += when((observation.unseen[word][lane] >> shift) & 1, 2 * BY_WORTH)
    for slot in range(observation.size):
        for lane in range(LANES):
            rows[lane] += when(observation.hand[slot][lane] == card, 2 * BY_WORTH)


cdef inline void find_rank_rows(
    const Lanes* lanes, const Observation* observation, Rows* rows
) noexcept nogil:
    cdef int[2][LANES] counts
    cdef int[RANKS][LANES] found
    cdef const Tells* tells
    cdef int rank, word, shift, lane, other, worth, unit, passed, thrown
    for word in range(2):
        count_ranks(observation, word, counts[word])
    for rank in range(RANKS):
        word, shift, worth = rank >> 3, 4 * rank & 31, 3 if rank == JACK else rank == ACE
        for lane in range(LANES):
            found[rank][lane] = BY_WORTH * worth + BY_COUNT * ((counts[word][lane] >> shift) & 15)
    add_worth(observation, GOOD_TWO_CARD, found[rank_of(GOOD_TWO_CARD)])
    add_worth(observation, GOOD_TEN_CARD, found[rank_of(GOOD_TEN_CARD)])
    unit = BY_COUNT
    for other in range(1, lanes.rules.players):
        tells = &lanes.tells[seat_at(&lanes.rules, lanes.ply + other)]
        unit //= 3
        for rank in range(RANKS):
            word, shift = rank >> 3, 4 * rank & 31
            for lane in range(LANES):
                passed = when((tells.passed[word][lane] >> shift) & 1, 2 * unit)
                thrown = when((tells.thrown[lane] >> rank) & 1, unit)
                found[rank][lane] += max(passed, thrown)
    memcpy(rows.table, found, sizeof(found))


cdef inline void find_table_rows(
    const Lanes* lanes, const Observation* observation, Rows* rows
) noexcept nogil:
    cdef int[LANES] found
    cdef int place, lane, first
    rows.plays = lanes.ply - deal_start(&lanes.rules, lanes.ply)
    find_rank_rows(lanes, observation, rows)
    for place in range(rows.plays):
        first = RANK_ROWS + 4 * MANNERS * turn_of(lanes, place)
        for lane in range(LANES):
            found[lane] = first + (lanes.trail[place][lane] >> TRAIL_PILE)
        rows.table[RANKS + place] = found


cdef inline void find_card_rows(
    const Lanes* lanes, const Observation* observation, Rows* rows
) noexcept nogil:
    """A play's bearing on a rank: 0 to 3, how many of the rank had been seen by then; 4, it was of
    that rank; 5 and 6, it let that rank lie, alone or on a pile; 7, the rank is the jack's.
    """
    cdef int[LANES] ranks, seen, found
    cdef int slot, place, lane, first, play, same, bearing
    for slot in range(observation.size):
        for lane in range(LANES):
            ranks[lane] = rank_of(observation.hand[slot][lane])
            seen[lane] = count_suits(
                suits_of(lanes.seen[0][lane], lanes.seen[1][lane], ranks[lane]))
        for place in range(rows.plays - 1, -1, -1):
            first = 8 * MANNERS * turn_of(lanes, place)
            for lane in range(LANES):
                play = lanes.trail[place][lane]
                same = (play & 15) == ranks[lane]
                seen[lane] -= same & (play != 0)
                bearing = max(0, min(3, seen[lane]))
                bearing = max(bearing, when(same, 4), when(ranks[lane] == JACK, 7), when(
                    (1 - same) & (((play >> TRAIL_TOP) & 15) == ranks[lane]),
                    5 + ((play >> (TRAIL_PILE + 1)) & 1)))
                found[lane] = first + when(play != 0, 8 * (play >> TRAIL_MANNER) + bearing)
            rows.cards[slot][place] = found
