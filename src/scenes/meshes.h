/* The part of a frame that render/mesh draws: triangle meshes with explicit GPU state, and strokes
 * (lines, arrows and dots). A scene points the frame's `meshes` to a tl_mesh_view, and does the
 * same for its inset. Both views share one tl_mesh_world. */
#pragma once

#include "scenes/frame.h"

#include <stdint.h>

/* ---- Geometry ---- */

typedef struct {
    float position[3], normal[3], uv[2]; /* v runs upward, as in OpenGL */
    tl_colour colour;
} tl_mesh_vertex;

/* A range of the world's vertices. It is either an indexed grid, stored row by row, or a list in
 * which each three vertices are a triangle. */
typedef struct tl_geometry {
    struct tl_geometry *next;
    int first_vertex, vertex_count, first_index, index_count;
    int row_length; /* the number of vertices in a row of a grid, or 0 for a list */
    /* The world's `version` at the last change of the vertices, and of the indices. */
    uint32_t version, index_version;
} tl_geometry;

/* ---- Objects ---- */

/* The pictures that the renderer computes. The values must match shaders_es/mesh/pattern.frag. */
typedef enum {
    TL_NO_PATTERN,
    TL_CHECKER,
    TL_BRICKS,
    TL_UV_CHART,
    TL_LETTER,
    TL_LEVEL_COLOURS, /* Each mip level has a colour of its own. */
    TL_LANDSCAPE,     /* This pattern and the next are cube maps. */
    TL_CUBE_FACES,
    TL_PATTERN_COUNT,
} tl_pattern;

/* A picture file or a pattern. With neither, the texture is plain white. */
typedef struct {
    const tl_asset *asset;
    tl_pattern pattern;
} tl_texture;

typedef enum { TL_REPEAT, TL_CLAMP, TL_MIRROR } tl_wrap;
typedef enum { TL_LINEAR, TL_NEAREST, TL_NO_MIPMAPS } tl_filter;

typedef struct {
    tl_wrap wrap[2];
    tl_filter filter, mipmaps; /* within a mip level, and between the levels */
} tl_sampler;

/* The values of these two enums must match shaders_es/mesh/object.glsl. */
typedef enum { TL_UNLIT, TL_PER_FACE, TL_PER_VERTEX, TL_PER_PIXEL, TL_BLINN_PHONG } tl_mesh_shading;
typedef enum { TL_PLAIN_SURFACE, TL_EARTH_SURFACE, TL_MOON_SURFACE } tl_surface_kind;

/* The numbers that the shaders read, in the std140 layout of the block Object in object.glsl. */
typedef struct {
    float model[16], normal_transform[16];
    tl_colour colour, back_colour;
    tl_colour wire_colour; /* transparent if there is no wireframe */
    float occluder[4];     /* the centre and radius of a sphere that casts a shadow on the object */
    float tiles[2], specular, shininess;
    float reflection, mip_level; /* a negative level lets the GPU choose */
    float depth_bias;            /* the distance by which it moves toward the eye, in pixels */
    int32_t shading;             /* a tl_mesh_shading */
    int32_t surface;             /* a tl_surface_kind */
    int32_t first_vertex, row_length, is_filled;
    int32_t has_gamma, shows_levels, is_affine, padding;
} tl_object_block;

typedef enum {
    TL_CULL_NONE,
    TL_CULL_BACK,
    TL_CULL_FRONT,
    TL_BACK_THEN_FRONT, /* Two passes draw a translucent convex shape from far to near. */
} tl_culling;

typedef enum { TL_BLEND_ALPHA, TL_BLEND_ADD, TL_BLEND_MULTIPLY, TL_BLEND_OFF } tl_blending;

typedef struct {
    tl_object_block block;
    const tl_geometry *geometry;
    tl_texture textures[2];
    tl_sampler sampler;
    tl_culling culling;
    tl_blending blending;
    bool writes_depth;
    bool wins_ties; /* The depth test is GL_LEQUAL instead of GL_LESS. */
    int program;    /* 0 for the built-in shaders; otherwise the world's programs[program − 1] */
} tl_mesh_object;

/* ---- Strokes ---- */

