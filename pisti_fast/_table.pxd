# Capture and scoring. Seats count from 0 here, and a seat's team is its lowest bit.

from pisti_fast._bitboard cimport JACK, NO_RANK, card_points, rank_of

cdef enum:
    PLAYS = 48
    HAND_SIZE = 4
    HANDS = 12  # in a round, for two players as for four
    CENTRE = 4
    PISTI_POINTS = 10
    NO_SEAT = -1

cdef enum:  # values of Rules.hidden_seen_by
    SEEN_BY_TEAM = 0
    SEEN_BY_PLAYER = 1
    SEEN_BY_ALL = 2
    SEEN_BY_NOBODY = 3

cdef struct Rules:
    int players          # 2 or 4
    int jack_pisti
    int last_card_pisti  # 0 or 1
    int hidden_seen_by
    int show_bottom      # 0 or 1
    int majority         # points for most cards: 3, or 0 when the counts are not known

# What everybody can see. Cards that lie face down are counted, but their points are not.
cdef struct Table:
    int ply          # plays made so far
    int top          # rank of the top card; NO_RANK on a bare table
    int pile         # cards in the pile
    int pile_points
    int cards[2]     # captured, by team
    int points[2]    # card points and piştis, by team
    int pistis[2]    # how many, by team
    int first_taker  # the seat that took the centre cards, or NO_SEAT


cdef inline int seat_at(const Rules* rules, int ply) noexcept nogil:
    return ply & (rules.players - 1)


cdef inline int deal_length(const Rules* rules) noexcept nogil:
    return HAND_SIZE * rules.players


cdef inline int deal_start(const Rules* rules, int ply) noexcept nogil:
    return ply & -deal_length(rules)


cdef inline int hand_index(const Rules* rules, int ply) noexcept nogil:
    """Which of the round's hands, in dealing order, plays at `ply`."""
    return (deal_start(rules, ply) >> 2) + seat_at(rules, ply)


cdef inline int hand_size_at(const Rules* rules, int ply) noexcept nogil:
    """How many cards the seat to move holds at `ply`."""
    return HAND_SIZE - ((ply >> (rules.players >> 1)) & 3)


cdef inline int cards_held(const Rules* rules, int ply, int index) noexcept nogil:
    """How many cards of the hand `index` are still to be played at `ply`."""
    cdef int seat = index & (rules.players - 1)
    cdef int first_ply = 4 * (index - seat) + seat
    if ply <= first_ply:
        return HAND_SIZE
    return max(0, HAND_SIZE - (ply - first_ply + rules.players - 1) // rules.players)


cdef inline bint sees_hidden(const Rules* rules, int first_taker, int seat) noexcept nogil:
    if first_taker == NO_SEAT or rules.hidden_seen_by == SEEN_BY_NOBODY:
        return False
    if rules.hidden_seen_by == SEEN_BY_TEAM:
        return (first_taker & 1) == (seat & 1)
    return rules.hidden_seen_by == SEEN_BY_ALL or first_taker == seat


# The next four are free of branches, so that loops over them become vector code.

cdef inline int captures(int pile, int top, int rank) noexcept nogil:
    return (pile > 0) & ((rank == top) | (rank == JACK))


cdef inline int pisti_points(
    const Rules* rules, int ply, int pile, int top, int rank
) noexcept nogil:
    cdef int allowed = (ply != PLAYS - 1) | rules.last_card_pisti
    cdef int worth = PISTI_POINTS + ((rules.jack_pisti - PISTI_POINTS) & -<int>(rank == JACK))
    return worth & -((pile == 1) & (rank == top) & allowed)


cdef inline int last_capturer(int ply, int pile) noexcept nogil:
    """The team that captured last: teams alternate, and every play since grew the pile."""
    return (ply - pile - 1) & 1


cdef inline int majority_points(const Rules* rules, int ours, int theirs) noexcept nogil:
    return rules.majority & -<int>(ours > theirs)


cdef inline void lay(Table* table, int rank, int points) noexcept nogil:
    """Play a card that does not capture."""
    table.top = rank
    table.pile += 1
    table.pile_points += points
    table.ply += 1


cdef inline void collect(Table* table, int team) noexcept nogil:
    table.cards[team] += table.pile
    table.points[team] += table.pile_points
    table.top = NO_RANK
    table.pile = 0
    table.pile_points = 0


cdef inline void play(Table* table, const Rules* rules, int card) noexcept nogil:
    """Play one card. After the last of the round, call `finish`."""
    cdef int rank = rank_of(card), ply = table.ply, team = ply & 1, bonus
    if not captures(table.pile, table.top, rank):
        lay(table, rank, card_points(card))
        return
    bonus = pisti_points(rules, ply, table.pile, table.top, rank)
    table.points[team] += bonus
    table.pistis[team] += bonus > 0
    if table.first_taker == NO_SEAT:
        table.first_taker = seat_at(rules, ply)
    lay(table, rank, card_points(card))
    collect(table, team)


cdef inline void finish(Table* table, const Rules* rules) noexcept nogil:
    """Sweep the table and award the points for most cards."""
    collect(table, last_capturer(PLAYS, table.pile))
    table.points[0] += majority_points(rules, table.cards[0], table.cards[1])
    table.points[1] += majority_points(rules, table.cards[1], table.cards[0])


cdef inline void add_hidden_points(Table* table, int points) noexcept nogil:
    """Count the face-down centre cards' points, wherever those cards now are."""
    if table.first_taker == NO_SEAT:
        table.pile_points += points
    else:
        table.points[table.first_taker & 1] += points


cdef inline int margin(const Table* table, int team) noexcept nogil:
    return table.points[team] - table.points[team ^ 1]
