/* What the readers of all model formats share.
 *
 * The first failure sticks: later ones keep its message, and no more memory is given out. So a
 * reader may take several steps and look at `failed` once, before it relies on their results. */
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

/* Returns false. */
bool tl_refuse(tl_builder *b, const char *format, ...) TL_PRINTF(2);

/* Only the first few are kept, and none twice. */
void tl_warn(tl_builder *b, const char *format, ...) TL_PRINTF(2);
bool tl_takes_warnings(const tl_builder *b);

/* Counts a file against the limit, and adds to the allowance that tl_spend draws on. */
bool tl_admit_file(tl_builder *b, size_t size);

/* A file may refer to the same data any number of times. So all memory, and all work that its own
 * length does not bound, is paid for first, out of an allowance in proportion to that length. */
bool tl_spend(tl_builder *b, uint64_t bytes_or_steps);

/* Zeroed memory, or NULL. What is kept goes with the model; what is borrowed, with the reader. */
void *tl_keep(tl_builder *b, size_t count, size_t size);
void *tl_borrow(tl_builder *b, size_t count, size_t size);
void tl_free_blocks(struct tl_model_block *first);

/* names.c */

/* A copy on one line, cut short if it is long. With no text, the kind and number: "node_3". */
const char *tl_keep_name(tl_builder *b, const char *text, const char *kind, int number);

/* Adds ".2", ".3", … to repeated names. Each item starts with its name. */
void tl_make_names_unique(tl_builder *b, void *items, int count, size_t item_size);

/* Turns \ into /, and tells whether the path stays in the model's folder or below it. */
bool tl_tidy_path(char *path);

/* The path if it stays there; if not its last part, with a warning; or else NULL. */
const char *tl_linked_path(tl_builder *b, char *path);

/* model.c */

tl_model_material tl_default_material(void);

/* Counts the triangles against the limit, and hands over the warnings. */
bool tl_finish_model(tl_builder *b);

/* surface.c */

/* Gives a primitive the normals and tangents that it lacks, and its bounds. */
bool tl_complete_primitive(tl_builder *b, tl_primitive *primitive, int target_count);
