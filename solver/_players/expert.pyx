"""The strongest player: ISMCTS guided by the learned policy, in sixteen worlds at a time.

Worlds are weighted by how well they explain the others' plays. At each of our own decisions every
card is tried in the same worlds on the same random numbers, so that luck cancels. A node passes up
the outcome of the card that it preferred before it saw the world, and so never profits from cards
that it could not see.
"""

cimport cython
from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from pisti_fast._core.bitboard cimport NO_CARD, CardSet, alike, bit, count, distinct, lowest
from pisti_fast._core.random cimport Random, random_bits, seeded
from pisti_fast._core.rules cimport (
    HAND_SIZE, PLAYS, Rules, deal_start, hand_size_at, rivals, seat_at, side_at,
)
from pisti_fast._core.states cimport Record, View
from pisti_fast._core.table cimport Table, lead, majority_lead, margin
from solver._habits.impressions cimport Impressions, Picture, learn_round
from solver._players.census cimport EVEN, Sums, Survey, add_world, outcome_place
from solver._players.evidence cimport (
    LATER, MEASURES, MOST_CARDS, PISTIS, POINTS, WIN, Evidence, add_sample,
)
from solver._players.player cimport Searcher, Turn
from solver._players.prospects cimport match_chance, win_a_point
from solver._players.race cimport in_doubt, still_racing
from solver._players.scene cimport (
    Heeded, Scene, draw_worlds, hands_in_lane, roll_out, set_scene, value_lanes,
)
from solver._players.symmetry cimport distinct_standings, standing_alike
from solver._players.tree cimport TREE_BITS, Decision, Tree, extend_key, find_node
from solver._policy.equity cimport merit
from solver._policy.lanes cimport LANES, Lanes, lane_seen, lane_table, pisti_lead, play_slot
from solver._policy.network cimport POINT, Scores, Weights
from solver._policy.rollout cimport score_cards
from solver._worlds.kinds cimport kind_of

cdef enum:
    LEAST_WORLDS = 128   # before any card is judged to be out of the race
    REVIEW_EVERY = 4     # batches between looks at the race and the clock
    CASES_PATIENCE = 4   # as `patience`, where a sample is a whole case
    STRAGGLER_TURN = 8   # cards out of the race are still tried in one batch of so many
    HINT_STRAGGLER_TURN = 3  # or an unlucky start would stay in a card's value, beyond its interval

cdef double NEGLIGIBLE = 0.02  # points


cdef struct Ingredients:  # see registry.py
    int search_plays
    float prior_spread
    float tree_prior_worlds
    int tree_plays
    bint inference
    bint habits
    bint history
    bint company
    bint racing

cdef struct Outcomes:
    float by_measure[MEASURES][LANES]
    int lead[LANES]  # at the end of the round, in a survey

cdef struct Path:  # how each lane came to where it is
    uint64_t keys[LANES]


