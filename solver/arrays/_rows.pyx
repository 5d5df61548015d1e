"""The loops over rows. Each checks the rows that it reads, and holds no GIL."""

cimport cython
from libc.stdint cimport int8_t, int16_t, uint64_t
from libc.string cimport memcpy, memset

from pisti_fast._core.bitboard cimport NO_CARD, list_cards
from pisti_fast._core.handles cimport RulesState
from pisti_fast._core.random cimport Random, random_bits, seeded
from pisti_fast._core.rules cimport HAND_SIZE, PLAYS, Rules
from pisti_fast._core.states cimport (
    Round, deal, hand_to_move, is_legal_deck, open_table, play_in_round, shuffle_deck, try_plays,
    view_of,
)
from pisti_fast._core.table cimport Table
from solver._exact.search cimport Search, check_two_sides
from solver._exact.values cimport value_hand
from solver._players.player cimport Player, Turn
from solver._runtime.stop cimport StopFlag


cdef int require(bint holds) except -1:
    if not holds:
        raise ValueError("the arrays do not fit")
    return 0


def shuffle_decks(RulesState rules not None, uint64_t seed, uint64_t first, int8_t[:, ::1] decks):
    cdef Random random
    cdef Py_ssize_t row
    require(decks is not None and decks.shape[1] == 52)
    with nogil:
        for row in range(decks.shape[0]):
            random = seeded(seed, first + row)
            shuffle_deck(&random, &rules.c, <unsigned char*>&decks[row, 0])


@cython.final
cdef class Rows:
    """Rounds, as their decks and 48 columns of plays. Answers go into the caller's arrays."""

    cdef Rules rules
    cdef const int8_t[:, ::1] decks
    cdef const int8_t[:, ::1] played
    cdef Py_ssize_t count

    def __cinit__(
        self, RulesState rules not None, const int8_t[:, ::1] decks not None,
        const int8_t[:, ::1] played not None,
    ):
        require(decks.shape[1] == 52 and played.shape[1] == PLAYS)
        require(decks.shape[0] == played.shape[0])
        self.rules = rules.c
        self.decks = decks
        self.played = played
        self.count = decks.shape[0]

    cdef bint read(self, Py_ssize_t row, Round* round, int most_plays) noexcept nogil:
        """False if the row is no legal round of at most so many plays."""
        cdef unsigned char[52] deck
        cdef int at, plays = 0
        memcpy(deck, &self.decks[row, 0], 52)
        for at in range(PLAYS):
            plays += self.played[row, at] != NO_CARD  # so a gap falls among the plays
        if plays > most_plays or not is_legal_deck(&self.rules, deck):
            return False
        deal(round, &self.rules, deck)
        return try_plays(round, <const unsigned char*>&self.played[row, 0], plays)

    def first_refused(self, bint unfinished):
        """The first row that is not legal or, if it must be `unfinished`, is over; or None."""
        cdef Round round
        cdef Py_ssize_t row = 0
        with nogil:
            while row < self.count and self.read(row, &round, PLAYS - unfinished):
                row += 1
        return row if row < self.count else None

    def score(self, int16_t[:, :, ::1] scores not None):
        """For each row: points, cards and piştis, each by side."""
        cdef Round round
        cdef Table table
        cdef Py_ssize_t row
        cdef int side
        require(scores.shape[0] == self.count and scores.shape[1] == 3)
        require(scores.shape[2] == self.rules.sides)
        with nogil:
            for row in range(self.count):
                if self.read(row, &round, PLAYS):
                    table = open_table(&round)
                    for side in range(self.rules.sides):
                        scores[row, 0, side] = table.points[side]
                        scores[row, 1, side] = table.cards[side]
                        scores[row, 2, side] = table.pistis[side]

    def solve(self, Search search not None, int16_t[::1] values not None):
        cdef Round round
        cdef Py_ssize_t row
        check_two_sides(&self.rules)
        require(values.shape[0] == self.count)
        with nogil:
            for row in range(self.count):
                if self.read(row, &round, PLAYS - 1):
                    values[row] = search.solve(&round)

    def solve_moves(
        self, Search search not None, int8_t[:, ::1] cards not None,
        int16_t[:, ::1] values not None,
    ):
        """Each card in hand, lowest first, and its value; the other columns are left alone."""
        cdef Round round
        cdef unsigned char[HAND_SIZE] hand
        cdef int[HAND_SIZE] found
        cdef Py_ssize_t row
        cdef int at
        check_two_sides(&self.rules)
        require(cards.shape[0] == values.shape[0] == self.count)
        require(cards.shape[1] == values.shape[1] == HAND_SIZE)
        with nogil:
            for row in range(self.count):
                if self.read(row, &round, PLAYS - 1):
                    search.load(&round)
                    value_hand(search, &round, found)
                    for at in range(list_cards(hand_to_move(&round), hand)):
                        cards[row, at] = hand[at]
                        values[row, at] = found[at]

    def play_on(
        self, Player player not None, StopFlag stop not None, uint64_t seed, uint64_t first,
        int8_t[:, ::1] played not None,
    ):
        """Add plays to `played`, a copy of the rows' own, until all its columns are filled."""
        cdef Round round
        cdef Random random
        cdef Turn turn
        cdef Py_ssize_t row
        cdef int ply, card
        require(played.shape[0] == self.count and played.shape[1] <= PLAYS)
        memset(&turn, 0, sizeof(Turn))
        with nogil:
            for row in range(self.count):
                if not self.read(row, &round, PLAYS):
                    continue
                random = seeded(~seed, first + row)  # unrelated to the deck of the same seed
                for ply in range(round.record.table.ply, played.shape[1]):
                    view_of(&round, &turn.view)
                    turn.random.state = random_bits(&random)
                    card = player.choose(&turn)
                    if stop.raised or card == NO_CARD:
                        break
                    played[row, ply] = card
                    play_in_round(&round, card)
