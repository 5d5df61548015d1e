# What the other seats play in an ending, each by what it sees.

from libc.stdint cimport uint64_t

from pisti_fast._core.bitboard cimport CardSet
from solver._endings.info_sets cimport InfoSets
from solver._endings.nodes cimport DEPTH, Batch, Buffer, Ending, World
from solver._ismcts.belief_state cimport BeliefState
from solver._policy.lanes cimport Lanes
from solver._policy.player_types cimport TYPES
from solver._worlds.kinds cimport Holding

ctypedef float ByType[TYPES]

cdef struct Outlook:  # of one seat
    bint looks_beyond_hand  # its play can depend on more of the layout than its own cards
    bint merges_idle


cdef class Replies:
    cdef BeliefState state
    cdef const Ending* ending
    cdef bint has_fallen  # some of the pool are in no hand, and not face down
    cdef Lanes shared     # after the plays that a whole batch has in common
    cdef CardSet face_down[1 << 12]  # all of them, by the holding of the three or fewer unseen
    # That holding, and the plays since a node, but for what idle_cards.pxd says is all one.
    cdef Holding face_down_as_seen[1 << 12]
    cdef unsigned short plays_as_seen[1 << 12]
    # How likely each type of player is. A world's `rows` are in `first_types` until its chair has
    # played, and then in that play's `types_after`: four rows, by slot, for each information set.
    cdef const ByType* first_types[3]
    cdef Buffer[DEPTH] types_after

    cdef Outlook outlook_at(self, int ply) noexcept nogil
    cdef int answer(self, const Batch* batch, int ply, InfoSets* info_sets) except -1 nogil


cdef inline uint64_t beyond_hand(
    Replies replies, Outlook outlook, const World* world
) noexcept nogil:
    if not outlook.looks_beyond_hand:
        return 0
    if replies.has_fallen:
        return world.layout
    return replies.face_down_as_seen[world.face_down] if outlook.merges_idle else world.face_down
