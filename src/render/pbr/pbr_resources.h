/* What the files of this folder share.
 *
 * Shaders work in shot space: the world's axes, the eye at the origin, and the shot's radius as the
 * unit. So their constants suit a model of any size, at any place. */
#pragma once

#include "render/internal.h"
#include "scenes/pbr.h"

/* Texture units. Those from TL_UNIT_MAPS on have sampler objects. */
enum {
    TL_UNIT_PICTURE,
    TL_UNIT_SECOND,
    TL_UNIT_MOTION,
    TL_UNIT_MORPHS = TL_UNIT_MOTION,
    TL_UNIT_RADIANCE,
    TL_UNIT_IRRADIANCE,
    TL_UNIT_BRDF,
    TL_UNIT_POSES,
    TL_UNIT_POSES_BEFORE,
    TL_UNIT_MAPS,
    TL_UNIT_SHADOW = TL_UNIT_MAPS + TL_MODEL_MAP_COUNT,
    TL_UNIT_SHADOW_DEPTH,
    TL_UNIT_COUNT,
};

enum {
    TL_POSES_WIDTH = 1024, /* POSES_WIDTH in shaders_es/pbr/posing.glsl */
    TL_BLOOM_LEVELS = 5,
    TL_SAMPLER_KINDS = 2 * 6 * 3 * 3,
    TL_KEPT_TARGETS = 4,
    TL_ROOM_BINDING = 3,
};

typedef struct {
    GLuint array, vertices, indices;
    GLuint morphs;               /* each array of each target starts a row, in order */
    int morph_width, morph_rows; /* rows of one array */
} tl_gpu_primitive;

typedef struct {
    const tl_model *model;
    int primitive_count;
    tl_gpu_primitive *primitives;
    GLuint (*textures)[2]; /* of each image: as plain numbers, and as sRGB */
} tl_gpu_model;

typedef struct {
    const tl_model_image *image;
    GLuint *texture;
    bool is_srgb;
} tl_picture_slot;

/* One primitive of one node of one instance. */
typedef struct {
    const tl_model_instance *instance;
    const tl_gpu_model *model;
    const tl_model_material *material;
    int node, primitive;
    GLint pose[4]; /* u_pose of shaders_es/pbr/posing.glsl */
    bool is_inside_out;
    vec3 middle;
} tl_draw;

/* The surroundings, blurred for each roughness and for diffuse light. */
typedef struct {
    GLuint radiance, irradiance;
    GLenum format;
    int source; /* the panorama's serial number, or minus the kind of sky */
    double sun_elevation;
    GLuint edited_sky; /* its program, while the owner has shaders of its own */
} tl_environment;

/* What one owner has on the GPU, and the room for its frames. */
typedef struct tl_cast {
    struct tl_cast *next;
    const void *owner;
    tl_gpu_model *models;
    tl_picture_slot *pictures;
    int model_count, picture_count, instance_count;
    tl_draw *draws; /* opaque ones from the start, and those that blend from the end */
    int draw_room, opaque_count, blended_count;
    float (*poses)[4]; /* texels: those for now, and then as many for before */
    int pose_rows;
    GLuint pose_textures[2];
    tl_environment environment;
    GLuint brdf_table; /* not shared, as an owner may have its own shaders */
    int thrift;
} tl_cast;

typedef struct {
    GLuint framebuffer, texture;
} tl_canvas;

/* All that is drawn into for a picture of one size. Each is made when it is first needed. */
typedef struct {
    int width, height;
    GLenum format;
    bool is_antialiased;
    GLuint scene, scene_buffers[2];
    tl_canvas light[2], bloom[TL_BLOOM_LEVELS], motion, tiles, shadow;
    GLuint motion_depth;
} tl_targets;

typedef struct tl_pbr_resources {
    tl_cast *casts;
    bool has_floats;
    GLuint block, room_block, baking_framebuffer;
    GLuint shadow_samplers[2], samplers[TL_SAMPLER_KINDS];
    tl_targets targets[TL_KEPT_TARGETS]; /* the latest first */
} tl_pbr_resources;

/* The block Shot of shaders_es/pbr/shot.glsl, in std140 layout. */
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

/* What OpenGL was last told, as a call costs far more than a comparison. */
typedef struct {
    const tl_shader *vertex, *fragment;
    const tl_model_material *material;
    GLint pose[4]; /* the first is −1 while the program has been given none */
    GLuint textures[TL_UNIT_COUNT], samplers[TL_MODEL_MAP_COUNT];
    GLenum culled, front;
    int unit;
} tl_bindings;

/* The camera, or its image in a mirror. */
typedef struct {
    mat4 to_clip, to_clip_before, to_direction;
    vec3 eye;
} tl_viewpoint;

/* One shot on its way to the screen. */
typedef struct {
    tl_pass *draw_pass;
    const tl_pbr_frame *pbr;
    tl_pbr_resources *resources;
    tl_cast *cast;
    tl_targets *targets;
    GLuint screen;
    GLenum format; /* of light */
    tl_pbr_block block;
    bool is_mirrored;
    tl_bindings bound;
} tl_pbr_pass;

