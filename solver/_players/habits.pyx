"""Judging the others by the finished deals, whose hands everybody now knows."""

from libc.math cimport exp

from pisti_fast._core.rules cimport (
    CENTRE, HAND_SIZE, Rules, deal_start, hand_index, hand_size_at, seat_at, side_at,
)
from pisti_fast._core.states cimport Record, View, played_at, start_record
from solver._policy.lanes cimport LANES, Lanes, hand_row, load_before_trail, observe_all, set_hidden
from solver._policy.network cimport POINT, Network, Scores
from solver._policy.rollout cimport Styles, score_cards, set_style


cdef void assume_own_sort(Habits* habits) noexcept nogil:
    habits.by_side[1][:] = [1, 0, 0, 0]
    habits.by_side[0][:] = [1, 0, 0, 0]


cdef void assume_anyone(Habits* habits) noexcept nogil:
    habits.by_side[1][:] = [0.25, 0.1, 0.25, 0.4]
    habits.by_side[0][:] = [0.7, 0.1, 0.1, 0.1]


cdef float chance_of_play(
    const Lanes* lanes, const Scores* scores, int lane, int sort, Leeway leeway
) noexcept nogil:
    """The chance that the hand to move plays a card like the one in its last slot."""
    cdef int row = hand_row(lanes), size = hand_size_at(&lanes.rules, lanes.ply)
    cdef int played = kind_of(lanes.cards[row + size - 1][lane]), slot, alike = 0
    cdef int best = scores.by_slot[0][lane]
    cdef float temperature = leeway.taker_temperature if sort == TAKER else leeway.temperature
    cdef double total = 0, chosen = 0, odds
    for slot in range(1, size):
        best = max(best, scores.by_slot[slot][lane])
    for slot in range(size):
        odds = exp((scores.by_slot[slot][lane] - best) / (POINT * temperature))
        total += odds
        if kind_of(lanes.cards[row + slot][lane]) == played:
            chosen += odds
            alike += 1
    return (1 - leeway.oddness) * chosen / total + leeway.oddness * alike / size


cdef void load_finished_deals(Lanes* lanes, const View* view, int end) noexcept nogil:
    """Go back to the first play, with each card in the last slot of its hand when it is played."""
    cdef const Rules* rules = &view.record.rules
    cdef Record first
    cdef int lane, ply, row, down = view.record.hidden_count
    start_record(&first, rules, <const unsigned char*>&view.record.laid[down], CENTRE - down,
                 view.record.bottom)
    load_before_trail(lanes, &first)
    for lane in range(LANES):
        set_hidden(lanes, lane, view.hidden)
    for ply in range(end):
        row = HAND_SIZE * hand_index(rules, ply) + hand_size_at(rules, ply) - 1
        for lane in range(LANES):
            lanes.cards[row][lane] = played_at(&view.record, ply)


cdef void read_habits(
    Habits* habits, const View* view, const Network* network, Leeway leeway
) noexcept nogil:
    """Update the chances by Bayes' rule, with one lane for each sort."""
    cdef const Rules* rules = &view.record.rules
    cdef int now = view.record.table.ply, end = deal_start(rules, now), ply, lane, sort
    cdef float* chances
    cdef float total
    cdef Styles styles
    cdef Scores scores
    cdef Lanes lanes
    if not view.record.is_whole or end == 0:
        return
    load_finished_deals(&lanes, view, end)
    for lane in range(LANES):
        set_style(&styles, lane, style_of(lane % SORTS))
    for ply in range(end):
        if seat_at(rules, ply) != seat_at(rules, now) and hand_size_at(rules, ply) > 1:
            chances = habits.by_side[side_at(rules, ply) != side_at(rules, now)]
            score_cards(network, &lanes, &styles, &scores)
            total = 0
            for sort in range(SORTS):
                chances[sort] *= chance_of_play(&lanes, &scores, sort, sort, leeway)
                total += chances[sort]
            for sort in range(SORTS):
                chances[sort] /= total
        observe_all(&lanes, played_at(&view.record, ply))
