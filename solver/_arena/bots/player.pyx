"""A bot, or any function of Python's, in a seat of the arena."""

cimport cython
from libc.stdint cimport int64_t, uintptr_t

from pisti_fast._core.bitboard cimport NO_CARD, bit
from pisti_fast._core.random cimport Random
from pisti_fast._core.rules cimport CENTRE, PLAYS
from pisti_fast._core.states cimport Record
from solver._arena.bots.queries cimport BotTurn, begin_turn, copy_turn
from solver._habits.opponent_model cimport Posteriors
from solver._players.player cimport Player, Turn
from solver._policy.network cimport Weights

ctypedef int64_t (*MachineCode)(BotTurn*) noexcept nogil


@cython.final
cdef class BotPlayer(Player):
    cdef MachineCode code
    cdef object in_python
    cdef object note_round
    cdef int target
    cdef Weights weights
    cdef volatile long long ticks  # counts the start and the end of each move
    cdef readonly object failure   # what `in_python` raised; the bot is not asked again
    cdef bint failed

    def __cinit__(
        self, uintptr_t address, in_python, int target, Weights weights not None, note_round=None
    ):
        """`in_python(state)` plays if `address` is 0. Otherwise it raises why that code failed.

        `note_round(chair, (seat, cards laid, bottom))` hears of each finished round, and with
        None that the chair is at a new table.
        """
        self.note_round = note_round
        self.code = <MachineCode>address
        self.in_python = in_python
        self.target, self.weights = target, weights

    @property
    def move_in_progress(self):
        """A number that differs from move to move, or None between moves."""
        cdef long long ticks = self.ticks
        return ticks if ticks & 1 else None

    cdef void meet(self, Posteriors* known) noexcept nogil:
        if self.note_round is not None:
            with gil:
                self.note_round(<uintptr_t>known, None)

    cdef void learn(self, Posteriors* known, const Record* record, int seat) noexcept nogil:
        if self.note_round is not None:
            with gil:
                laid = (<const char*>record.laid)[record.hidden_count:CENTRE + PLAYS]
                self.note_round(<uintptr_t>known, (seat + 1, laid, record.bottom))

    cdef int choose(self, Turn* turn) noexcept nogil:
        cdef BotTurn bot
        cdef Random before = turn.random
        cdef int64_t card = NO_CARD
        if self.failed or self.stop.raised:
            return NO_CARD
        begin_turn(&bot, turn, self.target, self.weights)
        self.ticks += 1
        if self.code != NULL:
            card = self.code(&bot)
        if not (0 <= card < 52 and turn.view.hand & bit(card)):
            turn.random = before
            card = self.choose_in_python(turn)
        self.ticks += 1
        return card

    cdef int choose_in_python(self, Turn* turn) noexcept with gil:
        try:
            return self.in_python(copy_turn(turn, self.target, self.weights))
        except BaseException as error:
            self.failure = error
            self.failed = True
            return NO_CARD
