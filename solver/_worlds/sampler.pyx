"""Where the unseen cards can be."""

from libc.string cimport memcpy, memset

from pisti_fast._core.bitboard cimport CardSet, bit, count, list_cards, lowest
from pisti_fast._core.random cimport Random, random_below, random_card, seeded, shuffle, swap
from pisti_fast._core.rules cimport PLAYS, deal_length, deal_start, last_hand_plies
from pisti_fast._core.states cimport Record, View, pending_bottom
from solver._worlds.fillings cimport (
    MENDING_STEPS, find_filling, is_kept, limit_options, try_filling,
)
from solver._worlds.fit cimport choices, fits, gap_faults, lacks_need, last_hands, prepare_fit
from solver._worlds.narrowing cimport Narrowing, hand_faults, place_named

cdef enum:
    MOST_TRIES = 200  # for one world, before a walk takes their place
    WALK_STEPS = 400


cdef void prepare_sampler(
    Sampler* sampler, const View* view, const Narrowing* narrowing
) noexcept nogil:
    """Place the known cards, and plan the draws. The view must outlive the sampler.

    If no world fits, which `Worlds` tells beforehand, the cards are drawn freely.
    """
    cdef const Record* record = &view.record
    cdef int now = record.table.ply, players = record.rules.players
    cdef int deal_end = deal_start(&record.rules, now) + deal_length(&record.rules)
    cdef CardSet hand = view.hand, bottom = pending_bottom(record) & ~view.hand
    cdef int open_plies = PLAYS - (bottom != 0), draws = 0, ply, other, extra
    memset(sampler.world, 0, sizeof(sampler.world))
    sampler.view, sampler.narrowing = view, narrowing
    prepare_fit(&sampler.fit, view)
    sampler.pool_size = list_cards(sampler.fit.unseen, sampler.pool)
    if bottom:
        sampler.world[PLAYS - 1] = lowest(bottom)
    ply = now
    while hand:
        sampler.world[ply] = lowest(hand)
        hand &= hand - 1
        ply += players
    for other in range(1, 4):
        ply = now + other
        sampler.chair_draws[other - 1] = draws
        while other < players and ply < min(deal_end, open_plies):
            sampler.places[draws] = ply
            draws += 1
            ply += players
    sampler.hand_draws = sampler.chair_draws[3] = draws
    sampler.hidden_draws = record.hidden_count - count(view.hidden)
    for extra in range(sampler.hidden_draws + sampler.fit.gap_count):
        sampler.places[draws] = PLAYS + extra
        draws += 1
    sampler.deal_draws = draws
    for ply in range(deal_end, open_plies):
        sampler.places[draws] = ply
        draws += 1
    sampler.all_draws = draws
    sampler.is_bound = (
        sampler.fit.gap_count or sampler.fit.has_need or narrowing != NULL
    ) and start_fitting(sampler)


cdef bint start_fitting(Sampler* sampler) noexcept nogil:
    """Say whether any world fits. With gaps or what-ifs, the pool is left in such an order."""
    cdef Random random = seeded(0, 0)
    cdef unsigned char[52] order
    cdef int at, found = 0
    for at in range(sampler.all_draws):
        if sampler.places[at] < PLAYS and (
            last_hand_plies(&sampler.view.record.rules) >> sampler.places[at] & 1
        ):
            sampler.last_hand[found] = at
            found += 1
    sampler.made_from = -1
    if not find_filling(&sampler.fit, &order[first_gap(sampler)]):
        return False
    if sampler.narrowing != NULL:
        return find_narrowed(sampler, &random)
    if sampler.fit.gap_count:
        while not deal_around_gaps(sampler, &random, order, 0):
            pass
        adopt(sampler, order)
    return True


cdef inline int first_gap(const Sampler* sampler) noexcept nogil:
    return sampler.hand_draws + sampler.hidden_draws


cdef inline CardSet set_of(const unsigned char* cards, int first, int end) noexcept nogil:
    cdef CardSet found = 0
    cdef int at
    for at in range(first, end):
        found |= bit(cards[at])
    return found


