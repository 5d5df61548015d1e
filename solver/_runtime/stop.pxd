cdef class StopFlag:
    cdef volatile int raised  # polled by searches that hold no GIL
