# Capture and scoring.

from pisti_fast._core.bitboard cimport JACK, NO_RANK, card_points, rank_of
from pisti_fast._core.rules cimport (
    MOST_SIDES, NO_SEAT, PISTI_POINTS, PLAYS, Rules, last_capturer, rivals, seat_at, side_at,
    side_of,
)

# What everybody can see. Cards that lie face down are counted, but their points are not.
cdef struct Table:
    int ply          # plays made so far
    int top          # rank of the top card; NO_RANK on a bare table
    int pile         # cards in the pile
    int pile_points
    int cards[MOST_SIDES]   # captured
    int points[MOST_SIDES]  # card points and piştis
    int pistis[MOST_SIDES]  # how many
    int first_taker  # the seat that took the centre cards, or NO_SEAT


# The next three are free of branches, so that loops over them become vector code.

cdef inline int captures(int pile, int top, int rank) noexcept nogil:
    return (pile > 0) & ((rank == top) | (rank == JACK))


cdef inline int pisti_points(
    const Rules* rules, int ply, int pile, int top, int rank
) noexcept nogil:
    cdef int allowed = (ply != PLAYS - 1) | rules.last_card_pisti
    cdef int worth = PISTI_POINTS + ((rules.jack_pisti - PISTI_POINTS) & -<int>(rank == JACK))
    return worth & -((pile == 1) & (rank == top) & allowed)


cdef inline int majority_points(const Rules* rules, int ours, int theirs) noexcept nogil:
    return rules.majority & -<int>(ours > theirs)


cdef inline int best_rival(const int* by_side, int side) noexcept nogil:
    return max(by_side[side ^ 1], by_side[side ^ 2], by_side[side ^ 3])


cdef inline int lead(const int* by_side, const Rules* rules, int side) noexcept nogil:
    """A side's leads over each of its rivals, added up: a margin, kept a whole number."""
    return rules.sides * by_side[side] - (by_side[0] + by_side[1] + by_side[2] + by_side[3])


cdef inline void lay(Table* table, int rank, int points) noexcept nogil:
    """Play a card that does not capture."""
    table.top = rank
    table.pile += 1
    table.pile_points += points
    table.ply += 1


cdef inline void collect(Table* table, int side) noexcept nogil:
    table.cards[side] += table.pile
    table.points[side] += table.pile_points
    table.top = NO_RANK
    table.pile = 0
    table.pile_points = 0


cdef inline void play(Table* table, const Rules* rules, int card) noexcept nogil:
    """Play one card. After the last of the round, call `finish`."""
    cdef int rank = rank_of(card), ply = table.ply, side = side_at(rules, ply), bonus
    if not captures(table.pile, table.top, rank):
        lay(table, rank, card_points(card))
        return
    bonus = pisti_points(rules, ply, table.pile, table.top, rank)
    table.points[side] += bonus
    table.pistis[side] += bonus > 0
    if table.first_taker == NO_SEAT:
        table.first_taker = seat_at(rules, ply)
    lay(table, rank, card_points(card))
    collect(table, side)


cdef inline void add_majority(const int* cards, const Rules* rules, int* points) noexcept nogil:
    cdef int side
    for side in range(MOST_SIDES):
        points[side] += majority_points(rules, cards[side], best_rival(cards, side))


cdef inline void finish(Table* table, const Rules* rules) noexcept nogil:
    """Sweep the table and award the points for most cards."""
    collect(table, last_capturer(rules, PLAYS, table.pile))
    add_majority(table.cards, rules, table.points)


cdef inline void add_hidden_points(Table* table, const Rules* rules, int points) noexcept nogil:
    """Count the face-down centre cards' points, wherever those cards now are."""
    if table.first_taker == NO_SEAT:
        table.pile_points += points
    else:
        table.points[side_of(rules, table.first_taker)] += points


cdef inline float margin(const Table* table, const Rules* rules, int side) noexcept nogil:
    """A side's points, less the mean of the others'."""
    return <float>lead(table.points, rules, side) / rivals(rules)
