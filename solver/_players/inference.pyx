"""Weighting worlds by how well they explain the cards played in this deal.

A seat's plays depend only on its own hand, so the likelihood of a world is a product over seats,
and each factor is tabulated once for every holding that the seat could have. Earlier deals tell
only what sort of player it is, as all their cards have been seen.
"""

from libc.string cimport memset

from pisti_fast._core.bitboard cimport CardSet, lowest
from pisti_fast._core.random cimport Random, random_unit
from pisti_fast._core.rules cimport (
    HAND_SIZE, HANDS, cards_held, hand_index, hand_size_at, seat_at, sees_hidden, side_at, side_of,
)
from pisti_fast._core.states cimport Record, View, pending_bottom, played_at
from solver._habits.choices cimport blur_for, chance_of_play, manner_of
from solver._habits.impressions cimport Picture, Portrait
from solver._policy.cues cimport Cues, find_odds
from solver._policy.lanes cimport (
    LANES, Lanes, hand_row, load_before_trail, observe_all, set_hidden,
)
from solver._policy.network cimport Network, Weights
from solver._policy.rollout cimport read_cues
from solver._policy.sorts cimport SORTS, Company, Cue, draw_sort, strangers
from solver._worlds.kinds cimport KINDS, kind_of
from solver._worlds.sampler cimport Sampler, draw

cdef enum:
    PILOT_WORLDS = 512
    MOST_TRIES = 24  # about how many draws an accepted world may cost

cdef float LEAST_BLUR = 0.13  # nobody keeps to a sort as strictly as any fit of it says
cdef float UNLIKELY = 0.002  # a sort of player with less chance than this is not worth a replay

# Holdings of one seat, waiting to be scored sixteen at a time.
cdef struct Hearing:
    const Network* network
    const Sampler* sampler
    const Portrait* portrait
    Company company                     # what the network is told on that seat's behalf
    Witness* witness
    int seat
    int unknown                         # cards in a holding
    unsigned char by_kind[KINDS][4]     # the unseen cards
    int available[KINDS]
    unsigned char waiting[LANES][3]
    int waiting_count
    int filed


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
        hearing.witness.holding[forwards] = hearing.witness.holding[backwards] = hearing.filed
    hearing.filed += 1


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


cdef void weigh_play(
    const Lanes* lanes, const Cues* cues, const float* habits, float blur, float* likelihoods
) noexcept nogil:
    """Multiply in the chance that each hand's last card, or one like it, is played."""
    cdef int row = hand_row(lanes), size = hand_size_at(&lanes.rules, lanes.ply), slot, lane
    cdef int played = lanes.cards[row + size - 1][0], top = lanes.top[0], is_alike, is_akin
    cdef float[4][LANES] by_slot
    cdef float[LANES] total, alike, akin
    cdef int[LANES] alike_count, akin_count
    cdef float odds
    for lane in range(LANES):
        total[lane] = alike[lane] = akin[lane] = alike_count[lane] = akin_count[lane] = 0
    find_odds(cues, habits, size, by_slot[0])
    for slot in range(size):
        for lane in range(LANES):
            odds = by_slot[slot][lane]
            is_alike = kind_of(lanes.cards[row + slot][lane]) == kind_of(played)
            is_akin = manner_of(lanes.cards[row + slot][lane], top) == manner_of(played, top)
            total[lane] += odds
            alike[lane] += odds * is_alike
            akin[lane] += odds * is_akin
            alike_count[lane] += is_alike
            akin_count[lane] += is_akin
    for lane in range(LANES):
        likelihoods[lane] *= chance_of_play(
            alike[lane] / total[lane], akin[lane] / total[lane], alike_count[lane],
            akin_count[lane], size, blur)


