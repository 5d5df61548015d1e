# The last two laps, where nearly all of an ending's lines are.
#
# Every line of a world is scored first; see last_lines.pxd. A seat is then asked for its card only
# where that can change the end, and by more than `negligible`. Elsewhere it plays its first slot.

from libc.stdlib cimport free
from libc.string cimport memset

from pisti_fast._core.bitboard cimport CardSet, count, lowest
from pisti_fast._core.rules cimport MOST_SIDES, PLAYS, rivals, side_of
from pisti_fast._core.table cimport Table
from solver._endings.info_sets cimport (
    InfoSet, InfoSets, begin_listing, free_info_sets, info_set_for,
)
from solver._endings.last_lines cimport (
    LEAD_SHIFT, LINES, POINTS_SHIFT, TURNS, Lines, Tables, lead_in, load_holdings, most_cards_in,
    pistis_in, play_lines,
)
from solver._endings.nodes cimport (
    OURS, Batch, Buffer, Ending, PublicState, World, chair_at, reserve,
)
from solver._endings.replies cimport Replies, beyond_hand
from solver._endings.totals cimport Totals, add_outcome
from solver._ismcts.match_equity cimport POINTS_PER_WIN, match_chance
from solver._policy.equity cimport merit
from solver._policy.lanes cimport LANES
from solver._worlds.kinds cimport kind_of
from solver._worlds.layouts cimport Layout

cdef struct Block:  # of sixteen worlds
    int nodes[LANES]
    int holdings[4][LANES]         # by seat, from the one to move on
    float negligible[LANES]        # as a share of the world's weight
    float error[LANES]             # likewise
    int ends[LINES][LANES]
    float wins[LINES][LANES]
    float stakes[TURNS][LANES]     # points between the best and the worst end after a turn
    float chances[TURNS][LANES]    # of coming to it
    int asked[LINES]               # by turn: one bit for each lane
    unsigned int info_sets[LINES][LANES]

cdef struct LastLaps:
    const Batch* batch
    int first_ply
    int choices
    double negligible  # points, times a chance
    Block* blocks
    int block_count
    Buffer buffer
    InfoSets ours, theirs


cdef inline void free_last_laps(LastLaps* laps) noexcept nogil:
    free(laps.buffer.start)
    free_info_sets(&laps.ours)
    free_info_sets(&laps.theirs)


cdef inline int play_last_laps(LastLaps* laps, Replies replies, const Batch* batch) except -1 nogil:
    """Fill in the totals of the batch's nodes, and its worlds' parts of them."""
    cdef int at, depth, node = 0, our_depth = -1
    laps.batch, laps.first_ply = batch, batch.nodes[0].public.table.ply
    laps.choices = max(0, PLAYS - replies.ending.rules.players - laps.first_ply)
    laps.block_count = (batch.size + LANES - 1) // LANES
    laps.blocks = <Block*>reserve(&laps.buffer, laps.block_count * sizeof(Block))
    for at in range(laps.block_count):
        node = score_block(laps, replies, at, node)
        find_stakes(laps, replies, &laps.blocks[at])
    for depth in range(laps.choices):
        if chair_at(replies.ending, laps.first_ply + depth) == OURS:
            our_depth = depth
            list_info_sets(laps, replies, depth, &laps.ours)
        else:
            list_info_sets(laps, replies, depth, &laps.theirs)
            replies.answer(batch, laps.first_ply + depth, &laps.theirs)
            follow_answers(laps, depth)
    if our_depth >= 0:
        weigh_ours(laps, replies.ending, our_depth)
        follow_ours(laps, our_depth)
    for at in range(laps.block_count):
        add_ends(laps, replies.ending, at)
    return 0


cdef inline int holding_in_order(CardSet hand) noexcept nogil:
    """Of our last cards. Where two are as good, the lower is played."""
    cdef CardSet higher = hand & (hand - 1)
    return (hand and 1 + kind_of(lowest(hand))) | (higher and 1 + kind_of(lowest(higher))) << 4


cdef inline void load_table(
    Tables* tables, int lane, const Ending* ending, const PublicState* public, const Layout* layout
) noexcept nogil:
    cdef const Table* table = &public.table
    cdef int side, unseen = layout.pile_points << POINTS_SHIFT
    tables.top[lane], tables.pisti_lead[lane] = table.top, public.pisti_lead
    tables.pile[lane] = table.pile + (table.pile_points << POINTS_SHIFT)
    for side in range(MOST_SIDES):
        tables.won[side][lane] = table.cards[side] + (
            table.points[side] + layout.points[side] << POINTS_SHIFT)
    tables.won[side_of(&ending.rules, ending.first_taker)][lane] += (
        layout.hidden_points << POINTS_SHIFT)
    if public.pile_taker < 0:
        tables.pile[lane] += unseen
    else:
        tables.won[public.pile_taker][lane] += unseen


