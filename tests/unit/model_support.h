/* Helpers for the tests of the model readers. */
#pragma once

#include "support.h"

#include "formats/model_reader.h"
#include "formats/pose.h"

typedef struct {
    const char *name;
    const void *bytes;
    size_t size;
} model_file;

#define TEXT_FILE(name, text) ((model_file){name, text, strlen(text)})

/* The model that was opened last and its pose, or the reason why it was refused. */
extern tl_model model;
extern tl_pose pose;
extern tl_error error;

/* The list of linked files ends with an entry that has no name. The reader gets copies, which
 * are freed as soon as each call returns, so that AddressSanitizer catches any pointer that it
 * keeps. */
bool try_model(model_file file, const model_file *linked_files);
int unload_model(void **state);

/* Returns the node's index, or −1. */
int node_named(const char *name);

/* Poses the model, and gives a vertex of the first primitive of the node with this name. */
tl_vec3 vertex_at(tl_play play, const char *name, int vertex);

/* Reads all that a renderer would, and checks what formats/model.h promises. */
void check_model(void);

/* Makes each allocation fail in turn, and returns how many allocations there are. */
int fail_each_allocation(model_file file, const model_file *linked_files);

/* Opens copies of the file in which a few bytes are changed, at random or to characters of
 * `alphabet`. Returns how many are accepted. MODEL_MUTATIONS in the environment sets the number
 * of copies. */
int try_mutations(model_file file, const model_file *linked_files, const char *alphabet);

void check_floats(const float *actual, const double *expected, int count, int line);
#define assert_floats(actual, ...)                                                                 \
    check_floats(actual, (double[]){__VA_ARGS__}, TL_COUNT(((double[]){__VA_ARGS__})), __LINE__)

#define assert_point(point, ...)                                                                   \
    assert_near(tl_length(tl_sub(point, (tl_vec3){__VA_ARGS__})), 0, 1e-5)

#define assert_refused(opens, text)                                                                \
    do {                                                                                           \
        assert_false(opens);                                                                       \
        assert_contains(error.message, text);                                                      \
    } while (0)
