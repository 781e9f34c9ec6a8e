/* The discs and names of the Sun, the Moon and the planets. */
#include "scenes/sky/sky.h"

/* In the dome and the chart, the Moon is a symbol of this radius. The unit is half the picture's
 * shorter side. */
#define SYMBOL_RADIUS 0.034
/* The corona fades in once the Moon covers this fraction of the Sun. */
#define CORONA_FROM 0.9985

static const tl_asset small_moon_map = {TL_GREY_MAP, "moon-small.jpg", .is_essential = true};
static const tl_asset large_moon_map = {TL_GREY_MAP, "moon.jpg"};

static const tl_disc looks[TL_SKY_BODY_COUNT] = {
    [TL_SUN] = {.colour = {1, 0.88F, 0.45F, 1}, .is_sun = true},
    [TL_MOON] = {.colour = {1, 0.98F, 0.94F, 1}, .is_moon = true},
    [TL_MERCURY] = {.colour = {0.86F, 0.8F, 0.74F, 1}},
    [TL_VENUS] = {.colour = {1, 0.97F, 0.88F, 1}},
    [TL_MARS] = {.colour = {1, 0.66F, 0.45F, 1}, .polar_caps = 1},
    [TL_JUPITER] = {.colour = {1, 0.93F, 0.8F, 1}, .belts = 1},
    [TL_SATURN] = {.colour = {0.98F, 0.88F, 0.66F, 1}, .belts = 0.3, .rings = 1},
    [TL_URANUS] = {.colour = {0.72F, 0.92F, 0.95F, 1}},
    [TL_NEPTUNE] = {.colour = {0.6F, 0.78F, 0.98F, 1}},
};

/* The cross-section of the Earth's shadow at the Moon, in radii of the Moon. */
typedef struct {
    tl_vec3 centre; /* from the Moon's centre, in the equator frame */
    double umbra, penumbra;
} earth_shadow;

/* Returns zeros unless the Moon is nearly full, because it cannot be eclipsed otherwise. */
static earth_shadow shadow_at_moon(const tl_sky *sky) {
    if (sky->bodies[TL_MOON].phase_angle > 4 * TL_DEGREE)
        return (earth_shadow){0};
    tl_moon moon = tl_moon_at(sky->viewpoint.unix_seconds);
    tl_vec3 axis = tl_normalize(tl_times(moon.sun_position_km, -1));
    double behind_km = tl_dot(moon.position_km, axis);
    tl_earth_shadow shadow = tl_earth_shadow_at_moon(moon.position_km, moon.sun_position_km);
    return (earth_shadow){
        tl_times(tl_sub(tl_times(axis, behind_km), moon.position_km), 1 / TL_MOON_RADIUS_KM),
        shadow.umbra_km / TL_MOON_RADIUS_KM, shadow.penumbra_km / TL_MOON_RADIUS_KM};
}

/* The light falls smoothly from the first touch of the penumbra to the start of totality. */
double tl_sky_moonlight_left(const tl_sky *sky) {
    earth_shadow shadow = shadow_at_moon(sky);
    if (shadow.penumbra == 0)
        return 1;
    double out =
        (tl_length(shadow.centre) - shadow.umbra + 1) / (shadow.penumbra - shadow.umbra + 2);
    return pow(sin(tl_clamp(out, 0, 1) * TL_PI / 2), 4) + 1e-4;
}

/* The Sun and the Moon are enlarged less as they near each other, so that they overlap only in an
 * eclipse, and then by the true amount. */
static double enlargement(const tl_sky *sky, tl_sky_body body) {
    const tl_apparent *sun = &sky->bodies[TL_SUN];
    const tl_apparent *moon = &sky->bodies[TL_MOON];
    double apart = tl_angle_between(sun->direction, moon->direction);
    double most = fmax(apart / (sun->angular_radius + moon->angular_radius), 1);
    return body <= TL_MOON ? fmin(tl_number(sky->params, "enlarge"), most) : 1;
}

/* Returns the rotation from the frame of a disc to the horizon frame; see tl_disc. */
static tl_mat4 horizon_from_disc(tl_vec3 direction) {
    tl_camera facing = {0};
    tl_camera_look(&facing, (tl_vec3){0, 0, 0}, direction, (tl_vec3){0, 1, 0});
    return facing.pose;
}

/* Projects the ends of the disc's two diameters, so that refraction flattens a low disc. */
static void place_disc(const tl_sky *sky, tl_sky_body body, tl_disc *disc) {
    tl_vec3 direction = tl_sky_direction(sky, sky->bodies[body].direction);
    tl_mat4 to_horizon = horizon_from_disc(direction);
    double radius = sky->bodies[body].angular_radius;
    tl_vec3 axes[2];
    for (int i = 0; i < 2; i++) {
        tl_vec3 step = tl_times(tl_column(&to_horizon, i), radius);
        tl_vec3 from = tl_sky_project(sky, tl_sky_seen(sky, tl_normalize(tl_sub(direction, step))));
        tl_vec3 to = tl_sky_project(sky, tl_sky_seen(sky, tl_normalize(tl_add(direction, step))));
        axes[i] = tl_times(tl_sub(to, from), enlargement(sky, body) / 2);
        axes[i].z = 0;
    }
    disc->centre = tl_sky_project(sky, tl_sky_seen(sky, direction));
    disc->right = axes[0];
    disc->up = axes[1];
    if (sky->celestial->is_diagram) {
        double handedness = tl_cross(axes[0], axes[1]).z < 0 ? -1 : 1;
        disc->up = tl_times(tl_normalize(axes[1]), SYMBOL_RADIUS);
        disc->right = tl_times((tl_vec3){disc->up.y, -disc->up.x, 0}, handedness);
    }
}

