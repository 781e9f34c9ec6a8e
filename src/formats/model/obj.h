/* Internal declarations of the reader for Wavefront OBJ files and their MTL material libraries. */
#pragma once

#include "formats/model/builder.h"

/* A file's statements, stored one after another as C strings with no trailing blanks. */
typedef struct {
    char *text, *end;
} tl_obj_lines;

/* A corner of a triangle. Its indices count from 0. */
typedef struct {
    int position;
    int uv; /* −1 if the corner has no UV */
    /* An index into the normals. A negative value −g means that the normal must be computed by
     * averaging over smoothing group g. */
    int normal;
    int primitive;
    uint32_t vertex; /* the corner's vertex index in its primitive, set by tl_obj_weld() */
} tl_obj_corner;

typedef struct {
    int position_count;
    bool has_uvs, has_colours;
    float *positions, *uvs, *normals;
    float *colours; /* r g b */
    size_t corner_count;
    tl_obj_corner *corners;
} tl_obj_geometry;

typedef struct {
    const char *name; /* the full name, whereas the model's copy may be truncated */
    int index;        /* the material's index in the model */
    int primitive;    /* the last primitive that used the material, or −1 */
    bool is_defined;
} tl_obj_material;

typedef struct {
    tl_builder *b;
    tl_obj_lines lines;
    tl_obj_material *materials; /* the materials that faces use, sorted by name */
    int material_count;
    int *images; /* indices of the model's images, sorted by file name */
    const char *libraries[TL_MODEL_MAX_FILES];
    int library_count, next_library;
    bool lacks_library;
    const char *wanted; /* the next material library to be read */
} tl_obj;

/* Defined in obj.c. Both functions read as far as they can. Afterwards, either reading has failed,
 * or `wanted` names a file to pass to tl_obj_feed(), or the model is complete. */

void tl_obj_open(tl_obj *obj, const uint8_t *bytes, size_t size);
void tl_obj_feed(tl_obj *obj, tl_model_answer answer);

/* Defined in obj_lines.c. The scanning functions work like those of base/scan.h, but they also skip
 * any blanks after a match. */

/* Splits a file into statements. The caller frees lines->text. */
bool tl_obj_split(const uint8_t *bytes, size_t size, tl_obj_lines *lines, tl_error *error);
char *tl_obj_next_line(char *line);
int tl_obj_line_number(const tl_obj_lines *lines, const char *at);

/* Returns whether the statement ends or a comment starts at this position. */
bool tl_obj_is_end(const char *at);
void tl_obj_skip_word(const char **cursor);
size_t tl_obj_count_words(const char *at);
bool tl_obj_scan_keyword(const char **cursor, const char *keyword);
/* Reads up to `max_count` numbers, and returns how many it found. */
int tl_obj_scan_numbers(const char **cursor, int max_count, float *out);

/* Defined in obj_geometry.c. */

/* Reads the nodes, meshes and primitives, and records the materials and libraries that
 * they need. */
bool tl_obj_read_geometry(tl_obj *obj);

/* Defined in obj_weld.c. */

/* Fills the primitives' vertex and index arrays, merging identical corners into one vertex. */
bool tl_obj_weld(tl_builder *b, tl_obj_geometry *geometry);

/* Defined in obj_materials.c. */

/* Finds or adds a material. Faces with no material use the name "". Returns NULL after
 * a failure. */
tl_obj_material *tl_obj_use_material(tl_obj *obj, const char *name);
void tl_obj_note_libraries(tl_obj *obj, char *names);
void tl_obj_read_library(tl_obj *obj, const char *name, const tl_obj_lines *lines);
