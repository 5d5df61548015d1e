"""The last deal, with the other hands hidden: expectimax over public states.

Another seat's turn parts a node's worlds by the card that it plays in each. At our own turn every
card is tried on all of them, and the best is kept, so our choice rests on what we have seen and on
no one layout. The walk is depth first, but by batches of nodes: each level of the stack holds one,
and hands its children down a batch at a time. last_laps.pxd ends the lines.
"""

cimport cython
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from pisti_fast._core.bitboard cimport bit
from pisti_fast._core.rules cimport HAND_SIZE, PLAYS, hand_size_at, rivals
from pisti_fast._core.states cimport Record, pending_bottom
from pisti_fast._core.table cimport lead
from solver._endings.info_sets cimport begin_listing, free_info_sets, info_set_for, sight_of
from solver._endings.last_laps cimport LastLaps, free_last_laps, play_last_laps
from solver._endings.levels cimport (
    ENOUGH_WORLDS, MOST_NODES, Branch, Level, branch_by_our_cards, branch_by_replies, keep_part,
    leave_out_unlikely, measure,
)
from solver._endings.nodes cimport (
    DEPTH, OURS, Batch, Ending, Node, PublicState, World, chair_at, play_kind, reserve,
)
from solver._endings.regrets cimport Gains, Regrets, add_gain, regrets_of_choice
from solver._endings.replies cimport Outlook, Replies, beyond_hand
from solver._endings.root_worlds cimport add_by_ranks, weigh_layouts
from solver._endings.totals cimport Totals, add_totals, clear_totals, is_better, outcomes_of
from solver._ismcts.belief_state cimport BeliefState
from solver._ismcts.holdings cimport HoldingSums, WorldSums
from solver._policy.equity cimport merit
from solver._runtime.clock cimport clock
from solver._worlds.kinds cimport kind_of, without_slot
from solver._worlds.layouts cimport Layouts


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
    cdef bint is_first_part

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
        ending.layouts, ending.has_missed = layouts.each, layouts.sampler.fit.gap_count
        ending.in_match = state.turn.in_match
        replies.state, replies.ending = state, ending
        replies.has_fallen = (
            layouts.sampler.pool_size > layouts.sampler.hand_draws + layouts.sampler.hidden_draws)
        with nogil:
            begin_batch(&self.levels[0], layouts.size)
            self.levels[0].batch.size = layouts.size
            weigh_layouts(replies, layouts, self.levels[0].batch.worlds)

    def __dealloc__(self):
        for depth in range(DEPTH):
            free(self.levels[depth].batch.nodes)
            free(self.levels[depth].buffers[0].start)
            free(self.levels[depth].buffers[1].start)
            free_info_sets(&self.levels[depth].info_sets)
        free_last_laps(&self.last_laps)

    def begin(self, unsigned int card, double negligible, int part, int parts):
        """Play a card at the root. `advance` then works out all that may follow.

        A play is left out, or in the last laps guessed, if its stake in points times its chance is
        `negligible` or less for each line that this saves. The `error` is the sum of those.
        The next seat's replies are dealt into `parts`, whose findings add up to the card's.
        """
        cdef const Record* record = &self.state.turn.view.record
        cdef Batch* batch = &self.levels[0].batch
        cdef Node* root = batch.nodes
        cdef int at
        if card >= 52 or not self.state.turn.view.hand & bit(card):
            raise ValueError("a card was not held")
        if not 0 <= part < parts or parts > 1 and record.table.ply == PLAYS - 1:
            raise ValueError("no such part")
        self.is_first_part = part == 0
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
            keep_part(&self.levels[0], part, parts)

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
        cdef HoldingSums holdings
        cdef int at
        memset(&holdings, 0, sizeof(HoldingSums))
        with nogil:
            for at in range(batch.size):
                world = &batch.worlds[at]
                add_by_ranks(&holdings, world.ranks, WorldSums(
                    world.weight * self.is_first_part, per_rival * world.lead, world.win))
        return {
            "value": per_rival * totals.lead, "win": totals.win, "error": totals.error,
            "to_come": (per_rival * totals.pistis, per_rival * totals.most_cards, 0.0),
            "next_takes": self.next_takes, "next_pisti": self.next_pisti,
            "outcomes": outcomes_of(totals, self.ending.lead_now), "holdings": holdings,
            "regrets": totals.regrets,
        }


cdef int begin_batch(Level* level, size_t most_worlds) except -1 nogil:
    level.batch.nodes = level.batch.nodes or <Node*>calloc(MOST_NODES, sizeof(Node))
    if level.batch.nodes == NULL:
        raise MemoryError
    level.batch.worlds = <World*>reserve(&level.buffers[0], most_worlds * sizeof(World))
    level.batch.node_count = level.batch.size = 0
    return 0