cdef void score_waiting(Hearing* hearing) noexcept nogil:
    """Replay the trail for each waiting holding, as each sort of player."""
    cdef const View* view = hearing.sampler.view
    cdef const Portrait* portrait = hearing.portrait
    cdef const Company* company = NULL
    cdef float[SORTS][LANES] by_sort
    cdef float likelihood, blur
    cdef Lanes lanes
    cdef Cues cues
    cdef int lane, at, sort
    load_waiting(hearing, &lanes)
    for sort in range(SORTS):
        for lane in range(LANES):
            by_sort[sort][lane] = portrait.chances[sort] * (portrait.chances[sort] > UNLIKELY)
        if by_sort[sort][0] and portrait.habits[sort][<int>Cue.SCORE]:
            company = &hearing.company
    for at in range(view.record.before_trail.ply, view.record.table.ply):
        if seat_at(&lanes.rules, at) == hearing.seat:
            read_cues(hearing.network, &lanes, company, &cues)
            blur = max(LEAST_BLUR, blur_for(&lanes, hearing.seat, &view.record, view.hidden))
            for sort in range(SORTS):
                if by_sort[sort][0]:
                    weigh_play(&lanes, &cues, portrait.habits[sort], blur, by_sort[sort])
        observe_all(&lanes, played_at(&view.record, at))
    for lane in range(hearing.waiting_count):
        likelihood = 0
        for sort in range(SORTS):
            hearing.witness.by_sort[hearing.filed][sort] = by_sort[sort][lane]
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


cdef inline int code_of(const Witness* witness, const Sampler* sampler) noexcept nogil:
    cdef int at, code = 0
    for at in range(witness.first_draw, witness.end_draw):
        code = 16 * code + kind_of(sampler.pool[at])
    return code


cdef inline float draw_hands(
    const Inference* inference, Sampler* sampler, Random* random
) noexcept nogil:
    cdef float likelihood = 1
    cdef const Witness* witness
    cdef int at
    draw(sampler, random, 0, sampler.hand_draws)
    for at in range(inference.witness_count):
        witness = &inference.witnesses[at]
        likelihood *= witness.likelihood[code_of(witness, sampler)]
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
    Inference* inference, Sampler* sampler, Weights weights, const Picture* picture, Random* random
) noexcept nogil:
    cdef const Record* record = &sampler.view.record
    cdef int players = record.rules.players, other, at, kind, first_draw, end_draw = 0
    cdef int ours = side_at(&record.rules, record.table.ply)
    cdef Hearing hearing
    memset(&hearing, 0, sizeof(Hearing))
    hearing.network = &weights.c
    hearing.sampler = sampler
    for at in range(sampler.pool_size):
        kind = kind_of(sampler.pool[at])
        hearing.by_kind[kind][hearing.available[kind]] = sampler.pool[at]
        hearing.available[kind] += 1
    inference.witness_count = 0
    for other in range(1, players):
        hearing.seat = seat_at(&record.rules, record.table.ply + other)
        hearing.portrait = &picture.by_chair[other - 1]
        hearing.company = (picture.company[1] if side_of(&record.rules, hearing.seat) == ours
                           else strangers(&weights.sorts))
        hearing.filed = 0
        first_draw = end_draw
        while (end_draw < sampler.hand_draws
               and seat_at(&record.rules, sampler.places[end_draw]) == hearing.seat):
            end_draw += 1
        hearing.unknown = end_draw - first_draw
        if hearing.unknown == 0 or record.table.ply + other - players < record.before_trail.ply:
            continue  # it holds nothing unknown, or has not been seen to play
        hearing.witness = &inference.witnesses[inference.witness_count]
        hearing.witness.chair = other - 1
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


cdef void draw_sorts(
    const Inference* inference, const Sampler* sampler, const Picture* picture, Random* random,
    int* sorts,
) noexcept nogil:
    cdef const float* odds[3]
    cdef const Witness* witness
    cdef int chair, at
    for chair in range(3):
        odds[chair] = &picture.by_chair[chair].chances[0]
    for at in range(inference.witness_count):
        witness = &inference.witnesses[at]
        odds[witness.chair] = witness.by_sort[witness.holding[code_of(witness, sampler)]]
    for chair in range(sampler.view.record.rules.players - 1):
        sorts[chair] = draw_sort(odds[chair], random)
