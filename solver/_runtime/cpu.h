/* 0: portable code only; 1: AVX2, BMI and POPCNT; 2: also AVX-512 F, DQ, BW, VL and VNNI.
 * MSVC's /arch lets it use FMA at level 1 and AVX-512 CD at level 2, so those are asked for too. */
#if defined(__x86_64__) || defined(_M_X64)
#ifdef _MSC_VER
#include <intrin.h>
static void pisti_cpuid(unsigned leaf, unsigned *out) { __cpuidex((int *)out, (int)leaf, 0); }
static unsigned pisti_saved_registers(void) { return (unsigned)_xgetbv(0); }
#else
#include <cpuid.h>
static void pisti_cpuid(unsigned leaf, unsigned *out) {
    __cpuid_count(leaf, 0, out[0], out[1], out[2], out[3]);
}
static unsigned pisti_saved_registers(void) {
    unsigned low, high;
    __asm__("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

static int pisti_has(unsigned word, unsigned bits) { return (word & bits) == bits; }

static int pisti_cpu_level(void) {
    const unsigned fma_popcnt_osxsave_avx = 1u << 12 | 1u << 23 | 1u << 27 | 1u << 28;
    const unsigned bmi1_avx2_bmi2 = 1u << 3 | 1u << 5 | 1u << 8;
    const unsigned f_dq_cd_bw_vl = 1u << 16 | 1u << 17 | 1u << 28 | 1u << 30 | 1u << 31;
    const unsigned vnni = 1u << 11;
    unsigned basic[4], extended[4], saved;
    pisti_cpuid(0, basic);
    if (basic[0] < 7) return 0;
    pisti_cpuid(1, basic);
    pisti_cpuid(7, extended);
    if (!pisti_has(basic[2], fma_popcnt_osxsave_avx)) return 0;
    saved = pisti_saved_registers(); /* the operating system must save the wide registers */
    if (!pisti_has(saved, 0x06) || !pisti_has(extended[1], bmi1_avx2_bmi2)) return 0;
    return 1 + (pisti_has(saved, 0xE6) && pisti_has(extended[1], f_dq_cd_bw_vl)
                && pisti_has(extended[2], vnni));
}
#else
static int pisti_cpu_level(void) { return 0; }
#endif
