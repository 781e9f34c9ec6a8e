/* Small macros and functions that all layers use. */
#pragma once

/* The number of elements of an array. */
#define TL_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Makes the compiler check a function's printf format, which is argument number `position`. */
#if defined(__GNUC__)
#define TL_PRINTF(position) __attribute__((format(printf, position, (position) + 1)))
#else
#define TL_PRINTF(position)
#endif

static inline int tl_min(int a, int b) {
    return a < b ? a : b;
}