static inline bool tl_is_srgb(tl_model_map_kind kind) {
    return kind == TL_MODEL_MAP_BASE_COLOUR || kind == TL_MODEL_MAP_EMISSIVE;
}

/* Any other stage shows numbers, which are neither exposed nor tone-mapped. */
static inline bool tl_shows_light(tl_stage stage) {
    return stage == TL_STAGE_FINAL || stage == TL_STAGE_DIFFUSE || stage == TL_STAGE_SPECULAR;
}

/* studio.c */
/* NULL if out of memory. */
tl_pbr_resources *tl_pbr_resources_create(void);
void tl_pbr_resources_destroy(tl_pbr_resources *resources);
bool tl_take_program(tl_pbr_pass *pass, const tl_shader *vertex, const tl_shader *fragment);
GLint tl_take_uniform(tl_pbr_pass *pass, const char *name);
/* Afterwards the unit is the active one only if the texture was not there before. */
void tl_take_texture(tl_pbr_pass *pass, int unit, GLenum kind, GLuint texture);
/* A new texture, bound to an active unit. It is filtered, and clamped to its edges. */
GLuint tl_take_new_texture(tl_pbr_pass *pass, int unit, GLenum kind, GLenum format, int levels,
                           int width, int height);
void tl_share_block(tl_pbr_pass *pass);
/* Covers the viewport, at the far plane. */
void tl_cover_viewport(tl_pbr_pass *pass);
void tl_to_pbr_space(const tl_pbr_pass *pass, tl_vec3 point, float out[3]);
void tl_matrix_to_pbr_space(const tl_pbr_pass *pass, const tl_mat4 *world, mat4 out);

/* models.c */
tl_cast *tl_find_cast(const tl_renderer *renderer, const void *owner);
const tl_gpu_model *tl_find_gpu_model(const tl_cast *cast, const tl_model *model);

/* primitives.c */
bool tl_upload_primitive(tl_gpu_primitive *gpu, const tl_primitive *primitive, int target_count,
                         int largest_texture, tl_error *error);
void tl_delete_primitive(const tl_gpu_primitive *gpu);

/* poses.c */
/* Adds what the frames of one instance need at most. */
void tl_count_capacity(const tl_model *model, int *draws, int64_t *texels);
/* Lists the draws, and uploads their matrices and morph weights. */
void tl_list_draws(tl_pbr_pass *pass);

/* draws.c */
typedef enum { TL_FOR_LIGHT, TL_FOR_PARTS, TL_FOR_SHADOW, TL_FOR_MOTION } tl_purpose;
void tl_draw_opaque(tl_pbr_pass *pass, tl_purpose purpose);
void tl_draw_blended(tl_pbr_pass *pass, tl_purpose purpose);
/* GL_BACK, GL_FRONT or GL_NONE. */
void tl_cull(tl_pbr_pass *pass, GLenum faces);

/* shot.c */
void tl_look_from(tl_pbr_pass *pass, tl_viewpoint *view);
/* With one colour: the viewport, or a mirror if there is one. */
void tl_fill(tl_pbr_pass *pass, const tl_shader *vertex, vec3 colour, mat4 mirror);
void tl_draw_backdrop(tl_pbr_pass *pass, tl_purpose purpose);

/* mirrors.c */
void tl_draw_mirror(tl_pbr_pass *pass, int index, tl_viewpoint *camera, tl_purpose purpose);
/* Before all else, this draws the pane's image into the first canvas of light. False if the pane is
 * out of sight. */
bool tl_reflect_in_pane(tl_pbr_pass *pass, tl_viewpoint *camera);
void tl_draw_pane(tl_pbr_pass *pass);

/* sets.c */
void tl_share_room(tl_pbr_pass *pass);
void tl_draw_ground(tl_pbr_pass *pass);
/* In place of that, after the backdrop. */
void tl_shade_plain(tl_pbr_pass *pass);
const tl_pbr_frame *tl_thrifty_shot(const tl_pbr_frame *pbr, int thrift, tl_pbr_frame *copy);

/* targets.c */
void tl_choose_targets(tl_pbr_pass *pass);
void tl_delete_targets(tl_targets *targets);
/* Makes the canvas if it is not there, and draws into it from now on. */
void tl_draw_into(tl_pbr_pass *pass, tl_canvas *canvas, GLenum format, int width, int height);
void tl_draw_into_motion(tl_pbr_pass *pass);
void tl_draw_into_scene(tl_pbr_pass *pass);
/* Averages the scene's samples into the first canvas of light. */
void tl_resolve_scene(tl_pbr_pass *pass);

/* environment.c */
/* Bakes it if it has changed, and binds its maps. */
void tl_prepare_environment(tl_pbr_pass *pass);
void tl_draw_surroundings(tl_pbr_pass *pass);

/* shadows.c */
/* Draws the shadow map, binds it, and describes it in the block. */
void tl_cast_shadows(tl_pbr_pass *pass);

/* lens.c. From the resolved scene to the screen. */
void tl_develop(tl_pbr_pass *pass);
