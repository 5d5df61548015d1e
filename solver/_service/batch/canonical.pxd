cdef struct CardList:
    unsigned char cards[52]
    int count

cdef struct Reading:
    const char* id  # as written, within the line; NULL if there is none
    Py_ssize_t id_length
    CardList deck
    CardList played


# `line` ends with a NUL, after `length` bytes. The cards that it gives may repeat.
cdef bint read_line(const char* line, Py_ssize_t length, Reading* reading) noexcept nogil
