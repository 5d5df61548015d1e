# The last two laps, where nearly all of an ending's lines are.
#
# Every line of a world is scored first; see blocks.pxd. A seat is then asked for its card only
# where that can change the end, and by more than `negligible`. Elsewhere it plays its first slot.

from libc.stdlib cimport free
from libc.string cimport memset

from pisti_fast._core.bitboard cimport lowest
from pisti_fast._core.rules cimport PLAYS, rivals
from solver._endings.blocks cimport WIN_BITS, Block, KnownWin, add_ends, load_block, score_block
from solver._endings.info_sets cimport (
    InfoSet, InfoSets, as_seen, begin_listing, free_info_sets, info_set_for, sight_of,
)
from solver._endings.last_lines cimport LEAD_SHIFT, LINES, WIDTH, Lines, lead_in
from solver._endings.nodes cimport OURS, Batch, Buffer, Ending, World, chair_at, reserve
from solver._endings.regrets cimport Gains, Regrets, add_gain, add_regrets, regrets_of_choice
from solver._endings.replies cimport Outlook, Replies, beyond_hand
from solver._ismcts.match_equity cimport POINTS_PER_WIN
from solver._policy.equity cimport merit

cdef struct Question:  # a world's turn at which the card matters
    unsigned int place     # the world's number, times LINES, plus the turn's first line
    unsigned int info_set  # until that is known, its `sight_of`

cdef struct Questions:  # those to one seat
    Question* each
    int size
    int half  # the lines that follow one slot
    InfoSets info_sets
    Buffer buffer

cdef struct LastLaps:
    const Ending* ending
    const Batch* batch
    int first_ply
    int choices
    double negligible  # points, times a chance
    Block* blocks
    int block_count
    Questions ours, theirs
    Buffer buffers[2]
    KnownWin known_wins[1 << WIN_BITS]


cdef inline void free_last_laps(LastLaps* laps) noexcept nogil:
    free(laps.buffers[0].start)
    free(laps.buffers[1].start)
    free(laps.ours.buffer.start)
    free(laps.theirs.buffer.start)
    free_info_sets(&laps.ours.info_sets)
    free_info_sets(&laps.theirs.info_sets)


cdef inline int play_last_laps(LastLaps* laps, Replies replies, const Batch* batch) except -1 nogil:
    """Fill in the totals of the batch's nodes, and its worlds' parts of them."""
    cdef int at, depth, node = 0
    cdef Lines lines
    laps.ending, laps.batch, laps.ours.size = replies.ending, batch, 0
    laps.first_ply = lines.first_ply = batch.nodes[0].public.table.ply
    laps.choices = lines.choices = max(0, PLAYS - laps.ending.rules.players - laps.first_ply)
    laps.block_count = (batch.size + WIDTH - 1) // WIDTH
    laps.blocks = <Block*>reserve(&laps.buffers[0], laps.block_count * sizeof(Block))
    for at in range(laps.block_count):
        node = load_block(&laps.blocks[at], &lines, laps.ending, batch, WIDTH * at, node)
        score_block(&laps.blocks[at], &lines, laps.ending, replies.state, laps.known_wins)
    for depth in range(laps.choices):
        if chair_at(laps.ending, laps.first_ply + depth) == OURS:
            list_questions(laps, replies, depth, &laps.ours)
            try_both_slots(laps)
        else:
            list_questions(laps, replies, depth, &laps.theirs)
            replies.answer(batch, laps.first_ply + depth, &laps.theirs.info_sets)
            follow_answers(laps)
    if laps.ours.size:
        choose_ours(laps)
    for at in range(laps.block_count):
        add_ends(&laps.blocks[at], 1 << laps.choices, laps.ending, batch, WIDTH * at)
    return 0


