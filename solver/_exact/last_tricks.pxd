# The last two tricks of a deal, played in all their ways at once, one to a vector lane.
#
# A line is one such way: bit s of its number is set if seat s plays its `high` card first.
# "We" are seat 0's team.
# Numbers are short and choices are masks, so that a loop over the lines becomes vector code with no
# loop left. For the same reason `players` is a constant, and the plays are spelled out.

from libc.stdint cimport uint64_t

from pisti_fast._core.bitboard cimport JACK, NO_RANK, lowest
from pisti_fast._core.rules cimport PISTI_POINTS, Rules
from solver._exact.plan cimport IDLE, POINT_BITS, Plan, Shape, hand_of
from solver._exact.leads cimport Leads
from solver._runtime.maths cimport mask, pick

cdef enum:
    LINES = 16

cdef union Packed:  # the Leads or a Verdict for each line
    uint64_t whole[LINES]
    short lanes[4 * LINES]

cdef struct Lines:  # how each ends
    short first_taker[LINES]  # 1 for us, -1 for them, 0 if nobody takes
    short top[LINES]          # the cards of the next deal's first hand that match it
    short pile[LINES]
    short leads[4][LINES]
    short minimax[2 * LINES]    # see minimax.pxd
    Packed ends

cdef struct Line:  # the signs of `won` and `first_taker` are for whoever played last
    short number, won, laid, first_taker, rank, took, took_earlier

cdef struct Hands:  # by seat, the words of the two cards
    short low[4]
    short high[4]
    short jack_pisti


cdef inline unsigned int live_in_hand(Shape shape, int seat) noexcept nogil:
    """In the shape at which the last two tricks begin."""
    return (shape >> 8 if seat & 1 else shape | shape >> 16) & hand_of(seat)


cdef inline void play_seat(
    Line* line, const Hands* hands, int seat, short trick, short may_pisti
) noexcept nogil:
    cdef short is_high = mask(<short>(line.number & (1 << seat)) != 0) ^ -trick
    cdef short word = pick(is_high, hands.high[seat], hands.low[seat]), rank = word >> 8
    cdef short same = mask(rank == line.rank), jack = mask(rank == JACK)
    cdef short takes = (same | jack) & ~line.took
    cdef short bonus = pick(jack, hands.jack_pisti, PISTI_POINTS << POINT_BITS) & may_pisti
    line.laid += word & 255
    line.won = (takes & (line.laid + (bonus & same & line.took_earlier))) - line.won
    line.laid &= ~takes
    line.first_taker = (takes & mask(line.first_taker == 0)) - line.first_taker
    line.rank, line.took_earlier, line.took = rank, line.took, takes


cdef inline void play_trick(
    Line* line, const Hands* hands, const int players, short trick, short last_may_pisti
) noexcept nogil:
    play_seat(line, hands, 0, trick, -1)
    if players == 4:
        play_seat(line, hands, 1, trick, -1)
        play_seat(line, hands, 2, trick, -1)
    play_seat(line, hands, players - 1, trick, last_may_pisti)


cdef inline void play_lines(
    Lines* lines, const Rules* rules, const Plan* plan, Shape shape, Leads leads,
    const int players, bint is_last,
) noexcept nogil:
    cdef short at, points, cards, we_took, they_took, laid_points, laid, pile = shape >> 24 & 3
    cdef short top, low_matches = 0, high_matches = 0
    cdef unsigned int live = shape >> 16 & 255
    cdef Hands hands
    cdef Line line
    cdef int seat
    top = pick(mask(live != 0), plan.team.slots[lowest(live | 1 << IDLE)].word >> 8, NO_RANK)
    for seat in range(players):
        live = live_in_hand(shape, seat)
        hands.low[seat] = plan[seat].team.slots[lowest(live | 1 << IDLE)].word
        hands.high[seat] = plan[seat].team.slots[lowest(live & (live - 1) | 1 << IDLE)].word
    if not is_last:
        low_matches = plan[2 * players].team.of_rank[hands.low[players - 1] >> 8] & 15
        high_matches = plan[2 * players].team.of_rank[hands.high[players - 1] >> 8] & 15
    hands.jack_pisti = rules.jack_pisti << POINT_BITS
    for at in range(LINES):
        line = Line(at, 0, 0, 0, top, mask(pile == 0), mask(pile == 1))
        play_trick(&line, &hands, players, 0, -1)
        play_trick(&line, &hands, players, 1, mask(rules.last_card_pisti | (not is_last)))
        points = <short>((1 << (POINT_BITS - 1)) - line.won) >> POINT_BITS
        cards = -line.won - points * (1 << POINT_BITS)
        laid_points, laid = line.laid >> POINT_BITS, line.laid & ((1 << POINT_BITS) - 1)
        we_took, they_took = mask(line.first_taker > 0), mask(line.first_taker < 0)
        lines.leads[0][at] = pick(they_took, leads >> 32, leads) + points + laid_points
        lines.leads[1][at] = pick(they_took, leads >> 48, leads >> 16) + cards + laid
        lines.leads[2][at] = pick(we_took, leads, leads >> 32) + points - laid_points
        lines.leads[3][at] = pick(we_took, leads >> 16, leads >> 48) + cards - laid
        lines.first_taker[at] = line.first_taker
        lines.top[at] = ~line.took & pick(
            mask(line.rank == hands.low[players - 1] >> 8), low_matches, high_matches)
        lines.pile[at] = laid + (pile & ~(we_took | they_took))
