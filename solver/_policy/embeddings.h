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
    int16_t sums[2][16 * 8];
    int32_t words[16 * 4];
    size_t halves = pairs / 4, lanes = 8 / halves;
    for (size_t first = 0; first < 16; first += lanes) {
        pisti_eight block[8], row;
        memset(block, 0, sizeof block);
        for (size_t at = 0; at < count; at++)
            for (size_t k = 0; k < 8; k++) {
                uint32_t index = rows[16 * at + first + k / halves];
                memcpy(&row, table + index * pairs + 4 * (k % halves), sizeof row);
                pisti_add_eight(block[k], row);
            }
        for (size_t k = 0; k < 8; k++)
            memcpy(sums[k % halves] + 8 * (first + k / halves), &block[k], sizeof row);
    }
    for (size_t half = 0; half < halves; half++) {
        for (size_t at = 0; at < 16 * 8; at++)
            sums[half][at] = (int16_t)(sums[half][at] + (1 << (shift - 1))) >> shift;
        memcpy(words, sums[half], sizeof words);
        for (size_t lane = 0; lane < 16; lane++)
            for (size_t pair = 0; pair < 4; pair++)
                inputs[16 * (4 * half + pair) + lane] = words[4 * lane + pair];
    }
}
#endif
