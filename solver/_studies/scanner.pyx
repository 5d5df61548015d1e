"""Playing a seed's rounds, and finding in them the turns that fit a pattern."""

cimport cython
from cpython.ref cimport PyObject
from libc.stdint cimport uint64_t

from pisti_fast._core.bitboard cimport count, distinct
from pisti_fast._core.handles cimport RulesState
from pisti_fast._core.random cimport Random, random_below, random_bits, seeded
from pisti_fast._core.rules cimport CENTRE, PLAYS, Rules, seat_at
from pisti_fast._core.states cimport Round, deal, play_in_round, shuffle_deck, view_of
from solver._players.player cimport Player, Turn
from solver._policy.lanes cimport LANES
from solver._studies.pattern cimport ALL_CONDITIONS, Fit, Pattern, conditions_met

cdef enum:
    BATCHES = 8  # of sixteen rounds, in one call
    MOST_PLAYERS = 16

cdef struct Scanned:
    Round round
    uint64_t plies  # a bit for each turn that fits
    Fit fits[PLAYS]


@cython.final
cdef class Scanner:
    """Each seat of each sixteen rounds is taken by one of `players`, at random."""

    cdef Rules rules
    cdef Pattern pattern
    cdef uint64_t seed
    cdef list players
    cdef PyObject* pool[MOST_PLAYERS]
    cdef int pool_size
    cdef Scanned scanned[BATCHES * LANES]
    cdef long long turns[ALL_CONDITIONS + 1]  # by the conditions that they met
    cdef readonly long long rounds  # so far

    def __cinit__(self, RulesState rules not None, dict pattern, list players, uint64_t seed):
        self.rules, self.pattern, self.players, self.seed = rules.c, pattern, [*players], seed
        if not (0 < len(players) <= MOST_PLAYERS and min(self.pattern.pile_slots,
                self.pattern.hand_slots) >= 0 and self.pattern.pile_slots <= 8
                and self.pattern.hand_slots <= 4):
            raise ValueError("too many players or slots")
        for player in self.players:
            self.pool[self.pool_size] = <PyObject*><Player?>player
            self.pool_size += 1

    def scan(self):
        """The next rounds. For each turn that fits: its deck's index, the plays, and its Fit."""
        cdef long long first = self.rounds
        cdef int at, ply
        with nogil:
            for at in range(BATCHES):
                self.play_batch(&self.scanned[LANES * at])
        return [
            (first + at, (<const char*>self.scanned[at].round.record.laid)[CENTRE:CENTRE + ply],
             self.scanned[at].fits[ply])
            for at in range(BATCHES * LANES) if self.scanned[at].plies
            for ply in range(PLAYS) if self.scanned[at].plies >> ply & 1
        ]

    def turns_by_conditions(self):
        """How many turns with a choice have met just each set of conditions."""
        return {met: self.turns[met] for met in range(ALL_CONDITIONS + 1) if self.turns[met]}

    cdef void play_batch(self, Scanned* batch) noexcept nogil:
        cdef Random random = seeded(~self.seed, self.rounds), dealing
        cdef PyObject* seated[4]
        cdef unsigned char[52] deck
        cdef Turn[LANES] turns
        cdef int[LANES] cards
        cdef int lane, ply, seat
        for seat in range(self.rules.players):
            seated[seat] = self.pool[random_below(&random, self.pool_size)]
        for lane in range(LANES):
            dealing = seeded(self.seed, self.rounds + lane)
            shuffle_deck(&dealing, &self.rules, deck)
            deal(&batch[lane].round, &self.rules, deck)
            batch[lane].plies = 0
            turns[lane].random = seeded(random_bits(&random), 0)
            turns[lane].known, turns[lane].in_match = NULL, False
        self.rounds += LANES
        for ply in range(PLAYS):
            if ply >= self.pattern.most[1] * 4 * self.rules.players:  # past the last deal wanted
                return
            for lane in range(LANES):
                view_of(&batch[lane].round, &turns[lane].view)
                self.note(&batch[lane], &turns[lane], ply)
            (<Player>seated[seat_at(&self.rules, ply)]).choose_all(turns, LANES, cards)
            for lane in range(LANES):
                play_in_round(&batch[lane].round, cards[lane])

    cdef void note(self, Scanned* scanned, const Turn* turn, int ply) noexcept nogil:
        cdef int met
        if count(distinct(turn.view.hand)) > 1:
            met = conditions_met(&self.pattern, &turn.view, &scanned.fits[ply])
            self.turns[met] += 1
            scanned.plies |= <uint64_t>(met == ALL_CONDITIONS) << ply
