# The worlds at the root of an ending: one for each layout, and their sums by who holds what.

from libc.string cimport memset

from pisti_fast._core.bitboard cimport CardSet, lowest
from solver._endings.idle_cards cimport idle_cards, merge_idle_plays
from solver._endings.nodes cimport Ending, World
from solver._endings.regrets cimport ANY_RANK, Ranks
from solver._endings.replies cimport ByType, Replies
from solver._ismcts.determinization cimport Determinizer, known_cards
from solver._ismcts.holdings cimport HoldingSums, WorldSums, add_sums
from solver._ismcts.inference cimport SeatLikelihoods
from solver._worlds.kinds cimport (
    Holding, cards_of, holding_of, kind_at, last_cards_of, rank_of_kind,
)
from solver._worlds.layouts cimport Layouts


cdef inline void add_by_ranks(HoldingSums* holdings, Ranks ranks, WorldSums sums) noexcept nogil:
    cdef unsigned int held
    cdef int chair
    add_sums(&holdings.all, sums)
    for chair in range(3):
        held = ranks.of_chair[chair] ^ 1 << ANY_RANK
        while held:
            add_sums(&holdings.holding[chair][lowest(held)], sums)
            held &= held - 1


cdef inline int ranks_in(Holding holding) noexcept nogil:
    cdef int ranks = 1 << ANY_RANK
    while holding:
        ranks |= 1 << rank_of_kind(kind_at(holding, 0))
        holding >>= 4
    return ranks


cdef inline void weigh_layouts(Replies replies, Layouts layouts, World* worlds) noexcept nogil:
    """Weight each layout by how well it explains the plays so far. The weights add up to 1."""
    cdef const Determinizer* determinizer = &replies.state.determinizer
    cdef const Ending* ending = replies.ending
    cdef const SeatLikelihoods* likelihoods
    cdef World* world
    cdef CardSet idle = idle_cards(&determinizer.turn.view.record) & ending.pool, cards
    cdef double total = 0
    cdef int at, chair, other, code, slot
    merge_idle_plays(idle, replies.plays_as_seen)
    memset(worlds, 0, layouts.size * sizeof(World))
    for chair in range(3):
        replies.first_types[chair] = <ByType*>determinizer.model.by_chair[chair].chances
    for at in range(layouts.size):
        world = &worlds[at]
        world.weight, world.layout = layouts.each[at].ways, at
        world.hands, world.face_down = layouts.each[at].hands, layouts.each[at].face_down
        world.hidden_points = layouts.each[at].hidden_points
        if not replies.face_down[world.face_down]:
            cards = last_cards_of(world.face_down, ending.pool)
            replies.face_down[world.face_down] = replies.state.turn.view.hidden | cards
            replies.face_down_as_seen[world.face_down] = holding_of(cards & ~idle)
        for other in range(determinizer.inference.seat_count):
            likelihoods = &determinizer.inference.seats[other]
            code = 0
            for slot in range(likelihoods.end_draw - likelihoods.first_draw):
                code = 16 * code + kind_at(world.hands[likelihoods.chair], slot)
            world.weight *= likelihoods.by_code[code]
            world.rows[likelihoods.chair] = likelihoods.row[code]
            replies.first_types[likelihoods.chair] = <ByType*>likelihoods.by_type
        for chair in range(3):
            if known_cards(determinizer, chair):
                world.hands[chair] = holding_of(
                    ending.bottom | cards_of(world.hands[chair], ending.pool, 0))
            world.ranks.of_chair[chair] = ranks_in(world.hands[chair])
        total += world.weight
    for at in range(layouts.size):
        worlds[at].weight /= total
