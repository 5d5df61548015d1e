"""Flat Monte Carlo: every card in the same uniform worlds, with `greedy` playing on for all."""

cimport cython
from libc.string cimport memcpy

from pisti_fast._core.bitboard cimport CardSet, bit
from pisti_fast._core.rules cimport HANDS, PLAYS, Rules, hand_index, side_at
from pisti_fast._core.table cimport Table, finish, margin, play
from solver._ismcts.match_equity cimport match_chance
from solver._ismcts.searcher cimport Searcher
from solver._ismcts.statistics cimport POINTS, WIN, add_sample
from solver._players.player cimport Turn
from solver._players.rules_of_thumb cimport greedy_card
from solver._worlds.narrowing cimport narrowing_of
from solver._worlds.sampler cimport Sampler, draw, prepare_sampler, world_hands, world_table


cdef inline void play_greedily(
    Table* table, const Rules* rules, const CardSet* dealt, int card
) noexcept nogil:
    cdef CardSet[HANDS] hands
    memcpy(hands, dealt, sizeof(hands))
    while True:
        hands[hand_index(rules, table.ply)] ^= bit(card)
        play(table, rules, card)
        if table.ply == PLAYS:
            break
        card = greedy_card(table, hands[hand_index(rules, table.ply)])
    finish(table, rules)


@cython.final
cdef class Flat(Searcher):
    """An iteration is one world."""

    cdef Sampler sampler

    cdef void prepare(self) noexcept nogil:
        self.set_choices(self.turn.view.hand)
        prepare_sampler(&self.sampler, &self.turn.view, narrowing_of(self.what_ifs))

    cdef bint search(self) noexcept nogil:
        while True:
            draw(&self.sampler, &self.turn.random, 0, self.sampler.all_draws)
            self.try_every_card(self.turn, &self.sampler)
            self.stats.iterations += 1
            if self.is_spent():
                return True
            if self.is_slice_over():
                return False

    cdef void try_every_card(self, const Turn* turn, const Sampler* sampler) noexcept nogil:
        cdef const Rules* rules = &turn.view.record.rules
        cdef Table start = world_table(sampler), table
        cdef CardSet[HANDS] hands
        cdef double[2][4] results
        cdef int ours = side_at(rules, start.ply), choice, other, measure
        world_hands(sampler, hands)
        for choice in range(self.stats.size):
            table = start
            play_greedily(&table, rules, hands, self.stats.cards[choice])
            results[<int>POINTS][choice] = margin(&table, rules, ours)
            if turn.in_match:
                results[<int>WIN][choice] = match_chance(self.equity, turn, &table, ours)
            for measure in range(self.stats.measure + 1):
                add_sample(&self.stats.moments[measure][choice][choice], 1,
                           results[measure][choice])
                for other in range(choice):
                    add_sample(&self.stats.moments[measure][other][choice], 1,
                               results[measure][other] - results[measure][choice])
