# The expert's tree: one node for each of our own later information sets, found by a hash of the
# plays that lead to it. The other seats have no nodes, as their statistics would come to reflect
# our real hand; they play by the policy, on what they can see.

from libc.stdint cimport uint64_t

cdef enum:
    TREE_BITS = 15
    PROBES = 4

cdef struct Decision:
    uint64_t key
    unsigned int search  # nodes of earlier searches count as empty
    float totals[3]      # by slot: weighted outcomes, less those of slot 0 in the same worlds

cdef struct Tree:
    Decision* nodes
    unsigned int search


cdef inline uint64_t extend_key(uint64_t key, int kind) noexcept nogil:
    return (key + kind + 1) * 0x9E3779B97F4A7C15ULL


cdef inline Decision* find_node(Tree* tree, uint64_t key) noexcept nogil:
    """The node of `key`, made if it is new; NULL if its part of the table is full."""
    cdef Decision* node
    cdef int probe
    for probe in range(PROBES):
        node = &tree.nodes[(key >> (64 - TREE_BITS)) ^ probe]
        if node.search != tree.search:
            node.key = key
            node.search = tree.search
            node.totals[0] = node.totals[1] = node.totals[2] = 0
        if node.key == key:
            return node
    return NULL
