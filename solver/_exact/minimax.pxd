# Minimax over the lines of the last two tricks: exact at the end of the round, and else a guess.
#
# Once s seats have chosen, the value of the line so far, for seat 0, is minimax[2 ** s + line].

from pisti_fast._core.rules cimport PISTI_POINTS, Rules
from solver._exact.last_tricks cimport LINES, Lines
from solver._exact.plan cimport HEAP, PISTI_ON
from solver._exact.leads cimport AMPLE, WON, ZERO, Verdict, least
from solver._runtime.maths cimport mask, pick

cdef enum:
    CARDS_A_POINT = 2  # a guess counts a point as so many captured cards


cdef inline void back_up_seat(Lines* lines, const int seat) noexcept nogil:
    cdef short low, high
    cdef int line
    for line in range(1 << seat):
        low, high = lines.minimax[(2 << seat) + line], lines.minimax[(3 << seat) + line]
        lines.minimax[(1 << seat) + line] = min(low, high) if seat & 1 else max(low, high)


cdef inline void back_up(Lines* lines, const int players) noexcept nogil:
    if players == 4:
        back_up_seat(lines, 3)
        back_up_seat(lines, 2)
    back_up_seat(lines, 1)
    back_up_seat(lines, 0)


cdef inline int chosen(const Lines* lines, int seat, int line) noexcept nogil:
    """The line, with this seat's best choice."""
    return line | (lines.minimax[(2 << seat) + line] != lines.minimax[(1 << seat) + line]) << seat


cdef inline void score_lines(Lines* lines, const Rules* rules, const int players) noexcept nogil:
    """At the end of the round: `ends` are the verdicts, and a value is the points to spare."""
    cdef short line, they_sweep, they_first, lead, spare, lost, won, majority = rules.majority
    for line in range(LINES):
        they_sweep = (lines.pile[line] & 1) - 1  # every play since the last capture grew the pile
        lead = pick(they_sweep, lines.leads[3][line], lines.leads[1][line]) - ZERO
        spare = (pick(they_sweep, lines.leads[2][line], lines.leads[0][line]) - ZERO
                 + (majority & mask(lead > 0)) - (majority & mask(lead < 0)))
        lines.minimax[(1 << players) + line] = spare
        lost = mask(spare < 0)
        spare, lead = spare ^ lost, (lead ^ lost) - lost  # now the winner's
        # A winner who is behind in cards can spare them all.
        lead = pick(mask(lead < 0) | mask(majority == 0), AMPLE, lead + mask(lead > 0))
        they_first = pick(
            mask(lines.first_taker[line] == 0), they_sweep, mask(lines.first_taker[line] < 0))
        won = WON & ~lost
        lines.ends.lanes[4 * line] = won | pick(they_first, AMPLE, spare)
        lines.ends.lanes[4 * line + 1] = won | pick(they_first, AMPLE, lead)
        lines.ends.lanes[4 * line + 2] = won | pick(they_first, spare, AMPLE)
        lines.ends.lanes[4 * line + 3] = won | pick(they_first, lead, AMPLE)
    back_up(lines, players)


cdef inline Verdict proof(const Lines* lines, const int players, const int winner) noexcept nogil:
    """The winner's least slack, over every reply of the loser to the winner's best choices."""
    cdef Verdict verdict = 0
    cdef int replies, seat, line
    for replies in range(players):  # one bit for each of the loser's seats
        line = 0
        for seat in range(players):
            if seat & 1 == winner:
                line = chosen(lines, seat, line)
            else:
                line |= (replies >> (seat >> 1) & 1) << seat
        verdict = least(verdict, lines.ends.whole[line]) if replies else lines.ends.whole[line]
    return verdict


cdef inline void guess_lines(Lines* lines, bint jacks_left, const int players) noexcept nogil:
    """At the end of an earlier deal: `ends` are the Leads, and `pile` becomes a PileKind.

    The pile is taken to be ours if the next hand matches it, and else to be anybody's.
    """
    cdef short line, lane, ours, theirs, matched, pisti, pile
    for line in range(LINES):
        for lane in range(4):
            lines.ends.lanes[4 * line + lane] = lines.leads[lane][line]
        pile, matched = lines.pile[line], mask(lines.top[line] != 0)
        pisti = matched & mask(pile == 1)
        lines.pile[line] = pick(
            pisti, PISTI_ON, mask(pile > 0) & (HEAP + (pile & (not jacks_left))))
        ours = CARDS_A_POINT * (lines.leads[0][line] - ZERO) + lines.leads[1][line] - ZERO
        theirs = CARDS_A_POINT * (lines.leads[2][line] - ZERO) + lines.leads[3][line] - ZERO
        lines.minimax[(1 << players) + line] = (
            ours + pick(matched, ours, theirs) + (pisti & (2 * CARDS_A_POINT * PISTI_POINTS)))
    back_up(lines, players)
