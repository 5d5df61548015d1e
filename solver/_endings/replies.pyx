"""The other seats' cards in an ending.

As in the search's worlds, each counts the cards that it has seen and we have not.
"""

cimport cython
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from pisti_fast._core.bitboard cimport DECK, CardSet
from pisti_fast._core.rules cimport HAND_SIZE, hand_size_at, seat_at, sees_hidden, side_at
from solver._endings.info_sets cimport InfoSet
from solver._endings.nodes cimport PublicState, chair_at, offered, on_offer, play_kind, reserve
from solver._habits.opponent_model cimport SeatModel
from solver._ismcts.determinization cimport Determinizer
from solver._players.player cimport Others
from solver._players.rules_of_thumb cimport counter_card, greedy_card
from solver._policy.cues cimport Cues, find_odds
from solver._policy.features cimport order_expected
from solver._policy.lanes cimport (
    LANES, copy_but_hands, hand_row, in_word, observe, observe_all, set_forgotten, set_hidden,
    suits_of, when,
)
from solver._policy.network cimport Scores
from solver._policy.player_types cimport Cue, TypeInputs, strangers
from solver._policy.rollout cimport best_slots, read_cues, score_cards
from solver._worlds.kinds cimport (
    cards_of, kind_at, kind_of, last_cards_of, rank_of_kind, suits_of_kind,
)
from solver._worlds.layouts cimport Layout

cdef struct Asked:  # one to a lane
    InfoSet* info_sets[LANES]
    int size
    int ply
    const Batch* batch


@cython.final
cdef class Replies:
    def __dealloc__(self):
        for depth in range(DEPTH):
            free(self.types_after[depth].start)

    cdef Outlook outlook_at(self, int ply) noexcept nogil:
        return Outlook(
            self.state.others != Others.GREEDY and (self.has_fallen or sees_face_down(self, ply)),
            not order_expected(type_inputs_at(self, ply).low_first))

    cdef int answer(self, const Batch* batch, int ply, InfoSets* info_sets) except -1 nogil:
        cdef Others others = self.state.others
        cdef int size = hand_size_at(&self.ending.rules, ply), at
        cdef bint learns_types = others == Others.JUDGED and size > 2
        cdef ByType* after = NULL
        cdef InfoSet* info_set
        cdef Asked asked
        asked.size, asked.ply, asked.batch = 0, ply, batch
        if learns_types:
            after = <ByType*>reserve(&self.types_after[ply - self.ending.first_ply],
                                     HAND_SIZE * <size_t>info_sets.size * sizeof(ByType))
        if info_sets.size and (others == Others.JUDGED or others == Others.POLICY):
            load_shared(self, batch)
        for at in range(info_sets.size):
            info_set = &info_sets.each[at]
            if not learns_types and kind_at(info_set.hand, 0) == kind_at(info_set.hand, size - 1):
                settle(info_set, kind_at(info_set.hand, 0))
            elif others == Others.GREEDY or others == Others.COUNTER:
                by_rule(self, batch, info_set)
            else:
                asked.info_sets[asked.size] = info_set
                asked.size += 1
            if asked.size == LANES or (asked.size and at == info_sets.size - 1):
                if others == Others.POLICY:
                    by_policy(self, &asked)
                else:
                    by_habits(self, &asked, after)
                    after += HAND_SIZE * LANES * learns_types
                asked.size = 0
        return 0


cdef inline bint sees_face_down(Replies self, int ply) noexcept nogil:
    cdef const Ending* ending = self.ending
    return sees_hidden(&ending.rules, ending.first_taker, seat_at(&ending.rules, ply))


cdef inline TypeInputs type_inputs_at(Replies self, int ply) noexcept nogil:
    if side_at(&self.ending.rules, ply) == self.ending.side:
        return self.state.determinizer.model.type_inputs[1]
    return strangers(&self.state.network.types)


cdef CardSet fallen_in(Replies self, const Layout* layout) noexcept nogil:
    cdef CardSet left = self.ending.pool & ~last_cards_of(layout.face_down, self.ending.pool)
    cdef int chair
    for chair in range(3 * self.has_fallen):
        left ^= cards_of(layout.hands[chair], left, 0)
    return left if self.has_fallen else 0


cdef inline PublicState public_of(
    Replies self, const Batch* batch, const InfoSet* info_set
) noexcept nogil:
    cdef PublicState public = batch.nodes[info_set.node].public
    cdef int since = info_set.since
    while since:
        play_kind(self.ending, &public, kind_at(since, 0))
        since >>= 4
    return public


