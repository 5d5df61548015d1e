"""The other seats' cards in an ending.

As in the search's worlds, each counts the cards that it has seen and we have not.
"""

cimport cython
from libc.stdlib cimport free, realloc
from libc.string cimport memset

from pisti_fast._core.bitboard cimport DECK, bit, lowest
from pisti_fast._core.rules cimport (
    HAND_SIZE, PLAYS, Rules, hand_index, hand_size_at, seat_at, sees_hidden, side_at,
)
from pisti_fast._core.states cimport View, pending_bottom
from solver._habits.opponent_model cimport SeatModel
from solver._ismcts.determinization cimport Determinizer
from solver._players.player cimport Others
from solver._players.rules_of_thumb cimport counter_card, greedy_card
from solver._policy.cues cimport Cues, find_odds
from solver._policy.lanes cimport (
    LANES, hand_row, observe_all, play_slots, set_forgotten, set_hidden,
)
from solver._policy.network cimport Scores
from solver._policy.player_types cimport Cue, TypeInputs, strangers
from solver._policy.rollout cimport best_slots, play_best_to_end, read_cues, score_cards
from solver._worlds.kinds cimport card_of, cards_of, kind_at, kind_of, last_cards_of


@cython.final
cdef class Replies:
    def __cinit__(self, BeliefState state not None, Layouts layouts not None):
        cdef const View* view = &state.turn.view
        self.state, self.layouts = state, layouts
        self.first_ply = view.record.table.ply
        self.pool = layouts.sampler.fit.unseen
        self.bottom = pending_bottom(&view.record) & ~view.hand
        self.has_fallen = (
            layouts.sampler.pool_size > layouts.sampler.hand_draws + layouts.sampler.hidden_draws)
        self.lanes[0] = state.determinizer.root
        for lane in range(LANES):
            set_hidden(&self.lanes[0], lane, view.hidden)

    def __dealloc__(self):
        for depth in range(DEPTH):
            free(self.types_after[depth])

    cdef void note_play(self, int ply, int card) noexcept nogil:
        self.line[ply - self.first_ply] = card
        self.replayed = min(self.replayed, ply - self.first_ply)

    cdef CardSet offered_to(self, const PublicState* public) noexcept nogil:
        """The cards that the hand to move is made of. Of alike cards, the bottom one goes first."""
        return (self.pool | bottom_of(self, public.table.ply)) & ~public.seen

    cdef bint looks_beyond_hand(self, int ply) noexcept nogil:
        """Whether the play at `ply` can depend on more of the layout than the seat's own hand."""
        return self.state.others != Others.GREEDY and (self.has_fallen or sees_face_down(self, ply))

    cdef bint answer(self, const PublicState* public, InfoSet* info_sets, int total) noexcept nogil:
        """False if the memory ran out."""
        cdef InfoSet* waiting[LANES]
        cdef Others others = self.state.others
        cdef int size = hand_size_at(&self.lanes[0].rules, public.table.ply), filled = 0, at
        if others == Others.JUDGED and size > 2 and not make_room(self, public.table.ply, total):
            return False
        for at in range(total):
            if others == Others.GREEDY or others == Others.COUNTER:
                by_rule(self, public, &info_sets[at])
            elif others == Others.POLICY and (
                kind_at(info_sets[at].hand, 0) == kind_at(info_sets[at].hand, size - 1)
            ):
                settle(&info_sets[at], kind_at(info_sets[at].hand, 0))
            else:
                waiting[filled] = &info_sets[at]
                filled += 1
            if filled == LANES or (filled and at == total - 1):
                if others == Others.POLICY:
                    by_policy(self, public, waiting, filled)
                else:
                    by_habits(self, public, waiting, filled, waiting[0] - info_sets)
                filled = 0
        return True

    cdef bint can_play_on(self, const PublicState* public) noexcept nogil:
        """Lanes know nothing of missed cards."""
        return self.state.others == Others.POLICY and not self.has_fallen

    cdef void play_on(
        self, const PublicState* public, const World* worlds, int total, Lanes* lanes
    ) noexcept nogil:
        """To the end, from our choice of two cards: each world has a lane for either."""
        cdef const World* world
        cdef int[LANES] slots
        cdef int lane, chair, row
        cdef CardSet left, hand, own
        lanes[0] = lanes_at(self, public)[0]
        memset(lanes.cards, 0, sizeof(lanes.cards))
        memset(slots, 0, sizeof(slots))
        for lane in range(2 * total):
            world, slots[lane], left = &worlds[lane >> 1], lane & 1, self.pool & ~public.seen
            set_hidden(lanes, lane, face_down_in(self, &self.layouts.each[world.layout]))
            for chair in range(min(lanes.rules.players, PLAYS - lanes.ply)):
                own = bottom_of(self, lanes.ply + chair) & ~public.seen
                hand = cards_of(world.hands[chair - 1], left | own, own) if chair else public.hand
                left &= ~hand
                row = HAND_SIZE * hand_index(&lanes.rules, lanes.ply + chair)
                while hand:
                    lanes.cards[row][lane] = lowest(hand)
                    row, hand = row + 1, hand & (hand - 1)
        play_slots(lanes, slots)
        play_best_to_end(self.state.network, lanes)


