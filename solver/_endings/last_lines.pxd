# Every way in which the last two laps can go, in sixteen worlds at once.
#
# Each seat has at most one choice left, between two slots. So a world's lines are a binary tree of
# turns, numbered as a heap is: turn 1 is the first, and 2t and 2t + 1 follow the slots of turn t.

from pisti_fast._core.bitboard cimport JACK, NO_RANK
from pisti_fast._core.rules cimport (
    MOST_SIDES, PLAYS, Rules, last_capturer, rivals, seat_at, side_at,
)
from pisti_fast._core.table cimport captures, majority_points, pisti_points
from solver._endings.nodes cimport Ending
from solver._policy.lanes cimport LANES, when

cdef enum:
    LINES = 16
    TURNS = 2 * LINES  # the last `lines` of those in use are the ends
    # Some cards are one word: how many there are, and above that their points.
    POINTS_SHIFT = 8
    COUNT_MASK = 255
    # So is an end: our `lead`, then its part for piştis, then that for most cards, all signed.
    LEAD_SHIFT = 17
    PISTIS_SHIFT = 6

cdef struct Tables:
    int top[LANES]
    int pile[LANES]
    int won[MOST_SIDES][LANES]
    int pisti_lead[LANES]

cdef struct Lines:
    int first_ply
    int choices
    int ranks[4][2][LANES]  # by seat, from the one to move on, and by slot
    int cards[4][2][LANES]
    int ends[LINES][LANES]
    int points[LINES][MOST_SIDES][LANES]


cdef inline int lead_in(int end) noexcept nogil:
    return (end + (1 << (LEAD_SHIFT - 1))) >> LEAD_SHIFT


cdef inline int pistis_in(int end) noexcept nogil:
    return (end - lead_in(end) * (1 << LEAD_SHIFT) + (1 << (PISTIS_SHIFT - 1))) >> PISTIS_SHIFT


cdef inline int most_cards_in(int end) noexcept nogil:
    return end - lead_in(end) * (1 << LEAD_SHIFT) - pistis_in(end) * (1 << PISTIS_SHIFT)


cdef inline void load_holdings(Lines* lines, int seat, const int* holdings) noexcept nogil:
    cdef int[LANES] ranks, cards
    cdef int slot, lane, kind, points
    for slot in range(2):
        for lane in range(LANES):
            kind = ((holdings[lane] >> (4 * slot)) & 15) - 1
            points = (kind == 0) + (kind == JACK) + when(kind >= 13, kind - 11)
            ranks[lane] = kind - when(kind == 13, 12) - when(kind == 14, 5)
            cards[lane] = 1 + (points << POINTS_SHIFT)
        lines.ranks[seat][slot], lines.cards[seat][slot] = ranks, cards


cdef inline void play_slot_of(
    const Ending* ending, const Lines* lines, Tables* tables, int ply, int slot
) noexcept nogil:
    cdef Rules rules = ending.rules
    cdef int seat = seat_at(&rules, ply - lines.first_ply), side = side_at(&rules, ply)
    cdef int sign = rivals(&rules) if side == ending.side else -1
    cdef int[LANES] ranks = lines.ranks[seat][slot], cards = lines.cards[seat][slot], won
    cdef int lane, size, took, bonus, pile
    for lane in range(LANES):
        size, pile = tables.pile[lane] & COUNT_MASK, tables.pile[lane] + cards[lane]
        took = captures(size, tables.top[lane], ranks[lane])
        bonus = pisti_points(&rules, ply, size, tables.top[lane], ranks[lane])
        won[lane] = when(took, pile) + (bonus << POINTS_SHIFT)
        tables.pisti_lead[lane] += sign * bonus
        tables.pile[lane] = when(1 - took, pile)
        tables.top[lane] = ranks[lane] | when(took, NO_RANK)
    for lane in range(LANES):
        tables.won[side][lane] += won[lane]


cdef inline void score_line(
    const Ending* ending, Lines* lines, const Tables* tables, int line
) noexcept nogil:
    """As `finish` does."""
    cdef Rules rules = ending.rules
    cdef int[MOST_SIDES][LANES] cards, points
    cdef int[LANES] last, end
    cdef int side, lane, won, majority, sign
    for lane in range(LANES):
        last[lane] = last_capturer(&rules, PLAYS, tables.pile[lane] & COUNT_MASK)
        end[lane] = tables.pisti_lead[lane] * (1 << PISTIS_SHIFT)
    for side in range(MOST_SIDES):
        for lane in range(LANES):
            won = tables.won[side][lane] + when(last[lane] == side, tables.pile[lane])
            cards[side][lane], points[side][lane] = won & COUNT_MASK, won >> POINTS_SHIFT
    for side in range(rules.sides):
        sign = rivals(&rules) if side == ending.side else -1
        for lane in range(LANES):
            majority = majority_points(&rules, cards[side][lane], max(
                cards[side ^ 1][lane], cards[side ^ 2][lane], cards[side ^ 3][lane]))
            won = points[side][lane] + majority
            end[lane] += sign * (won * (1 << LEAD_SHIFT) + majority)
            lines.points[line][side][lane] = won
    lines.ends[line] = end


cdef inline void play_lines(
    const Ending* ending, Lines* lines, Tables* tables, int ply, int turn
) noexcept nogil:
    """From this turn on. It spoils the tables."""
    cdef Tables other
    cdef int later, rest
    if turn < 1 << lines.choices:
        other = tables[0]
        play_slot_of(ending, lines, tables, ply, 0)
        play_lines(ending, lines, tables, ply + 1, 2 * turn)
        play_slot_of(ending, lines, &other, ply, 1)
        play_lines(ending, lines, &other, ply + 1, 2 * turn + 1)
        return
    for later in range(ply, PLAYS):  # whoever had a choice plays the slot that is left
        rest = lines.choices - 1 - seat_at(&ending.rules, later - lines.first_ply)
        play_slot_of(ending, lines, tables, later, rest >= 0 and not (turn >> rest) & 1)
    score_line(ending, lines, tables, turn - (1 << lines.choices))
