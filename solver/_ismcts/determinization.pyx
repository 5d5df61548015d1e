"""Determinization: drawing worlds, in each of which every unseen card has a place.

A world also gives each other seat one type of player. `draw_worlds` takes the other hands, with
their weight, from `inference.pyx`, and then draws the rest. Every draw is made by
`_worlds/sampler.pyx`, so that it fits the view. `load_worlds` puts sixteen in the lanes.
"""

from libc.string cimport memcpy, memset

from pisti_fast._core.bitboard cimport bit
from pisti_fast._core.random cimport Random
from pisti_fast._core.rules cimport (
    HAND_SIZE, HANDS, PLAYS, Rules, cards_held, deal_length, deal_start, hand_index, hand_size_at,
    seat_at, side_at,
)
from pisti_fast._core.states cimport Record, pending_bottom
from solver._habits.opponent_model cimport model_table
from solver._ismcts.holdings cimport WorldSums, add_world
from solver._ismcts.inference cimport (
    draw_likely_hands, draw_types, set_threshold, tabulate_likelihoods,
)
from solver._policy.lanes cimport load_record, set_forgotten, set_hidden
from solver._policy.player_types cimport CUES, Cue, strangers
from solver._policy.rollout cimport begin_style, by_network, set_habits
from solver._worlds.narrowing cimport narrowing_of
from solver._worlds.sampler cimport (
    draw, prepare_sampler, table_with_missed, world_forgotten, world_hidden,
)

cdef float TEMPERATURE = 0.05  # points: of the softmax by which a seat follows the policy
# Plays. So few turn on exact counts, which the learned value blurs, and cost little to play out.
cdef int SHORT_ENDING = 8


cdef void prepare_determinizer(
    Determinizer* determinizer, Player player, Weights network, Turn* turn, Sources sources,
    const TableModel* judged, const Inference* tables,
) noexcept nogil:
    """The turn must outlive it. `judged` and `tables` are worked out here if they are NULL."""
    cdef const Rules* rules = &turn.view.record.rules
    cdef int ply = turn.view.record.table.ply, seat
    cdef TableModel* model = &determinizer.model
    cdef Sampler* sampler = &determinizer.sampler
    determinizer.turn, determinizer.others = turn, player.others
    determinizer.side = side_at(rules, ply)
    load_record(&determinizer.root, &turn.view.record)
    determinizer.root.viewer = seat_at(rules, ply)
    prepare_sampler(sampler, &turn.view, narrowing_of(player.what_ifs))
    if judged:
        model[0] = judged[0]
    else:
        model_table(
            model, turn.known if sources.history else NULL, network, &turn.view, sources.habits)
        if not sources.type_inputs:
            model.type_inputs[0] = model.type_inputs[1] = strangers(&network.types)
    determinizer.inference.seat_count = 0
    if tables:
        determinizer.inference = tables[0]
    elif sources.inference and not player.ignores_plays:
        tabulate_likelihoods(&determinizer.inference, sampler, network, model)
    set_threshold(&determinizer.inference, sampler, &turn.random)
    if player.others != Others.JUDGED:
        model.type_inputs[0] = model.type_inputs[1] = strangers(&network.types)
        model.order_matters = True
    determinizer.deal_end = deal_start(rules, ply) + deal_length(rules)
    determinizer.horizon = min(<int>PLAYS, deal_start(rules, ply + 1) + deal_length(rules))
    if PLAYS - determinizer.horizon <= SHORT_ENDING:
        determinizer.horizon = PLAYS
    by_network(&determinizer.styles[seat_at(rules, ply)], model.type_inputs[0], TEMPERATURE)
    for seat in range(rules.players):
        by_network(&determinizer.later_styles[seat], strangers(&network.types), TEMPERATURE)


cdef void draw_worlds(Determinizer* determinizer, int batches, int end) noexcept nogil:
    """Only all the batches together are a fair sample; or any part of a single batch."""
    cdef Sampler* sampler = &determinizer.sampler
    cdef Random* random = &determinizer.turn.random
    cdef bint needs_stock = end > determinizer.deal_end or sampler.all_draws < sampler.pool_size
    cdef int draws = sampler.all_draws if needs_stock else sampler.deal_draws, at
    cdef World* world
    determinizer.end = end
    for at in range(batches * LANES):
        world, determinizer.order[at] = &determinizer.drawn[at], at
        world.weight = draw_likely_hands(&determinizer.inference, sampler, random)
        draw_types(&determinizer.inference, sampler, &determinizer.model, random, world.types)
        draw(sampler, random, sampler.hand_draws, draws)
        memcpy(world.cards, sampler.world, PLAYS)
        world.hidden, world.forgotten = world_hidden(sampler), world_forgotten(sampler)
        world.table = table_with_missed(sampler)
    if batches > 1:
        sort_worlds(determinizer, batches * LANES)


