/* The two kinds of memory that the compiler uses: an arena, whose pieces are all freed at once, and
 * an array that grows. */
#pragma once

#include <stddef.h>

typedef struct {
    struct arena_chunk *chunks;
    char *next;
    size_t left, total;
} arena;

/* Returns zeroed memory, or NULL if there is none or the arena has reached its limit. */
void *tell_arena_allocate(arena *memory, size_t size);
void tell_arena_free(arena *memory);

typedef struct {
    void *items;
    int count, capacity;
} array;

/* Adds a zeroed item of `size` bytes and returns it, or NULL if there is no memory. The earlier
 * items may move. */
void *tell_array_add(array *list, size_t size);
