"""What each card is really worth, against players who are known. For measuring, never for play.

The unseen hands are drawn by how often those very players, given them, repeat their plays of this
deal. Each world is then played to the end of the round. The face-down cards stay as they are.
"""

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memset

from pisti_fast._core.bitboard cimport CardSet, bit, count, list_cards, lowest
from pisti_fast._core.handles cimport RoundState
from pisti_fast._core.random cimport Random, random_bits, random_unit, seeded, shuffle
from pisti_fast._core.rules cimport (
    HAND_SIZE, HANDS, PLAYS, deal_start, hand_index, seat_at, side_at, side_of,
)
from pisti_fast._core.states cimport (
    Record, Round, hand_to_move, open_table, pending_bottom, play_in_round, played_at, view_of,
)
from pisti_fast._core.table cimport Table, margin
from solver._players.player cimport Player, Turn
from solver._policy.lanes cimport LANES
from solver._worlds.kinds cimport kind_of

cdef enum:
    CANDIDATES = 8192  # uniform worlds, from which the likely ones are picked
    CODES = 4096


cdef inline int code_of(CardSet cards) noexcept nogil:
    """Up to three cards, by kind."""
    cdef int code = 0
    while cards:
        code = 16 * code + 1 + kind_of(lowest(cards))
        cards &= cards - 1
    return code


