/* The parts of the glTF 2.0 reader. */
#pragma once

#include "formats/json.h"
#include "formats/model/builder.h"

/* The lists at the root of a file, whose items refer to each other by index. */
typedef enum {
    TL_GLTF_ACCESSORS,
    TL_GLTF_ANIMATIONS,
    TL_GLTF_BUFFERS,
    TL_GLTF_VIEWS,
    TL_GLTF_IMAGES,
    TL_GLTF_MATERIALS,
    TL_GLTF_MESHES,
    TL_GLTF_NODES,
    TL_GLTF_SAMPLERS,
    TL_GLTF_SCENES,
    TL_GLTF_SKINS,
    TL_GLTF_TEXTURES,
    TL_GLTF_LIST_COUNT,
} tl_gltf_list_name;

typedef struct {
    const char *name;
    int count;
    const tl_json_value **items; /* objects */
} tl_gltf_list;

typedef struct {
    const uint8_t *bytes;
    size_t size;
    size_t stride; /* 0 if tightly packed */
} tl_gltf_span;

/* It has been checked against its buffer views. */
typedef struct {
    const tl_json_value *json;
    int count, width, component_type;
    bool normalised;
    tl_gltf_span dense; /* with no bytes, it is all zeros */
    int sparse_count, sparse_index_type;
    tl_gltf_span sparse_indices, sparse_values;

    /* Made once, however often they are used. */
    const float *floats;
    const uint32_t *indices;
} tl_gltf_accessor;

typedef struct {
    tl_builder *b;
    tl_json json;
    tl_gltf_list lists[TL_GLTF_LIST_COUNT];
    tl_gltf_span binary_chunk;
    tl_gltf_span *buffers, *views;
    int next_buffer;
    const char *wanted; /* that buffer's file */
    tl_gltf_accessor *accessors;
    int *image_places;  /* in the model, plus 1, of each image of the file */
    int *node_places;   /* in the model, of each node of the file */
    int *joints_needed; /* by each mesh: its highest joint plus 1 */
} tl_gltf;

/* gltf.c. After each step the model is whole, unless it has failed or a file is `wanted`. */

void tl_gltf_open(tl_gltf *g, const uint8_t *bytes, size_t size);
void tl_gltf_feed(tl_gltf *g, tl_model_answer answer);
/* Names up to `most` of the files that come after that one. */
void tl_gltf_list_later(tl_gltf *g, int limit, tl_want *want, void *host);

/* gltf_fields.c. An object may be NULL. What is absent or refused gives the fallback, NULL or −1.
 */

/* These start the message with the value's place, and return false. */
bool tl_gltf_refuse(tl_gltf *g, const tl_json_value *value, const char *format, ...) TL_PRINTF(3);
bool tl_gltf_expected(tl_gltf *g, const tl_json_value *value, const char *format, ...) TL_PRINTF(3);

/* Refuses the object unless it has the key, and returns the member. */
const tl_json_value *tl_gltf_need(tl_gltf *g, const tl_json_value *object, const char *key);
const tl_json_value *tl_gltf_member(tl_gltf *g, const tl_json_value *object, const char *key,
                                    tl_json_type type);
const tl_json_value *tl_gltf_object(tl_gltf *g, const tl_json_value *object, const char *key);
tl_gltf_list tl_gltf_objects(tl_gltf *g, const tl_json_value *object, const char *key);
const char *tl_gltf_text(tl_gltf *g, const tl_json_value *object, const char *key);
bool tl_gltf_flag(tl_gltf *g, const tl_json_value *object, const char *key);
double tl_gltf_number(tl_gltf *g, const tl_json_value *object, const char *key, double fallback);
/* Leaves `out` alone and returns false if they are absent. */
bool tl_gltf_numbers(tl_gltf *g, const tl_json_value *object, const char *key, int count,
                     double *out);

/* These take the value itself. The choices end with NULL or 0, and the first is the fallback. */
int tl_gltf_whole(tl_gltf *g, const tl_json_value *value, int minimum, int fallback);
int tl_gltf_index(tl_gltf *g, const tl_json_value *value, const tl_gltf_list *list);
int tl_gltf_word(tl_gltf *g, const tl_json_value *value, const char *const *choices);
int tl_gltf_code(tl_gltf *g, const tl_json_value *value, const int *choices);

/* gltf_uri.c */

bool tl_gltf_is_data(const tl_json_value *uri);
tl_gltf_span tl_gltf_decode_data(tl_gltf *g, const tl_json_value *uri,
                                 void *allocate(tl_builder *, size_t, size_t));
/* With its percent escapes undone. It is kept with the model. */
char *tl_gltf_path(tl_gltf *g, const tl_json_value *uri);

/* gltf_accessors.c */

bool tl_gltf_read_accessors(tl_gltf *g);
/* The accessor that a value refers to. Its elements must have `width` components, unless that is 0,
 * and there must be `count` of them, unless that is 0. */
tl_gltf_accessor *tl_gltf_accessor_at(tl_gltf *g, const tl_json_value *index, int width, int count);
/* These take NULL, and give NULL. */
const float *tl_gltf_floats(tl_gltf *g, tl_gltf_accessor *accessor);
const float *tl_gltf_borrow_floats(tl_gltf *g, const tl_gltf_accessor *accessor);
const uint32_t *tl_gltf_indices(tl_gltf *g, tl_gltf_accessor *accessor);

/* A file for each, in the order of their use. */

bool tl_gltf_read_materials(tl_gltf *g);
bool tl_gltf_read_meshes(tl_gltf *g);
bool tl_gltf_read_nodes(tl_gltf *g);
bool tl_gltf_read_skins(tl_gltf *g);
bool tl_gltf_read_clips(tl_gltf *g);

/* gltf_skins.c. Returns the highest joint that the primitive uses, plus 1. */
int tl_gltf_read_influences(tl_gltf *g, const tl_json_value *attributes, tl_primitive *primitive);
