"""Where no exact walk is to be had: every card played to the end in the same likely worlds."""

from libc.string cimport memset

from pisti_fast._core.bitboard cimport CardSet, bit, list_cards
from pisti_fast._core.random cimport Random, random_bits, seeded
from pisti_fast._core.rules cimport HAND_SIZE, PLAYS, Rules, cards_held, hand_index, seat_at
from pisti_fast._core.table cimport Table, lead, margin
from solver._endings.ledger cimport Ledger, add_outcome, outcomes_of
from solver._players.census cimport Census, Sums, add_world
from solver._players.observer cimport Observer
from solver._players.prospects cimport match_chance, win_a_point
from solver._players.scene cimport Scene, draw_worlds, value_lanes
from solver._policy.lanes cimport LANES, Lanes, lane_table, play_slot
from solver._policy.rollout cimport play_until


cdef void other_hands(const Lanes* root, int lane, CardSet* hands) noexcept nogil:
    cdef int first = hand_index(&root.rules, root.ply) - seat_at(&root.rules, root.ply)
    cdef int chair, index, slot
    hands[0] = hands[1] = hands[2] = 0
    for chair in range(root.rules.players - 1):
        index = first + seat_at(&root.rules, root.ply + 1 + chair)
        for slot in range(cards_held(&root.rules, root.ply, index)):
            hands[chair] |= bit(root.cards[HAND_SIZE * index + slot][lane])


cdef void try_slot(
    Observer observer, int slot, Random random, Census* census, Ledger* ledger
) noexcept nogil:
    cdef const Scene* scene = &observer.scene
    cdef Lanes lanes = scene.root
    cdef float edge = scene.picture.edge, win = 0, slope = 0, weight
    cdef float[LANES] points
    cdef CardSet[3] hands
    cdef Table table
    cdef const Rules* rules = &scene.root.rules
    cdef int ours = scene.side, lane
    cdef int now = lead(scene.turn.view.record.table.points, rules, ours)
    play_slot(&lanes, slot)
    play_until(&observer.weights.c, &lanes, scene.horizon, scene.styles, &random)
    value_lanes(scene, observer.weights, &lanes, points)
    play_until(&observer.weights.c, &lanes, PLAYS, scene.styles, &random)
    if scene.turn.in_match:
        slope = win_a_point(observer.equity, scene.turn, edge)
    for lane in range(LANES):
        table, weight = lane_table(&lanes, lane), scene.weights[lane]
        if scene.turn.in_match:
            win = match_chance(observer.equity, scene.turn, &table, ours, edge) - slope * (
                margin(&table, rules, ours) - points[lane])
        other_hands(&scene.root, lane, hands)
        add_world(census, hands, Sums(weight, weight * points[lane], weight * win))
        add_outcome(ledger, lead(table.points, rules, ours) - now, weight)


def survey(Observer observer not None, int worlds):
    """For each card in hand, the struct Census as a dict, and the chance of each final lead."""
    cdef Scene* scene = &observer.scene
    cdef unsigned char[HAND_SIZE] hand
    cdef int size = list_cards(observer.turn.view.hand, hand), slot, _
    cdef Census[HAND_SIZE] censuses
    cdef Ledger[HAND_SIZE] ledgers
    cdef Random random
    observer.check_looked()
    if observer.weights is None:
        raise ValueError("no network")
    memset(censuses, 0, sizeof(censuses))
    memset(ledgers, 0, sizeof(ledgers))
    with nogil:
        for _ in range(max(1, worlds // LANES)):
            draw_worlds(scene, observer.weights, PLAYS)
            random = seeded(random_bits(&scene.turn.random), 0)
            for slot in range(size):
                try_slot(observer, slot, random, &censuses[slot], &ledgers[slot])
    now = lead(observer.turn.view.record.table.points, &scene.root.rules, scene.side)
    return {
        hand[slot]: (censuses[slot], outcomes_of(&ledgers[slot], now, censuses[slot].all.weight))
        for slot in range(size)
    }
