"""Reads cards as JSON writes them, as a batch of small endgames spends its time on little else."""

from libc.string cimport memchr

cdef const char* RANKS = b"A23456789TJQK"
cdef const char* SUITS = b"CDHS"


cdef int card_at(const char* text) noexcept:
    """The card that two letters name, or -1."""
    cdef const char* rank = <const char*>memchr(RANKS, text[0], 13)
    cdef const char* suit = <const char*>memchr(SUITS, text[1], 4)
    return <int>(4 * (rank - RANKS) + (suit - SUITS)) if rank and suit else -1


def canonical_cards(bytes value not None):
    """The cards of the JSON value `"7H JS"` or `["7H", "JS"]`; ValueError for anything else."""
    cdef unsigned char[52] cards
    cdef const char* text = value  # ends with a NUL, which stops every scan
    cdef const char* end = text + len(value) - 1
    cdef bint array = text[0] == c"["
    cdef int card, count = 0
    if len(value) < 2 or not (end[0] == c"]" if array else text[0] == end[0] == c'"'):
        raise ValueError
    text += 1
    while text < end:
        if count:
            if text[0] != (c"," if array else c" "):
                raise ValueError
            text += 1 + (array and text[1] == c" ")
        if end - text < 2 + 2 * array or (array and not text[0] == text[3] == c'"'):
            raise ValueError
        card = card_at(text + array)
        if card < 0 or count == 52:
            raise ValueError
        cards[count] = <unsigned char>card
        count += 1
        text += 2 + 2 * array
    return cards[:count]
