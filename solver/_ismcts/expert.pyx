"""The loop of the expert's search: ISMCTS guided by a learned policy, sixteen worlds at a time.

Each batch tries every active choice in its worlds on the same random numbers (common random
numbers), so that most of the luck cancels in the gaps between cards. The worlds of a block of
batches are drawn together, and the statistics and the clock are looked at between blocks.
"""

cimport cython
from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcmp, memset

from pisti_fast._core.bitboard cimport CardSet, bit, count, distinct, lowest
from pisti_fast._core.random cimport Random, random_bits, seeded
from pisti_fast._core.rules cimport (
    HAND_SIZE, PLAYS, Rules, deal_start, hand_size_at, seat_at, side_at,
)
from pisti_fast._core.states cimport Record, View
from pisti_fast._core.table cimport lead
from solver._habits.opponent_model cimport Posteriors, learn_round
from solver._ismcts.belief_state cimport BeliefState
from solver._ismcts.choices cimport choice_for, distinct_choices
from solver._ismcts.determinization cimport (
    MOST_BATCHES, Determinizer, Sources, draw_worlds, hands_in_lane, load_worlds,
    prepare_determinizer,
)
from solver._ismcts.holdings cimport ZERO_BIN, Breakdown, WorldSums, add_world, bin_of
from solver._ismcts.match_equity cimport win_per_point
from solver._ismcts.rollouts cimport (
    Outcomes, roll_out, split_value, value_at_horizon, value_at_round_end,
)
from solver._ismcts.searcher cimport Searcher
from solver._ismcts.statistics cimport MEASURES, POINTS, WIN, add_sample, choice_cards
from solver._ismcts.stopping cimport Race, race_for_best, race_for_loss, widening_after
from solver._ismcts.tree cimport (
    MOST_SLOTS, TREE_BITS, Node, Tree, back_up, extend_key, find_node, select_slot,
)
from solver._policy.equity cimport merit
from solver._policy.lanes cimport LANES, Lanes, lane_seen, play_slot
from solver._policy.network cimport POINT, Scores, Weights
from solver._policy.rollout cimport score_cards
from solver._runtime.clock cimport clock
from solver._worlds.kinds cimport kind_of

cdef enum:
    WORLDS_BEFORE_ELIMINATION = 128
    FIRST_BLOCK = 4  # batches; later blocks are a quarter of those so far
    CASES_WIDENING = 4  # in place of `widening_after`, where a sample is a whole case
    # An eliminated choice is still tried in one block of so many. A hint shows its value, in which
    # an unlucky start would otherwise stay, so there it is tried more often.
    RETRY_EVERY = 8
    RETRY_IN_A_HINT = 3

cdef double NEGLIGIBLE = 0.02  # points: the tolerance of elimination, if none was set


cdef struct Ingredients:  # with Sources; see _strategies/registry.py
    int search_plays
    float prior_spread
    float tree_prior_worlds
    int tree_plays
    bint elimination

cdef struct Path:  # the tree's key for the line that each lane has followed
    uint64_t keys[LANES]