cdef bint make_room(Replies self, int ply, size_t info_sets) noexcept nogil:
    """In `types_after`. No line that is still open reads the rows of this ply."""
    cdef int depth = ply - self.first_ply
    cdef void* grown
    if info_sets > self.room[depth]:
        grown = realloc(self.types_after[depth], HAND_SIZE * info_sets * sizeof(ByType))
        if grown == NULL:
            return False
        self.types_after[depth], self.room[depth] = <ByType*>grown, info_sets
    return True


cdef inline CardSet bottom_of(Replies self, int ply) noexcept nogil:
    cdef const Rules* rules = &self.lanes[0].rules
    return self.bottom if seat_at(rules, ply) == rules.players - 1 else 0


cdef inline bint sees_face_down(Replies self, int ply) noexcept nogil:
    cdef const Rules* rules = &self.lanes[0].rules
    return sees_hidden(rules, self.state.turn.view.record.table.first_taker, seat_at(rules, ply))


cdef inline CardSet face_down_in(Replies self, const Layout* layout) noexcept nogil:
    return self.state.turn.view.hidden | last_cards_of(layout.face_down, self.pool)


cdef CardSet fallen_in(Replies self, const Layout* layout) noexcept nogil:
    cdef CardSet left = self.pool & ~last_cards_of(layout.face_down, self.pool)
    cdef int chair
    for chair in range(3 * self.has_fallen):
        left ^= cards_of(layout.hands[chair], left, 0)
    return left if self.has_fallen else 0


cdef inline void settle(InfoSet* info_set, int kind) noexcept nogil:
    cdef int slot = 0
    while kind_at(info_set.hand, slot) != kind:
        slot += 1
    memset(info_set.odds, 0, sizeof(info_set.odds))
    info_set.odds[slot] = info_set.scale = 1


cdef void by_rule(Replies self, const PublicState* public, InfoSet* info_set) noexcept nogil:
    cdef CardSet hand = cards_of(info_set.hand, self.offered_to(public), self.bottom), known
    if self.state.others == Others.GREEDY:
        settle(info_set, kind_of(greedy_card(&public.table, hand)))
        return
    known = public.seen | hand | pending_bottom(&self.state.turn.view.record)
    known |= fallen_in(self, info_set.layout)
    if sees_face_down(self, public.table.ply):
        known |= face_down_in(self, info_set.layout)
    settle(info_set, kind_of(counter_card(&public.table, hand, DECK & ~known)))


cdef Lanes* lanes_at(Replies self, const PublicState* public) noexcept nogil:
    cdef int depth = public.table.ply - self.first_ply
    while self.replayed < depth:
        self.lanes[self.replayed + 1] = self.lanes[self.replayed]
        observe_all(&self.lanes[self.replayed + 1], self.line[self.replayed])
        self.replayed += 1
    return &self.lanes[depth]


