# A card is idle if it scores nothing, and the rest of its rank fell before this deal. Unless a seat
# heeds the order of the ranks that are laid, it cannot tell apart those that it does not hold. One
# answer then serves for them all.

from pisti_fast._core.bitboard cimport CardSet, bit, card_points, lowest, of_rank, rank_of
from pisti_fast._core.states cimport Record, played_at


cdef inline CardSet idle_cards(const Record* record) noexcept nogil:
    cdef CardSet met = of_rank(record.before_trail.top), idle = 0
    cdef int ply, card
    for ply in range(record.before_trail.ply, record.table.ply):
        met |= of_rank(rank_of(played_at(record, ply)))
    for card in range(52):
        if of_rank(rank_of(card)) & (met | ~record.seen) == bit(card) and not card_points(card):
            idle |= bit(card)
    return idle


cdef inline void merge_idle_plays(CardSet idle, unsigned short* as_seen) noexcept nogil:
    """For every three kinds, as a holding has them: the same, with one kind for all idle cards."""
    cdef int kinds
    for kinds in range(16):
        as_seen[kinds] = 1 + rank_of(lowest(idle)) if kinds and idle & of_rank(kinds - 1) else kinds
    for kinds in range(16, 1 << 12):
        as_seen[kinds] = as_seen[kinds >> 4] << 4 | as_seen[kinds & 15]
