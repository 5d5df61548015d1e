# Scoring all the remaining plays at once, when their order is already chosen. This restates
# `play` and `finish` with one bit a ply; the tests hold the two equal.

from libc.stdint cimport uint64_t

from pisti_fast._core.bitboard cimport count, lowest, rank_of
from pisti_fast._core.rules cimport PISTI_POINTS, PLAYS, Rules, last_capturer
from pisti_fast._core.table cimport Table, majority_points


cdef extern from "solver/_players/sequence.h" nogil:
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


cdef inline uint64_t won_by_odd(uint64_t captures, int last_team) noexcept nogil:
    """The plies whose cards end with team 1: that of the next capture, or else of the last."""
    cdef uint64_t owned = captures & 0xAAAAAAAAAAAAULL, open_ = ~captures
    cdef int step
    owned |= <uint64_t>last_team << PLAYS
    for step in range(6):
        owned |= open_ & (owned >> (1 << step))
        open_ &= open_ >> (1 << step)
    return owned


cdef inline void play_sequence(
    Table* table, const Rules* rules, const unsigned char* cards
) noexcept nogil:
    """Play cards[table.ply:48] and set the final `cards` and `points`. Reads cards[-1]."""
    cdef Marks marks = mark(cards)
    cdef int ply = table.ply, team, last_team, pile_team
    cdef uint64_t first = <uint64_t>1 << ply, ahead = (<uint64_t>1 << PLAYS) - first
    cdef uint64_t repeats = marks.repeats & ahead & ~first
    cdef uint64_t captures, pistis, odd, won, turns
    repeats |= first if rank_of(cards[ply]) == table.top else 0
    captures = every_other((repeats | marks.jacks) & ahead & ~(0 if table.pile else first))
    pistis = (captures << 2) | (first << 1 if table.pile == 0 else first if table.pile == 1 else 0)
    pistis &= captures & repeats & ~(<uint64_t>(1 - rules.last_card_pisti) << (PLAYS - 1))
    last_team = last_capturer(rules, ply, table.pile)
    if captures:  # of two disjoint sets of bits, the greater holds the highest
        last_team = (captures & 0xAAAAAAAAAAAAULL) > (captures & 0x555555555555ULL)
    pile_team = lowest(captures) & 1 if captures else last_team
    table.cards[pile_team] += table.pile
    table.points[pile_team] += table.pile_points
    odd = won_by_odd(captures, last_team)
    for team in range(2):
        won = ahead & (odd if team else ~odd)
        turns = pistis & (0xAAAAAAAAAAAAULL if team else 0x555555555555ULL)
        table.cards[team] += count(won)
        table.points[team] += (
            count(won & (marks.aces | marks.jacks | marks.good_ten))
            + 2 * count(won & (marks.good_two | marks.good_ten))
            + PISTI_POINTS * count(turns & ~marks.jacks)
            + rules.jack_pisti * count(turns & marks.jacks))
    table.points[0] += majority_points(rules, table.cards[0], table.cards[1])
    table.points[1] += majority_points(rules, table.cards[1], table.cards[0])
