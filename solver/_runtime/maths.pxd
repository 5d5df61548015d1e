# Small arithmetic. exp and log are made of the four exact operations, so that a seed gives the same
# answer on every system.

from libc.math cimport frexp


cdef inline short mask(bint condition) noexcept nogil:
    return -<short>condition


cdef inline short pick(short mask, short yes, short no) noexcept nogil:
    """A choice without a branch, for loops over 16-bit lanes."""
    return no ^ ((yes ^ no) & mask)


cdef inline float decay(float drop) noexcept nogil:
    """exp(-drop) to three digits or so, for a drop of 0 or more; never less than exp(-40)."""
    cdef float step = (drop if drop < <float>40 else <float>40) * <float>(1.0 / 256)
    cdef float power = <float>1 - step * (<float>1 - step * <float>0.5)
    cdef int _
    for _ in range(8):
        power *= power
    return power


cdef inline double log(double number) noexcept nogil:
    """To twelve digits, for a positive number."""
    cdef int exponent, odd
    cdef double fraction = frexp(number, &exponent), total = 0
    cdef double ratio = (fraction - 0.7071067811865476) / (fraction + 0.7071067811865476)
    for odd in range(15, 0, -2):
        total = total * ratio * ratio + 1.0 / odd
    return 2 * ratio * total + (exponent - 0.5) * 0.6931471805599453
