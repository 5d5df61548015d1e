"""Paired rounds and matches between two compiled players, sixteen tables in step.

All that happens in a pair depends only on the seed and the pair's number, so pairs can be shared
out over threads or machines in any way.
"""

cimport cython
from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from pisti_fast._core.handles cimport RulesState
from pisti_fast._core.random cimport Random, random_bits, seeded
from pisti_fast._core.rules cimport PLAYS, Rules, seat_at, side_at, side_of
from pisti_fast._core.states cimport Round, deal, open_table, shuffle_deck, try_play, view_of
from pisti_fast._core.table cimport Table
from solver._habits.impressions cimport Impressions
from solver._players.player cimport Player, Searcher, Turn
from solver._policy.lanes cimport LANES
from solver._runtime.stop cimport StopFlag

cdef struct Game:  # one round, or one match
    Random cards   # draws the decks, the same for both games of a pair
    int totals[2]  # by player: A, then B
    int pistis[2]
    int rounds
    Round round
    uint64_t seed  # for the players, in this round
    Impressions* known  # by chair, which is the seat in the first round; NULL for a lone round

# Over pairs; a pair's lead is A's points less B's, and its wins are A's matches won (0 to 2).
cdef struct Sums:
    long long pairs
    long long rounds
    long long rounds_squared
    long long lead
    long long lead_squared
    long long lead_by_rounds
    long long wins
    long long wins_squared
    long long pistis_a
    long long pistis_b


