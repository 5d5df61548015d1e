"""Rounds and matches between compiled players, sixteen tables at once, one to a lane.

Players keep their *places*, in playing order from A's. A pair is the same deals played once for
each *shift*, which puts A in that chair of the first round. All that happens in it depends only on
the seed and the pair's number, so pairs can be shared out over threads or machines in any way.
"""

cimport cython
from cpython.ref cimport PyObject
from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from pisti_fast._core.handles cimport RulesState
from pisti_fast._core.random cimport Random, random_bits, seeded
from pisti_fast._core.rules cimport CENTRE, MOST_SIDES, PLAYS, Rules, seat_at, side_of
from pisti_fast._core.states cimport Round, deal, open_table, shuffle_deck, try_play, view_of
from pisti_fast._core.table cimport Table, best_rival, lead
from solver._habits.opponent_model cimport Posteriors
from solver._ismcts.searcher cimport Searcher
from solver._players.player cimport Player, Turn
from solver._policy.lanes cimport LANES
from solver._runtime.stop cimport StopFlag

cdef struct Game:  # one round, or one match
    Random cards            # draws the decks, the same for all games of a pair
    int totals[MOST_SIDES]  # A's side first
    int pistis[MOST_SIDES]
    int rounds
    unsigned char deck[52]
    Round round
    uint64_t seed       # for the players, in this round
    Posteriors* known  # what each place has learned of the others; NULL for a lone round

