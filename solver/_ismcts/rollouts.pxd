# Rollouts: playing on from a leaf of the tree, and valuing where that ends.
#
# A rollout is truncated at the horizon, where a learned value takes over. The chance of the
# match needs a whole round, and that same value then serves as a control variate.

from pisti_fast._core.random cimport Random
from pisti_fast._core.rules cimport MOST_SIDES, Rules
from pisti_fast._core.table cimport Table, lead, margin
from solver._ismcts.determinization cimport Determinizer
from solver._ismcts.match_equity cimport match_chance
from solver._ismcts.statistics cimport LATER, MAJORITY, MEASURES, PISTIS, POINTS, WIN
from solver._policy.equity cimport Equity
from solver._policy.lanes cimport LANES, Lanes, Standing, find_margins, find_standing
from solver._policy.network cimport Weights
from solver._policy.rollout cimport final_margins, play_until

# What one card came to, for our side, in the world of each lane.
cdef struct Outcomes:
    float by_measure[MEASURES][LANES]
    int lead[LANES]  # at the end of the round, if that was reached


cdef inline void roll_out(
    const Determinizer* determinizer, Weights network, Lanes* lanes, int end, Random* random
) noexcept nogil:
    """To the ply `end`. The others play this deal as judged; later deals are between equals."""
    play_until(&network.c, lanes, min(end, determinizer.deal_end), determinizer.styles, random)
    play_until(&network.c, lanes, end, determinizer.later_styles, random)


cdef inline void value_at_horizon(
    Weights network, const Lanes* lanes, int side, Outcomes* outcomes
) noexcept nogil:
    """Set POINTS: the margin as scored, or between two deals as the learned value expects it."""
    final_margins(&network.c, lanes, side, outcomes.by_measure[<int>POINTS])


cdef inline void split_value(const Lanes* lanes, int side, Outcomes* outcomes) noexcept nogil:
    """Set the parts of POINTS, which a hint shows. WIN is 0 unless a match's round is ended."""
    cdef const Rules* rules = &lanes.rules
    cdef float[LANES] so_far
    cdef Standing standing
    cdef int lane
    find_standing(lanes, &standing)
    find_margins(lanes.bonuses[0], rules, side, outcomes.by_measure[<int>PISTIS])
    find_margins(standing.majority[0], rules, side, outcomes.by_measure[<int>MAJORITY])
    find_margins(standing.points[0], rules, side, so_far)
    for lane in range(LANES):
        outcomes.by_measure[<int>WIN][lane] = 0
        outcomes.by_measure[<int>LATER][lane] = (
            outcomes.by_measure[<int>POINTS][lane] - so_far[lane])


cdef inline void value_at_round_end(
    const Determinizer* determinizer, Equity equity, const Lanes* lanes, float win_per_point,
    Outcomes* outcomes,
) noexcept nogil:
    """Set `lead`, and in a match WIN, less the luck of the later deals, which is most of its noise.

    That luck is by how many points the round's margin beat the value at the horizon.
    """
    cdef int side = determinizer.side, lane, each
    cdef Standing standing
    cdef Table table
    find_standing(lanes, &standing)
    for lane in range(LANES):
        for each in range(MOST_SIDES):
            table.points[each] = standing.points[each][lane]
        outcomes.lead[lane] = lead(table.points, &lanes.rules, side)
        if determinizer.turn.in_match:
            outcomes.by_measure[<int>WIN][lane] = (
                match_chance(equity, determinizer.turn, &table, side) - win_per_point * (
                    margin(&table, &lanes.rules, side) - outcomes.by_measure[<int>POINTS][lane]))
