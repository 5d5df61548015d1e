# A kind of position, and whether a view is of that kind.

from pisti_fast._core.bitboard cimport (
    JACK, JACKS, NO_CARD, CardSet, bit, count, lowest, of_rank, rank_of,
)
from pisti_fast._core.rules cimport CENTRE, deal_length, seat_at, side_at
from pisti_fast._core.states cimport Record, View, pending_bottom
from pisti_fast._core.table cimport best_rival
from solver._players.rules_of_thumb cimport cards_out, was_let_lie

cdef enum:
    MOST_SLOTS = 12  # those of the pile from its top down, and then those of the hand
    FIGURES = 10     # as question.py lists them
    # The conditions, each a bit: one for each figure, and then these.
    HAND = 1 << FIGURES
    PILE = 2 << FIGURES
    BOTH = 4 << FIGURES  # the hand and the pile fit together
    ALL_CONDITIONS = (8 << FIGURES) - 1

cdef struct Slot:
    CardSet cards  # that may fill it; bit 52 is a card that lies face down
    bint is_apart  # its rank is that of no other slot, but those of its letter
    int letter     # from 1; or 0
    int out        # how many of its rank are out; or -1
    bint let_lie   # the next player has let its rank lie in this deal
    bint is_bottom_rank

cdef struct Pattern:
    Slot slots[MOST_SLOTS]
    int pile_slots
    int hand_slots
    bint more_in_pile
    bint more_in_hand
    int least[FIGURES]
    int most[FIGURES]

cdef struct Fit:
    int figures[FIGURES]
    int cards[MOST_SLOTS]  # by slot


cdef inline void find_figures(const View* view, int* figures) noexcept nogil:
    cdef const Record* record = &view.record
    cdef int ply = record.table.ply, side = side_at(&record.rules, ply)
    figures[0] = seat_at(&record.rules, ply) + 1
    figures[1] = ply // deal_length(&record.rules) + 1
    figures[2] = count(view.hand)
    figures[3] = record.table.pile
    figures[4] = record.table.pile_points
    figures[5] = count(view.hand & JACKS)
    figures[6] = count(view.hand & of_rank(record.table.top))
    figures[7] = cards_out(view, JACK)
    figures[8] = record.table.cards[side] - best_rival(record.table.cards, side)
    figures[9] = record.table.points[side] - best_rival(record.table.points, side)


cdef inline bint may_fill(const Slot* slot, const View* view, int card) noexcept nogil:
    if card == NO_CARD:
        return (slot.cards & bit(52)) != 0
    if not slot.cards & bit(card):
        return False
    if slot.is_bottom_rank and not (
            pending_bottom(&view.record) & ~view.hand & of_rank(rank_of(card))):
        return False
    if slot.let_lie and not was_let_lie(&view.record, rank_of(card)):
        return False
    return slot.out < 0 or slot.out == cards_out(view, rank_of(card))


cdef inline bint agrees(const Pattern* pattern, const Fit* fit, int first, int at) noexcept nogil:
    """Whether the card in slot `at` goes with those from slot `first` up to it."""
    cdef const Slot* slot = &pattern.slots[at]
    cdef int other
    for other in range(first, at if slot.is_apart else first):
        if pattern.slots[other].is_apart and (
            (rank_of(fit.cards[other]) == rank_of(fit.cards[at]))
            != (slot.letter != 0 and slot.letter == pattern.slots[other].letter)
        ):
            return False
    return True


cdef inline bint fills_pile(const Pattern* pattern, const View* view, Fit* fit) noexcept nogil:
    cdef int size = view.record.table.pile, at
    if size < pattern.pile_slots or (size > pattern.pile_slots and not pattern.more_in_pile):
        return False
    for at in range(pattern.pile_slots):
        fit.cards[at] = view.record.laid[CENTRE + view.record.table.ply - 1 - at]
        if not (may_fill(&pattern.slots[at], view, fit.cards[at]) and agrees(pattern, fit, 0, at)):
            return False
    return True


cdef inline bint fills_hand(
    const Pattern* pattern, const View* view, Fit* fit, int first, int at, CardSet left
) noexcept nogil:
    """From slot `at` on, with the cards `left`, and in agreement with the slots from `first`."""
    cdef CardSet untried = left
    if at == pattern.pile_slots + pattern.hand_slots:
        return pattern.more_in_hand or not left
    while untried:
        fit.cards[at] = lowest(untried)
        untried &= untried - 1
        if (may_fill(&pattern.slots[at], view, fit.cards[at]) and agrees(pattern, fit, first, at)
                and fills_hand(pattern, view, fit, first, at + 1, left ^ bit(fit.cards[at]))):
            return True
    return False


cdef inline int conditions_met(const Pattern* pattern, const View* view, Fit* fit) noexcept nogil:
    cdef int met = 0, at, first = pattern.pile_slots
    find_figures(view, fit.figures)
    for at in range(FIGURES):
        met |= (pattern.least[at] <= fit.figures[at] <= pattern.most[at]) << at
    met |= PILE * fills_pile(pattern, view, fit)
    met |= HAND * fills_hand(pattern, view, fit, first, first, view.hand)
    if met & HAND and met & PILE:
        met |= BOTH * fills_hand(pattern, view, fit, 0, first, view.hand)
    return met
