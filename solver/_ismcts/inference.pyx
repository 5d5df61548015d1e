"""Inference: weighting each world by how well it explains the cards played in this deal.

This is policy-based inference (Rebstock, Solinas, Buro and Sturtevant, 2019). A seat's plays depend
only on its own hand, so a world's likelihood is a product over seats. Each factor is tabulated
once, for every holding that the seat could have. Earlier deals tell only what type of player it
is, as all their cards have been seen.

Worlds are then drawn evenly, and the unlikely ones are thinned out (rejection control).
"""

from libc.string cimport memset

from pisti_fast._core.bitboard cimport CardSet, lowest
from pisti_fast._core.random cimport Random, random_unit
from pisti_fast._core.rules cimport (
    HAND_SIZE, HANDS, cards_held, hand_index, hand_size_at, seat_at, sees_hidden, side_at, side_of,
)
from pisti_fast._core.states cimport Record, View, pending_bottom, played_at
from solver._habits.decisions cimport blur_for, chance_of_play, manner_of
from solver._habits.opponent_model cimport SeatModel, TableModel
from solver._policy.cues cimport Cues, find_odds
from solver._policy.lanes cimport LANES, Lanes, hand_row, load_before_trail, observe_all, set_hidden
from solver._policy.network cimport Network, Weights
from solver._policy.player_types cimport TYPES, Cue, TypeInputs, draw_type, strangers
from solver._policy.rollout cimport read_cues
from solver._worlds.kinds cimport KINDS, kind_of
from solver._worlds.sampler cimport Sampler, draw

cdef enum:
    PILOT_WORLDS = 512  # drawn to set the threshold
    MOST_TRIES = 24     # about how many draws an accepted world may cost

# The least chance that a player lays some other card of the manner that their habits call for.
cdef float LEAST_BLUR = 0.13
cdef float UNLIKELY = 0.002  # a type of player with less chance than this is left out

# Holdings of one seat, waiting to be scored sixteen at a time.
cdef struct HoldingQueue:
    const Network* network
    const Sampler* sampler
    const SeatModel* seat_model
    TypeInputs type_inputs  # what the network is told on that seat's behalf
    SeatLikelihoods* likelihoods
    int seat
    int unknown                      # cards in a holding
    unsigned char by_kind[KINDS][4]  # the unseen cards
    int available[KINDS]             # how many of each kind are not yet in the holding
    unsigned char waiting[LANES][3]
    int waiting_count
    int stored                       # holdings so far


cdef inline void store(HoldingQueue* queue, int lane, float likelihood) noexcept nogil:
    """Store a holding under every order of its cards, so that look-ups need no sorting."""
    cdef int size = queue.unknown, rotation, at, forwards, backwards, kind
    for rotation in range(size):
        forwards = backwards = 0
        for at in range(size):
            kind = kind_of(queue.waiting[lane][(rotation + at) % size])
            forwards = 16 * forwards + kind
            backwards += kind << (4 * at)
        queue.likelihoods.by_code[forwards] = queue.likelihoods.by_code[backwards] = likelihood
        queue.likelihoods.row[forwards] = queue.likelihoods.row[backwards] = queue.stored
    queue.stored += 1


cdef void load_waiting(const HoldingQueue* queue, Lanes* lanes) noexcept nogil:
    """Go back to before the plays that are read, with a waiting holding in each lane."""
    cdef const Record* record = &queue.sampler.view.record
    cdef int ply = record.table.ply
    cdef int index = hand_index(&record.rules, ply) + queue.seat - seat_at(&record.rules, ply)
    cdef int row = HAND_SIZE * index, slot, lane, at
    cdef CardSet bottom = pending_bottom(record)
    load_before_trail(lanes, record)
    for lane in range(LANES):
        if sees_hidden(&record.rules, record.table.first_taker, queue.seat):
            set_hidden(lanes, lane, queue.sampler.view.hidden)
        for slot in range(queue.unknown):
            lanes.cards[row + slot][lane] = queue.waiting[lane % queue.waiting_count][slot]
        if bottom and index == HANDS - 1:
            lanes.cards[row + queue.unknown][lane] = lowest(bottom)
        # The cards played go last, latest first, so each is in the last slot when it is played.
        slot = cards_held(&record.rules, ply, index)
        for at in range(ply - 1, record.before_trail.ply - 1, -1):
            if seat_at(&record.rules, at) == queue.seat:
                lanes.cards[row + slot][lane] = played_at(record, at)
                slot += 1


cdef void weigh_play(
    const Lanes* lanes, const Cues* cues, const float* habits, float blur, float* likelihoods
) noexcept nogil:
    """Multiply in the chance of playing each hand's last card, which is the one that was played."""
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


cdef void score_waiting(HoldingQueue* queue) noexcept nogil:
    """Replay those plays for each waiting holding, as each type of player."""
    cdef const View* view = queue.sampler.view
    cdef const SeatModel* seat_model = queue.seat_model
    cdef const float* chances = &seat_model.chances[0]
    cdef const TypeInputs* type_inputs = NULL
    cdef float[TYPES][LANES] by_type
    cdef float likelihood, blur
    cdef Lanes lanes
    cdef Cues cues
    cdef int lane, at, type_
    load_waiting(queue, &lanes)
    for type_ in range(TYPES):
        for lane in range(LANES):
            by_type[type_][lane] = chances[type_] * (chances[type_] > UNLIKELY)
        if by_type[type_][0] and seat_model.habits[type_][<int>Cue.SCORE]:
            type_inputs = &queue.type_inputs
    for at in range(view.record.before_trail.ply, view.record.table.ply):
        if seat_at(&lanes.rules, at) == queue.seat:
            read_cues(queue.network, &lanes, type_inputs, &cues)
            blur = max(LEAST_BLUR, blur_for(&lanes, queue.seat, &view.record, view.hidden))
            for type_ in range(TYPES):
                if by_type[type_][0]:
                    weigh_play(&lanes, &cues, seat_model.habits[type_], blur, by_type[type_])
        observe_all(&lanes, played_at(&view.record, at))
    for lane in range(queue.waiting_count):
        likelihood = 0
        for type_ in range(TYPES):
            queue.likelihoods.by_type[queue.stored][type_] = by_type[type_][lane]
            likelihood += by_type[type_][lane]
        store(queue, lane, likelihood)
    queue.waiting_count = 0