@cython.final
cdef class Oracle:
    cdef Player ours, right, across, left
    cdef int[4] tries  # by chair, for the chance of each play
    cdef Random random
    cdef Round truth
    cdef Round dealt  # the round as this deal began
    cdef CardSet[CANDIDATES][HANDS] worlds
    cdef double[CANDIDATES] weights

    def __cinit__(self, chairs):
        """Each player with its tries, from the one to move on. Who never wavers needs one."""
        self.ours, self.right, self.across, self.left = [
            <Player?>chairs[at % len(chairs)][0] for at in range(4)
        ]
        self.tries = [max(1, chairs[at % len(chairs)][1]) for at in range(4)]

    def card_values(
        self, RoundState dealt not None, bytes plays not None, cards, int worlds, uint64_t seed,
        bint partner_shown,
    ):
        """The mean final margin after each of `cards`, once `plays` have followed a new deal."""
        cdef RoundState now = dealt.after(plays)
        cdef int ply = now.c.record.table.ply, card
        cdef Random shared
        if ply == PLAYS or dealt.c.record.table.ply != deal_start(&now.c.record.rules, ply):
            raise ValueError("not plays of one deal")
        self.dealt, self.truth, self.random = dealt.c, now.c, seeded(seed, ply)
        with nogil:
            self.draw_worlds(partner_shown)
        values, shared = {}, self.random
        for card in cards:
            if not (0 <= card < 52 and hand_to_move(&self.truth) & bit(card)):
                raise ValueError("a card was not held")
            self.random = shared
            values[card] = self.mean_after(card, max(1, worlds // LANES))
        return values

    cdef void ask(self, Round* rounds, int* cards) noexcept nogil:
        """What the seat to move plays in each of sixteen rounds."""
        cdef Turn[LANES] turns
        cdef int lane, chair = self.chair_at(rounds[0].record.table.ply)
        for lane in range(LANES):
            view_of(&rounds[lane], &turns[lane].view)
            turns[lane].random.state = random_bits(&self.random)
            turns[lane].in_match = False
            turns[lane].known = NULL
        if chair == 0:
            self.ours.choose_all(turns, LANES, cards)
        elif chair == 1:
            self.right.choose_all(turns, LANES, cards)
        elif chair == 2:
            self.across.choose_all(turns, LANES, cards)
        else:
            self.left.choose_all(turns, LANES, cards)

    cdef int chair_at(self, int ply) noexcept nogil:
        return (ply + PLAYS - self.truth.record.table.ply) % self.truth.record.rules.players

    cdef bint is_ours(self, int index) noexcept nogil:
        cdef const Record* now = &self.truth.record
        return side_of(&now.rules, seat_at(&now.rules, index)) == side_at(&now.rules, now.table.ply)

    cdef void draw_worlds(self, bint partner_shown) noexcept nogil:
        cdef const Round* truth = &self.truth
        cdef int now = truth.record.table.ply, own = hand_index(&truth.record.rules, now)
        cdef int players = truth.record.rules.players
        cdef int first = own - seat_at(&truth.record.rules, now)
        cdef CardSet pool = 0, bottom = pending_bottom(&truth.record)
        cdef CardSet[HANDS] loose
        cdef unsigned char[52] cards
        cdef int index, world, at, size, _
        for index in range(HANDS):
            loose[index] = truth.hands[index] & ~bottom
            if index == own or (partner_shown and index < first + players and self.is_ours(index)):
                loose[index] = 0
            pool |= loose[index]
        size = list_cards(pool, cards)
        for world in range(CANDIDATES):
            shuffle(&self.random, cards, size, size)
            self.weights[world], at = 1, 0
            for index in range(HANDS):
                self.worlds[world][index] = truth.hands[index] & ~loose[index]
                for _ in range(count(loose[index])):
                    self.worlds[world][index] |= bit(cards[at])
                    at += 1
        for index in range(first, first + players):
            if loose[index] and count(truth.hands[index]) < HAND_SIZE:
                self.weigh(index, self.tries[self.chair_at(index)])

    cdef void weigh(self, int index, int tries) noexcept nogil:
        """Multiply each world's weight by the chance of one hand's plays."""
        cdef double[CODES] chances
        cdef CardSet[CODES + LANES] holdings
        cdef int world, code, at, total = 0
        memset(chances, 0, sizeof(chances))
        for world in range(CANDIDATES):
            code = code_of(self.worlds[world][index])
            if chances[code] == 0:
                chances[code], holdings[total] = 1, self.worlds[world][index]
                total += 1
        for at in range(total, total + LANES):
            holdings[at] = holdings[0]
        at = 0
        while at < total:
            self.replay(index, &holdings[at], min(<int>LANES, total - at), tries, chances)
            at += LANES
        for world in range(CANDIDATES):
            self.weights[world] *= chances[code_of(self.worlds[world][index])]

    cdef void replay(
        self, int index, const CardSet* holdings, int total, int tries, double* chances
    ) noexcept nogil:
        cdef Round[LANES] rounds
        cdef Round round = self.dealt
        cdef int[LANES] cards, same
        cdef int ply, lane, played, _
        for ply in range(round.record.table.ply, self.truth.record.table.ply):
            played = played_at(&self.truth.record, ply)
            if hand_index(&round.record.rules, ply) == index:
                for lane in range(LANES):
                    rounds[lane], same[lane] = round, 0
                    rounds[lane].hands[index] ^= self.truth.hands[index] ^ holdings[lane]
                for _ in range(tries):
                    self.ask(rounds, cards)
                    for lane in range(total):
                        same[lane] += kind_of(cards[lane]) == kind_of(played)
                for lane in range(total):  # a play too rare for the tries is not impossible
                    chances[code_of(holdings[lane])] *= same[lane] + (0.05 if tries > 1 else 1e-9)
            play_in_round(&round, played)

    cdef double mean_after(self, int card, int batches) noexcept:
        """Worlds are picked at even steps along the sum of their weights."""
        cdef int side = side_at(&self.truth.record.rules, self.truth.record.table.ply)
        cdef int world, lane, _
        cdef double step = 0, total = 0, due
        cdef Round[LANES] rounds
        cdef int[LANES] cards
        cdef Table table
        with nogil:
            for world in range(CANDIDATES):
                step += self.weights[world] / (batches * LANES)
            world, due = 0, step * random_unit(&self.random)
            for _ in range(batches):
                for lane in range(LANES):
                    while due >= self.weights[world] and world < CANDIDATES - 1:
                        due -= self.weights[world]
                        world += 1
                    due += step
                    rounds[lane] = self.truth
                    rounds[lane].hands = self.worlds[world]
                    play_in_round(&rounds[lane], card)
                while rounds[0].record.table.ply < PLAYS:
                    self.ask(rounds, cards)
                    for lane in range(LANES):
                        play_in_round(&rounds[lane], cards[lane])
                for lane in range(LANES):
                    table = open_table(&rounds[lane])
                    total += margin(&table, &self.truth.record.rules, side)
        return total / (batches * LANES)
