/* Declarations shared by the files of the scene `orrery`. The ecliptic is the plane y = 0, with
 * the Sun at the origin. The Earth lies toward +X at the June solstice, and orbits anticlockwise
 * as seen from above. */
#pragma once

#include "base/angle.h"
#include "scenes/figures.h"
#include "scenes/scene.h"

#define TL_MEAN_MOON_KM 384400.0

/* The radii at the teaching scale. */
#define TL_ORRERY_SUN_RADIUS 1.8
#define TL_ORRERY_EARTH_RADIUS 0.85
#define TL_ORRERY_MOON_RADIUS 0.3

/* The default distance in the parameter `camera`. */
#define TL_ORRERY_DISTANCE 36

#define TL_ORRERY_TEXT ((tl_colour){0.88F, 0.92F, 1, 1})
#define TL_ORRERY_MISTAKE ((tl_colour){1, 0.55F, 0.45F, 1})
#define TL_ORRERY_EARTH_TRAIL ((tl_colour){0.45F, 0.7F, 1, 0.55F})

/* The indices of the nodes, which are the same in the textbook model and the precise model. */
enum {
    TL_SYSTEM_NODE,
    TL_SUN_NODE,
    TL_EARTH_ORBIT_NODE,
    TL_EARTH_NODE,
    TL_MOON_ORBIT_NODE,
    TL_MOON_NODE,
    TL_ORRERY_NODES
};

/* What a model (textbook or precise) computes besides its nodes. */
typedef struct {
    double sun_radius, earth_radius, moon_radius; /* in their nodes' spaces */
    tl_sunlight on_earth, on_moon;
    tl_vec3 moon_km;  /* the Moon's true offset from the Earth's centre, along the world's axes */
    double moon_turn; /* the angle about +Y from the Moon's node to the moon frame of sim/globe.h */
    double reach;     /* how far from the Sun the Moon can get */
    tl_mat4 sky;      /* the rotation from the J2000 frame to the world */
} tl_orrery;

/* textbook.c and precise.c. Each model has two functions. tl_*_orrery adds the nodes and sets
 * the read-outs. tl_*_orrery_aids adds the teaching aids, and is called after the camera is
 * placed. */
tl_orrery tl_textbook_orrery(const tl_params *params, tl_frame *frame);
void tl_textbook_orrery_aids(const tl_params *params, tl_frame *frame);
/* Returns the next time at which the Moon reaches a quarter (0 is new, and 2 is full). Returns
 * NaN if one of the deliberate mistakes keeps the Moon from showing its phases. */
double tl_textbook_next_phase(const tl_params *params, double time, int quarter);
tl_orrery tl_precise_orrery(const tl_params *params, tl_frame *frame);
void tl_precise_orrery_aids(const tl_params *params, tl_frame *frame);

/* The person whom the parameter `observer` places on the Earth. Vectors are along the world's axes.
 */
typedef struct {
    tl_vec3 zenith;
    tl_vec3 moon_km; /* from the observer */
    tl_vec3 eye;     /* the point in the world from which the Moon's node has that direction */
    double moon_altitude;
    bool is_moon_up;
} tl_orrery_observer;

/* observer.c */
/* Also sets the observer's read-outs. The parameter `observer` must have a value. */
tl_orrery_observer tl_orrery_find_observer(const tl_params *params, const tl_orrery *model,
                                           tl_frame *frame);
void tl_orrery_mark_observer(const tl_orrery_observer *observer, tl_frame *frame);
void tl_orrery_pick_observer(const tl_frame *frame, tl_ray ray, const tl_params *params,
                             tl_changes *changes);
void tl_orrery_show_observer(const tl_params *params, double time, tl_changes *changes);

/* inset.c. `observer` may be NULL. */
void tl_orrery_add_close_view(const tl_orrery *model, const tl_orrery_observer *observer,
                              tl_frame *frame);

/* bodies.c */
extern const tl_asset tl_moon_map;
extern const tl_material tl_orrery_sun_material, tl_orrery_moon_material;
/* Returns the rotation from the equator frame of sim/globe.h to the world. */
tl_mat4 tl_orrery_from_equator(double obliquity);
void tl_orrery_add_nodes(tl_frame *frame, const tl_mat4 locals[TL_ORRERY_NODES],
                         bool moon_is_under_earth);
void tl_orrery_add_bodies(const tl_orrery *model, double night_light, tl_frame *frame);
void tl_orrery_add_stars(const tl_params *params, tl_mat4 rotation, tl_frame *frame);
/* Adds a label above a body, and a dot if the body is too small to be seen. */
void tl_orrery_name(tl_frame *frame, const tl_solid *solid, const char *label, tl_colour colour);
/* Adds a polyline that fades out from its first point to its last. */
void tl_orrery_add_trail(tl_frame *frame, const tl_vec3 *points, int count, tl_pen pen);

/* cameras.c. Call this after adding the solids. `unit` scales the camera's distance in the
 * overview, and `reach` is the farthest that anything gets from the origin. `observer` may be NULL.
 */
void tl_orrery_place_camera(const tl_params *params, const tl_orrery_observer *observer,
                            double unit, double reach, tl_frame *frame);

/* user_system.c: a system from a file. */
extern const tl_reader tl_user_system_reader;
void tl_user_system_evaluate(const tl_params *params, tl_frame *frame);
