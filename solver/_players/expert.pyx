"""The strongest player: ISMCTS guided by the learned policy, in sixteen worlds at a time.

Worlds are weighted by how well they explain the others' plays. At each of our own decisions every
card is tried in the same worlds on the same random numbers, so that luck cancels. A node passes up
the outcome of the card that it preferred before it saw the world, and so never profits from cards
that it could not see.
"""

cimport cython
from libc.math cimport sqrt
from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from pisti_fast._core.bitboard cimport CardSet, bit, count, distinct, lowest
from pisti_fast._core.random cimport Random, random_bits, seeded
from pisti_fast._core.rules cimport (
    HAND_SIZE, PLAYS, Rules, cards_held, deal_length, deal_start, hand_index, hand_size_at, seat_at,
    side_at,
)
from pisti_fast._core.states cimport Record
from pisti_fast._core.table cimport Table, margin
from solver._habits.choices cimport kind_of
from solver._habits.impressions cimport Impressions, Picture, learn_round, picture_table
from solver._players.evidence cimport (
    POINTS, WIN, Estimate, add_sample, best_choice, estimate, gap_variance,
)
from solver._players.inference cimport Inference, draw_likely_hands, draw_sorts, weigh_holdings
from solver._players.player cimport Searcher, Turn
from solver._players.prospects cimport allowance_for, match_chance, win_a_point
from solver._players.symmetry cimport distinct_standings
from solver._players.tree cimport TREE_BITS, Decision, Tree, extend_key, find_node
from solver._policy.lanes cimport (
    LANES, Lanes, lane_seen, lane_table, load_record, play_slot, set_hidden,
)
from solver._policy.network cimport POINT, Scores, Weights
from solver._policy.rollout cimport (
    Style, begin_style, by_network, lane_value, play_until, score_cards, set_habits,
)
from solver._policy.sorts cimport strangers
from solver._worlds.sampler cimport Sampler, draw, prepare_sampler, table_with_missed, world_hidden

cdef enum:
    LEAST_WORLDS = 128   # before any card is judged to be out of the race
    REVIEW_EVERY = 4     # batches between looks at the race and the clock
    STRAGGLER_TURN = 8   # cards out of the race are still tried in one batch of so many
    HINT_STRAGGLER_TURN = 3  # or an unlucky start would stay in a card's value, beyond its interval
    POINTS_A_WIN = 100   # puts the chance of winning on about the scale of a margin

cdef double CLEAR_Z = 3.0      # standard errors behind, to be out of the race
cdef double NEGLIGIBLE = 0.02  # points
cdef float OWN_TEMPERATURE = 0.05


cdef struct Ingredients:  # see registry.py
    int search_plays
    float own_temperature
    float sharpness
    float clear_z
    float negligible
    int extra_deals
    float prior_spread
    float tree_prior_worlds
    int tree_plays
    bint inference
    bint habits
    bint history
    bint company
    bint learned_value
    bint racing

cdef struct Outcomes:
    float by_measure[2][LANES]

cdef struct Path:  # how each lane came to where it is
    uint64_t keys[LANES]


