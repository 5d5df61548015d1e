# What the other seats play in an ending, each by what it sees.

from libc.stdint cimport uint64_t

from pisti_fast._core.bitboard cimport CardSet
from solver._endings.info_sets cimport InfoSets
from solver._endings.nodes cimport DEPTH, Batch, Buffer, Ending, World
from solver._ismcts.belief_state cimport BeliefState
from solver._policy.lanes cimport Lanes
from solver._policy.player_types cimport TYPES

ctypedef float ByType[TYPES]


cdef class Replies:
    cdef BeliefState state
    cdef const Ending* ending
    cdef bint has_fallen  # some of the pool are in no hand, and not face down
    cdef Lanes shared     # after the plays that a whole batch has in common
    cdef CardSet face_down[1 << 12]  # all of them, by the holding of the three or fewer unseen
    # How likely each type of player is. A world's `rows` are in `first_types` until its chair has
    # played, and then in that play's `types_after`: four rows, by slot, for each information set.
    cdef const ByType* first_types[3]
    cdef Buffer[DEPTH] types_after

    cdef bint looks_beyond_hand(self, int ply) noexcept nogil
    cdef int answer(self, const Batch* batch, int ply, InfoSets* info_sets) except -1 nogil


cdef inline uint64_t beyond_hand(Replies replies, const World* world) noexcept nogil:
    """For a seat that looks beyond its hand."""
    return world.layout if replies.has_fallen else world.face_down
