/* A terrain's textures on the GPU. Each level of the clipmap is one layer of four array textures:
 * the heights, and the slopes, colours and shadows that are baked from them. */
#pragma once

#include "render/gl/context.h"
#include "scenes/terrain/quadtree.h"

/* The textures, in the order of their texture units. */
typedef enum {
    TL_HEIGHTS_MAP,
    TL_SLOPES_MAP,
    TL_PAINT_MAP,
    TL_SUNLIT_MAP,
    TL_HORIZON_MAP, /* this map and the later maps are 2D textures, not texture arrays */
    TL_GRIT_MAP,    /* a repeating texture of fine surface detail */
    /* This texture unit holds the orthoimage, which is stored elsewhere. The slot in `textures`
       holds a second horizon map, for ping-pong baking. */
    TL_ORTHO_MAP,
    TL_MAP_COUNT,
} tl_terrain_map;

/* The inputs with which the maps were last baked. */
typedef struct {
    float sun[3], rise, true_rise;
    int ortho_serial, shows_image, body;
} tl_bake_inputs;

typedef struct {
    tl_view_resource link;
    int step, layer_count; /* copied from the clipmap when the textures were made */
    int sides[TL_MAP_COUNT];
    GLuint textures[TL_MAP_COUNT];
    tl_rect uploaded[TL_MAX_CLIPMAP_LEVELS];
    tl_rect unbaked[TL_MAX_CLIPMAP_LEVELS]; /* the part of each layer whose heights are new */
    tl_bake_inputs inputs;
    GLuint framebuffer, block, indices;
    tl_vertex_array tiles;
    tl_tiling tiling;
} tl_terrain_maps;

enum { TL_TILE_INDICES = 6 * TL_TILE_CELLS * TL_TILE_CELLS };

/* Returns the maps of the view that is being drawn, or NULL if it has none. */
tl_terrain_maps *tl_find_terrain_maps(const tl_draw_context *context);
/* Creates empty maps for the view that is being drawn. Returns NULL if out of memory. */
tl_terrain_maps *tl_create_terrain_maps(tl_draw_context *context, const tl_clipmap *clipmap);

/* Replaces one map with an empty texture of this format and size. */
void tl_make_terrain_map(tl_terrain_maps *maps, tl_terrain_map map, GLenum format, int side);
void tl_bind_terrain_map(const tl_terrain_maps *maps, tl_terrain_map map);

/* Uploads the uniform block Relief, and binds all the maps. */
void tl_upload_terrain_block(tl_draw_context *context, const tl_terrain_maps *maps);
/* Calls tl_use_program, and connects the program to the uniform block Relief and to the maps. */
bool tl_use_terrain_program(tl_draw_context *context, const tl_shader *vertex,
                            const tl_shader *fragment);
