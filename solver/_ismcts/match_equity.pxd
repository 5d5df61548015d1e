# Match equity, as in backgammon: the chance of winning the match, from the end of a round.
# The table is in _policy/equity.pyx. Later rounds are between equals.

from pisti_fast._core.rules cimport MOST_SIDES, PLAYS, Rules, side_at
from pisti_fast._core.table cimport Table
from solver._players.player cimport Turn
from solver._policy.equity cimport Equity

cdef enum:
    POINTS_PER_ROUND = 28  # for all sides together
    POINTS_PER_WIN = 100   # puts the chance of winning on about the scale of a margin
    STEP = 5             # points each way, over which the slope of the match's chances is taken


cdef inline float match_chance(
    Equity equity, const Turn* turn, const Table* table, int side
) noexcept nogil:
    """A side's chance of winning the match, once the round has ended in `table`."""
    cdef int sides = turn.view.record.rules.sides, each
    cdef int[MOST_SIDES] needs
    for each in range(sides):
        needs[each] = turn.needs[each] - table.points[each]
    return equity.chance(needs, sides, side)


cdef inline float win_per_point(Equity equity, const Turn* turn) noexcept nogil:
    """About how much one point more in this round adds to the chance of the match."""
    cdef const Rules* rules = &turn.view.record.rules
    cdef Table ahead = turn.view.record.table, behind = ahead
    cdef int ours = side_at(rules, ahead.ply), side
    # A guess at each side's points to come: half its even share, and never less than the step.
    cdef int to_come = STEP + POINTS_PER_ROUND // rules.sides * (PLAYS - ahead.ply) // (2 * PLAYS)
    for side in range(rules.sides):
        ahead.points[side] += to_come + (STEP if side == ours else -STEP)
        behind.points[side] += to_come - (STEP if side == ours else -STEP)
    return (match_chance(equity, turn, &ahead, ours)
            - match_chance(equity, turn, &behind, ours)) / (4 * STEP)
