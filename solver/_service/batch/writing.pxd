# Writing JSON without Python. Each call writes at `out`, and returns the place after.

from libc.string cimport memcpy, strlen


cdef inline char* put(char* out, const char* text) noexcept nogil:
    memcpy(out, text, strlen(text))
    return out + strlen(text)


cdef inline char* put_digits(char* out, long long number, int least_digits) noexcept nogil:
    cdef char[20] digits
    cdef int length = 0
    if number < 0:
        out, number = put(out, b"-"), -number
    while number or length < least_digits:
        digits[length] = c"0" + number % 10
        number //= 10
        length += 1
    while length:
        length -= 1
        out[0] = digits[length]
        out += 1
    return out


cdef inline char* put_number(char* out, long long number) noexcept nogil:
    return put_digits(out, number, 1)


cdef inline char* put_seconds(char* out, double seconds) noexcept nogil:
    cdef long long micros = <long long>(1e6 * seconds + 0.5)
    return put_digits(put(put_number(out, micros // 1000000), b"."), micros % 1000000, 6)


cdef inline char* put_card(char* out, int card) noexcept nogil:
    cdef const char* ranks = b"A23456789TJQK"
    cdef const char* suits = b"CDHS"
    out[0], out[1], out[2], out[3] = c'"', ranks[card >> 2], suits[card & 3], c'"'
    return out + 4
