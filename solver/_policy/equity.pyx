"""The chance of winning a match from any score, by dynamic programming over round scores.

A team's need is the target less its total, so one table serves every target. "First" is the team
of seat 1, which deals the next round.

Among three or four sides the table is that of a race between any two of them. The chance of each
is then estimated from how it would fare against every rival.
"""

cimport cython
from libc.math cimport sqrt
from libc.stdlib cimport calloc, free

from pisti_fast._core.rules cimport MOST_SIDES

cdef enum:
    OVERSHOOT = 256  # no round in the table of scores gives this many points
    MOST_REACH = 1000


def merit_of(win, double points):
    """As `merit`; `win` is None outside a match."""
    return merit(win or 0, points)


@cython.final
cdef class Equity:
    def __cinit__(self, outcomes, int reach):
        """`outcomes` holds (first team's points, dealer's team's points, how often)."""
        if not 1 <= reach <= MOST_REACH:
            raise ValueError("reach out of range")
        if not outcomes or not all(
            min(first, dealer, times - 1) >= 0 and 0 < first + dealer < OVERSHOOT
            for first, dealer, times in outcomes
        ):
            raise ValueError("not a table of round scores")
        self.reach = reach
        self.width = reach + OVERSHOOT + 1
        self.table = <float*>calloc((2 * reach + OVERSHOOT + 1) * self.width, sizeof(float))
        if self.table == NULL:
            raise MemoryError
        fill(self, outcomes)

    def __dealloc__(self):
        free(self.table)

    cdef float* row(self, int total) noexcept nogil:
        return self.table + (total + OVERSHOOT) * self.width + OVERSHOOT

    cdef float after_round(self, int first_need, int dealer_need) noexcept nogil:
        """The first team's chance once a round has left these needs."""
        if min(first_need, dealer_need) > 0:
            return self.row(first_need + dealer_need)[first_need]
        if first_need == dealer_need:
            return self.row(0)[0]
        return first_need < dealer_need

    cdef float chance(self, const int* needs, int sides, int side) noexcept nogil:
        """A side's, once a round has left these needs. Seat 1's side in that round comes first."""
        cdef double[MOST_SIDES] odds = [1, 1, 1, 1]
        cdef int least = needs[0], nearest = 0, first, second, spare
        cdef double won, total = 0
        if sides == 2:
            won = self.after_round(needs[0], needs[1])
            return 1 - won if side else won
        for first in range(sides):
            least = min(least, needs[first])
        for first in range(sides):
            nearest += needs[first] == least
        if least <= 0 and nearest == 1:
            return needs[side] == least
        spare = max(0, 1 - least)  # level leaders play on, most likely for one round
        for first in range(sides):
            for second in range(first):
                won = self.after_round(
                    min(needs[first] + spare, self.reach), min(needs[second] + spare, self.reach))
                odds[first] *= won
                odds[second] *= 1 - won
        for first in range(sides):  # to the power 3/4, as the races share their luck
            odds[first] = sqrt(odds[first] * sqrt(odds[first]))
            total += odds[first]
        return odds[side] / total

    def chances(self, needs):
        """Of each side, the one that is about to deal first."""
        cdef int[MOST_SIDES] checked = (*needs, 0, 0)[:MOST_SIDES]
        if not (2 <= len(needs) <= MOST_SIDES and -10**6 < min(needs) <= max(needs) <= self.reach):
            raise ValueError("need out of range")
        return [self.chance(checked, len(needs), side) for side in range(len(needs))]


cdef int fill(Equity table, outcomes) except -1:
    cdef double rounds = sum([outcome[2] for outcome in outcomes])
    cdef double wins = sum([outcome[2] for outcome in outcomes if outcome[0] > outcome[1]])
    cdef double draws = sum([outcome[2] for outcome in outcomes if outcome[0] == outcome[1]])
    cdef float level = 1 - (wins + draws) / (rounds + draws)  # level totals: play on until not
    cdef float[MOST_REACH + 1] before  # the first team's chance before a round, by its need
    cdef float* row
    cdef const float* later
    cdef float share
    cdef int total, need, low, high, first, dealer, times
    for total in range(-OVERSHOOT, 2 * table.reach + 1):
        row = table.row(total)
        for need in range(-OVERSHOOT, table.reach + 1):
            row[need] = level if 2 * need == total else 2 * need < total
        low, high = max(1, total - table.reach), min(table.reach, total - 1)
        if low > high:
            continue
        for need in range(low, high + 1):
            before[need] = 0
        for first, dealer, times in outcomes:
            later = table.row(total - first - dealer) - first
            share = times / rounds
            for need in range(low, high + 1):
                before[need] += share * later[need]
        for need in range(low, high + 1):  # the teams change places for the next round
            row[need] = min(1.0, max(0.0, 1 - before[total - need]))
    return 0
