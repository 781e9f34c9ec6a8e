/* A 3D model in memory, independent of its file format. formats/model_reader.h loads one, and
 * formats/pose.h animates it.
 *
 * The model has been validated: every index is in range and every number is finite. It follows
 * glTF's conventions: +Y is up, front faces wind anticlockwise, UV (0, 0) is an image's top left
 * corner, and colours are linear. An index of −1 means none. */
#pragma once

#include "base/error.h"
#include "base/quat.h"

#include <stddef.h>
#include <stdint.h>

enum {
    TL_MODEL_MAX_BYTES = 256 << 20, /* for all of a model's files together */
    TL_MODEL_MAX_FILES = 256,
    TL_MODEL_MAX_NODES = 65536,
    TL_MODEL_MAX_MATERIALS = 4096,
    TL_MODEL_MAX_TRIANGLES = 20000000, /* a mesh counts once for each node that shows it */
    TL_MODEL_MAX_JOINTS = 256,         /* in one skin */
    TL_MODEL_MAX_INFLUENCES = 8,       /* joints that move one vertex */
    TL_MODEL_MAX_TARGETS = 1024,       /* in one mesh */
    TL_MODEL_MAX_IMAGE_SIDE = 16384,
    TL_MODEL_FILE_NAME_SIZE = 256,
};

typedef struct {
    tl_vec3 min, max;
} tl_model_bounds;

/* A JPEG or PNG image that is still encoded. Either `bytes` or `file` is set. */
typedef struct {
    const uint8_t *bytes;
    size_t size;
    int width, height; /* 0 if the image is a separate file */
    const char *file;  /* a relative path, in the form of tl_model_reader.name */
} tl_model_image;

/* The filters and wrap modes have the same values as the OpenGL constants. */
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
    float transform[6]; /* a 2 × 3 column-major matrix, applied to (u, v, 1) */
    tl_model_filter mag_filter, min_filter;
    tl_model_wrap wrap_u, wrap_v;
} tl_model_map;

typedef enum {
    TL_MODEL_MAP_BASE_COLOUR,        /* sRGB colour, and alpha */
    TL_MODEL_MAP_METALLIC_ROUGHNESS, /* metallic in blue, roughness in green */
    TL_MODEL_MAP_NORMAL,             /* in tangent space */
    TL_MODEL_MAP_OCCLUSION,          /* in the red channel */
    TL_MODEL_MAP_EMISSIVE,           /* sRGB */
    TL_MODEL_MAP_TRANSMISSION,       /* in the red channel */
    TL_MODEL_MAP_COUNT,
} tl_model_map_kind;

typedef enum { TL_ALPHA_OPAQUE, TL_ALPHA_MASK, TL_ALPHA_BLEND } tl_alpha_mode;

/* A metallic-roughness PBR material. Each texture map is multiplied by the matching factor. */
typedef struct {
    const char *name;
    float base_colour[4];
    float emissive[3]; /* includes the emissive strength, so it may exceed 1 */
    float metallic, roughness, transmission, ior;
    float normal_scale, occlusion_strength;
    tl_alpha_mode alpha_mode;
    float alpha_cutoff;
    bool double_sided, unlit;
    tl_model_map maps[TL_MODEL_MAP_COUNT];
} tl_model_material;

/* A morph target (blend shape): the offsets that are added to each vertex at weight 1. Each array
 * has three floats for each vertex, or is NULL. */
typedef struct {
    const float *positions, *normals, *tangents;
} tl_morph_target;

/* A set of triangles with one material. The arrays are tightly packed, and primitives may share
 * them. */
typedef struct {
    int vertex_count, triangle_count;
    const uint32_t *indices;
    const float *positions; /* x y z */
    const float *normals;   /* x y z, not necessarily of unit length */
    /* x y z w, where bitangent = w × cross(normal, tangent). This may be NULL, unless the primitive
     * has a normal map and UVs for it. */
    const float *tangents;
    const float *uvs[2];  /* u v, or NULL */
    const float *colours; /* r g b a, or NULL */

    int influences;        /* the number of joints and weights for each vertex: 0, 4 or 8 */
    const uint8_t *joints; /* indices into the skin of the node that shows the mesh */
    const float *weights;  /* sorted with the largest first; they add up to 1 */

    const tl_morph_target *targets; /* the mesh's target_count gives their number */
    int material;                   /* never −1 */
    tl_model_bounds bounds;         /* the bounding box of `positions` */
} tl_primitive;

typedef struct {
    int first_primitive, primitive_count;
    int target_count;
} tl_model_mesh;

typedef struct {
    const char *name; /* unique and not empty */
    int parent;       /* a parent always comes before its children */
    int mesh, skin;   /* the skin deforms only primitives that have influences */
    int first_weight; /* the index of this node's first morph weight in tl_model.weights */
    bool is_joint;
    tl_trs rest;
    const tl_mat4 *matrix; /* if not NULL, it replaces `rest`, and no clip animates the node */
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
    int width;           /* the number of floats in one value */
    const float *times;  /* seconds, never decreasing */
    const float *values; /* a cubic key has three values: in-tangent, value and out-tangent */
} tl_channel;

typedef struct {
    const char *name; /* unique and not empty */
    double duration_s;
    int channel_count;
    tl_channel *channels;
} tl_clip;

typedef struct {
    int node_count, mesh_count, primitive_count, material_count, image_count;
    int skin_count, joint_count, weight_count, clip_count;
    tl_model_node *nodes; /* in depth-first order */
    tl_model_mesh *meshes;
    tl_primitive *primitives;
    tl_model_material *materials;
    tl_model_image *images; /* only the images that materials use */
    tl_skin *skins;
    tl_model_joint *joints; /* the joints of all skins, one skin after another */
    float *weights;         /* the default morph weights of all nodes */
    tl_clip *clips;

    int triangle_count;   /* summed over all nodes; at least 1 */
    const char *warnings; /* one line for each warning, or NULL */
    struct tl_model_block *memory;
} tl_model;

void tl_model_free(tl_model *model);

/* Finds a clip by exact name, then by index from 0, then by name ignoring case. The error message
 * lists the clips. */
bool tl_model_find_clip(const tl_model *model, const char *name, int *clip, tl_error *error);

/* Reads the image's size from the header in `bytes`, and checks it against the limit. The reader
 * does this for embedded images; a host calls it for images that it fetches itself. */
bool tl_model_measure_image(tl_model_image *image, tl_error *error);
