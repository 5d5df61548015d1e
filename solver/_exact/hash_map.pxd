# A hash map with linear probing, which grows. A key is four 64-bit words, and a value two.

from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcmp, memcpy

cdef struct Bucket:
    uint64_t key[4]
    uint64_t value[2]  # zeros when new
    bint is_used

cdef struct HashMap:
    Bucket* buckets
    size_t capacity  # 0, or a power of two
    size_t used


cdef inline Bucket* find_bucket(const HashMap* map, const uint64_t* key) noexcept nogil:
    cdef uint64_t mixed = 0
    cdef int word
    for word in range(4):
        mixed = (mixed ^ mixed >> 32 ^ key[word]) * 0x9E3779B97F4A7C15ULL
    cdef size_t at = mixed >> 32 & (map.capacity - 1)
    while map.buckets[at].is_used and memcmp(map.buckets[at].key, key, sizeof(map.buckets.key)):
        at = (at + 1) & (map.capacity - 1)
    return &map.buckets[at]


cdef inline bint grow(HashMap* map) noexcept nogil:
    cdef HashMap grown = HashMap(NULL, max(<size_t>64, 2 * map.capacity), map.used)
    cdef size_t at
    grown.buckets = <Bucket*>calloc(grown.capacity, sizeof(Bucket))
    if grown.buckets == NULL:
        return False
    for at in range(map.capacity):
        if map.buckets[at].is_used:
            find_bucket(&grown, map.buckets[at].key)[0] = map.buckets[at]
    free(map.buckets)
    map[0] = grown
    return True


cdef inline Bucket* bucket_for(HashMap* map, const void* key) noexcept nogil:
    """NULL when there is no memory. The pointer holds until the next call."""
    cdef uint64_t[4] words
    cdef Bucket* bucket
    if 2 * map.used >= map.capacity and not grow(map):
        return NULL
    memcpy(words, key, sizeof(words))
    bucket = find_bucket(map, words)
    if not bucket.is_used:
        bucket.key, bucket.is_used = words, True
        map.used += 1
    return bucket