cdef int open_level(Expectimax self, Level* level) except -1 nogil:
    """List its branches; or in the last laps, finish it. The first reply is always a branch."""
    cdef int ply = level.batch.nodes[0].public.table.ply
    level.branch_count = level.taken = 0
    if ply == PLAYS or ply >= max(PLAYS - 2 * self.ending.rules.players, self.ending.first_ply + 2):
        play_last_laps(&self.last_laps, self.replies, &level.batch)
    elif chair_at(&self.ending, ply) == OURS:
        branch_by_our_cards(level)
    else:
        ask_seat(self, level, ply)
        leave_out_unlikely(level, &self.ending, ply, self.last_laps.negligible)
        branch_by_replies(level, chair_at(&self.ending, ply), hand_size_at(&self.ending.rules, ply))
    measure(level)
    return 0


cdef int ask_seat(Expectimax self, Level* level, int ply) except -1 nogil:
    cdef Outlook outlook = self.replies.outlook_at(ply)
    cdef int chair = chair_at(&self.ending, ply), node, at, sight
    cdef const Batch* batch = &level.batch
    cdef World* world
    begin_listing(&level.info_sets, batch.size, hand_size_at(&self.ending.rules, ply))
    for node in range(batch.node_count):
        for at in range(batch.nodes[node].first, batch.nodes[node].first + batch.nodes[node].size):
            world = &batch.worlds[at]
            sight = sight_of(node, 0, world.hands[chair])
            world.info_set = info_set_for(
                &level.info_sets, at, sight, sight, beyond_hand(self.replies, outlook, world))
    return self.replies.answer(batch, ply, &level.info_sets)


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


cdef inline void add_child(
    Expectimax self, const Level* level, int at, Batch* batch
) noexcept nogil:
    cdef const Branch* branch = &level.branches[at]
    cdef const PublicState* before = &level.batch.nodes[branch.node].public
    cdef int chair = chair_at(&self.ending, before.table.ply), index, slot
    cdef Node* node = &batch.nodes[batch.node_count]
    cdef World* world = &batch.worlds[batch.size]
    cdef const World* parent
    cdef double weight = 0
    node.public, node.parent = before[0], branch.node
    node.first, node.size = batch.size, branch.size
    node.is_first = at == 0 or level.branches[at - 1].node != branch.node
    play_kind(&self.ending, &node.public, branch.kind)
    clear_totals(&node.totals)
    batch.node_count, batch.size = batch.node_count + 1, batch.size + branch.size
    for index in range(branch.first, branch.first + branch.size):
        parent = level.batch.worlds + (
            index if chair == OURS else level.plays[index].place // HAND_SIZE)
        world[0] = parent[0]
        world.parent, world.lead, world.win = parent - level.batch.worlds, 0, 0
        if chair != OURS:
            slot = level.plays[index].place % HAND_SIZE
            world.weight = parent.weight * level.plays[index].chance
            world.hands[chair] = without_slot(parent.hands[chair], slot)
            world.rows[chair] = HAND_SIZE * parent.info_set + slot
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
    cdef int node, at
    level.sizes[1], level.sizes[2] = level.sizes[1] + level.sizes[2], 0
    for node in range(children.node_count):
        child = &children.nodes[node]
        if is_ours and not child.is_first:
            keep_better(&level.batch, children, child, rivals(&self.ending.rules))
            continue
        add_totals(&level.batch.nodes[child.parent].totals, &child.totals)
        for at in range(child.first, child.first + child.size):
            world = &children.worlds[at]
            level.batch.worlds[world.parent].lead += world.lead
            level.batch.worlds[world.parent].win += world.win


cdef void keep_better(
    Batch* batch, const Batch* children, const Node* child, int rival_count
) noexcept nogil:
    """Of a further card of ours, and the best so far, whose figures the parent has."""
    cdef Totals* totals = &batch.nodes[child.parent].totals
    cdef bint is_taken = is_better(&child.totals, totals, rival_count)
    cdef double error = max(totals.error, child.totals.error)
    cdef const World* world
    cdef World* parent
    cdef Gains gains
    cdef int at
    memset(&gains, 0, sizeof(Gains))
    for at in range(child.first, child.first + child.size):
        world = &children.worlds[at]
        parent = &batch.worlds[world.parent]
        add_gain(&gains, world.ranks,
                 merit(world.win - parent.win, (world.lead - parent.lead) / rival_count))
        if is_taken:
            parent.lead, parent.win = world.lead, world.win
    cdef Regrets regrets = regrets_of_choice(
        &totals.regrets, &child.totals.regrets, &gains, is_taken)
    if is_taken:
        clear_totals(totals)
        add_totals(totals, &child.totals)
    totals.error, totals.regrets = error, regrets
