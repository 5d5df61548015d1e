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

static inline void pisti_add_embeddings(int32_t *inputs, const int32_t *table, int pairs,
                                        const int32_t *rows, int count, int shift) {
    int16_t sums[16][16];
    for (int first = 0; first < 16; first += 4) {
        pisti_eight block[4][2], row;
        memset(block, 0, sizeof block);
        for (int at = 0; at < count; at++)
            for (int lane = 0; lane < 4; lane++)
                for (int half = 0; half < pairs / 4; half++) {
                    memcpy(&row, table + (size_t)rows[16 * at + first + lane] * pairs + 4 * half, 16);
                    pisti_add_eight(block[lane][half], row);
                }
        memcpy(sums[first], block, sizeof block);
    }
    for (int lane = 0; lane < 16; lane++)
        for (int unit = 0; unit < 16; unit++)
            sums[lane][unit] = (int16_t)((sums[lane][unit] + (1 << (shift - 1))) >> shift);
    for (int pair = 0; pair < pairs; pair++)
        for (int lane = 0; lane < 16; lane++)
            memcpy(inputs + 16 * pair + lane, &sums[lane][2 * pair], 4);
}
#endif
