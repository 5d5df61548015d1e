"""One who sees a turn as the expert does, and says what the others probably hold."""

cimport cython
from libc.stdint cimport uint64_t

from pisti_fast._core.handles cimport ViewState, table_fields
from pisti_fast._core.rules cimport PLAYS
from solver._players.census cimport Census
from solver._players.inference cimport draw_likely_hands
from solver._players.scene cimport Heeded, set_scene, take_census
from solver._worlds.narrowing cimport narrowing_of
from solver._worlds.sampler cimport Sampler, draw, prepare_sampler, world_hidden, world_table


@cython.final
cdef class Observer(Player):
    def __cinit__(self, Weights weights):
        """Without a network it reads nothing into the plays, and can only draw worlds."""
        self.weights = weights

    def look(self, ViewState view not None, uint64_t seed, needs=None):
        self.turn = self.turn_for(view, ~seed, 0, needs)
        with nogil:
            if self.weights is None:
                self.scene.turn = &self.turn
                prepare_sampler(&self.scene.sampler, &self.turn.view, narrowing_of(self.what_ifs))
            else:
                set_scene(&self.scene, self, self.weights, &self.turn, Heeded(1, 1, 1, 1))
        self.has_looked = True

    cdef int check_looked(self) except -1:
        if not self.has_looked:
            raise ValueError("no view was given")
        return 0

    @property
    def draws_evenly(self):
        """Whether every way to deal the other hands is as likely."""
        return not (self.scene.inference.witness_count or self.scene.sampler.fit.gap_count
                    or self.what_ifs)

    def census(self, int worlds):
        """The struct Census, as a dict, with weights alone."""
        cdef Census census
        self.check_looked()
        with nogil:
            take_census(&self.scene, worlds, &census)
        return census

    def likely_world(self):
        """Its cards by ply from now on, its face-down and its missed cards, and its table."""
        cdef Sampler* sampler = &self.scene.sampler
        self.check_looked()
        draw_likely_hands(&self.scene.inference, sampler, &self.turn.random)
        draw(sampler, &self.turn.random, sampler.hand_draws, sampler.all_draws)
        missed = sampler.world[PLAYS + sampler.hidden_draws:PLAYS + 52][:sampler.fit.gap_count]
        to_come = sampler.world[self.turn.view.record.table.ply:PLAYS]
        table = table_fields(world_table(sampler), &self.turn.view.record.rules)
        return to_come, world_hidden(sampler), missed, table
