/* One network layer for 16 lanes, in integers, so that every code path gives the same sums.
 *
 * An input word holds two int16 inputs of one lane, and a weight word their two weights:
 *     sums[output][lane] = start[output][lane] + sum over pairs of
 *                          low(inputs[pair][lane]) * low(weights[pair][output]) + the same for high
 * `outputs` is a multiple of 16. With `start_is_bias`, all lanes start from start[output].
 */
#ifndef PISTI_DENSE_H
#define PISTI_DENSE_H
#include <stddef.h>
#include <stdint.h>

/* A vector has WIDTH lanes, and the registers hold SPAN vectors of each of BLOCK outputs. */
#if defined(__AVX512VNNI__)
#include <immintrin.h>
#define PISTI_WIDTH 16
#define PISTI_SPAN 1
#define PISTI_BLOCK 16
typedef __m512i pisti_vector;
#define pisti_repeat _mm512_set1_epi32
#define pisti_load(at) _mm512_loadu_si512(at)
#define pisti_store(at, value) _mm512_storeu_si512(at, value)
#ifdef __GNUC__ /* With the intrinsic, GCC adds a broadcast and two copies to every product. */
#define pisti_add_products(sum, x, w) \
    __asm__("vpdpwssd %2%{1to16%}, %1, %0" : "+v"(sum) : "v"(x), "m"(w))
#else
#define pisti_add_products(sum, x, w) sum = _mm512_dpwssd_epi32(sum, x, _mm512_set1_epi32(w))
#endif
#elif defined(__AVX2__)
#include <immintrin.h>
#define PISTI_WIDTH 8
#define PISTI_SPAN 2
#define PISTI_BLOCK 4
typedef __m256i pisti_vector;
#define pisti_repeat _mm256_set1_epi32
#define pisti_load(at) _mm256_loadu_si256((const __m256i *)(at))
#define pisti_store(at, value) _mm256_storeu_si256((__m256i *)(at), value)
#ifdef __GNUC__ /* With the intrinsic, GCC copies every sum. */
#define pisti_add_products(sum, x, w) \
    __asm__("vpaddd %1, %0, %0" : "+x"(sum) : "x"(_mm256_madd_epi16(x, pisti_repeat(w))))
#else
#define pisti_add_products(sum, x, w) \
    sum = _mm256_add_epi32(sum, _mm256_madd_epi16(x, pisti_repeat(w)))
#endif
#elif defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define PISTI_WIDTH 4
#define PISTI_SPAN 2
#define PISTI_BLOCK 4
typedef __m128i pisti_vector;
#define pisti_repeat _mm_set1_epi32
#define pisti_load(at) _mm_loadu_si128((const __m128i *)(at))
#define pisti_store(at, value) _mm_storeu_si128((__m128i *)(at), value)
#define pisti_add_products(sum, x, w) sum = _mm_add_epi32(sum, _mm_madd_epi16(x, _mm_set1_epi32(w)))
#elif defined(__ARM_NEON) || defined(_M_ARM64)
#include <arm_neon.h>
#define PISTI_WIDTH 4
#define PISTI_SPAN 4
#define PISTI_BLOCK 4
typedef int32x4_t pisti_vector;
#define pisti_repeat vdupq_n_s32
#define pisti_load vld1q_s32
#define pisti_store vst1q_s32
/* The halves of x are parted once for a whole block, as its outputs all ask for the same. */
#define pisti_halves(w) vreinterpret_s16_s32(vdup_n_s32(w))
#define pisti_add_products(sum, x, w) \
    sum = vmlal_lane_s16(vmlal_lane_s16(sum, vmovn_s32(x), pisti_halves(w), 0), \
                         vshrn_n_s32(x, 16), pisti_halves(w), 1)
#endif

#ifdef __GNUC__ /* Unrolled early, a block of sums stays in registers. */
#define PISTI_UNROLL _Pragma("GCC unroll 16")
#else
#define PISTI_UNROLL
#endif

#ifdef PISTI_WIDTH
static inline void pisti_dense(int32_t *sums, const int32_t *start, int start_is_bias,
                               const int32_t *inputs, const int32_t *weights, size_t pairs,
                               size_t outputs) {
    for (size_t lane = 0; lane < 16; lane += PISTI_SPAN * PISTI_WIDTH)
        for (size_t first = 0; first < outputs; first += PISTI_BLOCK) {
            /* Sum k is for output first + k / SPAN, and vector k % SPAN of these lanes. */
            pisti_vector block[PISTI_SPAN * PISTI_BLOCK];
            PISTI_UNROLL
            for (size_t k = 0; k < PISTI_SPAN * PISTI_BLOCK; k++) {
                size_t output = first + k / PISTI_SPAN, at = lane + k % PISTI_SPAN * PISTI_WIDTH;
                block[k] = start_is_bias ? pisti_repeat(start[output])
                                         : pisti_load(start + output * 16 + at);
            }
            for (size_t pair = 0; pair < pairs; pair++) {
                PISTI_UNROLL
                for (size_t k = 0; k < PISTI_SPAN * PISTI_BLOCK; k++) {
                    size_t output = first + k / PISTI_SPAN, at = lane + k % PISTI_SPAN * PISTI_WIDTH;
                    pisti_vector x = pisti_load(inputs + pair * 16 + at);
                    pisti_add_products(block[k], x, weights[pair * outputs + output]);
                }
            }
            PISTI_UNROLL
            for (size_t k = 0; k < PISTI_SPAN * PISTI_BLOCK; k++) {
                size_t output = first + k / PISTI_SPAN, at = lane + k % PISTI_SPAN * PISTI_WIDTH;
                pisti_store(sums + output * 16 + at, block[k]);
            }
        }
}
#else
static inline void pisti_dense(int32_t *sums, const int32_t *start, int start_is_bias,
                               const int32_t *inputs, const int32_t *weights, size_t pairs,
                               size_t outputs) {
    for (size_t output = 0; output < outputs; output++) {
        int32_t row[16];
        for (size_t lane = 0; lane < 16; lane++)
            row[lane] = start[start_is_bias ? output : output * 16 + lane];
        for (size_t pair = 0; pair < pairs; pair++) {
            int32_t w = weights[pair * outputs + output];
            for (size_t lane = 0; lane < 16; lane++) {
                int32_t x = inputs[pair * 16 + lane];
                row[lane] += (int16_t)x * (int16_t)w + (x >> 16) * (w >> 16);
            }
        }
        for (size_t lane = 0; lane < 16; lane++) sums[output * 16 + lane] = row[lane];
    }
}
#endif
#endif