cdef inline int score_block(LastLaps* laps, Replies replies, int at, int node) noexcept nogil:
    """`node` is that of the world before it. Gives that of its last."""
    cdef const Ending* ending = replies.ending
    cdef const Batch* batch = laps.batch
    cdef Block* block = &laps.blocks[at]
    cdef int lane, seat, chair, line, side, index
    cdef int[4] chairs
    cdef const World* world
    cdef Tables tables
    cdef Lines lines
    cdef Table end
    for seat in range(ending.rules.players):
        chairs[seat] = chair_at(ending, laps.first_ply + seat)
    for lane in range(LANES):
        index = min(LANES * at + lane, batch.size - 1)  # spare lanes repeat it, with no chance
        node += index == batch.nodes[node].first + batch.nodes[node].size
        world, block.nodes[lane] = &batch.worlds[index], node
        block.chances[1][lane], block.error[lane] = index == LANES * at + lane, 0
        block.negligible[lane] = min(laps.negligible / (world.weight + 1e-300), 1e9)
        load_table(&tables, lane, ending, &batch.nodes[node].public, &ending.layouts[world.layout])
        for seat in range(ending.rules.players):
            chair = chairs[seat]
            block.holdings[seat][lane] = (
                holding_in_order(batch.nodes[node].public.hand) if chair == OURS
                else world.hands[chair])
    lines.first_ply, lines.choices = laps.first_ply, laps.choices
    for seat in range(ending.rules.players):
        load_holdings(&lines, seat, block.holdings[seat])
    play_lines(ending, &lines, &tables, laps.first_ply, 1)
    block.ends = lines.ends
    if not replies.state.turn.in_match:
        memset(block.wins, 0, sizeof(block.wins))
        return node
    for line in range(1 << laps.choices):
        for lane in range(LANES):
            for side in range(ending.rules.sides):
                end.points[side] = lines.points[line][side][lane]
            block.wins[line][lane] = match_chance(
                replies.state.equity, &replies.state.turn, &end, ending.side)
    return node


cdef inline void find_stakes(const LastLaps* laps, Replies replies, Block* block) noexcept nogil:
    """A hundredth of the match counts as a point. Ends that differ at all have some stake."""
    cdef int lines = 1 << laps.choices, turn, lane
    cdef float unit = 1.0 / (rivals(&replies.ending.rules) << LEAD_SHIFT)
    cdef int[TURNS][LANES] low, high
    cdef float[TURNS][LANES] least, most
    for turn in range(lines):
        for lane in range(LANES):
            low[lines + turn][lane] = high[lines + turn][lane] = block.ends[turn][lane]
            least[lines + turn][lane] = most[lines + turn][lane] = block.wins[turn][lane]
    for turn in range(lines - 1, 0, -1):
        for lane in range(LANES):
            low[turn][lane] = min(low[2 * turn][lane], low[2 * turn + 1][lane])
            high[turn][lane] = max(high[2 * turn][lane], high[2 * turn + 1][lane])
            least[turn][lane] = min(least[2 * turn][lane], least[2 * turn + 1][lane])
            most[turn][lane] = max(most[2 * turn][lane], most[2 * turn + 1][lane])
            block.stakes[turn][lane] = unit * (high[turn][lane] - low[turn][lane]) + (
                <float>POINTS_PER_WIN * (most[turn][lane] - least[turn][lane]))


cdef inline int find_asked(Block* block, int depth, int turn) noexcept nogil:
    """Send every lane to its first slot, and give those that must be asked."""
    cdef float[LANES] chances = block.chances[turn], stakes = block.stakes[turn], matters
    cdef int[LANES] holdings = block.holdings[depth]
    cdef int lane, asked = 0, is_open
    cdef float stake
    for lane in range(LANES):
        stake = chances[lane] * stakes[lane]
        is_open = stake > block.negligible[lane]
        block.error[lane] += 0 if is_open else stake  # which covers every later turn too
        matters[lane] = is_open
        asked |= (is_open & ((holdings[lane] & 15) != holdings[lane] >> 4)) << lane
    for lane in range(LANES):
        block.stakes[2 * turn][lane] *= matters[lane]
    block.chances[2 * turn] = chances
    memset(block.chances[2 * turn + 1], 0, sizeof(chances))
    return asked


