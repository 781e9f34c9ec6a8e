/* The flat day-and-night map, which is drawn in the frame's inset. The map lies in the plane z =
 * 0, with longitude as x and latitude as y, in radians. The functions that add to the map do
 * nothing if `map` is NULL. */
#include "scenes/earth/satellites/satellites.h"

#include <stdio.h>
#include <stdlib.h>

#define SMALL_SHARE 0.09
#define EYE_DISTANCE (TL_PI / 2) /* From here a 90° view spans pole to pole. */

tl_vec3 tl_on_map(tl_vec3 point) {
    tl_lat_lon place = tl_globe_place(point);
    return (tl_vec3){place.lon, place.lat, 0};
}

static void add_degrees(tl_frame *map, tl_vec3 at, int degrees) {
    tl_mark mark = {at, .colour = {0.85F, 0.9F, 1, 0.8F}, .label = ""};
    snprintf(mark.value, sizeof mark.value, "%s%d°", degrees < 0 ? "−" : "", abs(degrees));
    tl_add_mark(map, &mark);
}

static void add_graticule(tl_frame *map, bool is_large) {
    const tl_pen pen = {.colour = {1, 1, 1, 0.14F}, .width = 0.75F};
    for (int degrees = -150; degrees <= 150; degrees += 30) {
        double angle = degrees * TL_DEGREE;
        tl_add_segment(map, (tl_vec3){angle, -TL_PI / 2, 0}, (tl_vec3){angle, TL_PI / 2, 0}, pen);
        if (fabs(angle) < 1.5)
            tl_add_segment(map, (tl_vec3){-TL_PI, angle, 0}, (tl_vec3){TL_PI, angle, 0}, pen);
        if (is_large && degrees % 60 == 0)
            add_degrees(map, (tl_vec3){angle, -0.998 * TL_PI / 2, 0}, degrees);
        if (is_large && fabs(angle) < 1.5)
            add_degrees(map, (tl_vec3){-0.999 * TL_PI, angle, 0}, degrees);
    }
}

static void add_eclipse(const tl_satellite_context *space, tl_frame *map) {
    const tl_sunlight *eclipse = tl_earth_eclipse(space->frame);
    if (!eclipse)
        return;
    tl_mat4 to_earth = tl_inverse_rotation(space->pose->earth);
    map->sunlights[0] = *eclipse;
    map->sunlights[0].sun = tl_transform_direction(&to_earth, eclipse->sun);
    map->sunlights[0].occluder = tl_transform_direction(&to_earth, eclipse->occluder);
    map->chart.sunlight = &map->sunlights[0];
}

tl_frame *tl_map_begin(const tl_satellite_context *space) {
    if (tl_has(space->params, "map", "off"))
        return NULL;
    bool is_large = tl_has(space->params, "map", "large");
    tl_frame *map = tl_add_inset(space->frame, 2, is_large ? 1 : SMALL_SHARE);
    map->camera =
        (tl_camera){.axes = tl_identity(), .field_of_view = TL_PI / 2, .near = 1, .far = 2};
    tl_camera_orbit(&map->camera, (double[]){0, 0, EYE_DISTANCE});
    map->light.direction = tl_globe_point(space->pose->subsolar);
    map->chart.material = tl_earth_material(space->frame->time);
    add_eclipse(space, map);
    add_graticule(map, is_large);
    tl_mark observer = {.symbol = TL_DOT, .radius = 4, .colour = TL_OBSERVER_COLOUR};
    observer.label = is_large ? "Observer" : NULL;
    if (!tl_get(space->params, "observer")->is_none)
        tl_map_add_mark(map, tl_globe_point(tl_observer_place(space->params)), observer);
    return map;
}

void tl_map_add_line(tl_frame *map, tl_vec3 start, tl_vec3 end, tl_pen pen) {
    if (!map)
        return;
    /* A line that crosses longitude 180° leaves the map at one side and re-enters at the other. */
    tl_vec3 wrap = {TL_TURN * round((end.x - start.x) / TL_TURN), 0, 0};
    tl_add_segment(map, start, tl_sub(end, wrap), pen);
    if (wrap.x != 0)
        tl_add_segment(map, tl_add(start, wrap), end, pen);
}

void tl_map_add_mark(tl_frame *map, tl_vec3 point, tl_mark mark) {
    mark.position = tl_on_map(point);
    if (map)
        tl_add_mark(map, &mark);
}

void tl_map_pick(const tl_frame *inset, tl_ray ray, tl_changes *changes) {
    if (!inset->chart.material.map) /* The inset is the cube's close-up, and not the map. */
        return;
    tl_vec3 point = tl_add(ray.origin, tl_times(ray.direction, EYE_DISTANCE / -ray.direction.z));
    tl_move_observer((tl_lat_lon){point.y, point.x}, changes);
}
