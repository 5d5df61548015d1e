# The house rules, the order of play and the sides. A ply is the number of plays made so far.
# Seats and sides count from 0.

from libc.stdint cimport uint64_t

cdef enum:
    PLAYS = 48
    HAND_SIZE = 4
    HANDS = 12  # in a round, however many play
    MOST_SIDES = 4  # in an array by side, those that the game lacks have 0
    CENTRE = 4
    PISTI_POINTS = 10
    NO_SEAT = -1

cdef enum:  # values of Rules.hidden_seen_by
    SEEN_BY_TEAM = 0
    SEEN_BY_PLAYER = 1
    SEEN_BY_ALL = 2
    SEEN_BY_NOBODY = 3

cdef struct Rules:
    int players          # 2 to 4
    int sides            # who score apart: 2, or as many as there are players
    int jack_pisti
    int last_card_pisti  # 0 or 1
    int hidden_seen_by
    int show_bottom      # 0 or 1
    int majority         # points for most cards: 3, or 0 when the counts are not known
    # These two spare the searches a division:
    int side_mask        # a seat's side is these bits of it
    int per_player       # 1 / players, in 65536ths, rounded up


cdef inline void set_seating(Rules* rules, int players, int sides) noexcept nogil:
    rules.players, rules.sides = players, sides
    rules.side_mask = 1 if sides == 2 else 3
    rules.per_player = 65535 // players + 1


cdef inline int laps(const Rules* rules, int ply) noexcept nogil:
    """How often the play has gone round the table."""
    return (ply * rules.per_player) >> 16


cdef inline int seat_at(const Rules* rules, int ply) noexcept nogil:
    """`ply` may be as low as -PLAYS."""
    return ply + PLAYS - rules.players * laps(rules, ply + PLAYS)


cdef inline int side_of(const Rules* rules, int seat) noexcept nogil:
    """The side that a seat scores for. Partners face each other, so the sides play in turn."""
    return seat & rules.side_mask


cdef inline int rivals(const Rules* rules) noexcept nogil:
    """How many sides each plays against."""
    return rules.sides - 1


cdef inline int side_at(const Rules* rules, int ply) noexcept nogil:
    return side_of(rules, seat_at(rules, ply))


cdef inline int last_capturer(const Rules* rules, int ply, int pile) noexcept nogil:
    """The side that captured last: every play since has grown the pile."""
    return side_at(rules, ply - pile - 1)


cdef inline int deal_length(const Rules* rules) noexcept nogil:
    return HAND_SIZE * rules.players


cdef inline int deal_start(const Rules* rules, int ply) noexcept nogil:
    return (laps(rules, ply) & -HAND_SIZE) * rules.players


cdef inline int hand_index(const Rules* rules, int ply) noexcept nogil:
    """Which of the round's hands, in dealing order, plays at `ply`."""
    return (deal_start(rules, ply) >> 2) + seat_at(rules, ply)


cdef inline uint64_t last_hand_plies(const Rules* rules) noexcept nogil:
    """One bit for each ply of the dealer's last hand, which has the bottom card."""
    return (0x888800000000ULL if rules.players == 4 else
            0x924000000000ULL if rules.players == 3 else 0xAA0000000000ULL)


cdef inline int hand_size_at(const Rules* rules, int ply) noexcept nogil:
    """How many cards the seat to move holds at `ply`."""
    return HAND_SIZE - (laps(rules, ply) & 3)


cdef inline int cards_held(const Rules* rules, int ply, int index) noexcept nogil:
    """How many cards of the hand `index` are still to be played at `ply`."""
    cdef int seat = seat_at(rules, index)
    cdef int first_ply = 4 * (index - seat) + seat
    if ply <= first_ply:
        return HAND_SIZE
    return max(0, HAND_SIZE - laps(rules, ply - first_ply + rules.players - 1))


cdef inline bint sees_hidden(const Rules* rules, int first_taker, int seat) noexcept nogil:
    if first_taker == NO_SEAT or rules.hidden_seen_by == SEEN_BY_NOBODY:
        return False
    if rules.hidden_seen_by == SEEN_BY_TEAM:
        return side_of(rules, first_taker) == side_of(rules, seat)
    return rules.hidden_seen_by == SEEN_BY_ALL or first_taker == seat
