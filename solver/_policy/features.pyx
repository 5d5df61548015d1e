"""What the seat to move knows, as inputs for the network."""

from libc.string cimport memcpy, memset

from pisti_fast._core.bitboard cimport JACK, NO_CARD, rank_of
from pisti_fast._core.rules cimport (
    NO_SEAT, PLAYS, Rules, cards_held, deal_length, hand_index, hand_size_at, seat_at, sees_hidden,
    side_at,
)
from pisti_fast._core.table cimport captures, pisti_points
from solver._policy.lanes cimport (
    GOOD_TEN_CARD, GOOD_TWO_CARD, LANES, Lanes, Tells, count_suits, hand_row, in_word, points_of,
    suits_of, when,
)

cdef enum:
    ONE = FEATURE_ONE
    NEXT = 0
    PARTNER = 1  # with two players there is none, and these tells stay blank
    PREVIOUS = 2

cdef struct Outlook:
    int hand[4][LANES]
    int unseen[2][LANES]
    int bottom_rank[LANES]    # while it is in another's hand or undealt; else -1
    Tells others[3]
    int density[3][LANES]     # the chance, in 256ths, of holding an unseen card it has not passed
    int holds_bottom[3]
    int copies_out[4][LANES]  # by slot: cards of that rank that others hold or may hold
    int twins[4][LANES]       # by slot: other cards of that rank in hand
    int twin_points[4][LANES]
    int size


cdef inline int pair(int low, int high) noexcept nogil:
    return <int>((<unsigned int>low & 0xFFFFU) | <unsigned int>high << 16)


cdef inline int count_words(unsigned int low, unsigned int high) noexcept nogil:
    low -= (low >> 1) & 0x55555555U
    high -= (high >> 1) & 0x55555555U
    low = ((low & 0x33333333U) + ((low >> 2) & 0x33333333U)
           + (high & 0x33333333U) + ((high >> 2) & 0x33333333U))
    low = (low & 0x0F0F0F0FU) + ((low >> 4) & 0x0F0F0F0FU)
    return <int>((low * 0x01010101U) >> 24)


cdef inline void find_unseen(const Lanes* lanes, Outlook* outlook) noexcept nogil:
    cdef int seat = seat_at(&lanes.rules, lanes.ply), lane, slot, taker, sees, bottom, pending
    cdef int informers = 0  # one bit for each seat whose first capture shows us the hidden cards
    cdef int[2][LANES] known
    for taker in range(lanes.rules.players):
        informers |= sees_hidden(&lanes.rules, taker, seat) << (taker - NO_SEAT)
    for lane in range(LANES):
        sees = (informers >> (lanes.first_taker[lane] - NO_SEAT)) & 1
        known[0][lane] = lanes.seen[0][lane] | when(sees, lanes.hidden[0][lane])
        known[1][lane] = lanes.seen[1][lane] | when(sees, lanes.hidden[1][lane])
    for slot in range(outlook.size):
        for lane in range(LANES):
            known[0][lane] |= in_word(0, outlook.hand[slot][lane], 1)
            known[1][lane] |= in_word(1, outlook.hand[slot][lane], 1)
    for lane in range(LANES):
        bottom = lanes.bottom[lane]
        pending = ((in_word(0, bottom, 1) & ~known[0][lane])
                   | (in_word(1, bottom, 1) & ~known[1][lane])) != 0
        outlook.bottom_rank[lane] = rank_of(bottom) | when(1 - pending, NO_CARD)
        outlook.unseen[0][lane] = ~(known[0][lane] | in_word(0, bottom, 1))
        outlook.unseen[1][lane] = ~(known[1][lane] | in_word(1, bottom, 1)) & 0xFFFFF


