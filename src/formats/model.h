/* A 3D model in memory, whichever file it came from. formats/model_reader.h makes one, and
 * formats/pose.h moves it.
 *
 * It has been validated: every index is in range and every number finite. The conventions are
 * glTF's: +Y is up, front faces run anticlockwise, UV (0, 0) is a picture's top left, and colours
 * are linear. An index of −1 means none. */
#pragma once

#include "base/error.h"
#include "base/quat.h"

#include <stddef.h>
#include <stdint.h>

enum {
    TL_MODEL_MAX_BYTES = 256 << 20, /* of all the files that the reader is given */
    TL_MODEL_MAX_FILES = 256,
    TL_MODEL_MAX_NODES = 65536,
    TL_MODEL_MAX_MATERIALS = 4096,
    TL_MODEL_MAX_TRIANGLES = 20000000, /* a mesh counts each time that a node shows it */
    TL_MODEL_MAX_JOINTS = 256,         /* in one skin */
    TL_MODEL_MAX_INFLUENCES = 8,       /* joints that move one vertex */
    TL_MODEL_MAX_TARGETS = 1024,       /* in one mesh */
    TL_MODEL_MAX_IMAGE_SIDE = 16384,
    TL_MODEL_FILE_NAME_SIZE = 256,
};

typedef struct {
    tl_vec3 min, max;
} tl_model_bounds;

/* A JPEG or PNG picture, still encoded. It has either `bytes` or a `file`. */
typedef struct {
    const uint8_t *bytes;
    size_t size;
    int width, height; /* 0 for a file */
    const char *file;  /* as the `name` of formats/model_reader.h */
} tl_model_image;

/* These have the numbers of their namesakes in OpenGL. */
typedef enum {
    TL_FILTER_NEAREST = 0x2600,
    TL_FILTER_LINEAR,
    TL_FILTER_NEAREST_MIPMAP_NEAREST = 0x2700,
    TL_FILTER_LINEAR_MIPMAP_NEAREST,
    TL_FILTER_NEAREST_MIPMAP_LINEAR,
    TL_FILTER_LINEAR_MIPMAP_LINEAR,
} tl_model_filter;

typedef enum {
    TL_WRAP_REPEAT = 0x2901,
    TL_WRAP_CLAMP_TO_EDGE = 0x812F,
    TL_WRAP_MIRRORED_REPEAT = 0x8370,
} tl_model_wrap;

typedef struct {
    int image;
    int uv_set;         /* 0 or 1 */
    float transform[6]; /* three columns of two, which act on (u, v, 1) */
    tl_model_filter mag_filter, min_filter;
    tl_model_wrap wrap_u, wrap_v;
} tl_model_map;

typedef enum {
    TL_MODEL_MAP_BASE_COLOUR,        /* sRGB, and alpha */
    TL_MODEL_MAP_METALLIC_ROUGHNESS, /* blue and green */
    TL_MODEL_MAP_NORMAL,             /* along tangent, bitangent and normal */
    TL_MODEL_MAP_OCCLUSION,          /* red */
    TL_MODEL_MAP_EMISSIVE,           /* sRGB */
    TL_MODEL_MAP_TRANSMISSION,       /* red */
    TL_MODEL_MAP_COUNT,
} tl_model_map_kind;

typedef enum { TL_ALPHA_OPAQUE, TL_ALPHA_MASK, TL_ALPHA_BLEND } tl_alpha_mode;

/* A map multiplies its factor. */
typedef struct {
    const char *name;
    float base_colour[4];
    float emissive[3]; /* with its strength multiplied in, so it may exceed 1 */
    float metallic, roughness, transmission, ior;
    float normal_scale, occlusion_strength;
    tl_alpha_mode alpha_mode;
    float alpha_cutoff;
    bool double_sided, unlit;
    tl_model_map maps[TL_MODEL_MAP_COUNT];
} tl_model_material;

/* What a morph target adds to each vertex at weight 1: three floats, or NULL for nothing. */
typedef struct {
    const float *positions, *normals, *tangents;
} tl_morph_target;

/* Triangles of one material. The arrays are tightly packed, and primitives may share them. */
typedef struct {
    int vertex_count, triangle_count;
    const uint32_t *indices;
    const float *positions; /* x y z */
    const float *normals;   /* x y z, as long as the file has them */
    /* x y z w, with bitangent = w × cross(normal, tangent). May be NULL, but not where there is a
     * normal map with its UVs. */
    const float *tangents;
    const float *uvs[2];  /* u v, or NULL */
    const float *colours; /* r g b a, or NULL */

    int influences;        /* 0, 4 or 8: this many joints and weights for each vertex */
    const uint8_t *joints; /* places in the skin of the node that shows the mesh */
    const float *weights;  /* the largest first; their sum is 1 */

    const tl_morph_target *targets; /* as many as the mesh says */
    int material;                   /* never −1 */
    tl_model_bounds bounds;         /* of `positions` */
} tl_primitive;

typedef struct {
    int first_primitive, primitive_count;
    int target_count;
} tl_model_mesh;

typedef struct {
    const char *name; /* not empty, and no other node's */
    int parent;       /* comes before its children */
    int mesh, skin;   /* the skin moves those primitives that have influences */
    int first_weight; /* of its mesh's morph targets, among the model's weights */
    bool is_joint;
    tl_trs rest;
    const tl_mat4 *matrix; /* unless NULL it stands in for `rest`, and no clip moves the node */
} tl_model_node;

typedef struct {
    int node;
    tl_mat4 inverse_bind;
} tl_model_joint;

typedef struct {
    int first_joint, joint_count;
} tl_skin;

typedef enum {
    TL_MOVES_TRANSLATION,
    TL_MOVES_ROTATION,
    TL_MOVES_SCALE,
    TL_MOVES_WEIGHTS,
} tl_channel_target;

typedef enum { TL_KEYS_LINEAR, TL_KEYS_STEP, TL_KEYS_CUBIC } tl_key_kind;

typedef struct {
    int node;
    tl_channel_target target;
    tl_key_kind kind;
    int key_count;
    int width;           /* floats in one value */
    const float *times;  /* seconds, never decreasing */
    const float *values; /* a cubic key has three: slope in, value, slope out */
} tl_channel;

typedef struct {
    const char *name; /* not empty, and no other clip's */
    double duration_s;
    int channel_count;
    tl_channel *channels;
} tl_clip;

typedef struct {
    int node_count, mesh_count, primitive_count, material_count, image_count;
    int skin_count, joint_count, weight_count, clip_count;
    tl_model_node *nodes; /* depth first */
    tl_model_mesh *meshes;
    tl_primitive *primitives;
    tl_model_material *materials;
    tl_model_image *images; /* only those that materials use */
    tl_skin *skins;
    tl_model_joint *joints; /* of all skins */
    float *weights;         /* of all nodes' morph targets, at rest */
    tl_clip *clips;

    int triangle_count;   /* that the nodes show: at least 1 */
    const char *warnings; /* a line for each, or NULL */
    struct tl_model_block *memory;
} tl_model;

void tl_model_free(tl_model *model);

/* By name, else by index from 0, else by name in either case. The message lists the clips. */
bool tl_model_find_clip(const tl_model *model, const char *name, int *clip, tl_error *error);

/* Fills in the size of the picture in `bytes` from its header, and checks it against the limit.
 * The reader has done so for the pictures inside a model; this is for those that a host fetches. */
bool tl_model_measure_image(tl_model_image *image, tl_error *error);
