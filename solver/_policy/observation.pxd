# What the seat to move knows of the cards, in each lane. The network's inputs and the cues for
# habits are both made from this and from what is public, so neither can peek.

from libc.string cimport memcpy

from pisti_fast._core.bitboard cimport NO_CARD, rank_of
from pisti_fast._core.rules cimport NO_SEAT, hand_size_at, seat_at, sees_hidden
from solver._policy.lanes cimport (
    LANES, Lanes, count_suits, hand_row, in_word, points_of, suits_of, when,
)

cdef struct Observation:
    int hand[4][LANES]
    int unseen[2][LANES]
    int bottom_rank[LANES]    # while it is in another's hand or undealt; else -1
    int copies_out[4][LANES]  # by slot: cards of that rank that others hold or may hold
    int twins[4][LANES]       # by slot: other cards of that rank in hand
    int twin_points[4][LANES]
    int order[4][LANES]       # by slot: cards in hand of a lower rank, less those of a higher
    int size


cdef inline void find_unseen(const Lanes* lanes, Observation* observation) noexcept nogil:
    cdef int seat = seat_at(&lanes.rules, lanes.ply), lane, slot, taker, sees, bottom, pending
    cdef int is_viewer = seat == lanes.viewer, word, shown
    cdef int informers = 0  # one bit for each seat whose first capture shows us the hidden cards
    cdef int[2][LANES] known
    for taker in range(lanes.rules.players):
        informers |= sees_hidden(&lanes.rules, taker, seat) << (taker - NO_SEAT)
    for word in range(2):
        for lane in range(LANES):
            sees = (informers >> (lanes.first_taker[lane] - NO_SEAT)) & 1
            shown = when(sees, lanes.hidden[word][lane]) | (
                lanes.forgotten[word][lane] & ~lanes.hidden[word][lane])
            known[word][lane] = lanes.seen[word][lane] | (
                shown & ~when(is_viewer, lanes.forgotten[word][lane]))
    for slot in range(observation.size):
        for lane in range(LANES):
            known[0][lane] |= in_word(0, observation.hand[slot][lane], 1)
            known[1][lane] |= in_word(1, observation.hand[slot][lane], 1)
    for lane in range(LANES):
        bottom = lanes.bottom[lane]
        pending = ((in_word(0, bottom, 1) & ~known[0][lane])
                   | (in_word(1, bottom, 1) & ~known[1][lane])) != 0
        observation.bottom_rank[lane] = rank_of(bottom) | when(1 - pending, NO_CARD)
        observation.unseen[0][lane] = ~(known[0][lane] | in_word(0, bottom, 1))
        observation.unseen[1][lane] = ~(known[1][lane] | in_word(1, bottom, 1)) & 0xFFFFF


cdef inline void describe_hand(Observation* observation) noexcept nogil:
    cdef int slot, other, lane, rank, above, same
    for slot in range(observation.size):
        for lane in range(LANES):
            rank = rank_of(observation.hand[slot][lane])
            observation.copies_out[slot][lane] = count_suits(
                suits_of(observation.unseen[0][lane], observation.unseen[1][lane], rank)
            ) + (rank == observation.bottom_rank[lane])
            observation.twins[slot][lane] = -1
            observation.order[slot][lane] = 0
            observation.twin_points[slot][lane] = -points_of(observation.hand[slot][lane])
        for other in range(observation.size):
            for lane in range(LANES):
                above = rank_of(
                    observation.hand[slot][lane]) - rank_of(observation.hand[other][lane])
                same = above == 0
                observation.order[slot][lane] += (above > 0) - (above < 0)
                observation.twins[slot][lane] += same
                observation.twin_points[slot][lane] += when(
                    same, points_of(observation.hand[other][lane]))


cdef inline void find_observation(const Lanes* lanes, Observation* observation) noexcept nogil:
    observation.size = hand_size_at(&lanes.rules, lanes.ply)
    memcpy(observation.hand, lanes.cards[hand_row(lanes)], sizeof(observation.hand))
    find_unseen(lanes, observation)
    describe_hand(observation)
