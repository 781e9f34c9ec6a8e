/* What every render pass builds on: the GL objects that all passes share, the interface of a pass,
 * and the context of the frame that is being drawn. */
#pragma once

#include "render/gl/mesh.h"
#include "render/gl/program.h"
#include "render/gl/target.h"

#include <cglm/mat4.h>

struct tl_draw_context {
    tl_renderer *renderer;
    const struct tl_pass_row *pass; /* the pass that is drawing */
    const tl_frame *frame;
    tl_target target;
    tl_render_stats stats;
    tl_program *program; /* the program in use */
    tl_vec3 eye;
    /* The view matrix only rotates. The eye's position is subtracted beforehand, in doubles, so
     * that floats keep their precision far from the origin. */
    mat4 view, projection;
    /* Line widths and label sizes are given in "nominal pixels". This is the number of device
     * pixels in one nominal pixel; pixel_for in render/renderer.c chooses it. */
    float pixel;
};

/* One step in drawing a frame. Every member is optional. */
struct tl_render_pass {
    /* The renderer allocates this many zeroed bytes for the pass's own resources. */
    size_t state_size;
    /* Returns false if out of memory. */
    bool (*create)(tl_renderer *renderer, void *state);
    /* Runs before anything is drawn, and may draw into textures. */
    void (*prepare)(tl_draw_context *context);
    void (*draw)(tl_draw_context *context);
    bool skips_depth_test;
    void (*destroy)(void *state);
};

/* A row of the table in render/passes.c. */
typedef struct tl_pass_row {
    const tl_render_pass *pass; /* NULL if this program does not need the pass */
    const void *options;        /* the pass's header declares the type of the options */
    void *state;                /* NULL in the table; each renderer allocates its own state */
} tl_pass_row;

enum { TL_MAX_PASSES = 16 };

typedef enum {
    TL_ANY_RESOURCE,
    TL_MODELS_RESOURCE,
    TL_TERRAIN_RESOURCE,
    TL_MESHES_RESOURCE
} tl_resource_kind;

/* The first member of a struct that holds one view's GPU resources. The renderer keeps these in a
 * linked list. */
typedef struct tl_view_resource {
    struct tl_view_resource *next;
    const void *owner;
    tl_resource_kind kind;
    void (*destroy)(void *resource);
} tl_view_resource;

struct tl_renderer {
    tl_programs programs;
    tl_mesh meshes[TL_SHAPE_COUNT];
    struct tl_upload *uploads;
    int upload_count;
    tl_view_resource *view_resources;
    tl_vertex_array no_vertices; /* for shaders that compute their vertices from gl_VertexID */
    GLuint frame_block;
    GLuint black, white; /* textures of one pixel, for maps that are missing */
    GLint largest_texture;
    int pass_count;
    tl_pass_row passes[TL_MAX_PASSES];
};

/* Returns the row that holds a pass's state and options. The pass must be in the table of
 * render/passes.c. */
const tl_pass_row *tl_find_pass(const tl_renderer *renderer, const tl_render_pass *pass);

/* Returns NULL if the owner has no resource of this kind. */
void *tl_find_view_resource(const tl_renderer *renderer, const void *owner, tl_resource_kind kind);
/* Frees the owner's resources of this kind. If `owner` is NULL, it does so for all views. */
void tl_release_view_resources(tl_renderer *renderer, const void *owner, tl_resource_kind kind);

/* The grey level of the outline round lines and text: white on a pale backdrop, else black. */
static inline float tl_outline_grey(const tl_frame *frame) {
    return frame->backdrop.g > 0.5F ? 1 : 0;
}

/* Returns false if the program does not compile. */
bool tl_use_program(tl_draw_context *context, const tl_shader *vertex, const tl_shader *fragment);

/* Returns the location of a uniform in the current program. The cache keeps the pointer `name`, so
 * pass a string constant. */
GLint tl_uniform(tl_draw_context *context, const char *name);

/* Computes the eye, the view matrix and the projection matrix from the frame's camera. */
void tl_set_camera(tl_draw_context *context);
/* Uploads the uniform block Frame, with the given direction toward the light. */
void tl_upload_frame_block(tl_draw_context *context, tl_vec3 to_light);
void tl_relative_to_eye(const tl_draw_context *context, tl_vec3 point, float out[3]);
void tl_model_view(tl_draw_context *context, const tl_mat4 *world, mat4 out);
/* Sets the uniform u_model_view of the program in use. */
void tl_set_model_view(tl_draw_context *context, const tl_mat4 *world);
/* Draws `count` vertices as GL_POINTS or GL_TRIANGLES, and adds them to the statistics. */
void tl_draw_arrays(tl_draw_context *context, GLuint array, GLenum mode, int count);
/* Draws one quad, as a triangle strip, for each of `count` instances. */
void tl_draw_quads(tl_draw_context *context, const tl_vertex_array *instances, int count);
/* Draws a square that faces the eye, round a point in view space. Use it with billboard.vert. */
void tl_draw_billboard(tl_draw_context *context, const float centre[3], float half_edge);
