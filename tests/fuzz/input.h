/* A fuzzer's input is a file and its neighbours. A line "--- NAME" starts each neighbour; a
 * parcel's own sizes would not survive an inserted byte. */
#pragma once

#include "formats/file_bundle.h"
#include "formats/terrain/survey.h"

#include <stdlib.h>

/* Holds in any build, and aborts, which makes libFuzzer save the input. */
#define REQUIRE(condition) ((condition) ? (void)0 : fail_requirement(#condition))
_Noreturn void fail_requirement(const char *condition);

enum { MAX_FILES = 8 };

/* Each file is in a block of just its size, so that ASan sees a read past its end. */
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

/* It has no bytes if it is absent. */
tl_bundled_file file_named(const input *in, const char *name);
tl_bundled_file first_file(const input *in);

/* For the caller to free. A lone file is given as it is, so it may be any parcel, or none. */
uint8_t *bundle_of(const input *in, size_t *size);

tl_files files_of(const input *in);

/* Reads every byte, as the renderer would. */
void touch(const void *bytes, size_t size);
