/* The named arguments that every shape takes, and how they become the state of the GPU. */
#pragma once

#include "scenes/figure/drawing/internal.h"

#define TL_SHAPE_STYLE                                                                             \
    "colour: colour?, opacity: number = 1, label: text?, back_colour: colour?, "                   \
    "wireframe: bool = false, filled: bool = true, show_normals: bool = false, "                   \
    "line_colour: colour = ink, shading: none|flat|gouraud|phong|blinn = \"phong\", "              \
    "specular: number?, shininess: number = 32, gamma: bool = true, normal_matrix: matrix?, "      \
    "reflection: number = 0, shadow_of: vec4?, texture: text?, second_texture: text?, "            \
    "tiles: numbers = 1, wrap: repeat|clamp|mirror = \"repeat\", "                                 \
    "filter: linear|nearest = \"linear\", mipmaps: linear|nearest|off = \"linear\", "              \
    "mip_level: number?, show_levels: bool = false, affine: bool = false, "                        \
    "cull: none|back|front = \"none\", depth_test: bool = true, depth_write: bool?, "              \
    "blend: alpha|add|multiply|off = \"alpha\""

/* What a command knows about its shape. */
typedef struct {
    const tl_argument *style; /* the first argument of TL_SHAPE_STYLE */
    const tl_stored_mesh *mesh;
    tl_mat4 placement; /* from the mesh to the coordinates of the node */
    tl_surface_kind surface;
    bool is_sphere;
    bool has_vertex_colours;
    bool is_unlit; /* unless the call names a shading */
} tl_shape_use;

/* Reserves what the style needs, for a mesh with at most this many vertices and triangles. */
bool tl_prepare_shape(void *context, tl_call *call, const tl_argument *style, double vertices,
                      double triangles, tl_error *error);

void tl_draw_shape(void *context, const tl_call *call, const tl_shape_use *shape);
