/* The part of a frame that describes the celestial sphere: stars, the discs of the Sun, Moon and
 * planets, the air and the ground.
 *
 * Such a frame has an orthographic camera with a span of 1. Its world is therefore the picture
 * itself, with x to the right, y up, and half the shorter side as the unit. The scene projects its
 * lines and marks into the picture, and the renderer projects the stars in the same way. */
#pragma once

#include "formats/sky_catalogue.h"
#include "scenes/frame.h"

/* Maps a direction to a point of the picture. shaders_es/sky/projection.glsl does the same. */
typedef struct {
    /* If true, the sphere is seen from outside, in orthographic projection. If false, it is seen
     * from its centre, in stereographic projection, which keeps small shapes true at any width. */
    bool is_from_outside;
    tl_mat4 view_from_horizon; /* the view looks along its −Z */
    double scale; /* the distance in the picture of a direction 90° off the view's axis */
    double x, y;  /* where the view's axis is in the picture */
} tl_sky_projection;

/* The Sun, the Moon or a planet. The vectors are in the disc's frame, in which +Z points to the
 * observer, +Y points toward the zenith, and the unit is the body's equatorial radius. */
typedef struct {
    tl_vec3 centre, right, up; /* in the picture: the centre, and the disc's X and Y axes */
    bool is_sun;
    bool is_moon; /* the Moon's map gives the albedo */
    tl_mat4 disc_from_body;
    tl_vec3 to_sun;
    double flattening;
    tl_colour colour;
    tl_colour transmission;          /* the fraction of each colour that the air lets through */
    double belts, polar_caps, rings; /* how strongly each of these shows, from 0 to 1 */
    double night_light;              /* the light on the night side, as a fraction of sunlight */
    double corona;                   /* the visibility of the Sun's corona, from 0 to 1 */
    /* A disc that is too small to show is drawn like a star of this magnitude. */
    double magnitude;
    /* The Earth's shadow in a lunar eclipse. A `penumbra` of 0 means that there is none. */
    struct {
        tl_vec3 centre;
        double umbra, penumbra;
    } shadow;
} tl_disc;

/* The light in the air. The three shares add up to 1. Directions are in the horizon frame. */
typedef struct {
    double zenith; /* the zenith's brightness on the screen, in linear light */
    double sun_share, moon_share, glow_share; /* of sunlight, moonlight and the night's own glow */
    tl_vec3 to_sun, to_moon;
    double sunlit_fraction; /* the part of the Sun's disc that the Moon leaves uncovered */
    double diffuse_light;   /* the light that is scattered many times, from 0 to 1 */
    /* The glare round the Sun, and then that round the Moon. `radius_deg` is the radius of its
     * bright core, and `colour` includes its strength. */
    struct {
        tl_vec3 direction;
        double radius_deg;
        tl_colour colour;
    } glares[2];
} tl_skylight;

/* The large map of the Moon is used in place of the small one once it has loaded. */
enum { TL_MILKY_WAY_MAP, TL_SMALL_MOON_MAP, TL_LARGE_MOON_MAP, TL_SKY_MAP_COUNT };

typedef struct tl_celestial_frame {
    const tl_asset *maps[TL_SKY_MAP_COUNT]; /* NULL for a map that this frame does not need */
    tl_sky_projection projection;
    bool has_air, has_ground, has_stars;
    bool is_diagram; /* the picture is the dome or the chart, and not the view from the ground */

    const tl_sky_catalogue *catalogue; /* NULL until it has loaded */
    tl_mat4 horizon_from_j2000;
    double years;       /* since 2000, for the proper motions */
    tl_vec3 velocity_c; /* the observer's velocity over that of light, in the horizon frame */
    double limiting_magnitude;
    double magnitude_gain; /* stars are drawn as if they were this many magnitudes brighter */
    double milky_way_strength;

    tl_disc discs[TL_SKY_BODY_COUNT]; /* from the farthest to the nearest */
    int disc_count;
    tl_skylight skylight;
    double ground_opacity; /* 1 if `has_ground`; a lower value draws a ground that hides nothing */
    double ground_light;   /* in linear light */
} tl_celestial_frame;
