"""The one door between a bot and the game: numbered questions about its own turn.

Compiled and uncompiled bots both come here, so they are told the same. Every argument is checked.
"""

cimport cython
from cpython.ref cimport PyObject
from libc.stdint cimport int64_t, uint64_t, uintptr_t

from pisti_fast._core.bitboard cimport NO_CARD, bit, count, of_rank, rank_of
from pisti_fast._core.handles cimport ViewState
from pisti_fast._core.random cimport random_bits, seeded, take_below
from pisti_fast._core.rules cimport CENTRE, side_at
from pisti_fast._core.states cimport captured_cards, known_table, unseen
from pisti_fast._core.table cimport Table, captures, play
from solver._arena.bots.counsel cimport begin_counsel, belief, policy_gap
from solver._players.player cimport Turn

# For a figure by side, the argument is 0 for the side to move, 1 for the next, and so on.
cpdef enum Query:
    HAND
    UNSEEN
    SEEN
    HIDDEN
    BOTTOM
    LAID  # the card at a place of Record.laid; NO_CARD if it is face down or there is none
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
    SIDES
    POLICY  # of a card in hand
    BELIEF  # of 13 * chair + rank

cdef object _FILLED = object()  # passed by sight_of, so that no blank Sight can be made


cdef int gain(const Turn* turn, int card) noexcept nogil:
    cdef Table table = turn.view.record.table
    cdef int side = side_at(&turn.view.record.rules, table.ply)
    play(&table, &turn.view.record.rules, card)
    return table.points[side] - turn.view.record.table.points[side]


cdef int64_t answer(Glance* glance, Query query, int64_t argument) noexcept nogil:
    cdef Turn* turn = glance.turn
    cdef const Table* table = &turn.view.record.table
    cdef int side = side_at(&turn.view.record.rules, table.ply + (argument & 3))
    cdef uint64_t bits
    if query == HAND:
        return turn.view.hand
    elif query == UNSEEN:
        return unseen(&turn.view)
    elif query == SEEN:
        return captured_cards(&turn.view)
    elif query == HIDDEN:
        return turn.view.hidden
    elif query == BOTTOM:
        return turn.view.record.bottom
    elif query == LAID:
        return turn.view.record.laid[argument] if 0 <= argument < CENTRE + table.ply else NO_CARD
    elif query == PLY:
        return table.ply
    elif query == TURNED:
        return CENTRE - turn.view.record.hidden_count
    elif query == PILE_SIZE:
        return table.pile
    elif query == PILE_POINTS:
        return table.pile_points
    elif query == POINTS:
        return known_table(&turn.view).points[side]
    elif query == CAPTURED:
        return table.cards[side]
    elif query == IN_MATCH:
        return turn.in_match
    elif query == SCORE:
        return glance.target - turn.needs[side] if turn.in_match else 0
    elif query == TAKES:
        return captures(table.pile, table.top, rank_of(argument)) if 0 <= argument < 52 else 0
    elif query == GAIN:
        return gain(turn, argument) if 0 <= argument < 52 else 0
    elif query == UNSEEN_OF_RANK:
        return count(unseen(&turn.view) & of_rank(argument)) if 0 <= argument < 13 else 0
    elif query == RANDOM_BELOW:
        bits = random_bits(&turn.random)
        return take_below(&bits, argument) if 0 < argument <= 1 << 30 else 0
    elif query == PLAYERS:
        return turn.view.record.rules.players
    elif query == TARGET:
        return glance.target
    elif query == JACK_PISTI:
        return turn.view.record.rules.jack_pisti
    elif query == LAST_CARD_PISTI:
        return turn.view.record.rules.last_card_pisti
    elif query == HIDDEN_SEEN_BY:
        return turn.view.record.rules.hidden_seen_by
    elif query == SHOW_BOTTOM:
        return turn.view.record.rules.show_bottom
    elif query == SIDES:
        return turn.view.record.rules.sides
    elif query == POLICY and 0 <= argument < 52 and turn.view.hand & bit(argument):
        return policy_gap(&glance.counsel, turn, argument)
    elif query == BELIEF and 0 <= argument < 3 * 13:
        return belief(&glance.counsel, turn, argument // 13, argument % 13)
    return 0


ANSWER_ADDRESS = <uintptr_t>&answer


@cython.final
cdef class Sight:
    """A turn of its own, which stays good for as long as Python holds it."""

    def __cinit__(self, token):
        if token is not _FILLED:
            raise ValueError("use Sight.of")

    @staticmethod
    def of(ViewState view not None, int target, score, uint64_t seed, Weights weights not None):
        """`score` is by side, seat 0's first, or None outside a match."""
        cdef Turn turn
        turn.view = view.c
        turn.random = seeded(seed, view.c.record.table.ply)
        turn.known = NULL
        turn.in_match = score is not None
        for side in range(view.c.record.rules.sides):
            turn.needs[side] = target - score[side] if turn.in_match else target
        return sight_of(&turn, target, weights)

    def copy(self):
        """The same turn, which will draw the same random numbers."""
        return sight_of(&self.turn, self.glance.target, self.weights)

    def ask(self, int query, int64_t argument):
        return answer(&self.glance, <Query>query, argument)

    @property
    def chair(self):
        """Tells one place at one table from the others, from round to round."""
        return <uintptr_t>self.turn.known

    @property
    def address(self):
        """What to hand to a compiled bot."""
        return <uintptr_t>&self.glance


cdef Sight sight_of(const Turn* turn, int target, Weights weights):
    cdef Sight sight = Sight.__new__(Sight, _FILLED)
    sight.turn = turn[0]
    sight.glance.turn, sight.glance.target, sight.weights = &sight.turn, target, weights
    begin_counsel(&sight.glance.counsel, <PyObject*>weights)
    return sight
