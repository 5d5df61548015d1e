"""Search with all cards open, for two sides: null-window alpha-beta, repeated as in MTD(f).

A goal is a final margin in points. Each search says whether the team to move can reach one.
"""

cimport cython
from libc.stdint cimport uint64_t, uintptr_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from pisti_fast._core.bitboard cimport JACK, JACKS, CardSet, bit, count, lowest
from pisti_fast._core.rules cimport HANDS, PLAYS, hand_index, side_at
from pisti_fast._core.states cimport Round, open_table
from pisti_fast._core.table cimport Table, finish, lead, play
from solver._exact.last_tricks cimport Lines, live_in_hand, play_lines
from solver._exact.minimax cimport chosen, guess_lines, proof, score_lines
from solver._exact.plan cimport (
    BARE, HEAP, IDLE, PISTI_ON, Plan, Shape, Slot, Team, make_plans, shape_of,
)
from solver._exact.leads cimport (
    AMPLE, WON, Leads, Verdict, bare_table_leads, before_laying, before_taking, choose, every_lane,
    least, after_their_capture, opponents_leads, pile_worth, swap_takers,
)
from solver._exact.transpositions cimport (
    RESERVED, TTEntry, entry_for, has_shape, probe_by_trading, probe, store, reserved_entry,
)

cdef enum:
    UNBOUNDED = 9999
    INDEX_BITS = 12  # a table of 256 kB: a whole round has a thousand shapes or so
    JACK_WORTH = 3   # points, in the first guess at a value

cdef struct LastTricks:  # of a deal before the last
    Lines lines
    Context* context
    const Plan* onward
    Shape shape  # as they began


cdef inline Verdict search(
    Context* context, const Plan* plan, Shape shape, Leads leads
) noexcept nogil:
    """Whether the team to move reaches its goal, and with what slack.

    The verdict is certain. The slack is safe, but may be less than there really is.
    """
    cdef TTEntry* entry = entry_for(&context.tt, shape)
    cdef Verdict verdict
    context.nodes += 1
    if has_shape(&context.tt, entry, shape) and probe(entry, leads, &verdict):
        return verdict
    if plan.into_last_tricks < 0:
        verdict = search_hand(context, plan, shape, leads)
    elif context.rules.players == 4:
        verdict = search_last_tricks(context, plan, shape, leads, 4)
    else:
        verdict = search_last_tricks(context, plan, shape, leads, 2)
    store(&context.tt, entry, shape, leads, verdict)
    return verdict


cdef inline unsigned int prefer(unsigned int slots, unsigned int wanted) noexcept nogil:
    """Those of `slots` that are wanted, or all of them if none is."""
    cdef unsigned int both = slots & wanted
    return both if both else slots


cdef Verdict search_hand(
    Context* context, const Plan* plan, Shape shape, Leads leads
) noexcept nogil:
    cdef const Team* team = plan.team
    cdef unsigned int theirs = shape >> 8 & 255, matches = shape >> 16 & 255, pile = shape >> 24 & 3
    cdef unsigned int moves = (shape | matches) & plan.hand, next_hand = theirs & plan[1].hand
    cdef unsigned int safe = ~plan.opponents.threatened[next_hand]
    cdef unsigned int strong = team.of_rank[JACK] if pile else safe
    cdef unsigned int at, ours, takers
    cdef const Slot* slot
    cdef Verdict verdict, closest = every_lane(AMPLE)
    cdef Leads after
    cdef Shape onward
    moves |= (count(moves) < plan.hand_size) << IDLE
    leads = opponents_leads(leads)
    while True:
        # Captures come first, or on a bare table cards that allow no pişti. Playing a live card
        # leaves more cards idle, and so a smaller search.
        at = lowest(prefer(prefer(prefer(prefer(moves, matches), strong), team.plain & 255),
                           team.plain & safe))
        slot = &team.slots[at]
        moves &= ~slot.alike
        ours = shape & 255 & ~(1 << at)
        onward = plan[1].ply | ours << 8 | theirs & (plan.opponents.lasting | team.threatened[ours])
        after = leads + slot.pile_worth
        if pile and (matches | strong) >> at & 1:
            after = after_their_capture(after, slot.pisti & -((pile == PISTI_ON) & matches >> at))
        else:
            takers = next_hand & slot.takers
            onward |= takers << 16 | choose(
                (pile == BARE) & (takers != 0), PISTI_ON,
                HEAP | ~pile & ((onward & plan[1].jacks) == 0)) << 24
        verdict = search(context, plan + 1, onward, after)
        verdict = before_laying(verdict) if onward & 3 << 24 else before_taking(verdict)
        if verdict & WON:
            return verdict
        closest = least(closest, verdict)
        if not moves:
            return closest


cdef Verdict search_last_tricks(
    Context* context, const Plan* plan, Shape shape, Leads leads, const int players
) noexcept nogil:
    cdef LastTricks tricks
    cdef Lines* lines = &tricks.lines
    cdef const Plan* onward = plan + 2 * players
    cdef bint is_last = onward.ply >> 26 == PLAYS
    play_lines(lines, &context.rules, plan, shape, leads, players, is_last)
    if is_last:
        score_lines(lines, &context.rules, players)
        return proof(lines, players, 0) if lines.minimax[1] >= 0 else proof(lines, players, 1)
    guess_lines(lines, onward.jacks != 0, players)
    tricks.context, tricks.onward, tricks.shape = context, onward, shape
    return search_lines(&tricks, 0, 0, players)


