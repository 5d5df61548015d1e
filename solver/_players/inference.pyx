"""Weighting worlds by how well they explain the cards played in this deal.

A seat's plays depend only on its own hand, so the likelihood of a world is a product over seats,
and each factor is tabulated once for every holding that the seat could have. Earlier deals tell
only what sort of player it is, as all their cards have been seen.
"""

from libc.string cimport memset

from pisti_fast._core.bitboard cimport CardSet, lowest
from pisti_fast._core.random cimport Random, random_unit
from pisti_fast._core.rules cimport (
    HAND_SIZE, HANDS, cards_held, hand_index, seat_at, sees_hidden, side_at, side_of,
)
from pisti_fast._core.states cimport Record, pending_bottom, played_at
from solver._players.habits cimport SORTS, Habits, Leeway, chance_of_play, kind_of, style_of
from solver._policy.lanes cimport LANES, Lanes, load_before_trail, observe_all, set_hidden
from solver._policy.network cimport Network, Scores
from solver._policy.rollout cimport Styles, in_every_lane, score_cards
from solver._worlds.sampler cimport Sampler, draw

cdef enum:
    KINDS = 15
    PILOT_WORLDS = 512
    MOST_TRIES = 16  # about how many draws an accepted world may cost

cdef float UNLIKELY = 0.03  # a sort of player with less chance than this is not worth a replay

# Holdings of one seat, waiting to be scored sixteen at a time.
cdef struct Hearing:
    const Network* network
    const Sampler* sampler
    float sorts[SORTS]                  # the chance that the seat is of each
    Leeway leeway
    Witness* witness
    int seat
    int unknown                         # cards in a holding
    unsigned char by_kind[KINDS][4]     # the unseen cards
    int available[KINDS]
    unsigned char waiting[LANES][3]
    int waiting_count


cdef inline void store(Hearing* hearing, int lane, float likelihood) noexcept nogil:
    """File a holding under every order of its cards, so that look-ups need no sorting."""
    cdef int size = hearing.unknown, turn, at, forwards, backwards, kind
    for turn in range(size):
        forwards = backwards = 0
        for at in range(size):
            kind = kind_of(hearing.waiting[lane][(turn + at) % size])
            forwards = 16 * forwards + kind
            backwards += kind << (4 * at)
        hearing.witness.likelihood[forwards] = hearing.witness.likelihood[backwards] = likelihood


cdef void load_waiting(const Hearing* hearing, Lanes* lanes) noexcept nogil:
    """Go back to the trail's origin, with a waiting holding in each lane."""
    cdef const Record* record = &hearing.sampler.view.record
    cdef int ply = record.table.ply
    cdef int index = hand_index(&record.rules, ply) + hearing.seat - seat_at(&record.rules, ply)
    cdef int row = HAND_SIZE * index, slot, lane, at
    cdef CardSet bottom = pending_bottom(record)
    load_before_trail(lanes, record)
    for lane in range(LANES):
        if sees_hidden(&record.rules, record.table.first_taker, hearing.seat):
            set_hidden(lanes, lane, hearing.sampler.view.hidden)
        for slot in range(hearing.unknown):
            lanes.cards[row + slot][lane] = hearing.waiting[lane % hearing.waiting_count][slot]
        if bottom and index == HANDS - 1:
            lanes.cards[row + hearing.unknown][lane] = lowest(bottom)
        # The cards played go last, latest first, so each is in the last slot when it is played.
        slot = cards_held(&record.rules, ply, index)
        for at in range(ply - 1, record.before_trail.ply - 1, -1):
            if seat_at(&record.rules, at) == hearing.seat:
                lanes.cards[row + slot][lane] = played_at(record, at)
                slot += 1


cdef void score_waiting(Hearing* hearing) noexcept nogil:
    """Replay the trail for each waiting holding, as each sort of player."""
    cdef const Record* record = &hearing.sampler.view.record
    cdef float[SORTS][LANES] by_sort
    cdef float likelihood
    cdef Styles styles
    cdef Scores scores
    cdef Lanes lanes
    cdef int lane, at, sort
    load_waiting(hearing, &lanes)
    for sort in range(SORTS):
        for lane in range(LANES):
            by_sort[sort][lane] = hearing.sorts[sort] if hearing.sorts[sort] > UNLIKELY else 0
    for at in range(record.before_trail.ply, record.table.ply):
        for sort in range(SORTS):
            if seat_at(&record.rules, lanes.ply) == hearing.seat and by_sort[sort][0]:
                styles = in_every_lane(style_of(sort))
                score_cards(hearing.network, &lanes, &styles, &scores)
                for lane in range(hearing.waiting_count):
                    by_sort[sort][lane] *= chance_of_play(
                        &lanes, &scores, lane, sort, hearing.leeway)
        observe_all(&lanes, played_at(record, at))
    for lane in range(hearing.waiting_count):
        likelihood = 0
        for sort in range(SORTS):
            likelihood += by_sort[sort][lane]
        store(hearing, lane, likelihood)
    hearing.waiting_count = 0


