/* Generates a procedural terrain of mesas, craters and dunes. Noise is expensive, so it is
 * evaluated only on a coarse lattice and then interpolated, which gives smooth fields. Sharp
 * features, such as cliffs and dune crests, are made by applying steep functions to these fields at
 * every pixel. */
#include "sim/landscape.h"

#include "base/angle.h"
#include "sim/noise.h"

#include <stdlib.h>

enum {
    SIDE = TL_LANDSCAPE_SIDE,
    SPACING = 4,
    LATTICE = SIDE / SPACING,
    GRAIN = 256,
    CRATERS = 5000,
    MAX_SPURS = 1024
};
/* The smooth fields are the height of the plain, the field from which mesas are made, the sideways
 * shift of the dunes, and the variation in the dunes' height. */
enum { PLAIN, UPLAND, DRIFT, SWELL, FIELDS };

typedef struct {
    float values[FIELDS];
} fields;

typedef struct {
    uint32_t seed;
    float *heights;
    fields lattice[LATTICE][LATTICE];
    float grain[GRAIN][GRAIN]; /* fine roughness, tiled over the whole terrain */
} generator;

/* A crater. Its position and radius are in pixels, and its depth is in metres. `floor` is the
 * radius of the flat floor as a fraction of the crater's radius, and `erosion` rounds off the
 * rim. */
typedef struct {
    float x, y, radius, depth, floor, erosion;
} crater;

/* These two craters are the same for every seed, because the default camera view shows them. */
static const crater basin = {1130, 1150, 330, 150, 0.66F, 0.25F};
static const crater bowl = {690, 1290, 95, 125, 0.2F, 0};

