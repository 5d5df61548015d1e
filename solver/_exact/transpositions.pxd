# The transposition table. Its key is the Shape of a position, and which of those loaded it is.
#
# Points and card counts stay out of the key. An entry holds instead the worst standings that are
# known to win and the best that are known to lose, so one search answers for many standings.

from libc.stdint cimport uint64_t

from solver._exact.plan cimport Shape
from solver._exact.standing cimport AMPLE, LANE, WON, Standing, Verdict, covers, every_lane, lanes

cdef enum:
    PROOFS = 3  # kept of each kind, the latest first; they fill a cache line
    UNREACHED = 0x7FFF
    RESERVED = 6 * 64  # entries: for each of up to six deals, every Pile and set of matches

cdef struct Entry:
    uint64_t key
    Standing wins[PROOFS]
    Standing losses[PROOFS]
    uint64_t padding

cdef struct Memory:
    Entry* entries
    int shift          # 64 less the bits of an index
    uint64_t position  # the high half of a key, so that a new position needs no clearing


cdef inline Entry* entry_for(const Memory* memory, Shape shape) noexcept nogil:
    return &memory.entries[RESERVED + (shape * 0x9E3779B97F4A7C15ULL >> memory.shift)]


cdef inline Entry* reserved_entry(const Memory* memory, Shape shape) noexcept nogil:
    """The place of a position that opens a deal. Losing one would cost whole deals of search."""
    return &memory.entries[(shape >> 29) << 6 | (shape >> 20 & 48) | (shape >> 16 & 15)]


cdef inline bint holds(const Memory* memory, const Entry* entry, Shape shape) noexcept nogil:
    return entry.key == memory.position | shape


cdef inline bint recall(const Entry* entry, Standing standing, Verdict* verdict) noexcept nogil:
    """Whether the entry settles this standing, and if so its verdict."""
    cdef int at
    for at in range(PROOFS):
        if covers(standing, entry.wins[at]):
            verdict[0] = (standing - entry.wins[at]) | every_lane(WON)
            return True
        if covers(entry.losses[at], standing):
            verdict[0] = entry.losses[at] - standing
            return True
    return False


cdef inline bint outweighs(
    Standing standing, Standing other, int majority, Verdict* slack
) noexcept nogil:
    """Whether it is as good as the other, if points make up for any cards that it lacks.

    Two cards change the points for most cards by one step at most, and there are two steps.
    """
    cdef int half, points, cards
    slack[0] = 0
    for half in range(0, 64, 32):
        points = <int>(standing >> half & LANE) - <int>(other >> half & LANE)
        cards = <int>(standing >> (half + 16) & LANE) - <int>(other >> (half + 16) & LANE)
        if cards < 0:
            points -= majority if cards >= -2 else 2 * majority
            cards = cards + 2 if cards >= -2 else AMPLE
        if points < 0:
            return False
        slack[0] |= lanes(points, cards, 0, 0) << half
    return True


cdef inline bint infer(
    const Entry* entry, Standing standing, int majority, Verdict* verdict
) noexcept nogil:
    """A slower `recall` that settles more, for when a whole deal would have to be searched."""
    cdef int at
    for at in range(PROOFS):
        if outweighs(standing, entry.wins[at], majority, verdict):
            verdict[0] |= every_lane(WON)
            return True
        if outweighs(entry.losses[at], standing, majority, verdict):
            return True
    return False


cdef inline void remember(
    const Memory* memory, Entry* entry, Shape shape, Standing standing, Verdict verdict
) noexcept nogil:
    cdef int at
    if not holds(memory, entry, shape):
        entry.key = memory.position | shape
        for at in range(PROOFS):
            entry.wins[at], entry.losses[at] = every_lane(UNREACHED), 0
    if verdict & WON:
        push(entry.wins, standing - (verdict ^ every_lane(WON)))
    else:
        push(entry.losses, standing + verdict)


cdef inline void push(Standing* proofs, Standing proof) noexcept nogil:
    cdef int at
    for at in range(PROOFS - 1, 0, -1):
        proofs[at] = proofs[at - 1]
    proofs[0] = proof
