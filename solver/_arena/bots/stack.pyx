"""How much stack a bot has used. Machine code has no recursion limit, and would just crash."""

from libc.stdint cimport uintptr_t


cdef extern from "pythread.h" nogil:
    ctypedef struct Py_tss_t
    Py_tss_t* PyThread_tss_alloc()
    int PyThread_tss_create(Py_tss_t* key)
    void* PyThread_tss_get(Py_tss_t* key)
    int PyThread_tss_set(Py_tss_t* key, void* value)

cdef enum:
    MOST_BYTES = 512 << 10  # half of the smallest stack that a thread of Python's has

cdef Py_tss_t* shallowest = PyThread_tss_alloc()  # for each thread; stacks grow downwards
if shallowest == NULL or PyThread_tss_create(shallowest):
    raise MemoryError


cdef int is_deep() noexcept nogil:
    cdef char marker = 0
    cdef uintptr_t here = <uintptr_t>&marker, top = <uintptr_t>PyThread_tss_get(shallowest)
    if here > top:
        PyThread_tss_set(shallowest, <void*>here)
        return False
    return top - here > MOST_BYTES


IS_DEEP_ADDRESS = <uintptr_t>&is_deep
