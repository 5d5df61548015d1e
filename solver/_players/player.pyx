"""The base class of all compiled players."""

from libc.stdint cimport uint64_t

from pisti_fast._core.bitboard cimport NO_CARD
from pisti_fast._core.handles cimport ViewState
from pisti_fast._core.random cimport seeded
from pisti_fast._core.states cimport Record
from solver._habits.opponent_model cimport OpponentModel, Posteriors
from solver._policy.equity cimport Equity
from solver._runtime.stop cimport StopFlag


cdef class Player:
    """Used by one thread at a time."""

    def __cinit__(self, *args, **kwargs):
        self.stop = StopFlag()

    def attach(self, StopFlag stop not None, Equity equity):
        self.stop = stop
        self.equity = equity

    def know(self, OpponentModel opponent_model):
        self.opponent_model = opponent_model

    def suppose(self, WhatIfs what_ifs, unsigned int others, bint read_plays):
        self.what_ifs, self.others = what_ifs, <Others>min(others, <unsigned int>POLICY)
        self.ignores_plays = not read_plays

    cdef Turn turn_for(self, ViewState view, uint64_t seed, uint64_t stream, needs) except *:
        cdef Turn turn
        turn.view, turn.random, turn.in_match = view.c, seeded(seed, stream), needs is not None
        turn.known = NULL if self.opponent_model is None else &self.opponent_model.c
        if needs is not None:
            if self.equity is None or max(needs) > self.equity.reach:
                raise ValueError("no equity table covers these needs")
            for side in range(view.c.record.rules.sides):
                turn.needs[side] = needs[side]
        return turn

    cdef void meet(self, Posteriors* known) noexcept nogil:
        pass

    cdef void learn(self, Posteriors* known, const Record* record, int seat) noexcept nogil:
        pass

    cdef int choose(self, Turn* turn) noexcept nogil:
        return NO_CARD

    cdef void choose_all(self, Turn* turns, int turn_count, int* cards) noexcept nogil:
        cdef int at
        for at in range(turn_count):
            cards[at] = self.choose(&turns[at])

    def card_for(self, ViewState view not None, uint64_t seed, uint64_t stream, needs=None):
        cdef Turn turn = self.turn_for(view, seed, stream, needs)
        cdef int card
        with nogil:
            card = self.choose(&turn)
        return card
