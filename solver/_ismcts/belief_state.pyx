"""The belief state: the weighted worlds of one turn, outside any search.

It says who probably holds what, and gives likely worlds as examples. A search of the same turn
takes its tables from here, and the exact analysis weights its layouts by them.
"""

cimport cython
from libc.stdint cimport uint64_t

from pisti_fast._core.handles cimport RoundState, ViewState, blank_round, table_fields
from pisti_fast._core.rules cimport PLAYS
from solver._ismcts.determinization cimport Sources, prepare_determinizer, sum_holdings
from solver._ismcts.holdings cimport HoldingSums
from solver._ismcts.inference cimport draw_likely_hands
from solver._worlds.narrowing cimport narrowing_of
from solver._worlds.sampler cimport (
    Sampler, draw, prepare_sampler, table_with_missed, world_hands, world_hidden, world_table,
)


@cython.final
cdef class BeliefState(Player):
    def __cinit__(self, Weights network):
        """Without a network it reads nothing into the plays, and can only draw worlds."""
        self.network = network

    def prepare(self, ViewState view not None, uint64_t seed, needs=None):
        cdef Determinizer* determinizer = &self.determinizer
        self.turn = self.turn_for(view, ~seed, 0, needs)
        with nogil:
            if self.network is None:
                determinizer.turn = &self.turn
                prepare_sampler(&determinizer.sampler, &self.turn.view, narrowing_of(self.what_ifs))
            else:
                prepare_determinizer(
                    determinizer, self, self.network, &self.turn, Sources(1, 1, 1, 1), NULL, NULL)

    cdef int check_prepared(self) except -1:
        if self.determinizer.turn == NULL:
            raise ValueError("no view was given")
        return 0

    @property
    def draws_evenly(self):
        """Whether every way to deal the other hands is as likely."""
        return not (self.determinizer.inference.seat_count
                    or self.determinizer.sampler.fit.gap_count or self.what_ifs)

    def holdings(self, int worlds):
        """The struct HoldingSums, as a dict, with weights alone."""
        cdef HoldingSums holdings
        self.check_prepared()
        with nogil:
            sum_holdings(&self.determinizer, worlds, &holdings)
        return holdings

    def likely_world(self):
        """The fields of a World; see _hints/likely.py."""
        cdef Sampler* sampler = &self.determinizer.sampler
        self.check_prepared()
        draw_likely_hands(&self.determinizer.inference, sampler, &self.turn.random)
        draw(sampler, &self.turn.random, sampler.hand_draws, sampler.all_draws)
        missed = sampler.world[PLAYS + sampler.hidden_draws:PLAYS + 52][:sampler.fit.gap_count]
        to_come = sampler.world[self.turn.view.record.table.ply:PLAYS]
        table = table_fields(world_table(sampler), &self.turn.view.record.rules)
        return to_come, world_hidden(sampler), missed, table, with_open_cards(sampler)


cdef RoundState with_open_cards(const Sampler* sampler):
    cdef RoundState state = blank_round()
    state.c.record, state.c.hidden = sampler.view.record, world_hidden(sampler)
    state.c.record.table = table_with_missed(sampler)
    world_hands(sampler, state.c.hands)
    return state
