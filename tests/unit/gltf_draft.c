/* Builds small glTF and GLB files in memory for the tests. */
#include "gltf_draft.h"

#include <stdio.h>

gltf_draft draft;

void append(tl_writer *text, const char *format, ...) {
    char piece[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(piece, sizeof piece, format, arguments);
    va_end(arguments);
    for (char *c = strchr(piece, '`'); c; c = strchr(c, '`'))
        *c = '"';
    tl_write(text, piece);
}

int add_view(const void *bytes, size_t size, int stride) {
    memcpy(draft.data + draft.size, bytes, size);
    append(&draft.views, "{`buffer`:0,`byteOffset`:%zu,`byteLength`:%zu,`byteStride`:%d},",
           draft.size, size, stride);
    draft.size += (size + 3) / 4 * 4;
    return draft.view_count++;
}

void add_accessor(const char *type, int code, const void *bytes, size_t size, size_t component_size,
                  bool normalised) {
    size_t width = type[0] == 'S' ? 1 : type[0] == 'M' ? 16 : (size_t)(type[3] - '0');
    append(&draft.accessors,
           "{`bufferView`:%d,`type`:`%s`,`componentType`:%d,`count`:%zu,`normalized`:%s},",
           add_view(bytes, size, 0), type, code, size / component_size / width,
           normalised ? "true" : "false");
}

void start(void) {
    tl_writer_clear(&draft.views);
    tl_writer_clear(&draft.accessors);
    draft.size = 0;
    draft.view_count = 0;
    FLOATS("VEC3", 0, 0, 0, 2, 0, 0, 0, 3, 0);
    FLOATS("VEC3", 0, 0, 1, 0, 0, 1, 0, 0, 1);
}

int finish(void **state) {
    tl_writer_free(&draft.views);
    tl_writer_free(&draft.accessors);
    tl_writer_free(&draft.json);
    return unload_model(state);
}

model_file gltf_with(const char *body, const char *uri) {
    tl_writer_clear(&draft.json);
    tl_write(&draft.json, "{");
    for (const char *c = body; *c; c++)
        tl_write(&draft.json, (char[]){(char)(*c == '`' ? '"' : *c), 0});
    append(&draft.json, "`asset`:{`version`:`2.0`},`buffers`:[{%s`byteLength`:%zu}],", uri,
           draft.size);
    append(&draft.json, "`bufferViews`:[%s],", draft.views.text);
    append(&draft.json, "`accessors`:[%s]}", draft.accessors.text);
    return TEXT_FILE("a.gltf", draft.json.text);
}

model_file glb_with(const char *body) {
    static uint8_t glb[16384];
    model_file json = gltf_with(body, "");
    uint32_t padded = (uint32_t)(json.size + 3) / 4 * 4;
    uint32_t size = 28 + padded + (uint32_t)draft.size;
    memset(glb, ' ', sizeof glb);
    memcpy(glb, (uint32_t[]){0x46546C67, 2, size, padded, 0x4E4F534A}, 20);
    memcpy(glb + 20, json.bytes, json.size);
    memcpy(glb + 20 + padded, (uint32_t[]){(uint32_t)draft.size, 0x4E4942}, 8);
    memcpy(glb + 28 + padded, draft.data, draft.size);
    return (model_file){"a.glb", glb, size};
}

bool try_body(const char *body) {
    const model_file linked_files[] = {{"data/é 1.bin", draft.data, draft.size}, {0}};
    return try_model(gltf_with(body, "`uri`:`./data/%C3%A9%201.bin`,"), linked_files);
}

void load(const char *body) {
    if (!try_body(body))
        fail_msg("%s", error.message);
}
