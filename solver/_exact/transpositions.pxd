# The transposition table. Its key is the Shape of a position, and the number of the loaded round.
#
# Points and card counts stay out of the key. An entry holds instead the worst leads that are
# known to win and the best that are known to lose, so one search answers for many leads.

from libc.stdint cimport uint64_t

from solver._exact.plan cimport Shape
from solver._exact.leads cimport AMPLE, LANE, WON, Leads, Verdict, covers, every_lane, lanes

cdef enum:
    PROOFS = 3  # wins, and losses, in an entry, the latest first; it then fills a cache line
    UNREACHED = 0x7FFF  # a lead too great to occur, for a win not yet proved
    RESERVED = 6 * 64  # entries: for each of up to six deals, every PileKind and set of matches

cdef struct TTEntry:
    uint64_t key
    Leads wins[PROOFS]
    Leads losses[PROOFS]
    uint64_t padding

cdef struct TranspositionTable:
    TTEntry* entries
    int shift          # 64 less the bits of an index
    uint64_t position  # the high half of a key: it counts the rounds loaded, in place of clearing


cdef inline TTEntry* entry_for(const TranspositionTable* tt, Shape shape) noexcept nogil:
    return &tt.entries[RESERVED + (shape * 0x9E3779B97F4A7C15ULL >> tt.shift)]


cdef inline TTEntry* reserved_entry(const TranspositionTable* tt, Shape shape) noexcept nogil:
    """The place of a position that opens a deal. Losing one would cost whole deals of search."""
    return &tt.entries[(shape >> 29) << 6 | (shape >> 20 & 48) | (shape >> 16 & 15)]


cdef inline bint has_shape(
    const TranspositionTable* tt, const TTEntry* entry, Shape shape
) noexcept nogil:
    return entry.key == tt.position | shape


cdef inline bint probe(const TTEntry* entry, Leads leads, Verdict* verdict) noexcept nogil:
    """Whether the entry settles these leads, and if so their verdict."""
    cdef int at
    for at in range(PROOFS):
        if covers(leads, entry.wins[at]):
            verdict[0] = (leads - entry.wins[at]) | every_lane(WON)
            return True
        if covers(entry.losses[at], leads):
            verdict[0] = entry.losses[at] - leads
            return True
    return False


cdef inline bint outweighs(
    Leads leads, Leads other, int majority, Verdict* slack
) noexcept nogil:
    """Whether these leads are as good as the other, once points make up for cards that they lack.

    Two cards change the points for most cards by one step at most, and there are two steps.
    """
    cdef int half, points, cards
    slack[0] = 0
    for half in range(0, 64, 32):
        points = <int>(leads >> half & LANE) - <int>(other >> half & LANE)
        cards = <int>(leads >> (half + 16) & LANE) - <int>(other >> (half + 16) & LANE)
        if cards < 0:
            points -= majority if cards >= -2 else 2 * majority
            cards = cards + 2 if cards >= -2 else AMPLE
        if points < 0:
            return False
        slack[0] |= lanes(points, cards, 0, 0) << half
    return True


cdef inline bint probe_by_trading(
    const TTEntry* entry, Leads leads, int majority, Verdict* verdict
) noexcept nogil:
    """A slower `probe` that settles more, for when a whole deal would have to be searched."""
    cdef int at
    for at in range(PROOFS):
        if outweighs(leads, entry.wins[at], majority, verdict):
            verdict[0] |= every_lane(WON)
            return True
        if outweighs(entry.losses[at], leads, majority, verdict):
            return True
    return False


cdef inline void store(
    const TranspositionTable* tt, TTEntry* entry, Shape shape, Leads leads, Verdict verdict
) noexcept nogil:
    cdef int at
    if not has_shape(tt, entry, shape):
        entry.key = tt.position | shape
        for at in range(PROOFS):
            entry.wins[at], entry.losses[at] = every_lane(UNREACHED), 0
    if verdict & WON:
        push(entry.wins, leads - (verdict ^ every_lane(WON)))
    else:
        push(entry.losses, leads + verdict)


cdef inline void push(Leads* proofs, Leads proof) noexcept nogil:
    cdef int at
    for at in range(PROOFS - 1, 0, -1):
        proofs[at] = proofs[at - 1]
    proofs[0] = proof
