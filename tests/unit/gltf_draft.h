/* Builds the glTF files of the tests. In their JSON, ` stands for ", which would need a
 * backslash. */
#pragma once

#include "model_support.h"

#include "base/writer.h"

#define REST ((tl_play){.clip = -1})

typedef struct {
    tl_writer views, accessors, json;
    uint8_t data[8192];
    size_t size;
    int view_count;
} gltf_draft;

extern gltf_draft draft;

/* Starts a new file, in which accessor 0 is a triangle and accessor 1 its normals. */
void start(void);
int finish(void **state);

void append(tl_writer *text, const char *format, ...) TL_PRINTF(2);
int add_view(const void *bytes, size_t size, int stride);
void add_accessor(const char *type, int code, const void *bytes, size_t size, size_t component_size,
                  bool normalised);

#define ACCESSOR(c_type, code, normalised, type, ...)                                              \
    add_accessor(type, code, (c_type[]){__VA_ARGS__}, sizeof((c_type[]){__VA_ARGS__}),             \
                 sizeof(c_type), normalised)
#define FLOATS(...) ACCESSOR(float, 5126, false, __VA_ARGS__)
#define BYTES(...) ACCESSOR(uint8_t, 5121, false, __VA_ARGS__)
#define VIEW_OF(c_type, stride, ...)                                                               \
    add_view((c_type[]){__VA_ARGS__}, sizeof((c_type[]){__VA_ARGS__}), stride)

#define MESH(attributes, more)                                                                     \
    "`meshes`:[{`primitives`:[{`attributes`:{`POSITION`:0,`NORMAL`:1," attributes "}," more "}]}]" \
    ","
#define NODE "`nodes`:[{`name`:`a`,`mesh`:0}],"
#define PLAIN MESH("", "") NODE

#define CLIP(name, node, path, kind, output)                                                       \
    "{`name`:`" name "`,`channels`:[{`sampler`:0,`target`:{`node`:" node ",`path`:`" path "`}}],"  \
    "`samplers`:[{`input`:2,`interpolation`:`" kind "`,`output`:" output "}]},"

/* `body` is written first, so its keys override the default keys that follow. */
model_file gltf_with(const char *body, const char *uri);
model_file glb_with(const char *body);
bool try_body(const char *body);
void load(const char *body);

/* The characters that try_mutations inserts. */
#define GLTF_ALPHABET "{}[]\",:-.e%/"
