# Scoring all the remaining plays at once, when their order is already chosen. This restates
# `play` and `finish` with one bit a ply; the tests hold the two equal.

from libc.stdint cimport uint64_t

from pisti_fast._core.bitboard cimport count, highest, lowest, rank_of
from pisti_fast._core.rules cimport PISTI_POINTS, PLAYS, Rules
from pisti_fast._core.table cimport Table, majority_points


cdef extern from "solver/_ismcts/baselines/sequence.h" nogil:
    ctypedef struct Marks "pisti_marks":
        uint64_t repeats
        uint64_t jacks
        uint64_t aces
        uint64_t good_two
        uint64_t good_ten
    Marks mark "pisti_mark"(const unsigned char* cards) noexcept


cdef inline uint64_t every_other(uint64_t takers) noexcept nogil:
    """In a run of cards that could each capture, the 1st, 3rd, ... do: the rest find no pile."""
    cdef uint64_t even = 0x5555555555555555ULL
    cdef uint64_t even_runs = takers & ~(takers + (takers & ~(takers << 1) & even))
    return (even_runs & even) | (takers & ~even_runs & ~even)


cdef inline uint64_t won_by(uint64_t own, uint64_t captures, bint sweeps) noexcept nogil:
    """The plies whose cards go to the side with the `own` captures: each to the next capturer."""
    cdef uint64_t open_ = ~captures
    cdef int step
    own |= <uint64_t>sweeps << PLAYS
    for step in range(6):
        own |= open_ & (own >> (1 << step))
        open_ &= open_ >> (1 << step)
    return own


cdef inline void score_sides(
    Table* table, const Rules* rules, const Marks* marks, uint64_t captures, uint64_t pistis,
    const int sides,
) noexcept nogil:
    cdef uint64_t plies = ((<uint64_t>1 << PLAYS) - 1) // ((1 << sides) - 1)  # of side 0
    cdef uint64_t rest = (<uint64_t>1 << PLAYS) - (<uint64_t>1 << table.ply), won, turns
    cdef unsigned int sweeper = <unsigned int>(PLAYS + table.ply - table.pile - 1) % sides
    cdef unsigned int pile_taker = sweeper
    cdef int side, other, most
    if captures:
        pile_taker = <unsigned int>lowest(captures) % sides
        sweeper = <unsigned int>highest(captures) % sides
    table.cards[pile_taker] += table.pile
    table.points[pile_taker] += table.pile_points
    for side in range(sides):
        won = rest
        if side < sides - 1:
            won &= won_by(captures & (plies << side), captures, sweeper == <unsigned int>side)
        rest ^= won
        turns = pistis & (plies << side)
        table.cards[side] += count(won)
        table.points[side] += (
            count(won & (marks.aces | marks.jacks | marks.good_ten))
            + 2 * count(won & (marks.good_two | marks.good_ten))
            + PISTI_POINTS * count(turns & ~marks.jacks)
            + rules.jack_pisti * count(turns & marks.jacks))
    for side in range(sides):
        most = 0
        for other in range(sides):
            most = most if other == side else max(most, table.cards[other])
        table.points[side] += majority_points(rules, table.cards[side], most)


cdef inline void play_sequence(
    Table* table, const Rules* rules, const unsigned char* cards
) noexcept nogil:
    """Play cards[table.ply:48] and set the final `cards` and `points`. Reads cards[-1]."""
    cdef Marks marks = mark(cards)
    cdef uint64_t first = <uint64_t>1 << table.ply, ahead = (<uint64_t>1 << PLAYS) - first
    cdef uint64_t repeats = marks.repeats & ahead & ~first
    cdef uint64_t captures, pistis
    repeats |= first if rank_of(cards[table.ply]) == table.top else 0
    captures = every_other((repeats | marks.jacks) & ahead & ~(0 if table.pile else first))
    pistis = (captures << 2) | (first << 1 if table.pile == 0 else first if table.pile == 1 else 0)
    pistis &= captures & repeats & ~(<uint64_t>(1 - rules.last_card_pisti) << (PLAYS - 1))
    if rules.sides == 2:  # as a constant, so that the loops unroll
        score_sides(table, rules, &marks, captures, pistis, 2)
    else:
        score_sides(table, rules, &marks, captures, pistis, rules.sides)