@cython.final
cdef class Expert(Searcher):
    """An iteration is one card tried in one world."""

    cdef Weights weights
    cdef Ingredients uses
    cdef Tree tree
    cdef Scene scene
    cdef View view  # the scene's own is gone once a search returns
    cdef int measures  # how many are kept
    cdef float win_a_point
    cdef float points_a_merit
    cdef Survey* surveys  # by choice; NULL unless an analysis asks for them

    def __cinit__(self, Weights weights not None, Ingredients uses):
        self.weights = weights
        self.uses = uses
        self.tree.nodes = <Decision*>calloc(1 << TREE_BITS, sizeof(Decision))
        if self.tree.nodes == NULL:
            raise MemoryError

    def __dealloc__(self):
        free(self.tree.nodes)
        free(self.surveys)

    def begin_survey(self):
        """From now on, play every card to the end of the round in every world, and keep count."""
        free(self.surveys)
        self.surveys = <Survey*>calloc(HAND_SIZE, sizeof(Survey))
        if self.surveys == NULL:
            raise MemoryError

    def survey(self):
        """For each choice, the struct Census as a dict, and the weight of each change of `lead`."""
        if self.surveys == NULL:
            raise ValueError("no survey was begun")
        return {
            self.evidence.cards[choice]: (self.surveys[choice].census, {
                place - EVEN: self.surveys[choice].outcomes[place]
                for place in range(2 * EVEN) if self.surveys[choice].outcomes[place]
            }) for choice in range(self.evidence.size)
        }

    def begin_cases(self, view, needs=None):
        """The iteration that finds the choices counts for nothing."""
        choices = Searcher.begin_cases(self, view, needs)
        self.tree.search += 1
        if self.surveys:
            self.begin_survey()
        return choices

    def are_cases_settled(self):
        cdef int played = choice_like(self, self.played)
        if self.pooled.iterations < 2 * self.least_worlds * self.pooled.size:
            return False
        if played >= 0:
            return in_doubt(&self.pooled, played, self.trifle, CASES_PATIENCE) == 0
        return count(still_racing(&self.pooled, self.trifle)) == 1

    cdef void meet(self, Impressions* known) noexcept nogil:
        memset(known, 0, sizeof(Impressions))

    cdef void learn(self, Impressions* known, const Record* record, int seat) noexcept nogil:
        learn_round(known, self.weights, record, 0, seat)

    cdef void search(self, Turn* turn) noexcept nogil:
        cdef int everyone, racing, batch = 0
        cdef bint is_settled = False
        prepare(self, turn)
        cdef int played = choice_like(self, self.played)
        cdef bint hurries = self.choosing or played >= 0
        cdef int straggler_turn = STRAGGLER_TURN if hurries else HINT_STRAGGLER_TURN
        cdef bint races = self.uses.racing and self.surveys == NULL
        cdef bint ends_round = turn.in_match or self.surveys != NULL
        if self.choosing and self.evidence.size == 1:
            return
        racing = everyone = (1 << self.evidence.size) - 1
        while True:
            draw_worlds(&self.scene, self.weights, PLAYS if ends_round else self.scene.horizon)
            if batch == 0:
                set_priors(self)
                if PLAYS - self.scene.root.ply > self.uses.search_plays:
                    return
            try_cards(self, everyone if batch % straggler_turn == 0 else racing)
            batch += 1
            if self.evidence.iterations >= self.iterations:
                return
            if batch % REVIEW_EVERY == 0:
                if played >= 0 and batch * LANES >= LEAST_WORLDS:
                    racing = in_doubt(&self.evidence, played, self.trifle, patience(self, batch))
                    is_settled = racing == 0
                    racing = racing or everyone
                elif races and batch * LANES >= LEAST_WORLDS:
                    racing = still_racing(&self.evidence, self.trifle or NEGLIGIBLE)
                    is_settled = count(racing) == 1
                if self.spent() or is_settled and (
                        self.choosing or self.trifle and batch * LANES >= self.least_worlds):
                    return


cdef void prepare(Expert self, Turn* turn) noexcept nogil:
    cdef const Picture* picture = &self.scene.picture
    self.view = turn.view
    set_scene(&self.scene, self, self.weights, turn, Heeded(
        self.uses.inference, self.uses.habits, self.uses.history, self.uses.company))
    if self.pooled.size:  # a further case, with the same choices and the same tree
        self.set_choices(choices_of(&self.pooled))
    else:
        self.set_choices(distinct(turn.view.hand) if picture.order_matters or self.surveys
                         else distinct_standings(&turn.view))
        self.tree.search += 1
    self.evidence.measure = WIN if turn.in_match else POINTS
    self.measures = self.evidence.measure + 1 if self.choosing else MEASURES
    self.evidence.may_surprise = turn.view.record.table.ply < PLAYS - 2
    if turn.in_match:
        self.win_a_point = win_a_point(self.equity, turn)
        self.points_a_merit = 1 / merit(self.win_a_point, 1)


cdef inline double patience(Expert self, int batches) noexcept nogil:
    """It grows with the search, as a noisy play costs more to narrow than it is worth.

    That gives a round's plays the least mean interval for their time. A match's rollouts cost more.
    """
    cdef double worlds = <double>batches * <int>LANES
    return (6 if self.scene.turn.in_match else 1) * worlds / (32 * self.least_worlds)


cdef inline CardSet choices_of(const Evidence* evidence) noexcept nogil:
    cdef CardSet choices = 0
    cdef int choice
    for choice in range(evidence.size):
        choices |= bit(evidence.cards[choice])
    return choices


cdef int choice_like(Expert self, int card) noexcept nogil:
    """The choice that stands for this card; -1 for none."""
    cdef CardSet choices = choices_of(&self.evidence), like
    if card == NO_CARD or not self.view.hand & bit(card):
        return -1
    like = choices & alike(card) or choices & standing_alike(&self.view, card)
    return count(choices & (bit(lowest(like)) - 1)) if like else -1


