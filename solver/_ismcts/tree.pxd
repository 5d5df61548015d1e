# The tree: choosing our own later cards. Single-observer ISMCTS, with a policy prior.
#
# There is one node for each of our later information sets, found by a hash of the plays that lead
# to it. The other seats have no nodes, as their statistics would come to reflect our real hand.
# Every card is tried in every world, so nothing needs to be explored and there is no UCB term.
# It is grown only in the last `tree_plays` of a round. Before those, the policy chooses for us.

from libc.stdint cimport uint64_t

cdef enum:
    TREE_BITS = 15  # the table has 2 ** TREE_BITS nodes
    PROBES = 4      # places in it where a node may lie
    MOST_SLOTS = 3  # cards in hand at a later turn of the deal

cdef struct Node:
    uint64_t key
    unsigned int generation   # nodes of earlier searches count as empty
    float totals[MOST_SLOTS]  # weighted rewards in points, less those of slot 0 in the same worlds

cdef struct Tree:
    Node* nodes
    unsigned int generation


cdef inline uint64_t extend_key(uint64_t key, int play) noexcept nogil:
    """The hash of a line, one play longer. A play is our own slot, or another's kind of card."""
    return (key + play + 1) * 0x9E3779B97F4A7C15ULL


cdef inline Node* find_node(Tree* tree, uint64_t key) noexcept nogil:
    """The node of `key`, made if it is new; NULL if its part of the table is full."""
    cdef Node* node
    cdef int probe
    for probe in range(PROBES):
        node = &tree.nodes[(key >> (64 - TREE_BITS)) ^ probe]
        if node.generation != tree.generation:
            node.key = key
            node.generation = tree.generation
            node.totals[0] = node.totals[1] = node.totals[2] = 0
        if node.key == key:
            return node
    return NULL


cdef inline int select_slot(const Node* node, const float* priors, int size) noexcept nogil:
    """The card with the best total so far. The priors are the policy's, on the totals' scale."""
    cdef float total, best_total = 0
    cdef int slot, best = 0
    for slot in range(size):
        total = priors[slot] + (node.totals[slot] if node else <float>0)
        if slot == 0 or total > best_total:
            best, best_total = slot, total
    return best


cdef inline void back_up(Node* node, const float* rewards, int size, float weight) noexcept nogil:
    """Add one world. It comes after `select_slot`, or the choice would profit from unseen cards."""
    cdef int slot
    for slot in range(size if node else 0):
        node.totals[slot] += weight * (rewards[slot] - rewards[0])
