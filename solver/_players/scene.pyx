"""Imagining a turn: who the others are, and what they hold."""

from libc.string cimport memset

from pisti_fast._core.bitboard cimport bit
from pisti_fast._core.rules cimport (
    HAND_SIZE, HANDS, PLAYS, Rules, cards_held, deal_length, deal_start, hand_index, hand_size_at,
    seat_at, side_at,
)
from pisti_fast._core.states cimport Record, pending_bottom
from pisti_fast._core.table cimport Table, margin
from solver._habits.impressions cimport picture_table
from solver._players.census cimport Sums, add_world
from solver._players.inference cimport draw_likely_hands, draw_sorts, weigh_holdings
from solver._policy.lanes cimport lane_table, load_record, set_hidden
from solver._policy.network cimport POINT
from solver._policy.rollout cimport begin_style, by_network, lane_value, play_until, set_habits
from solver._policy.sorts cimport CUES, Cue, strangers
from solver._worlds.narrowing cimport narrowing_of
from solver._worlds.sampler cimport draw, prepare_sampler, table_with_missed, world_hidden

cdef float OWN_TEMPERATURE = 0.05


cdef void firm_habits(Others player, float* habits) noexcept nogil:
    """A player of rules, as habits so strong that no draw can outweigh them."""
    memset(habits, 0, CUES * sizeof(float))
    if player == Others.POLICY:
        habits[<int>Cue.SCORE], habits[<int>Cue.ORDER] = 6000, -3.5  # ties go to the lowest
        return
    habits[<int>Cue.MATCH], habits[<int>Cue.MATCH_POINTS] = 2000, 100
    habits[<int>Cue.JACK_TAKES], habits[<int>Cue.JACK_THROWN] = 1000, -20_000
    habits[<int>Cue.CARD_POINTS], habits[<int>Cue.ORDER] = -600, -20
    if player == Others.COUNTER:
        habits[<int>Cue.COPIES], habits[<int>Cue.COPIES_BARE] = -400, -1200


cdef void set_scene(
    Scene* scene, Player player, Weights weights, Turn* turn, Heeded heeded
) noexcept nogil:
    """The turn must outlive the scene."""
    cdef const Rules* rules = &turn.view.record.rules
    cdef int ply = turn.view.record.table.ply, seat
    cdef Picture* picture = &scene.picture
    scene.turn, scene.others, scene.side = turn, player.others, side_at(rules, ply)
    picture_table(picture, turn.known if heeded.history else NULL, weights, &turn.view,
                  heeded.habits)
    if not heeded.company:
        picture.company[0] = picture.company[1] = strangers(&weights.sorts)
    load_record(&scene.root, &turn.view.record)
    prepare_sampler(&scene.sampler, &turn.view, narrowing_of(player.what_ifs))
    scene.inference.witness_count = 0
    if heeded.inference and not player.ignores_plays:
        weigh_holdings(&scene.inference, &scene.sampler, weights, picture, &turn.random)
    if scene.others != Others.JUDGED:
        picture.company[0] = picture.company[1] = strangers(&weights.sorts)
        picture.order_matters = True
    scene.deal_end = deal_start(rules, ply) + deal_length(rules)
    scene.horizon = PLAYS
    # The learned value would take forgotten cards for stock.
    if scene.sampler.all_draws == scene.sampler.pool_size:
        scene.horizon = min(<int>PLAYS, deal_start(rules, ply + 1) + deal_length(rules))
    by_network(&scene.styles[seat_at(rules, ply)], picture.company[0], OWN_TEMPERATURE)
    for seat in range(rules.players):
        by_network(&scene.equals[seat], strangers(&weights.sorts), OWN_TEMPERATURE)


