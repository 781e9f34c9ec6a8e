/* The satellites of the scene `earth`, which come from the orbit lab or from a catalogue.
 * tl_scene_earth has them, and the smaller tl_light_scene_earth does not. A vector whose name
 * ends in a unit, such as `position_km`, is in the TEME frame (see sim/teme.h). */
#pragma once

#include "formats/catalogue.h"
#include "scenes/earth/earth.h"
#include "scenes/figures.h"
#include "sim/orbiter.h"

/* The context that is passed to the functions that add satellites to a frame. */
typedef struct {
    const tl_params *params;
    const tl_earth_pose *pose;
    tl_frame *frame;
    tl_frame *map;     /* the inset, or NULL */
    tl_mat4 from_teme; /* From TEME in kilometres to the world. */
    tl_vec3 sun_km;
} tl_satellite_context;

/* The selected satellite, whose read-outs and tracks are shown. If no object of the catalogue is
 * selected, the orbit lab's satellite is used. */
typedef struct {
    const tl_elements *elements; /* NULL for the orbit lab's satellite */
    tl_orbiter orbiter;
    tl_orbit_status status;
    tl_motion motion;
    double a_km, e, inclination, period_s; /* the mean elements at the epoch */
} tl_selection;

static inline tl_vec3 tl_in_world(const tl_satellite_context *space, tl_vec3 position_km) {
    return tl_transform_point(&space->from_teme, position_km);
}

/* satellites.c */
void tl_satellites_evaluate(const tl_params *params, tl_frame *frame);
void tl_satellites_pick(const tl_frame *frame, tl_ray ray, const tl_params *params,
                        tl_changes *changes);
/* Finds the selected satellite, or else the orbit lab's. Returns false if there is neither. */
bool tl_selection_at(const tl_params *params, double time, tl_selection *selection);
/* Adds a warning to the main picture, or to the flat map if the map fills the picture. */
void tl_space_warn(const tl_satellite_context *space, const char *label, const char *value);
tl_vec3 tl_sun_in_teme(double time);
double tl_sunlit_at(tl_vec3 position_km, tl_vec3 sun_km);

/* catalogue_layer.c. Each of these functions needs a loaded catalogue in params->data. */
extern const tl_reader tl_catalogue_layer_reader;
const tl_elements *tl_catalogue_layer_selection(const tl_params *params, double time,
                                                tl_orbiter *orbiter);
void tl_catalogue_layer_add(const tl_satellite_context *space, const tl_elements *selected);
void tl_catalogue_layer_pick(const tl_frame *frame, tl_ray ray, const tl_params *params,
                             tl_changes *changes);
void tl_catalogue_layer_report(const tl_params *params, tl_writer *json);

/* lab.c */
tl_kepler tl_lab_orbit(const tl_params *params);
void tl_lab_add(const tl_satellite_context *space, bool is_selected);

/* presets.c */
void tl_satellites_imply(const tl_params *params, uint64_t given, double time, tl_changes *changes);
void tl_satellites_retract(const tl_params *params, uint64_t given, tl_changes *changes);
/* Returns the camera distance, in Earth radii, from which the whole of an orbit is visible. */
double tl_distance_to_fit(double apogee_radius_km);

/* selection.c */
void tl_add_ellipse(const tl_satellite_context *space, const tl_ellipse *ellipse, int segments,
                    tl_pen pen);
void tl_selection_add(const tl_satellite_context *space, const tl_selection *selection);

/* map.c */
tl_frame *tl_map_begin(const tl_satellite_context *space);
/* Converts a point on the unit sphere, in the Earth-fixed frame, to map coordinates. */
tl_vec3 tl_on_map(tl_vec3 point);
/* Adds a line whose ends are in map coordinates. */
void tl_map_add_line(tl_frame *map, tl_vec3 start, tl_vec3 end, tl_pen pen);
/* Adds a mark at a point on the unit sphere, in the Earth-fixed frame. */
void tl_map_add_mark(tl_frame *map, tl_vec3 point, tl_mark mark);
void tl_map_pick(const tl_frame *inset, tl_ray ray, tl_changes *changes);

/* report.c */
void tl_satellites_report(const tl_params *params, double time, const char *topic, tl_writer *json);
