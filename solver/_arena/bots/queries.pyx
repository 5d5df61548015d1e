"""All that a bot can learn of the game: numbered queries about its own turn.

Compiled and uncompiled bots both come here, so they are told the same. Every argument is checked.
"""

cimport cython
from libc.stdint cimport int64_t, uint64_t, uintptr_t
from libc.stdlib cimport free, malloc

from pisti_fast._core.bitboard cimport NO_CARD, bit, count, of_rank, rank_of
from pisti_fast._core.handles cimport ViewState
from pisti_fast._core.random cimport random_bits, seeded, take_below
from pisti_fast._core.rules cimport CENTRE, Rules, side_at
from pisti_fast._core.states cimport View, captured_cards, known_table, unseen
from pisti_fast._core.table cimport Table, captures, play
from solver._ismcts.determinization cimport (
    Determinizer, Sources, prepare_determinizer, sum_holdings,
)
from solver._ismcts.holdings cimport HoldingSums
from solver._players.player cimport Player, Turn
from solver._policy.rollout cimport score_view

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
    RULES  # all of them as bit fields, so that one call does for BotView.rules
    SIDES
    POLICY  # of a card in hand
    BELIEF  # of 13 * chair + rank; -1 if memory ran out

cdef int BELIEF_WORLDS = 2000
cdef Player WITHOUT_HISTORY = Player()  # a bot's beliefs go by this round's plays alone
cdef object _FILLED = object()  # passed by copy_turn, so that no blank state can be made


cdef int gain(const Turn* turn, int card) noexcept nogil:
    cdef Table table = turn.view.record.table
    cdef int side = side_at(&turn.view.record.rules, table.ply)
    play(&table, &turn.view.record.rules, card)
    return table.points[side] - turn.view.record.table.points[side]


cdef int policy_gap(BotTurn* bot, int card) noexcept nogil:
    """The policy's score of a card in hand, less its best score."""
    cdef const View* view = &bot.turn.view
    cdef int size = count(view.hand), slot, best
    if size == 1:
        return 0
    if not bot.has_scores:
        score_view(<Weights>bot.weights, view, bot.scores)
        bot.has_scores = True
    best = bot.scores[0]
    for slot in range(1, size):
        best = max(best, bot.scores[slot])
    return bot.scores[count(view.hand & (bit(card) - 1))] - best


cdef bint fill_beliefs(BotTurn* bot) noexcept nogil:
    """False if there is no memory to do it in. It draws none of the bot's random numbers."""
    # On the heap, as a bot may have left little of the stack.
    cdef Determinizer* determinizer = <Determinizer*>malloc(sizeof(Determinizer))
    cdef Turn turn = bot.turn[0]
    cdef HoldingSums sums
    cdef int chair, rank
    if determinizer == NULL:
        return False
    turn.random = seeded(turn.view.record.seen, turn.view.hand)
    prepare_determinizer(determinizer, WITHOUT_HISTORY, <Weights>bot.weights, &turn,
                         Sources(True, True, False, True), NULL, NULL)
    sum_holdings(determinizer, BELIEF_WORLDS, &sums)
    free(determinizer)
    for chair in range(3):
        for rank in range(13):
            bot.beliefs[chair][rank] = <int>(
                1e6 * sums.holding[chair][rank].weight / sums.all.weight + 0.5)
    bot.has_beliefs = True
    return True


cdef int64_t answer(BotTurn* bot, Query query, int64_t argument) noexcept nogil:
    cdef Turn* turn = bot.turn
    cdef const Table* table = &turn.view.record.table
    cdef const Rules* rules = &turn.view.record.rules
    cdef int side = side_at(rules, table.ply + (argument & 3))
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
        return bot.target - turn.needs[side] if turn.in_match else 0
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
        return rules.players
    elif query == RULES:
        return (rules.players | rules.sides << 4 | rules.jack_pisti << 8
                | rules.last_card_pisti << 13 | rules.show_bottom << 14
                | rules.hidden_seen_by << 15 | bot.target << 17)
    elif query == SIDES:
        return rules.sides
    elif query == POLICY and 0 <= argument < 52 and turn.view.hand & bit(argument):
        return policy_gap(bot, argument)
    elif query == BELIEF and 0 <= argument < 3 * 13:
        if not (bot.has_beliefs or fill_beliefs(bot)):
            return -1
        return bot.beliefs[argument // 13][argument % 13]
    return 0


ANSWER_ADDRESS = <uintptr_t>&answer


@cython.final
cdef class BotViewState:
    """A copy of a turn, which stays valid for as long as Python holds it."""

    def __cinit__(self, token):
        if token is not _FILLED:
            raise ValueError("use BotViewState.of")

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
        return copy_turn(&turn, target, weights)

    def copy(self):
        """The same turn, which will draw the same random numbers."""
        return copy_turn(&self.turn, self.bot.target, self.weights)

    def ask(self, int query, int64_t argument):
        return answer(&self.bot, <Query>query, argument)

    @property
    def chair(self):
        """A number for this chair at this table, which is the same from round to round."""
        return <uintptr_t>self.turn.known

    @property
    def address(self):
        """What to hand to a compiled bot."""
        return <uintptr_t>&self.bot


cdef BotViewState copy_turn(const Turn* turn, int target, Weights weights):
    cdef BotViewState state = BotViewState.__new__(BotViewState, _FILLED)
    state.turn = turn[0]
    state.weights = weights
    begin_turn(&state.bot, &state.turn, target, weights)
    return state
