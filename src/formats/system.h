/* A lecturer's own hierarchy of nodes, read from JSON. docs/systems.md describes the file. */
#pragma once

#include "base/error.h"
#include "base/shape.h"
#include "base/vec3.h"

#include <stddef.h>
#include <stdint.h>

enum {
    TL_SYSTEM_MAX_BYTES = 16 << 20,
    TL_SYSTEM_MAX_NODES = 10000,
    TL_SYSTEM_MAX_LEVELS = 64, /* a root is the first */
    TL_SYSTEM_MAX_TEXTURES = 16,
    TL_SYSTEM_MAX_TRAILS = 16,
    /* With the closing zero byte. */
    TL_SYSTEM_NAME_SIZE = 64,
    TL_SYSTEM_TITLE_SIZE = 256,
    TL_SYSTEM_TEXTURE_SIZE = 1024,
};

/* Motions stand at their phase at this Unix time: 2000-01-01 12:00 UTC. */
#define TL_SYSTEM_EPOCH 946728000.0

/* A rotation round an axis. At t seconds from the epoch its angle is phase + 2π t / period, or
 * phase + swing × sin(2π t / period) if it swings. */
typedef struct {
    tl_vec3 axis;        /* of length 1 */
    double period;       /* seconds, of either sign; 0 if the angle stays at its phase */
    double phase, swing; /* radians */
    bool swings;
} tl_turning;

/* local = orbit · translation(offset) · Rx·Ry·Rz(rotation) · spin · scaling(scale) */
typedef struct {
    char name[TL_SYSTEM_NAME_SIZE];
    int parent; /* an earlier node, or −1 */

    bool has_shape, glows, has_label, has_trail;
    tl_shape shape;
    float colour[3]; /* sRGB; by default white under a texture, and else a light grey */
    int texture;     /* one of the system's, or −1 */
    tl_vec3 size;    /* scales the node's own shape, and not its children; positive */

    tl_turning orbit, spin;
    tl_vec3 offset;
    tl_vec3 rotation; /* radians */
    tl_vec3 scale;    /* never zero; a negative one mirrors */
} tl_system_node;

typedef struct {
    char title[TL_SYSTEM_TITLE_SIZE]; /* empty if the file has none */
    int count;                        /* at least 1 */
    tl_system_node *nodes;            /* depth first, with siblings in the file's order */
    int texture_count;
    /* "earth", "moon", or a picture's address relative to the file. */
    char *textures[TL_SYSTEM_MAX_TEXTURES];
} tl_system;

/* After a failure the system is empty, and needs no freeing. */
bool tl_read_system(const uint8_t *bytes, size_t size, tl_system *system, tl_error *error);
void tl_system_free(tl_system *system);
