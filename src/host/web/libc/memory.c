/* Replaces the C library's functions for blocks of memory in a page. The library's small versions
 * copy one byte at a time, whereas each of these compiles to a single wasm instruction. */
#include <string.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

void *memcpy(void *restrict to, const void *restrict from, size_t size) {
    return __builtin_memcpy(to, from, size);
}

void *memmove(void *to, const void *from, size_t size) {
    return __builtin_memmove(to, from, size);
}

void *memset(void *to, int byte, size_t size) {
    return __builtin_memset(to, byte, size);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
