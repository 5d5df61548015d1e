"""The game in sixteen lanes."""

from libc.string cimport memcpy, memset

from pisti_fast._core.bitboard cimport JACK, NO_RANK, CardSet, bit, list_cards, rank_of, set_points
from pisti_fast._core.rules cimport (
    CENTRE, HAND_SIZE, HANDS, MOST_SIDES, NO_SEAT, PLAYS, Rules, deal_start, hand_size_at,
    last_capturer, seat_at, side_at, side_of,
)
from pisti_fast._core.states cimport Record, Round, View, played_at
from pisti_fast._core.table cimport Table, captures, majority_points, pisti_points


cdef inline void set_before_trail(Lanes* lanes, int lane, const Record* record) noexcept nogil:
    cdef const Table* table = &record.before_trail
    cdef CardSet seen = record.seen
    cdef unsigned int recent = 0xFFFFFFFFU
    cdef int side, ply, place
    for ply in range(table.ply, record.table.ply):
        seen ^= bit(played_at(record, ply))
    for place in range(max(0, CENTRE + table.ply - 8), CENTRE + table.ply):
        recent = recent << 4 | (rank_of(record.laid[place]) & NO_RANK)
    lanes.recent[lane] = <int>recent
    lanes.top[lane] = table.top
    lanes.pile[lane] = table.pile
    lanes.pile_points[lane] = table.pile_points
    for side in range(MOST_SIDES):
        lanes.captured[side][lane] = table.cards[side]
        lanes.points[side][lane] = table.points[side]
        lanes.pistis[side][lane] = table.pistis[side]
        lanes.bonuses[side][lane] = 0
    lanes.first_taker[lane] = table.first_taker
    lanes.seen[0][lane] = <int>seen
    lanes.seen[1][lane] = <int>(seen >> 32)
    lanes.bottom[lane] = record.bottom
    set_forgotten(lanes, lane, 0)


cdef void load_before_trail(Lanes* lanes, const Record* record) noexcept nogil:
    """Set every lane to the table before the record's trail, with no hands."""
    cdef int lane
    memset(lanes, 0, sizeof(Lanes))
    lanes.rules = record.rules
    lanes.ply = record.before_trail.ply
    for lane in range(LANES):
        set_before_trail(lanes, lane, record)


cdef void load_record(Lanes* lanes, const Record* record) noexcept nogil:
    """Set every lane to the record's table and tells, with no hands."""
    load_before_trail(lanes, record)
    while lanes.ply < record.table.ply:
        observe_all(lanes, played_at(record, lanes.ply))
    memset(lanes.bonuses, 0, sizeof(lanes.bonuses))


cdef void load_views(Lanes* lanes, const View** views) noexcept nogil:
    """Put a view in each lane, with its hand in ascending order. Their trails must be as long."""
    cdef unsigned char[HAND_SIZE] hand
    cdef int[LANES] cards
    cdef int lane, slot
    load_before_trail(lanes, &views[0].record)
    for lane in range(LANES):
        set_before_trail(lanes, lane, &views[lane].record)
        set_hidden(lanes, lane, views[lane].hidden)
    while lanes.ply < views[0].record.table.ply:
        for lane in range(LANES):
            cards[lane] = played_at(&views[lane].record, lanes.ply)
        observe(lanes, cards)
    for lane in range(LANES):
        for slot in range(list_cards(views[lane].hand, hand)):
            lanes.cards[hand_row(lanes) + slot][lane] = hand[slot]


cdef void load_round(Lanes* lanes, int lane, const Round* round) noexcept nogil:
    """Put a freshly dealt round in one lane."""
    cdef unsigned char[HAND_SIZE] hand
    cdef int index, slot
    lanes.rules = round.record.rules
    lanes.ply = lanes.viewer = 0
    clear_trail(lanes)
    set_before_trail(lanes, lane, &round.record)
    set_hidden(lanes, lane, round.hidden)
    for index in range(HANDS):
        for slot in range(list_cards(round.hands[index], hand)):
            lanes.cards[HAND_SIZE * index + slot][lane] = hand[slot]