@cython.final
cdef class Expert(Searcher):
    """An iteration is one card tried in one world."""

    cdef Weights network
    cdef Ingredients ingredients
    cdef Sources sources
    cdef Determinizer determinizer
    cdef BeliefState belief_state  # or None
    cdef CardSet compared          # the only choices, unless it is empty
    cdef bint drops_last_pile
    cdef Tree tree
    cdef Breakdown* breakdowns  # by choice; NULL unless an analysis asks for them
    cdef int measures     # how many are kept
    cdef int batches      # so far
    cdef int blocks
    cdef Race race        # as of the latest check
    cdef float win_per_point
    cdef float points_per_merit

    def __cinit__(self, Weights network not None, dict ingredients):
        self.network = network
        self.ingredients, self.sources = ingredients, ingredients  # each takes its own keys
        self.tree.nodes = <Node*>calloc(1 << TREE_BITS, sizeof(Node))
        if self.tree.nodes == NULL:
            raise MemoryError

    def __dealloc__(self):
        free(self.tree.nodes)
        free(self.breakdowns)

    def borrow_tables(self, BeliefState state not None):
        """For a search of the state's own view, with every ingredient, as the state has them."""
        state.check_prepared()
        self.belief_state = None if state.network is None else state

    def compare(self, CardSet cards, bint drops_last_pile):
        """Try these cards alone. The view may differ from that of any belief state, whose judgement
        of the players is kept. With `drops_last_pile`, what is left at the end goes to nobody.
        """
        self.compared, self.drops_last_pile = cards, drops_last_pile

    cdef void meet(self, Posteriors* known) noexcept nogil:
        memset(known, 0, sizeof(Posteriors))

    cdef void learn(self, Posteriors* known, const Record* record, int seat) noexcept nogil:
        learn_round(known, self.network, record, 0, seat)

    cdef void prepare(self) noexcept nogil:
        cdef const Determinizer* lender = (
            NULL if self.belief_state is None else &self.belief_state.determinizer)
        cdef bint is_same = lender != NULL and is_same_view(&lender.turn.view, &self.turn.view)
        prepare_determinizer(
            &self.determinizer, self, self.network, self.turn, self.sources,
            &lender.model if is_same or lender and self.compared else NULL,
            &lender.inference if is_same else NULL)
        if self.pooled.size:  # a further case, with the same choices and the same tree
            self.set_choices(choice_cards(&self.pooled))
        else:
            self.set_choices(self.compared & self.turn.view.hand or (
                distinct(self.turn.view.hand)
                if self.determinizer.model.order_matters or self.breakdowns
                or self.what_ifs is not None
                else distinct_choices(&self.turn.view)))
            self.tree.generation += 1
        self.stats.prior_spread = self.ingredients.prior_spread
        self.stats.is_uncertain = self.turn.view.record.table.ply < PLAYS - 2
        self.measures = self.stats.measure + 1 if self.card_only else MEASURES
        self.batches, self.blocks, self.race = 0, 0, Race((1 << self.stats.size) - 1, False)
        if self.turn.in_match:
            self.win_per_point = win_per_point(self.equity, self.turn)
            self.points_per_merit = 1 / merit(self.win_per_point, 1)

    cdef bint search(self) noexcept nogil:
        cdef int reviewed = choice_for(&self.turn.view, choice_cards(&self.stats), self.played_card)
        cdef int retry_every = RETRY_EVERY if self.card_only or reviewed >= 0 else RETRY_IN_A_HINT
        cdef int every_choice = (1 << self.stats.size) - 1, active, size, batch
        cdef int last_ply = PLAYS if ends_round(self) else self.determinizer.horizon
        if self.card_only and self.stats.size == 1:
            return True
        while True:
            active = self.race.active if self.blocks % retry_every else every_choice
            size = block_size(self, active)
            draw_worlds(&self.determinizer, size, last_ply)
            for batch in range(size):
                load_worlds(&self.determinizer, self.network, batch)
                if self.batches == 0:
                    set_priors(self)
                    if PLAYS - self.determinizer.root.ply > self.ingredients.search_plays:
                        return True
                try_choices(self, active)
                self.batches += 1
            self.blocks += 1
            if self.is_spent() or may_stop_early(self, reviewed):
                return True
            if self.is_slice_over():
                return False

    def are_cases_settled(self):
        cdef int reviewed = choice_for(
            &self.own_turn.view, choice_cards(&self.pooled), self.played_card)
        if self.pooled.iterations < 2 * self.least_worlds * self.pooled.size:
            return False
        if reviewed >= 0:
            return race_for_loss(&self.pooled, reviewed, self.tolerance, CASES_WIDENING).is_settled
        return race_for_best(&self.pooled, self.tolerance).is_settled

    def keep_breakdowns(self):
        """From now on, play every card to the end of the round in every world, and keep count."""
        free(self.breakdowns)
        self.breakdowns = <Breakdown*>calloc(HAND_SIZE, sizeof(Breakdown))
        if self.breakdowns == NULL:
            raise MemoryError

    def breakdown_by_card(self):
        """For each choice, its HoldingSums as a dict, and the weight of each change of `lead`."""
        if self.breakdowns == NULL:
            raise ValueError("no breakdowns were kept")
        return {
            self.stats.cards[choice]: (self.breakdowns[choice].holdings, {
                at - ZERO_BIN: self.breakdowns[choice].outcomes[at]
                for at in range(2 * ZERO_BIN) if self.breakdowns[choice].outcomes[at]
            }) for choice in range(self.stats.size)
        }


cdef inline bint is_same_view(const View* first, const View* second) noexcept nogil:
    return memcmp(first, second, sizeof(View)) == 0


cdef inline bint ends_round(Expert self) noexcept nogil:
    """Whether rollouts go on past the horizon."""
    return self.turn.in_match or self.breakdowns != NULL


