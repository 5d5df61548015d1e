# Worlds: ways to place the unseen cards that agree with all that a seat knows.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from pisti_fast._core.bitboard cimport CardSet, bit, set_points
from pisti_fast._core.random cimport Random, multiply, random_bits
from pisti_fast._core.rules cimport HAND_SIZE, HANDS, NO_SEAT, PLAYS, hand_index
from pisti_fast._core.states cimport Record, View
from pisti_fast._core.table cimport Table, add_hidden_points
from solver._worlds.fit cimport Fit, count_missed
from solver._worlds.narrowing cimport Narrowing

cdef struct Sampler:
    unsigned char pool[52]    # the unseen cards; first, so that world[-1] is readable
    # The world: world[ply] is a card of the hand that plays at `ply`. From world[PLAYS] on lie
    # the hidden cards that were not seen, then the missed cards in the order of play.
    unsigned char world[PLAYS + 52]
    unsigned char places[52]  # where in the world each draw goes
    int pool_size
    int hand_draws            # draws that fill the other hands of this deal, seat by seat
    int chair_draws[4]        # where each of those hands begins, and the last ends
    int deal_draws            # those, and the hidden and missed cards
    int all_draws             # those, and the stock
    int hidden_draws
    const View* view
    bint is_bound             # some ways to make the draws do not fit
    int made_from             # the draws from here on are made already, and not yet asked for
    unsigned char last_hand[HAND_SIZE]  # the draws that fill the dealer's last hand
    Fit fit
    const Narrowing* narrowing  # or NULL


cdef void prepare_sampler(
    Sampler* sampler, const View* view, const Narrowing* narrowing
) noexcept nogil
cdef void draw_fitting(Sampler* sampler, Random* random, int first, int end) noexcept nogil


cdef inline void draw_one(Sampler* sampler, uint64_t* bits, size_t at, size_t size) noexcept nogil:
    cdef unsigned char* pool = sampler.pool + at
    cdef uint64_t other
    bits[0] = multiply(bits[0], size - at, &other)  # as take_below
    cdef unsigned char card = pool[other]
    pool[other] = pool[0]
    pool[0] = card
    sampler.world[sampler.places[at]] = card


cdef inline void draw_freely(
    Sampler* sampler, Random* random, size_t first, size_t end
) noexcept nogil:
    cdef Random local = random[0]
    cdef uint64_t bits = random_bits(&local)
    cdef size_t size = sampler.pool_size, at = first, offset
    while at + 4 <= end:
        for offset in range(4):
            draw_one(sampler, &bits, at + offset, size)
        bits = random_bits(&local)
        at += 4
    while at < end:
        draw_one(sampler, &bits, at, size)
        at += 1
    random[0] = local


cdef inline void draw(Sampler* sampler, Random* random, int first, int end) noexcept nogil:
    """Make draws `first` to `end` afresh, uniformly over the worlds that fit and have the earlier
    draws. The later draws are spoiled.
    """
    if sampler.is_bound:
        draw_fitting(sampler, random, first, end)
    else:
        draw_freely(sampler, random, first, end)


cdef inline void world_hands(const Sampler* sampler, CardSet* hands) noexcept nogil:
    """The cards still to play, by hand_index."""
    cdef const Record* record = &sampler.view.record
    cdef int ply
    memset(hands, 0, HANDS * sizeof(CardSet))
    for ply in range(record.table.ply, PLAYS):
        hands[hand_index(&record.rules, ply)] |= bit(sampler.world[ply])


cdef inline CardSet world_hidden(const Sampler* sampler) noexcept nogil:
    cdef CardSet hidden = sampler.view.hidden
    cdef int at
    for at in range(sampler.hidden_draws):
        hidden |= bit(sampler.world[PLAYS + at])
    return hidden


cdef inline CardSet world_forgotten(const Sampler* sampler) noexcept nogil:
    """The world's cards that the seat missed or forgot, and any face-down ones already captured.

    If the draws leave any card over, they must all have been made.
    """
    cdef bint is_centre_taken = sampler.view.record.table.first_taker != NO_SEAT
    cdef CardSet cards = 0
    cdef int at
    for at in range(sampler.hand_draws + (0 if is_centre_taken else sampler.hidden_draws),
                    sampler.deal_draws):
        cards |= bit(sampler.pool[at])
    for at in range(sampler.all_draws, sampler.pool_size):
        cards |= bit(sampler.pool[at])
    return cards


cdef inline Table table_with_missed(const Sampler* sampler) noexcept nogil:
    """The table with the world's cards in place of those that were missed."""
    cdef Table table = sampler.view.record.table
    count_missed(&sampler.fit, &sampler.world[PLAYS + sampler.hidden_draws], &table)
    return table


cdef inline Table world_table(const Sampler* sampler) noexcept nogil:
    """The table with every card's points counted."""
    cdef Table table = table_with_missed(sampler)
    add_hidden_points(&table, &sampler.view.record.rules, set_points(world_hidden(sampler)))
    return table
