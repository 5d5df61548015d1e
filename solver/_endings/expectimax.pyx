"""The last deal, with the other hands hidden: expectimax over public states.

Another seat's turn parts a node's worlds by the card that it plays in each. At our own turn every
card is tried on all of them, and the best is kept, so our choice rests on what we have seen and on
no one layout. The walk is depth first, but by batches of nodes: each level of the stack holds one,
and hands its children down a batch at a time. last_laps.pxd ends the lines.
"""

cimport cython
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from pisti_fast._core.bitboard cimport DECK, CardSet, bit, distinct, lowest, set_points
from pisti_fast._core.rules cimport HAND_SIZE, PISTI_POINTS, PLAYS, Rules, hand_size_at, rivals
from pisti_fast._core.states cimport Record, pending_bottom
from pisti_fast._core.table cimport lead
from solver._endings.info_sets cimport (
    InfoSet, InfoSets, begin_listing, free_info_sets, info_set_for,
)
from solver._endings.last_laps cimport LastLaps, free_last_laps, play_last_laps
from solver._endings.nodes cimport (
    DEPTH, OURS, Batch, Buffer, Ending, Node, PublicState, World, chair_at, play_kind, reserve,
)
from solver._endings.replies cimport ByType, Replies, beyond_hand
from solver._endings.totals cimport Totals, add_totals, clear_totals, is_better, outcomes_of
from solver._ismcts.belief_state cimport BeliefState
from solver._ismcts.determinization cimport known_cards
from solver._ismcts.holdings cimport HoldingSums, WorldSums, add_world
from solver._ismcts.inference cimport SeatLikelihoods
from solver._ismcts.match_equity cimport POINTS_PER_WIN
from solver._runtime.clock cimport clock
from solver._worlds.kinds cimport KINDS, cards_of, holding_of, kind_at, kind_of, without_slot
from solver._worlds.layouts cimport Layouts

cdef enum:
    MOST_NODES = 64     # in a batch
    ENOUGH_WORLDS = 512  # so that the last laps stay in the cache

# A node's worlds in which one kind of card is played.
cdef struct Branch:
    int node
    int kind
    int first  # in `plays`; for our own cards, in the batch's worlds
    int size

cdef struct Level:
    Batch batch
    InfoSets info_sets
    unsigned int* plays  # by branch: a world's number, times HAND_SIZE, plus the slot played
    Branch branches[MOST_NODES * KINDS]
    int branch_count
    int taken            # of the branches
    double sizes[3]      # of all the branches, those finished, and those in the level below
    Buffer buffers[2]


