# The tree of `textbook`, packed to stay in cache: nodes lie in the order of their making, and a
# table of children has only their places. The two grow towards each other in one block of memory.

from libc.stdint cimport uint32_t
from libc.string cimport memset

cdef struct Children:
    uint32_t by_card[52]  # in bytes; 0, the place of a stand-in, for a card not yet tried

cdef struct Node:
    float mean          # for the side that played its card
    float inverse_root       # 1 / sqrt(visits)
    uint32_t available  # how often its card could have been played
    uint32_t visits
    Children* children    # or NULL

cdef struct UcbTree:
    char* block
    size_t size
    size_t nodes_end
    size_t children_start


cdef inline Children* clear_tree(UcbTree* tree) noexcept nogil:
    """Forget all, and give the root's table of children."""
    (<Node*>tree.block)[0] = Node(1e30, 0, 0, 0, NULL)
    tree.nodes_end, tree.children_start = sizeof(Node), tree.size
    return new_children(tree)


cdef inline bint is_full(const UcbTree* tree) noexcept nogil:
    return tree.nodes_end + sizeof(Children) > tree.children_start


cdef inline Children* new_children(UcbTree* tree) noexcept nogil:
    tree.children_start -= sizeof(Children)
    return <Children*>memset(tree.block + tree.children_start, 0, sizeof(Children))


cdef inline Node* new_node(UcbTree* tree, Children* children, size_t card) noexcept nogil:
    cdef Node* node = <Node*>(tree.block + tree.nodes_end)
    node.mean, node.visits, node.available, node.children = 0, 0, 1, NULL
    children.by_card[card] = <uint32_t>tree.nodes_end
    tree.nodes_end += sizeof(Node)
    return node
