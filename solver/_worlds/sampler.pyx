"""Where the unseen cards can be."""

from libc.string cimport memcpy, memset

from pisti_fast._core.bitboard cimport CardSet, bit, count, list_cards, lowest
from pisti_fast._core.random cimport Random, random_below, seeded, shuffle, swap
from pisti_fast._core.rules cimport PLAYS, deal_length, deal_start, last_hand_plies
from pisti_fast._core.states cimport Record, View, pending_bottom
from solver._worlds.fillings cimport find_filling, limit_options, try_filling
from solver._worlds.fit cimport choices, fits, last_hands, prepare_fit

cdef enum:
    MOST_TRIES = 200  # for one world, before a walk takes their place
    WALK_STEPS = 400


cdef void prepare_sampler(Sampler* sampler, const View* view) noexcept nogil:
    """Place the known cards, and plan the draws. The view must outlive the sampler.

    If no world fits, which `checked` tells beforehand, the cards are drawn freely.
    """
    cdef const Record* record = &view.record
    cdef int now = record.table.ply, players = record.rules.players
    cdef int deal_end = deal_start(&record.rules, now) + deal_length(&record.rules)
    cdef CardSet hand = view.hand, bottom = pending_bottom(record) & ~view.hand
    cdef int open_plies = PLAYS - (bottom != 0), draws = 0, ply, other, extra
    memset(sampler.world, 0, sizeof(sampler.world))
    sampler.view = view
    prepare_fit(&sampler.fit, view)
    sampler.pool_size = list_cards(sampler.fit.unseen, sampler.pool)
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
    for extra in range(sampler.hidden_draws + sampler.fit.gap_count):
        sampler.places[draws] = PLAYS + extra
        draws += 1
    sampler.deal_draws = draws
    for ply in range(deal_end, open_plies):
        sampler.places[draws] = ply
        draws += 1
    sampler.all_draws = draws
    sampler.is_bound = (sampler.fit.gap_count or sampler.fit.has_need) and start_fitting(sampler)


cdef bint start_fitting(Sampler* sampler) noexcept nogil:
    """Say whether any world fits. With gaps the pool is from now on always in such an order."""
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


cdef bint order_fits(const Sampler* sampler, const unsigned char* order) noexcept nogil:
    cdef CardSet last_hand = 0
    cdef int at
    for at in range(sampler.fit.last_hand_size):
        last_hand |= bit(order[sampler.last_hand[at]])
    return fits(&sampler.fit, &order[first_gap(sampler)], last_hand)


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
        if order_fits(sampler, order):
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
    if sampler.fit.gap_count:
        if first != sampler.made_from and first < end:
            draw_with_gaps(sampler, random, first)
        if first < end:
            sampler.made_from = end
        return
    draw_freely(sampler, random, first, end)
    while not keeps_draws(sampler, random, end):  # at least one try in five is kept
        draw_freely(sampler, random, first, end)
