# Every way in which the last two laps can go, in a block of worlds at once.
#
# Each seat has at most one choice left, between two slots. A line's number has one bit for each
# choice, the first highest. So the lines that follow a turn are a run of numbers, its span.
# Numbers are short and choices are masks, so that each loop over the worlds is a vector or two.

from pisti_fast._core.bitboard cimport JACK, NO_RANK
from pisti_fast._core.rules cimport (
    MOST_SIDES, PISTI_POINTS, PLAYS, Rules, last_capturer, rivals, seat_at, side_at,
)
from solver._endings.nodes cimport Ending, PublicState
from solver._runtime.maths cimport mask, pick
from solver._worlds.kinds cimport points_of_kind, rank_of_kind

cdef enum:
    WIDTH = 32  # worlds in a block
    LINES = 16
    # Some cards are one word: how many there are, and above that their points.
    POINTS_SHIFT = 6
    COUNT_MASK = 63
    # So is an end: our `lead`, then its part for piştis, then that for most cards, all signed.
    LEAD_SHIFT = 17
    PISTIS_SHIFT = 6

cdef struct Tables:
    short top[WIDTH]
    short pile[WIDTH]
    short last_side[WIDTH]  # to capture
    short pisti_lead[WIDTH]
    short won[MOST_SIDES][WIDTH]  # with only those points that are won in these laps

cdef struct Lines:
    int first_ply
    int choices
    short points[MOST_SIDES][WIDTH]  # won before
    short ranks[4][2][WIDTH]  # by seat, from the one to move on, and by slot
    short cards[4][2][WIDTH]
    Tables tables[LINES]  # the first is loaded, and `play_lines` makes the rest

cdef struct Scores:
    int ends[WIDTH]
    short points[MOST_SIDES][WIDTH]


cdef inline int lead_in(int end) noexcept nogil:
    return (end + (1 << (LEAD_SHIFT - 1))) >> LEAD_SHIFT


cdef inline int pistis_in(int end) noexcept nogil:
    return (end - lead_in(end) * (1 << LEAD_SHIFT) + (1 << (PISTIS_SHIFT - 1))) >> PISTIS_SHIFT


cdef inline int most_cards_in(int end) noexcept nogil:
    return end - lead_in(end) * (1 << LEAD_SHIFT) - pistis_in(end) * (1 << PISTIS_SHIFT)


cdef inline void fill_from(short* row, short first, short value) noexcept nogil:
    cdef short lane
    for lane in range(WIDTH):
        row[lane] = pick(mask(lane >= first), value, row[lane])


cdef inline void load_public(
    Lines* lines, const Rules* rules, const PublicState* public, int first
) noexcept nogil:
    """Into the lanes from `first` on."""
    cdef Tables* tables = &lines.tables[0]
    cdef int side, pile = public.table.pile
    fill_from(tables.top, first, public.table.top)
    fill_from(tables.pile, first, pile + (public.table.pile_points << POINTS_SHIFT))
    fill_from(tables.last_side, first, last_capturer(rules, public.table.ply, pile))
    fill_from(tables.pisti_lead, first, public.pisti_lead)
    for side in range(MOST_SIDES):
        fill_from(tables.won[side], first, public.table.cards[side])
        fill_from(lines.points[side], first, public.table.points[side])


cdef inline void load_holdings(Lines* lines, int seat, const short* holdings) noexcept nogil:
    cdef short[WIDTH] ranks, cards
    cdef int slot, lane
    cdef short kind
    for slot in range(2):
        for lane in range(WIDTH):
            kind = ((holdings[lane] >> (4 * slot)) & 15) - 1
            ranks[lane] = rank_of_kind(kind)
            cards[lane] = 1 + (points_of_kind(kind) << POINTS_SHIFT)
        lines.ranks[seat][slot], lines.cards[seat][slot] = ranks, cards


