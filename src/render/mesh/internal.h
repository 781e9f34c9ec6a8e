/* What the files of the mesh pass share. */
#pragma once

#include "render/gl/context.h"
#include "scenes/meshes.h"

enum { TL_TEXTURE_UNIT, TL_SECOND_UNIT, TL_SKYBOX_UNIT, TL_LEVELS_UNIT };
enum { TL_WORLD_BINDING = 1, TL_OBJECT_BINDING };
enum { TL_CLUTTER_SIDE = 192 };

/* A framebuffer with a colour texture and a depth texture. It grows, but never shrinks. */
typedef struct {
    GLuint framebuffer, textures[2];
    int width, height;
} tl_mesh_target;

/* The pass's state, which all views share. */
typedef struct {
    GLuint world_block, object_block, stroke_texture;
    GLuint pattern_framebuffer, patterns[TL_PATTERN_COUNT];
    tl_mesh_target targets[2]; /* with 24 and with 16 bits of depth */
    /* A coarse map of the picture, which is not 0 where a stroke passes. Labels avoid such
     * cells. */
    uint8_t clutter[TL_CLUTTER_SIDE][TL_CLUTTER_SIDE];
} tl_mesh_state;

/* The GPU's copy of one view's tl_mesh_world. */
typedef struct {
    tl_view_resource header;
    uint32_t serial, version; /* of the world, at the last upload */
    tl_vertex_array vertices;
    GLuint indices;
    GLuint cube_map;
    int cube_source; /* the pattern, or the negated serial number of the picture's upload */
    struct {
        tl_program program; /* Its id is 0 if the GLSL does not compile. */
        bool is_built;
        GLint locations[TL_MAX_OWN_UNIFORMS];
    } own[TL_MAX_OWN_PROGRAMS];
} tl_mesh_copy;

/* ---- objects.c ---- */

/* Like tl_use_program(), and connects the program to this pass's textures and uniform blocks. */
bool tl_use_mesh_program(tl_draw_context *context, const tl_shader *vertex,
                         const tl_shader *fragment);

/* Returns the view's copy, with all that has changed uploaded; or NULL if out of memory. */
tl_mesh_copy *tl_update_mesh_copy(tl_draw_context *context);
void tl_draw_object(tl_draw_context *context, tl_mesh_copy *copy, const tl_mesh_object *object);
void tl_set_blending(tl_blending blending);

/* ---- textures.c ---- */

/* Draws the patterns and the cube map that the frame needs, unless they exist already. */
void tl_prepare_textures(tl_draw_context *context, tl_mesh_copy *copy);
void tl_bind_texture(tl_draw_context *context, int unit, tl_texture texture,
                     const tl_sampler *sampler);
/* Creates and binds a texture with no filtering and no storage yet, for use with texelFetch(). */
GLuint tl_new_exact_texture(void);

/* ---- strokes.c ---- */

void tl_upload_strokes(tl_mesh_state *state, const tl_mesh_world *world);
void tl_draw_strokes(tl_draw_context *context, const tl_mesh_draw *draw);
/* Fills `clutter` with the strokes of the view. */
void tl_map_clutter(tl_draw_context *context, mat4 view_projection);