cdef void set_hidden(Lanes* lanes, int lane, CardSet hidden) noexcept nogil:
    lanes.hidden[0][lane] = <int>hidden
    lanes.hidden[1][lane] = <int>(hidden >> 32)
    lanes.hidden_points[lane] = set_points(hidden)


cdef void set_forgotten(Lanes* lanes, int lane, CardSet cards) noexcept nogil:
    lanes.forgotten[0][lane] = <int>cards
    lanes.forgotten[1][lane] = <int>(cards >> 32)


cdef void clear_trail(Lanes* lanes) noexcept nogil:
    memset(lanes.tells, 0, sizeof(lanes.tells))
    memset(lanes.trail, 0, sizeof(lanes.trail))


cdef inline void note_trail(Lanes* lanes, const int* cards, int place) noexcept nogil:
    """A match has the manner 1 to 3, by how many of its rank had been seen; a jack that takes,
    4 to 7, by the pile's worth. A card laid has 8 to 31: by the pile, that count, and its points.
    """
    cdef int[LANES] words
    cdef int lane, rank, top, pile, points, worth, seen, manner
    for lane in range(LANES):
        rank, top = rank_of(cards[lane]), lanes.top[lane]
        pile, points = lanes.pile[lane], lanes.pile_points[lane]
        worth = 3 * points + pile
        seen = min(3, count_suits(suits_of(lanes.seen[0][lane], lanes.seen[1][lane], rank)))
        manner = 8 + 8 * ((pile > 0) + (points > 0)) + 2 * seen + (points_of(cards[lane]) > 0)
        if captures(pile, top, rank):
            manner = max(1, seen) if rank == top else 4 + (worth > 1) + (worth > 3) + (worth > 7)
        words[lane] = (rank << TRAIL_RANK | top << TRAIL_TOP | manner << TRAIL_MANNER
                       | ((pile > 0) + (pile > 1) + ((pile > 1) & (worth > 5))) << TRAIL_PILE)
    lanes.trail[place] = words


cdef inline void note_tells(Lanes* lanes, const int* cards) noexcept nogil:
    cdef int seat = seat_at(&lanes.rules, lanes.ply)
    cdef Tells tells = lanes.tells[seat]
    cdef int lane, rank, top, pile, laid, passed, copies_out, word, below
    cdef int[LANES] fallen
    cdef unsigned int counts, safer, level
    for lane in range(LANES):
        rank = rank_of(cards[lane])
        top = lanes.top[lane]
        pile = lanes.pile[lane]
        laid = 1 - captures(pile, top, rank)
        passed = when((top != NO_RANK) & (top != rank), 15)
        copies_out = 3 - count_suits(suits_of(lanes.seen[0][lane], lanes.seen[1][lane], rank))
        tells.passed[0][lane] |= in_word(0, 4 * top, passed)
        tells.passed[1][lane] |= in_word(1, 4 * top, passed)
        tells.thrown[lane] |= laid << rank
        tells.refused[lane] = max(
            tells.refused[lane], when(laid, 3 * lanes.pile_points[lane] + min(pile, 8)))
        tells.boldest[lane] = max(
            tells.boldest[lane], when(laid, copies_out + when(pile == 0, copies_out)))
        tells.gave[lane] = max(tells.gave[lane], when(laid, points_of(cards[lane])))
        tells.jacks[lane] += rank == JACK
        fallen[lane] = 3 - copies_out + when(1 - laid, 4)  # a capture compares with no rank
    for word in range(2):
        for lane in range(LANES):
            rank = rank_of(cards[lane]) - 8 * word
            below = when(rank > 0, <int>(0xFFFFFFFFU >> (32 - 4 * max(1, min(rank, 8)))))
            counts = count_by_rank(lanes.seen[word][lane])
            safer = ranks_with(counts, fallen[lane] + 1)
            level = when(fallen[lane] < 4, ranks_with(counts, fallen[lane]) & ~safer)
            level &= ~in_word(word, cards[lane] | 3, 1)
            tells.safer[word][lane] |= safer
            tells.lower[word][lane] |= level & below
            tells.higher[word][lane] |= level & ~below
    lanes.tells[seat] = tells


