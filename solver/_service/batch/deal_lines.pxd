cdef struct CardList:
    unsigned char cards[52]
    int count

cdef struct DealLine:
    const char* id  # as written, within the line; NULL if there is none
    Py_ssize_t id_length
    CardList deck
    CardList played


# `line` ends with a NUL, after `length` bytes. The cards that it gives may repeat.
cdef bint parse_deal_line(const char* line, Py_ssize_t length, DealLine* parsed) noexcept nogil
