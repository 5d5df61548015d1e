# What a finished rollout is worth to the team that searches.

from pisti_fast._table cimport Table
from solver.ismcts._player cimport Turn
from solver.policy._equity cimport Equity


cdef inline float match_chance(Equity equity, const Turn* turn, const Table* table) noexcept nogil:
    cdef float first = equity.after_round(
        turn.needs[0] - table.points[0], turn.needs[1] - table.points[1])
    return 1 - first if turn.view.record.table.ply & 1 else first
