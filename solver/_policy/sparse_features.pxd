# The network's sparse inputs: rows of its two tables of embeddings, which it adds up.
#
# The table as a whole has a row for every rank, and one for each play of this deal. A card in hand
# has one for each of those plays too, which says how the play bears on the card's rank. Ranks are
# told apart only by their points and their history, so the rest play alike.

from pisti_fast._core.bitboard cimport JACK, rank_of
from pisti_fast._core.rules cimport deal_start, laps, seat_at
from solver._policy.lanes cimport (
    LANES, TRAIL, TRAIL_MANNER, TRAIL_PILE, TRAIL_TOP, Lanes, Tells, count_suits, in_word,
    points_in, suits_of, when,
)
from solver._policy.observation cimport Observation

cdef enum:
    ACE = 0
    RANKS = 13
    MANNERS = 32
    RANK_ROWS = 4 * 5 * 3 * 27  # by its points, cards out, cards held, and what each seat did
    TABLE_ROWS = RANK_ROWS + TRAIL * MANNERS * 4
    CARD_ROWS = TRAIL * MANNERS * 8

cdef struct Rows:
    int table[RANKS + TRAIL][LANES]
    int cards[4][TRAIL][LANES]
    int plays  # how many of TRAIL are in use


cdef inline int turn_of(const Lanes* lanes, int place) noexcept nogil:
    """Tells apart the plays on the trail: by their lap, and by their seat as the mover sees it."""
    return 4 * laps(&lanes.rules, place) + seat_at(&lanes.rules, place - lanes.ply)


cdef inline void find_rank_rows(
    const Lanes* lanes, const Observation* observation, Rows* rows
) noexcept nogil:
    cdef int[2][LANES] held
    cdef int[LANES] found
    cdef const Tells* tells
    cdef int rank, word, shift, lane, slot, other, out, mine, worth, passed, thrown
    for lane in range(LANES):
        held[0][lane] = held[1][lane] = 0
    for slot in range(observation.size):
        for lane in range(LANES):
            held[0][lane] |= in_word(0, observation.hand[slot][lane], 1)
            held[1][lane] |= in_word(1, observation.hand[slot][lane], 1)
    for rank in range(RANKS):
        word, shift = rank >> 3, 4 * rank & 31
        for lane in range(LANES):
            out = (observation.unseen[word][lane] >> shift) & 15
            mine = (held[word][lane] >> shift) & 15
            worth = min(2, points_in(
                in_word(0, 4 * rank, out | mine), in_word(1, 4 * rank, out | mine)))
            worth = 3 if rank == JACK else 1 if rank == ACE else worth
            found[lane] = 3 * (5 * worth + min(4, count_suits(out) + (
                rank == observation.bottom_rank[lane]))) + min(2, count_suits(mine))
        for other in range(1, 4):
            tells = &lanes.tells[seat_at(&lanes.rules, lanes.ply + other)]
            for lane in range(LANES):
                passed = (tells.passed[word][lane] >> shift) & 1
                thrown = (tells.thrown[lane] >> rank) & 1
                found[lane] = 3 * found[lane] + when(
                    other < lanes.rules.players, max(2 * passed, thrown))
        rows.table[rank] = found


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
