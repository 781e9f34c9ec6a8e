/* A system is a user's own scene graph for the orrery, read from JSON. See docs/systems.md. */
#pragma once

#include "base/error.h"
#include "base/shape.h"
#include "base/vec3.h"

#include <stddef.h>
#include <stdint.h>

enum {
    TL_SYSTEM_MAX_BYTES = 16 << 20,
    TL_SYSTEM_MAX_NODES = 10000,
    TL_SYSTEM_MAX_LEVELS = 64, /* a root is at level 1 */
    TL_SYSTEM_MAX_TEXTURES = 16,
    TL_SYSTEM_MAX_TRAILS = 16,
    /* These sizes include the terminating zero byte. */
    TL_SYSTEM_NAME_SIZE = 64,
    TL_SYSTEM_TITLE_SIZE = 256,
    TL_SYSTEM_TEXTURE_SIZE = 1024,
};

/* At this Unix time, 2000-01-01 12:00 UTC, the angle of every motion equals its phase. */
#define TL_SYSTEM_EPOCH 946728000.0

/* A rotation about an axis. At t seconds from the epoch its angle is phase + 2π t / period, or
 * phase + swing × sin(2π t / period) if it swings. */
typedef struct {
    tl_vec3 axis;        /* of length 1 */
    double period;       /* seconds, of either sign; 0 if the angle stays at its phase */
    double phase, swing; /* radians */
    bool swings;
} tl_axis_rotation;

/* A node, whose local transform is
 *
 * orbit · translation(offset) · Rx·Ry·Rz(rotation) · spin · scaling(scale). */
typedef struct {
    char name[TL_SYSTEM_NAME_SIZE];
    int parent; /* the index of an earlier node, or −1 */

    bool has_shape, glows, has_label, has_trail;
    tl_shape shape;
    float colour[3]; /* sRGB; the default is white with a texture, and light grey without */
    int texture;     /* an index into tl_system.textures, or −1 */
    tl_vec3 size;    /* scales the node's own shape but not its children; always positive */

    tl_axis_rotation orbit, spin;
    tl_vec3 offset;
    tl_vec3 rotation; /* radians */
    tl_vec3 scale;    /* never zero; a negative factor mirrors */
} tl_system_node;

typedef struct {
    char title[TL_SYSTEM_TITLE_SIZE]; /* empty if the file has none */
    int count;                        /* at least 1 */
    tl_system_node *nodes;            /* depth first, with siblings in the file's order */
    int texture_count;
    /* Each is "earth", "moon", or an image's address relative to the file. */
    char *textures[TL_SYSTEM_MAX_TEXTURES];
} tl_system;

/* After a failure the system is empty, and there is nothing to free. */
bool tl_read_system(const uint8_t *bytes, size_t size, tl_system *system, tl_error *error);
void tl_system_free(tl_system *system);
