"""One who sees a turn as the expert does, and says what the others probably hold."""

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memset

from pisti_fast._core.bitboard cimport bit
from pisti_fast._core.handles cimport ViewState, table_fields
from pisti_fast._core.rules cimport HANDS, PLAYS, hand_index, seat_at
from pisti_fast._core.states cimport Record, pending_bottom
from solver._players.census cimport Census, Sums, add_world
from solver._players.inference cimport draw_likely_hands
from solver._players.scene cimport Heeded, set_scene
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
                prepare_sampler(&self.scene.sampler, &self.turn.view, narrowing_of(self.what_ifs))
            else:
                set_scene(&self.scene, self, self.weights, &self.turn, Heeded(1, 1, 1, 1))
        self.has_looked = True

    cdef int check_looked(self) except -1:
        if not self.has_looked:
            raise ValueError("no view was given")
        return 0

    cdef CardSet known_cards(self, int chair) noexcept nogil:
        """The bottom card, if this chair holds it now."""
        cdef const Record* record = &self.turn.view.record
        cdef int ply = record.table.ply, players = record.rules.players
        cdef int first_hand = hand_index(&record.rules, ply) - seat_at(&record.rules, ply)
        if chair < players - 1 and (
                first_hand + seat_at(&record.rules, ply + 1 + chair) == HANDS - 1):
            return pending_bottom(record)
        return 0

    @property
    def draws_evenly(self):
        """Whether every way to deal the other hands is as likely."""
        return not (self.scene.inference.witness_count or self.scene.sampler.fit.gap_count
                    or self.what_ifs)

    def census(self, int worlds):
        """The struct Census, as a dict, with weights alone."""
        cdef Sampler* sampler = &self.scene.sampler
        cdef CardSet[3] hands
        cdef Census census
        cdef float weight
        cdef int chair, at, _
        self.check_looked()
        memset(&census, 0, sizeof(Census))
        with nogil:
            for _ in range(worlds):
                weight = draw_likely_hands(&self.scene.inference, sampler, &self.turn.random)
                for chair in range(3):
                    hands[chair] = self.known_cards(chair)
                    for at in range(sampler.chair_draws[chair], sampler.chair_draws[chair + 1]):
                        hands[chair] |= bit(sampler.pool[at])
                add_world(&census, hands, Sums(weight, 0, 0))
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
