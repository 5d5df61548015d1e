from pisti_fast._round cimport Record, Round, View
from pisti_fast._table cimport Rules


cdef class RulesState:
    cdef Rules c


cdef class RecordState:
    cdef Record c


cdef class ViewState:
    cdef View c


cdef class RoundState:
    cdef Round c
