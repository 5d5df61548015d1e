"""Each card's exact value in the layouts of the cards that a seat has not seen."""

from libc.string cimport memset

from pisti_fast._core.bitboard cimport CardSet, count, lowest
from pisti_fast._core.rules cimport HAND_SIZE, HANDS, hand_index, seat_at, side_at
from pisti_fast._core.states cimport (
    Round, View, hand_to_move, open_table, pending_bottom, play_in_round, unseen,
)
from solver._exact.search cimport Search, check_two_sides
from solver._exact.values cimport play_best, value_hand
from solver._worlds.kinds cimport cards_of
from solver._worlds.layouts cimport Layout, Layouts


cdef void lay_out(const View* view, const Layout* layout, Round* round) noexcept nogil:
    cdef int ply = view.record.table.ply, players = view.record.rules.players, chair, index, team
    cdef CardSet left = unseen(view)
    round.record = view.record
    memset(round.hands, 0, sizeof(round.hands))
    for chair in range(players - 1):
        index = HANDS - players + seat_at(&view.record.rules, ply + 1 + chair)
        round.hands[index] = cards_of(layout.hands[chair], left, 0)
        left ^= round.hands[index]
    round.hands[HANDS - 1] |= pending_bottom(&view.record)
    round.hands[hand_index(&view.record.rules, ply)] = view.hand
    round.hidden = view.hidden | cards_of(layout.face_down, left, 0)
    for team in range(2):
        round.record.table.points[team] += layout.points[team]
    round.record.table.pile_points += layout.pile_points
    round.record.table.top = layout.top


def solve_layouts(Layouts layouts not None, Search search not None, numbers, bint with_points):
    """For these entries of the list: a pair for each card in hand, lowest first; and its ways.

    The pair is the card's value, and if asked for, the other team's points after best play.
    """
    cdef int size = count(layouts.view.c.hand), number, at
    cdef int[HAND_SIZE] values, theirs = [0, 0, 0, 0]
    cdef Round round
    check_two_sides(&layouts.view.c.record.rules)
    found = []
    for number in numbers:
        if not 0 <= number < layouts.size:
            raise IndexError(number)
        with nogil:
            lay_out(&layouts.view.c, &layouts.each[number], &round)
            search.load(&round)
            value_hand(search, &round, values)
            if with_points:
                their_points(search, &round, values, theirs)
        row = tuple([(values[at], theirs[at]) for at in range(size)])
        found.append((row, <long long>layouts.each[number].ways))
    return found


cdef void their_points(
    Search search, const Round* round, const int* values, int* points
) noexcept nogil:
    cdef int them = side_at(&round.record.rules, round.record.table.ply) ^ 1, at
    cdef CardSet cards = hand_to_move(round)
    cdef Round after
    for at in range(count(cards)):
        after = round[0]
        play_in_round(&after, lowest(cards))
        play_best(search, &after, -values[at])
        points[at] = open_table(&after).points[them]
        cards &= cards - 1
