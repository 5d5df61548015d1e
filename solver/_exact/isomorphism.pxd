# Isomorphic layouts of the last deal: those with one LayoutKey have the same values, and so are one
# solve. They differ only by suits, by idle cards, by points already won, or by a swap of ranks.
#
# A rank's role is 16 bits:
#
#   15..13                    12                            11..0
#   1 + the seat with its     it is on top, and the seat    how many of it each seat holds, 3 bits
#   good two or ten, or 0     to move can match it          each; seats count from the one to move

from libc.string cimport memset

from pisti_fast._core.bitboard cimport JACK
from pisti_fast._core.rules cimport HAND_SIZE
from solver._worlds.kinds cimport Holding, kind_at

cdef enum:
    ACE = 0
    TWO = 1
    TEN = 9
    ON_TOP = 1 << 12
    GOOD = 13  # the shift of the first field above; also the first kind that is a good two or ten
    OURS = 0o0707  # the bits that count our team's cards
    THEIRS = 0o7070

cdef struct LayoutKey:  # four words
    unsigned short scoring[4]  # the roles of aces and jacks, and of twos and tens if one is good
    unsigned short plain[11]   # those of the other live ranks, the highest first; eight at most
    unsigned short pile_points


cdef inline int rank_of_kind(int kind) noexcept nogil:
    return kind if kind < GOOD else TWO if kind == GOOD else TEN


cdef inline void make_key(
    LayoutKey* key, unsigned int* tags, const Holding* hands, int top, int pile_points
) noexcept nogil:
    """Also tag each card of `hands[0]`: in such layouts, cards with one tag have one value."""
    cdef unsigned short[16] roles
    cdef int seat, slot, kind, rank, role, live = 0, at
    memset(roles, 0, sizeof(roles))
    memset(key, 0, sizeof(LayoutKey))
    for seat in range(4):
        for slot in range(HAND_SIZE):
            kind = kind_at(hands[seat], slot)
            if kind >= 0:
                roles[rank_of_kind(kind)] += (1 << 3 * seat) + ((kind >= GOOD) * (1 + seat) << GOOD)
    roles[top] |= ON_TOP if roles[top] & 7 else 0
    for rank in range(13):
        role = roles[rank]
        if rank == ACE or rank == JACK or role >> GOOD:
            key.scoring[(rank > ACE) + (rank > TWO) + (rank > TEN)] = role
        elif role & OURS and role & (THEIRS | ON_TOP):
            at = live
            while at and key.plain[at - 1] < role:
                key.plain[at] = key.plain[at - 1]
                at -= 1
            key.plain[at] = role
            live += 1
        else:
            roles[rank] = 0
    key.pile_points = pile_points
    for slot in range(HAND_SIZE):
        kind = kind_at(hands[0], slot)
        tags[slot] = 0 if kind < 0 else roles[rank_of_kind(kind)]
        if kind == ACE or kind == JACK or tags[slot] >> GOOD:
            tags[slot] = (1 + kind) << 16
