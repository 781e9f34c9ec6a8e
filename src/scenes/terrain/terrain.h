/* Land as a frame shows it, and where its ground is. In the world a unit is a metre, columns run
 * east along +X and rows south along +Z. */
#pragma once

#include "scenes/asset.h"
#include "scenes/camera.h"
#include "scenes/terrain/clipmap.h"

/* In the order of `u_colouring` in shaders_es/terrain/relief.glsl. */
typedef enum { TL_AS_MARS, TL_AS_IMAGE, TL_BY_HEIGHT, TL_BY_SLOPE, TL_BY_LEVEL } tl_colouring;

typedef struct tl_terrain {
    const tl_clipmap *clipmap;
    tl_vec3 origin; /* where column 0 and row 0 would be at a height of 0 m */
    double pixel_m;
    double scale_m, offset_m; /* from the land's heights to metres */
    double exaggeration;
    tl_focus focus;

    /* These change pixels only. */
    const tl_asset *ortho;
    tl_colouring colouring;
    bool is_baked, has_detail, has_shadows, shows_wireframe;
    double haze;               /* 1 is a usual day */
    double contour_m;          /* the interval, or 0 */
    double ramp_from, ramp_to; /* the metres or degrees at the two ends of the legend */
} tl_terrain;

/* In the world, at one of the land's heights. */
tl_vec3 tl_terrain_point(const tl_terrain *terrain, double column, double row, double height);

/* A world point as column, height above the datum and row, all in pixels. */
tl_vec3 tl_terrain_place(const tl_terrain *terrain, tl_vec3 point);

/* The lowest and the highest of the land's heights; both 0 if it has only gaps. */
tl_bounds tl_clipmap_range(const tl_clipmap *clipmap);

/* Of a square that starts at a multiple of its size, a power of two, with its far edges. */
tl_bounds tl_clipmap_bounds(const tl_clipmap *clipmap, int column, int row, int size);

/* Between the samples of one sheet. NaN in a gap, and outside the sheet or the model. */
double tl_level_height(const tl_clipmap *clipmap, int index, double column, double row);

/* From the finest sheet that holds the place. */
double tl_clipmap_height(const tl_clipmap *clipmap, double column, double row);

/* A height that changes smoothly and is nowhere under the ground, out to at least `reach` pixels
 * round the place. It has a value over gaps and outside the model too. */
double tl_clipmap_ceiling(const tl_clipmap *clipmap, double column, double row, double reach);

/* Sets the focus from where the eye is. */
void tl_terrain_look_from(tl_terrain *terrain, tl_vec3 eye);

/* How far a ray goes to the ground; NaN if it never gets there. */
double tl_terrain_hit(const tl_terrain *terrain, tl_ray ray);
