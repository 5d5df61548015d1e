"""Single-observer ISMCTS as Cowling, Powley and Whitehouse describe it (2012).

Uniform worlds, one branch a card, UCB1 with availability counts, random rollouts. A world puts each
hand in a random order, so playing on in that order is the random rollout, and taking the first
untried card is a random expansion.
"""

cimport cython
from libc.math cimport sqrt
from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

from pisti_fast._core.bitboard cimport bit, count
from pisti_fast._core.random cimport random_bits, swap, take_below
from pisti_fast._core.rules cimport (
    HANDS, MOST_SIDES, PLAYS, Rules, cards_held, hand_size_at, side_at,
)
from pisti_fast._core.states cimport pending_bottom
from pisti_fast._core.table cimport Table, margin
from solver._ismcts.baselines.sequence cimport play_sequence
from solver._ismcts.baselines.ucb_tree cimport (
    Children, Node, UcbTree, clear_tree, is_full, new_children, new_node,
)
from solver._ismcts.match_equity cimport POINTS_PER_WIN, match_chance
from solver._ismcts.searcher cimport Searcher
from solver._ismcts.statistics cimport POINTS, WIN, add_sample
from solver._players.player cimport Turn
from solver._runtime.maths cimport log
from solver._worlds.narrowing cimport narrowing_of
from solver._worlds.sampler cimport Sampler, draw, draw_freely, prepare_sampler, world_table


cdef extern from "<math.h>" nogil:
    float sqrtf(float x) noexcept

cdef enum:
    EXPLORATION = 20      # points
    TABULATED = 16384
    DRAWS_A_STEP = 12     # of the next world, made while a step down the tree waits on memory
    POLL_EVERY = 256      # iterations
    MOST_VISITS = 2000000000

cdef float[TABULATED] BONUS    # by availability
cdef float[TABULATED] INVERSE_ROOT  # by visits


cdef float exact_bonus(uint32_t available) noexcept nogil:
    return <float>(EXPLORATION * sqrt(log(available)))


cdef void fill_tables() noexcept:
    cdef int times
    for times in range(1, TABULATED):
        BONUS[times], INVERSE_ROOT[times] = exact_bonus(times), 1 / sqrtf(times)


fill_tables()


cdef inline size_t select(
    char* block, const Children* children, const unsigned char* hand, const size_t size,
    size_t step, const bint is_tabulated,
) noexcept nogil:
    """Count the cards as available; return the offset of an untried one, or of the best."""
    cdef size_t at, chosen = 0
    cdef float bound, best = 0
    cdef Node* child
    (<Node*>block).available = 0
    for at in range(size):
        child = <Node*>(block + children.by_card[hand[at * step]])
        child.available += 1
        bound = child.mean + child.inverse_root * (
            BONUS[child.available] if is_tabulated or child.available < TABULATED
            else exact_bonus(child.available))
        chosen = max(chosen, at * step & -<size_t>(bound > best))
        best = bound if at == 0 else max(best, bound)
    return chosen


@cython.final
cdef class Textbook(Searcher):
    cdef UcbTree tree
    cdef Children* root
    cdef Sampler sampler

    def __cinit__(self, size_t memory):
        """The tree stops growing at `memory` bytes."""
        self.tree.size = max(<size_t>4096, min(<size_t>1 << 31, memory)) & ~<size_t>63
        self.tree.block = <char*>malloc(self.tree.size)
        if self.tree.block == NULL:
            raise MemoryError

    def __dealloc__(self):
        free(self.tree.block)

    cdef void prepare(self) noexcept nogil:
        self.root = clear_tree(&self.tree)
        self.set_choices(self.turn.view.hand)
        self.stats.by_visits = True
        prepare_sampler(&self.sampler, &self.turn.view, narrowing_of(self.what_ifs))
        draw(&self.sampler, &self.turn.random, 0, self.sampler.all_draws)

    cdef bint search(self) noexcept nogil:
        cdef Turn* turn = self.turn
        cdef Children* root = self.root
        cdef long long _
        while True:
            for _ in range(max(1, min(<long long>POLL_EVERY,
                                      self.max_iterations - self.stats.iterations))):
                iterate(self, turn, &self.sampler, root)
            if self.is_spent() or self.stats.iterations > MOST_VISITS:
                return True
            if self.is_slice_over():
                return False


