# What the other seats play in an ending, each by what it sees.

from pisti_fast._core.bitboard cimport CardSet
from pisti_fast._core.table cimport Table
from solver._ismcts.belief_state cimport BeliefState
from solver._policy.lanes cimport Lanes
from solver._policy.player_types cimport TYPES
from solver._worlds.kinds cimport Holding
from solver._worlds.layouts cimport Layout, Layouts

cdef enum:
    DEPTH = 16  # plays in a deal

ctypedef float ByType[TYPES]

# All that the seats have seen, at a point of the ending.
cdef struct PublicState:
    Table table
    CardSet seen
    CardSet hand           # ours
    int pisti_lead         # the part of our `lead` made since the analysis began
    int pile_taker         # the side that took the pile as it was then, or -1
    const ByType* types[3]  # for each chair, rows of how likely each type of player is

# A layout, as far as the ending has come.
cdef struct World:
    double weight
    unsigned int layout
    Holding hands[3]
    unsigned int rows[3]  # in PublicState.types

# One thing that the seat to move may be looking at, and what it then does.
cdef struct InfoSet:
    const Layout* layout
    Holding hand
    unsigned int row  # in PublicState.types
    float odds[4]       # by slot; cards of one kind have theirs in the first
    double scale        # turns them into chances


cdef class Replies:
    cdef BeliefState state
    cdef Layouts layouts
    cdef int first_ply
    cdef CardSet pool    # the unseen cards, as the analysis began
    cdef CardSet bottom  # as a set, if the dealer still has it
    cdef bint has_fallen  # some of the pool are in no hand, and not face down
    cdef int[DEPTH] line  # the cards played since
    cdef int replayed     # how many of them the lanes have followed
    cdef Lanes[DEPTH] lanes
    # After a play, by information set and slot: the types that would have made it.
    cdef ByType* types_after[DEPTH]
    cdef size_t[DEPTH] room  # for so many information sets

    cdef void note_play(self, int ply, int card) noexcept nogil
    cdef CardSet offered_to(self, const PublicState* public) noexcept nogil
    cdef bint looks_beyond_hand(self, int ply) noexcept nogil
    cdef bint answer(self, const PublicState* public, InfoSet* info_sets, int total) noexcept nogil
    cdef bint can_play_on(self, const PublicState* public) noexcept nogil
    cdef void play_on(
        self, const PublicState* public, const World* worlds, int total, Lanes* lanes
    ) noexcept nogil
