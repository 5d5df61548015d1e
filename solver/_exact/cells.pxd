# A hash table that grows, from four words to two.

from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcmp, memcpy

cdef struct Cell:
    uint64_t key[4]
    uint64_t value[2]  # zeros when new
    bint is_used

cdef struct Cells:
    Cell* each
    size_t room  # 0, or a power of two
    size_t used


cdef inline Cell* place_of(const Cells* cells, const uint64_t* key) noexcept nogil:
    cdef uint64_t mixed = 0
    cdef int word
    for word in range(4):
        mixed = (mixed ^ mixed >> 32 ^ key[word]) * 0x9E3779B97F4A7C15ULL
    cdef size_t at = mixed >> 32 & (cells.room - 1)
    while cells.each[at].is_used and memcmp(cells.each[at].key, key, sizeof(cells.each.key)):
        at = (at + 1) & (cells.room - 1)
    return &cells.each[at]


cdef inline bint grow(Cells* cells) noexcept nogil:
    cdef Cells grown = Cells(NULL, max(<size_t>64, 2 * cells.room), cells.used)
    cdef size_t at
    grown.each = <Cell*>calloc(grown.room, sizeof(Cell))
    if grown.each == NULL:
        return False
    for at in range(cells.room):
        if cells.each[at].is_used:
            place_of(&grown, cells.each[at].key)[0] = cells.each[at]
    free(cells.each)
    cells[0] = grown
    return True


cdef inline Cell* cell_for(Cells* cells, const void* key) noexcept nogil:
    """NULL when there is no memory. The pointer holds until the next call."""
    cdef uint64_t[4] words
    cdef Cell* cell
    if 2 * cells.used >= cells.room and not grow(cells):
        return NULL
    memcpy(words, key, sizeof(words))
    cell = place_of(cells, words)
    if not cell.is_used:
        cell.key, cell.is_used = words, True
        cells.used += 1
    return cell
