# The rule-of-thumb players. Each is given only what its seat knows.

from pisti_fast._core.bitboard cimport (
    ACES, GOOD_TEN, GOOD_TWO, JACK, JACKS, CardSet, card_points, count, lowest, of_rank, rank_of,
)
from pisti_fast._core.rules cimport CENTRE, NO_SEAT, PLAYS, deal_length, deal_start, seat_at
from pisti_fast._core.states cimport Record, View, pending_bottom, unseen
from pisti_fast._core.table cimport Table


cdef inline CardSet capturing_choice(const Table* table, CardSet hand) noexcept nogil:
    """The cards that `greedy` would capture with, if any: a match, the richer first, or a jack."""
    cdef CardSet matches = hand & of_rank(table.top)
    if matches & (GOOD_TWO | GOOD_TEN):
        return matches & (GOOD_TWO | GOOD_TEN)
    if matches or not table.pile:
        return matches
    return hand & JACKS


cdef inline int greedy_card(const Table* table, CardSet hand) noexcept nogil:
    return lowest(
        capturing_choice(table, hand)
        or hand & ~(ACES | JACKS | GOOD_TWO | GOOD_TEN)
        or hand & ACES
        or hand & GOOD_TWO
        or hand & GOOD_TEN
        or hand
    )


cdef inline int counter_card(const Table* table, CardSet hand, CardSet out) noexcept nogil:
    cdef CardSet takers = capturing_choice(table, hand)
    cdef int card, cost, cheapest = 1 << 20
    if takers:
        return lowest(takers)
    while hand:
        card = lowest(hand)
        cost = (100 * (rank_of(card) == JACK) + 3 * card_points(card)
                + (2 if table.pile else 8) * count(out & of_rank(rank_of(card))))
        cheapest = min(cheapest, 64 * cost + card)
        hand &= hand - 1
    return cheapest & 63


cdef inline int cards_out(const View* view, int rank) noexcept nogil:
    """How many of a rank the others hold, or may hold."""
    return count((unseen(view) | pending_bottom(&view.record) & ~view.hand) & of_rank(rank))


cdef inline bint was_let_lie(const Record* record, int rank) noexcept nogil:
    """By the next player, in this deal."""
    cdef int players = record.rules.players, ply = record.table.ply + 1 - players, place
    while ply >= deal_start(&record.rules, record.table.ply):
        place = CENTRE + ply
        if rank_of(record.laid[place - 1]) == rank and not (record.took >> (place - 1)) & 3:
            return True
        ply -= players
    return False


# `thumb` follows docs/strategy.md, and knows nothing else.

cdef inline bint is_last_deal(const Record* record) noexcept nogil:
    return record.table.ply >= PLAYS - deal_length(&record.rules)


cdef inline bint is_worth_a_jack(const View* view) noexcept nogil:
    cdef const Table* table = &view.record.table
    return (table.pile_points or table.pile >= 5 or table.first_taker == NO_SEAT
            or count(view.hand & JACKS) > 1
            or (count(view.hand) == 2 and (
                is_last_deal(&view.record) or seat_at(&view.record.rules, table.ply) == 0)))


cdef inline int danger(const View* view, int rank) noexcept nogil:
    """Of laying a rank, in halves of a card out."""
    cdef const Record* record = &view.record
    cdef int halves = 2 * count(unseen(view) & of_rank(rank))
    cdef bint dealer_is_next = seat_at(&record.rules, record.table.ply + 2) == 0
    if is_last_deal(record) and dealer_is_next and pending_bottom(record) & of_rank(rank):
        return 10
    return min(halves, 1) if was_let_lie(record, rank) else halves


cdef inline int thumb_card(const View* view) noexcept nogil:
    cdef const Table* table = &view.record.table
    cdef CardSet takers = capturing_choice(table, view.hand), left = view.hand
    cdef int card, cost, is_single, cheapest = 1 << 20
    if takers & of_rank(table.top) or (takers and is_worth_a_jack(view)):
        return lowest(takers)
    while left:
        card = lowest(left)
        is_single = count(view.hand & of_rank(rank_of(card))) == 1
        cost = (10 * is_single + danger(view, rank_of(card)) if table.pile
                else 10 * danger(view, rank_of(card)) + 4 * is_single)
        cost += card_points(card) + 1000 * (rank_of(card) == JACK)
        cheapest = min(cheapest, 64 * cost + card)
        left &= left - 1
    return cheapest & 63
