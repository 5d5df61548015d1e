"""The layouts of the cards that a seat has not seen: how many there are, and a list of them.

A layout is a world in which the order within a hand, or among the face-down or the forgotten
cards, is left open. So all layouts are equally likely.
"""

import math

cimport cython
from libc.stdint cimport uint64_t
from libc.stdlib cimport free, realloc
from libc.string cimport memcpy

from pisti_fast._core.bitboard cimport alike, bit, count, lowest, set_points
from pisti_fast._core.random cimport Random, seeded
from pisti_fast._core.rules cimport (
    HANDS, MOST_SIDES, PLAYS, Rules, cards_held, deal_length, hand_index, seat_at,
)
from pisti_fast._core.table cimport Table
from solver._worlds.fillings cimport count_fillings
from solver._worlds.fit cimport Fit, choices, count_missed, lacks_need, options
from solver._worlds.kinds cimport holding_of
from solver._worlds.narrowing cimport Narrowing, hand_faults, narrowing_of
from solver._worlds.sampler cimport draw, prepare_sampler

cdef enum:
    FACE_DOWN = 3  # the place after the three chairs
    STEPS_A_LAYOUT = 12
    SPARE_STEPS = 5_000_000
    MOST_VISITED = 100_000_000


cdef inline CardSet same_side(CardSet cards, int card) noexcept nogil:
    return cards if cards & bit(card) else ~cards


cdef CardSet peers_of(const Sampler* sampler, int card) noexcept nogil:
    """The cards that play alike, and that every condition treats alike."""
    cdef const Narrowing* narrowing = sampler.narrowing
    cdef CardSet peers = alike(card) & same_side(sampler.fit.needed, card)
    cdef int chair
    if narrowing == NULL:
        return peers
    for chair in range(3):
        peers &= same_side(narrowing.holds[chair], card) & same_side(narrowing.lacks[chair], card)
    return peers & same_side(narrowing.out, card)