@cython.final
cdef class Expert(Searcher):
    """An iteration is one card tried in one world."""

    cdef Weights weights
    cdef Ingredients uses
    cdef Tree tree
    cdef Sampler sampler
    cdef Inference inference
    cdef Picture picture
    cdef Turn* turn
    cdef Lanes root
    cdef float[LANES] world_weights
    cdef int horizon  # the ply at which rollouts are valued
    cdef int end      # and at which they stop: a match needs both teams' totals
    cdef float allowance  # see `allowance_for`
    cdef float win_a_point
    cdef int team
    cdef Style[4] styles  # by seat, for the worlds in hand

    def __cinit__(self, Weights weights not None, Ingredients uses):
        self.weights = weights
        self.uses = uses
        self.tree.nodes = <Decision*>calloc(1 << TREE_BITS, sizeof(Decision))
        if self.tree.nodes == NULL:
            raise MemoryError

    def __dealloc__(self):
        free(self.tree.nodes)

    cdef void meet(self, Impressions* known) noexcept nogil:
        memset(known, 0, sizeof(Impressions))

    cdef void learn(self, Impressions* known, const Record* record, int seat) noexcept nogil:
        learn_round(known, self.weights, record, 0, seat)

    cdef void search(self, Turn* turn) noexcept nogil:
        cdef int everyone, racing, batch = 0
        cdef int straggler_turn = STRAGGLER_TURN if self.choosing else HINT_STRAGGLER_TURN
        prepare(self, turn)
        if self.choosing and self.evidence.size == 1:
            return
        racing = everyone = (1 << self.evidence.size) - 1
        while True:
            draw_worlds(self)
            if batch == 0:
                set_priors(self)
                if PLAYS - self.root.ply > self.uses.search_plays:
                    return
            try_cards(self, everyone if batch % straggler_turn == 0 else racing)
            batch += 1
            if self.evidence.iterations >= self.iterations:
                return
            if batch % REVIEW_EVERY == 0:
                if self.uses.racing and batch * LANES >= LEAST_WORLDS:
                    racing = still_racing(self)
                if self.spent() or (self.choosing and count(racing) == 1):
                    return


cdef void prepare(Expert self, Turn* turn) noexcept nogil:
    cdef const Rules* rules = &turn.view.record.rules
    cdef int ply = turn.view.record.table.ply, sort
    picture_table(&self.picture, turn.known if self.uses.history else NULL, self.weights,
                  &turn.view, self.uses.habits)
    self.set_choices(
        distinct(turn.view.hand) if self.picture.order_matters else distinct_standings(&turn.view))
    self.evidence.measure = WIN if turn.in_match else POINTS
    self.turn = turn
    self.team = side_at(rules, ply)
    self.tree.search += 1
    load_record(&self.root, &turn.view.record)
    prepare_sampler(&self.sampler, &turn.view)
    self.horizon = PLAYS
    # The learned value would take forgotten cards for stock.
    if self.uses.learned_value and self.sampler.all_draws == self.sampler.pool_size:
        self.horizon = min(<int>PLAYS, deal_start(rules, ply + 1) + (1 + self.uses.extra_deals) * deal_length(rules))
    self.end = PLAYS if turn.in_match else self.horizon
    if not self.uses.company:
        self.picture.company[0] = self.picture.company[1] = strangers(&self.weights.sorts)
    by_network(&self.styles[seat_at(rules, ply)], self.picture.company[0], self.uses.own_temperature)
    self.allowance = allowance_for(&self.picture, rules, ply, self.horizon)
    if turn.in_match:
        self.win_a_point = win_a_point(self.equity, turn, self.picture.edge)
    self.inference.witness_count = 0
    if self.uses.inference:
        weigh_holdings(&self.inference, &self.sampler, self.weights, &self.picture, &turn.random)
    for ply in range(rules.players - 1):
        for sort in range(8):
            self.picture.by_chair[ply].habits[sort][0] *= self.uses.sharpness


cdef void draw_worlds(Expert self) noexcept nogil:
    """Fill the root's lanes with fresh worlds."""
    cdef Sampler* sampler = &self.sampler
    cdef Lanes* root = &self.root
    cdef int deal_end = deal_start(&root.rules, root.ply) + deal_length(&root.rules)
    cdef int draws = sampler.deal_draws if self.end == deal_end else sampler.all_draws
    cdef int[PLAYS] rows
    cdef int[3] sorts
    cdef Style* styles[3]
    cdef int lane, ply, index, chair, others = root.rules.players - 1
    cdef Table table
    for chair in range(others):
        ply = root.ply + 1 + chair
        styles[chair] = &self.styles[seat_at(&root.rules, ply)]
        begin_style(styles[chair], self.picture.company[1] if side_at(&root.rules, ply) == self.team
                    else strangers(&self.weights.sorts))
    for ply in range(root.ply, self.end):
        index = hand_index(&root.rules, ply)
        rows[ply] = (HAND_SIZE * index + cards_held(&root.rules, root.ply, index)
                     - hand_size_at(&root.rules, ply))
    for lane in range(LANES):
        self.world_weights[lane] = draw_likely_hands(&self.inference, sampler, &self.turn.random)
        draw_sorts(&self.inference, sampler, &self.picture, &self.turn.random, sorts)
        for chair in range(others):
            set_habits(styles[chair], lane, self.picture.by_chair[chair].habits[sorts[chair]])
        draw(sampler, &self.turn.random, sampler.hand_draws, draws)
        for ply in range(root.ply, self.end):
            root.cards[rows[ply]][lane] = sampler.world[ply]
        set_hidden(root, lane, world_hidden(sampler))
        table = table_with_missed(sampler)
        root.top[lane] = table.top
        root.pile_points[lane] = table.pile_points
        root.points[0][lane] = table.points[0]
        root.points[1][lane] = table.points[1]