@cython.final
cdef class Expectimax:
    """Used by one thread. The belief state is that of the view whose layouts are listed."""

    cdef BeliefState state
    cdef Layouts layouts
    cdef Replies replies
    cdef Ending ending
    cdef Level[DEPTH] levels  # the first is after our card
    cdef int depth            # how many are open
    cdef LastLaps last_laps
    cdef double next_takes, next_pisti

    def __cinit__(self, BeliefState state not None, Layouts layouts not None):
        cdef const Record* record = &state.turn.view.record
        cdef Replies replies = Replies()
        cdef Ending* ending = &self.ending
        state.check_prepared()
        if state.network is None or not 0 < layouts.size < 1 << 26:
            raise ValueError("nothing to solve")
        self.state, self.layouts, self.replies = state, layouts, replies
        ending.rules, ending.first_ply = record.rules, record.table.ply
        ending.side, ending.first_taker = state.determinizer.side, record.table.first_taker
        ending.lead_now = lead(record.table.points, &record.rules, ending.side)
        ending.pool, ending.bottom = layouts.sampler.fit.unseen, pending_bottom(record)
        ending.layouts = layouts.each
        replies.state, replies.ending = state, ending
        replies.has_fallen = (
            layouts.sampler.pool_size > layouts.sampler.hand_draws + layouts.sampler.hidden_draws)
        with nogil:
            begin_batch(&self.levels[0], layouts.size)
            self.levels[0].batch.size = layouts.size
            weigh_layouts(self, self.levels[0].batch.worlds)

    def __dealloc__(self):
        for depth in range(DEPTH):
            free(self.levels[depth].batch.nodes)
            free(self.levels[depth].buffers[0].start)
            free(self.levels[depth].buffers[1].start)
            free_info_sets(&self.levels[depth].info_sets)
        free_last_laps(&self.last_laps)

    def begin(self, unsigned int card, double negligible):
        """Play a card at the root. `advance` then works out all that may follow.

        A play is left out, or in the last laps guessed, if its stake in points times its chance is
        `negligible` or less for each line that this saves. The `error` is the sum of those.
        """
        cdef const Record* record = &self.state.turn.view.record
        cdef Batch* batch = &self.levels[0].batch
        cdef Node* root = batch.nodes
        cdef int at
        if card >= 52 or not self.state.turn.view.hand & bit(card):
            raise ValueError("a card was not held")
        self.next_takes = self.next_pisti = 0
        self.last_laps.negligible, batch.node_count, self.depth = negligible, 1, 1
        root.public.table, root.public.seen, root.size = record.table, record.seen, batch.size
        root.public.hand = self.state.turn.view.hand
        root.public.pisti_lead, root.public.pile_taker = 0, -1
        with nogil:
            play_kind(&self.ending, &root.public, kind_of(card))
            clear_totals(&root.totals)
            for at in range(batch.size):
                batch.worlds[at].lead = batch.worlds[at].win = 0
            open_level(self, &self.levels[0])

    def advance(self, double seconds):
        """Work on for about that long. Give the share of the work that is done; None at the end."""
        cdef double slice_end = clock(False) + seconds, done = 0, share = 1
        cdef Level* level
        cdef int depth
        with nogil:
            while self.depth:
                level = &self.levels[self.depth - 1]
                if level.taken < level.branch_count:
                    hand_down(self, level, level + 1)
                    open_level(self, level + 1)
                    self.depth += 1
                    continue
                self.depth -= 1
                if self.depth:
                    back_up(self, level - 1, &level.batch)
                if clock(False) >= slice_end:
                    break
        for depth in range(self.depth):
            level = &self.levels[depth]
            done += share * level.sizes[1] / level.sizes[0]
            share *= level.sizes[2] / level.sizes[0]
        return done if self.depth else None

    def findings(self):
        """What follows from the card."""
        cdef const Batch* batch = &self.levels[0].batch
        cdef const Totals* totals = &batch.nodes[0].totals
        cdef double per_rival = 1.0 / rivals(&self.ending.rules)
        cdef const World* world
        cdef int at, chair
        cdef CardSet[3] hands
        cdef HoldingSums holdings
        memset(&holdings, 0, sizeof(HoldingSums))
        with nogil:
            for at in range(batch.size):
                world = &batch.worlds[at]
                for chair in range(3):
                    hands[chair] = cards_of(world.hands[chair], ~<CardSet>0, 0)
                add_world(
                    &holdings, hands, WorldSums(world.weight, per_rival * world.lead, world.win))
        return {
            "value": per_rival * totals.lead, "win": totals.win, "error": totals.error,
            "to_come": (per_rival * totals.pistis, per_rival * totals.most_cards, 0.0),
            "next_takes": self.next_takes, "next_pisti": self.next_pisti,
            "outcomes": outcomes_of(totals, self.ending.lead_now), "holdings": holdings,
        }


cdef void weigh_layouts(Expectimax self, World* worlds) noexcept nogil:
    """Weight each layout by how well it explains the plays so far. The weights add up to 1."""
    cdef const SeatLikelihoods* likelihoods
    cdef World* world
    cdef double total = 0
    cdef int at, chair, other, code, slot
    memset(worlds, 0, self.layouts.size * sizeof(World))
    for chair in range(3):
        self.replies.first_types[chair] = (
            <ByType*>self.state.determinizer.model.by_chair[chair].chances)
    for at in range(self.layouts.size):
        world = &worlds[at]
        world.weight, world.layout = self.layouts.each[at].ways, at
        world.hands = self.layouts.each[at].hands
        for other in range(self.state.determinizer.inference.seat_count):
            likelihoods = &self.state.determinizer.inference.seats[other]
            code = 0
            for slot in range(likelihoods.end_draw - likelihoods.first_draw):
                code = 16 * code + kind_at(world.hands[likelihoods.chair], slot)
            world.weight *= likelihoods.by_code[code]
            world.rows[likelihoods.chair] = likelihoods.row[code]
            self.replies.first_types[likelihoods.chair] = <ByType*>likelihoods.by_type
        for chair in range(3):
            if known_cards(&self.state.determinizer, chair):
                world.hands[chair] = holding_of(
                    self.ending.bottom | cards_of(world.hands[chair], self.ending.pool, 0))
        total += world.weight
    for at in range(self.layouts.size):
        worlds[at].weight /= total


