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

from pisti_fast._core.bitboard cimport CardSet, bit
from pisti_fast._core.random cimport random_bits, swap, take_below
from pisti_fast._core.rules cimport (
    HANDS, MOST_SIDES, PLAYS, Rules, cards_held, hand_size_at, side_at,
)
from pisti_fast._core.states cimport pending_bottom
from pisti_fast._core.table cimport Table, margin
from solver._players.evidence cimport POINTS, WIN, add_sample
from solver._players.player cimport Searcher, Turn
from solver._players.prospects cimport match_chance
from solver._players.sequence cimport play_sequence
from solver._runtime.maths cimport log
from solver._worlds.narrowing cimport narrowing_of
from solver._worlds.sampler cimport Sampler, draw, prepare_sampler, world_table


cdef extern from "<math.h>" nogil:
    float sqrtf(float x) noexcept

cdef enum:
    EXPLORATION = 20      # points
    POINTS_A_WIN = 100    # puts the chance of winning on about the scale of a margin
    TABULATED = 16384
    POLL_EVERY = 256      # iterations
    MOST_VISITS = 2000000000

cdef struct Node:
    CardSet tried       # the cards that have a child
    Node* children      # indexed by card; never cleared, as `tried` tells which are valid
    uint32_t visits
    uint32_t available  # how often its card could have been played
    float mean          # for the side that played its card
    float novelty       # 1 / sqrt(visits)

cdef float[TABULATED] BONUS  # by availability


cdef inline float exact_bonus(uint32_t available) noexcept nogil:
    return <float>(EXPLORATION * sqrt(log(available)))


cdef void fill_bonus() noexcept:
    cdef int available
    for available in range(1, TABULATED):
        BONUS[available] = exact_bonus(available)


fill_bonus()


cdef inline int select(Node* parent, const unsigned char* hand, int size, int step) noexcept nogil:
    """Count the tried cards as available; return the offset of an untried one, or of the best."""
    cdef int at, chosen = 0
    cdef float bound, best = -1e30
    cdef Node* child
    for at in range(size):
        bound = 1e30
        if parent.tried & bit(hand[at * step]):
            child = &parent.children[hand[at * step]]
            child.available += 1
            bound = child.mean + child.novelty * (
                BONUS[child.available] if child.available < TABULATED
                else exact_bonus(child.available))
        chosen += (at - chosen) & -<int>(bound > best)
        best = max(best, bound)
    return chosen * step


@cython.final
cdef class Textbook(Searcher):
    cdef Node* nodes
    cdef Node* unused
    cdef Node* end

    def __cinit__(self, size_t memory):
        """The tree stops growing at `memory` bytes."""
        cdef size_t families = max(<size_t>1, memory // (52 * sizeof(Node)))
        self.nodes = <Node*>malloc(52 * families * sizeof(Node))
        if self.nodes == NULL:
            raise MemoryError
        self.end = self.nodes + 52 * families

    def __dealloc__(self):
        free(self.nodes)

    cdef void search(self, Turn* turn) noexcept nogil:
        cdef Sampler sampler
        cdef Node root
        cdef long long _
        self.set_choices(turn.view.hand)
        self.evidence.by_visits = True
        self.evidence.measure = WIN if turn.in_match else POINTS
        prepare_sampler(&sampler, &turn.view, narrowing_of(self.what_ifs))
        root.tried = 0
        self.unused = self.nodes
        while True:
            for _ in range(max(1, min(<long long>POLL_EVERY,
                                      self.iterations - self.evidence.iterations))):
                draw(&sampler, &turn.random, 0, sampler.all_draws)
                iterate(self, turn, &sampler, &root)
            if self.spent() or self.evidence.iterations > MOST_VISITS:
                return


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


cdef inline void iterate(
    Textbook self, Turn* turn, const Sampler* sampler, Node* root
) noexcept nogil:
    cdef const Rules* rules = &turn.view.record.rules
    cdef Table table = world_table(sampler)
    cdef unsigned char[PLAYS + 16] padded
    cdef unsigned char* order = &padded[16]
    cdef Node* path[PLAYS]
    cdef Node* node = root
    cdef int depth = 0, ply, card, at, choice = 0, side
    cdef float[MOST_SIDES] rewards
    padded[15] = 0
    memcpy(order, sampler.world, PLAYS)
    mix_known_cards(turn, order)
    for ply in range(table.ply, PLAYS):
        if node.tried:
            at = select(node, &order[ply], hand_size_at(rules, ply), rules.players)
            swap(order, ply, ply + at)
        elif self.unused == self.end:
            break
        else:
            node.children = self.unused
            self.unused += 52
        card = order[ply]
        path[depth] = &node.children[card]
        depth += 1
        if not node.tried & bit(card):
            node.tried |= bit(card)
            node.children[card] = Node(0, NULL, 0, 1, 0, 0)
            break
        node = &node.children[card]
    play_sequence(&table, rules, order)

    for at in range(self.evidence.size):
        choice += self.evidence.cards[at] < order[table.ply]
    side = side_at(rules, table.ply)
    for at in range(rules.sides):
        rewards[at] = margin(&table, rules, at)
    add_sample(&self.evidence.moments[<int>POINTS][choice][choice], 1, rewards[side])
    if turn.in_match:
        for at in range(rules.sides):
            rewards[at] = POINTS_A_WIN * match_chance(self.equity, turn, &table, at, 0)
        add_sample(&self.evidence.moments[<int>WIN][choice][choice], 1,
                   rewards[side] / <double>POINTS_A_WIN)
    self.evidence.iterations += 1
    for at in range(depth):
        node = path[at]
        node.visits += 1
        node.novelty = 1 / sqrtf(node.visits)
        node.mean += (rewards[side] - node.mean) * node.novelty * node.novelty
        side = 0 if side + 1 == rules.sides else side + 1