cdef inline void play_on(
    Tables* tables, const short* ranks, const short* cards, short side, short sign, short pisti,
    short jack_pisti,
) noexcept nogil:
    """As `play` does. `sign` is what a point of this side's adds to our `lead`."""
    cdef short[WIDTH] won
    cdef short size, pile, same, jack, took, bonus
    cdef int lane
    for lane in range(WIDTH):
        size, pile = tables.pile[lane] & COUNT_MASK, tables.pile[lane] + cards[lane]
        same, jack = mask(ranks[lane] == tables.top[lane]), mask(ranks[lane] == JACK)
        took = (same | jack) & mask(size != 0)
        bonus = pick(jack, jack_pisti, pisti) & same & mask(size == 1)
        won[lane] = (took & pile) + (bonus << POINTS_SHIFT)
        tables.pisti_lead[lane] += sign * bonus
        tables.pile[lane], tables.top[lane] = pile & ~took, ranks[lane] | (took & NO_RANK)
        tables.last_side[lane] = pick(took, side, tables.last_side[lane])
    for lane in range(WIDTH):
        tables.won[side][lane] += won[lane]


cdef inline void play_lines(const Ending* ending, Lines* lines) noexcept nogil:
    cdef const Rules* rules = &ending.rules
    cdef int left = lines.choices, ply, seat, side, turn, line, slot, own_bit
    cdef short[2][WIDTH] ranks, cards
    cdef short may_pisti, sign
    cdef bint is_choice
    for ply in range(lines.first_ply, PLAYS):
        seat, side = seat_at(rules, ply - lines.first_ply), side_at(rules, ply)
        sign = rivals(rules) if side == ending.side else -1
        may_pisti = mask(ply < PLAYS - 1 or rules.last_card_pisti)
        is_choice, own_bit = left > 0, (1 << lines.choices) >> (seat + 1)
        ranks, cards = lines.ranks[seat], lines.cards[seat]
        for turn in range(1 << seat if is_choice else 0):
            lines.tables[(turn << left) + own_bit] = lines.tables[turn << left]
        left -= is_choice
        for turn in range(1 << (lines.choices - left)):
            line = turn << left
            # Whoever had a choice before plays the slot that is left.
            slot = (line if is_choice else ~line) & own_bit != 0
            play_on(&lines.tables[line], ranks[slot], cards[slot], side, sign,
                    PISTI_POINTS & may_pisti, rules.jack_pisti & may_pisti)


cdef inline void score_line(
    const Ending* ending, const Lines* lines, int line, Scores* scores
) noexcept nogil:
    """As `finish` does."""
    cdef const Tables* tables = &lines.tables[line]
    cdef short[MOST_SIDES][WIDTH] cards
    cdef short[WIDTH] lead, most_cards
    cdef short side, sign, swept, won, majority, for_most = ending.rules.majority
    cdef int lane
    for side in range(MOST_SIDES):
        for lane in range(WIDTH):
            swept = mask(tables.last_side[lane] == side) & tables.pile[lane]
            won = tables.won[side][lane] + swept
            cards[side][lane] = won & COUNT_MASK
            scores.points[side][lane] = lines.points[side][lane] + (won >> POINTS_SHIFT)
    for lane in range(WIDTH):
        lead[lane] = most_cards[lane] = 0
    for side in range(ending.rules.sides):
        sign = rivals(&ending.rules) if side == ending.side else -1
        for lane in range(WIDTH):
            majority = for_most & mask(cards[side][lane] > max(
                cards[side ^ 1][lane], cards[side ^ 2][lane], cards[side ^ 3][lane]))
            scores.points[side][lane] += majority
            lead[lane] += sign * scores.points[side][lane]
            most_cards[lane] += sign * majority
    for lane in range(WIDTH):
        scores.ends[lane] = (lead[lane] * (1 << LEAD_SHIFT)
                             + tables.pisti_lead[lane] * (1 << PISTIS_SHIFT) + most_cards[lane])
