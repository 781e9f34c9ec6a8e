/* Arenas and growing arrays. */
#include "formats/figure/memory.h"

#include <stdlib.h>
#include <string.h>

enum { CHUNK_BYTES = 1 << 15, MAX_ARENA_BYTES = 64 << 20 };

typedef struct arena_chunk {
    struct arena_chunk *earlier;
    double bytes[];
} arena_chunk;

void *tell_arena_allocate(arena *memory, size_t size) {
    size = (size + sizeof(double) - 1) & ~(sizeof(double) - 1);
    if (size >= memory->left) {
        size_t capacity = size + CHUNK_BYTES;
        memory->total += capacity;
        arena_chunk *chunk =
            memory->total > MAX_ARENA_BYTES ? NULL : calloc(1, sizeof *chunk + capacity);
        if (!chunk)
            return NULL;
        chunk->earlier = memory->chunks;
        *memory = (arena){chunk, (char *)chunk->bytes, capacity, memory->total};
    }
    memory->left -= size;
    memory->next += size;
    return memory->next - size;
}

void tell_arena_free(arena *memory) {
    while (memory->chunks) {
        arena_chunk *chunk = memory->chunks;
        memory->chunks = chunk->earlier;
        free(chunk);
    }
}

void *tell_array_add(array *list, size_t size) {
    if (list->count == list->capacity) {
        int capacity = list->capacity ? 2 * list->capacity : 64;
        void *grown = realloc(list->items, (size_t)capacity * size);
        if (!grown)
            return NULL;
        list->items = grown;
        list->capacity = capacity;
    }
    return memset((char *)list->items + (size_t)list->count++ * size, 0, size);
}