cdef int begin_batch(Level* level, size_t most_worlds) except -1 nogil:
    level.batch.nodes = level.batch.nodes or <Node*>calloc(MOST_NODES, sizeof(Node))
    if level.batch.nodes == NULL:
        raise MemoryError
    level.batch.worlds = <World*>reserve(&level.buffers[0], most_worlds * sizeof(World))
    level.batch.node_count = level.batch.size = 0
    return 0


cdef int open_level(Expectimax self, Level* level) except -1 nogil:
    """List its branches; or in the last laps, finish it. The first reply is always a branch."""
    cdef int ply = level.batch.nodes[0].public.table.ply, at
    level.branch_count = level.taken = 0
    if ply == PLAYS or ply >= max(PLAYS - 2 * self.ending.rules.players, self.ending.first_ply + 2):
        play_last_laps(&self.last_laps, self.replies, &level.batch)
    elif chair_at(&self.ending, ply) == OURS:
        branch_by_our_cards(level)
    else:
        ask_seat(self, level, ply)
        leave_out_unlikely(self, level, ply)
        branch_by_replies(level, hand_size_at(&self.ending.rules, ply))
    level.sizes = [1e-9, 0, 0]
    for at in range(level.branch_count):
        level.sizes[0] += level.branches[at].size
    return 0


cdef void branch_by_our_cards(Level* level) noexcept nogil:
    cdef const Node* node
    cdef CardSet cards
    cdef int at
    for at in range(level.batch.node_count):
        node = &level.batch.nodes[at]
        cards = distinct(node.public.hand)
        while cards:
            level.branches[level.branch_count] = Branch(
                at, kind_of(lowest(cards)), node.first, node.size)
            level.branch_count += 1
            cards &= cards - 1


cdef int ask_seat(Expectimax self, Level* level, int ply) except -1 nogil:
    cdef bint looks_beyond = self.replies.looks_beyond_hand(ply)
    cdef int chair = chair_at(&self.ending, ply), node, at
    cdef const Batch* batch = &level.batch
    cdef World* world
    begin_listing(&level.info_sets, batch.size)
    for node in range(batch.node_count):
        for at in range(batch.nodes[node].first, batch.nodes[node].first + batch.nodes[node].size):
            world = &batch.worlds[at]
            world.info_set = info_set_for(&level.info_sets, node, at, 0, world.hands[chair],
                                          beyond_hand(self.replies, world) if looks_beyond else 0)
    return self.replies.answer(batch, ply, &level.info_sets)


cdef inline double most_stake(const Rules* rules, int ply, bint in_match) noexcept nogil:
    """No two ends that may follow are further apart, in points and hundredths of the match."""
    return (2 * (set_points(DECK) + rules.majority) + PISTI_POINTS * (PLAYS - ply + 1)
            + 4 * max(0, rules.jack_pisti - PISTI_POINTS) + POINTS_PER_WIN * in_match)


cdef void leave_out_unlikely(Expectimax self, Level* level, int ply) noexcept nogil:
    """Set which slots each world follows. The likeliest always is."""
    cdef double stake = most_stake(&self.ending.rules, ply, self.state.turn.in_match)
    cdef double least = self.last_laps.negligible / stake, weight
    cdef const InfoSet* info_set
    cdef World* world
    cdef Node* node
    cdef float most
    cdef int index, at, slot, later
    for later in range(ply + 1, PLAYS):
        least *= hand_size_at(&self.ending.rules, later)
    for index in range(level.batch.node_count):
        node = &level.batch.nodes[index]
        for at in range(node.first, node.first + node.size):
            world = &level.batch.worlds[at]
            info_set, world.followed = &level.info_sets.each[world.info_set], 0
            most = max(info_set.odds[0], info_set.odds[1], info_set.odds[2], info_set.odds[3])
            for slot in range(HAND_SIZE):
                weight = world.weight * info_set.odds[slot] * info_set.scale
                if weight > least or info_set.odds[slot] == most:
                    world.followed |= 1 << slot
                else:
                    node.totals.error += stake * weight


