# Choices: the cards that are searched at the root. A reduction by symmetry.
#
# Cards that nothing in the position tells apart, but for the order of their ranks, are one choice.

from pisti_fast._core.bitboard cimport (
    NO_CARD, CardSet, alike, bit, count, lowest, of_rank, rank_of, set_points,
)
from pisti_fast._core.rules cimport CENTRE, deal_start
from pisti_fast._core.states cimport Record, View, awaited_bottom, unseen


cdef inline CardSet relevant_cards(const Record* record) noexcept nogil:
    """Those that still bear on the play: the latest, the bottom card, and any beside a gap."""
    cdef int end = CENTRE + record.table.ply, place
    cdef int latest = min(end - 8, CENTRE + deal_start(&record.rules, record.table.ply) - 1)
    cdef CardSet cards = awaited_bottom(record), beside = record.missed << 1 | record.missed >> 1
    for place in range(end):
        if record.laid[place] != NO_CARD and (place >= latest or (beside >> place) & 1):
            cards |= bit(record.laid[place])
    return cards


cdef inline int rank_profile(const View* view, int card) noexcept nogil:
    """A number that equivalent ranks share; -1 for a rank that is like no other."""
    cdef CardSet rank = of_rank(rank_of(card))
    if rank & relevant_cards(&view.record) or set_points(rank & ~view.record.seen):
        return -1
    return count(rank & view.hand) + 8 * count(rank & unseen(view)) + 64 * count(rank & view.hidden)


cdef inline CardSet equivalent_cards(const View* view, int card) noexcept nogil:
    """The cards in hand that are as good as `card` to play."""
    cdef CardSet rest = view.hand, found = alike(card) & view.hand
    cdef int profile = rank_profile(view, card)
    while rest and profile >= 0:
        found |= bit(lowest(rest)) if rank_profile(view, lowest(rest)) == profile else 0
        rest &= rest - 1
    return found


cdef inline CardSet distinct_choices(const View* view) noexcept nogil:
    """The lowest card of each group of equivalent cards in hand."""
    cdef CardSet rest = view.hand, kept = 0
    while rest:
        kept |= bit(lowest(rest))
        rest &= ~equivalent_cards(view, lowest(rest))
    return kept


cdef inline int choice_for(const View* view, CardSet choices, int card) noexcept nogil:
    """The index, among `choices`, of the one that stands for this card; -1 for none."""
    cdef CardSet like
    if card == NO_CARD or not view.hand & bit(card):
        return -1
    like = choices & alike(card) or choices & equivalent_cards(view, card)
    return count(choices & (bit(lowest(like)) - 1)) if like else -1
