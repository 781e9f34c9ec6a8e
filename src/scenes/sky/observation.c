/* Finds where everything stands in the observer's sky at one moment. */
#include "scenes/sky/sky.h"

#include "sim/air.h"
#include "sim/calendar.h"
#include "sim/timescale.h"

#include <string.h>

tl_vec3 tl_sky_direction(const tl_sky *sky, tl_vec3 in_equator_frame) {
    return tl_transform_direction(&sky->viewpoint.horizon_from_equator, in_equator_frame);
}

tl_vec3 tl_sky_star_direction(const tl_sky *sky, int star) {
    const tl_catalogue_star *stars = sky->celestial->catalogue->stars;
    return tl_sky_direction(sky, tl_apparent_star(&sky->viewpoint, &stars[star]));
}

tl_vec3 tl_sky_seen(const tl_sky *sky, tl_vec3 direction) {
    return sky->celestial->has_air ? tl_refract(direction) : direction;
}

tl_sky tl_sky_without_air(const tl_sky *sky, tl_celestial_frame *storage) {
    *storage = *sky->celestial;
    storage->has_air = false;
    tl_sky airless = *sky;
    airless.celestial = storage;
    return airless;
}

bool tl_sky_is_underground(const tl_sky *sky, tl_vec3 direction) {
    return sky->celestial->has_ground && tl_sky_seen(sky, direction).y < -1e-9;
}

bool tl_sky_is_target(const tl_sky *sky, tl_sky_body body) {
    return sky->target.name && !sky->target.object.star && sky->target.object.body == body;
}

bool tl_sky_shows(const tl_sky *sky, tl_sky_body body) {
    return body == TL_SUN || tl_is_on(sky->params, "planets") || tl_sky_is_target(sky, body) ||
           (body == TL_MOON && sky->obscuration > 0);
}

tl_name_language tl_sky_language(const tl_params *params) {
    const char *tag = tl_get(params, "lang")->text;
    bool is_german = strcspn(tag, "-") == 2 && strchr("dD", tag[0]) && strchr("eE", tag[1]);
    return is_german ? TL_IN_GERMAN : TL_IN_ENGLISH;
}

tl_sky tl_sky_observe(const tl_params *params, double time, tl_celestial_frame *celestial) {
    tl_sky sky = {.params = params,
                  .celestial = celestial,
                  .view = (tl_sky_view)tl_choice(params, "view"),
                  .place = tl_observer_place(params),
                  .target = tl_sky_find_target(params)};
    sky.is_on_paper =
        sky.view == TL_CHART_VIEW || (sky.view == TL_DOME_VIEW && tl_has(params, "theme", "light"));
    sky.viewpoint = tl_viewpoint_at(time, &sky.place);
    for (int body = 0; body < TL_SKY_BODY_COUNT; body++)
        sky.bodies[body] = tl_apparent_body(&sky.viewpoint, (tl_sky_body)body);
    sky.obscuration = tl_obscuration(&sky.bodies[TL_SUN], &sky.bodies[TL_MOON]);
    sky.target_place = sky.target.object.star
                           ? tl_apparent_object(&sky.viewpoint, sky.target.object)
                           : sky.bodies[sky.target.object.body];

    *celestial = (tl_celestial_frame){
        .has_air = sky.view == TL_GROUND_VIEW && tl_is_on(params, "atmosphere"),
        /* A planisphere shows the stars below the horizon too. */
        .has_ground = tl_is_on(params, "ground") &&
                      !(sky.view == TL_CHART_VIEW && tl_has(params, "frame", "stars")),
        .has_stars = tl_is_on(params, "stars"),
        .is_diagram = sky.view != TL_GROUND_VIEW,
        .catalogue = params->data,
        .horizon_from_j2000 =
            tl_mul(sky.viewpoint.horizon_from_equator, sky.viewpoint.equator_from_j2000),
        .years = (time - TL_J2000_UNIX) / (365.25 * TL_DAY_S),
        .velocity_c = tl_sky_direction(&sky, sky.viewpoint.velocity_c),
    };
    /* A body has set when its upper edge is below the horizon. */
    tl_vec3 top = tl_sky_direction(&sky, sky.target_place.direction);
    top.y += fmax(sky.target_place.angular_radius, 0);
    sky.is_target_hidden = sky.target.name && tl_sky_is_underground(&sky, top);
    celestial->ground_opacity = celestial->has_ground;
    /* A camera that follows its target below the horizon looks through the ground. */
    if (sky.is_target_hidden && sky.view == TL_GROUND_VIEW && tl_sky_is_following(&sky)) {
        celestial->has_ground = false;
        celestial->ground_opacity = 0.4;
    }
    tl_sky_place_camera(&sky);
    return sky;
}