cdef inline void find_stakes(
    const Ending* ending, const Block* block, int first, int span, float* stakes
) noexcept nogil:
    """Points between the best end after a turn and the worst, times the turn's chance.

    A hundredth of the match counts as a point. Ends that differ at all have some stake.
    """
    cdef float unit = 1.0 / (rivals(&ending.rules) << LEAD_SHIFT)
    cdef int[WIDTH] low = block.ends[first], high = block.ends[first]
    cdef float[WIDTH] least, most
    cdef int line, lane
    for line in range(first + 1, first + span):
        for lane in range(WIDTH):
            low[lane] = min(low[lane], block.ends[line][lane])
            high[lane] = max(high[lane], block.ends[line][lane])
    for lane in range(WIDTH):
        least[lane], most[lane] = ending.in_match, 0
    for line in range(first, first + span * ending.in_match):
        for lane in range(WIDTH):
            least[lane] = min(least[lane], block.wins[line][lane])
            most[lane] = max(most[lane], block.wins[line][lane])
    for lane in range(WIDTH):
        stakes[lane] = block.chances[first][lane] * (
            unit * (high[lane] - low[lane]) + <float>POINTS_PER_WIN * (most[lane] - least[lane]))


cdef inline unsigned int find_asked(
    const LastLaps* laps, Block* block, int depth, int first
) noexcept nogil:
    """One bit for each lane that must be asked at the turn with this first line."""
    cdef float negligible = laps.negligible
    cdef float[WIDTH] stakes
    cdef unsigned int asked = 0
    cdef int lane, is_open, is_guessed, holding
    find_stakes(laps.ending, block, first, 1 << (laps.choices - depth), stakes)
    for lane in range(WIDTH):
        is_open = (stakes[lane] > 0) & (stakes[lane] * block.weights[lane] >= negligible)
        is_guessed = ~(is_open | block.guessed[lane] >> first) & 1
        block.error[lane] += stakes[lane] if is_guessed else <float>0  # it covers later turns too
        block.guessed[lane] |= is_guessed << first
        holding = block.holdings[depth][lane]
        asked |= <unsigned int>(is_open & ((holding & 15) != holding >> 4)) << lane
    return asked


cdef inline void find_sights(
    const LastLaps* laps, const Block* block, int depth, int first, unsigned int* sights
) noexcept nogil:
    cdef int[WIDTH] since
    cdef int seat, shift, lane
    memset(since, 0, sizeof(since))
    for seat in range(depth):
        shift = 4 * ((first >> (laps.choices - 1 - seat)) & 1)
        for lane in range(WIDTH):
            since[lane] |= ((block.holdings[seat][lane] >> shift) & 15) << (4 * seat)
    for lane in range(WIDTH):
        sights[lane] = sight_of(block.nodes[lane], since[lane], block.holdings[depth][lane])


cdef inline int list_questions(
    LastLaps* laps, Replies replies, int depth, Questions* questions
) except -1 nogil:
    cdef Outlook outlook = (
        Outlook(False, False) if questions == &laps.ours
        else replies.outlook_at(laps.first_ply + depth))
    cdef int span = 1 << (laps.choices - depth), at, turn, lane, size = 0
    cdef Question* each = <Question*>reserve(
        &questions.buffer, (<size_t>laps.batch.size << depth) * sizeof(Question))
    cdef unsigned int[WIDTH] sights
    cdef unsigned int lanes, world, sight
    for at in range(laps.block_count):
        for turn in range(1 << depth):
            lanes = find_asked(laps, &laps.blocks[at], depth, turn * span)
            if lanes:
                find_sights(laps, &laps.blocks[at], depth, turn * span, sights)
            while lanes:
                lane, lanes = lowest(lanes), lanes & (lanes - 1)
                each[size] = Question(LINES * (WIDTH * at + lane) + turn * span, sights[lane])
                size += 1
    questions.each, questions.size, questions.half = each, size, span >> 1
    begin_listing(&questions.info_sets, size, 2)
    for at in range(size):
        world, sight = each[at].place // LINES, each[at].info_set
        each[at].info_set = info_set_for(
            &questions.info_sets, world, sight,
            as_seen(sight, replies.plays_as_seen) if outlook.merges_idle else sight,
            beyond_hand(replies, outlook, &laps.batch.worlds[world]))
    return 0