cdef inline const Layout* layout_of(
    Replies self, const Batch* batch, const InfoSet* info_set
) noexcept nogil:
    return &self.ending.layouts[batch.worlds[info_set.world].layout]


cdef inline void settle(InfoSet* info_set, int kind) noexcept nogil:
    cdef int slot = 0
    while kind_at(info_set.hand, slot) != kind:
        slot += 1
    memset(info_set.odds, 0, sizeof(info_set.odds))
    info_set.odds[slot] = info_set.scale = 1


cdef void by_rule(Replies self, const Batch* batch, InfoSet* info_set) noexcept nogil:
    cdef PublicState public = public_of(self, batch, info_set)
    cdef CardSet hand = cards_of(info_set.hand, on_offer(self.ending, &public), self.ending.bottom)
    cdef CardSet known = public.seen | hand | self.ending.bottom
    if self.state.others == Others.GREEDY:
        settle(info_set, kind_of(greedy_card(&public.table, hand)))
        return
    known |= fallen_in(self, layout_of(self, batch, info_set))
    if sees_face_down(self, public.table.ply):
        known |= self.face_down[batch.worlds[info_set.world].face_down]
    settle(info_set, kind_of(counter_card(&public.table, hand, DECK & ~known)))


cdef void load_shared(Replies self, const Batch* batch) noexcept nogil:
    """The nodes are in the order of their lines, so what the first and last share, all do."""
    cdef const PublicState* first = &batch.nodes[0].public
    cdef const PublicState* last = &batch.nodes[batch.node_count - 1].public
    cdef int depth = 0, lane
    self.shared = self.state.determinizer.root
    for lane in range(LANES):
        set_hidden(&self.shared, lane, self.state.turn.view.hidden)
    if self.ending.has_missed:  # what a play tells goes by the pile's points, which then differ
        return
    while self.shared.ply < first.table.ply and first.line[depth] == last.line[depth]:
        observe_all(&self.shared, first.line[depth])
        depth += 1


cdef void find_cards(
    Replies self, const Lanes* lanes, const int* holdings, int size, int* cards
) noexcept nogil:
    """By slot and lane: as `cards_of` has them, for the seat to move."""
    cdef const Ending* ending = self.ending
    cdef CardSet offer = offered(ending, lanes.ply, self.state.turn.view.hand)
    cdef int bottom_low = <int>ending.bottom, bottom_high = ending.bottom >> 32
    cdef int slot, lane, kind, rank, suits, first
    cdef int[LANES] low, high, found
    for lane in range(LANES):
        low[lane] = <int>offer & ~lanes.seen[0][lane]
        high[lane] = <int>(offer >> 32) & ~lanes.seen[1][lane]
    for slot in range(size):
        for lane in range(LANES):
            kind = ((holdings[lane] >> (4 * slot)) & 15) - 1
            rank = rank_of_kind(kind)
            suits = suits_of(low[lane], high[lane], rank) & suits_of_kind(kind)
            first = suits & suits_of(bottom_low, bottom_high, rank)
            first |= when(first == 0, suits & -suits)
            found[lane] = 4 * rank + (first >> 1) - (first >> 3)
            low[lane] ^= in_word(0, found[lane], 1)
            high[lane] ^= in_word(1, found[lane], 1)
        memcpy(cards + LANES * slot, found, sizeof(found))


cdef void load_asked(Replies self, const Asked* asked, Lanes* lanes) noexcept nogil:
    """With an information set in each lane: its hand, and all else that the seat has seen."""
    cdef const Ending* ending = self.ending
    cdef bint sees = sees_face_down(self, asked.ply)
    cdef int node_ply = asked.batch.nodes[0].public.table.ply, lane
    cdef const unsigned char* lines[LANES]
    cdef int[LANES] since, hands, cards
    cdef const InfoSet* info_set
    cdef const World* world
    copy_but_hands(lanes, &self.shared)
    for lane in range(LANES):
        info_set = asked.info_sets[min(lane, asked.size - 1)]  # spare lanes repeat the last
        world, since[lane], hands[lane] = (
            &asked.batch.worlds[info_set.world], info_set.since, info_set.hand)
        lines[lane] = asked.batch.nodes[info_set.node].public.line
        if sees:
            set_hidden(lanes, lane, self.face_down[world.face_down])
        if self.has_fallen:
            set_forgotten(lanes, lane, fallen_in(self, &ending.layouts[world.layout]))
        if ending.has_missed:
            lanes.pile_points[lane] += ending.layouts[world.layout].pile_points
    while lanes.ply < asked.ply:
        if lanes.ply < node_ply:
            for lane in range(LANES):
                cards[lane] = lines[lane][lanes.ply - ending.first_ply]
        else:
            find_cards(self, lanes, since, 1, cards)
            for lane in range(LANES):
                since[lane] >>= 4
        observe(lanes, cards)
    memset(lanes.cards[hand_row(lanes)], 0, HAND_SIZE * sizeof(cards))
    find_cards(self, lanes, hands, hand_size_at(&ending.rules, asked.ply),
               lanes.cards[hand_row(lanes)])