cdef void list_holdings(
    HoldingQueue* queue, int filled, int so_far, int least_kind
) noexcept nogil:
    """Queue every holding that begins with the `filled` cards of `so_far`, a byte each."""
    cdef int kind, at, card
    if filled == queue.unknown:
        for at in range(3):
            queue.waiting[queue.waiting_count][at] = (so_far >> (8 * at)) & 255
        queue.waiting_count += 1
        if queue.waiting_count == LANES:
            score_waiting(queue)
        return
    for kind in range(least_kind, KINDS):
        if queue.available[kind]:
            queue.available[kind] -= 1
            card = queue.by_kind[kind][queue.available[kind]]
            list_holdings(queue, filled + 1, so_far << 8 | card, kind)
            queue.available[kind] += 1


cdef inline int code_of(const SeatLikelihoods* likelihoods, const Sampler* sampler) noexcept nogil:
    cdef int at, code = 0
    for at in range(likelihoods.first_draw, likelihoods.end_draw):
        code = 16 * code + kind_of(sampler.pool[at])
    return code


cdef inline float draw_hands(
    const Inference* inference, Sampler* sampler, Random* random
) noexcept nogil:
    """Draw the other hands evenly, and give their likelihood."""
    cdef float likelihood = 1
    cdef const SeatLikelihoods* likelihoods
    cdef int at
    draw(sampler, random, 0, sampler.hand_draws)
    for at in range(inference.seat_count):
        likelihoods = &inference.seats[at]
        likelihood *= likelihoods.by_code[code_of(likelihoods, sampler)]
    return likelihood


cdef void set_threshold(Inference* inference, Sampler* sampler, Random* random) noexcept nogil:
    """Set it to about the likelihood of a typical likely world, unless too few would pass."""
    cdef double total = 0, squares = 0, likelihood
    cdef int _
    if inference.seat_count == 0:
        return
    for _ in range(PILOT_WORLDS):
        likelihood = draw_hands(inference, sampler, random)
        total += likelihood
        squares += likelihood * likelihood
    inference.threshold = min(squares / total, MOST_TRIES * total / PILOT_WORLDS)


cdef void tabulate_likelihoods(
    Inference* inference, Sampler* sampler, Weights network, const TableModel* model
) noexcept nogil:
    cdef const Record* record = &sampler.view.record
    cdef int players = record.rules.players, other, at, kind, first_draw, end_draw = 0
    cdef int ours = side_at(&record.rules, record.table.ply)
    cdef HoldingQueue queue
    memset(&queue, 0, sizeof(HoldingQueue))
    queue.network = &network.c
    queue.sampler = sampler
    for at in range(sampler.pool_size):
        kind = kind_of(sampler.pool[at])
        queue.by_kind[kind][queue.available[kind]] = sampler.pool[at]
        queue.available[kind] += 1
    inference.seat_count = 0
    for other in range(1, players):
        queue.seat = seat_at(&record.rules, record.table.ply + other)
        queue.seat_model = &model.by_chair[other - 1]
        queue.type_inputs = (model.type_inputs[1] if side_of(&record.rules, queue.seat) == ours
                             else strangers(&network.types))
        queue.stored = 0
        first_draw = end_draw
        while (end_draw < sampler.hand_draws
               and seat_at(&record.rules, sampler.places[end_draw]) == queue.seat):
            end_draw += 1
        queue.unknown = end_draw - first_draw
        if queue.unknown == 0 or record.table.ply + other - players < record.before_trail.ply:
            continue  # it holds nothing unknown, or has not been seen to play
        queue.likelihoods = &inference.seats[inference.seat_count]
        queue.likelihoods.chair = other - 1
        queue.likelihoods.first_draw = first_draw
        queue.likelihoods.end_draw = end_draw
        inference.seat_count += 1
        list_holdings(&queue, 0, 0, 0)
        if queue.waiting_count:
            score_waiting(&queue)


cdef float draw_likely_hands(
    const Inference* inference, Sampler* sampler, Random* random
) noexcept nogil:
    """Make the sampler's hand draws, and return the world's weight, which is at least 1.

    No likelihood is zero, so this ends however oddly the others have played.
    """
    cdef float likelihood
    while True:
        likelihood = draw_hands(inference, sampler, random)
        if inference.seat_count == 0:
            return 1
        if likelihood >= inference.threshold * random_unit(random):
            return max(1, likelihood / inference.threshold)


cdef void draw_types(
    const Inference* inference, const Sampler* sampler, const TableModel* model, Random* random,
    int* types,
) noexcept nogil:
    cdef const float* odds[3]
    cdef const SeatLikelihoods* likelihoods
    cdef int chair, at, row
    for chair in range(3):
        odds[chair] = &model.by_chair[chair].chances[0]
    for at in range(inference.seat_count):
        likelihoods = &inference.seats[at]
        row = likelihoods.row[code_of(likelihoods, sampler)]
        odds[likelihoods.chair] = likelihoods.by_type[row]
    for chair in range(sampler.view.record.rules.players - 1):
        types[chair] = draw_type(odds[chair], random)
