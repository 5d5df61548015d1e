# Which worlds fit a view. Every sampler and enumerator asks here.
#
# A world places the unseen cards. It fits if every play does in it what it was seen to do, and the
# dealer's last hand has a bottom card. That makes two kinds of condition: a gap, which is a missed
# play or a card of a snapshot's pile, admits only some cards; and a hand needs one of some cards.
# What-ifs add a third, which is in narrowing.pxd.
# `missed` is everywhere a world's cards for the gaps, in the order of play.

from pisti_fast._core.bitboard cimport (
    JACK, JACKS, NO_CARD, CardSet, bit, card_points, count, lowest, of_rank, rank_of,
)
from pisti_fast._core.rules cimport (
    CENTRE, HANDS, cards_held, hand_index, last_hand_plies, side_at,
)
from pisti_fast._core.states cimport Places, Record, View, awaited_bottom, pending_bottom, unseen
from pisti_fast._core.table cimport Table, pisti_points

cdef struct Gap:
    CardSet cards  # the unseen cards that it admits, going by the cards seen under and on it
    int place      # in Record.laid

cdef struct Fit:
    const Record* record
    CardSet unseen
    int last_hand_size  # how many unseen cards the dealer holds, or will get, in the last deal
    bint has_need
    CardSet needed      # if so, one of these is among those, or among the dealer's last gaps
    int gap_count
    Gap gaps[52]


cdef inline bint has(Places places, int place) noexcept nogil:
    return place >= 0 and places >> place & 1


cdef inline bint is_last_hand(const Record* record, int place) noexcept nogil:
    return has(last_hand_plies(&record.rules), place - CENTRE)


cdef inline bint lies_on_a_card(const Record* record, int place) noexcept nogil:
    """Whether the card at `place` was played on a pile."""
    return place >= CENTRE and not has(record.took, place - 1)


cdef inline CardSet playable_on(const Record* record, int place, int under) noexcept nogil:
    """The cards that do to the card `under` what the play at `place` did."""
    cdef CardSet taking = of_rank(rank_of(under)) | JACKS
    return taking if has(record.took, place) else ~taking


cdef inline int pisti_at(const Record* record, int place, int under, int card) noexcept nogil:
    return pisti_points(&record.rules, place - CENTRE, 1 if has(record.took, place - 2) else 2,
                        rank_of(under), rank_of(card))


cdef inline CardSet admitted(const Record* record, int place) noexcept nogil:
    cdef CardSet cards = ~JACKS if place == CENTRE - 1 else ~<CardSet>0  # the card turned up
    cdef int over = record.laid[place + 1] if place + 1 < CENTRE + record.table.ply else NO_CARD
    if lies_on_a_card(record, place):
        if record.laid[place - 1] != NO_CARD:
            cards &= playable_on(record, place, record.laid[place - 1])
        elif not has(record.took, place):
            cards &= ~JACKS
    if over != NO_CARD and lies_on_a_card(record, place + 1):
        # The record has counted the next card as no match. A jack captures either way.
        if rank_of(over) != JACK or pisti_at(record, place + 1, over, over):
            cards &= ~of_rank(rank_of(over))
    if not is_last_hand(record, place):
        cards &= ~awaited_bottom(record)
    return cards


cdef inline bint may_be_all_jacks(const View* view) noexcept nogil:
    """Whether nothing but the rule itself keeps the dealer's last hand from being four jacks."""
    cdef const Record* record = &view.record
    cdef CardSet jacks = unseen(view) & JACKS
    cdef int place
    if hand_index(&record.rules, record.table.ply) == HANDS - 1:
        if view.hand & ~JACKS:
            return False
        jacks |= view.hand
    for place in range(CENTRE + record.table.ply):
        if is_last_hand(record, place) and not has(record.missed, place):
            if record.laid[place] == NO_CARD or rank_of(record.laid[place]) != JACK:
                return False
            jacks |= bit(record.laid[place])
    return jacks == JACKS


