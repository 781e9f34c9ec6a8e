/* Wraps malloc, calloc and realloc, to count their calls and to make a chosen call fail. */
#include "allocations.h"

#include <stdbool.h>
#include <stddef.h>

volatile long allocation_count;
volatile long failing_allocation;

static bool fails(void) {
    return ++allocation_count == failing_allocation;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap sets these names
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);

void *__wrap_malloc(size_t size) {
    return fails() ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    return fails() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size) {
    return fails() ? NULL : __real_realloc(block, size);
}
// NOLINTEND(bugprone-reserved-identifier)
