"""Each card's exact value in the layouts of the cards that a seat has not seen.

A layout is a world in which the order within a hand, or among the face-down or the forgotten
cards, is left open. So all layouts are equally likely.
"""

import math

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from pisti_fast._core.bitboard cimport CardSet, bit, count, lowest
from pisti_fast._core.handles cimport ViewState
from pisti_fast._core.random cimport Random, random_below, seeded
from pisti_fast._core.rules cimport HAND_SIZE, HANDS, PLAYS, cards_held, hand_index, side_at
from pisti_fast._core.states cimport Round, hand_to_move, open_table, pending_bottom, play_in_round
from solver._exact.search cimport Search
from solver._exact.values cimport play_best, value_hand
from solver._worlds.fillings cimport count_fillings
from solver._worlds.fit cimport Fit, count_missed, fits, options
from solver._worlds.sampler cimport Sampler, draw, prepare_sampler, world_hidden

cdef enum:  # where an unseen card may be, if in no gap: in one of the twelve hands, or
    FACE_DOWN = HANDS
    FORGOTTEN = HANDS + 1  # captured, with its points already counted
    PLACES = HANDS + 2

cdef enum:
    COUNTING_STEPS = 2_000_000


cdef object arrangements(list sizes):
    return math.factorial(sum(sizes)) // math.prod(map(math.factorial, sizes))


@cython.final
cdef class Layouts:
    """All the layouts that fit a view; or, if there are more, `most` that are drawn from `seed`."""

    cdef readonly object possible
    cdef readonly bint is_counted  # else `possible` is an estimate
    cdef readonly bint is_sampled
    cdef ViewState view
    cdef Sampler sampler
    cdef Fit* fit
    cdef int[PLACES] sizes
    cdef uint64_t seed
    cdef uint64_t left    # layouts still to come
    cdef uint64_t number  # of the next: in the sample, or among those of this filling
    cdef uint64_t ways    # to share out the cards that a filling leaves
    cdef unsigned char[52] missed
    cdef CardSet[PLACES] places

    def __cinit__(self, ViewState view not None, unsigned int most, uint64_t seed):
        self.view, self.seed, self.fit = view, seed, &self.sampler.fit
        prepare_sampler(&self.sampler, &view.c)
        if (self.fit.gap_count or self.fit.has_need) and not self.sampler.is_bound:
            raise ValueError("no layout fits")
        self.measure_places()
        cdef list sizes = self.sizes
        pairs, self.is_counted = count_fillings(self.fit, max(COUNTING_STEPS, 4 * <long long>most))
        self.possible = pairs * arrangements(sizes[:HANDS - 1] + sizes[HANDS:])
        self.is_sampled = self.possible > most or not self.is_counted
        self.left = most if self.is_sampled else self.possible
        if not self.is_sampled:
            self.ways = arrangements(sizes)
            self.next_filling(0, self.fit.unseen, False)

    cdef void measure_places(self) noexcept:
        cdef int ply = self.fit.record.table.ply, place
        for place in range(HANDS):
            self.sizes[place] = cards_held(&self.fit.record.rules, ply, place)
        self.sizes[hand_index(&self.fit.record.rules, ply)] = 0
        self.sizes[HANDS - 1] = self.fit.last_hand_size
        self.sizes[FACE_DOWN] = self.sampler.hidden_draws
        self.sizes[FORGOTTEN] = self.sampler.pool_size - self.sampler.all_draws

    cdef bint next_filling(self, int gap, CardSet cards, bint goes_on) noexcept:
        """Fill the gaps from `gap` on in the first way, or if it `goes_on`, in the next."""
        if gap == self.fit.gap_count:
            return not goes_on
        cdef CardSet fitting = options(self.fit, gap, self.missed) & cards
        if goes_on:
            fitting &= ~(bit(self.missed[gap]) - 1)
        while fitting:
            self.missed[gap] = lowest(fitting)
            if self.next_filling(gap + 1, cards ^ bit(self.missed[gap]), goes_on):
                return True
            fitting &= fitting - 1
            goes_on = False
        return False

    cdef void share_out(self, Random* random) noexcept:
        """Place the cards that the gaps leave: at random, or without `random` by `number`."""
        cdef uint64_t number = self.number, total = self.ways, ways
        cdef CardSet cards = self.fit.unseen
        cdef int[PLACES] sizes = self.sizes
        cdef int place
        for place in range(self.fit.gap_count):
            cards ^= bit(self.missed[place])
        memset(self.places, 0, sizeof(self.places))
        while cards:
            if random:
                number, total = random_below(random, count(cards)), count(cards)
            for place in range(PLACES):
                ways = total * sizes[place] // count(cards)
                if number < ways:
                    break
                number -= ways
            total = ways
            sizes[place] -= 1
            self.places[place] |= bit(lowest(cards))
            cards &= cards - 1

    cdef void take_world(self, Random* random) noexcept:
        cdef Sampler* sampler = &self.sampler
        cdef int ply
        draw(sampler, random, 0, sampler.all_draws)
        memcpy(self.missed, &sampler.world[PLAYS + sampler.hidden_draws], self.fit.gap_count)
        memset(self.places, 0, sizeof(self.places))
        for ply in range(self.fit.record.table.ply, PLAYS):
            self.places[hand_index(&self.fit.record.rules, ply)] |= bit(sampler.world[ply])
        self.places[FACE_DOWN] = world_hidden(sampler)

    cdef void advance(self) noexcept:
        cdef Random random = seeded(self.seed, self.number)
        while True:
            if not self.is_sampled:
                if self.number == self.ways:
                    self.number = 0
                    self.next_filling(0, self.fit.unseen, True)
                self.share_out(NULL)
                self.number += 1
            elif self.fit.gap_count:
                self.take_world(&random)
            else:
                self.share_out(&random)
            if fits(self.fit, self.missed, self.places[HANDS - 1]):
                break
        self.number += self.is_sampled
        self.left -= 1

    cdef void lay_out(self, Round* round) noexcept:
        round.record = self.view.c.record
        round.hidden = self.view.c.hidden | self.places[FACE_DOWN]
        memcpy(round.hands, self.places, sizeof(round.hands))
        round.hands[HANDS - 1] |= pending_bottom(&round.record)
        round.hands[hand_index(&round.record.rules, round.record.table.ply)] = self.view.c.hand
        count_missed(self.fit, self.missed, &round.record.table)

    def solve(self, Search search not None, int most, bint with_points):
        """Solve up to `most` more layouts: for each, a pair for each card in hand, lowest first.

        The pair is the card's value, and if asked for, the other team's points after best play.
        """
        cdef int size = count(self.view.c.hand), at
        cdef int[HAND_SIZE] values, theirs = [0, 0, 0, 0]
        cdef Round round
        found = []
        while self.left and len(found) < most:
            self.advance()
            self.lay_out(&round)
            with nogil:
                search.load(&round)
                value_hand(search, &round, values)
                if with_points:
                    their_points(search, &round, values, theirs)
            found.append(tuple([(values[at], theirs[at]) for at in range(size)]))
        return found


cdef void their_points(
    Search search, const Round* round, const int* values, int* points
) noexcept nogil:
    cdef int them = side_at(&round.record.rules, round.record.table.ply) ^ 1, at
    cdef CardSet cards = hand_to_move(round)
    cdef Round after
    for at in range(count(cards)):
        after = round[0]
        play_in_round(&after, lowest(cards))
        play_best(search, &after, -values[at])
        points[at] = open_table(&after).points[them]
        cards &= cards - 1
