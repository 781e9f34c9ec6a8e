/* Reads whole files from the disk, and finds the assets that are compiled into the program. */
#include "host/native/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Returns 0 if the size is unknown, as it is for a pipe or a folder. */
static size_t size_of(FILE *file) {
    if (file == stdin || fseek(file, 0, SEEK_END) != 0)
        return 0;
    long size = ftell(file);
    rewind(file);
    bool is_readable = getc(file) != EOF;
    rewind(file);
    return is_readable && size > 0 ? (size_t)size : 0;
}

uint8_t *read_file(const char *path, size_t limit, size_t *size, tl_error *error) {
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    size_t known = file ? size_of(file) : 0;
    size_t capacity = (known > 0 && known < limit ? known : limit) + 1;
    /* The operating system commits only the pages that are actually written. */
    uint8_t *bytes = file ? calloc(capacity, 1) : NULL;
    *size = !bytes ? 0 : known > limit ? capacity : fread(bytes, 1, capacity, file);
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

const tl_embedded *find_embedded(const tl_embedded *table, const char *name) {
    for (const tl_embedded *file = table; file->name; file++)
        if (strcmp(file->name, name) == 0)
            return file;
    return NULL;
}
