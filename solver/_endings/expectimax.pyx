"""The last deal, exactly, with the other hands hidden: expectimax over public states.

The tree follows what everybody sees: the cards played. Each node carries the layouts that could
have led there, each with its chance. Another seat's turn parts them by the card that it plays in
each. At our own turn every card is tried on all of them, and the best is kept, so our choice rests
on what we have seen and on no one layout.
"""

cimport cython
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from pisti_fast._core.bitboard cimport CardSet, bit, count, distinct, lowest, rank_of
from pisti_fast._core.rules cimport (
    MOST_SIDES, PLAYS, Rules, hand_size_at, rivals, seat_at, side_at, side_of,
)
from pisti_fast._core.states cimport Record, pending_bottom
from pisti_fast._core.table cimport Table, finish, lead, majority_lead, pisti_points, play
from solver._endings.replies cimport ByType, InfoSet, PublicState, Replies, World
from solver._endings.totals cimport (
    Share, Totals, add_outcome, add_totals, clear_sums, is_better, outcomes_of,
)
from solver._ismcts.belief_state cimport BeliefState
from solver._ismcts.determinization cimport known_cards
from solver._ismcts.holdings cimport HoldingSums, WorldSums, add_world
from solver._ismcts.inference cimport SeatLikelihoods
from solver._ismcts.match_equity cimport match_chance
from solver._policy.lanes cimport LANES, Lanes, lane_table, pisti_lead
from solver._runtime.clock cimport clock
from solver._worlds.kinds cimport (
    KINDS, Holding, card_of, cards_of, holding_of, kind_at, kind_of, of_kind, without_slot,
)
from solver._worlds.layouts cimport Layout, Layouts

cdef enum:
    TOTALS = 5  # the root's, and two for each of our later choices
    POLL_EVERY = 50_000  # worlds
    MOST_WORLDS = 4_000_000  # along one line: 128 MB
    FEW_WORLDS = 96  # so few would leave the lanes nearly empty, if they were parted any further

cdef struct InfoSetSlot:
    unsigned long long key
    unsigned int node
    unsigned int info_set

# Another seat's turn, with the worlds parted by the kind of card that it plays.
cdef struct Fork:
    PublicState public
    int chair
    int kinds           # one bit for each branch still to be taken
    int sizes[KINDS]
    World* ends[KINDS]  # of each branch's worlds
    World* old_top

cdef struct Branch:
    PublicState public
    World* worlds
    int size


