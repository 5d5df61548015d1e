# Capture and scoring.

from pisti_fast._core.bitboard cimport JACK, NO_RANK, card_points, rank_of
from pisti_fast._core.rules cimport (
    NO_SEAT, PISTI_POINTS, PLAYS, Rules, last_capturer, seat_at, side_at, side_of,
)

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
    cdef int rank = rank_of(card), ply = table.ply, team = side_at(rules, ply), bonus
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
    collect(table, last_capturer(rules, PLAYS, table.pile))
    table.points[0] += majority_points(rules, table.cards[0], table.cards[1])
    table.points[1] += majority_points(rules, table.cards[1], table.cards[0])


cdef inline void add_hidden_points(Table* table, const Rules* rules, int points) noexcept nogil:
    """Count the face-down centre cards' points, wherever those cards now are."""
    if table.first_taker == NO_SEAT:
        table.pile_points += points
    else:
        table.points[side_of(rules, table.first_taker)] += points


cdef inline int margin(const Table* table, int team) noexcept nogil:
    return table.points[team] - table.points[team ^ 1]


cdef inline int majority_lead(const Table* table, const Rules* rules, int team) noexcept nogil:
    """The part of a finished round's margin that is for most cards."""
    return (majority_points(rules, table.cards[team], table.cards[team ^ 1])
            - majority_points(rules, table.cards[team ^ 1], table.cards[team]))
