/* Reads a file together with the files that it links to, and packs them into a file bundle. */

#include "formats/file_bundle.h"
#include "host/native/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint8_t *bytes;
    size_t size;
    bool failed;
} block;

typedef struct {
    const char *folder;
    int folder_length;
    size_t limit, total;
    block found;
} search;

static void append(block *to, const void *bytes, size_t size) {
    uint8_t *grown = to->failed ? NULL : realloc(to->bytes, to->size + size + 1);
    to->failed = !grown;
    if (!grown)
        return;
    if (size > 0)
        memcpy(grown + to->size, bytes, size);
    to->bytes = grown;
    to->size += size;
}

static void append_file(block *to, const char *name, const uint8_t *bytes, size_t size) {
    uint32_t n = bytes ? (uint32_t)size : TL_BUNDLE_ABSENT;
    append(to, name, strlen(name) + 1);
    append(to, (uint8_t[]){(uint8_t)n, (uint8_t)(n >> 8), (uint8_t)(n >> 16), (uint8_t)(n >> 24)},
           4);
    append(to, bytes, bytes ? size : 0);
}

static void look_for(void *host, const char *name, bool is_text) {
    search *s = host;
    if (tl_asset_name(name)) {
        const tl_embedded *file = find_embedded(tl_assets_files, tl_asset_name(name));
        append_file(&s->found, name, file ? file->bytes : NULL, file ? file->size : 0);
        return;
    }
    char path[2 * TL_TEXT_SIZE];
    snprintf(path, sizeof path, "%s%.*s%s", s->folder_length ? "" : "./", s->folder_length,
             s->folder, name);
    size_t size = 0;
    uint8_t *bytes = s->total > s->limit ? NULL
                                         : (is_text ? read_as_utf8 : read_file)(
                                               path, s->limit - s->total, &size, &(tl_error){""});
    s->total += size;
    if (s->total <= s->limit)
        append_file(&s->found, name, bytes, size);
    free(bytes);
}

uint8_t *read_bundle(const char *path, const char *asset, const tl_reader *reader, size_t *size,
                     tl_error *error) {
    const char *slash = strrchr(path, '/');
    search s = {path, slash ? (int)(slash + 1 - path) : 0, reader->max_bytes};
    const tl_embedded *embedded = asset ? find_embedded(tl_assets_files, asset) : NULL;
    uint8_t *first = embedded ? NULL : read_as_utf8(path, s.limit, &s.total, error);
    if (!embedded && !first)
        return NULL;
    block bundle = {0};
    append(&bundle, TL_BUNDLE_MARK, strlen(TL_BUNDLE_MARK));
    if (s.total <= s.limit)
        append_file(&bundle, path + s.folder_length, embedded ? embedded->bytes : first,
                    embedded ? embedded->size : s.total);
    free(first);
    for (bool is_growing = true; is_growing && !bundle.failed && s.total <= s.limit;) {
        s.found = (block){0};
        reader->wants(bundle.bytes, bundle.size, look_for, &s);
        is_growing = s.found.size > 0;
        bundle.failed = s.found.failed;
        append(&bundle, s.found.bytes, s.found.size);
        free(s.found.bytes);
    }
    *size = bundle.size;
    if (!bundle.failed && s.total <= s.limit)
        return bundle.bytes;
    if (bundle.failed)
        tl_fail(error, "out of memory.");
    else
        tl_fail(error, "it is over %zu MB, with the files that it names. Export less.",
                s.limit >> 20);
    free(bundle.bytes);
    return NULL;
}
