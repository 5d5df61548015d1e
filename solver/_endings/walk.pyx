"""The last deal, exactly, from one seat's knowledge.

The walk follows what everybody sees: the cards played. At each point it carries the layouts that
could have led there, each with its chance. Another seat's turn parts them by the card that it plays
in each. At our own turn every card is tried on all of them, and the best is kept, so our choice
rests on what we have seen and on no one layout.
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
from solver._endings.ledger cimport (
    Ledger, Share, add_ledger, add_outcome, clear_sums, is_better, outcomes_of,
)
from solver._endings.replies cimport BySort, Question, Replies, Spot, World
from solver._players.census cimport Census, Sums, add_world
from solver._players.inference cimport Witness
from solver._players.observer cimport Observer
from solver._players.prospects cimport match_chance
from solver._players.scene cimport known_cards
from solver._policy.lanes cimport LANES, Lanes, lane_table, pisti_lead
from solver._runtime.clock cimport clock
from solver._worlds.kinds cimport (
    KINDS, Holding, card_of, cards_of, holding_of, kind_at, kind_of, of_kind, without_slot,
)
from solver._worlds.layouts cimport Layout, Layouts

cdef enum:
    LEDGERS = 5  # the root's, and two for each of our later choices
    POLL_EVERY = 50_000  # worlds
    MOST_WORLDS = 4_000_000  # along one line: 96 MB
    FEW_WORLDS = 96  # so few would leave the lanes nearly empty, if they were parted any further

cdef struct Asked:
    unsigned long long key
    unsigned int node
    unsigned int question


@cython.final
cdef class Walk:
    """Used by one thread. The observer has looked at the view whose layouts are listed."""

    cdef Observer observer
    cdef Layouts layouts
    cdef Replies replies
    cdef Rules rules
    cdef Spot root
    cdef int side
    cdef int lead_now
    cdef double per_rival
    cdef World* worlds
    cdef World* top  # of those in use: each point of the line has its own
    cdef World* end_of_room
    cdef Question* questions
    cdef unsigned int* question_of  # by world, at the node in hand
    cdef Share* shares
    cdef Ledger[LEDGERS] ledgers
    cdef Asked[1 << 16] asked
    cdef unsigned int node
    cdef int[KINDS] examples  # a card of each kind
    cdef double next_takes, next_pisti, deadline
    cdef long long until_poll
    cdef bint has_given_up

    def __cinit__(self, Observer observer not None, Layouts layouts not None, double seconds):
        """It gives up after `seconds`, unless that is 0."""
        cdef const Record* record = &observer.turn.view.record
        cdef size_t size = layouts.size, room = min(<size_t>MOST_WORLDS, 50 * size)
        cdef int at
        observer.check_looked()
        if observer.weights is None or not 0 < size < room:
            raise ValueError("nothing to walk through")
        self.observer, self.layouts, self.replies = observer, layouts, Replies(observer, layouts)
        self.rules, self.side = record.rules, observer.scene.side
        self.lead_now = lead(record.table.points, &self.rules, self.side)
        self.per_rival = 1.0 / rivals(&self.rules)
        self.deadline = clock(False) + seconds if seconds else 0
        self.worlds = <World*>calloc(room, sizeof(World))
        self.top, self.end_of_room = self.worlds + size, self.worlds + room
        self.questions = <Question*>calloc(size, sizeof(Question))
        self.question_of = <unsigned int*>calloc(size, sizeof(unsigned int))
        self.shares = <Share*>calloc(LEDGERS * size, sizeof(Share))
        if not (self.worlds and self.questions and self.question_of and self.shares):
            raise MemoryError
        for at in range(LEDGERS):
            self.ledgers[at].by_layout = self.shares + at * size
        for at in range(KINDS):
            self.examples[at] = lowest(of_kind(at))
        self.root.table, self.root.seen = record.table, record.seen
        self.root.hand, self.root.pile_taker = observer.turn.view.hand, -1
        with nogil:
            seat_worlds(self)

    def __dealloc__(self):
        free(self.worlds)
        free(self.questions)
        free(self.question_of)
        free(self.shares)

    def findings(self, unsigned int card):
        """What follows from playing a card; None if the time or the memory ran out."""
        cdef Ledger* ledger = &self.ledgers[0]
        cdef int size = self.layouts.size, at, chair
        cdef CardSet[3] hands
        cdef Census census
        if card >= 52 or not self.root.hand & bit(card):
            raise ValueError("a card was not held")
        memset(&census, 0, sizeof(Census))
        self.next_takes = self.next_pisti = 0
        with nogil:
            open_ledger(ledger, self.worlds, size)
            play_ours(self, &self.root, card, self.worlds, size, ledger)
            for at in range(size):
                for chair in range(3):
                    hands[chair] = cards_of(self.worlds[at].hands[chair], ~<CardSet>0, 0)
                add_world(&census, hands, Sums(
                    self.worlds[at].weight, ledger.by_layout[at].points, ledger.by_layout[at].win))
        return None if self.has_given_up else {
            "value": ledger.points, "win": ledger.win, "census": census,
            "to_come": (ledger.pistis, ledger.most_cards, 0.0),
            "next_takes": self.next_takes, "next_pisti": self.next_pisti,
            "outcomes": outcomes_of(ledger, self.lead_now, 1),
        }


cdef void seat_worlds(Walk self) noexcept nogil:
    """Weight each layout by how well it explains the plays so far. The weights add up to 1."""
    cdef const Witness* witness
    cdef World* world
    cdef double total = 0
    cdef int at, chair, heard, code, slot
    for chair in range(3):
        self.root.sorts[chair] = <BySort*>self.observer.scene.picture.by_chair[chair].chances
    for at in range(self.layouts.size):
        world = &self.worlds[at]
        world.weight, world.layout = self.layouts.each[at].ways, at
        world.hands = self.layouts.each[at].hands
        for heard in range(self.observer.scene.inference.witness_count):
            witness = &self.observer.scene.inference.witnesses[heard]
            code = 0
            for slot in range(witness.end_draw - witness.first_draw):
                code = 16 * code + kind_at(world.hands[witness.chair], slot)
            world.weight *= witness.likelihood[code]
            world.rows[witness.chair] = witness.holding[code]
            self.root.sorts[witness.chair] = <BySort*>witness.by_sort
        for chair in range(3):
            if known_cards(&self.observer.scene, chair):
                world.hands[chair] = holding_of(self.replies.bottom | cards_of(
                    world.hands[chair], self.replies.pool, 0))
        total += world.weight
    for at in range(self.layouts.size):
        self.worlds[at].weight /= total


cdef inline void open_ledger(Ledger* ledger, const World* worlds, int size) noexcept nogil:
    cdef int at
    clear_sums(ledger)
    for at in range(size):
        ledger.by_layout[worlds[at].layout] = Share(0, 0)


cdef inline void make_play(Walk self, Spot* spot, int card) noexcept nogil:
    cdef Table* table = &spot.table
    cdef int side = side_at(&self.rules, table.ply)
    cdef int bonus = pisti_points(&self.rules, table.ply, table.pile, table.top, rank_of(card))
    spot.pisti_lead += rivals(&self.rules) * bonus if side == self.side else -bonus
    spot.seen |= bit(card)
    play(table, &self.rules, card)
    if table.pile == 0 and spot.pile_taker < 0:
        spot.pile_taker = side


cdef inline void note_reply(
    Walk self, const Spot* before, const Spot* after, double weight
) noexcept nogil:
    if before.table.ply == self.root.table.ply + 1:
        self.next_takes += weight * (after.table.pile == 0)
        self.next_pisti += weight * (after.pisti_lead < before.pisti_lead)


cdef void go_on(
    Walk self, const Spot* spot, World* worlds, int size, Ledger* ledger
) noexcept nogil:
    self.until_poll -= size
    if self.until_poll < 0:
        self.until_poll = POLL_EVERY
        if self.observer.stop.raised or 0 < self.deadline < clock(False):
            self.has_given_up = True
    if self.has_given_up:
        return
    if spot.table.ply >= PLAYS - self.rules.players:
        play_last_cards(self, spot, worlds, size, ledger)
    elif seat_at(&self.rules, spot.table.ply - self.root.table.ply):
        let_reply(self, spot, worlds, size, ledger)
    else:
        choose_ours(self, spot, worlds, size, ledger)


cdef void play_ours(
    Walk self, const Spot* spot, int card, World* worlds, int size, Ledger* ledger
) noexcept nogil:
    cdef Spot after = spot[0]
    card = card_of(kind_of(card), spot.hand, pending_bottom(&self.observer.turn.view.record))
    after.hand ^= bit(card)
    self.replies.note_play(spot.table.ply, card)
    make_play(self, &after, card)
    go_on(self, &after, worlds, size, ledger)


cdef void choose_ours(
    Walk self, const Spot* spot, World* worlds, int size, Ledger* ledger
) noexcept nogil:
    cdef Ledger* best = &self.ledgers[2 * count(spot.hand) - 3]
    cdef Ledger* trial = best + 1
    cdef CardSet cards = distinct(spot.hand)
    cdef Share* share
    cdef int at
    if count(cards) == 1:
        play_ours(self, spot, lowest(cards), worlds, size, ledger)
        return
    open_ledger(best, worlds, size)
    if count(spot.hand) == 2 and size <= FEW_WORLDS and self.replies.can_play_on(spot):
        open_ledger(trial, worlds, size)
        play_both_in_lanes(self, spot, worlds, size, best)
        best += is_better(trial, best)
    else:
        play_ours(self, spot, lowest(cards), worlds, size, best)
        cards &= cards - 1
        while cards:
            open_ledger(trial, worlds, size)
            play_ours(self, spot, lowest(cards), worlds, size, trial)
            if is_better(trial, best):
                best, trial = trial, best
            cards &= cards - 1
    add_ledger(ledger, best)
    for at in range(size):
        share = &ledger.by_layout[worlds[at].layout]
        share.points += best.by_layout[worlds[at].layout].points
        share.win += best.by_layout[worlds[at].layout].win


cdef void play_both_in_lanes(
    Walk self, const Spot* spot, const World* worlds, int size, Ledger* ledgers
) noexcept nogil:
    """Our last two cards, each with a ledger, the lower first."""
    cdef int first = 0, total, lane
    cdef Lanes lanes
    cdef Table end
    while first < size:
        total = min(size - first, LANES // 2)
        self.replies.play_on(spot, worlds + first, total, &lanes)
        for lane in range(2 * total):
            end = lane_table(&lanes, lane)
            enter(self, &ledgers[lane & 1], &worlds[first + (lane >> 1)], &end,
                  pisti_lead(&lanes, lane, self.side))
        first += total


cdef int put_questions(Walk self, int ply, int chair, const World* worlds, int size) noexcept nogil:
    """One for each thing that the seat may be looking at; a clash in the table asks twice."""
    cdef bint looks_beyond = self.replies.looks_beyond_hand(ply)
    cdef unsigned long long beyond = 0
    cdef const World* world
    cdef Asked* asked
    cdef int total = 0, at
    self.node += 1
    for at in range(size):
        world = &worlds[at]
        if looks_beyond:
            beyond = (world.layout if self.replies.has_fallen
                      else self.layouts.each[world.layout].face_down)
        asked = &self.asked[<Holding>(world.hands[chair] ^ (beyond * 40503 * 40503 >> 16))]
        if asked.node != self.node or asked.key != beyond << 16 | world.hands[chair]:
            asked[0] = Asked(beyond << 16 | world.hands[chair], self.node, total)
            self.questions[total].layout = &self.layouts.each[world.layout]
            self.questions[total].hand = world.hands[chair]
            self.questions[total].row = world.rows[chair]
            total += 1
        self.question_of[at] = asked.question
    return total


cdef void let_reply(
    Walk self, const Spot* spot, World* worlds, int size, Ledger* ledger
) noexcept nogil:
    cdef int ply = spot.table.ply, held = hand_size_at(&self.rules, ply), at, slot, kind, card
    cdef int chair = seat_at(&self.rules, ply - self.root.table.ply) - 1, kinds = 0, rest
    cdef World* before = self.top
    cdef const Question* question
    cdef World* ends[KINDS]
    cdef int[KINDS] sizes
    cdef World* world
    cdef double weight
    cdef Spot after
    self.replies.answer(spot, self.questions, put_questions(self, ply, chair, worlds, size))
    memset(sizes, 0, sizeof(sizes))
    for at in range(size):
        question = &self.questions[self.question_of[at]]
        for slot in range(held):
            kind = kind_at(question.hand, slot)
            sizes[kind] += question.odds[slot] > 0
            kinds |= (question.odds[slot] > 0) << kind
    rest = kinds
    while rest:
        ends[lowest(rest)] = self.top
        self.has_given_up |= sizes[lowest(rest)] > self.end_of_room - self.top
        self.top += 0 if self.has_given_up else sizes[lowest(rest)]
        rest &= rest - 1
    for at in range(0 if self.has_given_up else size):
        question = &self.questions[self.question_of[at]]
        for slot in range(held):
            if question.odds[slot] > 0:
                kind = kind_at(question.hand, slot)
                world = ends[kind]
                ends[kind] += 1
                world[0] = worlds[at]
                world.weight *= question.odds[slot] * question.scale
                world.hands[chair] = without_slot(question.hand, slot)
                world.rows[chair] = 4 * self.question_of[at] + slot
    while kinds and not self.has_given_up:
        kind = lowest(kinds)
        kinds &= kinds - 1
        card = card_of(kind, self.replies.offered_to(spot), self.replies.bottom)
        after = spot[0]
        after.sorts[chair] = self.replies.sorts_after[ply - self.root.table.ply]
        self.replies.note_play(ply, card)
        make_play(self, &after, card)
        world, weight = ends[kind] - sizes[kind], 0
        for at in range(sizes[kind] if ply == self.root.table.ply + 1 else 0):
            weight += world[at].weight
        note_reply(self, spot, &after, weight)
        go_on(self, &after, world, sizes[kind], ledger)
    self.top = before


cdef void play_last_cards(
    Walk self, const Spot* spot, const World* worlds, int size, Ledger* ledger
) noexcept nogil:
    """Nobody has a choice left."""
    cdef int first_taker = self.root.table.first_taker, at, ply, chair, side
    cdef const World* world
    cdef const Layout* layout
    cdef Spot start = spot[0], end
    if spot.table.ply < PLAYS and not seat_at(&self.rules, spot.table.ply - self.root.table.ply):
        make_play(self, &start, lowest(spot.hand))
    for at in range(size):
        world, layout, end = &worlds[at], &self.layouts.each[worlds[at].layout], start
        for ply in range(start.table.ply, PLAYS):
            chair = seat_at(&self.rules, ply - self.root.table.ply) - 1
            make_play(self, &end, self.examples[kind_at(world.hands[chair], 0)]
                      if chair >= 0 else lowest(spot.hand))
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
        enter(self, ledger, world, &end.table, end.pisti_lead)


cdef inline void enter(
    Walk self, Ledger* ledger, const World* world, const Table* end, int lead_in_pistis
) noexcept nogil:
    cdef int final = lead(end.points, &self.rules, self.side)
    cdef double share = world.weight * self.per_rival, win
    if self.observer.turn.in_match:
        win = world.weight * match_chance(self.observer.equity, &self.observer.turn, end, self.side)
        ledger.win += win
        ledger.by_layout[world.layout].win += win
    ledger.points += share * final
    ledger.by_layout[world.layout].points += share * final
    ledger.pistis += share * lead_in_pistis
    ledger.most_cards += share * majority_lead(end, &self.rules, self.side)
    add_outcome(ledger, final - self.lead_now, world.weight)
