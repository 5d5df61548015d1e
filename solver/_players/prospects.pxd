# What lies beyond a rollout: the later deals, and the later rounds of a match.

from pisti_fast._core.rules cimport PLAYS, Rules, deal_length, side_at
from pisti_fast._core.table cimport Table
from solver._habits.impressions cimport Picture
from solver._players.player cimport Turn
from solver._policy.equity cimport Equity

cdef enum:
    POINTS_A_ROUND = 14  # for a team
    STEP = 5             # points each way, over which the slope of the match's chances is taken


cdef inline float allowance_for(
    const Picture* picture, const Rules* rules, int ply, int horizon
) noexcept nogil:
    """What to add to the value of a rollout from `ply` to `horizon`, in points.

    The learned value is for even teams, so the later deals lack our edge. The last deal gets
    nothing, as there the value is that of the cards themselves.
    """
    if ply >= PLAYS - deal_length(rules):
        return 0
    return (picture.edge * (PLAYS - horizon) + picture.rollout_error * (horizon - ply)) / PLAYS


cdef inline float match_chance(
    Equity equity, const Turn* turn, const Table* table, float edge
) noexcept nogil:
    """What a finished round is worth to the team that searches, which gains `edge` each round."""
    cdef int first = turn.needs[0] - table.points[0], dealer = turn.needs[1] - table.points[1]
    cdef bint we_deal = side_at(&turn.view.record.rules, turn.view.record.table.ply)
    cdef int nearer = min(first, dealer), lead
    cdef float chance
    if nearer > 0 and edge:  # as if the gains of the rounds still to come had been made
        lead = <int>(edge * (nearer + POINTS_A_ROUND // 2) / (2 * POINTS_A_ROUND))
        lead = -lead if we_deal else lead
        first, dealer = first - lead, dealer + lead
        lead = max(0, max(first, dealer) - equity.reach)
        first, dealer = max(1, first - lead), max(1, dealer - lead)
    chance = equity.after_round(first, dealer)
    return 1 - chance if we_deal else chance


cdef inline float win_a_point(Equity equity, const Turn* turn, float edge) noexcept nogil:
    """About how much one point more in this round adds to the chance of the match."""
    cdef Table ahead = turn.view.record.table, behind = ahead
    cdef int ours = side_at(&turn.view.record.rules, ahead.ply), side
    cdef int to_come = STEP + POINTS_A_ROUND * (PLAYS - ahead.ply) // (2 * PLAYS)
    for side in range(2):
        ahead.points[side] += to_come + (STEP if side == ours else -STEP)
        behind.points[side] += to_come - (STEP if side == ours else -STEP)
    return (match_chance(equity, turn, &ahead, edge)
            - match_chance(equity, turn, &behind, edge)) / (4 * STEP)