static float smoothstep(float from, float to, float x) {
    float t = (float)tl_clamp((x - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

/* Returns 1 within a crater, falling to 0 well away from it. */
static float nearness(const crater *c, float x, float y) {
    return smoothstep(2.4F, 0.9F, hypotf(x * SIDE - c->x, y * SIDE - c->y) / c->radius);
}

static fields fields_at(uint32_t seed, float x, float y) {
    seed *= 8;
    float warped_x = x + 0.015F * tl_noise(seed, x, y, 8);
    float warped_y = y + 0.015F * tl_noise(seed + 1, x, y, 8);
    float upland = tl_fractal(seed + 2, warped_x, warped_y, 4, 5, 0.42F);
    float ridge = smoothstep(0.2F, 0.05F, hypotf(0.7F * (x - 0.56F), y - 0.2F));
    float cleared = fmaxf(nearness(&basin, x, y), nearness(&bowl, x, y));
    return (fields){{
        [PLAIN] = 24 * tl_fractal(seed + 3, x, y, 4, 6, 0.46F),
        [UPLAND] = 0.9F * upland + 0.75F * ridge - 0.9F * cleared,
        [DRIFT] = tl_fractal(seed + 4, x, y, 32, 2, 0.4F),
        [SWELL] = tl_noise(seed + 5, x, y, 64),
    }};
}

/* Interpolates four lattice values with a cubic B-spline, whose slope is continuous. */
static fields blend(const fields *const around[4], int phase) {
    float t = (float)phase / SPACING;
    float s = 1 - t;
    const float weights[4] = {s * s * s / 6, 2.0F / 3 - t * t * (1 - t / 2),
                              2.0F / 3 - s * s * (1 - s / 2), t * t * t / 6};
    fields sum = {0};
    for (int k = 0; k < 4; k++)
        for (int f = 0; f < FIELDS; f++)
            sum.values[f] += weights[k] * around[k]->values[f];
    return sum;
}

static void blend_row(const generator *g, int y, fields row[SIDE]) {
    fields between[LATTICE];
    const fields *around[4];
    for (int i = 0; i < LATTICE; i++) {
        for (int k = 0; k < 4; k++)
            around[k] = &g->lattice[(y / SPACING + k - 1) & (LATTICE - 1)][i];
        between[i] = blend(around, y % SPACING);
    }
    for (int x = 0; x < SIDE; x++) {
        for (int k = 0; k < 4; k++)
            around[k] = &between[(x / SPACING + k - 1) & (LATTICE - 1)];
        row[x] = blend(around, x % SPACING);
    }
}

/* Returns the height of one level of a mesa, from 0 to 1. As `upland` grows, the height follows a
 * concave slope of rubble and then a cliff, which ends in a flat top. */
static float mesa_profile(float upland, float edge, float apron) {
    float scree = (float)tl_clamp(1 + (upland - edge) / apron, 0, 1);
    return 0.8F * scree * scree + 0.2F * smoothstep(edge - 0.08F, edge + 0.04F, upland);
}

static void add_mesas(generator *g) {
    fields row[SIDE];
    for (int y = 0; y < SIDE; y++) {
        blend_row(g, y, row);
        for (int x = 0; x < SIDE; x++) {
            float grain = g->grain[y % GRAIN][x % GRAIN];
            float upland = row[x].values[UPLAND] + 0.005F * grain;
            g->heights[y * SIDE + x] = row[x].values[PLAIN] + 0.55F * grain +
                                       230 * mesa_profile(upland, 0.26F, 0.55F) +
                                       150 * mesa_profile(upland, 0.85F, 0.35F);
        }
    }
}

/* Returns a crater's height at a distance of r crater radii from its centre. The crater has a flat
 * floor, and its rim's height is a quarter of its depth. Outside the rim, the thickness of the
 * ejected material falls with the cube of the distance (Melosh 1989, Impact Cratering, ch. 6). */
static float crater_profile(const crater *c, float r) {
    const float rim = 0.25F;
    float wall = fmaxf(r - c->floor, 0) / (1 - c->floor);
    float inside = (1 + rim) * wall * wall - 1;
    float outside = rim / fmaxf(r * r * r, 0.3F) * smoothstep(2.2F, 1.3F, r);
    float rounding = 0.05F + c->erosion;
    float overlap = fmaxf(rounding - fabsf(inside - outside), 0) / rounding;
    return c->depth * (fminf(inside, outside) - overlap * overlap * rounding / 4);
}

static void add_crater(generator *g, const crater *c) {
    /* Ridges and gullies make the crater's wall uneven. For each direction from the centre, this
     * array holds how far the wall is displaced, in crater radii. */
    float spurs[MAX_SPURS + 2] = {0};
    int count = (int)fminf(8 * c->radius, MAX_SPURS);
    for (int i = 0; i <= count; i++)
        spurs[i] = 0.04F * tl_fractal(g->seed + (uint32_t)c->x, (float)i / (float)count, 0.3F, 8,
                                      c->radius > 60 ? 5 : 1, 0.55F);
    int reach = (int)(2.2F * c->radius) + 1;
    for (int y = (int)c->y - reach; y <= (int)c->y + reach; y++) {
        for (int x = (int)c->x - reach; x <= (int)c->x + reach; x++) {
            float dx = (float)x - c->x;
            float dy = (float)y - c->y;
            float r = sqrtf(dx * dx + dy * dy) / c->radius;
            if (r > 0.3F && r < 1.6F) {
                float turn = (float)(fmax(atan2f(dy, dx) / TL_TURN + 0.5, 0) * count);
                const float *spur = &spurs[(int)turn];
                float bulge = spur[0] + (spur[1] - spur[0]) * (turn - (float)(int)turn);
                float rough = c->radius > 12
                                  ? 0.3F * g->grain[y & (GRAIN - 1)][x & (GRAIN - 1)] / c->radius
                                  : 0;
                r += smoothstep(0.3F, 1, r) * smoothstep(1.6F, 1, r) * (bulge + rough);
            }
            if (r < 2.2F)
                g->heights[(y & (SIDE - 1)) * SIDE + (x & (SIDE - 1))] += crater_profile(c, r);
        }
    }
}

/* Adds the two fixed craters and many random ones. The number of craters larger than a given size
 * is inversely proportional to the square of that size. Most craters are eroded and shallow. */
static void add_craters(generator *g) {
    add_crater(g, &basin);
    add_crater(g, &bowl);
    for (int i = 0; i < CRATERS; i++) {
        float radius = 75 / sqrtf((float)i + 1.5F) + 1.2F;
        float erosion = sqrtf(tl_random_at(g->seed, i, 2));
        float depth = 0.36F * radius * TL_LANDSCAPE_PIXEL_M * (1 - 0.9F * erosion);
        add_crater(g,
                   &(crater){SIDE * tl_random_at(g->seed, i, 0), SIDE * tl_random_at(g->seed, i, 1),
                             radius, depth, 0.35F * erosion, 0.8F * erosion});
    }
}

/* Adds sand dunes, but only on the lowest ground. Each dune has a long, gentle slope that faces the
 * wind, and a short, steep slope behind its crest. */
static void add_dunes(generator *g) {
    const float crest = 0.72F;
    fields row[SIDE];
    for (int y = 0; y < SIDE; y++) {
        blend_row(g, y, row);
        for (int x = 0; x < SIDE; x++) {
            float *height = &g->heights[y * SIDE + x];
            float sand = smoothstep(-85, -125, *height);
            if (sand == 0)
                continue;
            const float *here = row[x].values;
            float along = (float)(52 * x + 22 * y) / SIDE + 1.1F * here[DRIFT];
            float phase = along - floorf(along);
            float back = smoothstep(0, 1.25F * crest, phase) / smoothstep(0, 1.25F, 1);
            float dune = phase < crest ? back : powf((1 - phase) / (1 - crest), 1.4F);
            float rough = 0.55F * g->grain[y % GRAIN][x % GRAIN];
            *height += sand * (dune * (13 + 11 * here[SWELL]) - rough);
        }
    }
}

float *tl_make_landscape(uint32_t seed) {
    generator *g = malloc(sizeof *g);
    float *heights = g ? malloc(sizeof(float) * SIDE * SIDE) : NULL;
    if (heights) {
        g->seed = seed;
        g->heights = heights;
        for (int y = 0; y < LATTICE; y++)
            for (int x = 0; x < LATTICE; x++)
                g->lattice[y][x] = fields_at(seed, (float)x / LATTICE, (float)y / LATTICE);
        for (int y = 0; y < GRAIN; y++)
            for (int x = 0; x < GRAIN; x++)
                g->grain[y][x] =
                    tl_fractal(seed + 99, (float)x / GRAIN, (float)y / GRAIN, 16, 4, 0.7F);
        add_mesas(g);
        add_craters(g);
        add_dunes(g);
    }
    free(g);
    return heights;
}