cdef void by_policy(Replies self, const Asked* asked) noexcept nogil:
    cdef TypeInputs type_inputs = strangers(&self.state.network.types)
    cdef int[LANES] slots
    cdef Scores scores
    cdef Lanes lanes
    cdef int lane
    load_asked(self, asked, &lanes)
    score_cards(&self.state.network.c, &lanes, &type_inputs, &scores)
    best_slots(&lanes, &scores, slots)
    for lane in range(asked.size):
        settle(asked.info_sets[lane], kind_at(asked.info_sets[lane].hand, slots[lane]))


cdef inline const ByType* types_before(Replies self, int ply) noexcept nogil:
    cdef int depth = ply - self.ending.first_ply - self.ending.rules.players
    if depth < 0:
        return self.first_types[chair_at(self.ending, ply)]
    return <ByType*>self.types_after[depth].start


cdef void by_habits(Replies self, const Asked* asked, ByType* after) noexcept nogil:
    """`after` is NULL if the seat has no choice left for its type to bear on."""
    cdef const Determinizer* determinizer = &self.state.determinizer
    cdef int size = hand_size_at(&self.ending.rules, asked.ply), lane, slot, type_, row
    cdef int chair = chair_at(self.ending, asked.ply), possible = 0, by_score = 0
    cdef const SeatModel* seat_model = &determinizer.model.by_chair[chair]
    cdef const ByType* types = types_before(self, asked.ply)
    cdef TypeInputs type_inputs = type_inputs_at(self, asked.ply)
    cdef float[LANES][TYPES] rows
    cdef float[TYPES][LANES] before
    cdef float[4][LANES] odds, all_odds
    cdef float[LANES] share
    cdef Lanes lanes
    cdef Cues cues
    load_asked(self, asked, &lanes)
    memset(all_odds, 0, sizeof(all_odds))
    for lane in range(LANES):
        row = asked.batch.worlds[asked.info_sets[min(lane, asked.size - 1)].world].rows[chair]
        rows[lane] = types[row]
    for lane in range(LANES):
        for type_ in range(TYPES):
            before[type_][lane] = rows[lane][type_]
    for type_ in range(TYPES):
        for lane in range(LANES):
            possible |= (before[type_][lane] > 0) << type_
    for type_ in range(TYPES):
        by_score |= (seat_model.habits[type_][<int>Cue.SCORE] != 0) << type_
    read_cues(&self.state.network.c, &lanes, &type_inputs if possible & by_score else NULL, &cues)
    if after:
        memset(after, 0, HAND_SIZE * asked.size * sizeof(ByType))
    for type_ in range(TYPES):
        if not (possible >> type_) & 1:
            continue
        find_odds(&cues, seat_model.habits[type_], size, odds[0])
        share = odds[0]
        for slot in range(1, size):
            for lane in range(LANES):
                share[lane] += odds[slot][lane]
        for lane in range(LANES):
            share[lane] = before[type_][lane] / share[lane]
        for slot in range(size):
            for lane in range(LANES):
                odds[slot][lane] *= share[lane]
                all_odds[slot][lane] += odds[slot][lane]
            for lane in range(asked.size if after else 0):
                after[HAND_SIZE * lane + slot][type_] = odds[slot][lane]
    for lane in range(asked.size):
        pool_alike(asked.info_sets[lane], &all_odds[0][lane], size)
        for slot in range(size if after else 0):  # to a sum of 1, lest unlikely lines fade away
            for type_ in range(TYPES * (all_odds[slot][lane] > 0)):
                after[HAND_SIZE * lane + slot][type_] /= all_odds[slot][lane]


cdef inline void pool_alike(InfoSet* info_set, const float* by_slot, int size) noexcept nogil:
    cdef int slot, first = 0
    cdef double total = 0
    memset(info_set.odds, 0, sizeof(info_set.odds))
    for slot in range(size):
        if kind_at(info_set.hand, slot) != kind_at(info_set.hand, first):
            first = slot
        info_set.odds[first] += by_slot[LANES * slot]
    for slot in range(size):
        total += info_set.odds[slot]
    info_set.scale = 1 / total
