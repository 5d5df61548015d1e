# What the search needs to know of each deal and play to come, worked out once for a position.
#
# A team's cards of a deal are the bits (slots) of a byte, its first seat's in the low half. A card
# is live while it scores or can still match or be matched. The others are idle, and any one plays
# as any other, so a Shape, the key of a position, leaves them out:
#
#   bits   31..26  25..24  23..16                  15..8             7..0
#          ply     pile    the mover's cards that  their live cards  ours, whatever the top card
#                          match the top card

from libc.stdint cimport uint32_t
from libc.string cimport memset

from pisti_fast._core.bitboard cimport (
    JACK, JACKS, CardSet, card_points, lowest, rank_of,
)
from pisti_fast._core.rules cimport HAND_SIZE, HANDS, PISTI_POINTS, PLAYS, Rules, laps
from solver._exact.leads cimport Leads, pile_worth

ctypedef uint32_t Shape

cdef enum:
    IDLE = 8        # the slot that stands for any idle card
    POINT_BITS = 5  # a worth is (points << 5) + cards, and a card's word is (rank << 8) + its worth
    RANKS = 16      # with room for NO_RANK, and for one idle rank a team

cdef enum PileKind:  # each is also a size that such a pile may have
    BARE
    PISTI_ON  # a lone card that the hand can match
    HEAP      # any other pile
    ODD_HEAP  # one of odd size when no jack is left: if nobody captures, that says who sweeps

cdef struct Slot:
    Leads pile_worth
    unsigned short alike   # the slots that play as it does
    unsigned char takers   # their cards of its rank
    unsigned char pisti    # points
    short word
    unsigned char card

cdef struct Team:  # in one deal
    Slot slots[IDLE + 1]
    unsigned char of_rank[RANKS]
    unsigned char threatened[256]  # their cards that share a rank with any of these of ours
    unsigned int held, plain  # the slots that have a card, and those that score nothing
    unsigned int lasting  # live even if no opponent in the deal shares their rank

cdef struct Plan:
    const Team* team
    const Team* opponents
    unsigned int hand  # the slots of the seat to move
    int hand_size
    Shape jacks  # a mask: `shape & jacks` is 0 once no jack is left in the round
    Shape ply
    Shape opening   # at a deal's first play: its Shape on a bare table
    int into_last_tricks  # plays made of the deal's last two tricks; below 0 before them

cdef struct Plans:
    Plan by_ply[PLAYS + 1]
    Team teams[HANDS]  # by the index of its first hand


cdef inline Shape live_shape(
    const Plan* plan, unsigned int ours, unsigned int theirs
) noexcept nogil:
    return (plan.ply | ours & (plan.team.lasting | plan.opponents.threatened[theirs])
            | (theirs & (plan.opponents.lasting | plan.team.threatened[ours])) << 8)


cdef inline Shape shape_of(const Plan* plan, CardSet left, int top, int pile) noexcept nogil:
    cdef unsigned int ours = slots_in(plan.team, left), theirs = slots_in(plan.opponents, left)
    cdef unsigned int matches = ours & plan.hand & plan.team.of_rank[top]
    if not (pile == 0 or pile == 1 and matches):
        pile = HEAP if left & JACKS else HEAP + (pile & 1)
    return live_shape(plan, ours, theirs) | matches << 16 | pile << 24


cdef inline unsigned int slots_in(const Team* team, CardSet cards) noexcept nogil:
    cdef unsigned int found = 0
    cdef int slot
    for slot in range(IDLE):
        found |= (cards >> team.slots[slot].card & 1) << slot
    return found & team.held


cdef inline void seat_cards(Team* team, const Rules* rules, const CardSet* hands) noexcept nogil:
    """`hands` begins with that of the team's first seat."""
    cdef int seat, slot, card, points
    cdef CardSet cards
    memset(team.of_rank, 0, RANKS)
    team.held, team.lasting = 0, 0
    for seat in range(0, rules.players, 2):
        cards, slot = hands[seat], 2 * seat
        while cards:
            card = lowest(cards)
            points = card_points(card)
            team.slots[slot] = Slot(
                pile_worth(points, 1), 0, 0,
                rules.jack_pisti if rank_of(card) == JACK else PISTI_POINTS,
                (rank_of(card) << 8) + (points << POINT_BITS) + 1, card)
            team.of_rank[rank_of(card)] |= 1 << slot
            team.held |= 1 << slot
            team.lasting |= (points > 0) << slot
            cards &= cards - 1
            slot += 1
    team.plain = ~team.lasting


cdef inline void match_teams(Team* team, const Team* opponents, int idle_rank) noexcept nogil:
    cdef unsigned char[16] low, high
    cdef int slot, rank, half, cards
    cdef Slot* each
    for slot in range(IDLE):
        each = &team.slots[slot]
        rank = rank_of(each.card)
        each.takers = opponents.of_rank[rank]
        each.alike = team.of_rank[rank] & (team.plain if team.plain >> slot & 1 else ~team.plain)
    team.slots[<int>IDLE] = Slot(pile_worth(0, 1), 1 << IDLE, 0, 0, (idle_rank << 8) + 1, 0)
    low[0] = high[0] = 0
    for slot in range(HAND_SIZE):
        for cards in range(1 << slot):
            low[cards + (1 << slot)] = low[cards] | team.slots[slot].takers
            high[cards + (1 << slot)] = high[cards] | team.slots[HAND_SIZE + slot].takers
    for half in range(16):
        for cards in range(16):
            team.threatened[16 * half + cards] = high[half] | low[cards]


cdef inline void make_plans(
    Plans* plans, const Rules* rules, int first_ply, const CardSet* hands
) noexcept nogil:
    """Plan from the deal of `first_ply` on. `plans` is zeros, or has been filled before."""
    cdef int players = rules.players, first = HANDS, side, seat, rank, play, ply
    cdef Shape later_jacks = 0
    cdef Team* teams
    plans.by_ply[<int>PLAYS].ply = <Shape>PLAYS << 26
    while first * HAND_SIZE > first_ply:
        first -= players
        teams = &plans.teams[first]
        for side in range(2):
            seat_cards(&teams[side], rules, &hands[first + side])
        for side in range(2):
            match_teams(&teams[side], &teams[side ^ 1], 13 + side)
        for rank in range(13 if first + players < HANDS else 0):
            if teams[players].of_rank[rank] & 15:  # the dealer's last card meets the next hand
                teams[1].lasting |= teams[1].of_rank[rank] & hand_of(players - 1)
        for play in range(HAND_SIZE * players):
            ply, seat, side = HAND_SIZE * first + play, play & (players - 1), play & 1
            plans.by_ply[ply] = Plan(
                &teams[side], &teams[side ^ 1], hand_of(seat), HAND_SIZE - laps(rules, play),
                teams[side].of_rank[JACK] | teams[side ^ 1].of_rank[JACK] << 8 | later_jacks,
                <Shape>ply << 26, 0, play - 2 * players)
        plans.by_ply[HAND_SIZE * first].opening = live_shape(
            &plans.by_ply[HAND_SIZE * first], teams[0].held, teams[1].held)
        if teams[0].of_rank[JACK] | teams[1].of_rank[JACK]:
            later_jacks = <Shape>63 << 26


cdef inline unsigned int hand_of(int seat) noexcept nogil:
    return 15 << 2 * (seat & 2)
