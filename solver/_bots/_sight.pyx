"""The one door between a bot and the game: numbered questions about its own turn.

Compiled and uncompiled bots both come here, so they are told the same. Every argument is checked.
"""

cimport cython
from libc.stdint cimport int64_t, uint64_t, uintptr_t
from libc.string cimport memcpy

from pisti_fast._bitboard cimport NO_CARD, CardSet, bit, count, of_rank, rank_of, set_points
from pisti_fast._core cimport ViewState
from pisti_fast._random cimport random_bits, seeded, take_below
from pisti_fast._round cimport unseen
from pisti_fast._table cimport CENTRE, PLAYS, Table, add_hidden_points, captures, play
from solver.ismcts._player cimport Turn

# The centre cards and the plays are numbered as they were laid: places 0 to 3, then 4 + ply.
# For a pair, the argument is 0 for the team to move and 1 for the other.
cpdef enum Question:
    HAND
    UNSEEN
    SEEN
    HIDDEN
    BOTTOM
    LAID  # the card at a place; NO_CARD if it is face down or there is none
    PLY
    TURNED
    PILE_SIZE
    PILE_POINTS
    POINTS
    CAPTURED
    IN_MATCH
    SCORE
    TAKES
    GAIN
    UNSEEN_OF_RANK
    RANDOM_BELOW
    PLAYERS
    TARGET
    JACK_PISTI
    LAST_CARD_PISTI
    HIDDEN_SEEN_BY
    SHOW_BOTTOM

cdef object _FILLED = object()  # passed by sight_of, so that no blank Sight can be made


cdef inline int laid(const Turn* turn, int64_t place) noexcept nogil:
    cdef int face_down = CENTRE - turn.start_count
    if not face_down <= place < CENTRE + turn.view.record.table.ply:
        return NO_CARD
    return turn.start[place - face_down] if place < CENTRE else turn.played[place - CENTRE]


cdef CardSet seen(const Turn* turn) noexcept nogil:
    cdef const Table* table = &turn.view.record.table
    cdef CardSet cards = turn.view.record.seen | turn.view.hidden
    cdef int place
    for place in range(CENTRE + table.ply - table.pile, CENTRE + table.ply):
        if laid(turn, place) != NO_CARD:
            cards &= ~bit(laid(turn, place))
    return cards


cdef int points(const Turn* turn, int team) noexcept nogil:
    cdef Table table = turn.view.record.table
    add_hidden_points(&table, set_points(turn.view.hidden))
    return table.points[team]


cdef int gain(const Turn* turn, int card) noexcept nogil:
    cdef Table table = turn.view.record.table
    cdef int team = table.ply & 1
    play(&table, &turn.view.record.rules, card)
    return table.points[team] - turn.view.record.table.points[team]


cdef int64_t answer(Glance* glance, Question question, int64_t argument) noexcept nogil:
    cdef Turn* turn = glance.turn
    cdef const Table* table = &turn.view.record.table
    cdef int team = (table.ply ^ argument) & 1
    cdef uint64_t bits
    if question == HAND:
        return turn.view.hand
    elif question == UNSEEN:
        return unseen(&turn.view)
    elif question == SEEN:
        return seen(turn)
    elif question == HIDDEN:
        return turn.view.hidden
    elif question == BOTTOM:
        return turn.view.record.bottom
    elif question == LAID:
        return laid(turn, argument)
    elif question == PLY:
        return table.ply
    elif question == TURNED:
        return turn.start_count
    elif question == PILE_SIZE:
        return table.pile
    elif question == PILE_POINTS:
        return table.pile_points
    elif question == POINTS:
        return points(turn, team)
    elif question == CAPTURED:
        return table.cards[team]
    elif question == IN_MATCH:
        return turn.in_match
    elif question == SCORE:
        return glance.target - turn.needs[team] if turn.in_match else 0
    elif question == TAKES:
        return captures(table.pile, table.top, rank_of(argument)) if 0 <= argument < 52 else 0
    elif question == GAIN:
        return gain(turn, argument) if 0 <= argument < 52 else 0
    elif question == UNSEEN_OF_RANK:
        return count(unseen(&turn.view) & of_rank(argument)) if 0 <= argument < 13 else 0
    elif question == RANDOM_BELOW:
        bits = random_bits(&turn.random)
        return take_below(&bits, argument) if 0 < argument <= 1 << 30 else 0
    elif question == PLAYERS:
        return turn.view.record.rules.players
    elif question == TARGET:
        return glance.target
    elif question == JACK_PISTI:
        return turn.view.record.rules.jack_pisti
    elif question == LAST_CARD_PISTI:
        return turn.view.record.rules.last_card_pisti
    elif question == HIDDEN_SEEN_BY:
        return turn.view.record.rules.hidden_seen_by
    elif question == SHOW_BOTTOM:
        return turn.view.record.rules.show_bottom
    return 0


ANSWER_ADDRESS = <uintptr_t>&answer


@cython.final
@cython.auto_pickle(False)
cdef class Sight:
    """A turn of its own, which stays good for as long as Python holds it."""

    def __cinit__(self, token):
        if token is not _FILLED:
            raise ValueError("use Sight.of")

    cdef void keep(self, const Turn* turn, int target) noexcept:
        self.turn = turn[0]
        memcpy(self.start, turn.start, turn.start_count)
        memcpy(self.played, turn.played, turn.view.record.table.ply)
        self.turn.start = self.start
        self.turn.played = self.played
        self.glance.turn = &self.turn
        self.glance.target = target

    @staticmethod
    def of(
        ViewState view not None, bytes start not None, bytes played not None, int target, score,
        uint64_t seed,
    ):
        """`score` is by team, seat 0's first, or None outside a match."""
        cdef Turn turn
        if not (0 < len(start) <= CENTRE and len(played) == view.c.record.table.ply < PLAYS
                and max(start + played) < 52):
            raise ValueError("not the whole record of this view")
        turn.view = view.c
        turn.random = seeded(seed, len(played))
        turn.in_match = score is not None
        turn.needs[0], turn.needs[1] = [target - points for points in score or (0, 0)]
        turn.start = start
        turn.start_count = len(start)
        turn.played = played
        return sight_of(&turn, target)

    def copy(self):
        """The same turn, which will draw the same random numbers."""
        return sight_of(&self.turn, self.glance.target)

    def ask(self, int question, int64_t argument):
        return answer(&self.glance, <Question>question, argument)

    @property
    def address(self):
        """What to hand to a compiled bot."""
        return <uintptr_t>&self.glance


cdef Sight sight_of(const Turn* turn, int target):
    cdef Sight sight = Sight.__new__(Sight, _FILLED)
    sight.keep(turn, target)
    return sight
