/* Reads a model and poses it, for the tests in JavaScript.
 *
 *     model_driver FILE [CLIP,SECONDS[,OTHER_CLIP,SECONDS,SHARE]]…
 *
 * It prints a line of JSON, and then an array of binary doubles. In the JSON, {"at": 8, "count": 3}
 * stands for three of those doubles, starting at index 8. */
#include "base/scan.h"
#include "base/writer.h"
#include "formats/model_reader.h"
#include "formats/pose.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static tl_writer out;
static double *numbers;
static size_t number_count, number_capacity;

static void *must(void *memory) {
    if (!memory)
        abort();
    return memory;
}

static void add_number(double number) {
    if (number_count == number_capacity) {
        number_capacity = 2 * number_capacity + 1024;
        numbers = must(realloc(numbers, number_capacity * sizeof *numbers));
    }
    numbers[number_count++] = number;
}

static void write_range(const char *key, size_t first) {
    tl_json_open(&out, key, '{');
    tl_json_number(&out, "at", (double)first);
    tl_json_number(&out, "count", (double)(number_count - first));
    tl_json_close(&out, '}');
}

static void write_floats(const char *key, const float *floats, int count) {
    size_t first = number_count;
    for (int i = 0; floats && i < count; i++)
        add_number(floats[i]);
    if (floats)
        write_range(key, first);
}

static tl_model_answer fetch(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return (tl_model_answer){0};
    fseek(file, 0, SEEK_END);
    size_t size = (size_t)ftell(file);
    rewind(file);
    uint8_t *bytes = must(malloc(size ? size : 1));
    size = fread(bytes, 1, size, file);
    fclose(file);
    return (tl_model_answer){true, bytes, size};
}

static tl_model_reader read_model(const char *path) {
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    tl_model_answer answer = fetch(path);
    tl_model_reader reader = tl_model_open(name, answer.bytes, answer.size);
    free((void *)answer.bytes);
    while (reader.stage == TL_MODEL_WANTS_FILE) {
        char linked[4096];
        snprintf(linked, sizeof linked, "%.*s%s", (int)(name - path), path, reader.name);
        answer = fetch(linked);
        tl_model_feed(&reader, answer);
        free((void *)answer.bytes);
    }
    return reader;
}

static void write_material(const tl_model *model, const tl_model_material *m) {
    tl_json_open(&out, "material", '{');
    tl_json_string(&out, "name", m->name);
    write_floats("base_colour", m->base_colour, 4);
    write_floats("emissive", m->emissive, 3);
    tl_json_number(&out, "metallic", m->metallic);
    tl_json_number(&out, "roughness", m->roughness);
    tl_json_number(&out, "transmission", m->transmission);
    tl_json_number(&out, "ior", m->ior);
    const tl_model_map *map = &m->maps[TL_MODEL_MAP_BASE_COLOUR];
    if (map->image >= 0) {
        tl_json_string(&out, "image_file", model->images[map->image].file);
        tl_json_number(&out, "image_width", model->images[map->image].width);
        write_floats("uv_transform", map->transform, 6);
    }
    tl_json_close(&out, '}');
}

static void write_primitive(const tl_model *model, int node, const tl_primitive *p) {
    tl_json_open(&out, NULL, '{');
    tl_json_string(&out, "node", model->nodes[node].name);
    tl_json_number(&out, "influences", p->influences);
    size_t first = number_count;
    for (int i = 0; i < 3 * p->triangle_count; i++)
        add_number(p->indices[i]);
    write_range("indices", first);
    write_floats("normals", p->normals, 3 * p->vertex_count);
    write_floats("tangents", p->tangents, 4 * p->vertex_count);
    write_floats("uvs", p->uvs[0], 2 * p->vertex_count);
    write_material(model, &model->materials[p->material]);
    tl_json_close(&out, '}');
}

static void write_vertices(const tl_pose *pose, int node, const tl_primitive *p) {
    size_t first = number_count;
    for (int i = 0; i < p->vertex_count; i++) {
        tl_vec3 point = tl_posed_vertex(pose, node, p, i);
        add_number(point.x);
        add_number(point.y);
        add_number(point.z);
    }
    write_range(NULL, first);
}

/* Writes each primitive of each node. If a pose is given, it writes the posed vertices instead. */
static void write_parts(const tl_model *model, const tl_pose *pose) {
    tl_json_open(&out, "parts", '[');
    for (int node = 0; node < model->node_count; node++) {
        int index = model->nodes[node].mesh;
        tl_model_mesh mesh = index < 0 ? (tl_model_mesh){0} : model->meshes[index];
        for (int i = 0; i < mesh.primitive_count; i++) {
            const tl_primitive *primitive = &model->primitives[mesh.first_primitive + i];
            if (pose)
                write_vertices(pose, node, primitive);
            else
                write_primitive(model, node, primitive);
        }
    }
    tl_json_close(&out, ']');
}

static void write_pose(tl_pose *pose, const char *request) {
    double n[5] = {0};
    int count = 0;
    while (count < TL_COUNT(n) && tl_scan_number(&request, &n[count])) {
        count++;
        tl_scan_word(&request, ",");
    }
    tl_pose_play(pose, (tl_play){(int)n[0], n[1]});
    if (count == TL_COUNT(n))
        tl_pose_fade(pose, (tl_play){(int)n[2], n[3]}, n[4]);
    tl_pose_finish(pose);
    tl_model_bounds b = tl_posed_bounds(pose);
    tl_json_open(&out, NULL, '{');
    tl_json_numbers(&out, "bounds",
                    (double[]){b.min.x, b.min.y, b.min.z, b.max.x, b.max.y, b.max.z}, 6);
    write_parts(pose->model, pose);
    tl_json_close(&out, '}');
}

static void write_model(const tl_model *model, char **requests) {
    tl_json_open(&out, NULL, '{');
    tl_json_number(&out, "triangle_count", model->triangle_count);
    tl_json_string(&out, "warnings", model->warnings);
    tl_json_open(&out, "clips", '[');
    for (int i = 0; i < model->clip_count; i++) {
        tl_json_open(&out, NULL, '{');
        tl_json_string(&out, "name", model->clips[i].name);
        tl_json_number(&out, "duration_s", model->clips[i].duration_s);
        tl_json_close(&out, '}');
    }
    tl_json_close(&out, ']');
    write_parts(model, NULL);
    void *memory = must(malloc(tl_pose_size(model)));
    tl_pose pose = tl_pose_in(model, memory);
    tl_json_open(&out, "poses", '[');
    for (; *requests; requests++)
        write_pose(&pose, *requests);
    tl_json_close(&out, ']');
    tl_json_close(&out, '}');
    free(memory);
}

int main(int count, char **words) {
    if (count < 2)
        return 2;
    tl_model_reader reader = read_model(words[1]);
    if (reader.stage == TL_MODEL_FAILED) {
        fprintf(stderr, "%s\n", reader.error.message);
        return 1;
    }
    write_model(&reader.model, words + 2);
    puts(must(out.failed ? NULL : out.text));
    fwrite(numbers, sizeof *numbers, number_count, stdout);
    tl_model_free(&reader.model);
    return 0;
}
