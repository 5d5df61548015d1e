/* Card masks, and the few bit operations that differ between compilers. */
#ifndef PISTI_BITS_H
#define PISTI_BITS_H
#include <stdint.h>

#define PISTI_DECK 0xFFFFFFFFFFFFFull
#define PISTI_ACES 0xFull
#define PISTI_JACKS (0xFull << 40)
#define PISTI_GOOD_TWO (1ull << 4)
#define PISTI_GOOD_TEN (1ull << 37)

#ifdef _MSC_VER
#include <intrin.h>
#pragma fp_contract(off) /* so that floating point gives the same bits on every code path */
static inline int pisti_lowest(uint64_t bits) {
    unsigned long index;
    _BitScanForward64(&index, bits);
    return (int)index;
}
static inline int pisti_highest(uint64_t bits) {
    unsigned long index;
    _BitScanReverse64(&index, bits);
    return (int)index;
}
static inline uint64_t pisti_multiply(uint64_t a, uint64_t b, uint64_t *high) {
    *high = __umulh(a, b);
    return a * b;
}
#else
static inline int pisti_lowest(uint64_t bits) { return __builtin_ctzll(bits); }
static inline int pisti_highest(uint64_t bits) { return 63 - __builtin_clzll(bits); }
static inline uint64_t pisti_multiply(uint64_t a, uint64_t b, uint64_t *high) {
#if defined(__x86_64__) && !defined(__clang__) /* GCC passes a 128-bit product through memory. */
    __asm__("mulq %2" : "+a"(a), "=d"(*high) : "r"(b) : "cc");
    return a;
#else
    __uint128_t product = (__uint128_t)a * b;
    *high = (uint64_t)(product >> 64);
    return (uint64_t)product;
#endif
}
#endif

static inline int pisti_count(uint64_t bits) {
#if defined(_MSC_VER) && defined(__AVX2__)
    return (int)__popcnt64(bits);
#elif !defined(_MSC_VER) && (defined(__POPCNT__) || defined(__aarch64__))
    return __builtin_popcountll(bits);
#else /* Without the instruction the builtin is a library call, slower than this. */
    bits -= bits >> 1 & 0x5555555555555555ull;
    bits = (bits & 0x3333333333333333ull) + (bits >> 2 & 0x3333333333333333ull);
    return (int)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0Full) * 0x0101010101010101ull >> 56);
#endif
}
#endif
