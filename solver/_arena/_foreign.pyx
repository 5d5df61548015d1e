"""A player whose cards come from a Python function."""

cimport cython

from pisti_fast._bitboard cimport NO_CARD
from solver.ismcts._player cimport Player, Turn


@cython.final
cdef class Foreign(Player):
    cdef object ask
    cdef readonly object failure  # what `ask` raised; it is not asked again

    def __cinit__(self, ask):
        """ask(hand, start, played, bottom, hidden, needs) returns a card."""
        self.ask = ask

    cdef int choose(self, Turn* turn) noexcept nogil:
        with gil:
            if self.failure is not None or turn.start == NULL:
                return NO_CARD
            try:
                return self.ask(
                    turn.view.hand,
                    turn.start[:turn.start_count],
                    turn.played[:turn.view.record.table.ply],
                    turn.view.record.bottom,
                    turn.view.hidden,
                    (turn.needs[0], turn.needs[1]) if turn.in_match else None,
                )
            except Exception as error:
                self.failure = error
                return NO_CARD
