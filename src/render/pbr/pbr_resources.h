/* The GPU resources of physically based rendering (PBR): uploaded models, environment maps and
 * render targets. */
#pragma once

#include "render/gl/context.h"
#include "scenes/pbr.h"

/* The texture units. TL_UNIT_PICTURE and TL_UNIT_SECOND hold the inputs of a post-processing
 * filter. TL_UNIT_MAPS and all later units use sampler objects. */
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
    TL_POSES_WIDTH = 1024, /* must equal POSES_WIDTH in shaders_es/pbr/posing.glsl */
    TL_BLOOM_LEVELS = 5,
    TL_SAMPLER_KINDS = 2 * 6 * 3 * 3, /* magnification × minification filters × U wraps × V wraps */
    TL_KEPT_TARGETS = 4,              /* the number of sets of render targets that are cached */
    TL_ROOM_BINDING = 3,              /* the binding point of the uniform block Room */
};

typedef struct {
    GLuint array, vertices, indices;
    /* A texture of the morph targets. Each array of offsets (positions, normals or tangents) starts
     * on a new row and takes `morph_rows` rows. */
    GLuint morphs;
    int morph_width, morph_rows;
} tl_gpu_primitive;

typedef struct {
    const tl_model *model;
    int primitive_count;
    tl_gpu_primitive *primitives;
    GLuint (*textures)[2]; /* two for each image: linear and sRGB */
} tl_gpu_model;

typedef struct {
    const tl_model_image *image;
    GLuint *texture;
    bool is_srgb;
} tl_picture_slot;

/* One draw call: a primitive of a node of a model instance. */
typedef struct {
    const tl_model_instance *instance;
    const tl_gpu_model *model;
    const tl_model_material *material;
    int node, primitive;
    GLint pose[4];      /* the value of u_pose in shaders_es/pbr/posing.glsl */
    bool is_inside_out; /* whether the matrix is a reflection, which reverses the winding order */
    vec3 middle;        /* the primitive's centre in PBR space, for sorting by distance */
} tl_draw;

/* The environment maps, which are the radiance (prefiltered for each roughness) and the
 * irradiance. The other fields record the inputs that the maps were computed from. */
typedef struct {
    GLuint radiance, irradiance;
    GLenum format;
    int source; /* the panorama's serial number, or else the negated tl_sky_kind */
    double sun_elevation;
    GLuint edited_sky; /* the sky's program, if the view has edited shaders */
} tl_environment_maps;

/* One view's models on the GPU, with the memory that drawing them needs. */
typedef struct {
    tl_view_resource link;
    tl_gpu_model *models;
    tl_picture_slot *pictures;
    int model_count, picture_count, instance_count;
    tl_draw *draws; /* opaque draws fill the array from the start, blended draws from the end */
    int draw_capacity, opaque_count, blended_count;
    float (*poses)[4]; /* the texels of the current poses, followed by the previous poses */
    int pose_rows;
    GLuint pose_textures[2];
    tl_environment_maps environment;
    GLuint brdf_table; /* one per view, because a view may have edited shaders */
    tl_quality_level quality_level;
} tl_gpu_models;

typedef struct {
    GLuint framebuffer, texture;
} tl_render_texture;

/* The render targets for one size of picture. Each is created when it is first needed. */
typedef struct {
    int width, height;
    GLenum format;
    bool is_antialiased;
    GLuint scene, scene_buffers[2]; /* the multisampled framebuffer and its colour and depth */
    /* `light` holds the resolved HDR picture, in two textures that the filters read and write in
     * turn. `motion` is the velocity buffer, and `tiles` is its reduced copy for motion blur. */
    tl_render_texture light[2], bloom[TL_BLOOM_LEVELS], motion, tiles, shadow;
    GLuint motion_depth;
} tl_targets;

typedef struct tl_pbr_resources {
    bool has_floats; /* whether the GPU can render to float textures */
    GLuint block, room_block, baking_framebuffer;
    GLuint shadow_samplers[2], samplers[TL_SAMPLER_KINDS];
    tl_targets targets[TL_KEPT_TARGETS]; /* a cache, with the most recently used set first */
} tl_pbr_resources;

static inline bool tl_is_srgb(tl_model_map_kind kind) {
    return kind == TL_MODEL_MAP_BASE_COLOUR || kind == TL_MODEL_MAP_EMISSIVE;
}

static inline const tl_gpu_model *tl_find_gpu_model(const tl_gpu_models *gpu_models,
                                                    const tl_model *model) {
    for (int i = 0; i < gpu_models->model_count; i++)
        if (gpu_models->models[i].model == model)
            return &gpu_models->models[i];
    return NULL;
}
