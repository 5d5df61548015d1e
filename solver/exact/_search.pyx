"""Search with all cards open. A value is found by asking which goals the team can reach."""

cimport cython
from libc.stdint cimport uintptr_t
from libc.stdlib cimport calloc, free

from pisti_fast._bitboard cimport (
    JACKS, NO_RANK, alike, bit, card_points, count, lowest, of_rank, rank_of,
)
from pisti_fast._table cimport HANDS, captures, margin, pisti_points
from solver.exact._endings cimport Trick, final_verdict, play_last_trick
from solver.exact._memory cimport (
    RESERVED, Entry, entry_for, holds, key_of, recall, remember, reserved_entry,
)
from solver.exact._standing cimport (
    AMPLE, WON, Standing, Verdict, bare_standing, before_laying, before_taking, choose, every_lane,
    least, opposed, stake, swap_takers, taken,
)
from solver.exact._turns cimport live_cards, plan_turns, rank_marks, scoring_cards, whole_ranks

cdef enum:
    UNBOUNDED = 9999
    FEWEST_INDEX_BITS = 8
    MOST_INDEX_BITS = 13  # 512 kB: a whole round has a few thousand shapes
    JACK_WORTH = 3        # in the first guess at a value

cdef unsigned char[52] POINTS = [card_points(card) for card in range(52)]
cdef CardSet[52] ALIKE = [alike(card) for card in range(52)]


cdef inline Verdict search(
    Context* context, const Turn* turn, CardSet left, int top, int pile, Standing standing
) noexcept nogil:
    """Whether the team to move reaches its goal, and with what slack; `left` is yet to be played.

    The verdict is certain. The slack is safe, but may be less than there really is.
    """
    context.nodes += 1
    if turn.last_trick:
        return search_last_trick(context, turn, left, top, pile, standing)
    if turn.ply == PLAYS:
        return final_verdict(&context.rules, pile, standing)
    return search_hand(context, turn, left, top, pile, standing)


cdef inline Verdict search_last_trick(
    Context* context, const Turn* turn, CardSet left, int top, int pile, Standing standing
) noexcept nogil:
    cdef Trick trick = play_last_trick(&context.rules, POINTS, turn, left, top, pile, standing)
    cdef Verdict verdict
    turn += context.rules.players
    if turn.ply == PLAYS:
        verdict = final_verdict(&context.rules, trick.pile, trick.standing)
    elif context.stop[0]:
        return 0
    else:
        context.nodes += 1
        verdict = search_hand(context, turn, trick.left, trick.top, trick.pile, trick.standing)
    cdef Verdict if_taken = before_taking(verdict) ^ every_lane(WON)  # the same team is to move
    if_taken = choose(trick.they_took_first, swap_takers(if_taken), if_taken)
    return choose(trick.any_taker, if_taken, verdict)


cdef inline CardSet prefer(CardSet cards, CardSet wanted) noexcept nogil:
    """Those of `cards` that are wanted, or all of them if none is."""
    cdef CardSet both = cards & wanted
    return both if both else cards


cdef Verdict search_hand(
    Context* context, const Turn* turn, CardSet left, int top, int pile, Standing standing
) noexcept nogil:
    cdef CardSet moves = left & turn.hand, matches = moves & of_rank(top)
    cdef CardSet live = live_cards(turn, left) | matches
    cdef uint64_t key = key_of(live, turn.ply, top, pile, matches != 0, (left & JACKS) != 0)
    cdef Entry* entry = (reserved_entry(&context.memory, key) if turn.opens_deal
                         else entry_for(&context.memory, key))
    cdef Verdict verdict, closest = every_lane(AMPLE)
    if holds(&context.memory, entry, key) and recall(entry, standing, &verdict):
        return verdict

    # Captures come first, or on a bare table cards that allow no pişti. Playing a live card
    # leaves more cards idle, and so a smaller search.
    cdef CardSet safe = ~whole_ranks(rank_marks(left & turn[1].hand)), plain = ~scoring_cards()
    cdef CardSet strong = choose(pile > 0, JACKS, safe), idle = moves & ~live
    cdef int card, rank
    cdef Standing after
    while moves:
        card = lowest(
            prefer(prefer(prefer(prefer(moves, matches), strong), plain & live), plain & safe)
        )
        moves &= ~choose(idle >> card & 1, idle, ALIKE[card])
        rank = rank_of(card)
        after = standing + stake(POINTS[card], 1)
        if captures(pile, top, rank):
            after = taken(after, pisti_points(&context.rules, turn.ply, pile, top, rank))
            verdict = search(context, turn + 1, left ^ bit(card), NO_RANK, 0, opposed(after))
            verdict = before_taking(verdict)
        else:
            verdict = search(context, turn + 1, left ^ bit(card), rank, pile + 1, opposed(after))
            verdict = before_laying(verdict)
        if verdict & WON:
            remember(&context.memory, entry, key, True, standing - (verdict ^ every_lane(WON)))
            return verdict
        closest = least(closest, verdict)
    remember(&context.memory, entry, key, False, opposed(standing) - swap_takers(closest))
    return closest


