/* The state and helpers that the readers of all model formats share.
 *
 * Errors are sticky: after the first failure its message is kept, and every allocation returns
 * NULL. A reader may therefore take several steps and check `failed` once, before it uses their
 * results. */
#pragma once

#include "formats/model_reader.h"

typedef struct {
    tl_model model;
    struct tl_model_block *scratch;
    uint64_t input_size, spent;
    bool failed;
    tl_error error;
    char warnings[2048];
    int warning_count;
} tl_builder;

/* builder.c */

/* Records an error, unless there is one already, and returns false. */
bool tl_refuse(tl_builder *b, const char *format, ...) TL_PRINTF(2);

/* Records a warning. Only the first few are kept, and duplicates are dropped. */
void tl_warn(tl_builder *b, const char *format, ...) TL_PRINTF(2);
bool tl_takes_warnings(const tl_builder *b);

/* Counts a file's size towards the input limit, and raises the budget for tl_charge_budget(). */
bool tl_count_input_file(tl_builder *b, size_t size);

/* Charges memory or work to a budget that is proportional to the size of the input, and fails if
 * the budget is exceeded. A small file can refer to the same data any number of times, so call this
 * before any work that the file's length does not limit. */
bool tl_charge_budget(tl_builder *b, uint64_t bytes_or_steps);

/* Both return zeroed memory, or NULL. Model memory is freed with the model, and scratch memory when
 * reading ends. */
void *tl_alloc_model(tl_builder *b, size_t count, size_t size);
void *tl_alloc_scratch(tl_builder *b, size_t count, size_t size);
void tl_free_blocks(struct tl_model_block *first);

/* names.c */

/* Copies a name onto one line, truncating it if it is long. An empty name becomes the kind and
 * number, such as "node_3". */
const char *tl_copy_name(tl_builder *b, const char *text, const char *kind, int number);

/* Appends ".2", ".3", … to repeated names. The first field of each item must be its name. */
void tl_make_names_unique(tl_builder *b, void *items, int count, size_t item_size);

/* Turns backslashes into slashes, and returns whether the path stays in the model's folder or below
 * it. */
bool tl_normalize_path(char *path);

/* Returns the path if it stays in the model's folder. Otherwise it warns, and returns the bare file
 * name, or NULL if that is not valid either. */
const char *tl_linked_path(tl_builder *b, char *path);

/* model.c */

tl_model_material tl_default_material(void);

/* Checks the triangle limit, makes names unique, and copies the warnings into the model. */
bool tl_finish_model(tl_builder *b);

/* surface.c */

/* Computes a primitive's bounding box, and its normals and tangents if they are missing. */
bool tl_complete_primitive(tl_builder *b, tl_primitive *primitive, int target_count);