cdef int block_size(Expert self, int active) noexcept nogil:
    """In batches: no more than the iterations and the time that are left will cover."""
    cdef double most = (self.max_iterations - self.stats.iterations) // (LANES * count(active))
    cdef double left
    if self.seconds and self.batches:
        left = self.deadline - clock(self.card_only)
        most = min(most, self.batches * left / max(self.seconds - left, 1e-9))
    return <int>max(1.0, min(most, <double>min(max(self.batches // 4, FIRST_BLOCK), MOST_BATCHES)))


cdef bint may_stop_early(Expert self, int reviewed) noexcept nogil:
    """Bring the race up to date. `reviewed` is the choice under review, or -1."""
    cdef double worlds = <double>self.batches * <int>LANES
    if worlds < WORLDS_BEFORE_ELIMINATION:
        return False
    if reviewed >= 0:
        self.race = race_for_loss(&self.stats, reviewed, self.tolerance,
                                  widening_after(worlds, self.least_worlds, self.turn.in_match))
    elif self.ingredients.elimination and self.breakdowns == NULL:
        self.race = race_for_best(&self.stats, self.tolerance or NEGLIGIBLE)
    return self.race.is_settled and (
        self.card_only or self.tolerance and worlds >= self.least_worlds)


cdef inline int slot_of(Expert self, int choice) noexcept nogil:
    return count(self.turn.view.hand & (bit(self.stats.cards[choice]) - 1))


cdef void set_priors(Expert self) noexcept nogil:
    """The policy's score for each choice. Lanes differ only where cards were missed."""
    cdef Scores scores
    cdef int choice, lane
    if self.stats.size == 1:
        return
    score_cards(&self.network.c, &self.determinizer.root, &self.determinizer.model.type_inputs[0],
                &scores)
    for choice in range(self.stats.size):
        for lane in range(LANES):
            self.stats.prior[choice] += scores.by_slot[slot_of(self, choice)][lane]
        self.stats.prior[choice] /= POINT * LANES


cdef void try_choices(Expert self, int active) noexcept nogil:
    """Try the choices whose bits are set in the worlds just loaded, and add to the statistics."""
    cdef long long left = max(1, self.max_iterations - self.stats.iterations)
    cdef int untried = count(active), choice, other, measure, lane
    cdef Random random = seeded(random_bits(&self.turn.random), 0)
    cdef int[4] worlds
    cdef Outcomes[4] outcomes
    for choice in range(self.stats.size):
        worlds[choice] = 0
        if active & (1 << choice):  # the last batch is shared out to meet the limit exactly
            worlds[choice] = <int>min(<long long>LANES, (left + untried - 1) // untried)
            left -= worlds[choice]
            untried -= 1
        if worlds[choice] == 0:
            continue
        try_choice(self, choice, worlds[choice], random, &outcomes[choice])
        self.stats.iterations += worlds[choice]
        if self.breakdowns:
            add_to_breakdown(self, &self.breakdowns[choice], worlds[choice], &outcomes[choice])
        for measure in range(self.measures):
            for other in range(choice + 1):
                for lane in range(min(worlds[other], worlds[choice])):
                    add_sample(
                        &self.stats.moments[measure][other][choice],
                        self.determinizer.weights[lane],
                        outcomes[other].by_measure[measure][lane]
                        - (outcomes[choice].by_measure[measure][lane] if other < choice else 0))


cdef void add_to_breakdown(
    Expert self, Breakdown* breakdown, int worlds, const Outcomes* outcomes
) noexcept nogil:
    cdef const Record* record = &self.turn.view.record
    cdef int lead_now = lead(record.table.points, &record.rules, self.determinizer.side), lane
    cdef CardSet[3] hands
    cdef double weight
    for lane in range(worlds):
        weight = self.determinizer.weights[lane]
        hands_in_lane(&self.determinizer, lane, hands)
        add_world(&breakdown.holdings, hands, WorldSums(
            weight, weight * outcomes.by_measure[<int>POINTS][lane],
            weight * outcomes.by_measure[<int>WIN][lane]))
        breakdown.outcomes[bin_of(outcomes.lead[lane] - lead_now)] += weight


cdef void try_choice(
    Expert self, int choice, int worlds, Random random, Outcomes* outcomes
) noexcept nogil:
    """Play the choice in every lane, and go on to the end.

    For a hint, count how often the next player then takes the pile, or scores a pişti.
    """
    cdef const Determinizer* determinizer = &self.determinizer
    cdef Lanes lanes = determinizer.root
    cdef int[LANES] piles
    cdef Path path
    cdef int lane, them = side_at(&lanes.rules, lanes.ply + 1)
    for lane in range(LANES):
        path.keys[lane] = extend_key(extend_key(0, lanes.ply), choice)  # cases differ in ply
    play_slot(&lanes, slot_of(self, choice))
    if lanes.ply < PLAYS and not self.card_only:
        piles = lanes.pile
        play_next_seat(self, &lanes, &path, &random)
        for lane in range(worlds):
            if piles[lane] and not lanes.pile[lane]:
                self.stats.next_takes[choice] += determinizer.weights[lane]
            if lanes.pistis[them][lane] > determinizer.root.pistis[them][lane]:
                self.stats.next_pisti[choice] += determinizer.weights[lane]
    descend(self, &lanes, &path, random, outcomes)


cdef void play_next_seat(Expert self, Lanes* lanes, Path* path, Random* random) noexcept nogil:
    cdef CardSet[LANES] before
    cdef int lane
    for lane in range(LANES):
        before[lane] = lane_seen(lanes, lane)
    roll_out(&self.determinizer, self.network, lanes, lanes.ply + 1, random)
    for lane in range(LANES):
        path.keys[lane] = extend_key(
            path.keys[lane], kind_of(lowest(lane_seen(lanes, lane) ^ before[lane])))


cdef void descend(
    Expert self, Lanes* lanes, Path* path, Random random, Outcomes* outcomes
) noexcept nogil:
    """Go on to our next node of the tree; or if there is none, roll out and value the end."""
    cdef const Determinizer* determinizer = &self.determinizer
    cdef const Rules* rules = &lanes.rules
    cdef int root_ply = determinizer.root.ply
    cdef int our_turn = lanes.ply + seat_at(rules, root_ply - lanes.ply)
    if (root_ply >= PLAYS - self.ingredients.tree_plays and our_turn < PLAYS
            and deal_start(rules, our_turn) == deal_start(rules, root_ply)
            and hand_size_at(rules, our_turn) > 1):
        while lanes.ply < our_turn:
            play_next_seat(self, lanes, path, &random)
        visit_node(self, lanes, path, random, outcomes)
        return
    roll_out(determinizer, self.network, lanes, determinizer.horizon, &random)
    if self.drops_last_pile and lanes.ply == PLAYS:
        memset(lanes.pile, 0, sizeof(lanes.pile))
        memset(lanes.pile_points, 0, sizeof(lanes.pile_points))
    value_at_horizon(self.network, lanes, determinizer.side, outcomes)
    if not self.card_only:
        split_value(lanes, determinizer.side, outcomes)
    if ends_round(self):
        roll_out(determinizer, self.network, lanes, PLAYS, &random)
        value_at_round_end(determinizer, self.equity, lanes, self.win_per_point, outcomes)


cdef void visit_node(
    Expert self, const Lanes* lanes, const Path* path, Random random, Outcomes* outcomes
) noexcept nogil:
    """Try each of our cards. Each lane passes up the outcome of the card that its node selects."""
    cdef int size = hand_size_at(&lanes.rules, lanes.ply), slot, lane, best, measure
    cdef float[MOST_SLOTS] priors, rewards
    cdef Outcomes[MOST_SLOTS] tried
    cdef Scores scores
    cdef Lanes trial
    cdef Path onward
    cdef Node* node
    cdef float prior_worlds = self.ingredients.tree_prior_worlds
    self.stats.tree_depth = max(self.stats.tree_depth, size - 1)
    score_cards(&self.network.c, lanes, &self.determinizer.model.type_inputs[0], &scores)
    for slot in range(size):
        trial = lanes[0]
        for lane in range(LANES):
            onward.keys[lane] = extend_key(path.keys[lane], slot)
        play_slot(&trial, slot)
        descend(self, &trial, &onward, random, &tried[slot])
    for lane in range(LANES):
        for slot in range(size):
            priors[slot] = prior_worlds * scores.by_slot[slot][lane] / <int>POINT
            rewards[slot] = reward(self, &tried[slot], lane)
        node = find_node(&self.tree, path.keys[lane])
        best = select_slot(node, priors, size)
        back_up(node, rewards, size, self.determinizer.weights[lane])
        if ends_round(self):
            outcomes.lead[lane] = tried[best].lead[lane]
        for measure in range(self.measures):
            outcomes.by_measure[measure][lane] = tried[best].by_measure[measure][lane]


cdef inline float reward(Expert self, const Outcomes* outcomes, int lane) noexcept nogil:
    """A lane's merit, scaled to about points of margin, as the policy's priors are."""
    cdef float points = outcomes.by_measure[<int>POINTS][lane]
    if not self.turn.in_match:
        return points
    return self.points_per_merit * merit(outcomes.by_measure[<int>WIN][lane], points)