cdef inline int slot_of(Expert self, int choice) noexcept nogil:
    return count(self.turn.view.hand & (bit(self.evidence.cards[choice]) - 1))


cdef void set_priors(Expert self) noexcept nogil:
    cdef Scores scores
    cdef int choice, lane
    self.evidence.prior_spread = self.uses.prior_spread
    if self.evidence.size == 1:
        return
    score_cards(&self.weights.c, &self.root, &self.picture.company[0], &scores)
    for choice in range(self.evidence.size):
        for lane in range(LANES):  # lanes differ only where cards were missed
            self.evidence.prior[choice] += scores.by_slot[slot_of(self, choice)][lane]
        self.evidence.prior[choice] /= POINT * LANES


cdef int still_racing(Expert self) noexcept nogil:
    """One bit for each choice that may yet prove better than the best by more than a trifle."""
    cdef int measure = self.evidence.measure, best = best_choice(&self.evidence), racing = 1 << best
    cdef double trifle = self.uses.negligible / (POINTS_A_WIN if measure == WIN else 1), error
    cdef Estimate[4] estimates
    cdef int choice
    estimate(&self.evidence, measure, estimates)
    for choice in range(self.evidence.size):
        error = sqrt(gap_variance(&self.evidence, measure, best, choice))
        if estimates[choice].gap + self.uses.clear_z * error > estimates[best].gap + trifle:
            racing |= 1 << choice
    return racing