cdef inline void prepare_fit(Fit* fit, const View* view) noexcept nogil:
    """The view must outlive the fit."""
    cdef const Record* record = &view.record
    cdef Places missed = record.missed
    fit.record = record
    fit.unseen = unseen(view)
    fit.gap_count = 0
    while missed:
        fit.gaps[fit.gap_count].place = lowest(missed)
        fit.gaps[fit.gap_count].cards = fit.unseen & admitted(record, lowest(missed))
        fit.gap_count += 1
        missed &= missed - 1
    fit.last_hand_size = 0
    if hand_index(&record.rules, record.table.ply) != HANDS - 1:
        fit.last_hand_size = (
            cards_held(&record.rules, record.table.ply, HANDS - 1) - count(pending_bottom(record)))
    if record.bottom == NO_CARD:
        fit.needed = fit.unseen & ~JACKS
        fit.has_need = record.rules.show_bottom and may_be_all_jacks(view)
    else:
        fit.needed = fit.unseen & bit(record.bottom)
        fit.has_need = fit.needed != 0


cdef inline bint follows_a_gap(const Fit* fit, int gap) noexcept nogil:
    cdef int place = fit.gaps[gap].place
    return gap > 0 and has(fit.record.missed, place - 1) and lies_on_a_card(fit.record, place)


cdef inline CardSet options(const Fit* fit, int gap, const unsigned char* missed) noexcept nogil:
    """The cards that fit a gap, once the gaps before it are filled."""
    if follows_a_gap(fit, gap):
        return fit.gaps[gap].cards & playable_on(fit.record, fit.gaps[gap].place, missed[gap - 1])
    return fit.gaps[gap].cards


cdef inline CardSet dealers_missed(const Fit* fit, const unsigned char* missed) noexcept nogil:
    cdef CardSet cards = 0
    cdef int gap
    for gap in range(fit.gap_count):
        if is_last_hand(fit.record, fit.gaps[gap].place):
            cards |= bit(missed[gap])
    return cards


cdef inline int choices(int size, int chosen) noexcept nogil:
    """How many ways there are to choose up to four cards."""
    cdef int ways = 1, at
    for at in range(chosen):
        ways = ways * (size - at) // (at + 1)
    return ways


cdef inline int last_hands(const Fit* fit, CardSet held, CardSet rest, int lacking) noexcept nogil:
    """In how many ways that fit `lacking` cards of `rest` can join `held` as the dealer's last."""
    cdef int ways = choices(count(rest), lacking)
    if fit.has_need and not held & fit.needed:
        return ways - choices(count(rest & ~fit.needed), lacking)
    return ways


cdef inline int gap_faults(const Fit* fit, const unsigned char* missed) noexcept nogil:
    cdef int faults = 0, gap
    for gap in range(fit.gap_count):
        faults += not options(fit, gap, missed) & bit(missed[gap])
    return faults


cdef inline bint lacks_need(
    const Fit* fit, const unsigned char* missed, CardSet last_hand
) noexcept nogil:
    return last_hands(fit, last_hand | dealers_missed(fit, missed), 0, 0) == 0


cdef inline bint fits(
    const Fit* fit, const unsigned char* missed, CardSet last_hand
) noexcept nogil:
    """Whether a world fits. `last_hand` is the unseen cards that the dealer has yet to play."""
    return not (gap_faults(fit, missed) or lacks_need(fit, missed, last_hand))


cdef inline void count_missed(
    const Fit* fit, const unsigned char* missed, Table* table
) noexcept nogil:
    """Add to the record's table what the missed cards are worth, and the piştis that they made."""
    cdef const Record* record = fit.record
    cdef int gap, place, side, under, bonus
    cdef Places later
    for gap in range(fit.gap_count):
        place = fit.gaps[gap].place
        later = record.took >> place
        if not later:
            table.pile_points += card_points(missed[gap])
            if place == CENTRE + table.ply - 1:
                table.top = rank_of(missed[gap])
            continue
        side = side_at(&record.rules, place + lowest(later) - CENTRE)
        table.points[side] += card_points(missed[gap])
        if later & 1:
            under = missed[gap - 1] if follows_a_gap(fit, gap) else record.laid[place - 1]
            bonus = pisti_at(record, place, under, missed[gap])
            table.points[side] += bonus
            table.pistis[side] += bonus > 0