cdef inline Verdict search_lines(
    const LastTricks* tricks, int seat, int line, const int players
) noexcept nogil:
    """Seat 0's verdict, once the seats before this one have chosen."""
    if seat >= min(players, 4):
        return search_onward(tricks, line)
    line = chosen(&tricks.lines, seat, line)
    cdef Verdict verdict = search_lines(tricks, seat + 1, line, players), other
    cdef bint suits_seat = ((verdict & WON) != 0) != (seat & 1)
    if suits_seat or not live_in_hand(tricks.shape, seat):
        return verdict
    other = search_lines(tricks, seat + 1, line ^ 1 << seat, players)
    return other if (other ^ verdict) & WON else least(verdict, other)


cdef inline Verdict search_onward(const LastTricks* tricks, int line) noexcept nogil:
    """Seat 0's verdict on a whole line. The next deal is seldom searched, as few shapes open it."""
    cdef Context* context = tricks.context
    cdef Shape shape = (
        tricks.onward.opening | tricks.lines.top[line] << 16 | tricks.lines.pile[line] << 24)
    cdef Leads leads = tricks.lines.ends.whole[line]
    cdef TTEntry* entry = reserved_entry(&context.tt, shape)
    cdef int first_taker = tricks.lines.first_taker[line]
    cdef Verdict verdict, if_taken
    if not (has_shape(&context.tt, entry, shape) and probe(entry, leads, &verdict)):
        verdict = search_opening(context, tricks.onward, entry, shape, leads)
    if_taken = before_taking(verdict) ^ every_lane(WON)  # the same team is to move
    if_taken = choose(first_taker < 0, swap_takers(if_taken), if_taken)
    return choose(first_taker != 0, if_taken, verdict)


cdef Verdict search_opening(
    Context* context, const Plan* plan, TTEntry* entry, Shape shape, Leads leads
) noexcept nogil:
    cdef Verdict verdict = 0
    if context.stop[0] or (has_shape(&context.tt, entry, shape)
                           and probe_by_trading(entry, leads, context.rules.majority, &verdict)):
        return verdict
    context.nodes += 1
    verdict = search_hand(context, plan, shape, leads)
    store(&context.tt, entry, shape, leads, verdict)
    return verdict


cdef int bound(
    Context* context, const CardSet* hands, CardSet left, Table table, int goal
) noexcept nogil:
    """A bound on the value: a lower one if it reaches `goal`, and otherwise an upper one."""
    cdef const Rules* rules = &context.rules
    cdef const Plan* plan = &context.plans.by_ply[table.ply]
    cdef int team = side_at(rules, table.ply), best = -UNBOUNDED
    cdef CardSet cards
    cdef Table after
    if table.ply == PLAYS:
        finish(&table, rules)
        return lead(table.points, rules, team)
    if plan.into_last_tricks > 0:  # `play_lines` starts earlier, so try each card
        cards = left & hands[hand_index(rules, table.ply)]
        while cards and best < goal:
            after = table
            play(&after, rules, lowest(cards))
            best = max(best, -bound(context, hands, left ^ bit(lowest(cards)), after, 1 - goal))
            cards &= cards - 1
        return best
    cdef Leads leads = pile_worth(table.pile_points, table.pile) + bare_table_leads(
        lead(table.points, rules, team) - goal, lead(table.cards, rules, team))
    cdef Verdict verdict = search(
        context, plan, shape_of(plan, left, table.top, table.pile), leads)
    cdef int slack = least(verdict, swap_takers(verdict)) & (WON - 1)
    return goal + slack if verdict & WON else goal - 1 - slack


cdef inline CardSet cards_left(const CardSet* hands) noexcept nogil:
    cdef CardSet left = 0
    cdef int index
    for index in range(HANDS):
        left |= hands[index]
    return left


@cython.final
cdef class Search:
    """Memory for exact searches, for one thread at a time. Tests shrink its table."""

    def __cinit__(self, StopFlag stop not None, int index_bits=INDEX_BITS):
        self.index_bits = max(1, min(index_bits, <int>INDEX_BITS))
        self.stop = stop
        self.context.stop = &stop.raised
        # One entry more, to align the rest.
        self.allocation = calloc(RESERVED + (1 << self.index_bits) + 1, sizeof(TTEntry))
        if not self.allocation:
            raise MemoryError
        self.context.tt.entries = <TTEntry*>((<uintptr_t>self.allocation | 63) + 1)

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
        cdef Context* context = &self.context
        context.rules = round.record.rules
        context.tt.position += <uint64_t>1 << 32
        if context.tt.position == 0:  # the counter has wrapped round
            memset(context.tt.entries, 0, (RESERVED + (1 << self.index_bits)) * sizeof(TTEntry))
            context.tt.position = <uint64_t>1 << 32
        context.tt.shift = 64 - min(self.index_bits, wanted_bits)
        make_plans(&context.plans, &context.rules, ply, round.hands)

    cdef int value(self, const Round* round, int guess) noexcept nogil:
        cdef int lower = -UNBOUNDED, upper = UNBOUNDED, goal
        cdef CardSet left = cards_left(round.hands)
        cdef Table table = open_table(round)
        while lower < upper and not self.stop.raised:
            goal = guess + (guess == lower)
            guess = bound(&self.context, round.hands, left, table, goal)
            if guess < goal:
                upper = guess
            else:
                lower = guess
        return guess

    cdef bint reaches(self, const Round* round, int goal) noexcept nogil:
        cdef CardSet left = cards_left(round.hands)
        return bound(&self.context, round.hands, left, open_table(round), goal) >= goal
