/* What the parts of the `orrery` scene share. The ecliptic is the plane y = 0, with the Sun at the
 * origin. The Earth is toward +X at the June solstice, and goes round anticlockwise from above. */
#pragma once

#include "base/angle.h"
#include "scenes/figures.h"
#include "scenes/scene.h"

#define TL_MEAN_MOON_KM 384400.0

/* Drawn at the teaching scale. */
#define TL_ORRERY_SUN_RADIUS 1.8
#define TL_ORRERY_EARTH_RADIUS 0.85
#define TL_ORRERY_MOON_RADIUS 0.3

#define TL_ORRERY_TEXT ((tl_colour){0.88F, 0.92F, 1, 1})
#define TL_ORRERY_MISTAKE ((tl_colour){1, 0.55F, 0.45F, 1})
#define TL_ORRERY_EARTH_TRAIL ((tl_colour){0.45F, 0.7F, 1, 0.55F})

/* The nodes in their order, in either model. */
enum { TL_SYSTEM, TL_SUN, TL_EARTH_ORBIT, TL_EARTH, TL_MOON_ORBIT, TL_MOON, TL_ORRERY_NODES };

/* What a model knows besides its nodes. */
typedef struct {
    double sun_radius, earth_radius, moon_radius; /* in their nodes' spaces */
    tl_sunlight on_earth, on_moon;
    double moon_turn; /* about its node's Y, to the moon frame of sim/globe.h */
    double reach;     /* how far from the Sun the Moon can get */
    tl_mat4 sky;      /* from the j2000 frame */
} tl_orrery;

/* textbook.c and precise.c: each adds the nodes and sets the read-outs; and later its aids. */
tl_orrery tl_textbook_orrery(const tl_params *params, tl_frame *frame);
void tl_textbook_orrery_aids(const tl_params *params, tl_frame *frame);
/* NaN if the model never keeps to its phases. */
double tl_textbook_next_phase(const tl_params *params, double time, int quarter);
tl_orrery tl_precise_orrery(const tl_params *params, tl_frame *frame);
void tl_precise_orrery_aids(const tl_params *params, tl_frame *frame);

/* bodies.c */
extern const tl_asset tl_moon_map;
/* From the equator frame of sim/globe.h to the world. */
tl_mat4 tl_orrery_from_equator(double obliquity);
void tl_orrery_add_nodes(tl_frame *frame, const tl_mat4 locals[TL_ORRERY_NODES],
                         bool moon_is_under_earth);
void tl_orrery_add_bodies(const tl_orrery *model, double night_light, tl_frame *frame);
void tl_orrery_add_close_view(const tl_orrery *model, tl_frame *frame);
void tl_orrery_add_stars(const tl_params *params, tl_mat4 rotation, tl_frame *frame);
/* Its name above it, and a dot if it is too small to be seen. */
void tl_orrery_name(tl_frame *frame, const tl_solid *solid, const char *label, tl_colour colour);
/* Fades from the first point on. */
void tl_orrery_add_trail(tl_frame *frame, const tl_vec3 *points, int count, tl_pen pen);

/* cameras.c: once the solids are there. `unit` scales the camera's distance in the overview, and
 * `reach` is how far from the origin anything lies. */
void tl_orrery_place_camera(const tl_params *params, double unit, double reach, tl_frame *frame);

/* own.c: a system from a file. */
extern const tl_reader tl_user_system_reader;
void tl_user_system_evaluate(const tl_params *params, tl_frame *frame);
