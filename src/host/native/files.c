#include "host/native/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

uint8_t *read_file(const char *path, size_t most, size_t *size, tl_error *error) {
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    /* The system gives memory only for the part that is filled. */
    uint8_t *bytes = file ? malloc(most + 1) : NULL;
    *size = bytes ? fread(bytes, 1, most + 1, file) : 0;
    if (!bytes || ferror(file)) {
        tl_fail(error, "%s. Check the path.", strerror(errno));
        free(bytes);
        bytes = NULL;
    }
    if (file && file != stdin)
        fclose(file);
    return bytes;
}

void print_warnings(const char *path, const char *lines) {
    for (const char *line = lines; line && *line; line = strchr(line, '\n') + 1)
        fprintf(stderr, "tellurion: %s: %.*s\n", path, (int)strcspn(line, "\n"), line);
}

const tl_embedded *shipped_file(const char *name) {
    for (const tl_embedded *file = tl_asset_files; file->name; file++)
        if (strcmp(file->name, name) == 0)
            return file;
    return NULL;
}