cdef void sort_worlds(Determinizer* determinizer, int size) noexcept nogil:
    """Bring together the worlds in which the same seats mind the network's score.

    A batch in which a seat never does is spared the network at its turns. The order is that of a
    Gray code, so that neighbours differ in one seat; the partner, who mostly does, comes last.
    """
    cdef unsigned char[MOST_BATCHES * LANES] keys
    cdef int[3] chairs = [0, 2, 1]
    cdef int[9] starts
    cdef int at, key, place, chair
    memset(starts, 0, sizeof(starts))
    for at in range(size):
        key = 0
        for place in range(3):
            chair = chairs[place]
            key = (2 * key + (key & 1)) ^ (
                chair < determinizer.root.rules.players - 1
                and determinizer.model.by_chair[chair].habits[
                    determinizer.drawn[at].types[chair]][<int>Cue.SCORE] != 0)
        keys[at] = key
        starts[key + 1] += 1
    for key in range(1, 8):
        starts[key] += starts[key - 1]
    for at in range(size):
        determinizer.order[starts[keys[at]]] = at
        starts[keys[at]] += 1


cdef void load_worlds(Determinizer* determinizer, Weights network, int batch) noexcept nogil:
    """Fill `root`, `weights` and `styles`."""
    cdef Lanes* root = &determinizer.root
    cdef TableModel* model = &determinizer.model
    cdef int[PLAYS] rows  # by ply: where in the lanes its card goes
    cdef float[CUES] fixed
    cdef Style* styles[3]
    cdef int lane, ply, index, chair, side, chairs = root.rules.players - 1
    cdef const World* world
    fixed_habits(determinizer.others, fixed)
    for chair in range(chairs):
        ply = root.ply + 1 + chair
        styles[chair] = &determinizer.styles[seat_at(&root.rules, ply)]
        begin_style(styles[chair], model.type_inputs[1] if
                    side_at(&root.rules, ply) == determinizer.side else strangers(&network.types))
    for ply in range(root.ply, determinizer.end):
        index = hand_index(&root.rules, ply)
        rows[ply] = (HAND_SIZE * index + cards_held(&root.rules, root.ply, index)
                     - hand_size_at(&root.rules, ply))
    for lane in range(LANES):
        world = &determinizer.drawn[determinizer.order[LANES * batch + lane]]
        determinizer.weights[lane] = world.weight
        for chair in range(chairs):
            set_habits(styles[chair], lane, &model.by_chair[chair].habits[world.types[chair]][0]
                       if determinizer.others == Others.JUDGED else &fixed[0])
        for ply in range(root.ply, determinizer.end):
            root.cards[rows[ply]][lane] = world.cards[ply]
        set_hidden(root, lane, world.hidden)
        set_forgotten(root, lane, world.forgotten)
        root.top[lane] = world.table.top
        root.pile_points[lane] = world.table.pile_points
        for side in range(root.rules.sides):
            root.points[side][lane] = world.table.points[side]


cdef void fixed_habits(Others player, float* habits) noexcept nogil:
    """A player that the key `others` names, as habits so strong that no noise outweighs them."""
    memset(habits, 0, CUES * sizeof(float))
    if player == Others.POLICY:
        habits[<int>Cue.SCORE], habits[<int>Cue.ORDER] = 6000, -3.5  # ties go to the lowest
        return
    habits[<int>Cue.MATCH], habits[<int>Cue.MATCH_POINTS] = 2000, 100
    habits[<int>Cue.JACK_TAKES], habits[<int>Cue.JACK_THROWN] = 1000, -20_000
    habits[<int>Cue.CARD_POINTS], habits[<int>Cue.ORDER] = -600, -20
    if player == Others.COUNTER:
        habits[<int>Cue.COPIES], habits[<int>Cue.COPIES_BARE] = -400, -1200


cdef CardSet known_cards(const Determinizer* determinizer, int chair) noexcept nogil:
    """The bottom card, if this chair holds it now."""
    cdef const Record* record = &determinizer.turn.view.record
    cdef int ply = record.table.ply, players = record.rules.players
    cdef int first_hand = hand_index(&record.rules, ply) - seat_at(&record.rules, ply)
    if chair < players - 1 and first_hand + seat_at(&record.rules, ply + 1 + chair) == HANDS - 1:
        return pending_bottom(record)
    return 0


cdef void hands_in_lane(const Determinizer* determinizer, int lane, CardSet* hands) noexcept nogil:
    """The other hands of a world, by chair."""
    cdef const Lanes* root = &determinizer.root
    cdef int first = hand_index(&root.rules, root.ply) - seat_at(&root.rules, root.ply)
    cdef int chair, index, slot
    hands[0] = hands[1] = hands[2] = 0
    for chair in range(root.rules.players - 1):
        index = first + seat_at(&root.rules, root.ply + 1 + chair)
        for slot in range(cards_held(&root.rules, root.ply, index)):
            hands[chair] |= bit(root.cards[HAND_SIZE * index + slot][lane])


cdef void sum_holdings(Determinizer* determinizer, int worlds, HoldingSums* sums) noexcept nogil:
    """Draw the hands of so many worlds, and sum their weights by who holds which rank."""
    cdef Sampler* sampler = &determinizer.sampler
    cdef CardSet[3] hands
    cdef float weight
    cdef int chair, at, _
    memset(sums, 0, sizeof(HoldingSums))
    for _ in range(worlds):
        weight = draw_likely_hands(&determinizer.inference, sampler, &determinizer.turn.random)
        for chair in range(3):
            hands[chair] = known_cards(determinizer, chair)
            for at in range(sampler.chair_draws[chair], sampler.chair_draws[chair + 1]):
                hands[chair] |= bit(sampler.pool[at])
        add_world(sums, hands, WorldSums(weight, 0, 0))
