"""Where the unseen cards can be."""

from libc.string cimport memset

from pisti_fast._core.bitboard cimport CardSet, count, list_cards, lowest
from pisti_fast._core.rules cimport PLAYS, deal_length, deal_start
from pisti_fast._core.states cimport Record, View, pending_bottom, unseen


cdef void prepare_sampler(Sampler* sampler, const View* view) noexcept nogil:
    """Place the known cards, and plan the draws. The view must outlive the sampler."""
    cdef const Record* record = &view.record
    cdef int now = record.table.ply, players = record.rules.players
    cdef int deal_end = deal_start(&record.rules, now) + deal_length(&record.rules)
    cdef CardSet hand = view.hand, bottom = pending_bottom(record) & ~view.hand
    cdef int open_plies = PLAYS - (bottom != 0), draws = 0, ply, other, extra
    memset(sampler.world, 0, sizeof(sampler.world))
    sampler.view = view
    sampler.pool_size = list_cards(unseen(view), sampler.pool)
    if bottom:
        sampler.world[PLAYS - 1] = lowest(bottom)
    ply = now
    while hand:
        sampler.world[ply] = lowest(hand)
        hand &= hand - 1
        ply += players
    for other in range(1, players):
        ply = now + other
        while ply < min(deal_end, open_plies):
            sampler.places[draws] = ply
            draws += 1
            ply += players
    sampler.hand_draws = draws
    sampler.hidden_draws = record.hidden_count - count(view.hidden)
    for extra in range(
        sampler.hidden_draws + record.missed[0] + record.missed[1] + record.missed[2]
    ):
        sampler.places[draws] = PLAYS + extra
        draws += 1
    sampler.deal_draws = draws
    for ply in range(deal_end, open_plies):
        sampler.places[draws] = ply
        draws += 1
    sampler.all_draws = draws