@cython.final
cdef class Expectimax:
    """Used by one thread. The belief state is that of the view whose layouts are listed."""

    cdef BeliefState state
    cdef Layouts layouts
    cdef Replies replies
    cdef Rules rules
    cdef PublicState root
    cdef int side
    cdef int lead_now
    cdef double per_rival
    cdef World* worlds
    cdef World* top  # of those in use: each point of the line has its own
    cdef World* end_of_room
    cdef InfoSet* info_sets
    cdef unsigned int* info_set_of  # by world, at the node in hand
    cdef Share* shares
    cdef Totals[TOTALS] totals_of
    cdef InfoSetSlot[1 << 16] slots
    cdef unsigned int node
    cdef int[KINDS] examples  # a card of each kind
    cdef double next_takes, next_pisti, deadline
    cdef long long until_poll
    cdef bint has_given_up
    cdef Fork[3] forks  # see `enter_branch`
    cdef int depth      # how many are open
    cdef double done    # the chance of the lines that have been worked out

    def __cinit__(self, BeliefState state not None, Layouts layouts not None, double seconds):
        """It gives up after `seconds`, unless that is 0."""
        cdef const Record* record = &state.turn.view.record
        cdef size_t size = layouts.size, room = min(<size_t>MOST_WORLDS, 50 * size)
        cdef int at
        state.check_prepared()
        if state.network is None or not 0 < size < room:
            raise ValueError("nothing to solve")
        self.state, self.layouts, self.replies = state, layouts, Replies(state, layouts)
        self.rules, self.side = record.rules, state.determinizer.side
        self.lead_now = lead(record.table.points, &self.rules, self.side)
        self.per_rival = 1.0 / rivals(&self.rules)
        self.deadline = clock(False) + seconds if seconds else 0
        self.worlds = <World*>calloc(room, sizeof(World))
        self.top, self.end_of_room = self.worlds + size, self.worlds + room
        self.info_sets = <InfoSet*>calloc(size, sizeof(InfoSet))
        self.info_set_of = <unsigned int*>calloc(size, sizeof(unsigned int))
        self.shares = <Share*>calloc(TOTALS * size, sizeof(Share))
        if not (self.worlds and self.info_sets and self.info_set_of and self.shares):
            raise MemoryError
        for at in range(TOTALS):
            self.totals_of[at].by_layout = self.shares + at * size
        for at in range(KINDS):
            self.examples[at] = lowest(of_kind(at))
        self.root.table, self.root.seen = record.table, record.seen
        self.root.hand, self.root.pile_taker = state.turn.view.hand, -1
        with nogil:
            weigh_layouts(self)

    def __dealloc__(self):
        free(self.worlds)
        free(self.info_sets)
        free(self.info_set_of)
        free(self.shares)

    def begin(self, unsigned int card):
        """Play a card at the root. `advance` then works out all that may follow."""
        cdef PublicState after
        if card >= 52 or not self.root.hand & bit(card):
            raise ValueError("a card was not held")
        self.next_takes = self.next_pisti = self.done = self.depth = 0
        self.top = self.worlds + self.layouts.size
        with nogil:
            open_totals(&self.totals_of[0], self.worlds, self.layouts.size)
            after = after_ours(self, &self.root, card)
            enter_branch(self, &after, self.worlds, self.layouts.size)

    def advance(self, double seconds):
        """Work on for about that long. Give the chance of the lines done, or None at the end."""
        cdef double slice_end = clock(False) + seconds
        cdef Branch branch
        with nogil:
            while self.depth:
                if next_branch(self, &self.forks[self.depth - 1], &branch):
                    enter_branch(self, &branch.public, branch.worlds, branch.size)
                else:
                    self.depth -= 1
                if clock(False) >= slice_end:
                    break
        return min(1.0, self.done) if self.depth else None

    def findings(self):
        """What follows from the card; None if the time or the memory ran out."""
        cdef const Totals* totals = &self.totals_of[0]
        cdef int at, chair
        cdef CardSet[3] hands
        cdef HoldingSums holdings
        if self.has_given_up:
            return None
        memset(&holdings, 0, sizeof(HoldingSums))
        with nogil:
            for at in range(self.layouts.size):
                for chair in range(3):
                    hands[chair] = cards_of(self.worlds[at].hands[chair], ~<CardSet>0, 0)
                add_world(&holdings, hands, WorldSums(
                    self.worlds[at].weight, totals.by_layout[at].points, totals.by_layout[at].win))
        return {
            "value": totals.points, "win": totals.win, "holdings": holdings,
            "to_come": (totals.pistis, totals.most_cards, 0.0),
            "next_takes": self.next_takes, "next_pisti": self.next_pisti,
            "outcomes": outcomes_of(totals, self.lead_now),
        }


cdef void enter_branch(
    Expectimax self, const PublicState* public, World* worlds, int size
) noexcept nogil:
    """The replies to our first card are kept on a stack, so that the work can pause among them."""
    cdef int at
    if is_reply(self, public):
        open_fork(self, &self.forks[self.depth], public, worlds, size)
        self.depth += 1
        return
    go_on(self, public, worlds, size, &self.totals_of[0])
    for at in range(size):
        self.done += worlds[at].weight