cdef inline void size_up_others(
    const Lanes* lanes, const int* heed, Outlook* outlook
) noexcept nogil:
    cdef const Rules* rules = &lanes.rules
    cdef int other, seat, lane, held, unknown, pool, ply = lanes.ply
    cdef int first_hand = hand_index(rules, ply) - seat_at(rules, ply)
    cdef int holds_bottom
    cdef Tells* tells
    for other in range(3):
        if rules.players == 2 and other != NEXT:
            memset(&outlook.others[other], 0, sizeof(Tells))
            memset(outlook.density[other], 0, sizeof(outlook.density[other]))
            outlook.holds_bottom[other] = 0
            continue
        seat = seat_at(rules, ply + 1 + other)
        held = cards_held(rules, ply, first_hand + seat)
        holds_bottom = ply >= PLAYS - deal_length(rules) and seat == rules.players - 1
        outlook.holds_bottom[other] = holds_bottom
        tells = &outlook.others[other]
        for lane in range(LANES):
            tells.passed[0][lane] = lanes.tells[seat].passed[0][lane] & heed[lane]
            tells.passed[1][lane] = lanes.tells[seat].passed[1][lane] & heed[lane]
            tells.thrown[lane] = lanes.tells[seat].thrown[lane] & heed[lane]
            tells.refused[lane] = lanes.tells[seat].refused[lane] & heed[lane]
            tells.boldest[lane] = lanes.tells[seat].boldest[lane] & heed[lane]
            unknown = held - (holds_bottom & (outlook.bottom_rank[lane] >= 0))
            pool = count_words(outlook.unseen[0][lane] & ~tells.passed[0][lane],
                               outlook.unseen[1][lane] & ~tells.passed[1][lane])
            outlook.density[other][lane] = <int>(<float>(256 * unknown) / <float>max(pool, held))


cdef inline void size_up_hand(Outlook* outlook) noexcept nogil:
    cdef int slot, other, lane, rank, same
    for slot in range(outlook.size):
        for lane in range(LANES):
            rank = rank_of(outlook.hand[slot][lane])
            outlook.copies_out[slot][lane] = (rank == outlook.bottom_rank[lane]) + count_suits(
                suits_of(outlook.unseen[0][lane], outlook.unseen[1][lane], rank))
            outlook.twins[slot][lane] = -1
            outlook.twin_points[slot][lane] = -points_of(outlook.hand[slot][lane])
        for other in range(outlook.size):
            for lane in range(LANES):
                same = rank_of(outlook.hand[slot][lane]) == rank_of(outlook.hand[other][lane])
                outlook.twins[slot][lane] += same
                outlook.twin_points[slot][lane] += when(same, points_of(outlook.hand[other][lane]))


cdef inline int points_out(int low, int high) noexcept nogil:
    """The points in a set, jacks aside."""
    return (count_suits(low & 15) + 2 * ((low >> GOOD_TWO_CARD) & 1)
            + 3 * ((high >> (GOOD_TEN_CARD - 32)) & 1))


cdef inline void describe_context(
    const Lanes* lanes, const Outlook* outlook, Features* features
) noexcept nogil:
    cdef int[LANES] jacks, matches, dead, copies, fewest, points, paired
    cdef int[CONTEXT_PAIRS][LANES] out
    cdef int lane, slot, rank, out_count, pile, ours, theirs, jacks_out
    cdef int team = side_at(&lanes.rules, lanes.ply)
    for lane in range(LANES):
        jacks[lane] = matches[lane] = dead[lane] = copies[lane] = points[lane] = paired[lane] = 0
        fewest[lane] = 4
    for slot in range(outlook.size):
        for lane in range(LANES):
            rank = rank_of(outlook.hand[slot][lane])
            out_count = outlook.copies_out[slot][lane]
            jacks[lane] += rank == JACK
            matches[lane] |= rank == lanes.top[lane]
            dead[lane] += (rank != JACK) & (out_count == 0)
            copies[lane] += when(rank != JACK, out_count)
            fewest[lane] = min(fewest[lane], out_count + when(rank == JACK, 4))
            points[lane] += points_of(outlook.hand[slot][lane])
            paired[lane] += outlook.twins[slot][lane] > 0
    for lane in range(LANES):
        pile = lanes.pile[lane]
        ours = lanes.captured[team][lane]
        theirs = lanes.captured[team ^ 1][lane]
        jacks_out = count_suits((outlook.unseen[1][lane] >> (4 * JACK - 32)) & 15)
        out[0][lane] = pair(ONE * (pile == 0), ONE * (pile == 1))
        out[1][lane] = pair(8 * min(pile, 24), 24 * lanes.pile_points[lane])
        out[2][lane] = pair(32 * jacks_out, ONE * jacks[lane])
        out[3][lane] = pair(6 * max(-20, min(20, ours - theirs)), ONE * (max(ours, theirs) < 27))
        out[4][lane] = pair(ONE * (pile & 1), ONE * matches[lane])
        out[5][lane] = pair(ONE * (lanes.first_taker[lane] == NO_SEAT),
                            12 * points_out(outlook.unseen[0][lane], outlook.unseen[1][lane]))
        out[6][lane] = pair(8 * min(outlook.others[NEXT].refused[lane], 12),
                            16 * outlook.others[NEXT].boldest[lane])
        out[7][lane] = pair(8 * min(outlook.others[PARTNER].refused[lane], 12),
                            16 * outlook.others[PARTNER].boldest[lane])
        out[8][lane] = pair(8 * min(outlook.others[PREVIOUS].refused[lane], 12),
                            16 * outlook.others[PREVIOUS].boldest[lane])
        out[9][lane] = pair(8 * max(0, min(12, 27 - ours - pile)),
                            8 * max(0, min(12, 27 - theirs - pile)))
        out[10][lane] = pair(32 * dead[lane], 12 * copies[lane])
        out[11][lane] = pair(24 * points[lane], 24 * paired[lane])
        out[12][lane] = pair(32 * fewest[lane], (jacks_out * outlook.density[NEXT][lane]) >> 1)
    memcpy(features.context, out, sizeof(out))


