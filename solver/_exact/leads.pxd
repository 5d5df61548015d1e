# The leads of the team to move, as four 16-bit lanes that one instruction updates:
#
#   bits   63..48         47..32           31..16         15..0
#          lead in cards  points to spare  lead in cards  points to spare
#          `-- if they take the pile --'   `--- if we take the pile ---'
#
# Points to spare are the margin less the goal being tested. A lane holds its number plus ZERO.
# More in any lane never hurts, so one search settles many Leads. Its Verdict says who wins, and in
# the same four lanes the slack: by how many points or cards each could be worse for the winner.

from libc.stdint cimport uint64_t

ctypedef uint64_t Leads
ctypedef uint64_t Verdict

cdef enum:
    ZERO = 0x1000
    AMPLE = 0x3FF  # more slack than any round can use
    LANE = 0xFFFF
    GUARD = 0x8000  # stops a subtraction from borrowing from the next lane
    WON = 0x4000  # set in every lane of a Verdict when the team to move reaches its goal


cdef inline uint64_t lanes(
    uint64_t our_points, uint64_t our_cards, uint64_t their_points, uint64_t their_cards
) noexcept nogil:
    return our_points + (our_cards << 16) + (their_points << 32) + (their_cards << 48)


cdef inline uint64_t every_lane(uint64_t number) noexcept nogil:
    return lanes(number, number, number, number)


cdef inline uint64_t choose(bint condition, uint64_t yes, uint64_t no) noexcept nogil:
    """A choice without a branch, for a condition (0 or 1) that the processor cannot foresee."""
    return no ^ ((yes ^ no) & -<uint64_t>condition)


cdef inline uint64_t swap_takers(uint64_t packed) noexcept nogil:
    return packed << 32 | packed >> 32


cdef inline bint covers(uint64_t packed, uint64_t other) noexcept nogil:
    """Whether no lane of `packed` is below that of `other`."""
    return (((packed | every_lane(GUARD)) - other) & every_lane(GUARD)) == every_lane(GUARD)


cdef inline uint64_t least(uint64_t packed, uint64_t other) noexcept nogil:
    """The smaller number of each lane."""
    cdef uint64_t excess = (packed | every_lane(GUARD)) - other
    cdef uint64_t higher = excess & every_lane(GUARD)
    return packed - (excess & (higher - (higher >> 15)))


cdef inline uint64_t pile_worth(int points, int cards) noexcept nogil:
    """What cards on the pile add to the leads."""
    return lanes(points, cards, -points, -cards)


cdef inline Leads bare_table_leads(int spare, int lead) noexcept nogil:
    return lanes(ZERO + spare, ZERO + lead, ZERO + spare, ZERO + lead)


cdef inline Leads after_their_capture(Leads leads, int bonus) noexcept nogil:
    """The leads once they have taken the pile."""
    return ((leads >> 32) - bonus) * 0x100000001ULL


cdef inline Leads opponents_leads(Leads leads) noexcept nogil:
    """The other team's leads. Their goal is that we miss ours."""
    return swap_takers(bare_table_leads(ZERO - 1, ZERO) - leads)


cdef inline Verdict before_laying(Verdict reply) noexcept nogil:
    """Our verdict on a card that stays on the pile, from the next player's."""
    return swap_takers(reply) ^ every_lane(WON)


cdef inline Verdict before_taking(Verdict reply) noexcept nogil:
    """Our verdict on a capture, in which the lanes for their taking the pile play no part."""
    cdef Verdict ours = (least(reply, swap_takers(reply)) ^ every_lane(WON)) & 0xFFFFFFFFULL
    return ours | ((ours & every_lane(WON)) | lanes(AMPLE, AMPLE, 0, 0)) << 32
