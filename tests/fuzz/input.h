/* A fuzzer's input is a file followed by its linked files, each of which starts with a line "---
 * NAME". A file bundle would not do, because one inserted byte breaks its size fields. */
#pragma once

#include "formats/file_bundle.h"
#include "formats/terrain/survey.h"

#include <stdlib.h>

/* An assertion that is active in every build. It aborts, which makes libFuzzer save the input. */
#define REQUIRE(condition) ((condition) ? (void)0 : fail_requirement(#condition))
_Noreturn void fail_requirement(const char *condition);

enum { MAX_FILES = 8 };

/* Each file is in a heap block of exactly its size, so that ASan detects a read past its end. */
typedef struct {
    int count;
    struct {
        char name[32];
        uint8_t *bytes;
        size_t size;
    } files[MAX_FILES];
} input;

input split_input(const uint8_t *bytes, size_t size, const char *first_name);
void free_input(input *in);

/* The result's `bytes` is NULL if the input has no such file. */
tl_bundled_file file_named(const input *in, const char *name);
tl_bundled_file first_file(const input *in);

/* Packs the files into a file bundle, which the caller frees. A single file is copied unchanged,
 * so that the fuzzer can also produce malformed bundles. */
uint8_t *bundle_of(const input *in, size_t *size);

tl_files files_of(const input *in);

/* Checks that every byte may be read, as the renderer would read it. */
void touch(const void *bytes, size_t size);
