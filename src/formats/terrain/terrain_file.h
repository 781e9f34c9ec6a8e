/* Opening a terrain model: finding its label and its image, and checking one against the other.
 *
 * The reader says what it wants, and the host answers whenever it has the bytes:
 *
 *     tl_terrain_file terrain = tl_terrain_file_open("model.lbl", TL_HEIGHTS);
 *     while (terrain.stage == TL_TERRAIN_WANTS_BYTES)
 *         tl_terrain_file_feed(&terrain, fetch(terrain.name, terrain.wanted));
 *
 * formats/terrain/survey.h does this, and goes on to the heights. A tl_terrain_file owns no memory;
 * to cancel, forget it. */
#pragma once

#include "formats/terrain/pds3_layout.h"

typedef enum {
    TL_TERRAIN_WANTS_BYTES, /* `wanted`, of the file `name` */
    TL_TERRAIN_READY,       /* layout.raster describes the file `name` */
    TL_TERRAIN_IS_PICTURE,  /* a PNG, or for an orthoimage a JPEG, to be decoded whole */
    TL_TERRAIN_FAILED,      /* `error` says why */
} tl_terrain_file_stage;

typedef struct {
    tl_terrain_file_stage stage;
    /* A file in the same folder as the one opened. A host that makes a URL of it must escape it. */
    char name[TL_FILE_NAME_SIZE];
    tl_byte_range wanted; /* may reach past the end; is empty when only the file's size matters */
    tl_layout layout;
    tl_error error;
    const char *warnings; /* a line for each, or NULL */

    /* The reader's own. */
    tl_raster_role role;
    enum { TL_SEEKS_FIRST, TL_SEEKS_LABEL, TL_SEEKS_IMAGE } search;
    int spelling;
    char first_name[TL_FILE_NAME_SIZE];
    uint64_t first_size;
} tl_terrain_file;

typedef struct {
    bool exists;
    uint64_t file_size;
    const uint8_t *bytes; /* as many of those wanted as the file has */
    size_t size;
} tl_terrain_file_answer;

/* `name` has no folder. Of a detached pair it may be either file. */
tl_terrain_file tl_terrain_file_open(const char *name, tl_raster_role role);

void tl_terrain_file_feed(tl_terrain_file *terrain, tl_terrain_file_answer answer);
