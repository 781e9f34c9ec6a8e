/* Parses PDS3 labels, which use the Object Description Language of the PDS3 Standards Reference,
 * chapter 12. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

enum {
    TL_LABEL_MAX_BYTES = 256 << 10,
    TL_LABEL_MAX_DEPTH = 32, /* for nested objects and for nested sequences */
    TL_LABEL_TOP = -1,       /* the parent of a top-level statement */
    /* As the `parent` of a search, this looks in every block. */
    TL_LABEL_ANYWHERE = -2,
};

typedef struct {
    /* The value without its quotes. Each line break, with the blanks around it, becomes one
     * space. */
    const char *text;
    const char *unit; /* without its brackets; "" if there is none */
    double number;    /* NaN if the value is a name, a date or other text */
    bool is_based;    /* whether it is written with a radix, as in 16#FF7FFFFB# */
    uint64_t bits;    /* if `is_based`, the integer's bits in two's complement */
} tl_label_value;

typedef struct {
    /* The keyword. A keyword that starts with ^ is a pointer to data, such as ^IMAGE. */
    const char *name;
    bool is_block; /* True for an OBJECT or a GROUP. For "OBJECT = IMAGE", `name` is "IMAGE". */
    int parent;    /* the index of the enclosing block, or TL_LABEL_TOP */
    int line;
    const tl_label_value *values; /* nested sequences and sets are flattened */
    int value_count;
} tl_statement;

typedef struct {
    tl_statement *statements;
    int count;
    /* A lower bound on the label's length in bytes, up to and including END. It is 0 if the label
     * has no END. */
    size_t size;
    tl_label_value *values;
    char *strings;
} tl_label;

/* Returns whether the start of a file looks like a label. */
bool tl_looks_like_label(const uint8_t *bytes, size_t size);

/* Reads the label at the start of a file, and ignores anything after END. */
bool tl_read_label(const uint8_t *bytes, size_t size, tl_label *label, tl_error *error);

/* Returns the first statement directly inside `parent` that has this name and a value, or NULL.
 * Case is ignored. */
const tl_statement *tl_label_find(const tl_label *label, int parent, const char *name);

/* Returns the index of the first block with this name directly inside `parent`, or −1. */
int tl_label_block(const tl_label *label, int parent, const char *name);

void tl_label_free(tl_label *label);