cdef void weigh_layouts(Expectimax self) noexcept nogil:
    """Weight each layout by how well it explains the plays so far. The weights add up to 1."""
    cdef const SeatLikelihoods* likelihoods
    cdef World* world
    cdef double total = 0
    cdef int at, chair, other, code, slot
    for chair in range(3):
        self.root.types[chair] = <ByType*>self.state.determinizer.model.by_chair[chair].chances
    for at in range(self.layouts.size):
        world = &self.worlds[at]
        world.weight, world.layout = self.layouts.each[at].ways, at
        world.hands = self.layouts.each[at].hands
        for other in range(self.state.determinizer.inference.seat_count):
            likelihoods = &self.state.determinizer.inference.seats[other]
            code = 0
            for slot in range(likelihoods.end_draw - likelihoods.first_draw):
                code = 16 * code + kind_at(world.hands[likelihoods.chair], slot)
            world.weight *= likelihoods.by_code[code]
            world.rows[likelihoods.chair] = likelihoods.row[code]
            self.root.types[likelihoods.chair] = <ByType*>likelihoods.by_type
        for chair in range(3):
            if known_cards(&self.state.determinizer, chair):
                world.hands[chair] = holding_of(self.replies.bottom | cards_of(
                    world.hands[chair], self.replies.pool, 0))
        total += world.weight
    for at in range(self.layouts.size):
        self.worlds[at].weight /= total


cdef inline void open_totals(Totals* totals, const World* worlds, int size) noexcept nogil:
    cdef int at
    clear_sums(totals)
    for at in range(size):
        totals.by_layout[worlds[at].layout] = Share(0, 0)


cdef inline void make_play(Expectimax self, PublicState* public, int card) noexcept nogil:
    cdef Table* table = &public.table
    cdef int side = side_at(&self.rules, table.ply)
    cdef int bonus = pisti_points(&self.rules, table.ply, table.pile, table.top, rank_of(card))
    public.pisti_lead += rivals(&self.rules) * bonus if side == self.side else -bonus
    public.seen |= bit(card)
    play(table, &self.rules, card)
    if table.pile == 0 and public.pile_taker < 0:
        public.pile_taker = side


cdef inline void note_reply(
    Expectimax self, const PublicState* before, const PublicState* after, double weight
) noexcept nogil:
    if before.table.ply == self.root.table.ply + 1:
        self.next_takes += weight * (after.table.pile == 0)
        self.next_pisti += weight * (after.pisti_lead < before.pisti_lead)


cdef void go_on(
    Expectimax self, const PublicState* public, World* worlds, int size, Totals* totals
) noexcept nogil:
    self.until_poll -= size
    if self.until_poll < 0:
        self.until_poll = POLL_EVERY
        if self.state.stop.raised or 0 < self.deadline < clock(False):
            self.has_given_up = True
    if self.has_given_up:
        return
    if is_reply(self, public):
        let_reply(self, public, worlds, size, totals)
    elif public.table.ply >= PLAYS - self.rules.players:
        play_last_cards(self, public, worlds, size, totals)
    else:
        choose_ours(self, public, worlds, size, totals)


cdef inline bint is_reply(Expectimax self, const PublicState* public) noexcept nogil:
    """Whether another seat is to move, and may have a choice."""
    return public.table.ply < PLAYS - self.rules.players and seat_at(
        &self.rules, public.table.ply - self.root.table.ply) != 0


cdef inline PublicState after_ours(
    Expectimax self, const PublicState* public, int card
) noexcept nogil:
    cdef PublicState after = public[0]
    card = card_of(kind_of(card), public.hand, pending_bottom(&self.state.turn.view.record))
    after.hand ^= bit(card)
    self.replies.note_play(public.table.ply, card)
    make_play(self, &after, card)
    return after


cdef void play_ours(
    Expectimax self, const PublicState* public, int card, World* worlds, int size, Totals* totals
) noexcept nogil:
    cdef PublicState after = after_ours(self, public, card)
    go_on(self, &after, worlds, size, totals)


