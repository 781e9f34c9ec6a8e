/* The inset, which shows the same moment from space: the Earth, the observer and the plane of
 * their horizon. Its world is the equator frame, and the Earth's radius is 1. */
#include "scenes/sky/sky.h"

#include "scenes/earth/maps.h"
#include "scenes/earth/sunlight.h"
#include "scenes/figures.h"

#define HORIZON_RADIUS 0.5
#define ARROW_LENGTH 0.62

static void add_globe(const tl_sky *sky, tl_frame *inset) {
    double time = sky->viewpoint.unix_seconds;
    tl_mat4 unturned = tl_identity();
    inset->sunlights[0] = tl_earth_sunlight(time, &unturned);
    inset->sunlights[0].night_light = 0.05;
    inset->light.direction = sky->bodies[TL_SUN].direction;
    inset->light.strength = 1;
    tl_add_solid(inset,
                 &(tl_solid){TL_SPHERE, tl_rotation_y(sky->viewpoint.sun.sidereal_time + TL_PI),
                             tl_small_earth_material(time), .sunlight = inset->sunlights});
}

/* The horizon is the plane that touches the globe at the observer. */
static void add_horizon(tl_vec3 zenith, const tl_mat4 *equator_from_horizon, tl_frame *inset) {
    const tl_colour green = {0.62F, 0.9F, 0.66F, 1};
    tl_mat4 plane = tl_compose(tl_times(zenith, 1.004), *equator_from_horizon, HORIZON_RADIUS);
    tl_material material = {.diffuse.a = 0.35F, .emissive = green, .shininess = 1};
    tl_add_solid(inset, &(tl_solid){TL_DISC, plane, material});
    tl_add_circle(inset, &plane, 48, (tl_pen){green, 1.2F});
    tl_add_mark(inset, &(tl_mark){zenith, TL_DOT, 3, {1, 1, 1, 1}});
}

static void add_arrow(tl_vec3 from, tl_vec3 direction, tl_colour colour, const char *label,
                      tl_frame *inset) {
    tl_vec3 tip = tl_add(from, tl_times(direction, ARROW_LENGTH));
    tl_add_arrow(inset, from, tip, (tl_pen){colour, 1.8F});
    tl_add_mark_if_seen(inset,
                        &(tl_mark){tip, .colour = colour, .label = label, .has_no_plate = true});
}

void tl_sky_add_inset(const tl_sky *sky) {
    tl_frame *inset = tl_add_inset(sky->frame, 1, 0.06);
    /* The eye is 50° of longitude west of the observer, and at a quarter of their latitude. It
     * therefore sees the horizon's plane at a slant. */
    inset->camera =
        (tl_camera){.axes = tl_identity(), .field_of_view = 15 * TL_DEGREE, .near = 5, .far = 15};
    tl_mat4 equator_from_horizon = tl_inverse_rotation(sky->viewpoint.horizon_from_equator);
    tl_vec3 zenith = tl_column(&equator_from_horizon, 1);
    inset->camera.target = tl_times(zenith, 0.25);
    tl_camera_orbit(&inset->camera, (double[]){sky->viewpoint.sidereal_time / TL_DEGREE - 50,
                                               0.25 * sky->place.lat / TL_DEGREE, 10});
    add_globe(sky, inset);
    add_horizon(zenith, &equator_from_horizon, inset);

    /* An arrow to something below the horizon runs into the globe, which hides it. */
    if (sky->target.name && !tl_sky_is_target(sky, TL_SUN))
        add_arrow(zenith, sky->target_place.direction, (tl_colour){1, 1, 1, 1}, sky->target.name,
                  inset);
    add_arrow(zenith, sky->bodies[TL_SUN].direction, (tl_colour){1, 0.88F, 0.45F, 1},
              tl_sky_bodies[TL_SUN].label, inset);
}
