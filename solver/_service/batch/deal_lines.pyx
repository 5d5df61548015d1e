"""Parse a line as `pisti deal` writes it. In Python that would take longer than a small solve.

Each step takes a pointer into text that ends with a NUL, and returns the place after what it
read, or NULL if it is not there. A step that is given NULL returns NULL.
"""

from libc.string cimport strlen, strncmp

cdef enum:
    LONGEST_NUMBER = 18  # digits

cdef signed char[256] RANKS, SUITS  # by letter; -1 for any other byte
RANKS[:] = ["A23456789TJQK".find(chr(code)) for code in range(256)]
SUITS[:] = ["CDHS".find(chr(code)) for code in range(256)]


cdef inline const char* after(const char* text, const char* word) noexcept nogil:
    return text + strlen(word) if text and strncmp(text, word, strlen(word)) == 0 else NULL


cdef inline const char* after_mark(const char* text, char mark) noexcept nogil:
    """A comma or a colon, and any one space."""
    return text + 1 + (text[1] == c" ") if text and text[0] == mark else NULL


cdef inline const char* after_byte(const char* text, char byte) noexcept nogil:
    return text + 1 if text and text[0] == byte else NULL


cdef inline const char* after_card(const char* text, CardList* found) noexcept nogil:
    if not text or found.count == 52:
        return NULL
    if RANKS[<unsigned char>text[0]] < 0 or SUITS[<unsigned char>text[1]] < 0:
        return NULL
    found.cards[found.count] = 4 * RANKS[<unsigned char>text[0]] + SUITS[<unsigned char>text[1]]
    found.count += 1
    return text + 2


cdef const char* after_cards(const char* text, CardList* found) noexcept nogil:
    """`"7H JS"` or `["7H", "JS"]`."""
    if not text or text[0] not in b'"[':
        return NULL
    cdef char closing = c"]" if text[0] == c"[" else c'"'
    text += 1
    while text and text[0] != closing:
        if closing == c"]":
            text = after_mark(text, c",") if found.count else text
            text = after_byte(after_card(after_byte(text, c'"'), found), c'"')
        else:
            text = after_card(after_byte(text, c" ") if found.count else text, found)
    return text + 1 if text else NULL


cdef const char* after_id(const char* text) noexcept nogil:
    """A whole number or a plain string: the ids that JSON writes in just one way."""
    cdef const char* start = text
    if text[0] == c'"':
        text += 1
        while c" " <= text[0] <= c"~" and text[0] not in b'"\\':
            text += 1
        return after_byte(text, c'"')
    if text[0] == c"0":
        return text + 1
    while c"0" <= text[0] <= c"9" and text - start < LONGEST_NUMBER:
        text += 1
    return text if text > start else NULL


cdef bint parse_deal_line(const char* line, Py_ssize_t length, DealLine* parsed) noexcept nogil:
    cdef const char* text = after(line, b"{")
    parsed.id = after_mark(after(text, b'"id"'), c":")
    parsed.deck.count = parsed.played.count = 0
    if parsed.id:
        text = after_id(parsed.id)
        parsed.id_length = text - parsed.id if text else 0
        text = after_mark(text, c",")
    text = after_cards(after_mark(after(text, b'"deck"'), c":"), &parsed.deck)
    if text and text[0] == c",":
        text = after_mark(after(after_mark(text, c","), b'"played"'), c":")
        text = after_cards(text, &parsed.played)
    return after(text, b"}") == line + length
