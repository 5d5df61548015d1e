"""Which instruction sets this processor offers."""

cdef extern from "solver/_runtime/cpu.h":
    int pisti_cpu_level()


def level():
    """0 for portable code only, 1 for AVX2, 2 for AVX-512."""
    return pisti_cpu_level()