@cython.final
cdef class Layouts:
    def __cinit__(self, ViewState view not None, WhatIfs what_ifs):
        self.view, self.what_ifs = view, what_ifs
        prepare_sampler(&self.sampler, &view.c, narrowing_of(what_ifs))
        for card in range(52):
            self.peers[card] = peers_of(&self.sampler, card)

    def __dealloc__(self):
        free(self.each)

    @property
    def any_fits(self):
        cdef const Fit* fit = &self.sampler.fit
        return self.sampler.is_bound or not (fit.gap_count or fit.has_need or self.what_ifs)

    @property
    def are_free(self):
        """Whether nothing but the what-ifs keeps a card from any place."""
        return not (self.sampler.fit.gap_count or self.sampler.fit.has_need)

    @property
    def total(self):
        """How many layouts the list stands for."""
        cdef double ways = 0
        cdef int at
        for at in range(self.size):
            ways += self.each[at].ways
        return round(ways)

    def count(self, long long steps):
        """How many there are without the what-ifs, and whether that is exact or an estimate."""
        cdef const Sampler* sampler = &self.sampler
        cdef const Rules* rules = &sampler.view.record.rules
        cdef int ply = sampler.view.record.table.ply
        sizes = [sampler.hidden_draws, sampler.pool_size - sampler.all_draws] + [
            cards_held(rules, ply, index)
            for index in range(HANDS - 1) if index != hand_index(rules, ply)
        ]
        pairs, is_exact = count_fillings(&sampler.fit, steps)
        return pairs * math.factorial(sum(sizes)) // math.prod(map(math.factorial, sizes)), is_exact

    def list_all(self, int most):
        """In the last deal. Say whether that took no more than `most` entries."""
        cdef bint is_whole
        self.check_last_deal()
        self.size, self.most = 0, most
        self.steps = SPARE_STEPS + STEPS_A_LAYOUT * <long long>most
        with nogil:
            is_whole = self.begin(0, self.sampler.fit.unseen, 1)
        return is_whole

    cdef int visit_all(self, Visit visit, void* visitor) except -1:
        """In the last deal. Say whether the visitor saw them all."""
        try:
            self.visit, self.visitor = visit, visitor
            return self.list_all(MOST_VISITED)
        finally:
            self.visit = NULL

    def list_sample(self, int size, uint64_t seed, uint64_t first):
        """In the last deal. The layouts of a seed, from the one numbered `first` on."""
        cdef Sampler* sampler = &self.sampler
        cdef int number, place, at
        cdef Random random
        self.check_last_deal()
        self.size, self.most = 0, size
        for number in range(size):
            random = seeded(seed, first + number)
            draw(sampler, &random, 0, sampler.all_draws)
            memcpy(self.missed, &sampler.world[PLAYS + sampler.hidden_draws], sampler.fit.gap_count)
            for place in range(FACE_DOWN + 1):
                self.shares[place] = 0
                for at in range(size_of(sampler, place)):
                    self.shares[place] |= bit(sampler.pool[sampler.chair_draws[place] + at])
            if not self.add(1):
                raise MemoryError

    def check_last_deal(self):
        cdef const Rules* rules = &self.view.c.record.rules
        if self.view.c.record.table.ply < PLAYS - deal_length(rules) or not self.any_fits:
            raise ValueError("no layouts of the last deal")

    cdef bint begin(self, int place, CardSet left, double ways) noexcept nogil:
        """Fill the places from this one on. These calls fail when the list grows too long."""
        cdef const Narrowing* narrowing = self.sampler.narrowing
        cdef CardSet offered = left
        cdef int chair, room = self.sampler.hand_draws - self.sampler.chair_draws[place]
        if narrowing != NULL and count(left & narrowing.out) > room:
            return True
        if place == FACE_DOWN:
            return self.fill(0, left, ways)
        if narrowing != NULL:
            offered &= ~narrowing.lacks[place]
            for chair in range(place + 1, FACE_DOWN):
                offered &= ~narrowing.holds[chair]
        self.shares[place] = 0
        return self.share(place, size_of(&self.sampler, place), offered, left, ways)

    cdef bint share(
        self, int place, int lacking, CardSet offered, CardSet left, double ways
    ) noexcept nogil:
        cdef const Narrowing* narrowing = self.sampler.narrowing
        cdef CardSet before = self.shares[place], peers, taken
        cdef bint is_ruled_out
        cdef int size
        self.steps -= 1
        if lacking == 0 and place == FACE_DOWN:
            return self.add(ways)
        if lacking == 0:
            is_ruled_out = narrowing != NULL and hand_faults(narrowing, place, before)
            return self.steps > 0 and (is_ruled_out or self.begin(place + 1, left, ways))
        while count(offered) >= lacking:
            peers, taken = self.peers[lowest(offered)] & offered, 0
            offered ^= peers
            for size in range(1, min(lacking, count(peers)) + 1):
                taken |= bit(lowest(peers & ~taken))
                self.shares[place] = before | taken
                if not self.share(place, lacking - size, offered, left ^ taken,
                                  ways * choices(count(peers), size)):
                    return False
        self.shares[place] = before
        return True

    cdef bint fill(self, int gap, CardSet left, double ways) noexcept nogil:
        cdef const Fit* fit = &self.sampler.fit
        cdef int ply = fit.record.table.ply, players = fit.record.rules.players
        cdef int dealer = players - 2 - seat_at(&fit.record.rules, ply)  # as a chair; -1 for us
        cdef CardSet offered, peers
        self.steps -= 1
        if gap == fit.gap_count:
            if lacks_need(fit, self.missed, self.shares[dealer] if dealer >= 0 else 0):
                return self.steps > 0
            self.shares[FACE_DOWN] = 0
            return self.share(FACE_DOWN, self.sampler.hidden_draws, left, left, ways)
        offered = options(fit, gap, self.missed) & left
        while offered:
            self.missed[gap] = lowest(offered)
            peers = self.peers[lowest(offered)] & offered
            if not self.fill(gap + 1, left ^ bit(lowest(offered)), ways * count(peers)):
                return False
            offered ^= peers
        return self.steps > 0

    cdef bint add(self, double ways) noexcept nogil:
        cdef Layout* grown
        cdef Layout layout
        if self.visit != NULL:
            layout = self.described(ways)
            return self.visit(self.visitor, &layout)
        if self.size == self.most:
            return False
        if self.size == self.room:
            grown = <Layout*>realloc(self.each, (2 * <size_t>self.room + 1024) * sizeof(Layout))
            if grown == NULL:
                return False
            self.each, self.room = grown, 2 * self.room + 1024
        self.each[self.size] = self.described(ways)
        self.size += 1
        return True

    cdef Layout described(self, double ways) noexcept nogil:
        cdef const Table* known = &self.sampler.view.record.table
        cdef Table table = known[0]
        cdef Layout layout
        cdef int at
        count_missed(&self.sampler.fit, self.missed, &table)
        layout.ways = ways
        for at in range(FACE_DOWN):
            layout.hands[at] = holding_of(self.shares[at])
        layout.face_down = holding_of(self.shares[FACE_DOWN])
        for at in range(MOST_SIDES):
            layout.points[at] = table.points[at] - known.points[at]
        layout.pile_points, layout.top = table.pile_points - known.pile_points, table.top
        layout.hidden_points = set_points(self.shares[FACE_DOWN] | self.sampler.view.hidden)
        return layout


cdef inline int size_of(const Sampler* sampler, int place) noexcept nogil:
    if place == FACE_DOWN:
        return sampler.hidden_draws
    return sampler.chair_draws[place + 1] - sampler.chair_draws[place]