cdef inline void mix_known_cards(Turn* turn, unsigned char* order) noexcept nogil:
    """The sampler leaves our own hand sorted and the bottom card last."""
    cdef const Rules* rules = &turn.view.record.rules
    cdef int ply = turn.view.record.table.ply, step = rules.players, at
    cdef uint64_t bits = random_bits(&turn.random)
    for at in range(1, hand_size_at(rules, ply)):
        swap(order, ply + at * step, ply + take_below(&bits, at + 1) * step)
    if pending_bottom(&turn.view.record):
        at = take_below(&bits, cards_held(rules, ply, HANDS - 1))
        swap(order, PLAYS - 1, PLAYS - 1 - at * step)


cdef inline size_t descend(
    UcbTree* tree, Children* children, long long visits, Turn* turn, Sampler* sampler,
    unsigned char* order, Node** path,
) noexcept nogil:
    """Put the tree's cards first in `order`, and return the path's length. Draw the next world."""
    cdef const Rules* rules = &turn.view.record.rules
    cdef size_t depth = 0, drawn = 0, free_draws = 0 if sampler.is_bound else sampler.all_draws
    cdef size_t step = rules.players, size, at, card
    cdef char* block = tree.block
    cdef bint is_tabulated = visits + 1 < TABULATED  # a card is available at most once a visit
    cdef int ply
    cdef Node* node
    for ply in range(turn.view.record.table.ply, PLAYS):
        size = hand_size_at(rules, ply)
        if size == 4 and is_tabulated:  # as constants, so that the loops unroll
            at = select(block, children, &order[ply], 4, step, True)
        elif size == 3 and is_tabulated:
            at = select(block, children, &order[ply], 3, step, True)
        else:
            at = select(block, children, &order[ply], size, step, False)
        if drawn + DRAWS_A_STEP <= free_draws:
            draw_freely(sampler, &turn.random, drawn, drawn + DRAWS_A_STEP)
            drawn += DRAWS_A_STEP
        card = order[ply + at]
        order[ply + at], order[ply] = order[ply], card
        if children.by_card[card] == 0:
            if not is_full(tree):
                path[depth] = new_node(tree, children, card)
                depth += 1
            break
        node = path[depth] = <Node*>(block + children.by_card[card])
        depth += 1
        if node.children == NULL:
            if is_full(tree) or ply + 1 == PLAYS:
                break
            node.children = new_children(tree)
        children = node.children
        is_tabulated = node.visits + 1 < TABULATED
    draw(sampler, &turn.random, drawn, sampler.all_draws)
    return depth


cdef inline void iterate(
    Textbook self, Turn* turn, Sampler* sampler, Children* root
) noexcept nogil:
    cdef const Rules* rules = &turn.view.record.rules
    cdef Table table = world_table(sampler)
    cdef unsigned char[PLAYS + 16] padded
    cdef unsigned char* order = &padded[16]
    cdef Node* path[PLAYS]
    cdef Node* node
    cdef size_t depth, at, choice, side = side_at(rules, table.ply), sides = rules.sides
    cdef float[MOST_SIDES] rewards
    padded[15] = 0
    memcpy(order, sampler.world, PLAYS)
    mix_known_cards(turn, order)
    depth = descend(&self.tree, root, self.stats.iterations, turn, sampler, order, path)
    play_sequence(&table, rules, order)

    choice = count(turn.view.hand & (bit(order[table.ply]) - 1))
    if sides == 2:
        rewards[0] = table.points[0] - table.points[1]
        rewards[1] = -rewards[0]
    else:
        for at in range(sides):
            rewards[at] = margin(&table, rules, at)
    add_sample(&self.stats.moments[<int>POINTS][choice][choice], 1, rewards[side])
    if turn.in_match:
        for at in range(sides):
            rewards[at] = POINTS_PER_WIN * match_chance(self.equity, turn, &table, at)
        add_sample(&self.stats.moments[<int>WIN][choice][choice], 1,
                   rewards[side] / <double>POINTS_PER_WIN)
    self.stats.iterations += 1
    for at in range(depth):
        node = path[at]
        node.visits += 1
        node.inverse_root = INVERSE_ROOT[node.visits] if node.visits < TABULATED else 1 / sqrtf(
            node.visits)
        node.mean += (rewards[side] - node.mean) * node.inverse_root * node.inverse_root
        side = 0 if side + 1 == sides else side + 1
