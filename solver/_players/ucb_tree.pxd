# The tree of `textbook`, packed to stay in cache: nodes lie in the order of their making, and a
# family has only their places. The two grow towards each other in one block of memory.

from libc.stdint cimport uint32_t
from libc.string cimport memset

cdef struct Family:
    uint32_t by_card[52]  # in bytes; 0, the place of a stand-in, for a card not yet tried

cdef struct Node:
    float mean          # for the side that played its card
    float novelty       # 1 / sqrt(visits)
    uint32_t available  # how often its card could have been played
    uint32_t visits
    Family* children    # or NULL

cdef struct UcbTree:
    char* block
    size_t size
    size_t nodes_end
    size_t families_start


cdef inline Family* plant(UcbTree* tree) noexcept nogil:
    """Forget all, and give the root's family."""
    (<Node*>tree.block)[0] = Node(1e30, 0, 0, 0, NULL)
    tree.nodes_end, tree.families_start = sizeof(Node), tree.size
    return new_family(tree)


cdef inline bint is_full(const UcbTree* tree) noexcept nogil:
    return tree.nodes_end + sizeof(Family) > tree.families_start


cdef inline Family* new_family(UcbTree* tree) noexcept nogil:
    tree.families_start -= sizeof(Family)
    return <Family*>memset(tree.block + tree.families_start, 0, sizeof(Family))


cdef inline Node* new_node(UcbTree* tree, Family* family, size_t card) noexcept nogil:
    cdef Node* node = <Node*>(tree.block + tree.nodes_end)
    node.mean, node.visits, node.available, node.children = 0, 0, 1, NULL
    family.by_card[card] = <uint32_t>tree.nodes_end
    tree.nodes_end += sizeof(Node)
    return node