@cython.final
cdef class Contest:
    cdef Player a
    cdef Player b
    cdef Player early_a  # these two play the earlier rounds
    cdef Player early_b
    cdef int history     # how many of those there are
    cdef Impressions* known
    cdef Rules rules
    cdef int target  # 0 for single rounds
    cdef StopFlag stop
    cdef Game[2][LANES] games  # by who has seat 0 in the first round
    cdef readonly int culprit  # the player that gave a card it did not hold, or -1

    def __cinit__(
        self, Player a not None, Player b not None, RulesState rules not None, int target,
        StopFlag stop not None, int history=0, Player early_a=None, Player early_b=None,
    ):
        cdef Player player
        for player in (a, b):
            if target and isinstance(player, Searcher) and not (
                player.equity is not None and player.equity.reach >= target
            ):
                raise ValueError("no equity table covers the target")
        self.a = a
        self.b = b
        self.rules = rules.c
        self.target = max(0, target)
        self.stop = stop
        self.history = max(0, history)
        self.early_a = early_a or a
        self.early_b = early_b or b
        self.known = <Impressions*>calloc(4 * LANES, sizeof(Impressions))
        if self.known == NULL:
            raise MemoryError

    def __dealloc__(self):
        free(self.known)

    def play(self, uint64_t seed, uint64_t first_pair, long long pairs):
        """The sums, as a dict, over the pairs finished before any stop or wrong card."""
        cdef Sums sums
        cdef int count
        memset(&sums, 0, sizeof(Sums))
        self.culprit = -1
        with nogil:
            while sums.pairs < pairs:
                count = <int>min(<long long>LANES, pairs - sums.pairs)
                if not (self.play_games(0, seed, first_pair + sums.pairs, count)
                        and self.play_games(1, seed, first_pair + sums.pairs, count)):
                    break
                self.add_pairs(&sums, count)
        return sums

    cdef void add_pairs(self, Sums* sums, int count) noexcept nogil:
        cdef const Game* game
        cdef long long lead, rounds, wins
        cdef int at, swap
        for at in range(count):
            lead = rounds = wins = 0
            for swap in range(2):
                game = &self.games[swap][at]
                lead += game.totals[0] - game.totals[1]
                rounds += game.rounds
                wins += game.totals[0] > game.totals[1]
                sums.pistis_a += game.pistis[0]
                sums.pistis_b += game.pistis[1]
            sums.pairs += 1
            sums.rounds += rounds
            sums.rounds_squared += rounds * rounds
            sums.lead += lead
            sums.lead_squared += lead * lead
            sums.lead_by_rounds += lead * rounds
            sums.wins += wins
            sums.wins_squared += wins * wins

    cdef bint play_games(
        self, int first_player, uint64_t seed, uint64_t first_pair, int count
    ) noexcept nogil:
        cdef Game* going[LANES]
        cdef Game* game
        cdef int at, left, chair, number
        for at in range(count):
            game = going[at] = &self.games[first_player][at]
            memset(game, 0, sizeof(Game))
            game.cards = seeded(~seed, first_pair + at)
            if self.target or self.history:
                game.known = &self.known[4 * at]
                for chair in range(self.rules.players):
                    if first_player ^ side_of(&self.rules, chair):
                        self.b.meet(&game.known[chair])
                    else:
                        self.a.meet(&game.known[chair])
        for number in range(-self.history, 0):
            if not self.play_round(going, count, first_player, number):
                return False
        for at in range(count):  # the same decks, whatever the history
            going[at].cards = seeded(seed, first_pair + at)
        number = 0
        while count:
            if not self.play_round(going, count, first_player, number):
                return False
            number += 1
            left = 0
            for at in range(count):
                game = going[at]
                if self.target and (max(game.totals[0], game.totals[1]) < self.target
                                    or game.totals[0] == game.totals[1]):
                    going[left] = game
                    left += 1
            count = left
        return True

    cdef inline int chair_of(self, int seat, int number) noexcept nogil:
        """The deal moves on one chair each round."""
        return seat_at(&self.rules, seat + number)

    cdef bint play_round(
        self, Game** games, int count, int first_player, int number
    ) noexcept nogil:
        """The earlier rounds have numbers below 0, and do not count."""
        cdef Game* game
        cdef Table table
        cdef unsigned char[52] deck
        cdef int at, ply, team, opener = first_player ^ (number & 1)
        for at in range(count):
            game = games[at]
            shuffle_deck(&game.cards, &self.rules, deck)
            deal(&game.round, &self.rules, deck)
            game.seed = random_bits(&game.cards)
        for ply in range(PLAYS):
            if not self.play_ply(games, count, opener, number, ply):
                return False
        for at in range(count):
            game = games[at]
            if self.target or number < 0:
                self.show_round(game, opener, number)
            if number < 0:
                continue
            table = open_table(&game.round)
            game.rounds += 1
            for team in range(2):
                game.totals[team ^ opener] += table.points[team]
                game.pistis[team ^ opener] += table.pistis[team]
        return True

    cdef void show_round(self, Game* game, int opener, int number) noexcept nogil:
        cdef Impressions* known
        cdef int seat
        for seat in range(self.rules.players):
            known = &game.known[self.chair_of(seat, number)]
            if opener ^ side_of(&self.rules, seat):
                self.b.learn(known, &game.round.record, seat)
            else:
                self.a.learn(known, &game.round.record, seat)

    cdef bint play_ply(
        self, Game** games, int count, int opener, int number, int ply
    ) noexcept nogil:
        cdef int mover = opener ^ side_at(&self.rules, ply), at
        cdef int chair = self.chair_of(seat_at(&self.rules, ply), number)
        cdef Turn[LANES] turns
        cdef int[LANES] cards
        cdef Game* game
        for at in range(count):
            game = games[at]
            view_of(&game.round, &turns[at].view)
            turns[at].random = seeded(game.seed, ply)
            turns[at].known = NULL if game.known == NULL else &game.known[chair]
            turns[at].in_match = self.target > 0 and number >= 0
            turns[at].needs[0] = self.target - game.totals[opener]
            turns[at].needs[1] = self.target - game.totals[opener ^ 1]
        if number < 0 and mover:
            self.early_b.choose_all(turns, count, cards)
        elif number < 0:
            self.early_a.choose_all(turns, count, cards)
        elif mover:
            self.b.choose_all(turns, count, cards)
        else:
            self.a.choose_all(turns, count, cards)
        if self.stop.raised:
            return False
        for at in range(count):
            if not try_play(&games[at].round, cards[at]):
                self.culprit = mover
                return False
        return True