cdef inline int has_passed(const Outlook* outlook, int other, int lane, int rank) noexcept nogil:
    return 1 & suits_of(
        outlook.others[other].passed[0][lane], outlook.others[other].passed[1][lane], rank)


cdef inline int expected_copies(
    const Outlook* outlook, int other, int lane, int rank, int copies_out
) noexcept nogil:
    """How many cards of `rank` another seat should hold, in 128ths."""
    cdef int bottom = rank == outlook.bottom_rank[lane]
    cdef int share = ((copies_out - bottom) * outlook.density[other][lane]) >> 1
    return min(160, when(1 - has_passed(outlook, other, lane, rank), share)
               + when(bottom & outlook.holds_bottom[other], 160))


cdef inline void describe_card(
    const Lanes* lanes, const Outlook* outlook, int slot, Features* features
) noexcept nogil:
    cdef Rules rules = lanes.rules
    cdef int[CARD_PAIRS][LANES] out
    cdef int ply = lanes.ply, seat = seat_at(&rules, ply)
    cdef int lane, card, rank, pile, top, takes, points, stake, copies, danger, rank_points
    for lane in range(LANES):
        card = outlook.hand[slot][lane]
        rank = rank_of(card)
        pile = lanes.pile[lane]
        top = lanes.top[lane]
        takes = captures(pile, top, rank)
        points = points_of(card)
        stake = lanes.pile_points[lane] + points
        copies = outlook.copies_out[slot][lane]
        danger = when(1 - takes, expected_copies(outlook, NEXT, lane, rank, copies))
        rank_points = points_out(outlook.unseen[0][lane] & in_word(0, 4 * rank, 15),
                                 outlook.unseen[1][lane] & in_word(1, 4 * rank, 15))
        out[0][lane] = pair(ONE * (rank == JACK), ONE * (rank == top))
        out[1][lane] = pair(16 * pisti_points(&rules, ply, pile, top, rank), 32 * points)
        out[2][lane] = pair(when(takes, 32 * stake), when(takes, 8 * min(pile + 1, 24)))
        out[3][lane] = pair(ONE * outlook.twins[slot][lane], 32 * outlook.twin_points[slot][lane])
        out[4][lane] = pair(ONE * (copies == 0), ONE * (copies == 1))
        out[5][lane] = pair(32 * copies, 24 * rank_points)
        out[6][lane] = pair(danger, when(pile == 0, 2 * danger))
        out[7][lane] = pair((danger * stake) >> 1, ONE * (rank == outlook.bottom_rank[lane]))
        out[8][lane] = pair(expected_copies(outlook, PARTNER, lane, rank, copies),
                            expected_copies(outlook, PREVIOUS, lane, rank, copies))
        out[9][lane] = pair(ONE * ((outlook.others[NEXT].thrown[lane] >> rank) & 1),
                            ONE * ((outlook.others[PARTNER].thrown[lane] >> rank) & 1))
        out[10][lane] = pair(ONE * ((outlook.others[PREVIOUS].thrown[lane] >> rank) & 1),
                             ONE * ((lanes.tells[seat].thrown[lane] >> rank) & 1))
        out[11][lane] = pair(ONE * has_passed(outlook, NEXT, lane, rank),
                             ONE * has_passed(outlook, PREVIOUS, lane, rank))
    memcpy(features.cards[slot], out, sizeof(out))


cdef void describe(const Lanes* lanes, const int* heed, Features* features) noexcept nogil:
    cdef Outlook outlook
    cdef int slot
    outlook.size = hand_size_at(&lanes.rules, lanes.ply)
    memcpy(outlook.hand, lanes.cards[hand_row(lanes)], sizeof(outlook.hand))
    find_unseen(lanes, &outlook)
    size_up_others(lanes, heed, &outlook)
    size_up_hand(&outlook)
    describe_context(lanes, &outlook, features)
    for slot in range(outlook.size):
        describe_card(lanes, &outlook, slot, features)