cdef int bound(Context* context, const Table* table, const CardSet* hands, int goal) noexcept nogil:
    """A bound on the value: a lower one if it reaches `goal`, and otherwise an upper one."""
    cdef int team = table.ply & 1, index
    cdef CardSet left = 0
    for index in range(HANDS):
        left |= hands[index]
    cdef Standing standing = stake(table.pile_points, table.pile) + bare_standing(
        margin(table, team) - goal, table.cards[team] - table.cards[team ^ 1]
    )
    cdef Verdict verdict = search(
        context, &context.turns[table.ply], left, table.top, table.pile, standing
    )
    cdef int slack = least(verdict, swap_takers(verdict)) & AMPLE
    return goal + slack if verdict & WON else goal - 1 - slack


cdef size_t table_bytes(int index_bits) noexcept nogil:
    return (RESERVED + (1 << index_bits) + 1) * sizeof(Entry)  # one more leaves room to align


@cython.final
@cython.auto_pickle(False)
cdef class Search:
    """The working memory of exact searches, for one thread at a time.

    The table takes at most `memory` bytes, but never under 41 kB.
    """

    def __cinit__(self, StopFlag stop not None, size_t memory=64 << 20):
        self.stop = stop
        self.context.stop = &stop.raised
        self.index_bits = MOST_INDEX_BITS
        while self.index_bits > FEWEST_INDEX_BITS and table_bytes(self.index_bits) > memory:
            self.index_bits -= 1
        self.allocation = calloc(table_bytes(self.index_bits), 1)
        if not self.allocation:
            raise MemoryError
        self.context.memory.entries = <Entry*>((<uintptr_t>self.allocation | 63) + 1)

    def __dealloc__(self):
        free(self.allocation)

    @property
    def nodes(self):
        return self.context.nodes

    cdef int solve(
        self, const Table* table, const Rules* rules, const CardSet* hands
    ) noexcept nogil:
        cdef int team = table.ply & 1, jacks_ahead = 0, index
        for index in range(team, HANDS, 2):
            jacks_ahead += count(hands[index] & JACKS) - count(hands[index ^ 1] & JACKS)
        self.load(table, rules, hands)
        return self.value(table, hands, margin(table, team) + JACK_WORTH * jacks_ahead)

    cdef void load(
        self, const Table* table, const Rules* rules, const CardSet* hands
    ) noexcept nogil:
        cdef int wanted_bits = MOST_INDEX_BITS - 3 + (PLAYS - table.ply) // 16  # to stay in cache
        self.context.rules = rules[0]
        self.context.memory.position += 1
        self.context.memory.shift = 64 - min(self.index_bits, wanted_bits)
        plan_turns(self.context.turns, rules, table.ply, hands)

    cdef int value(self, const Table* table, const CardSet* hands, int guess) noexcept nogil:
        cdef int lower = -UNBOUNDED, upper = UNBOUNDED, goal
        while lower < upper and not self.stop.raised:
            goal = guess + (guess == lower)
            guess = bound(&self.context, table, hands, goal)
            if guess < goal:
                upper = guess
            else:
                lower = guess
        return guess

    cdef bint reaches(self, const Table* table, const CardSet* hands, int goal) noexcept nogil:
        return bound(&self.context, table, hands, goal) >= goal
