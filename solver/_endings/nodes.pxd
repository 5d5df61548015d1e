# The tree of an ending: its nodes are what everybody has seen, and each carries the layouts that
# could have led there.

from libc.stdlib cimport realloc

from pisti_fast._core.bitboard cimport CardSet, bit, rank_of
from pisti_fast._core.rules cimport Rules, rivals, seat_at, side_at
from pisti_fast._core.table cimport Table, pisti_points, play
from solver._endings.regrets cimport Ranks
from solver._endings.totals cimport Totals
from solver._worlds.kinds cimport Holding, card_of
from solver._worlds.layouts cimport Layout

cdef enum:
    DEPTH = 16  # plays in a deal
    OURS = -1   # in place of a chair

# What holds for the whole tree.
cdef struct Ending:
    Rules rules
    int first_ply
    int side
    int lead_now
    int first_taker
    bint in_match
    bint has_missed  # cards, whose points the layouts give
    CardSet pool    # the unseen cards
    CardSet bottom  # as a set, if the dealer still has it
    const Layout* layouts

cdef struct PublicState:
    Table table
    CardSet seen
    CardSet hand    # ours
    int pisti_lead  # the part of our `lead` made since the analysis began
    int pile_taker  # the side that took the pile as it was then, or -1
    unsigned char line[DEPTH]  # the cards played since

# A layout, as far as the ending has come.
cdef struct World:
    double weight
    double lead  # this and the next are its part of the node's totals
    double win
    unsigned int layout
    unsigned int parent    # among the worlds of the level above
    unsigned int info_set  # of the seat to move
    unsigned int rows[3]   # by chair: how likely each type of player is; see replies.pxd
    Holding hands[3]
    Ranks ranks
    Holding face_down  # this and the next are the layout's, here to spare a fetch
    signed char hidden_points
    unsigned char followed  # one bit for each slot of the seat to move

cdef struct Node:
    PublicState public
    int parent
    bint is_first  # of its parent's children
    int first      # of its worlds
    int size
    Totals totals

# Some nodes of one ply, which are worked on together so as to fill the lanes.
cdef struct Batch:
    Node* nodes
    int node_count
    World* worlds
    int size

cdef struct Buffer:
    void* start
    size_t room  # bytes


cdef inline void* reserve(Buffer* buffer, size_t size) except NULL nogil:
    """It keeps what it held, but may move."""
    cdef void* grown
    if size >= buffer.room:
        grown = realloc(buffer.start, size + size // 4 + 64)
        if grown == NULL:
            with gil:
                raise MemoryError
        buffer.start, buffer.room = grown, size + size // 4 + 64
    return buffer.start


cdef inline int chair_at(const Ending* ending, int ply) noexcept nogil:
    return seat_at(&ending.rules, ply - ending.first_ply) - 1


cdef inline CardSet offered(const Ending* ending, int ply, CardSet ours) noexcept nogil:
    """The cards that the hand to move is made of, or was."""
    cdef bint is_dealer = seat_at(&ending.rules, ply) == ending.rules.players - 1
    if chair_at(ending, ply) == OURS:
        return ours
    return ending.pool | (ending.bottom if is_dealer else 0)


cdef inline CardSet on_offer(const Ending* ending, const PublicState* public) noexcept nogil:
    return offered(ending, public.table.ply, public.hand) & ~public.seen


cdef inline void play_kind(const Ending* ending, PublicState* public, int kind) noexcept nogil:
    """Of alike cards, the bottom one goes first."""
    cdef const Rules* rules = &ending.rules
    cdef Table* table = &public.table
    cdef int card = card_of(kind, on_offer(ending, public), ending.bottom)
    cdef int side = side_at(rules, table.ply)
    cdef int bonus = pisti_points(rules, table.ply, table.pile, table.top, rank_of(card))
    public.pisti_lead += rivals(rules) * bonus if side == ending.side else -bonus
    public.line[table.ply - ending.first_ply] = card
    public.seen |= bit(card)
    public.hand &= ~bit(card)
    play(table, rules, card)
    if table.pile == 0 and public.pile_taker < 0:
        public.pile_taker = side