cdef inline int slot_of(Expert self, int choice) noexcept nogil:
    return count(self.scene.turn.view.hand & (bit(self.evidence.cards[choice]) - 1))


cdef void set_priors(Expert self) noexcept nogil:
    cdef Scores scores
    cdef int choice, lane
    self.evidence.prior_spread = self.uses.prior_spread
    if self.evidence.size == 1:
        return
    score_cards(&self.weights.c, &self.scene.root, &self.scene.picture.company[0], &scores)
    for choice in range(self.evidence.size):
        for lane in range(LANES):  # lanes differ only where cards were missed
            self.evidence.prior[choice] += scores.by_slot[slot_of(self, choice)][lane]
        self.evidence.prior[choice] /= POINT * LANES


cdef void try_cards(Expert self, int choices) noexcept nogil:
    """Try the choices whose bits are set in the root's worlds, and note the outcomes."""
    cdef long long left = max(1, self.iterations - self.evidence.iterations)
    cdef int sharers = count(choices), choice, other, measure, lane
    cdef Random random = seeded(random_bits(&self.scene.turn.random), 0)
    cdef int[4] worlds
    cdef Outcomes[4] outcomes
    for choice in range(self.evidence.size):
        worlds[choice] = 0
        if choices & (1 << choice):  # the last batch is shared out to meet the limit exactly
            worlds[choice] = <int>min(<long long>LANES, (left + sharers - 1) // sharers)
            left -= worlds[choice]
            sharers -= 1
        if worlds[choice] == 0:
            continue
        try_card(self, choice, worlds[choice], random, &outcomes[choice])
        self.evidence.iterations += worlds[choice]
        if self.surveys:
            add_to_survey(self, &self.surveys[choice], worlds[choice], &outcomes[choice])
        for measure in range(self.measures):
            for other in range(choice + 1):
                for lane in range(min(worlds[other], worlds[choice])):
                    add_sample(
                        &self.evidence.moments[measure][other][choice], self.scene.weights[lane],
                        outcomes[other].by_measure[measure][lane]
                        - (outcomes[choice].by_measure[measure][lane] if other < choice else 0))


cdef void add_to_survey(
    Expert self, Survey* survey, int worlds, const Outcomes* outcomes
) noexcept nogil:
    cdef const Scene* scene = &self.scene
    cdef int now = lead(self.view.record.table.points, &scene.root.rules, scene.side), lane
    cdef CardSet[3] hands
    cdef double weight
    for lane in range(worlds):
        weight = scene.weights[lane]
        hands_in_lane(scene, lane, hands)
        add_world(&survey.census, hands, Sums(
            weight, weight * outcomes.by_measure[<int>POINTS][lane],
            weight * outcomes.by_measure[<int>WIN][lane]))
        survey.outcomes[outcome_place(outcomes.lead[lane] - now)] += weight


cdef void try_card(
    Expert self, int choice, int worlds, Random random, Outcomes* outcomes
) noexcept nogil:
    cdef Lanes lanes = self.scene.root
    cdef int[LANES] piles
    cdef Path path
    cdef int lane, them = side_at(&lanes.rules, lanes.ply + 1)
    for lane in range(LANES):
        path.keys[lane] = extend_key(lanes.ply, choice)
    play_slot(&lanes, slot_of(self, choice))
    if lanes.ply < PLAYS and not self.choosing:
        piles = lanes.pile
        play_one(self, &lanes, &path, &random)
        for lane in range(worlds):
            if piles[lane] and not lanes.pile[lane]:
                self.evidence.next_takes[choice] += self.scene.weights[lane]
            if lanes.pistis[them][lane] > self.scene.root.pistis[them][lane]:
                self.evidence.next_pisti[choice] += self.scene.weights[lane]
    play_on(self, &lanes, &path, random, outcomes)


cdef void play_one(Expert self, Lanes* lanes, Path* path, Random* random) noexcept nogil:
    cdef CardSet[LANES] before
    cdef int lane
    for lane in range(LANES):
        before[lane] = lane_seen(lanes, lane)
    roll_out(&self.scene, self.weights, lanes, lanes.ply + 1, random)
    for lane in range(LANES):
        path.keys[lane] = extend_key(
            path.keys[lane], kind_of(lowest(lane_seen(lanes, lane) ^ before[lane])))


cdef void play_on(
    Expert self, Lanes* lanes, Path* path, Random random, Outcomes* outcomes
) noexcept nogil:
    """Go on to our next decision in the tree, or else to the horizon."""
    cdef const Rules* rules = &lanes.rules
    cdef int our_turn = lanes.ply + seat_at(rules, self.scene.root.ply - lanes.ply)
    if (self.scene.root.ply >= PLAYS - self.uses.tree_plays and our_turn < PLAYS
            and deal_start(rules, our_turn) == deal_start(rules, self.scene.root.ply)
            and hand_size_at(rules, our_turn) > 1):
        while lanes.ply < our_turn:
            play_one(self, lanes, path, &random)
        decide(self, lanes, path, random, outcomes)
        return
    roll_out(&self.scene, self.weights, lanes, self.scene.horizon, &random)
    judge(self, lanes, &random, outcomes)


cdef inline float worth(Expert self, const Outcomes* outcomes, int lane) noexcept nogil:
    """A lane's merit, on about the scale of a margin, as the policy's scores are."""
    cdef float points = outcomes.by_measure[<int>POINTS][lane]
    if not self.scene.turn.in_match:
        return points
    return self.points_a_merit * merit(outcomes.by_measure[<int>WIN][lane], points)


cdef void decide(
    Expert self, const Lanes* lanes, const Path* path, Random random, Outcomes* outcomes
) noexcept nogil:
    cdef int size = hand_size_at(&lanes.rules, lanes.ply)
    cdef float total, best_total = 0
    cdef Outcomes[3] tried
    cdef Scores scores
    cdef Lanes trial
    cdef Path onward
    cdef Decision* node
    cdef int slot, lane, best, kept
    self.evidence.has_tree = True
    score_cards(&self.weights.c, lanes, &self.scene.picture.company[0], &scores)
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
            total = self.uses.tree_prior_worlds * scores.by_slot[slot][lane] / <int>POINT
            if node != NULL:
                total += node.totals[slot]
                node.totals[slot] += self.scene.weights[lane] * (
                    worth(self, &tried[slot], lane) - worth(self, &tried[0], lane))
            if slot == 0 or total > best_total:
                best, best_total = slot, total
        outcomes.lead[lane] = tried[best].lead[lane]
        for kept in range(self.measures):
            outcomes.by_measure[kept][lane] = tried[best].by_measure[kept][lane]


cdef void itemise(Expert self, const Lanes* lanes, Outcomes* outcomes) noexcept nogil:
    cdef int ours = self.scene.side, lane
    cdef float others = rivals(&lanes.rules)
    cdef Table table
    for lane in range(LANES):
        table = lane_table(lanes, lane)
        outcomes.by_measure[<int>WIN][lane] = 0
        outcomes.by_measure[<int>PISTIS][lane] = pisti_lead(lanes, lane, ours) / others
        outcomes.by_measure[<int>MOST_CARDS][lane] = (
            lanes.ply == PLAYS) * majority_lead(&table, &lanes.rules, ours) / others
        outcomes.by_measure[<int>LATER][lane] = (
            outcomes.by_measure[<int>POINTS][lane] - margin(&table, &lanes.rules, ours))


cdef void judge(Expert self, Lanes* lanes, Random* random, Outcomes* outcomes) noexcept nogil:
    cdef float* points = outcomes.by_measure[<int>POINTS]
    cdef Table table
    cdef int ours = self.scene.side, lane
    value_lanes(&self.scene, self.weights, lanes, points)
    if not self.choosing:
        itemise(self, lanes, outcomes)
    if not (self.scene.turn.in_match or self.surveys):
        return
    roll_out(&self.scene, self.weights, lanes, PLAYS, random)
    for lane in range(LANES):
        table = lane_table(lanes, lane)
        outcomes.lead[lane] = lead(table.points, &lanes.rules, ours)
        if self.scene.turn.in_match:  # less the luck of the later deals, which is most of the noise
            outcomes.by_measure[<int>WIN][lane] = (
                match_chance(self.equity, self.scene.turn, &table, ours)
                - self.win_a_point * (margin(&table, &lanes.rules, ours) - points[lane]))
