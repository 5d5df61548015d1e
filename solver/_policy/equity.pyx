"""The chance of winning a match from any score, by dynamic programming over round scores.

A team's need is the target less its total, so one table serves every target. "First" is the team
of seat 1, which deals the next round.
"""

cimport cython
from libc.stdlib cimport calloc, free

cdef enum:
    OVERSHOOT = 256  # no round in the table of scores gives this many points
    MOST_REACH = 1000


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
        self.chances = <float*>calloc((2 * reach + OVERSHOOT + 1) * self.width, sizeof(float))
        if self.chances == NULL:
            raise MemoryError
        fill(self, outcomes)

    def __dealloc__(self):
        free(self.chances)

    cdef float* row(self, int total) noexcept nogil:
        return self.chances + (total + OVERSHOOT) * self.width + OVERSHOOT

    cdef float after_round(self, int first_need, int dealer_need) noexcept nogil:
        """The first team's chance once a round has left these needs."""
        if min(first_need, dealer_need) > 0:
            return self.row(first_need + dealer_need)[first_need]
        if first_need == dealer_need:
            return self.row(0)[0]
        return first_need < dealer_need

    def dealer_chance(self, int dealer_need, int other_need):
        """The chance of the team that is about to deal."""
        if max(dealer_need, other_need) > self.reach:
            raise ValueError("need out of range")
        return self.after_round(dealer_need, other_need)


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
