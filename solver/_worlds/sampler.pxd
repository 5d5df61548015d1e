# Worlds: ways to place the unseen cards that agree with all that a seat knows.

from libc.stdint cimport uint64_t

from pisti_fast._core.bitboard cimport JACK, NO_RANK, CardSet, bit, card_points, rank_of, set_points
from pisti_fast._core.random cimport Random, random_bits, take_below
from pisti_fast._core.rules cimport PLAYS
from pisti_fast._core.states cimport IN_PILE, View
from pisti_fast._core.table cimport Table, add_hidden_points

cdef struct Sampler:
    unsigned char pool[52]    # the unseen cards; first, so that world[-1] is readable
    # The world: world[ply] is a card of the hand that plays at `ply`. From world[PLAYS] on lie
    # the hidden cards that were not seen, then the missed cards in the order of Record.missed.
    unsigned char world[PLAYS + 52]
    unsigned char places[52]  # where in the world each draw goes
    int pool_size
    int hand_draws            # draws that fill the other hands of this deal, seat by seat
    int deal_draws            # those, and the hidden and missed cards
    int all_draws             # those, and the stock
    int hidden_draws
    const View* view


cdef void prepare_sampler(Sampler* sampler, const View* view) noexcept nogil


cdef inline void draw_one(Sampler* sampler, uint64_t* bits, int at, int size) noexcept nogil:
    cdef int other = at + take_below(bits, size - at)
    cdef unsigned char card = sampler.pool[other]
    sampler.pool[other] = sampler.pool[at]
    sampler.pool[at] = card
    sampler.world[sampler.places[at]] = card


cdef inline void draw(Sampler* sampler, Random* random, int first, int end) noexcept nogil:
    """Make draws `first` to `end` afresh, uniformly from what the earlier draws left."""
    cdef Random local = random[0]
    cdef uint64_t bits = random_bits(&local)
    cdef int size = sampler.pool_size, at = first, offset
    while at + 4 <= end:
        for offset in range(4):
            draw_one(sampler, &bits, at + offset, size)
        bits = random_bits(&local)
        at += 4
    while at < end:
        draw_one(sampler, &bits, at, size)
        at += 1
    random[0] = local


cdef inline CardSet world_hidden(const Sampler* sampler) noexcept nogil:
    cdef CardSet hidden = sampler.view.hidden
    cdef int at
    for at in range(sampler.hidden_draws):
        hidden |= bit(sampler.world[PLAYS + at])
    return hidden


cdef inline Table table_with_missed(const Sampler* sampler) noexcept nogil:
    """The table with the world's cards in place of those that were missed."""
    cdef Table table = sampler.view.record.table
    cdef const unsigned char* card = &sampler.world[PLAYS + sampler.hidden_draws]
    cdef int team, _
    for team in range(2):
        for _ in range(sampler.view.record.missed[team]):
            table.points[team] += card_points(card[0])
            card += 1
    if table.top == NO_RANK and table.pile and (table.pile == 1 or rank_of(card[0]) != JACK):
        table.top = rank_of(card[0])
    for _ in range(sampler.view.record.missed[IN_PILE]):
        table.pile_points += card_points(card[0])
        card += 1
    return table


cdef inline Table world_table(const Sampler* sampler) noexcept nogil:
    """The table with every card's points counted."""
    cdef Table table = table_with_missed(sampler)
    add_hidden_points(&table, &sampler.view.record.rules, set_points(world_hidden(sampler)))
    return table
