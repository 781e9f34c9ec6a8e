#pragma once

#include "scenes/scene.h"

/* A file and those beside it that its reader wants, as a parcel of formats/file_bundle.h for the
 * caller to free; or NULL. Unless `shipped` is NULL, that file of assets/ stands for the path. */
uint8_t *read_bundle(const char *path, const char *shipped, const tl_reader *reader, size_t *size,
                     tl_error *error);
