/* A system is a user's own scene graph for the orrery, read from JSON. See docs/systems.md. */
#pragma once

#include "base/error.h"
#include "base/shape.h"
#include "sim/planets.h"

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

/* The epoch of a system, 2000-01-01 12:00 UTC, in Unix seconds. At this time the angle of every
 * rotation equals its phase. */
#define TL_SYSTEM_EPOCH 946728000.0

/* An animated rotation about an axis. At t seconds after the epoch, its angle is phase + 2π t /
 * period. If `swings` is set, the angle oscillates instead, as phase + swing × sin(2π t /
 * period). */
typedef struct {
    tl_vec3 axis; /* of length 1 */
    /* In seconds. A negative period reverses the rotation, and 0 keeps the angle fixed at
     * `phase`. */
    double period;
    double phase, swing; /* radians */
    bool swings;
} tl_axis_rotation;

/* The bodies whose true orbit a node can follow are the planets of tl_planet, and the Moon. */
enum { TL_ORBIT_OF_MOON = TL_PLANET_COUNT, TL_TRUE_ORBIT_COUNT };

/* A translation that follows a planet around the Sun, or the Moon around the Earth. */
typedef struct {
    int body;
    double distance; /* the semi-major axis that it is scaled to, or 0 for astronomical units */
} tl_true_orbit;

/* A node, whose local transform is
 *
 * orbit · translation(offset) · Rx·Ry·Rz(rotation) · spin · scaling(scale). */
typedef struct {
    char name[TL_SYSTEM_NAME_SIZE];
    int parent; /* the index of an earlier node, or −1 */

    bool has_shape, glows, has_label, has_trail;
    tl_shape shape;
    /* An sRGB colour. The default is white for a node with a texture, and otherwise light grey. */
    float colour[3];
    int texture;  /* an index into tl_system.textures, or −1 */
    tl_vec3 size; /* Positive factors that scale the node's own shape, but not its children. */

    tl_axis_rotation orbit, spin;
    bool has_true_orbit; /* If so, `true_orbit` takes the place of `orbit`, which stands still. */
    tl_true_orbit true_orbit;
    tl_vec3 offset;
    tl_vec3 rotation; /* radians */
    /* Nonzero factors that scale the node and its children. A negative factor mirrors them. */
    tl_vec3 scale;
} tl_system_node;

typedef struct {
    char title[TL_SYSTEM_TITLE_SIZE]; /* empty if the file has none */
    int count;                        /* at least 1 */
    tl_system_node *nodes;            /* depth first, with siblings in the file's order */
    int texture_count;
    /* Each texture is "earth", "moon", or the URL of an image relative to the system file. */
    char *textures[TL_SYSTEM_MAX_TEXTURES];
} tl_system;

/* Parses a system file. After a failure the system is empty, and there is nothing to free. */
bool tl_read_system(const uint8_t *bytes, size_t size, tl_system *system, tl_error *error);
void tl_system_free(tl_system *system);
