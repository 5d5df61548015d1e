# One level of the walk: a batch of nodes, and the branches that lead on from them.

from libc.string cimport memset

from pisti_fast._core.bitboard cimport DECK, CardSet, distinct, lowest, set_points
from pisti_fast._core.rules cimport HAND_SIZE, PISTI_POINTS, PLAYS, Rules, hand_size_at
from solver._endings.info_sets cimport InfoSet, InfoSets
from solver._endings.nodes cimport Batch, Buffer, Ending, Node, World, reserve
from solver._ismcts.match_equity cimport POINTS_PER_WIN
from solver._worlds.kinds cimport KINDS, kind_at, kind_of

cdef enum:
    MOST_NODES = 64     # in a batch
    ENOUGH_WORLDS = 512  # so that the last laps stay in the cache

# A node's worlds in which one kind of card is played.
cdef struct Branch:
    int node
    int kind
    int first  # in `plays`; for our own cards, in the batch's worlds
    int size

cdef struct Reply:  # in one world
    unsigned int place  # the world's number, times HAND_SIZE, plus the slot played
    float chance

cdef struct Level:
    Batch batch
    InfoSets info_sets
    Reply* plays         # by branch
    Branch branches[MOST_NODES * KINDS]
    int branch_count
    int taken            # of the branches
    double sizes[3]      # of all the branches, those finished, and those in the level below
    Buffer buffers[2]


cdef inline void measure(Level* level) noexcept nogil:
    cdef int at
    level.sizes = [1e-9, 0, 0]
    for at in range(level.branch_count):
        level.sizes[0] += level.branches[at].size


cdef inline void keep_part(Level* root, int part, int parts) noexcept nogil:
    cdef int at
    root.branch_count = (root.branch_count + parts - 1 - part) // parts
    for at in range(root.branch_count):
        root.branches[at] = root.branches[part + at * parts]
    root.batch.nodes[0].totals.error *= part == 0
    measure(root)


cdef inline void branch_by_our_cards(Level* level) noexcept nogil:
    cdef const Node* node
    cdef CardSet cards
    cdef int at
    for at in range(level.batch.node_count):
        node = &level.batch.nodes[at]
        cards = distinct(node.public.hand)
        while cards:
            level.branches[level.branch_count] = Branch(
                at, kind_of(lowest(cards)), node.first, node.size)
            level.branch_count += 1
            cards &= cards - 1


cdef inline double most_stake(const Rules* rules, int ply, bint in_match) noexcept nogil:
    """No two ends that may follow are further apart, in points and hundredths of the match."""
    return (2 * (set_points(DECK) + rules.majority) + PISTI_POINTS * (PLAYS - ply + 1)
            + 4 * max(0, rules.jack_pisti - PISTI_POINTS) + POINTS_PER_WIN * in_match)


cdef inline void leave_out_unlikely(
    Level* level, const Ending* ending, int ply, double negligible
) noexcept nogil:
    """Set which slots each world follows. The likeliest always is."""
    cdef double stake = most_stake(&ending.rules, ply, ending.in_match)
    cdef double least = negligible / stake, weight
    cdef const InfoSet* info_set
    cdef World* world
    cdef Node* node
    cdef float most
    cdef int index, at, slot, later
    for later in range(ply + 1, PLAYS):
        least *= hand_size_at(&ending.rules, later)
    for index in range(level.batch.node_count):
        node = &level.batch.nodes[index]
        for at in range(node.first, node.first + node.size):
            world = &level.batch.worlds[at]
            info_set, world.followed = &level.info_sets.each[world.info_set], 0
            most = max(info_set.odds[0], info_set.odds[1], info_set.odds[2], info_set.odds[3])
            for slot in range(HAND_SIZE):
                weight = world.weight * info_set.odds[slot] * info_set.scale
                if weight > least or info_set.odds[slot] == most:
                    world.followed |= 1 << slot
                else:
                    node.totals.error += stake * weight


cdef inline float followed_odds(const InfoSet* info_set, int followed) noexcept nogil:
    cdef float total = 0
    cdef int slot
    for slot in range(HAND_SIZE):
        total += info_set.odds[slot] * (followed >> slot & 1)
    return total


cdef inline int branch_by_replies(Level* level, int chair, int held) except -1 nogil:
    """Sort each node's plays by their kind, counting them first."""
    cdef const Batch* batch = &level.batch
    cdef const InfoSet* info_set
    cdef const World* world
    cdef int[KINDS] ends
    cdef float followed
    cdef int node, first, at, slot, kind, size, total = 0
    level.plays = <Reply*>reserve(&level.buffers[1], held * sizeof(Reply) * batch.size)
    for node in range(batch.node_count):
        first = batch.nodes[node].first
        memset(ends, 0, sizeof(ends))
        for at in range(first, first + batch.nodes[node].size):
            world = &batch.worlds[at]
            for slot in range(held):
                ends[kind_at(world.hands[chair], slot)] += world.followed >> slot & 1
        for kind in range(KINDS):
            size, ends[kind] = ends[kind], total
            if size:
                level.branches[level.branch_count] = Branch(node, kind, total, size)
                level.branch_count, total = level.branch_count + 1, total + size
        for at in range(first, first + batch.nodes[node].size):
            world = &batch.worlds[at]
            info_set = &level.info_sets.each[world.info_set]
            followed = followed_odds(info_set, world.followed)
            for slot in range(held):
                if world.followed >> slot & 1:
                    kind = kind_at(info_set.hand, slot)
                    level.plays[ends[kind]] = Reply(
                        HAND_SIZE * at + slot, info_set.odds[slot] / followed)
                    ends[kind] += 1
    return 0