cdef int branch_by_replies(Level* level, int held) except -1 nogil:
    """Sort each node's plays by their kind, counting them first."""
    cdef const Batch* batch = &level.batch
    cdef const InfoSet* info_set
    cdef int[KINDS] ends
    cdef int node, first, at, slot, kind, size, total = 0
    level.plays = <unsigned int*>reserve(&level.buffers[1], held * sizeof(int) * batch.size)
    for node in range(batch.node_count):
        first = batch.nodes[node].first
        memset(ends, 0, sizeof(ends))
        for at in range(first, first + batch.nodes[node].size):
            info_set = &level.info_sets.each[batch.worlds[at].info_set]
            for slot in range(held):
                ends[kind_at(info_set.hand, slot)] += batch.worlds[at].followed >> slot & 1
        for kind in range(KINDS):
            size, ends[kind] = ends[kind], total
            if size:
                level.branches[level.branch_count] = Branch(node, kind, total, size)
                level.branch_count, total = level.branch_count + 1, total + size
        for at in range(first, first + batch.nodes[node].size):
            info_set = &level.info_sets.each[batch.worlds[at].info_set]
            for slot in range(held):
                if batch.worlds[at].followed >> slot & 1:
                    kind = kind_at(info_set.hand, slot)
                    level.plays[ends[kind]] = HAND_SIZE * at + slot
                    ends[kind] += 1
    return 0


cdef int hand_down(Expectimax self, Level* level, Level* below) except -1 nogil:
    """Make a batch of the next branches."""
    cdef int first = level.taken, size = 0, at
    while (level.taken < level.branch_count and level.taken - first < MOST_NODES
           and (size == 0 or size + level.branches[level.taken].size <= ENOUGH_WORLDS)):
        size += level.branches[level.taken].size
        level.taken += 1
    level.sizes[2] = size
    begin_batch(below, size)
    for at in range(first, level.taken):
        add_child(self, level, at, &below.batch)
    return 0


cdef inline double followed_odds(const InfoSet* info_set, int followed) noexcept nogil:
    cdef double total = 0
    cdef int slot
    for slot in range(HAND_SIZE):
        total += info_set.odds[slot] * (followed >> slot & 1)
    return total


cdef inline void add_child(
    Expectimax self, const Level* level, int at, Batch* batch
) noexcept nogil:
    cdef const Branch* branch = &level.branches[at]
    cdef const PublicState* before = &level.batch.nodes[branch.node].public
    cdef int chair = chair_at(&self.ending, before.table.ply), index, parent, slot
    cdef Node* node = &batch.nodes[batch.node_count]
    cdef World* world = &batch.worlds[batch.size]
    cdef const InfoSet* info_set
    cdef double weight = 0
    node.public, node.parent = before[0], branch.node
    node.first, node.size = batch.size, branch.size
    node.is_first = at == 0 or level.branches[at - 1].node != branch.node
    play_kind(&self.ending, &node.public, branch.kind)
    clear_totals(&node.totals)
    batch.node_count, batch.size = batch.node_count + 1, batch.size + branch.size
    for index in range(branch.first, branch.first + branch.size):
        parent = index if chair == OURS else level.plays[index] // HAND_SIZE
        world[0] = level.batch.worlds[parent]
        world.parent, world.lead, world.win = parent, 0, 0
        if chair != OURS:
            info_set, slot = &level.info_sets.each[world.info_set], level.plays[index] % HAND_SIZE
            world.weight *= info_set.odds[slot] / followed_odds(info_set, world.followed)
            world.hands[chair] = without_slot(info_set.hand, slot)
            world.rows[chair] = HAND_SIZE * world.info_set + slot
        weight += world.weight
        world += 1
    if level == &self.levels[0]:
        self.next_takes += weight * (node.public.table.pile == 0)
        self.next_pisti += weight * (node.public.pisti_lead < before.pisti_lead)


cdef void back_up(Expectimax self, Level* level, const Batch* children) noexcept nogil:
    """Add up the replies, or keep the best of our cards."""
    cdef bint is_ours = chair_at(&self.ending, level.batch.nodes[0].public.table.ply) == OURS
    cdef const Node* child
    cdef const World* world
    cdef World* parent
    cdef Totals* totals
    cdef double error
    cdef int node, at
    level.sizes[1], level.sizes[2] = level.sizes[1] + level.sizes[2], 0
    for node in range(children.node_count):
        child = &children.nodes[node]
        totals = &level.batch.nodes[child.parent].totals
        if is_ours:
            error = max(totals.error, child.totals.error)
            if not (child.is_first or is_better(&child.totals, totals, rivals(&self.ending.rules))):
                totals.error = error
                continue
            clear_totals(totals)
            totals.error = error - child.totals.error
        add_totals(totals, &child.totals)
        for at in range(child.first, child.first + child.size):
            world = &children.worlds[at]
            parent = &level.batch.worlds[world.parent]
            parent.lead = world.lead + (0 if is_ours else parent.lead)
            parent.win = world.win + (0 if is_ours else parent.win)
