"""Each card's exact value in the layouts of the cards that a seat has not seen."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from pisti_fast._core.bitboard cimport CardSet, count, lowest
from pisti_fast._core.rules cimport HAND_SIZE, HANDS, Rules, hand_index, seat_at, side_at
from pisti_fast._core.states cimport (
    Round, View, open_table, pending_bottom, play_in_round, unseen,
)
from pisti_fast._core.table cimport Table, add_hidden_points
from solver._exact.hash_map cimport Bucket, HashMap, bucket_for
from solver._exact.isomorphism cimport LayoutKey, make_key
from solver._exact.search cimport Search, check_two_sides
from solver._exact.values cimport play_best, value_hand
from solver._worlds.kinds cimport Holding, cards_of, kind_of
from solver._worlds.layouts cimport Layout, Layouts

cdef enum:
    STRETCH = 4096  # layouts between chances for Python to hear Ctrl-C

cdef struct Row:  # by card in hand
    short values[HAND_SIZE]
    short theirs[HAND_SIZE]  # the other team's points after best play, if they are wanted


@cython.final
cdef class ValueCounts:
    """How many layouts give each Row. Layouts with one LayoutKey are solved once."""

    cdef Layouts layouts
    cdef Search search
    cdef bint with_points
    cdef Holding hand  # in the order of its cards
    cdef Holding bottom
    cdef int dealer    # as a seat counted from ours
    cdef HashMap solved  # by LayoutKey: a Row in the order of the tags, less the points already won
    cdef HashMap rows    # by Row: how many layouts
    cdef size_t visits
    cdef object failure

    def __cinit__(self, Layouts layouts not None, Search search not None, bint with_points):
        cdef const View* view = &layouts.view.c
        cdef const Rules* rules = &view.record.rules
        cdef int card
        check_two_sides(rules)
        self.layouts, self.search, self.with_points = layouts, search, with_points
        self.dealer = rules.players - 1 - seat_at(rules, view.record.table.ply)
        for card in range(51, -1, -1):
            if view.hand >> card & 1:
                self.hand = self.hand << 4 | 1 + kind_of(card)
        if self.dealer and pending_bottom(&view.record):
            self.bottom = 1 + kind_of(view.record.bottom)

    def __dealloc__(self):
        free(self.solved.buckets)
        free(self.rows.buckets)

    def add_all(self):
        """Add every layout. If they cannot be listed, add none, and say so."""
        is_whole = self.layouts.visit_all(visit, <void*>self)
        self.check()
        if not is_whole:
            free(self.rows.buckets)
            self.rows = HashMap(NULL, 0, 0)
        return bool(is_whole)

    def add_listed(self):
        cdef int at = 0
        with nogil:
            while at < self.layouts.size and visit(<void*>self, &self.layouts.each[at]):
                at += 1
        self.check()

    def times(self):
        """A row has a pair for each card in hand, lowest first: its value, and their points."""
        cdef int size = count(self.layouts.view.c.hand), card
        cdef size_t at
        cdef Row row
        found = {}
        for at in range(self.rows.capacity):
            if self.rows.buckets[at].is_used:
                memcpy(&row, self.rows.buckets[at].key, sizeof(Row))
                pairs = [(row.values[card], row.theirs[card]) for card in range(size)]
                found[tuple(pairs)] = self.rows.buckets[at].value[0]
        return found

    cdef check(self):
        if self.failure is not None:
            raise self.failure

    cdef bint may_go_on(self, bint has_memory) noexcept with gil:
        try:
            PyErr_CheckSignals()
            if not has_memory:
                raise MemoryError
        except BaseException as error:
            self.failure = error
        return self.failure is None

    cdef bint add(self, const Layout* layout) noexcept nogil:
        cdef const View* view = &self.layouts.view.c
        cdef Table table = view.record.table
        cdef int us = side_at(&view.record.rules, table.ply), size = count(view.hand), card, other
        cdef Holding[4] hands = [self.hand, layout.hands[0], layout.hands[1], layout.hands[2]]
        cdef unsigned int[HAND_SIZE] tags
        cdef int[HAND_SIZE] places
        cdef LayoutKey key
        cdef Row[2] rows  # the second only pads the first to a key's length
        cdef Row shared
        table.points[0] += layout.points[0]
        table.points[1] += layout.points[1]
        table.pile_points += layout.pile_points
        add_hidden_points(&table, &view.record.rules, layout.hidden_points)
        if self.bottom:
            hands[self.dealer] = hands[self.dealer] << 4 | self.bottom
        make_key(&key, tags, hands, layout.top, table.pile_points)
        for card in range(size):
            places[card] = 0
            for other in range(size):
                places[card] += 4 * tags[other] + other < 4 * tags[card] + card

        cdef size_t used = self.solved.used
        cdef Bucket* bucket = bucket_for(&self.solved, &key)
        cdef int lead = table.points[us] - table.points[us ^ 1]
        cdef int theirs = table.points[us ^ 1] if self.with_points else 0
        if bucket == NULL:
            return self.may_go_on(False)
        memset(rows, 0, sizeof(rows))
        memcpy(&shared, bucket.value, sizeof(Row))
        if self.solved.used > used:
            self.solve(layout, &rows[0])
            for card in range(size):
                shared.values[places[card]] = rows[0].values[card] - lead
                shared.theirs[places[card]] = rows[0].theirs[card] - theirs
            memcpy(bucket.value, &shared, sizeof(Row))
        for card in range(size):
            rows[0].values[card] = shared.values[places[card]] + lead
            rows[0].theirs[card] = shared.theirs[places[card]] + theirs
        bucket = bucket_for(&self.rows, rows)
        if bucket == NULL:
            return self.may_go_on(False)
        bucket.value[0] += <uint64_t>layout.ways
        self.visits += 1
        return self.visits % STRETCH != 0 or self.may_go_on(True)

    cdef void solve(self, const Layout* layout, Row* row) noexcept nogil:
        cdef const View* view = &self.layouts.view.c
        cdef int them = side_at(&view.record.rules, view.record.table.ply) ^ 1, at
        cdef CardSet cards = view.hand
        cdef int[HAND_SIZE] values
        cdef Round round, after
        lay_out(view, layout, &round)
        self.search.load(&round)
        value_hand(self.search, &round, values)
        for at in range(count(cards)):
            row.values[at] = values[at]
            if self.with_points:
                after = round
                play_in_round(&after, lowest(cards))
                play_best(self.search, &after, -values[at])
                row.theirs[at] = open_table(&after).points[them]
            cards &= cards - 1


cdef bint visit(void* counts, const Layout* layout) noexcept nogil:
    return (<ValueCounts>counts).add(layout) and not (<ValueCounts>counts).search.stop.raised


cdef void lay_out(const View* view, const Layout* layout, Round* round) noexcept nogil:
    cdef int ply = view.record.table.ply, players = view.record.rules.players, chair, index, team
    cdef CardSet left = unseen(view)
    round.record = view.record
    memset(round.hands, 0, sizeof(round.hands))
    for chair in range(players - 1):
        index = HANDS - players + seat_at(&view.record.rules, ply + 1 + chair)
        round.hands[index] = cards_of(layout.hands[chair], left, 0)
        left ^= round.hands[index]
    round.hands[HANDS - 1] |= pending_bottom(&view.record)
    round.hands[hand_index(&view.record.rules, ply)] = view.hand
    round.hidden = view.hidden | cards_of(layout.face_down, left, 0)
    for team in range(2):
        round.record.table.points[team] += layout.points[team]
    round.record.table.pile_points += layout.pile_points
    round.record.table.top = layout.top
