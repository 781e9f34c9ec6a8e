/* Opens, checks and mutates model files for the tests of the model readers. */
#include "model_support.h"

#include "allocations.h"

#include <stdlib.h>

tl_model model;
tl_pose pose;
tl_error error;

/* Allocates memory for the test itself. Such an allocation is not counted and never made to
 * fail. */
static void *own_memory(size_t size) {
    long failing = failing_allocation;
    failing_allocation = 0;
    void *memory = malloc(size ? size : 1);
    allocation_count--;
    failing_allocation = failing;
    return memory;
}

static uint8_t *copy_of(model_file file) {
    uint8_t *copy = own_memory(file.size);
    return file.bytes ? memcpy(copy, file.bytes, file.size) : copy;
}

int unload_model(void **state) {
    (void)state;
    tl_model_free(&model);
    free(pose.nodes);
    pose = (tl_pose){0};
    return 0;
}

bool try_model(model_file file, const model_file *linked_files) {
    unload_model(NULL);
    uint8_t *bytes = copy_of(file);
    tl_model_reader reader = tl_model_open(file.name, bytes, file.size);
    free(bytes);
    while (reader.stage == TL_MODEL_WANTS_FILE) {
        const model_file *other = linked_files;
        while (other && other->name && strcmp(other->name, reader.name) != 0)
            other++;
        bytes = other && other->name ? copy_of(*other) : NULL;
        tl_model_feed(&reader, (tl_model_answer){bytes != NULL, bytes, bytes ? other->size : 0});
        free(bytes);
    }
    model = reader.model;
    error = reader.error;
    if (reader.stage == TL_MODEL_READY)
        pose = tl_pose_in(&model, own_memory(tl_pose_size(&model)));
    return reader.stage == TL_MODEL_READY;
}

int node_named(const char *name) {
    for (int i = 0; i < model.node_count; i++)
        if (strcmp(model.nodes[i].name, name) == 0)
            return i;
    return -1;
}

tl_vec3 vertex_at(tl_play play, const char *name, int vertex) {
    int node = node_named(name);
    assert_true(node >= 0);
    tl_pose_play(&pose, play);
    tl_pose_finish(&pose);
    int first = model.meshes[model.nodes[node].mesh].first_primitive;
    return tl_posed_vertex(&pose, node, &model.primitives[first], vertex);
}

void check_floats(const float *actual, const double *expected, int count, int line) {
    assert_non_null(actual);
    for (int i = 0; i < count; i++)
        check_near(actual[i], expected[i], 1e-5, "a float", "the test", line);
}

static void check_finite(const float *numbers, int count) {
    for (int i = 0; numbers && i < count; i++)
        assert_true(isfinite(numbers[i]));
}

static void check_primitive(const tl_primitive *p) {
    assert_in_range(p->material, 0, model.material_count - 1);
    assert_true(p->positions && p->normals);
    for (int i = 0; i < 3 * p->triangle_count; i++)
        assert_true(p->indices[i] < (uint32_t)p->vertex_count);
    check_finite(p->positions, 3 * p->vertex_count);
    check_finite(p->normals, 3 * p->vertex_count);
    check_finite(p->tangents, 4 * p->vertex_count);
    check_finite(p->colours, 4 * p->vertex_count);
    check_finite(p->uvs[0], 2 * p->vertex_count);
    check_finite(p->uvs[1], 2 * p->vertex_count);
    for (int i = 0; p->influences && i < p->vertex_count; i++) {
        double sum = 0;
        for (int k = 0; k < p->influences; k++)
            sum += p->weights[i * p->influences + k];
        assert_near(sum, 1, 1e-6);
    }
}

void check_model(void) {
    for (int i = 0; i < model.primitive_count; i++)
        check_primitive(&model.primitives[i]);
    for (int i = 0; i < model.material_count; i++)
        for (int k = 0; k < TL_MODEL_MAP_COUNT; k++)
            assert_in_range(model.materials[i].maps[k].image + 1, 0, model.image_count);
    for (int i = 0; i < model.node_count; i++) {
        assert_true(model.nodes[i].parent < i && *model.nodes[i].name);
        assert_int_equal(node_named(model.nodes[i].name), i);
    }
    for (int clip = -1; clip < model.clip_count; clip++) {
        tl_pose_play(&pose, (tl_play){clip, uniform(-9, 9)});
        tl_pose_fade(&pose, (tl_play){model.clip_count - 1, uniform(-9, 9), true}, 0.5);
        tl_pose_finish(&pose);
        tl_model_bounds bounds = tl_posed_bounds(&pose);
        assert_true(bounds.min.x <= bounds.max.x);
    }
}

/* The leak sanitizer checks that each failure cleans up. */
int fail_each_allocation(model_file file, const model_file *linked_files) {
    for (int failures = 0;; failures++) {
        failing_allocation = allocation_count + failures + 1;
        bool opens = try_model(file, linked_files);
        bool has_failed = allocation_count >= failing_allocation;
        failing_allocation = 0;
        if (!has_failed)
            return opens ? failures : 0;
        assert_contains(opens ? model.warnings : error.message, "out of memory");
    }
}

static size_t below(size_t count) {
    return (size_t)uniform(0, (double)count);
}

static size_t mutate(uint8_t *bytes, size_t size, const char *alphabet) {
    size_t at = below(size);
    size_t from = below(size);
    double kind = uniform(0, 1);
    if (kind < 0.6) { /* Changing a digit keeps the syntax valid, so it tests deeper code. */
        while (at + 1 < size && (bytes[at] < '0' || bytes[at] > '9'))
            at++;
        bytes[at] = (uint8_t)('0' + below(10));
    } else if (kind < 0.8) {
        bytes[at] = (uint8_t)alphabet[below(strlen(alphabet))];
    } else if (kind < 0.9) {
        bytes[at] = (uint8_t)below(256);
    } else if (kind < 0.98) {
        memmove(bytes + at, bytes + from, below(size - (at > from ? at : from)) % 30);
    }
    return kind < 0.98 ? size : at + 1;
}

int try_mutations(model_file file, const model_file *linked_files, const char *alphabet) {
    int count = count_from_environment("MODEL_MUTATIONS", 1500);
    int accepted = 0;
    for (int trial = 0; trial < count; trial++) {
        model_file files[3] = {file, linked_files ? linked_files[0] : (model_file){0}};
        model_file *victim = &files[linked_files && trial % 4 == 0];
        uint8_t *bytes = copy_of(*victim);
        victim->bytes = bytes;
        for (int i = 0; i <= trial % 3; i++)
            victim->size = mutate(bytes, victim->size, alphabet);
        if (try_model(files[0], files + 1)) {
            check_model();
            accepted++;
        } else {
            assert_true(strlen(error.message) > 20);
        }
        free(bytes);
    }
    return accepted;
}
