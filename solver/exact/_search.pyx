"""Alpha-beta search with all cards open."""

cimport cython
from libc.stdlib cimport calloc, free

from pisti_fast._bitboard cimport NO_RANK, lowest
from pisti_fast._table cimport (
    captures, last_capturer, majority_points, margin, pisti_points,
)
from solver.exact._turns cimport Hand, look_up, plan_turns, slots_at

cdef enum:
    UNBOUNDED = 9999


cdef int search(
    Context* context, const Turn* turn, uint64_t left, int top, int pile, int points, int lead,
    int goal,
) noexcept nogil:
    """A bound on the margin still to be won: a lower one if it reaches `goal`, else an upper."""
    cdef int ply = turn - context.turns, sign
    if ply == PLAYS:
        sign = 1 - 2 * last_capturer(PLAYS, pile)
        lead += sign * pile
        return (sign * points + majority_points(&context.rules, lead, 0)
                - majority_points(&context.rules, 0, lead))
    context.nodes += 1
    cdef const Hand* hand = &turn.hand
    cdef unsigned int held = slots_at(left, hand.shift)
    cdef unsigned int matches = look_up(hand.by_rank, top) & held
    cdef unsigned int risky = look_up(hand.by_next, slots_at(left, hand.next_shift))
    cdef unsigned int useful = look_up(hand.by_previous, slots_at(left, hand.previous_shift))
    cdef unsigned int idle = held & hand.blanks & ~(matches | risky | useful)
    cdef unsigned int moves = held & ~(idle & (idle - 1)) & ~(held << 1 & hand.twins)
    cdef Entry* entry = NULL
    cdef uint64_t key = 0
    cdef int best = -UNBOUNDED, value, slot, rank, gain, reach
    if ply < 42 and (pile == 0 or ply & 3 == 0):
        if context.stop[0]:
            return goal
        reach = pile + PLAYS - ply + 1
        key = (context.stamp << 40 | (left >> (ply & 48) & 0xFFFF) << 24 | (ply >> 4) << 22
               | matches << 18 | pile << 12 | points << 7 | (max(-reach, min(reach, lead)) + 64))
        entry = &context.entries[((key & 0xFFFFFFFFFFULL) * 0x9E3779B97F4A7C15ULL >> 40) & context.mask]
        if entry.key == key:
            if entry.lower >= goal:
                return entry.lower
            if entry.upper < goal:
                return entry.upper
    cdef unsigned int jacks = moves & hand.jacks & ~matches
    cdef unsigned int rest = moves & ~(matches | jacks)
    cdef unsigned int order = (
        (moves & matches) | jacks << (4 if points else 16) | (rest & ~risky & ~useful) << 8
        | (rest & ~risky & useful) << 12 | (rest & risky) << 20
    )
    while order and best < goal:
        slot = lowest(order) & 3
        order &= order - 1
        rank = hand.rank[slot]
        if captures(pile, top, rank):
            gain = points + hand.points[slot] + pisti_points(&context.rules, ply, pile, top, rank)
            value = gain - search(context, turn + 1, left ^ <uint64_t>1 << (hand.shift + slot),
                                  NO_RANK, 0, 0, -lead - pile - 1, gain - goal + 1)
        else:
            value = -search(context, turn + 1, left ^ <uint64_t>1 << (hand.shift + slot),
                            rank, pile + 1, points + hand.points[slot], -lead, 1 - goal)
        best = max(best, value)
    if entry:
        if entry.key != key:
            entry.key = key
            entry.lower = -UNBOUNDED
            entry.upper = UNBOUNDED
        if best >= goal:
            entry.lower = best
        else:
            entry.upper = best
    return best


cdef int bound(Context* context, const Table* table, const CardSet* hands, int goal) noexcept nogil:
    cdef int team = table.ply & 1, won = margin(table, team), ply, slot
    cdef uint64_t left = 0
    cdef const Hand* hand
    for ply in range(table.ply, PLAYS):
        hand = &context.turns[ply].hand
        for slot in range(hand.size):
            left |= (hands[hand.shift >> 2] >> hand.card[slot] & 1) << (hand.shift + slot)
    return won + search(
        context, &context.turns[table.ply], left, table.top, table.pile, table.pile_points,
        table.cards[team] - table.cards[team ^ 1], goal - won,
    )


@cython.final
@cython.auto_pickle(False)
cdef class Search:
    """The working memory of exact searches, for one thread at a time."""

    def __cinit__(self, StopFlag stop not None, size_t memory=64 << 20):
        self.stop = stop
        self.context.stop = &stop.raised
        self.capacity = 1 << 10
        while 2 * self.capacity * sizeof(Entry) <= memory and self.capacity < 1 << 17:
            self.capacity *= 2
        self.context.entries = <Entry*>calloc(self.capacity, sizeof(Entry))
        if not self.context.entries:
            raise MemoryError

    def __dealloc__(self):
        free(self.context.entries)

    @property
    def nodes(self):
        return self.context.nodes

    cdef int solve(
        self, const Table* table, const Rules* rules, const CardSet* hands
    ) noexcept nogil:
        self.load(table, rules, hands)
        return self.value(table, hands, margin(table, table.ply & 1))

    cdef void load(
        self, const Table* table, const Rules* rules, const CardSet* hands
    ) noexcept nogil:
        self.context.rules = rules[0]
        self.context.stamp += 1
        self.context.mask = min(self.capacity, <uint64_t>256 << (PLAYS - table.ply) // 5) - 1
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