/* The values must match shaders_es/mesh/stroke.glsl. */
typedef enum {
    TL_STROKE_LINE,
    TL_STROKE_ARROW,
    TL_STROKE_HEAD, /* only an arrow's head, of full size however short the stroke is */
    TL_STROKE_TICK, /* a short line through `from`, at right angles to the direction of `to` */
    TL_STROKE_DOT,  /* `width` is the diameter, as it is for a ring */
    TL_STROKE_RING,
} tl_stroke_kind;

/* A line segment of constant width on the screen. It takes four texels of a float texture. */
typedef struct {
    float from[3], width;
    float to[3], along; /* `along` is the length of the path before it, which places the dashes */
    tl_colour colour;
    float kind, is_dashed;
    float is_background, unused; /* labels do not avoid a stroke in the background */
} tl_stroke;

/* The number of strokes in a row of that texture. Whole rows are uploaded, so the list of strokes
 * must have space for a multiple of this number. */
enum { TL_STROKES_IN_ROW = 128 };

/* ---- A figure's own GLSL ---- */

/* The vertex shader and the fragment shader. A NULL text stands for the built-in shader. */
typedef struct {
    const char *texts[2];
    int lines[2]; /* the lines of the user's file on which the texts start */
} tl_own_program;

typedef enum {
    TL_BOOL_UNIFORM,
    TL_FLOAT_UNIFORM,
    TL_VEC2_UNIFORM,
    TL_VEC3_UNIFORM,
    TL_INT_UNIFORM
} tl_uniform_type;

typedef struct {
    const char *name;
    tl_uniform_type type;
    const double *value;
} tl_own_uniform;

/* Returns the first place at which a name stands as a whole word in GLSL text, or NULL. */
const char *tl_find_glsl_name(const char *text, const char *name);

/* Returns the ways in which GLSL text uses a name, as a bit set. Comments and members, such as the
 * x of v.x, do not count. */
enum { TL_GLSL_VALUE = 1, TL_GLSL_CALL = 2 };
unsigned tl_glsl_uses_of(const char *text, const char *name);

/* There is a uniform for the time, and one for each of a figure's inputs. */
enum { TL_MAX_OWN_PROGRAMS = 8, TL_MAX_OWN_UNIFORMS = 49, TL_MAX_MESH_LIGHTS = 4 };

/* ---- The world and its views ---- */

typedef struct {
    float place[4];  /* a position with w = 1, or the direction toward the light with w = 0 */
    float colour[3]; /* in linear light */
    float radius;    /* a length for a position, and an angle for a direction */
} tl_mesh_light;

typedef struct {
    /* A new `serial` means new buffers and programs. `version` grows when a geometry changes. */
    uint32_t serial, version;
    tl_mesh_vertex *vertices;
    uint32_t *indices;
    tl_geometry *geometries; /* a linked list */
    tl_stroke *strokes;
    int vertex_count, index_count, stroke_count;
    tl_mesh_light lights[TL_MAX_MESH_LIGHTS];
    int light_count;
    float ambient;
    tl_texture cube_map;
    bool shows_skybox;
    unsigned patterns; /* a bit for each tl_pattern that an object uses */
    tl_own_program programs[TL_MAX_OWN_PROGRAMS];
    tl_own_uniform uniforms[TL_MAX_OWN_UNIFORMS];
    int program_count, uniform_count;
} tl_mesh_world;

/* One draw call: an object, or a range of the strokes. */
typedef struct {
    const tl_mesh_object *object;
    int first_stroke, stroke_count;
    bool tests_depth;
    const tl_node *node; /* may be NULL */
} tl_mesh_draw;

typedef struct tl_mesh_view {
    const tl_mesh_world *world;
    tl_mesh_draw *draws; /* in the order of drawing */
    int draw_count;
    /* If true, these matrices replace the frame's camera. */
    bool has_matrices;
    tl_mat4 view, projection, view_projection;
    float eye[4];        /* a position with w = 1, or the direction toward the eye with w = 0 */
    double span;         /* the length in the world that fills half the picture's shorter side */
    double coarse_pixel; /* an enlarged pixel's side, as a fraction of the shorter side; or 0 */
    bool aligns_pixels;  /* a corner of an enlarged pixel is at the world's origin */
    bool has_16_bit_depth;
    bool shows_depth; /* The depth buffer is shown in grey, from black at the near plane. */
} tl_mesh_view;
