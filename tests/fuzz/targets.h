/* The table of fuzz targets. */
#pragma once

#include "input.h"

typedef struct {
    const char *name;
    const char *file_name; /* the name that the input's first file gets */
    void (*run)(const input *in);
} fuzz_target;

/* The last entry has no name. tests/fuzz/seeds.js has seeds for each target. */
extern const fuzz_target targets[];
