/* The parts of the reader of OBJ and its material files, MTL. */
#pragma once

#include "formats/model/builder.h"

/* A file's statements, each ended by a zero byte and with no blank at its end. */
typedef struct {
    char *text, *end;
} tl_obj_lines;

/* Of a triangle, by indices from 0. */
typedef struct {
    int position;
    int uv;     /* or −1 */
    int normal; /* or, if negative, the smoothing group to take one from */
    int primitive;
    uint32_t vertex; /* in that primitive, once corners are welded */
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
    const char *name; /* in full */
    int index;        /* in the model */
    int primitive;    /* the last to use it, or −1 */
    bool is_defined;
} tl_obj_material;

typedef struct {
    tl_builder *b;
    tl_obj_lines lines;
    tl_obj_material *materials; /* that faces use, in the order of their names */
    int material_count;
    int *images; /* the indices of the model's, in the order of their names */
    const char *libraries[TL_MODEL_MAX_FILES];
    int library_count, next_library;
    bool lacks_library;
    const char *wanted; /* the next library */
} tl_obj;

/* obj.c. After each step the model is whole, unless it has failed or a file is `wanted`. */

void tl_obj_open(tl_obj *obj, const uint8_t *bytes, size_t size);
void tl_obj_feed(tl_obj *obj, tl_model_answer answer);

/* obj_lines.c. Scanners work as those of base/scan.h, and also pass the blanks that follow. */

/* The caller frees lines->text. */
bool tl_obj_split(const uint8_t *bytes, size_t size, tl_obj_lines *lines, tl_error *error);
char *tl_obj_next_line(char *line);
int tl_obj_line_number(const tl_obj_lines *lines, const char *at);

/* Whether the statement ends here, or a comment starts. */
bool tl_obj_is_end(const char *at);
void tl_obj_skip_word(const char **cursor);
size_t tl_obj_count_words(const char *at);
bool tl_obj_scan_keyword(const char **cursor, const char *keyword);
/* Returns how many there were, up to `most`. */
int tl_obj_scan_numbers(const char **cursor, int limit, float *out);

/* obj_geometry.c */

/* Reads nodes, meshes and primitives, and notes the materials and libraries that they need. */
bool tl_obj_read_geometry(tl_obj *obj);

/* obj_weld.c */

/* Gives the model's primitives their arrays, with one vertex for all corners that are alike. */
bool tl_obj_weld(tl_builder *b, tl_obj_geometry *geometry);

/* obj_materials.c */

/* NULL after a failure. The name "" is for faces that have no material. */
tl_obj_material *tl_obj_use_material(tl_obj *obj, const char *name);
void tl_obj_note_libraries(tl_obj *obj, char *names);
void tl_obj_read_library(tl_obj *obj, const char *name, const tl_obj_lines *lines);
