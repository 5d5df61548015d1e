cdef extern from "solver/_runtime/clock.h" nogil:
    double clock "pisti_seconds"(bint thread_time) noexcept
