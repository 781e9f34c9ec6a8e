/* Splits a fuzzer's input into files, and offers them to the readers. */
#include "input.h"

#include <sanitizer/asan_interface.h>
#include <stdio.h>
#include <string.h>

#define RULE "\n--- "

void fail_requirement(const char *condition) {
    fprintf(stderr, "ERROR: it does not hold that %s\n", condition);
    abort();
}

static const uint8_t *next_rule(const uint8_t *at, const uint8_t *end) {
    for (; (at = memchr(at, '\n', (size_t)(end - at))) != NULL; at++)
        if ((size_t)(end - at) > strlen(RULE) && memcmp(at, RULE, strlen(RULE)) == 0)
            return at;
    return end;
}

static uint8_t *copy_of(const uint8_t *bytes, size_t size) {
    uint8_t *copy = malloc(size); // NOLINT(clang-analyzer-optin.portability.UnixAPI): ASan's own
    REQUIRE(copy);
    return memcpy(copy, bytes, size);
}

input split_input(const uint8_t *bytes, size_t size, const char *first_name) {
    const uint8_t *end = bytes + size;
    input in = {0};
    snprintf(in.files[0].name, sizeof in.files[0].name, "%s", first_name);
    for (;;) {
        const uint8_t *rule = next_rule(bytes, end);
        in.files[in.count].size = (size_t)(rule - bytes);
        in.files[in.count].bytes = copy_of(bytes, (size_t)(rule - bytes));
        if (++in.count == MAX_FILES || rule == end)
            return in;
        const uint8_t *name = rule + strlen(RULE);
        const uint8_t *line_end = memchr(name, '\n', (size_t)(end - name));
        if (!line_end || (size_t)(line_end - name) >= sizeof in.files[0].name)
            return in;
        memcpy(in.files[in.count].name, name, (size_t)(line_end - name));
        bytes = line_end + 1; // NOLINT(clang-analyzer-unix.Malloc): free_input frees them
    }
}

void free_input(input *in) {
    for (int i = 0; i < in->count; i++)
        free(in->files[i].bytes);
}

tl_bundled_file file_named(const input *in, const char *name) {
    for (int i = 0; i < in->count; i++)
        if (strcmp(in->files[i].name, name) == 0)
            return (tl_bundled_file){in->files[i].name, in->files[i].bytes, in->files[i].size};
    return (tl_bundled_file){name};
}

tl_bundled_file first_file(const input *in) {
    return file_named(in, in->files[0].name);
}

static uint8_t *put(uint8_t *at, const void *bytes, size_t size) {
    return (uint8_t *)memcpy(at, bytes, size) + size;
}

uint8_t *bundle_of(const input *in, size_t *size) {
    *size = in->files[0].size;
    if (in->count == 1)
        return copy_of(in->files[0].bytes, *size);
    *size = strlen(TL_BUNDLE_MARK);
    for (int i = 0; i < in->count; i++)
        *size += strlen(in->files[i].name) + 5 + in->files[i].size;
    uint8_t *bundle = malloc(*size);
    REQUIRE(bundle);
    uint8_t *at = put(bundle, TL_BUNDLE_MARK, strlen(TL_BUNDLE_MARK));
    for (int i = 0; i < in->count; i++) {
        at = put(at, in->files[i].name, strlen(in->files[i].name) + 1);
        for (int shift = 0; shift < 32; shift += 8)
            *at++ = (uint8_t)(in->files[i].size >> shift);
        at = put(at, in->files[i].bytes, in->files[i].size);
    }
    return bundle;
}

static bool fetch(void *host, const char *name, tl_byte_range slice, tl_terrain_file_answer *answer,
                  tl_error *error) {
    tl_bundled_file file = file_named(host, name);
    *answer = (tl_terrain_file_answer){file.bytes != NULL, file.size, file.bytes};
    if (slice.offset < file.size) {
        answer->bytes += slice.offset;
        answer->size = file.size - slice.offset;
        answer->size = answer->size < slice.length ? answer->size : slice.length;
    }
    return true;
}

tl_files files_of(const input *in) {
    return (tl_files){fetch, (void *)in};
}

void touch(const void *bytes, size_t size) {
    REQUIRE(!__asan_region_is_poisoned((void *)bytes, size));
}
