# What the search needs to know of each play to come, worked out once for a position.
#
# A hand's cards take the slots 0 to 3, so a part of a hand is a nibble, and all the cards still
# to play are twelve nibbles in dealing order (`left`). A lookup is sixteen nibbles in one word.

from libc.stdint cimport uint64_t

from pisti_fast._bitboard cimport JACK, CardSet, alike, bit, card_points, list_cards, rank_of
from pisti_fast._table cimport HAND_SIZE, HANDS, PLAYS, Rules, hand_index

cdef struct Hand:
    uint64_t by_rank      # lookup: rank -> the slots of that rank
    uint64_t by_next      # lookup: the next seat's slots -> the slots that they match
    uint64_t by_previous  # the same for the seat before
    unsigned char card[HAND_SIZE]
    unsigned char rank[HAND_SIZE]
    unsigned char points[HAND_SIZE]
    unsigned char size
    unsigned char shift, next_shift, previous_shift  # where the three hands lie in `left`
    unsigned char jacks
    unsigned char blanks  # score nothing, and cannot be matched by the next deal's first play
    unsigned char scoring
    unsigned char twins   # alike with the slot below

cdef struct Turn:
    Hand hand
    int ply


cdef inline unsigned int look_up(uint64_t lookup, unsigned int index) noexcept nogil:
    return (lookup >> (4 * index)) & 15


cdef inline unsigned int slots_at(uint64_t left, unsigned int shift) noexcept nogil:
    return (left >> shift) & 15


cdef inline void describe_hand(Hand* hand, CardSet cards) noexcept nogil:
    cdef int slot, card
    hand.size = list_cards(cards, hand.card)
    hand.by_rank = hand.jacks = hand.scoring = hand.twins = 0
    for slot in range(hand.size):
        card = hand.card[slot]
        hand.rank[slot] = rank_of(card)
        hand.points[slot] = card_points(card)
        hand.by_rank |= bit(4 * rank_of(card) + slot)
        hand.scoring |= (card_points(card) > 0) << slot
        if slot and alike(card) & bit(hand.card[slot - 1]):
            hand.twins |= 1 << slot
    hand.jacks = look_up(hand.by_rank, JACK)
    hand.blanks = 15 & ~hand.scoring


cdef inline uint64_t matched_by(const Hand* hand, const Hand* other) noexcept nogil:
    """The lookup from slots of `other` to the slots of `hand` that share a rank with them."""
    cdef uint64_t[HAND_SIZE] holding = [  # a 1 in each entry whose index holds the slot
        0x1010101010101010ULL, 0x1100110011001100ULL, 0x1111000011110000ULL, 0x1111111100000000ULL
    ]
    cdef uint64_t lookup = 0
    cdef int slot
    for slot in range(other.size):
        lookup |= holding[slot] * look_up(hand.by_rank, other.rank[slot])
    return lookup


cdef inline uint64_t plan_turns(
    Turn* turns, const Rules* rules, int first_ply, const CardSet* cards
) noexcept nogil:
    """Fill `turns` from `first_ply` on, given the twelve hands, and return `left`."""
    cdef Hand[HANDS] hands
    cdef Hand* hand
    cdef int last_seat = rules.players - 1
    cdef int first = hand_index(rules, first_ply) & ~last_seat
    cdef int index, following, preceding, ply
    cdef uint64_t left = 0
    for index in range(first, HANDS):
        describe_hand(&hands[index], cards[index])
        left |= (bit(hands[index].size) - 1) << (4 * index)
    for index in range(first, HANDS):
        hand = &hands[index]
        following = (index & ~last_seat) | ((index + 1) & last_seat)
        preceding = (index & ~last_seat) | ((index - 1) & last_seat)
        hand.shift = 4 * index
        hand.next_shift = 4 * following
        hand.previous_shift = 4 * preceding
        hand.by_next = matched_by(hand, &hands[following])
        hand.by_previous = matched_by(hand, &hands[preceding])
        if following < index < HANDS - 1:
            hand.blanks &= ~look_up(matched_by(hand, &hands[index + 1]), 15)
    for ply in range(first_ply, PLAYS):
        turns[ply].hand = hands[hand_index(rules, ply)]
        turns[ply].ply = ply
    return left
