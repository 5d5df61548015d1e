"""Search with all cards open, for two sides. A value is found by asking which goals the team can reach."""

cimport cython
from libc.stdint cimport uintptr_t
from libc.stdlib cimport calloc, free

from pisti_fast._core.bitboard cimport (
    JACKS, NO_RANK, CardSet, alike, bit, card_points, count, lowest, of_rank, rank_of,
)
from pisti_fast._core.rules cimport HANDS, side_at
from pisti_fast._core.states cimport Round, open_table
from pisti_fast._core.table cimport Table, captures, lead, pisti_points
from solver._exact.endings cimport Trick, final_verdict, play_last_trick
from solver._exact.plan cimport live_cards, make_plans, rank_marks, scoring_cards, whole_ranks
from solver._exact.standing cimport (
    AMPLE, WON, Standing, Verdict, bare_standing, before_laying, before_taking, choose, every_lane,
    least, opposed, stake, swap_takers, taken,
)
from solver._exact.transpositions cimport (
    RESERVED, Entry, entry_for, holds, key_of, recall, remember, reserved_entry,
)

cdef enum:
    UNBOUNDED = 9999
    INDEX_BITS = 13  # 512 kB: a whole round has a few thousand shapes
    JACK_WORTH = 3   # in the first guess at a value

cdef unsigned char[52] POINTS = [card_points(card) for card in range(52)]
cdef CardSet[52] ALIKE = [alike(card) for card in range(52)]


cdef inline Verdict search(
    Context* context, const Plan* plan, CardSet left, int top, int pile, Standing standing
) noexcept nogil:
    """Whether the team to move reaches its goal, and with what slack; `left` is yet to be played.

    The verdict is certain. The slack is safe, but may be less than there really is.
    """
    context.nodes += 1
    if plan.last_trick:
        return search_last_trick(context, plan, left, top, pile, standing)
    if plan.ply == PLAYS:
        return final_verdict(&context.rules, pile, standing)
    return search_hand(context, plan, left, top, pile, standing)


cdef inline Verdict search_last_trick(
    Context* context, const Plan* plan, CardSet left, int top, int pile, Standing standing
) noexcept nogil:
    cdef Trick trick = play_last_trick(&context.rules, POINTS, plan, left, top, pile, standing)
    cdef Verdict verdict
    plan += context.rules.players
    if plan.ply == PLAYS:
        verdict = final_verdict(&context.rules, trick.pile, trick.standing)
    elif context.stop[0]:
        return 0
    else:
        context.nodes += 1
        verdict = search_hand(context, plan, trick.left, trick.top, trick.pile, trick.standing)
    cdef Verdict if_taken = before_taking(verdict) ^ every_lane(WON)  # the same team is to move
    if_taken = choose(trick.they_took_first, swap_takers(if_taken), if_taken)
    return choose(trick.any_taker, if_taken, verdict)


cdef inline CardSet prefer(CardSet cards, CardSet wanted) noexcept nogil:
    """Those of `cards` that are wanted, or all of them if none is."""
    cdef CardSet both = cards & wanted
    return both if both else cards


cdef Verdict search_hand(
    Context* context, const Plan* plan, CardSet left, int top, int pile, Standing standing
) noexcept nogil:
    cdef CardSet moves = left & plan.hand, matches = moves & of_rank(top)
    cdef CardSet live = live_cards(plan, left) | matches
    cdef uint64_t key = key_of(live, plan.ply, top, pile, matches != 0, (left & JACKS) != 0)
    cdef Entry* entry = (reserved_entry(&context.memory, key) if plan.opens_deal
                         else entry_for(&context.memory, key))
    cdef Verdict verdict, closest = every_lane(AMPLE)
    if holds(&context.memory, entry, key) and recall(entry, standing, &verdict):
        return verdict

    # Captures come first, or on a bare table cards that allow no pişti. Playing a live card
    # leaves more cards idle, and so a smaller search.
    cdef CardSet safe = ~whole_ranks(rank_marks(left & plan[1].hand)), plain = ~scoring_cards()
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
            after = taken(after, pisti_points(&context.rules, plan.ply, pile, top, rank))
            verdict = search(context, plan + 1, left ^ bit(card), NO_RANK, 0, opposed(after))
            verdict = before_taking(verdict)
        else:
            verdict = search(context, plan + 1, left ^ bit(card), rank, pile + 1, opposed(after))
            verdict = before_laying(verdict)
        if verdict & WON:
            remember(&context.memory, entry, key, True, standing - (verdict ^ every_lane(WON)))
            return verdict
        closest = least(closest, verdict)
    remember(&context.memory, entry, key, False, opposed(standing) - swap_takers(closest))
    return closest


cdef int bound(Context* context, const Round* round, int goal) noexcept nogil:
    """A bound on the value: a lower one if it reaches `goal`, and otherwise an upper one."""
    cdef Table table = open_table(round)
    cdef int team = side_at(&context.rules, table.ply), index
    cdef CardSet left = 0
    for index in range(HANDS):
        left |= round.hands[index]
    cdef Standing standing = stake(table.pile_points, table.pile) + bare_standing(
        lead(table.points, &context.rules, team) - goal, lead(table.cards, &context.rules, team)
    )
    cdef Verdict verdict = search(
        context, &context.plans[table.ply], left, table.top, table.pile, standing
    )
    cdef int slack = least(verdict, swap_takers(verdict)) & AMPLE
    return goal + slack if verdict & WON else goal - 1 - slack


@cython.final
cdef class Search:
    """Memory for exact searches, for one thread at a time. Tests shrink its table."""

    def __cinit__(self, StopFlag stop not None, int index_bits=INDEX_BITS):
        self.index_bits = max(1, min(index_bits, <int>INDEX_BITS))
        self.stop = stop
        self.context.stop = &stop.raised
        # One entry more, to align the rest.
        self.allocation = calloc(RESERVED + (1 << self.index_bits) + 1, sizeof(Entry))
        if not self.allocation:
            raise MemoryError
        self.context.memory.entries = <Entry*>((<uintptr_t>self.allocation | 63) + 1)

    def __dealloc__(self):
        free(self.allocation)

    @property
    def nodes(self):
        return self.context.nodes

    cdef int solve(self, const Round* round) noexcept nogil:
        cdef Table table = open_table(round)
        cdef int team = side_at(&round.record.rules, table.ply), jacks_ahead = 0, index
        for index in range(team, HANDS, 2):
            jacks_ahead += count(round.hands[index] & JACKS) - count(round.hands[index ^ 1] & JACKS)
        self.load(round)
        return self.value(
            round, lead(table.points, &round.record.rules, team) + JACK_WORTH * jacks_ahead)

    cdef void load(self, const Round* round) noexcept nogil:
        cdef int ply = round.record.table.ply
        cdef int wanted_bits = INDEX_BITS - 3 + (PLAYS - ply) // 16  # to stay in cache
        self.context.rules = round.record.rules
        self.context.memory.position += 1
        self.context.memory.shift = 64 - min(self.index_bits, wanted_bits)
        make_plans(self.context.plans, &round.record.rules, ply, round.hands)

    cdef int value(self, const Round* round, int guess) noexcept nogil:
        cdef int lower = -UNBOUNDED, upper = UNBOUNDED, goal
        while lower < upper and not self.stop.raised:
            goal = guess + (guess == lower)
            guess = bound(&self.context, round, goal)
            if guess < goal:
                upper = guess
            else:
                lower = guess
        return guess

    cdef bint reaches(self, const Round* round, int goal) noexcept nogil:
        return bound(&self.context, round, goal) >= goal
