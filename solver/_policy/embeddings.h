/* The sparse part of the network's first layer: sums of rows of int16, which wrap alike everywhere.
 *
 * `rows` has `count` indices for each of 16 lanes, by index and then by lane. A row of the table is
 * `pairs` words, 4 or 8. The sums, shifted down by `shift` bits, go to inputs[pair][lane].
 */
#ifndef PISTI_EMBEDDINGS_H
#define PISTI_EMBEDDINGS_H
#include <stdint.h>
#include <string.h>

#ifdef __GNUC__ /* Compilers do not keep a plain array of sums in a vector register. */
typedef uint16_t pisti_eight __attribute__((vector_size(16)));
#define pisti_add_eight(sum, row) sum += row
#else
typedef struct { uint16_t at[8]; } pisti_eight;
#define pisti_add_eight(sum, row) for (int unit = 0; unit < 8; unit++) sum.at[unit] += row.at[unit]
#endif

static inline void pisti_add_embeddings(int32_t *inputs, const int32_t *table, size_t pairs,
                                        const int32_t *rows, size_t count, int shift) {
    uint32_t sums[16 * 8];
    for (size_t first = 0; first < 16; first += 4) {
        pisti_eight block[4][2], row;
        memset(block, 0, sizeof block);
        for (size_t at = 0; at < count; at++)
            for (size_t lane = 0; lane < 4; lane++) {
                const int32_t *words = table + (size_t)rows[16 * at + first + lane] * pairs;
                for (size_t half = 0; half < pairs / 4; half++) {
                    memcpy(&row, words + 4 * half, sizeof row);
                    pisti_add_eight(block[lane][half], row);
                }
            }
        for (size_t lane = 0; lane < 4; lane++)
            for (size_t half = 0; half < pairs / 4; half++)
                memcpy(sums + 64 * half + 4 * (first + lane), &block[lane][half], sizeof row);
    }
    for (size_t half = 0; half < pairs / 4; half++)
        for (size_t lane = 0; lane < 16; lane++)
            for (size_t pair = 0; pair < 4; pair++) {
                uint32_t word = sums[64 * half + 4 * lane + pair];
                int32_t low = ((int16_t)word + (1 << (shift - 1))) >> shift;
                int32_t high = (((int32_t)word >> 16) + (1 << (shift - 1))) >> shift;
                inputs[16 * (4 * half + pair) + lane] = (low & 0xFFFF) | (uint32_t)high << 16;
            }
}
#endif
