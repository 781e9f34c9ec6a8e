/* The built-in shapes that scenes and files can name. The renderer has a mesh for each. */
#pragma once

typedef enum {
    TL_SPHERE,   /* radius 1, with its texture aligned to the earth frame of sim/globe.h */
    TL_CUBE,     /* from −1 to 1 */
    TL_DISC,     /* radius 1, facing +Y */
    TL_CYLINDER, /* radius 1, from y = −1 to 1 */
    TL_CONE,     /* radius 1 at y = −1, with its tip at y = 1 */
    TL_BAND,     /* a flat ring, facing +Y, from radius 0.62 to 1 */
    TL_TORUS,    /* a thin hoop of radius 1 around +Y */
    TL_GEM,      /* a low-polygon sphere with flat shading */
    TL_SHAPE_COUNT,
} tl_shape;