cdef inline float* chance_at(const LastLaps* laps, unsigned int place) noexcept nogil:
    cdef unsigned int world = place // LINES
    return &laps.blocks[world // WIDTH].chances[place % LINES][world % WIDTH]


cdef inline void follow_answers(const LastLaps* laps) noexcept nogil:
    cdef Questions questions = laps.theirs
    cdef const InfoSet* info_set
    cdef float* first
    cdef double chance
    cdef int at
    for at in range(questions.size):
        first = chance_at(laps, questions.each[at].place)
        info_set = &questions.info_sets.each[questions.each[at].info_set]
        chance = first[0] * info_set.scale
        first[0] = chance * info_set.odds[0]
        first[WIDTH * questions.half] = chance * info_set.odds[1]


cdef inline void try_both_slots(const LastLaps* laps) noexcept nogil:
    """Until we choose, each has the whole chance."""
    cdef float* first
    cdef int at
    for at in range(laps.ours.size):
        first = chance_at(laps, laps.ours.each[at].place)
        first[WIDTH * laps.ours.half] = first[0]


cdef inline void find_gains(
    const LastLaps* laps, const Block* block, int first, float* gains
) noexcept nogil:
    """Of our second slot over the first, at the turn with this first line."""
    cdef float a_point = merit(0, 1.0 / rivals(&laps.ending.rules)), the_match = merit(1, 0), sign
    cdef float[WIDTH] sums
    cdef int half = laps.ours.half, line, lane
    memset(sums, 0, sizeof(sums))
    for line in range(first + 1, first + 2 * half):  # from the first's, so that equal ends give 0
        sign = 1 if line & half else -1
        for lane in range(WIDTH):
            sums[lane] += sign * a_point * block.chances[line][lane] * (
                lead_in(block.ends[line][lane]) - lead_in(block.ends[first][lane]))
        for lane in range(WIDTH if laps.ending.in_match else 0):
            sums[lane] += sign * the_match * block.chances[line][lane] * (
                block.wins[line][lane] - block.wins[first][lane])
    for lane in range(WIDTH):
        gains[lane] = sums[lane]


cdef inline int choose_ours(LastLaps* laps) except -1 nogil:
    """Take away the lines of the worse slot, over the worlds that we cannot tell apart."""
    cdef Questions questions = laps.ours
    cdef InfoSet* info_sets = questions.info_sets.each
    cdef Gains* gains = <Gains*>reserve(&laps.buffers[1], questions.info_sets.size * sizeof(Gains))
    cdef unsigned int place, turn = 0xFFFFFFFFU, lane
    cdef float[WIDTH] by_lane
    cdef Regrets none, regrets
    cdef const World* world
    cdef float* worse
    cdef int at, line
    memset(gains, 0, questions.info_sets.size * sizeof(Gains))
    memset(&none, 0, sizeof(Regrets))
    for at in range(questions.size):
        place = questions.each[at].place
        world, lane = &laps.batch.worlds[place // LINES], place // LINES % WIDTH
        if turn != place - LINES * lane:
            turn = place - LINES * lane
            find_gains(laps, &laps.blocks[place // LINES // WIDTH], place % LINES, by_lane)
        info_sets[questions.each[at].info_set].scale += world.weight * by_lane[lane]
        add_gain(&gains[questions.each[at].info_set], world.ranks, world.weight * by_lane[lane])
    for at in range(questions.info_sets.size):
        regrets = regrets_of_choice(&none, &none, &gains[at], info_sets[at].scale > 0)
        add_regrets(&laps.batch.nodes[info_sets[at].node].totals.regrets, &regrets)
    for at in range(questions.size):
        worse = chance_at(laps, questions.each[at].place + questions.half * (
            info_sets[questions.each[at].info_set].scale <= 0))
        for line in range(questions.half):
            worse[WIDTH * line] = 0
    return 0