double tl_sky_disc_radius(const tl_sky *sky, tl_sky_body body) {
    tl_disc disc;
    place_disc(sky, body, &disc);
    if (sky->celestial->is_diagram)
        return body <= TL_MOON ? SYMBOL_RADIUS : 0;
    bool has_corona = body == TL_SUN && sky->obscuration > CORONA_FROM;
    return tl_length(disc.right) * (has_corona ? 2 : 1 + 0.3 * looks[body].rings);
}

static void add_moon_details(const tl_sky *sky, const tl_mat4 *to_disc, tl_disc *disc) {
    sky->celestial->maps[TL_SMALL_MOON_MAP] = &small_moon_map;
    sky->celestial->maps[TL_LARGE_MOON_MAP] = tl_length(disc->right) > 0.1 ? &large_moon_map : NULL;
    /* Earthshine is brightest on a thin crescent, when the Earth is nearly full for the Moon. */
    double earth_phase = 1 - sky->bodies[TL_MOON].illuminated_fraction;
    double darkness = sky->obscuration > 0 ? 0 : sqrt(sky->star_strength);
    disc->night_light = sky->celestial->is_diagram ? 0.05 : 0.012 * pow(earth_phase, 3) * darkness;
    /* The Moon's light is spread over its disc, so it makes a fainter spot than a star would. It is
     * dimmed by 6 magnitudes, and by more as a crescent or in an eclipse. */
    disc->magnitude += 6 - 2.5 * log10(tl_sky_moonlight_left(sky) * sqrt(1.000001 - earth_phase));
    earth_shadow shadow = shadow_at_moon(sky);
    disc->shadow.centre = tl_transform_direction(to_disc, shadow.centre);
    disc->shadow.umbra = shadow.umbra;
    disc->shadow.penumbra = shadow.penumbra;
}

static void add_disc(const tl_sky *sky, tl_sky_body body) {
    const tl_apparent *apparent = &sky->bodies[body];
    tl_vec3 direction = tl_sky_direction(sky, apparent->direction);
    tl_disc disc = looks[body];
    place_disc(sky, body, &disc);
    bool is_hidden = sky->view == TL_CHART_VIEW && tl_sky_is_underground(sky, direction);
    if (is_hidden || tl_length(tl_sub(direction, sky->axis)) > sky->reach + 0.1)
        return;
    tl_mat4 to_disc = tl_mul(tl_inverse_rotation(horizon_from_disc(direction)),
                             sky->viewpoint.horizon_from_equator);
    disc.disc_from_body = tl_mul(to_disc, tl_equator_from_body(&sky->viewpoint, body));
    disc.to_sun = tl_transform_direction(&to_disc, apparent->to_sun);
    disc.flattening = tl_sky_bodies[body].flattening;
    disc.transmission = tl_sky_transmission(sky, direction);
    disc.magnitude = tl_sky_dimmed(sky, direction, apparent->magnitude);
    if (body == TL_SUN)
        disc.corona = tl_clamp((sky->obscuration - CORONA_FROM) / (1 - CORONA_FROM), 0, 1);
    if (body == TL_MOON)
        add_moon_details(sky, &to_disc, &disc);
    sky->celestial->discs[sky->celestial->disc_count++] = disc;
}

/* Adds a body's name. In the dome and the chart, it also adds a dot for the Sun or a planet. */
static void add_mark(const tl_sky *sky, tl_sky_body body) {
    tl_vec3 direction = tl_sky_direction(sky, sky->bodies[body].direction);
    double magnitude = tl_sky_dimmed(sky, direction, sky->bodies[body].magnitude);
    bool is_target = tl_sky_is_target(sky, body);
    bool is_faint = body > TL_MOON && magnitude > sky->celestial->limiting_magnitude - 0.9;
    if (!tl_sky_shows(sky, body) || (is_faint && !is_target))
        return;
    tl_mark mark = {.symbol = TL_BODY, .colour = looks[body].colour};
    mark.label = is_target ? NULL : tl_sky_bodies[body].label;
    mark.radius = (float)fmax(tl_sky_disc_radius(sky, body), body <= TL_MOON ? 0.03 : 0.016);
    if (sky->celestial->is_diagram && body != TL_MOON) {
        mark.symbol = TL_DOT;
        mark.radius = body == TL_SUN ? 8 : 3.6F;
    }
    /* In an eclipse, one name is enough for the two discs. */
    if ((body != TL_MOON || sky->obscuration == 0) && (!is_target || mark.symbol == TL_DOT))
        tl_sky_add_mark(sky, direction, mark);
}

void tl_sky_add_bodies(const tl_sky *sky) {
    tl_sky_body farthest_first[TL_SKY_BODY_COUNT];
    for (int body = 0; body < TL_SKY_BODY_COUNT; body++) {
        add_mark(sky, (tl_sky_body)body);
        int i = body;
        double distance = sky->bodies[body].distance_au;
        for (; i > 0 && sky->bodies[farthest_first[i - 1]].distance_au < distance; i--)
            farthest_first[i] = farthest_first[i - 1];
        farthest_first[i] = (tl_sky_body)body;
    }
    for (int i = 0; i < TL_SKY_BODY_COUNT; i++)
        if (tl_sky_shows(sky, farthest_first[i]) &&
            (!sky->celestial->is_diagram || farthest_first[i] == TL_MOON))
            add_disc(sky, farthest_first[i]);
}