cdef void observe(Lanes* lanes, const int* cards) noexcept nogil:
    """Play one card in each lane; the hands are the caller's concern."""
    cdef Rules rules = lanes.rules
    cdef int ply = lanes.ply, side = side_at(&rules, ply), seat = seat_at(&rules, ply)
    cdef int lane, card, rank, took, bonus, pile, pile_points
    if hand_size_at(&rules, ply) > 1:  # or no choice is left in this deal for it to bear on
        note_tells(lanes, cards)
        note_trail(lanes, cards, ply - deal_start(&rules, ply))
    for lane in range(LANES):
        card = cards[lane]
        rank = rank_of(card)
        took = captures(lanes.pile[lane], lanes.top[lane], rank)
        bonus = pisti_points(&rules, ply, lanes.pile[lane], lanes.top[lane], rank)
        pile = lanes.pile[lane] + 1
        pile_points = lanes.pile_points[lane] + points_of(card)
        lanes.captured[side][lane] += when(took, pile)
        lanes.points[side][lane] += when(took, pile_points) + bonus
        lanes.pistis[side][lane] += bonus > 0
        lanes.bonuses[side][lane] += bonus
        lanes.first_taker[lane] += when(took & (lanes.first_taker[lane] == NO_SEAT), seat - NO_SEAT)
        lanes.top[lane] = rank | when(took, NO_RANK)
        lanes.pile[lane] = when(1 - took, pile)
        lanes.pile_points[lane] = when(1 - took, pile_points)
        lanes.seen[0][lane] |= in_word(0, card, 1)
        lanes.seen[1][lane] |= in_word(1, card, 1)
        lanes.recent[lane] = <int>(<unsigned int>lanes.recent[lane] << 4) | rank
    lanes.ply = ply + 1
    if lanes.ply == deal_start(&rules, lanes.ply):
        clear_trail(lanes)


cdef void observe_all(Lanes* lanes, int card) noexcept nogil:
    """Play the same card in every lane, leaving the hands as they are."""
    cdef int[LANES] cards
    cdef int lane
    for lane in range(LANES):
        cards[lane] = card
    observe(lanes, cards)


cdef void play_slots(Lanes* lanes, const int* slots) noexcept nogil:
    """Play the card in each lane's slot; the hand's last card moves into the gap."""
    cdef int row = hand_row(lanes), last = hand_size_at(&lanes.rules, lanes.ply) - 1
    cdef int[LANES] chosen, cards, spare
    cdef int lane, slot, change
    memcpy(chosen, slots, sizeof(chosen))
    memcpy(spare, lanes.cards[row + last], sizeof(spare))
    memcpy(cards, spare, sizeof(spare))
    for slot in range(last):
        for lane in range(LANES):
            change = when(chosen[lane] == slot, lanes.cards[row + slot][lane] ^ spare[lane])
            cards[lane] ^= change
            lanes.cards[row + slot][lane] ^= change
    observe(lanes, cards)


cdef void play_slot(Lanes* lanes, int slot) noexcept nogil:
    cdef int[LANES] slots
    cdef int lane
    for lane in range(LANES):
        slots[lane] = slot
    play_slots(lanes, slots)


cdef void find_standing(const Lanes* lanes, Standing* standing) noexcept nogil:
    cdef Rules rules = lanes.rules
    cdef int[MOST_SIDES][LANES] cards, points, majority
    cdef int is_over = lanes.ply == PLAYS, side, lane, taker, sweeps
    for side in range(MOST_SIDES):
        for lane in range(LANES):
            taker = lanes.first_taker[lane]
            sweeps = is_over & (last_capturer(&rules, PLAYS, lanes.pile[lane]) == side)
            cards[side][lane] = lanes.captured[side][lane] + when(sweeps, lanes.pile[lane])
            points[side][lane] = (
                lanes.points[side][lane] + when(sweeps, lanes.pile_points[lane])
                + when(sweeps if taker == NO_SEAT else side_of(&rules, taker) == side,
                       lanes.hidden_points[lane]))
    for side in range(MOST_SIDES):
        for lane in range(LANES):
            majority[side][lane] = when(is_over, majority_points(&rules, cards[side][lane], max(
                cards[side ^ 1][lane], cards[side ^ 2][lane], cards[side ^ 3][lane])))
            points[side][lane] += majority[side][lane]
    standing.cards, standing.points, standing.majority = cards, points, majority