cdef void try_cards(Expert self, int choices) noexcept nogil:
    """Try the choices whose bits are set in the root's worlds, and note the outcomes."""
    cdef long long left = max(1, self.iterations - self.evidence.iterations)
    cdef int rivals = count(choices), choice, other, measure, lane
    cdef Random random = seeded(random_bits(&self.turn.random), 0)
    cdef int[4] worlds
    cdef Outcomes[4] outcomes
    for choice in range(self.evidence.size):
        worlds[choice] = 0
        if choices & (1 << choice):  # the last batch is shared out to meet the limit exactly
            worlds[choice] = <int>min(<long long>LANES, (left + rivals - 1) // rivals)
            left -= worlds[choice]
            rivals -= 1
        if worlds[choice] == 0:
            continue
        try_card(self, choice, worlds[choice], random, &outcomes[choice])
        self.evidence.iterations += worlds[choice]
        for measure in range(self.evidence.measure + 1):
            for other in range(choice + 1):
                for lane in range(min(worlds[other], worlds[choice])):
                    add_sample(
                        &self.evidence.moments[measure][other][choice], self.world_weights[lane],
                        outcomes[other].by_measure[measure][lane]
                        - (outcomes[choice].by_measure[measure][lane] if other < choice else 0))


cdef void try_card(
    Expert self, int choice, int worlds, Random random, Outcomes* outcomes
) noexcept nogil:
    cdef Lanes lanes = self.root
    cdef int[LANES] piles
    cdef Path path
    cdef int lane, them = self.team ^ 1
    for lane in range(LANES):
        path.keys[lane] = extend_key(0, choice)
    play_slot(&lanes, slot_of(self, choice))
    if lanes.ply < PLAYS and not self.choosing:
        piles = lanes.pile
        play_one(self, &lanes, &path, &random)
        for lane in range(worlds):
            if piles[lane] and not lanes.pile[lane]:
                self.evidence.next_takes[choice] += self.world_weights[lane]
            if lanes.pistis[them][lane] > self.root.pistis[them][lane]:
                self.evidence.next_pisti[choice] += self.world_weights[lane]
    play_on(self, &lanes, &path, random, outcomes)


cdef void play_one(Expert self, Lanes* lanes, Path* path, Random* random) noexcept nogil:
    cdef CardSet[LANES] before
    cdef int lane
    for lane in range(LANES):
        before[lane] = lane_seen(lanes, lane)
    play_until(&self.weights.c, lanes, lanes.ply + 1, self.styles, random)
    for lane in range(LANES):
        path.keys[lane] = extend_key(
            path.keys[lane], kind_of(lowest(lane_seen(lanes, lane) ^ before[lane])))


cdef void play_on(
    Expert self, Lanes* lanes, Path* path, Random random, Outcomes* outcomes
) noexcept nogil:
    """Go on to our next decision in the tree, or else to the horizon."""
    cdef const Rules* rules = &lanes.rules
    cdef int our_turn = lanes.ply + seat_at(rules, self.root.ply - lanes.ply)
    if (self.root.ply >= PLAYS - self.uses.tree_plays and our_turn < PLAYS
            and deal_start(rules, our_turn) == deal_start(rules, self.root.ply)
            and hand_size_at(rules, our_turn) > 1):
        while lanes.ply < our_turn:
            play_one(self, lanes, path, &random)
        decide(self, lanes, path, random, outcomes)
        return
    play_until(&self.weights.c, lanes, self.horizon, self.styles, &random)
    judge(self, lanes, &random, outcomes)


cdef void decide(
    Expert self, const Lanes* lanes, const Path* path, Random random, Outcomes* outcomes
) noexcept nogil:
    cdef int size = hand_size_at(&lanes.rules, lanes.ply), measure = self.evidence.measure
    cdef float scale = POINTS_A_WIN if measure == WIN else 1, merit, best_merit = 0
    cdef Outcomes[3] tried
    cdef Scores scores
    cdef Lanes trial
    cdef Path onward
    cdef Decision* node
    cdef int slot, lane, best
    score_cards(&self.weights.c, lanes, &self.picture.company[0], &scores)
    for slot in range(size):
        trial = lanes[0]
        for lane in range(LANES):
            onward.keys[lane] = extend_key(path.keys[lane], slot)
        play_slot(&trial, slot)
        play_on(self, &trial, &onward, random, &tried[slot])
    for lane in range(LANES):
        node = find_node(&self.tree, path.keys[lane])
        best = 0
        for slot in range(size):
            merit = self.uses.tree_prior_worlds * scores.by_slot[slot][lane] / <int>POINT
            if node != NULL:
                merit += node.totals[slot]
                node.totals[slot] += scale * self.world_weights[lane] * (
                    tried[slot].by_measure[measure][lane] - tried[0].by_measure[measure][lane])
            if slot == 0 or merit > best_merit:
                best, best_merit = slot, merit
        outcomes.by_measure[<int>POINTS][lane] = tried[best].by_measure[<int>POINTS][lane]
        outcomes.by_measure[measure][lane] = tried[best].by_measure[measure][lane]


cdef void judge(Expert self, Lanes* lanes, Random* random, Outcomes* outcomes) noexcept nogil:
    cdef float* points = outcomes.by_measure[<int>POINTS]
    cdef float to_our_points = (-1.0 if self.team else 1.0) / <int>POINT
    cdef Table table
    cdef int lane
    for lane in range(LANES):
        points[lane] = lane_value(&self.weights.c, lanes, lane) * to_our_points + self.allowance
    if not self.turn.in_match:
        return
    play_until(&self.weights.c, lanes, PLAYS, self.styles, random)
    for lane in range(LANES):  # less the luck of the later deals, which is most of the noise
        table = lane_table(lanes, lane)
        outcomes.by_measure[<int>WIN][lane] = (
            match_chance(self.equity, self.turn, &table, self.picture.edge)
            - self.win_a_point * (margin(&table, self.team) - points[lane]))
