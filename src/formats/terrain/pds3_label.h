/* Labels in the Object Description Language: PDS3 Standards Reference, chapter 12. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

enum {
    TL_LABEL_MAX_BYTES = 256 << 10,
    TL_LABEL_MAX_DEPTH = 32, /* of objects, and of sequences */
    TL_LABEL_TOP = -1,       /* the parent of what stands in no object */
    TL_LABEL_ANYWHERE = -2,
};

typedef struct {
    const char *text; /* without quotes; a line break and the blanks round it are one space */
    const char *unit; /* without its brackets; "" if there is none */
    double number;    /* NaN if it is none: a name, a date, other text */
    bool is_based;    /* written as in 16#FF7FFFFB# */
    uint64_t bits;    /* of a based integer, in two's complement */
} tl_label_value;

typedef struct {
    const char *name; /* a pointer's starts with ^ */
    bool is_block;    /* an OBJECT or a GROUP, which goes by the name that it gives */
    int parent;       /* the index of the block that it stands in */
    int line;
    const tl_label_value *values; /* of sequences and sets, all that are in them, in order */
    int value_count;
} tl_statement;

typedef struct {
    tl_statement *statements;
    int count;
    size_t size; /* the bytes up to and with END, at least; 0 if the text stops without one */
    tl_label_value *values;
    char *strings;
} tl_label;

/* Whether a file starts as a label does. */
bool tl_looks_like_label(const uint8_t *bytes, size_t size);

/* Reads the label at the start of a file. Whatever follows END is left alone. */
bool tl_read_label(const uint8_t *bytes, size_t size, tl_label *label, tl_error *error);

/* The first statement with a value and this name, in either case, directly in a block; or NULL. */
const tl_statement *tl_label_find(const tl_label *label, int parent, const char *name);

/* Likewise the index of a block, or −1. */
int tl_label_block(const tl_label *label, int parent, const char *name);

void tl_label_free(tl_label *label);