cdef Lanes* lanes_for(
    Replies self, const PublicState* public, InfoSet** waiting, int total
) noexcept nogil:
    """With an information set in each lane: its hand, and all else that the seat has seen."""
    cdef Lanes* lanes = lanes_at(self, public)
    cdef int row = hand_row(lanes), lane, slot
    cdef CardSet offered
    for slot in range(hand_size_at(&lanes.rules, lanes.ply)):
        for lane in range(LANES):
            lanes.cards[row + slot][lane] = 0
    for lane in range(total):
        offered = self.offered_to(public)
        for slot in range(hand_size_at(&lanes.rules, lanes.ply)):
            lanes.cards[row + slot][lane] = card_of(
                kind_at(waiting[lane].hand, slot), offered, self.bottom)
            offered ^= bit(lanes.cards[row + slot][lane])
    for lane in range(total * sees_face_down(self, lanes.ply)):
        set_hidden(lanes, lane, face_down_in(self, waiting[lane].layout))
    for lane in range(total * self.has_fallen):
        set_forgotten(lanes, lane, fallen_in(self, waiting[lane].layout))
        lanes.pile_points[lane] = public.table.pile_points + (
            waiting[lane].layout.pile_points if public.pile_taker < 0 else 0)
    return lanes


cdef void by_policy(
    Replies self, const PublicState* public, InfoSet** waiting, int total
) noexcept nogil:
    cdef Lanes* lanes = lanes_for(self, public, waiting, total)
    cdef TypeInputs type_inputs = strangers(&self.state.network.types)
    cdef int[LANES] slots
    cdef Scores scores
    cdef int lane
    score_cards(&self.state.network.c, lanes, &type_inputs, &scores)
    best_slots(lanes, &scores, slots)
    for lane in range(total):
        settle(waiting[lane], kind_at(waiting[lane].hand, slots[lane]))


cdef void by_habits(
    Replies self, const PublicState* public, InfoSet** waiting, int total, int first_info_set
) noexcept nogil:
    cdef Lanes* lanes = lanes_for(self, public, waiting, total)
    cdef const Determinizer* determinizer = &self.state.determinizer
    cdef int size = hand_size_at(&lanes.rules, lanes.ply), lane, slot, type_
    cdef int chair = seat_at(&lanes.rules, lanes.ply - self.first_ply) - 1
    cdef const SeatModel* seat_model = &determinizer.model.by_chair[chair]
    cdef bint is_ours = side_at(&lanes.rules, lanes.ply) == determinizer.side
    cdef TypeInputs type_inputs = (
        determinizer.model.type_inputs[1] if is_ours else strangers(&self.state.network.types))
    cdef ByType* after = NULL
    cdef float[TYPES][LANES] before
    cdef float[4][LANES] odds, all_odds
    cdef float[LANES] share
    cdef int possible = 0, by_score = 0
    cdef Cues cues
    memset(before, 0, sizeof(before))
    memset(all_odds, 0, sizeof(all_odds))
    for lane in range(total):
        for type_ in range(TYPES):
            before[type_][lane] = public.types[chair][waiting[lane].row][type_]
            possible |= (before[type_][lane] > 0) << type_
    for type_ in range(TYPES):
        by_score |= (seat_model.habits[type_][<int>Cue.SCORE] != 0) << type_
    read_cues(&self.state.network.c, lanes, &type_inputs if possible & by_score else NULL, &cues)
    if size > 2:  # or the seat has no choice left for its type to bear on
        after = &self.types_after[lanes.ply - self.first_ply][4 * first_info_set]
        memset(after, 0, 4 * total * sizeof(ByType))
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
            for lane in range(total * (size > 2)):
                after[4 * lane + slot][type_] = odds[slot][lane]
    for lane in range(total):
        pool_alike(waiting[lane], &all_odds[0][lane], size)
        for slot in range(size * (size > 2)):  # to a sum of 1, lest unlikely lines fade to nothing
            for type_ in range(TYPES * (all_odds[slot][lane] > 0)):
                after[4 * lane + slot][type_] /= all_odds[slot][lane]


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
