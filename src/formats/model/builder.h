/* The state and helper functions that the readers of all model formats share.
 *
 * After the first failure, its error message is kept and every later allocation returns NULL. A
 * reader may therefore take several steps and check `failed` only once, before it uses their
 * results. */
#pragma once

#include "formats/model_reader.h"

typedef struct {
    tl_model model;
    struct tl_model_block *scratch; /* temporary memory, which is freed when reading ends */
    uint64_t input_size, spent;     /* the bytes of input so far, and the budget used so far */
    bool failed;
    tl_error error;
    char warnings[2048];
    int warning_count;
} tl_builder;

/* Defined in builder.c. */

/* Records an error, unless there is one already, and returns false. */
bool tl_refuse(tl_builder *b, const char *format, ...) TL_PRINTF(2);

/* Records a warning. Duplicates are dropped, and only the first six warnings are kept. */
void tl_warn(tl_builder *b, const char *format, ...) TL_PRINTF(2);
/* Returns false once further warnings would be dropped, so that a caller can skip the work of
 * preparing one. */
bool tl_takes_warnings(const tl_builder *b);

/* Adds a file's size to the model's total input size, and fails if the total exceeds the limit. A
 * larger input also raises the budget that tl_charge_budget() enforces. */
bool tl_count_input_file(tl_builder *b, size_t size);

/* Counts bytes of memory or steps of work against a budget, and fails if the budget is exceeded.
 * The budget grows with the size of the input files. It exists because a small file can refer to
 * the same data any number of times, and so demand unlimited memory or time. Call this before any
 * work whose amount is not already limited by the file's length. */
bool tl_charge_budget(tl_builder *b, uint64_t bytes_or_steps);

/* Returns zeroed memory that is freed with the model, or NULL on failure. */
void *tl_alloc_model(tl_builder *b, size_t count, size_t size);
/* Returns zeroed memory that is freed when reading ends, or NULL on failure. */
void *tl_alloc_scratch(tl_builder *b, size_t count, size_t size);
void tl_free_blocks(struct tl_model_block *first);

/* Defined in names.c. */

/* Returns a copy of a name in the model's memory. Control characters become spaces, and a long name
 * is truncated. An empty name is replaced by `kind` and `number`, as in "node_3". */
const char *tl_copy_name(tl_builder *b, const char *text, const char *kind, int number);

/* Appends ".2", ".3", … to repeated names. The first field of each item must be its name. */
void tl_make_names_unique(tl_builder *b, void *items, int count, size_t item_size);

/* Normalises a path in place: backslashes become slashes, and repeated slashes and a leading "./"
 * are removed. Returns whether the result is a valid path in the model's folder or below it. */
bool tl_normalize_path(char *path);

/* Checks the path of a linked file, and returns it if the file is in the model's folder or a
 * subfolder. Otherwise the function records a warning and returns just the file name, or NULL if
 * the file name is invalid too. */
const char *tl_linked_path(tl_builder *b, char *path);

/* Defined in model.c. */

tl_model_material tl_default_material(void);

/* Checks the limits on triangles, vertices and draw calls, makes the names of nodes and clips
 * unique, and copies the warnings into the model. */
bool tl_finish_model(tl_builder *b);

/* Defined in surface.c. */

/* Computes a primitive's bounding box, and its normals if they are missing. Missing tangents are
 * computed only if the material has a normal map. */
bool tl_complete_primitive(tl_builder *b, tl_primitive *primitive, int target_count);