cdef void draw_worlds(Scene* scene, Weights weights, int end) noexcept nogil:
    cdef Sampler* sampler = &scene.sampler
    cdef Lanes* root = &scene.root
    cdef int draws = sampler.deal_draws if end == scene.deal_end else sampler.all_draws
    cdef int[PLAYS] rows
    cdef int[3] sorts
    cdef float[CUES] firm
    cdef Style* styles[3]
    cdef int lane, ply, index, chair, side, others = root.rules.players - 1
    cdef Table table
    firm_habits(scene.others, firm)
    for chair in range(others):
        ply = root.ply + 1 + chair
        styles[chair] = &scene.styles[seat_at(&root.rules, ply)]
        begin_style(styles[chair], scene.picture.company[1]
                    if side_at(&root.rules, ply) == scene.side else strangers(&weights.sorts))
    for ply in range(root.ply, end):
        index = hand_index(&root.rules, ply)
        rows[ply] = (HAND_SIZE * index + cards_held(&root.rules, root.ply, index)
                     - hand_size_at(&root.rules, ply))
    for lane in range(LANES):
        scene.weights[lane] = draw_likely_hands(&scene.inference, sampler, &scene.turn.random)
        draw_sorts(&scene.inference, sampler, &scene.picture, &scene.turn.random, sorts)
        for chair in range(others):
            set_habits(styles[chair], lane, &scene.picture.by_chair[chair].habits[sorts[chair]][0]
                       if scene.others == Others.JUDGED else &firm[0])
        draw(sampler, &scene.turn.random, sampler.hand_draws, draws)
        for ply in range(root.ply, end):
            root.cards[rows[ply]][lane] = sampler.world[ply]
        set_hidden(root, lane, world_hidden(sampler))
        table = table_with_missed(sampler)
        root.top[lane] = table.top
        root.pile_points[lane] = table.pile_points
        for side in range(root.rules.sides):
            root.points[side][lane] = table.points[side]


cdef void roll_out(
    const Scene* scene, Weights weights, Lanes* lanes, int end, Random* random
) noexcept nogil:
    """The others play this deal as they have been judged. Later deals are between equals."""
    play_until(&weights.c, lanes, min(end, scene.deal_end), scene.styles, random)
    play_until(&weights.c, lanes, end, scene.equals, random)


cdef void value_lanes(
    const Scene* scene, Weights weights, const Lanes* lanes, float* points
) noexcept nogil:
    cdef Table table
    cdef int lane
    for lane in range(LANES):
        if lanes.ply == PLAYS:  # thirds of a point are no whole number of 256ths
            table = lane_table(lanes, lane)
            points[lane] = margin(&table, &lanes.rules, scene.side)
        else:
            points[lane] = lane_value(&weights.c, lanes, lane, scene.side) / <float>POINT


cdef CardSet known_cards(const Scene* scene, int chair) noexcept nogil:
    """The bottom card, if this chair holds it now."""
    cdef const Record* record = &scene.turn.view.record
    cdef int ply = record.table.ply, players = record.rules.players
    cdef int first_hand = hand_index(&record.rules, ply) - seat_at(&record.rules, ply)
    if chair < players - 1 and first_hand + seat_at(&record.rules, ply + 1 + chair) == HANDS - 1:
        return pending_bottom(record)
    return 0


cdef void hands_in_lane(const Scene* scene, int lane, CardSet* hands) noexcept nogil:
    cdef const Lanes* root = &scene.root
    cdef int first = hand_index(&root.rules, root.ply) - seat_at(&root.rules, root.ply)
    cdef int chair, index, slot
    hands[0] = hands[1] = hands[2] = 0
    for chair in range(root.rules.players - 1):
        index = first + seat_at(&root.rules, root.ply + 1 + chair)
        for slot in range(cards_held(&root.rules, root.ply, index)):
            hands[chair] |= bit(root.cards[HAND_SIZE * index + slot][lane])


cdef void take_census(Scene* scene, int worlds, Census* census) noexcept nogil:
    """Who holds which ranks in so many likely worlds, with weights alone."""
    cdef Sampler* sampler = &scene.sampler
    cdef CardSet[3] hands
    cdef float weight
    cdef int chair, at, _
    memset(census, 0, sizeof(Census))
    for _ in range(worlds):
        weight = draw_likely_hands(&scene.inference, sampler, &scene.turn.random)
        for chair in range(3):
            hands[chair] = known_cards(scene, chair)
            for at in range(sampler.chair_draws[chair], sampler.chair_draws[chair + 1]):
                hands[chair] |= bit(sampler.pool[at])
        add_world(census, hands, Sums(weight, 0, 0))