cdef void choose_ours(
    Expectimax self, const PublicState* public, World* worlds, int size, Totals* totals
) noexcept nogil:
    cdef Totals* best = &self.totals_of[2 * count(public.hand) - 3]
    cdef Totals* trial = best + 1
    cdef CardSet cards = distinct(public.hand)
    cdef Share* share
    cdef int at
    if count(cards) == 1:
        play_ours(self, public, lowest(cards), worlds, size, totals)
        return
    open_totals(best, worlds, size)
    if count(public.hand) == 2 and size <= FEW_WORLDS and self.replies.can_play_on(public):
        open_totals(trial, worlds, size)
        play_both_in_lanes(self, public, worlds, size, best)
        best += is_better(trial, best)
    else:
        play_ours(self, public, lowest(cards), worlds, size, best)
        cards &= cards - 1
        while cards:
            open_totals(trial, worlds, size)
            play_ours(self, public, lowest(cards), worlds, size, trial)
            if is_better(trial, best):
                best, trial = trial, best
            cards &= cards - 1
    add_totals(totals, best)
    for at in range(size):
        share = &totals.by_layout[worlds[at].layout]
        share.points += best.by_layout[worlds[at].layout].points
        share.win += best.by_layout[worlds[at].layout].win


cdef void play_both_in_lanes(
    Expectimax self, const PublicState* public, const World* worlds, int size, Totals* totals_of
) noexcept nogil:
    """Our last two cards, each with a total, the lower first."""
    cdef int first = 0, total, lane
    cdef Lanes lanes
    cdef Table end
    while first < size:
        total = min(size - first, LANES // 2)
        self.replies.play_on(public, worlds + first, total, &lanes)
        for lane in range(2 * total):
            end = lane_table(&lanes, lane)
            add_end(self, &totals_of[lane & 1], &worlds[first + (lane >> 1)], &end,
                    pisti_lead(&lanes, lane, self.side))
        first += total


cdef int list_info_sets(
    Expectimax self, int ply, int chair, const World* worlds, int size
) noexcept nogil:
    """One for each thing that the seat may be looking at; a clash in the table asks twice."""
    cdef bint looks_beyond = self.replies.looks_beyond_hand(ply)
    cdef unsigned long long beyond = 0
    cdef const World* world
    cdef InfoSetSlot* known
    cdef int total = 0, at
    self.node += 1
    for at in range(size):
        world = &worlds[at]
        if looks_beyond:
            beyond = (world.layout if self.replies.has_fallen
                      else self.layouts.each[world.layout].face_down)
        known = &self.slots[<Holding>(world.hands[chair] ^ (beyond * 40503 * 40503 >> 16))]
        if known.node != self.node or known.key != beyond << 16 | world.hands[chair]:
            known[0] = InfoSetSlot(beyond << 16 | world.hands[chair], self.node, total)
            self.info_sets[total].layout = &self.layouts.each[world.layout]
            self.info_sets[total].hand = world.hands[chair]
            self.info_sets[total].row = world.rows[chair]
            total += 1
        self.info_set_of[at] = known.info_set
    return total


cdef void let_reply(
    Expectimax self, const PublicState* public, World* worlds, int size, Totals* totals
) noexcept nogil:
    cdef Fork fork
    cdef Branch branch
    open_fork(self, &fork, public, worlds, size)
    while next_branch(self, &fork, &branch):
        go_on(self, &branch.public, branch.worlds, branch.size, totals)


cdef inline void open_fork(
    Expectimax self, Fork* fork, const PublicState* public, const World* worlds, int size
) noexcept nogil:
    """Copy each world to the branch of every kind of card that the seat may play in it."""
    cdef int ply = public.table.ply, held = hand_size_at(&self.rules, ply), at, slot, kind
    cdef int chair = seat_at(&self.rules, ply - self.root.table.ply) - 1, kinds = 0
    cdef const InfoSet* info_set
    cdef World* world
    if not self.replies.answer(
        public, self.info_sets, list_info_sets(self, ply, chair, worlds, size)
    ):
        self.has_given_up, size = True, 0
    memset(fork.sizes, 0, sizeof(fork.sizes))
    for at in range(size):
        info_set = &self.info_sets[self.info_set_of[at]]
        for slot in range(held):
            kind = kind_at(info_set.hand, slot)
            fork.sizes[kind] += info_set.odds[slot] > 0
            kinds |= (info_set.odds[slot] > 0) << kind
    fork.public, fork.chair, fork.kinds, fork.old_top = public[0], chair, kinds, self.top
    while kinds:
        kind = lowest(kinds)
        fork.ends[kind] = self.top
        self.has_given_up |= fork.sizes[kind] > self.end_of_room - self.top
        self.top += 0 if self.has_given_up else fork.sizes[kind]
        kinds &= kinds - 1
    for at in range(0 if self.has_given_up else size):
        info_set = &self.info_sets[self.info_set_of[at]]
        for slot in range(held):
            if info_set.odds[slot] > 0:
                kind = kind_at(info_set.hand, slot)
                world = fork.ends[kind]
                fork.ends[kind] += 1
                world[0] = worlds[at]
                world.weight *= info_set.odds[slot] * info_set.scale
                world.hands[chair] = without_slot(info_set.hand, slot)
                world.rows[chair] = 4 * self.info_set_of[at] + slot


cdef inline bint next_branch(Expectimax self, Fork* fork, Branch* branch) noexcept nogil:
    """False when there is none left; the fork's worlds are then given back."""
    cdef int ply = fork.public.table.ply, kind, card, at
    cdef double weight = 0
    if fork.kinds == 0 or self.has_given_up:
        self.top = fork.old_top
        return False
    kind = lowest(fork.kinds)
    fork.kinds &= fork.kinds - 1
    card = card_of(kind, self.replies.offered_to(&fork.public), self.replies.bottom)
    branch.public, branch.size = fork.public, fork.sizes[kind]
    branch.worlds = fork.ends[kind] - branch.size
    branch.public.types[fork.chair] = self.replies.types_after[ply - self.root.table.ply]
    self.replies.note_play(ply, card)
    make_play(self, &branch.public, card)
    for at in range(branch.size if ply == self.root.table.ply + 1 else 0):
        weight += branch.worlds[at].weight
    note_reply(self, &fork.public, &branch.public, weight)
    return True


cdef void play_last_cards(
    Expectimax self, const PublicState* public, const World* worlds, int size, Totals* totals
) noexcept nogil:
    """Nobody has a choice left."""
    cdef int first_taker = self.root.table.first_taker, at, ply, chair, side
    cdef const World* world
    cdef const Layout* layout
    cdef PublicState start = public[0], end
    ply = public.table.ply
    if ply < PLAYS and not seat_at(&self.rules, ply - self.root.table.ply):
        make_play(self, &start, lowest(public.hand))
    for at in range(size):
        world, layout, end = &worlds[at], &self.layouts.each[worlds[at].layout], start
        for ply in range(start.table.ply, PLAYS):
            chair = seat_at(&self.rules, ply - self.root.table.ply) - 1
            make_play(self, &end, self.examples[kind_at(world.hands[chair], 0)]
                      if chair >= 0 else lowest(public.hand))
            if ply == self.root.table.ply + 1:
                note_reply(self, &start, &end, world.weight)
        if end.pile_taker < 0:
            end.table.pile_points += layout.pile_points
        else:
            end.table.points[end.pile_taker] += layout.pile_points
        for side in range(MOST_SIDES):
            end.table.points[side] += layout.points[side]
        end.table.points[side_of(&self.rules, first_taker)] += layout.hidden_points
        finish(&end.table, &self.rules)
        add_end(self, totals, world, &end.table, end.pisti_lead)


cdef inline void add_end(
    Expectimax self, Totals* totals, const World* world, const Table* end, int lead_in_pistis
) noexcept nogil:
    cdef int final = lead(end.points, &self.rules, self.side)
    cdef double share = world.weight * self.per_rival, win
    if self.state.turn.in_match:
        win = world.weight * match_chance(self.state.equity, &self.state.turn, end, self.side)
        totals.win += win
        totals.by_layout[world.layout].win += win
    totals.points += share * final
    totals.by_layout[world.layout].points += share * final
    totals.pistis += share * lead_in_pistis
    totals.most_cards += share * majority_lead(end, &self.rules, self.side)
    add_outcome(totals, final - self.lead_now, world.weight)
