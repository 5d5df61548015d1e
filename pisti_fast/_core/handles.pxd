from pisti_fast._core.rules cimport Rules
from pisti_fast._core.states cimport Record, Round, View
from pisti_fast._core.table cimport Table


cdef class RulesState:
    cdef Rules c


cdef class RecordState:
    cdef Record c


cdef class ViewState:
    cdef View c


cdef class RoundState:
    cdef Round c


cdef RoundState blank_round()
cdef dict table_fields(Table table, const Rules* rules)
