/* Masks over a row of 48 cards: bit i speaks of cards[i]. cards[-1] must be readable. */
#ifndef PISTI_SEQUENCE_H
#define PISTI_SEQUENCE_H
#include <stdint.h>

typedef struct {
    uint64_t repeats; /* the same rank as the card before */
    uint64_t jacks, aces, good_two, good_ten;
} pisti_marks;

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
static inline uint64_t pisti_equal(__m128i left, __m128i right, int at) {
    return (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(left, right)) << at;
}
static inline pisti_marks pisti_mark(const unsigned char *cards) {
    const __m128i rank_bits = _mm_set1_epi8(0x7C);
    pisti_marks marks = {0, 0, 0, 0, 0};
    for (int at = 0; at < 48; at += 16) {
        __m128i row = _mm_loadu_si128((const __m128i *)(cards + at));
        __m128i before = _mm_loadu_si128((const __m128i *)(cards + at - 1));
        __m128i ranks = _mm_and_si128(row, rank_bits);
        marks.repeats |= pisti_equal(ranks, _mm_and_si128(before, rank_bits), at);
        marks.jacks |= pisti_equal(ranks, _mm_set1_epi8(40), at);
        marks.aces |= pisti_equal(ranks, _mm_setzero_si128(), at);
        marks.good_two |= pisti_equal(row, _mm_set1_epi8(4), at);
        marks.good_ten |= pisti_equal(row, _mm_set1_epi8(37), at);
    }
    return marks;
}
#else
static inline pisti_marks pisti_mark(const unsigned char *cards) {
    pisti_marks marks = {0, 0, 0, 0, 0};
    for (int at = 0; at < 48; at++) {
        marks.repeats |= (uint64_t)(cards[at] >> 2 == cards[at - 1] >> 2) << at;
        marks.jacks |= (uint64_t)(cards[at] >> 2 == 10) << at;
        marks.aces |= (uint64_t)(cards[at] < 4) << at;
        marks.good_two |= (uint64_t)(cards[at] == 4) << at;
        marks.good_ten |= (uint64_t)(cards[at] == 37) << at;
    }
    return marks;
}
#endif
#endif
