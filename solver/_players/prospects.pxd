# What lies beyond a rollout: the later deals, and the later rounds of a match.

from pisti_fast._core.rules cimport MOST_SIDES, PLAYS, Rules, deal_length, side_at
from pisti_fast._core.table cimport Table
from solver._habits.impressions cimport Picture
from solver._players.player cimport Turn
from solver._policy.equity cimport Equity

cdef enum:
    POINTS_A_ROUND = 28  # for all sides together
    POINTS_A_WIN = 100   # puts the chance of winning on about the scale of a margin
    STEP = 5             # points each way, over which the slope of the match's chances is taken


cdef inline float allowance_for(
    const Picture* picture, const Rules* rules, int ply, int horizon
) noexcept nogil:
    """What to add to the value of a rollout from `ply` to `horizon`, in points.

    The learned value is for even sides, so the later deals lack our edge. The last deal gets
    nothing, as there the value is that of the cards themselves.
    """
    if ply >= PLAYS - deal_length(rules):
        return 0
    return (picture.edge * (PLAYS - horizon) + picture.rollout_error * (horizon - ply)) / PLAYS


cdef inline float match_chance(
    Equity equity, const Turn* turn, const Table* table, int side, float edge
) noexcept nogil:
    """What a finished round is worth to a side that gains `edge` on the others each round."""
    cdef int sides = turn.view.record.rules.sides, usual = POINTS_A_ROUND // sides
    cdef int nearest = turn.needs[0], farthest = 0, gain, each
    cdef int[MOST_SIDES] needs
    for each in range(sides):
        needs[each] = turn.needs[each] - table.points[each]
        nearest = min(nearest, needs[each])
    if nearest > 0 and edge:  # as if the gains of the rounds still to come had been made
        gain = <int>(edge * (nearest + usual // 2) / (2 * usual))
        for each in range(sides):
            needs[each] += -gain if each == side else gain
            farthest = max(farthest, needs[each])
        for each in range(sides):
            needs[each] = max(1, needs[each] - max(0, farthest - equity.reach))
    return equity.chance(needs, sides, side)


cdef inline float win_a_point(Equity equity, const Turn* turn, float edge) noexcept nogil:
    """About how much one point more in this round adds to the chance of the match."""
    cdef const Rules* rules = &turn.view.record.rules
    cdef Table ahead = turn.view.record.table, behind = ahead
    cdef int ours = side_at(rules, ahead.ply), side
    cdef int to_come = STEP + POINTS_A_ROUND // rules.sides * (PLAYS - ahead.ply) // (2 * PLAYS)
    for side in range(rules.sides):
        ahead.points[side] += to_come + (STEP if side == ours else -STEP)
        behind.points[side] += to_come - (STEP if side == ours else -STEP)
    return (match_chance(equity, turn, &ahead, ours, edge)
            - match_chance(equity, turn, &behind, ours, edge)) / (4 * STEP)