cdef inline int list_info_sets(
    LastLaps* laps, Replies replies, int depth, InfoSets* info_sets
) except -1 nogil:
    """We try both of our slots, so there each has the whole chance."""
    cdef bint is_ours = info_sets == &laps.ours
    cdef bint looks_beyond = not is_ours and replies.looks_beyond_hand(laps.first_ply + depth)
    cdef int at, turn, lanes, lane, seat, since, slot, world, most = 0
    cdef Block* block
    for at in range(laps.block_count):
        for turn in range(1 << depth, 2 << depth):
            laps.blocks[at].asked[turn] = lanes = find_asked(&laps.blocks[at], depth, turn)
            most += count(lanes)
    begin_listing(info_sets, most)
    for at in range(laps.block_count):
        block = &laps.blocks[at]
        for turn in range(1 << depth, 2 << depth):
            lanes = block.asked[turn]
            while lanes:
                lane, since = lowest(lanes), 0
                lanes, world = lanes & (lanes - 1), LANES * at + lane
                for seat in range(depth):
                    slot = (turn >> (depth - 1 - seat)) & 1
                    since |= ((block.holdings[seat][lane] >> (4 * slot)) & 15) << (4 * seat)
                block.info_sets[turn][lane] = info_set_for(
                    info_sets, block.nodes[lane], world, since, block.holdings[depth][lane],
                    beyond_hand(replies, &laps.batch.worlds[world]) if looks_beyond else 0)
                block.chances[2 * turn + 1][lane] = block.chances[turn][lane]
    return 0


cdef inline void follow_answers(LastLaps* laps, int depth) noexcept nogil:
    cdef int at, turn, lanes, lane, slot
    cdef const InfoSet* info_set
    cdef Block* block
    for at in range(laps.block_count):
        block = &laps.blocks[at]
        for turn in range(1 << depth, 2 << depth):
            lanes = block.asked[turn]
            while lanes:
                lane, lanes = lowest(lanes), lanes & (lanes - 1)
                info_set = &laps.theirs.each[block.info_sets[turn][lane]]
                for slot in range(2):
                    block.chances[2 * turn + slot][lane] *= info_set.odds[slot] * info_set.scale


cdef inline void weigh_ours(LastLaps* laps, const Ending* ending, int depth) noexcept nogil:
    """Sum what our second slot gains, over the worlds that we cannot tell apart."""
    cdef int lines = 1 << laps.choices, span = lines >> depth, at, turn, line, lanes, lane
    cdef double per_rival = 1.0 / rivals(&ending.rules), sign
    cdef double[LANES] gains
    cdef const Block* block
    for at in range(laps.block_count):
        block = &laps.blocks[at]
        for turn in range(1 << depth, 2 << depth):
            lanes = block.asked[turn]
            memset(gains, 0, sizeof(gains))
            for line in range(turn * span - lines, (turn + 1) * span - lines if lanes else 0):
                sign = 1 if line & (span >> 1) else -1
                for lane in range(LANES):
                    gains[lane] += sign * block.chances[lines + line][lane] * merit(
                        block.wins[line][lane], per_rival * lead_in(block.ends[line][lane]))
            while lanes:
                lane, lanes = lowest(lanes), lanes & (lanes - 1)
                laps.ours.each[block.info_sets[turn][lane]].scale += (
                    gains[lane] * laps.batch.worlds[LANES * at + lane].weight)


cdef inline void follow_ours(LastLaps* laps, int depth) noexcept nogil:
    """Take away the lines that follow the worse slot."""
    cdef int half = 1 << (laps.choices - depth - 1), at, turn, lanes, lane, worse, end
    cdef Block* block
    for at in range(laps.block_count):
        block = &laps.blocks[at]
        for turn in range(1 << depth, 2 << depth):
            lanes = block.asked[turn]
            while lanes:
                lane, lanes = lowest(lanes), lanes & (lanes - 1)
                worse = 2 * turn + (laps.ours.each[block.info_sets[turn][lane]].scale <= 0)
                for end in range(worse * half, (worse + 1) * half):
                    block.chances[end][lane] = 0


cdef inline void add_ends(LastLaps* laps, const Ending* ending, int at) noexcept nogil:
    cdef const Block* block = &laps.blocks[at]
    cdef int lines = 1 << laps.choices, line, lane, end, reached
    cdef int[LANES] reached_by
    cdef double weight, lead, win, pistis, most_cards
    cdef Totals* totals
    cdef World* world
    memset(reached_by, 0, sizeof(reached_by))
    for line in range(lines):
        for lane in range(LANES):
            reached_by[lane] |= (block.chances[lines + line][lane] > 0) << line
    for lane in range(min(<int>LANES, laps.batch.size - LANES * at)):
        world, reached = &laps.batch.worlds[LANES * at + lane], reached_by[lane]
        totals = &laps.batch.nodes[block.nodes[lane]].totals
        lead = win = pistis = most_cards = 0
        while reached:
            line, reached = lowest(reached), reached & (reached - 1)
            end, weight = block.ends[line][lane], world.weight * block.chances[lines + line][lane]
            lead += weight * lead_in(end)
            win += weight * block.wins[line][lane]
            pistis += weight * pistis_in(end)
            most_cards += weight * most_cards_in(end)
            add_outcome(totals, lead_in(end) - ending.lead_now, weight)
        world.lead, world.win = lead, win
        totals.lead += lead
        totals.win += win
        totals.pistis += pistis
        totals.most_cards += most_cards
        totals.error += world.weight * block.error[lane]
