"""The flag that ends compiled searches early."""

cimport cython


@cython.final
@cython.auto_pickle(True)
cdef class StopFlag:
    def set(self):
        self.raised = 1

    def is_set(self):
        return self.raised != 0
