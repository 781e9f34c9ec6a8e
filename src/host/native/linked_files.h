/* Reads a file together with the files that it links to. */
#pragma once

#include "scenes/scene.h"

/* Returns a file bundle (formats/file_bundle.h) with the file and all the linked files that its
 * reader wants, or NULL. The caller frees the bundle. If `asset` is not NULL, that file of assets/
 * is read instead of `path`. */
uint8_t *read_bundle(const char *path, const char *asset, const tl_reader *reader, size_t *size,
                     tl_error *error);
