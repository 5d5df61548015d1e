"""The holder of compiled what-ifs."""

cimport cython
from libc.stdlib cimport free, malloc


@cython.final
cdef class WhatIfs:
    """For the one view that they were made from."""

    def __cinit__(self, holds, lacks, least, CardSet out, list steps not None):
        cdef Step* copied = <Step*>malloc(len(steps) * sizeof(Step) + 1)
        cdef int at
        if copied == NULL:
            raise MemoryError
        self.c.steps = copied
        self.c.holds, self.c.lacks, self.c.least, self.c.out = holds, lacks, least, out
        if not steps:
            raise ValueError("no card is named")
        for at, (below, card, onward) in enumerate(steps):
            if not (0 <= card < 52 and all([to == 0 or at < to < len(steps) for to in onward])):
                raise ValueError("not steps")
            copied[at].below, copied[at].card, copied[at].onward = below, card, onward
            self.c.named |= bit(card)

    def __dealloc__(self):
        free(<Step*>self.c.steps)
