# The transposition table. Its key is the shape of a position alone:
#
#   bits   63..62     61..58                  57..52   51..0
#          PileShape  top rank, if matchable  ply      the deal's live cards
#
# Points and card counts stay out of the key. An entry holds instead the worst standings from which
# each team is known to win, so one search answers for every standing that is as good.

from libc.stdint cimport uint64_t

from pisti_fast._core.bitboard cimport NO_RANK, CardSet
from solver._exact.standing cimport (
    AMPLE, WON, Standing, Verdict, choose, covers, every_lane, least, opposed, swap_takers,
)

cdef enum:
    PROOFS = 3  # kept for each team, the latest first; three fill a cache line
    UNPROVEN = 0x7FFF
    RESERVED = 6 * 64  # entries: for each of up to six deals, every shape and top rank

cdef enum PileShape:
    BARE
    PISTI_ON  # a lone card that the hand can match
    HEAP      # any other pile
    ODD_HEAP  # one of odd size when no jack is left: if nobody captures, that says who sweeps

cdef struct Entry:
    uint64_t key
    uint64_t position  # which of the positions loaded it belongs to, so nothing is ever cleared
    Standing wins[2][PROOFS]  # for the other team, and for the team to move

cdef struct Memory:
    Entry* entries
    int shift  # 64 less the bits of an index
    uint64_t position


cdef inline uint64_t key_of(
    CardSet live, int ply, int top, int pile, bint can_match, bint jacks_left
) noexcept nogil:
    cdef int shape = (pile > 0) * (HEAP + (pile & (jacks_left ^ 1)))
    shape = choose((pile == 1) & can_match, PISTI_ON, shape)
    top |= NO_RANK & (can_match - 1)
    return live | <uint64_t>(ply | top << 6 | shape << 10) << 52


cdef inline Entry* entry_for(const Memory* memory, uint64_t key) noexcept nogil:
    return &memory.entries[RESERVED + ((key ^ key >> 29) * 0x9E3779B97F4A7C15ULL >> memory.shift)]


cdef inline Entry* reserved_entry(const Memory* memory, uint64_t key) noexcept nogil:
    """The place of a position that opens a deal. Losing one would cost whole deals of search."""
    return &memory.entries[(key >> 55 & 7) << 6 | key >> 58]


cdef inline bint holds(const Memory* memory, const Entry* entry, uint64_t key) noexcept nogil:
    return (entry.key == key) & (entry.position == memory.position)


cdef inline bint recall(const Entry* entry, Standing standing, Verdict* verdict) noexcept nogil:
    """Whether the entry settles this standing, and if so its verdict."""
    cdef Standing theirs = opposed(standing)
    cdef int at
    for at in range(PROOFS):
        if covers(standing, entry.wins[1][at]):
            verdict[0] = least(standing - entry.wins[1][at], every_lane(AMPLE)) | every_lane(WON)
            return True
        if covers(theirs, entry.wins[0][at]):
            verdict[0] = swap_takers(least(theirs - entry.wins[0][at], every_lane(AMPLE)))
            return True
    return False


cdef inline void remember(
    const Memory* memory, Entry* entry, uint64_t key, bint won, Standing worst
) noexcept nogil:
    """Note the worst standing, in the winner's own terms, from which it wins."""
    cdef int at
    if not holds(memory, entry, key):
        entry.key = key
        entry.position = memory.position
        for at in range(PROOFS):
            entry.wins[0][at] = entry.wins[1][at] = every_lane(UNPROVEN)
    for at in range(PROOFS - 1, 0, -1):
        entry.wins[won][at] = entry.wins[won][at - 1]
    entry.wins[won][0] = worst
