/* Error messages, warnings and budgeted memory allocation for the model readers. */
#include "formats/model/builder.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BASE_BUDGET = 16 << 20,
    /* Each byte of input adds this much to the budget. It must be enough for models with sparse
     * morph targets, which expand the most when they are read. */
    BUDGET_PER_BYTE = 64,
    MAX_BUDGET = 1 << 30,
    MAX_WARNINGS = 6,
    WARNING_SIZE = 320,
};

typedef struct tl_model_block {
    struct tl_model_block *next;
    double contents[];
} block;

bool tl_refuse(tl_builder *b, const char *format, ...) {
    if (b->failed)
        return false;
    b->failed = true;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(b->error.message, sizeof b->error.message, format, arguments);
    va_end(arguments);
    return false;
}

bool tl_takes_warnings(const tl_builder *b) {
    return b->warning_count <= MAX_WARNINGS;
}

void tl_warn(tl_builder *b, const char *format, ...) {
    if (!tl_takes_warnings(b))
        return;
    char line[WARNING_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (strstr(b->warnings, line))
        return;
    size_t used = strlen(b->warnings);
    snprintf(b->warnings + used, sizeof b->warnings - used, "%s\n",
             b->warning_count++ < MAX_WARNINGS ? line : "there are more warnings.");
}

bool tl_count_input_file(tl_builder *b, size_t size) {
    if (size > TL_MODEL_MAX_BYTES - b->input_size)
        return tl_refuse(b,
                         "the model is over %d MB. Reduce its meshes or pictures, and export it "
                         "again.",
                         TL_MODEL_MAX_BYTES >> 20);
    b->input_size += size;
    return true;
}

bool tl_charge_budget(tl_builder *b, uint64_t bytes_or_steps) {
    uint64_t budget = BASE_BUDGET + BUDGET_PER_BYTE * b->input_size;
    budget = budget < MAX_BUDGET ? budget : MAX_BUDGET;
    if (bytes_or_steps > budget - b->spent)
        return tl_refuse(b,
                         "the model unpacks to more than %d MB, the limit for a file of its size. "
                         "Export it with fewer vertices or shape keys.",
                         (int)(budget >> 20));
    b->spent += bytes_or_steps;
    return !b->failed;
}

static void *allocate(tl_builder *b, block **list, size_t count, size_t size) {
    if (!tl_charge_budget(b, sizeof(block) + (uint64_t)count * size))
        return NULL;
    block *added = calloc(1, sizeof(block) + count * size);
    if (!added) {
        tl_refuse(b, "out of memory.");
        return NULL;
    }
    added->next = *list;
    *list = added;
    return added->contents;
}

void *tl_alloc_model(tl_builder *b, size_t count, size_t size) {
    return allocate(b, &b->model.memory, count, size);
}

void *tl_alloc_scratch(tl_builder *b, size_t count, size_t size) {
    return allocate(b, &b->scratch, count, size);
}

void tl_free_blocks(block *first) {
    while (first) {
        block *next = first->next;
        free(first);
        first = next;
    }
}
