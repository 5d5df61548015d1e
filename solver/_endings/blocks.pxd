# A batch's worlds in the last two laps, by blocks: how each line ends, and how likely it is.

from libc.string cimport memset

from pisti_fast._core.bitboard cimport CardSet, lowest
from pisti_fast._core.rules cimport MOST_SIDES, side_of
from pisti_fast._core.table cimport Table
from solver._endings.last_lines cimport (
    LINES, POINTS_SHIFT, WIDTH, Lines, Scores, fill_from, lead_in, load_holdings, load_public,
    most_cards_in, pistis_in, play_lines, score_line,
)
from solver._endings.nodes cimport OURS, Batch, Ending, Node, World, chair_at
from solver._endings.totals cimport Totals, add_outcome, widen
from solver._ismcts.belief_state cimport BeliefState
from solver._ismcts.match_equity cimport match_chance
from solver._worlds.kinds cimport kind_of
from solver._worlds.layouts cimport Layout

cdef enum:
    WIN_BITS = 10  # of an index into the known wins

cdef struct Block:
    short nodes[WIDTH]
    short holdings[4][WIDTH]     # by seat, from the one to move on
    float weights[WIDTH]
    float error[WIDTH]           # as a share of the world's weight
    int guessed[WIDTH]           # one bit for the first line of each turn that was guessed
    int ends[LINES][WIDTH]
    float chances[LINES][WIDTH]  # that of a turn is kept with its first line
    float wins[LINES][WIDTH]     # only in a match

cdef struct KnownWin:  # an ending has few final scores, and each comes up again and again
    unsigned int key
    float win


cdef inline int holding_in_order(CardSet hand) noexcept nogil:
    """Of our last cards. Where two are as good, the lower is played."""
    cdef CardSet higher = hand & (hand - 1)
    return (hand and 1 + kind_of(lowest(hand))) | (higher and 1 + kind_of(lowest(higher))) << 4


cdef inline void load_missed(
    Lines* lines, int lane, const Layout* layout, int taker
) noexcept nogil:
    cdef int side
    for side in range(MOST_SIDES):
        lines.points[side][lane] += layout.points[side] + (side == taker) * layout.pile_points
    lines.tables[0].pile[lane] += (taker < 0) * layout.pile_points << POINTS_SHIFT


cdef inline int load_block(
    Block* block, Lines* lines, const Ending* ending, const Batch* batch, int first, int node
) noexcept nogil:
    """From the world `first` on, which is of `node` or the next. Gives the node of its last."""
    cdef int size = min(<int>WIDTH, batch.size - first), lane = 0, seat, chair
    cdef int hidden_side = side_of(&ending.rules, ending.first_taker)
    cdef short[4][WIDTH] holdings  # by chair, from ours on
    cdef const World* world
    cdef const Node* each
    memset(holdings, 0, sizeof(holdings))
    memset(block.weights, 0, sizeof(block.weights))
    while lane < size:
        node += first + lane == batch.nodes[node].first + batch.nodes[node].size
        each = &batch.nodes[node]
        load_public(lines, &ending.rules, &each.public, lane)
        fill_from(block.nodes, lane, node)
        fill_from(holdings[0], lane, holding_in_order(each.public.hand))
        lane = each.first + each.size - first
    for lane in range(size):
        world = &batch.worlds[first + lane]
        block.weights[lane] = world.weight
        lines.points[hidden_side][lane] += world.hidden_points
        for chair in range(3):
            holdings[chair - OURS][lane] = world.hands[chair]
    for lane in range(size if ending.has_missed else 0):
        load_missed(lines, lane, &ending.layouts[batch.worlds[first + lane].layout],
                    batch.nodes[block.nodes[lane]].public.pile_taker)
    for seat in range(ending.rules.players):
        block.holdings[seat] = holdings[chair_at(ending, lines.first_ply + seat) - OURS]
        load_holdings(lines, seat, block.holdings[seat])
    memset(block.chances, 0, sizeof(block.chances))
    for lane in range(WIDTH):
        block.chances[0][lane], block.error[lane], block.guessed[lane] = lane < size, 0, 0
    return node


cdef inline void score_block(
    Block* block, Lines* lines, const Ending* ending, BeliefState state, KnownWin* known
) noexcept nogil:
    cdef Scores scores
    cdef int line
    play_lines(ending, lines)
    for line in range(1 << lines.choices):
        score_line(ending, lines, line, &scores)
        block.ends[line] = scores.ends
        if ending.in_match:
            find_wins(&scores, ending, state, known, block.wins[line])


cdef inline void find_wins(
    const Scores* scores, const Ending* ending, BeliefState state, KnownWin* known, float* wins
) noexcept nogil:
    """A key has the low byte of each side's points, and is never 0."""
    cdef unsigned int[WIDTH] keys, places
    cdef KnownWin* entry
    cdef int lane, side
    cdef Table end
    for lane in range(WIDTH):
        keys[lane] = 0
        for side in range(MOST_SIDES):
            keys[lane] = keys[lane] << 8 | ~scores.points[side][lane] & 255
        places[lane] = keys[lane] * 0x9E3779B1U >> (32 - WIN_BITS)
    for lane in range(WIDTH):
        entry = &known[places[lane]]
        if entry.key != keys[lane]:
            for side in range(MOST_SIDES):
                end.points[side] = scores.points[side][lane]
            entry.key = keys[lane]
            entry.win = match_chance(state.equity, &state.turn, &end, ending.side)
        wins[lane] = entry.win


cdef inline void add_ends(
    const Block* block, int lines, const Ending* ending, const Batch* batch, int first
) noexcept nogil:
    """To the totals of the nodes, and as the worlds' parts of them."""
    cdef float[WIDTH] lead, win, pistis, most_cards
    cdef int[WIDTH] reached_by, low = block.ends[0], high = block.ends[0]
    cdef int line, lane, end, reached
    cdef float chance
    cdef Totals* totals
    cdef World* world
    for lane in range(WIDTH):
        lead[lane] = win[lane] = pistis[lane] = most_cards[lane] = reached_by[lane] = 0
    for line in range(lines):
        for lane in range(WIDTH):
            end, chance = block.ends[line][lane], block.chances[line][lane]
            lead[lane] += chance * lead_in(end)
            pistis[lane] += chance * pistis_in(end)
            most_cards[lane] += chance * most_cards_in(end)
            reached_by[lane] |= (chance > 0) << line
            low[lane], high[lane] = min(low[lane], end), max(high[lane], end)
    for line in range(lines if ending.in_match else 0):
        for lane in range(WIDTH):
            win[lane] += block.chances[line][lane] * block.wins[line][lane]
    for lane in range(min(<int>WIDTH, batch.size - first)):
        world, totals = &batch.worlds[first + lane], &batch.nodes[block.nodes[lane]].totals
        world.lead, world.win = world.weight * lead[lane], world.weight * win[lane]
        totals.lead += world.lead
        totals.win += world.win
        totals.pistis += world.weight * pistis[lane]
        totals.most_cards += world.weight * most_cards[lane]
        totals.error += world.weight * block.error[lane]
        widen(totals, lead_in(low[lane]) - ending.lead_now, lead_in(high[lane]) - ending.lead_now)
        reached = reached_by[lane]
        while reached:
            line, reached = lowest(reached), reached & (reached - 1)
            add_outcome(totals, lead_in(block.ends[line][lane]) - ending.lead_now,
                        world.weight * block.chances[line][lane])
