/* The state that the steps of the PBR pass share during one frame, with a cache of GL bindings.
 *
 * The shaders work in "PBR space". It has the world's axes, its origin at the eye, and the radius
 * of the scene's bounding sphere as its unit. So their constants suit a model of any size and
 * place. */
#pragma once

#include "render/pbr/pbr_resources.h"

/* The uniform block of shaders_es/pbr/shot.glsl, in std140 layout. */
typedef struct {
    mat4 to_clip, to_clip_before, to_direction, to_shadow[6];
    vec4 lights[TL_MAX_LIGHTS], light_colours[TL_MAX_LIGHTS];
    float eye[3], gain;
    float sun[3], ground;
    float centre[3], sun_disc;
    float sky_turn[2], sky_gain, headroom;
    float shadow_near, shadow_far, shadow_texel, sky_shadow;
    float diffuse_share, specular_share, shape[2];
    int light_count, shadow_views, stage, has_horizon;
} tl_pbr_block;

/* The current GL state, which is cached because a GL call costs far more than a comparison. */
typedef struct {
    const tl_shader *vertex, *fragment;
    const tl_model_material *material;
    GLint pose[4]; /* pose[0] is −1 until u_pose is set in the current program */
    GLuint textures[TL_UNIT_COUNT], samplers[TL_MODEL_MAP_COUNT];
    GLenum culled, front;
    int unit;
} tl_bindings;

/* The camera, or its reflection in a mirror. */
typedef struct {
    mat4 to_clip, to_clip_before, to_direction;
    vec3 eye;
} tl_viewpoint;

typedef struct tl_pbr_pass tl_pbr_pass;

/* The options of the PBR pass: the steps that only scenes with an interior need. They are reached
 * through this table, so that other families' modules do not contain them. */
typedef struct {
    const tl_shader *lit_shaders[3]; /* for materials with no maps, a colour map, and all maps */
    const tl_pbr_frame *(*lower_quality)(const tl_pbr_frame *pbr, tl_quality_level level,
                                         tl_pbr_frame *copy);
    void (*upload_room_block)(tl_pbr_pass *pass);
    bool (*is_outside_frustum)(tl_pbr_pass *pass, tl_sphere bounds);
    bool (*draw_pane_reflection)(tl_pbr_pass *pass, tl_viewpoint *camera);
    void (*draw_pane)(tl_pbr_pass *pass);
    void (*draw_terrain)(tl_pbr_pass *pass);
    void (*shade_ground_plane)(tl_pbr_pass *pass);
} tl_pbr_options;

extern const tl_render_pass tl_pass_pbr;
extern const tl_pbr_options tl_interior_steps;

/* The state of the PBR pass while it draws one frame. */
struct tl_pbr_pass {
    tl_draw_context *context;
    const tl_pbr_frame *pbr;
    tl_pbr_resources *resources;
    tl_gpu_models *gpu_models;
    const tl_pbr_options *interior; /* NULL if no scene in this program has an interior */
    tl_targets *targets;
    GLuint screen;
    GLenum format; /* the texture format that holds HDR light */
    tl_pbr_block block;
    bool is_mirrored;
    tl_bindings bound;
};

/* The other stages show data such as normals, which get neither exposure nor tone mapping. */
static inline bool tl_shows_light(tl_stage stage) {
    return stage == TL_STAGE_FINAL || stage == TL_STAGE_DIFFUSE || stage == TL_STAGE_SPECULAR;
}

/* What the meshes are being drawn for. */
typedef enum { TL_FOR_LIGHT, TL_FOR_DEBUG_VIEW, TL_FOR_SHADOW, TL_FOR_MOTION } tl_purpose;

/* Returns false if the program does not compile. */
bool tl_pbr_use_program(tl_pbr_pass *pass, const tl_shader *vertex, const tl_shader *fragment);
/* If the texture is bound to the unit already, this does nothing, not even activate the unit. */
void tl_pbr_bind_texture(tl_pbr_pass *pass, int unit, GLenum kind, GLuint texture);
/* Creates a filtered texture that is clamped to its edges, and leaves it bound and active. */
GLuint tl_pbr_new_texture(tl_pbr_pass *pass, int unit, GLenum kind, GLenum format, int levels,
                          int width, int height);
/* `faces` is GL_BACK, GL_FRONT or GL_NONE. */
void tl_cull(tl_pbr_pass *pass, GLenum faces);
void tl_upload_pbr_block(tl_pbr_pass *pass);
/* Puts a viewpoint's matrices into the uniform block, and uploads the block. */
void tl_set_viewpoint(tl_pbr_pass *pass, tl_viewpoint *view);
/* Draws one quad with the program in use. Most vertex shaders make it cover the viewport. */
void tl_pbr_draw_quad(tl_pbr_pass *pass);
/* Fills the viewport with one colour, or only a mirror's square if `mirror` is not NULL. */
void tl_fill_with_colour(tl_pbr_pass *pass, const tl_shader *vertex, vec3 colour, mat4 mirror);
void tl_to_pbr_space(const tl_pbr_pass *pass, tl_vec3 point, float out[3]);
void tl_matrix_to_pbr_space(const tl_pbr_pass *pass, const tl_mat4 *world, mat4 out);