cdef inline CardSet last_hand_in(const Sampler* sampler, const unsigned char* order) noexcept nogil:
    cdef CardSet last_hand = 0
    cdef int at
    for at in range(sampler.fit.last_hand_size):
        last_hand |= bit(order[sampler.last_hand[at]])
    return last_hand


cdef int what_if_faults(const Sampler* sampler, const unsigned char* order) noexcept nogil:
    cdef const int* begins = &sampler.chair_draws[0]
    cdef CardSet to_come = set_of(order, sampler.deal_draws, sampler.all_draws), hand
    cdef int faults = 0, chair
    for chair in range(3):
        hand = set_of(order, begins[chair], begins[chair + 1])
        faults += hand_faults(sampler.narrowing, chair, hand)
        to_come |= hand
    return faults + count(sampler.narrowing.out & ~to_come)


cdef bint order_fits(const Sampler* sampler, const unsigned char* order) noexcept nogil:
    return fits(&sampler.fit, &order[first_gap(sampler)], last_hand_in(sampler, order))


cdef void adopt(Sampler* sampler, const unsigned char* order) noexcept nogil:
    cdef int at
    memcpy(sampler.pool, order, sampler.pool_size)
    for at in range(sampler.all_draws):
        sampler.world[sampler.places[at]] = order[at]


cdef bint deal_around_gaps(
    const Sampler* sampler, Random* random, unsigned char* order, int first
) noexcept nogil:
    """With the gaps filled, shuffle the other draws from `first` on, and say whether all fits."""
    cdef CardSet placed = set_of(order, 0, first)
    cdef unsigned char[52] rest
    cdef int at, size
    placed |= set_of(order, first_gap(sampler), sampler.deal_draws)
    size = list_cards(sampler.fit.unseen & ~placed, rest)
    shuffle(random, rest, size, size)
    for at in range(first, sampler.pool_size):
        if not first_gap(sampler) <= at < sampler.deal_draws:
            size -= 1
            order[at] = rest[size]
    return order_fits(sampler, order)


cdef void walk(Sampler* sampler, Random* random, int first) noexcept nogil:
    """Exchange cards, up to four at a time, wherever the world still fits.

    Each step is as likely as its reverse, so a uniform world stays uniform.
    """
    cdef unsigned char[52] order
    cdef int size = sampler.pool_size - first, at, _step, _swap
    for _step in range(WALK_STEPS):
        memcpy(order, sampler.pool, sampler.pool_size)
        at = first + random_below(random, size)
        for _swap in range(1 + random_below(random, 3)):
            swap(order, at, first + random_below(random, size))
        if order_fits(sampler, order) and not (
            sampler.narrowing != NULL and what_if_faults(sampler, order)
        ):
            adopt(sampler, order)


cdef void draw_with_gaps(Sampler* sampler, Random* random, int first) noexcept nogil:
    """Make all draws from `first` on. The gaps go first, as few cards may fit them."""
    cdef CardSet cards = set_of(sampler.pool, first, sampler.pool_size)
    cdef int gap = max(0, first - first_gap(sampler)), _
    cdef unsigned char[52] order, limits
    memcpy(order, sampler.pool, sampler.pool_size)
    limit_options(&sampler.fit, gap, cards, limits)
    for _ in range(MOST_TRIES):
        if (try_filling(&sampler.fit, gap, cards, limits, random, &order[first_gap(sampler)])
                and deal_around_gaps(sampler, random, order, first)):
            adopt(sampler, order)
            return
    walk(sampler, random, first)


cdef void deal_into(
    unsigned char* order, int first, int end, CardSet named, CardSet* others, Random* random
) noexcept nogil:
    """Fill these draws with the cards named and with some of the others, in any order."""
    cdef int at = first + list_cards(named, &order[first])
    while at < end:
        order[at] = random_card(random, others[0])
        others[0] ^= bit(order[at])
        at += 1
    shuffle(random, &order[first], end - first, end - first)


