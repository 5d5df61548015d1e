# What the search needs to know of each play to come, worked out once for a position.

from libc.stdint cimport uint64_t

from pisti_fast._core.bitboard cimport ACES, GOOD_TEN, GOOD_TWO, JACKS, CardSet
from pisti_fast._core.rules cimport (
    HANDS, PLAYS, Rules, deal_start, hand_index, hand_size_at, seat_at,
)

cdef struct Plan:
    CardSet hand       # of the seat to move, when the position was loaded
    CardSet team       # that team's cards in this deal
    CardSet opponents  # the other team's
    CardSet lasting    # cards of this deal that matter even if no opponent in it shares their rank
    int ply
    bint opens_deal
    bint last_trick    # the first of the plays that end a deal, when nobody has a choice


cdef inline CardSet scoring_cards() noexcept nogil:
    return ACES | JACKS | GOOD_TWO | GOOD_TEN


cdef inline uint64_t rank_marks(CardSet cards) noexcept nogil:
    """The spade of each rank that is among `cards`."""
    return (((cards & 0x7777777777777ULL) + 0x7777777777777ULL) | cards) & 0x8888888888888ULL


cdef inline CardSet whole_ranks(uint64_t marks) noexcept nogil:
    """All four cards of each marked rank."""
    return (marks << 1) - (marks >> 3)


cdef inline CardSet live_cards(const Plan* plan, CardSet left) noexcept nogil:
    """The deal's cards that score, or that can still match or be matched, the top card aside.

    The others are idle: within a hand, any one of them plays exactly as any other.
    """
    cdef CardSet ours = left & plan.team, theirs = left & plan.opponents
    cdef CardSet shared_ranks = whole_ranks(rank_marks(ours) & rank_marks(theirs))
    return ((ours | theirs) & shared_ranks) | (left & plan.lasting)


cdef inline void make_plans(
    Plan* plans, const Rules* rules, int first_ply, const CardSet* hands
) noexcept nogil:
    """Fill `plans` from `first_ply` to PLAYS, both included."""
    cdef Plan* plan
    cdef int last_seat = rules.players - 1, ply, index, dealer
    for ply in range(first_ply, PLAYS):
        plan = &plans[ply]
        index = hand_index(rules, ply)
        dealer = index | last_seat
        plan.hand = hands[index]
        plan.team = hands[index] | hands[index ^ (2 & last_seat)]
        plan.opponents = hands[index ^ 1] | hands[index ^ last_seat]
        plan.lasting = (plan.team | plan.opponents) & scoring_cards()
        if dealer < HANDS - 1:  # the dealer's last card meets the next deal's first hand
            plan.lasting |= hands[dealer] & whole_ranks(rank_marks(hands[dealer + 1]))
        plan.ply = ply
        plan.opens_deal = ply == deal_start(rules, ply)
        plan.last_trick = seat_at(rules, ply) == 0 and hand_size_at(rules, ply) == 1
    plans[PLAYS].ply = PLAYS
    plans[PLAYS].last_trick = False