cdef void list_holdings(Hearing* hearing, int filled, int holding, int least_kind) noexcept nogil:
    """`holding` has the `filled` cards chosen so far, a byte each."""
    cdef int kind, at, card
    if filled == hearing.unknown:
        for at in range(3):
            hearing.waiting[hearing.waiting_count][at] = (holding >> (8 * at)) & 255
        hearing.waiting_count += 1
        if hearing.waiting_count == LANES:
            score_waiting(hearing)
        return
    for kind in range(least_kind, KINDS):
        if hearing.available[kind]:
            hearing.available[kind] -= 1
            card = hearing.by_kind[kind][hearing.available[kind]]
            list_holdings(hearing, filled + 1, holding << 8 | card, kind)
            hearing.available[kind] += 1


cdef inline float holding_likelihood(const Witness* witness, const Sampler* sampler) noexcept nogil:
    cdef int at, holding = 0
    for at in range(witness.first_draw, witness.end_draw):
        holding = 16 * holding + kind_of(sampler.pool[at])
    return witness.likelihood[holding]


cdef inline float draw_hands(
    const Inference* inference, Sampler* sampler, Random* random
) noexcept nogil:
    cdef float likelihood = 1
    cdef int at
    draw(sampler, random, 0, sampler.hand_draws)
    for at in range(inference.witness_count):
        likelihood *= holding_likelihood(&inference.witnesses[at], sampler)
    return likelihood


cdef void set_threshold(Inference* inference, Sampler* sampler, Random* random) noexcept nogil:
    """Thin to about the likelihood of a typical likely world, if that is not too dear."""
    cdef double total = 0, squares = 0, likelihood
    cdef int _
    for _ in range(PILOT_WORLDS):
        likelihood = draw_hands(inference, sampler, random)
        total += likelihood
        squares += likelihood * likelihood
    inference.threshold = min(squares / total, MOST_TRIES * total / PILOT_WORLDS)


cdef void weigh_holdings(
    Inference* inference, Sampler* sampler, const Network* network, const Habits* habits,
    Leeway leeway, Random* random,
) noexcept nogil:
    cdef const Record* record = &sampler.view.record
    cdef int players = record.rules.players, other, at, kind, first_draw, end_draw = 0
    cdef int ours = side_at(&record.rules, record.table.ply)
    cdef Hearing hearing
    memset(&hearing, 0, sizeof(Hearing))
    hearing.network = network
    hearing.sampler = sampler
    hearing.leeway = leeway
    for at in range(sampler.pool_size):
        kind = kind_of(sampler.pool[at])
        hearing.by_kind[kind][hearing.available[kind]] = sampler.pool[at]
        hearing.available[kind] += 1
    inference.witness_count = 0
    for other in range(1, players):
        hearing.seat = seat_at(&record.rules, record.table.ply + other)
        for at in range(SORTS):
            hearing.sorts[at] = habits.by_side[side_of(&record.rules, hearing.seat) != ours][at]
        first_draw = end_draw
        while (end_draw < sampler.hand_draws
               and seat_at(&record.rules, sampler.places[end_draw]) == hearing.seat):
            end_draw += 1
        hearing.unknown = end_draw - first_draw
        if hearing.unknown == 0 or record.table.ply + other - players < record.before_trail.ply:
            continue  # it holds nothing unknown, or has not been seen to play
        hearing.witness = &inference.witnesses[inference.witness_count]
        hearing.witness.first_draw = first_draw
        hearing.witness.end_draw = end_draw
        inference.witness_count += 1
        list_holdings(&hearing, 0, 0, 0)
        if hearing.waiting_count:
            score_waiting(&hearing)
    if inference.witness_count:
        set_threshold(inference, sampler, random)


cdef float draw_likely_hands(
    const Inference* inference, Sampler* sampler, Random* random
) noexcept nogil:
    """Make the sampler's hand draws, and return the world's weight, which is at least 1.

    No likelihood is zero, so this ends however oddly the others have played.
    """
    cdef float likelihood
    while True:
        likelihood = draw_hands(inference, sampler, random)
        if inference.witness_count == 0:
            return 1
        if likelihood >= inference.threshold * random_unit(random):
            return max(1, likelihood / inference.threshold)
