#pragma once

#include "input.h"

typedef struct {
    const char *name;
    const char *file_name; /* that the first file gets */
    void (*run)(const input *in);
} fuzz_target;

/* It ends with one that has no name. tests/fuzz/seeds.js has an entry for each. */
extern const fuzz_target targets[];