# Over pairs. A pair's lead is A's `lead` in points, and its wins are A's matches won.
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
    cdef tuple held  # keeps the players alive
    cdef PyObject* players[2][4]  # by place: for the rounds that count, and for the earlier ones
    cdef int shifts
    cdef int history  # how many earlier rounds there are
    cdef Posteriors* known
    cdef Rules rules
    cdef int target  # 0 for single rounds
    cdef StopFlag stop
    cdef Game[4][LANES] games  # by shift
    cdef list log  # or None
    cdef uint64_t first_pair  # of those in play
    cdef readonly int culprit  # the place that gave a card it did not hold, or -1

    def __cinit__(
        self, players, int shifts, RulesState rules not None, int target, StopFlag stop not None,
        int history=0, early=None,
    ):
        """`players` and `early` are by place."""
        cdef Player player
        self.held = (*players, *(early or players))
        if len(self.held) != 2 * rules.c.players or not 1 <= shifts <= rules.c.players:
            raise ValueError("not one player for each place")
        for at in range(len(self.held)):
            player = <Player?>self.held[at]
            self.players[at // rules.c.players][at % rules.c.players] = <PyObject*>player
            if target and isinstance(player, Searcher) and not (
                player.equity is not None and player.equity.reach >= target
            ):
                raise ValueError("no equity table covers the target")
        self.shifts = shifts
        self.rules = rules.c
        self.target = max(0, target)
        self.stop = stop
        self.history = max(0, history)
        self.known = <Posteriors*>calloc(4 * LANES, sizeof(Posteriors))
        if self.known == NULL:
            raise MemoryError

    def __dealloc__(self):
        free(self.known)

    def play(self, uint64_t seed, uint64_t first_pair, long long pairs, list log=None):
        """The sums, as a dict, over the pairs finished before any stop or wrong card.

        `log` gets each round that counts: its pair, shift and number, A's seat, the totals before
        it from A's side on, the deck and the plays.
        """
        cdef Sums sums
        cdef int count, shift
        memset(&sums, 0, sizeof(Sums))
        self.culprit, self.log = -1, log
        with nogil:
            while sums.pairs < pairs:
                count, shift = <int>min(<long long>LANES, pairs - sums.pairs), 0
                while shift < self.shifts and self.play_games(
                        shift, seed, first_pair + sums.pairs, count):
                    shift += 1
                if shift < self.shifts:
                    break
                self.add_pairs(&sums, count)
        return sums

    cdef void add_pairs(self, Sums* sums, int count) noexcept nogil:
        cdef const Game* game
        cdef long long ahead, rounds, wins
        cdef int at, shift
        for at in range(count):
            ahead = rounds = wins = 0
            for shift in range(self.shifts):
                game = &self.games[shift][at]
                ahead += lead(game.totals, &self.rules, 0)
                rounds += game.rounds
                wins += game.totals[0] > best_rival(game.totals, 0)
                sums.pistis_a += game.pistis[0]
                sums.pistis_b += game.pistis[1] + game.pistis[2] + game.pistis[3]
            sums.pairs += 1
            sums.rounds += rounds
            sums.rounds_squared += rounds * rounds
            sums.lead += ahead
            sums.lead_squared += ahead * ahead
            sums.lead_by_rounds += ahead * rounds
            sums.wins += wins
            sums.wins_squared += wins * wins

    cdef bint goes_on(self, const Game* game) noexcept nogil:
        cdef int side
        for side in range(self.rules.sides):
            if game.totals[side] >= max(self.target, best_rival(game.totals, side) + 1):
                return False
        return self.target > 0

    cdef bint play_games(
        self, int shift, uint64_t seed, uint64_t first_pair, int count
    ) noexcept nogil:
        cdef Game* going[LANES]
        cdef Game* game
        cdef int at, left, place, number
        self.first_pair = first_pair
        for at in range(count):
            game = going[at] = &self.games[shift][at]
            memset(game, 0, sizeof(Game))
            game.cards = seeded(~seed, first_pair + at)
            if self.target or self.history:
                game.known = &self.known[4 * at]
                for place in range(self.rules.players):
                    (<Player>self.players[0][place]).meet(&game.known[place])
        for number in range(-self.history, 0):
            if not self.play_round(going, count, shift, number):
                return False
        for at in range(count):  # the same decks, whatever the history
            going[at].cards = seeded(seed, first_pair + at)
        number = 0
        while count:
            if not self.play_round(going, count, shift, number):
                return False
            number += 1
            left = 0
            for at in range(count):
                if self.goes_on(going[at]):
                    going[left] = going[at]
                    left += 1
            count = left
        return True

    cdef bint play_round(self, Game** games, int count, int shift, int number) noexcept nogil:
        """The earlier rounds have numbers below 0, and do not count."""
        cdef Game* game
        cdef Table table
        cdef int[4] places  # by seat; the deal moves on one chair each round
        cdef int at, ply, seat
        for seat in range(self.rules.players):
            places[seat] = seat_at(&self.rules, (seat + number - shift) % self.rules.players)
        for at in range(count):
            game = games[at]
            shuffle_deck(&game.cards, &self.rules, game.deck)
            deal(&game.round, &self.rules, game.deck)
            game.seed = random_bits(&game.cards)
        for ply in range(PLAYS):
            if not self.play_ply(games, count, places, number < 0, ply):
                return False
        for at in range(count):
            game = games[at]
            for seat in range(self.rules.players if self.target or number < 0 else 0):
                (<Player>self.players[0][places[seat]]).learn(
                    &game.known[places[seat]], &game.round.record, seat)
            if number < 0:
                continue
            if self.log is not None:
                self.log_round(game, shift, seat_at(&self.rules, -places[0]))
            table = open_table(&game.round)
            game.rounds += 1
            for seat in range(self.rules.sides):
                game.totals[side_of(&self.rules, places[seat])] += table.points[seat]
                game.pistis[side_of(&self.rules, places[seat])] += table.pistis[seat]
        return True

    cdef void log_round(self, const Game* game, int shift, int seat) noexcept with gil:
        pair = self.first_pair + (game - &self.games[shift][0])
        totals = [game.totals[side] for side in range(self.rules.sides)]
        played = (<const char*>game.round.record.laid)[CENTRE:CENTRE + PLAYS]
        self.log.append((pair, shift, game.rounds, seat + 1, totals, game.deck[:52], played))

    cdef bint play_ply(
        self, Game** games, int count, const int* places, bint is_early, int ply
    ) noexcept nogil:
        cdef int place = places[seat_at(&self.rules, ply)], at, side
        cdef Turn[LANES] turns
        cdef int[LANES] cards
        cdef Game* game
        for at in range(count):
            game = games[at]
            view_of(&game.round, &turns[at].view)
            turns[at].random = seeded(game.seed, ply)
            turns[at].known = NULL if game.known == NULL else &game.known[place]
            turns[at].in_match = self.target > 0 and not is_early
            for side in range(self.rules.sides):
                turns[at].needs[side] = (
                    self.target - game.totals[side_of(&self.rules, places[side])])
        (<Player>self.players[is_early][place]).choose_all(turns, count, cards)
        if self.stop.raised:
            return False
        for at in range(count):
            if not try_play(&games[at].round, cards[at]):
                self.culprit = place
                return False
        return True
