# Cards in hand that nothing in a position tells apart, but for the order of their ranks.

from pisti_fast._core.bitboard cimport (
    NO_CARD, CardSet, alike, bit, count, lowest, of_rank, rank_of, set_points,
)
from pisti_fast._core.rules cimport CENTRE, deal_start
from pisti_fast._core.states cimport Record, View, awaited_bottom, unseen


cdef inline CardSet marked_cards(const Record* record) noexcept nogil:
    """Those that still bear on the play: the latest, the bottom card, and any beside a gap."""
    cdef int end = CENTRE + record.table.ply, place
    cdef int latest = min(end - 8, CENTRE + deal_start(&record.rules, record.table.ply) - 1)
    cdef CardSet cards = awaited_bottom(record), beside = record.missed << 1 | record.missed >> 1
    for place in range(end):
        if record.laid[place] != NO_CARD and (place >= latest or (beside >> place) & 1):
            cards |= bit(record.laid[place])
    return cards


cdef inline int standing_of(const View* view, int card) noexcept nogil:
    """The same for ranks that stand alike; -1 for a rank that is like no other."""
    cdef CardSet rank = of_rank(rank_of(card))
    if rank & marked_cards(&view.record) or set_points(rank & ~view.record.seen):
        return -1
    return count(rank & view.hand) + 8 * count(rank & unseen(view)) + 64 * count(rank & view.hidden)


cdef inline CardSet standing_alike(const View* view, int card) noexcept nogil:
    """The cards in hand that are as good as `card` to play."""
    cdef CardSet rest = view.hand, found = alike(card) & view.hand
    cdef int standing = standing_of(view, card)
    while rest and standing >= 0:
        found |= bit(lowest(rest)) if standing_of(view, lowest(rest)) == standing else 0
        rest &= rest - 1
    return found


cdef inline CardSet distinct_standings(const View* view) noexcept nogil:
    """The lowest card of each group in hand that stands alike."""
    cdef CardSet rest = view.hand, kept = 0
    while rest:
        kept |= bit(lowest(rest))
        rest &= ~standing_alike(view, lowest(rest))
    return kept
