# The things that the seat to move may be looking at. Many worlds share each, and its answer.

from libc.stdint cimport uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from solver._endings.nodes cimport Buffer, reserve
from solver._worlds.kinds cimport Holding

cdef struct InfoSet:
    uint64_t key
    int node               # in its batch
    unsigned int world     # any one of its worlds
    unsigned short since   # the kinds played after that node, as a holding has them
    Holding hand
    float odds[4]          # by slot; cards of one kind have theirs in the first
    double scale           # turns them into chances; for us, what the second slot gains

cdef struct InfoSets:
    InfoSet* each
    int size
    unsigned int* slots  # a hash table of numbers from 1
    int shift            # from a hash to a slot
    int hand_bits
    Buffer buffers[2]


cdef inline int begin_listing(InfoSets* info_sets, size_t most, int held) except -1 nogil:
    cdef int bits = 4
    while (<size_t>1 << bits) < 2 * most:
        bits += 1
    info_sets.each = <InfoSet*>reserve(&info_sets.buffers[0], most * sizeof(InfoSet))
    info_sets.slots = <unsigned int*>reserve(&info_sets.buffers[1], sizeof(int) << bits)
    memset(info_sets.slots, 0, sizeof(int) << bits)
    info_sets.size, info_sets.shift, info_sets.hand_bits = 0, 64 - bits, 4 * held
    return 0


cdef inline unsigned int sight_of(int node, int since, int hand) noexcept nogil:
    """What a seat sees, but for the cards out of play. A hand of over two cards has no `since`."""
    return node << 20 | since << 8 | hand


cdef inline unsigned int as_seen(unsigned int sight, const unsigned short* plays) noexcept nogil:
    """That of a hand of two cards, with its `since` looked up in `plays`."""
    return sight & ~0xFFF00U | plays[sight >> 8 & 0xFFF] << 8


cdef inline unsigned int info_set_for(
    InfoSets* info_sets, unsigned int world, unsigned int sight, unsigned int seen, uint64_t beyond
) noexcept nogil:
    """`seen` is all that the seat makes of the sight, and `beyond` of the rest of the world."""
    cdef uint64_t key = beyond << 32 | seen
    cdef uint64_t slot = key * 0x9E3779B97F4A7C15ULL >> info_sets.shift
    cdef InfoSet* added = &info_sets.each[info_sets.size]
    while info_sets.slots[slot]:
        if info_sets.each[info_sets.slots[slot] - 1].key == key:
            return info_sets.slots[slot] - 1
        slot = (slot + 1) & (~<uint64_t>0 >> info_sets.shift)
    added.key, added.node, added.world, added.scale = key, sight >> 20, world, 0
    added.hand = sight & (1 << info_sets.hand_bits) - 1
    added.since = (sight & 0xFFFFF) >> info_sets.hand_bits
    info_sets.size += 1
    info_sets.slots[slot] = info_sets.size
    return info_sets.size - 1


cdef inline void free_info_sets(InfoSets* info_sets) noexcept nogil:
    free(info_sets.buffers[0].start)
    free(info_sets.buffers[1].start)
