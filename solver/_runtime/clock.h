/* Seconds from an arbitrary start: by the wall, or of this thread's processor time. */
#ifndef PISTI_CLOCK_H
#define PISTI_CLOCK_H
#ifdef _WIN32
#include <windows.h>
/* Windows counts a thread's time in steps of 15 ms, too coarse to use. */
static inline double pisti_seconds(int thread_time) {
    LARGE_INTEGER now, frequency;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&frequency);
    return (double)now.QuadPart / (double)frequency.QuadPart;
}
#else
#include <time.h>
static inline double pisti_seconds(int thread_time) {
    struct timespec now;
    clock_gettime(thread_time ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
#endif
#endif
