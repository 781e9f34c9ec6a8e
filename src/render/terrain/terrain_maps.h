/* A relief on the GPU. Each sheet of its land is one layer of four textures: the heights, and what
 * is baked from them. */
#pragma once

#include "render/internal.h"
#include "scenes/terrain/quadtree.h"

/* In the order of their texture units. */
typedef enum {
    TL_HEIGHTS_MAP,
    TL_SLOPES_MAP,
    TL_PAINT_MAP,
    TL_SUNLIT_MAP,
    TL_HORIZON_MAP, /* this and the rest have no layers */
    TL_GRIT_MAP,
    TL_ORTHO_MAP, /* an upload's; here it holds the horizon of the pass before */
    TL_MAP_COUNT,
} tl_terrain_map;

/* What the baked maps were made for. */
typedef struct {
    float sun[3], rise, true_rise;
    int ortho_serial, shows_image;
} tl_recipe;

typedef struct tl_terrain_maps {
    struct tl_terrain_maps *next;
    const void *owner;
    int step, layer_count; /* those of the land, when the textures were made */
    int sides[TL_MAP_COUNT];
    GLuint textures[TL_MAP_COUNT];
    tl_rect shown[TL_MAX_CLIPMAP_LEVELS];
    tl_recipe recipe;
    GLuint framebuffer, block, indices;
    tl_vertex_array tiles;
    tl_tiling tiling;
} tl_terrain_maps;

/* relief_maps.c: those of the picture's owner, or NULL. */
tl_terrain_maps *tl_find_terrain_maps(const tl_pass *pass);

/* relief.c */
void tl_make_tile_mesh(tl_terrain_maps *maps);
/* Gives the shaders their block Relief, and binds the maps. */
void tl_share_terrain(tl_pass *pass, const tl_terrain_maps *maps);
bool tl_use_terrain_program(tl_pass *pass, const tl_shader *vertex, const tl_shader *fragment);

/* Chooses the tiles and uses a program for them. If that is true, set any uniforms and draw. */
bool tl_begin_tiles(tl_pass *pass, const tl_shader *fragment);
void tl_draw_tiles(tl_pass *pass);
