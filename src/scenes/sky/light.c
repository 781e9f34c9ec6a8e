/* The brightness of the sky, and how the eye adapts to it: which stars show, and how bright the
 * air and the ground are on the screen. */
#include "scenes/sky/sky.h"

#include "sim/air.h"

#define SUN_MAGNITUDE (-26.74)
#define EXTINCTION 0.16 /* the magnitudes that the air at the zenith takes away */
/* In a total eclipse, this fraction of the daylight is scattered in from outside the shadow. */
#define LIGHT_IN_TOTALITY 3e-4

static const tl_asset milky_way = {.kind = TL_GREY_MAP, .file = "milky-way.jpg"};

static double ramp(double x, double zero_at, double one_at) {
    return tl_clamp((x - zero_at) / (one_at - zero_at), 0, 1);
}

static double extra_air(const tl_sky *sky, tl_vec3 direction) {
    return sky->celestial->has_air ? tl_air_mass(fabs(tl_refract(direction).y)) - 1 : 0;
}

double tl_sky_dimmed(const tl_sky *sky, tl_vec3 direction, double magnitude) {
    return magnitude + EXTINCTION * extra_air(sky, direction);
}

/* The air reddens a low Sun or Moon. The eye adapts to most of the dimming. */
tl_colour tl_sky_transmission(const tl_sky *sky, tl_vec3 direction) {
    float air = (float)extra_air(sky, direction);
    return (tl_colour){expf(-0.006F * air), expf(-0.035F * air), expf(-0.1F * air), 1};
}

/* Converts a luminance in cd/m² to a brightness on the screen. The sky's luminance spans seven
 * powers of ten, so a power law compresses it. */
static double adapted(double luminance) {
    return 0.027 * pow(luminance, luminance > 1 ? 0.25 : 0.29);
}

static tl_colour scaled(tl_colour colour, double factor) {
    float f = (float)factor;
    return (tl_colour){colour.r * f, colour.g * f, colour.b * f, 1};
}

/* A narrow view of the Sun is darkened, as by a solar filter, so that the Sun's edge shows. Returns
 * the filter's strength, which grows from 0 to 1 as the field narrows from 60° to `full_degrees`.
 * It is 0 if the Sun is far outside the picture. */
static double solar_filter(const tl_sky *sky, tl_vec3 to_sun, double full_degrees) {
    double off_axis = tl_angle_between(tl_refract(to_sun), sky->axis);
    return ramp(log(sky->field / TL_DEGREE), log(60), log(full_degrees)) *
           ramp(off_axis, 3 * sky->field + TL_DEGREE, sky->field + 0.3 * TL_DEGREE);
}

static void add_glares(const tl_sky *sky, double moonlight, tl_skylight *light) {
    /* In an eclipse the glare comes from the crescent that is left, and ends as a diamond ring. */
    tl_vec3 outward = tl_normalize(tl_sub(light->to_sun, light->to_moon));
    double shift = sky->bodies[TL_SUN].angular_radius * pow(sky->obscuration, 4);
    tl_vec3 sun = tl_refract(tl_normalize(tl_add(light->to_sun, tl_times(outward, shift))));
    double unfiltered = pow(light->sunlit_fraction, 0.75);
    double filtered = fmin(unfiltered, 0.0025);
    double filter = solar_filter(sky, light->to_sun, 15);
    double sun_glare =
        pow(unfiltered, 1 - filter) * pow(filtered, filter) * ramp(sun.y, -0.005, 0.004);
    /* In a wide field the corona is too small to show, and a glow stands for it. */
    double corona = ramp(sky->field / TL_DEGREE, 10, 60) * ramp(sky->obscuration, 0.99, 1);
    sun_glare = fmax(sun_glare, 0.15 * corona * ramp(sun.y, -0.005, 0.004));
    light->glares[0].direction = sun;
    light->glares[0].radius_deg = 0.03 + 0.3 * sqrt(ramp(light->sunlit_fraction, 0, 0.02));
    light->glares[0].colour = scaled(tl_sky_transmission(sky, light->to_sun), sun_glare);

    tl_vec3 moon = tl_refract(light->to_moon);
    double width = ramp(log(sky->field / TL_DEGREE), log(2), log(40));
    light->glares[1].direction = moon;
    light->glares[1].radius_deg = 0.32;
    light->glares[1].colour = scaled(tl_sky_transmission(sky, light->to_moon),
                                     0.1 * sqrt(moonlight) * width * width * ramp(moon.y, 0, 0.02));
}

/* Returns the luminance of the zenith, in cd/m². */
static double add_skylight(const tl_sky *sky, tl_skylight *light) {
    light->to_sun = tl_sky_direction(sky, sky->bodies[TL_SUN].direction);
    light->to_moon = tl_sky_direction(sky, sky->bodies[TL_MOON].direction);
    light->sunlit_fraction = 1 - sky->obscuration;
    double moon_ratio = pow(10, -0.4 * (sky->bodies[TL_MOON].magnitude - SUN_MAGNITUDE)) *
                        tl_sky_moonlight_left(sky);
    double sun =
        tl_sunlit_luminance(asin(light->to_sun.y)) * (light->sunlit_fraction + LIGHT_IN_TOTALITY);
    double moon = tl_sunlit_luminance(asin(light->to_moon.y)) * moon_ratio;
    double total = sun + moon + TL_NIGHT_LUMINANCE;
    light->sun_share = sun / total;
    light->moon_share = moon / total;
    light->glow_share = TL_NIGHT_LUMINANCE / total;
    /* The exponent is below 1, so the light that is scattered many times fades more slowly than the
     * rest. Its share of the sky's light therefore grows as the Sun sinks. */
    light->diffuse_light = pow(sun / tl_sunlit_luminance(TL_PI / 2), 0.84);

    double filter = solar_filter(sky, light->to_sun, 6) * ramp(light->to_sun.y, -0.08, 0.02);
    light->zenith =
        adapted(total) * (1 - filter * (0.7 + 0.2 * ramp(light->sunlit_fraction, 0, 0.03)));
    const double full_moon_ratio = 2.5e-6;
    add_glares(sky, moon_ratio / full_moon_ratio, light);
    return total;
}

void tl_sky_add_light(tl_sky *sky) {
    tl_celestial_frame *celestial = sky->celestial;
    double luminance = add_skylight(sky, &celestial->skylight);
    celestial->ground_light = adapted(luminance);
    double limit = tl_limiting_magnitude(celestial->has_air ? luminance : TL_NIGHT_LUMINANCE);
    /* A narrow field stands for a telescope, which shows fainter stars. */
    celestial->magnitude_gain = tl_clamp(1.5 * log10(90 * TL_DEGREE / sky->field), -0.45, 3);
    celestial->limiting_magnitude = limit + fmax(celestial->magnitude_gain, 0);
    if (celestial->is_diagram)
        celestial->limiting_magnitude =
            (sky->view == TL_DOME_VIEW ? 4.4 : 5.5) + 2 * celestial->magnitude_gain;
    sky->star_strength = ramp(limit, -1, 4.5);
    if (celestial->has_stars && tl_has(sky->params, "show", "milky-way")) {
        celestial->maps[TL_MILKY_WAY_MAP] = &milky_way;
        celestial->milky_way_strength = ramp(limit, 4.6, 6.4) * ramp(sky->field / TL_DEGREE, 2, 25);
    }
}