cdef void deal_narrowed(
    const Sampler* sampler, Random* random, unsigned char* order, int first
) noexcept nogil:
    """Make the draws from `first` on as the what-ifs allow, with no regard to gaps."""
    cdef const Narrowing* narrowing = sampler.narrowing
    cdef const int* begins = &sampler.chair_draws[0]
    cdef CardSet rest = sampler.fit.unseen & ~narrowing.named, out
    cdef int stock = max(first, sampler.deal_draws), chair, size, at
    cdef unsigned char[52] cards
    cdef CardSet[4] places
    if first == 0:
        place_named(narrowing, random, places)
        for chair in range(3):
            deal_into(order, begins[chair], begins[chair + 1], places[chair], &rest, random)
        first = sampler.hand_draws
    rest = sampler.fit.unseen & ~set_of(order, 0, first)
    out = rest & narrowing.out
    size = list_cards(rest ^ out, cards)
    shuffle(random, cards, size, size)
    list_cards(out, &order[stock])
    for at in range(first, sampler.pool_size):
        if not stock <= at < stock + count(out):
            size -= 1
            order[at] = cards[size]
    if out:
        shuffle(random, &order[stock], sampler.all_draws - stock, sampler.all_draws - stock)


cdef void draw_narrowed(Sampler* sampler, Random* random, int first) noexcept nogil:
    cdef unsigned char[52] order
    cdef int _
    memcpy(order, sampler.pool, sampler.pool_size)
    for _ in range(0 if 0 < first < sampler.hand_draws else MOST_TRIES):
        deal_narrowed(sampler, random, order, first)
        if order_fits(sampler, order):
            adopt(sampler, order)
            return
    walk(sampler, random, first)


cdef bint find_narrowed(Sampler* sampler, Random* random) noexcept nogil:
    """Adopt some world that fits, by exchanging cards until no fault is left."""
    cdef unsigned char[52] order
    cdef int now = 1000, after, first = 0, second = 0, _
    deal_narrowed(sampler, random, order, 0)
    for _ in range(MENDING_STEPS):
        after = what_if_faults(sampler, order) + gap_faults(
            &sampler.fit, &order[first_gap(sampler)]) + lacks_need(
            &sampler.fit, &order[first_gap(sampler)], last_hand_in(sampler, order))
        if after == 0:
            adopt(sampler, order)
            return True
        if is_kept(now, after, random):
            now = after
        else:
            swap(order, first, second)
        first = random_below(random, sampler.pool_size)
        second = random_below(random, sampler.pool_size)
        swap(order, first, second)
    return False


cdef bint keeps_draws(const Sampler* sampler, const Random* random, int end) noexcept nogil:
    """Without gaps: whether to keep the draws up to `end`, by the chance that the rest will fit."""
    cdef CardSet held = 0, rest = set_of(sampler.pool, end, sampler.pool_size)
    cdef int at, lacking = sampler.fit.last_hand_size
    # A generator on the side, so that the draws are the free ones but for those thrown out.
    cdef Random aside = seeded(random.state, 0)
    for at in range(sampler.fit.last_hand_size):
        if sampler.last_hand[at] < end:
            held |= bit(sampler.pool[sampler.last_hand[at]])
            lacking -= 1
    return (random_below(&aside, choices(count(rest), lacking))
            < last_hands(&sampler.fit, held, rest, lacking))


cdef void draw_fitting(Sampler* sampler, Random* random, int first, int end) noexcept nogil:
    if sampler.fit.gap_count or sampler.narrowing != NULL:
        if first != sampler.made_from and first < end:
            if sampler.narrowing == NULL:
                draw_with_gaps(sampler, random, first)
            else:
                draw_narrowed(sampler, random, first)
        if first < end:
            sampler.made_from = end
        return
    draw_freely(sampler, random, first, end)
    while not keeps_draws(sampler, random, end):  # at least one try in five is kept
        draw_freely(sampler, random, first, end)
