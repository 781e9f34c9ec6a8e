/* Builds the meshes and materials of the glass shards, and poses them from the simulation. */
#include "scenes/film/shards.h"

#include "formats/model/builder.h"
#include "formats/model/vertex.h"

#include <stdio.h>
#include <stdlib.h>

#define FACE_LEAN 0.22
#define EDGE_LEAN 0.7

typedef enum { FACES, EDGES } shard_part;

enum { MAX_VERTICES = 6 * TL_GLASS_MAX_CORNERS * TL_FILM_MAX_SHARDS };

typedef struct tl_shard_arrays {
    float positions[MAX_VERTICES][3], normals[MAX_VERTICES][3], weights[MAX_VERTICES][4];
    uint8_t joints[MAX_VERTICES][4];
    uint32_t indices[2 * MAX_VERTICES];
    int vertex_count, index_count;
} shard_arrays;

/* Appends a convex, anticlockwise polygon to the last primitive. Each vertex normal is tilted by
 * `lean` times the vertex's position, so that a highlight sweeps across the polygon as it turns. */
static void add_polygon(shard_arrays *arrays, tl_primitive *primitive, const tl_vec3 *corners,
                        int count, tl_vec3 normal, tl_vec3 lean, int joint) {
    uint32_t first = (uint32_t)primitive->vertex_count;
    for (int i = 0; i < count; i++, primitive->vertex_count++) {
        int vertex = arrays->vertex_count++;
        tl_put_vec3(arrays->positions[vertex], corners[i]);
        tl_vec3 aside = {lean.x * corners[i].x, lean.y * corners[i].y, lean.z * corners[i].z};
        tl_put_vec3(arrays->normals[vertex], tl_unit_normal(tl_add(normal, aside)));
        arrays->joints[vertex][0] = (uint8_t)joint;
        arrays->weights[vertex][0] = 1;
    }
    for (uint32_t i = 2; i < (uint32_t)count; i++, primitive->triangle_count++) {
        arrays->indices[arrays->index_count++] = first;
        arrays->indices[arrays->index_count++] = first + i - 1;
        arrays->indices[arrays->index_count++] = first + i;
    }
}

static void add_shard(shard_arrays *arrays, tl_primitive *primitive,
                      const tl_glass_outline *outline, double half, int joint) {
    tl_vec3 front[TL_GLASS_MAX_CORNERS];
    tl_vec3 back[TL_GLASS_MAX_CORNERS];
    int count = outline->count;
    double radius = 1e-6;
    for (int i = 0; i < count; i++) {
        tl_glass_point a = outline->corners[i];
        tl_glass_point b = outline->corners[(i + 1) % count];
        radius = fmax(radius, hypot(a.x, a.y));
        front[i] = (tl_vec3){a.x, a.y, half};
        back[count - 1 - i] = (tl_vec3){a.x, a.y, -half};
        const tl_vec3 side[] = {front[i], {a.x, a.y, -half}, {b.x, b.y, -half}, {b.x, b.y, half}};
        tl_vec3 outward = {b.y - a.y, a.x - b.x, 0};
        tl_vec3 lean = {0, 0, EDGE_LEAN / half};
        if (primitive->material == EDGES)
            add_polygon(arrays, primitive, side, 4, tl_unit_normal(outward), lean, joint);
    }
    if (primitive->material == FACES) {
        tl_vec3 bow = tl_times((tl_vec3){1, 1, 0}, FACE_LEAN / radius);
        add_polygon(arrays, primitive, front, count, (tl_vec3){0, 0, 1}, bow, joint);
        add_polygon(arrays, primitive, back, count, (tl_vec3){0, 0, -1}, bow, joint);
    }
}

static void add_mesh(tl_shards *shards, double thickness) {
    tl_model *model = &shards->model;
    shard_arrays *arrays = shards->arrays;
    int mesh = model->mesh_count++;
    int first = mesh * TL_MODEL_MAX_JOINTS;
    int left = shards->count - first;
    shards->skins[mesh] = (tl_skin){first, left < TL_MODEL_MAX_JOINTS ? left : TL_MODEL_MAX_JOINTS};
    shards->meshes[mesh] = (tl_model_mesh){model->primitive_count, 2};
    shards->nodes[mesh] = (tl_model_node){"shards", -1, mesh, mesh};
    for (shard_part part = FACES; part <= EDGES; part++) {
        tl_primitive *primitive = &shards->primitives[model->primitive_count++];
        int vertex = arrays->vertex_count;
        *primitive = (tl_primitive){.indices = arrays->indices + arrays->index_count,
                                    .positions = arrays->positions[vertex],
                                    .normals = arrays->normals[vertex],
                                    .influences = 4,
                                    .joints = arrays->joints[vertex],
                                    .weights = arrays->weights[vertex],
                                    .material = (int)part};
        for (int joint = 0; joint < shards->skins[mesh].joint_count; joint++)
            add_shard(arrays, primitive, &tl_glass_shards(shards->glass)[first + joint].outline,
                      thickness / 2, joint);
        model->triangle_count += primitive->triangle_count;
    }
    model->node_count = model->skin_count = model->mesh_count;
}

/* The faces have a high index of refraction, because a coated pane reflects more than bare
 * glass. The edges glow blue-green, because light that is trapped in the pane is tinted on its
 * long path before it leaves through an edge. */
static void choose_materials(tl_model_material materials[2]) {
    materials[FACES] = materials[EDGES] = tl_default_material();
    for (shard_part part = FACES; part <= EDGES; part++) {
        materials[part].metallic = 0;
        materials[part].roughness = 0.14F;
        materials[part].transmission = 1;
        materials[part].ior = 3.6F;
    }
    tl_put_vec3(materials[FACES].base_colour, (tl_vec3){0.9, 1, 1});
    tl_put_vec3(materials[FACES].emissive, (tl_vec3){0.03, 0.055, 0.07});
    tl_put_vec3(materials[EDGES].base_colour, (tl_vec3){0.55, 0.9, 0.85});
    tl_put_vec3(materials[EDGES].emissive, (tl_vec3){0.4, 0.8, 0.95});
}

bool tl_shards_create(tl_shards *shards, const tl_glass_def *def, tl_error *error) {
    shards->glass = tl_glass_create(def, error);
    if (!shards->glass)
        return false;
    shards->count = tl_glass_shard_count(shards->glass);
    shards->arrays = calloc(1, sizeof *shards->arrays);
    if (!shards->arrays)
        return tl_fail(error, "out of memory.");
    shards->model = (tl_model){.nodes = shards->nodes,
                               .meshes = shards->meshes,
                               .primitives = shards->primitives,
                               .materials = shards->materials,
                               .material_count = TL_COUNT(shards->materials),
                               .skins = shards->skins,
                               .joint_count = shards->count};
    choose_materials(shards->materials);
    while (shards->model.mesh_count * TL_MODEL_MAX_JOINTS < shards->count)
        add_mesh(shards, def->pane.size.z);
    for (int i = 0; i < shards->count; i++)
        snprintf(shards->names[i], sizeof shards->names[i], "glass/%d", i + 1);

    size_t size = tl_pose_size(&shards->model);
    shards->pose_memory = calloc(2, size);
    if (!shards->pose_memory)
        return tl_fail(error, "out of memory.");
    shards->now = tl_pose_in(&shards->model, shards->pose_memory);
    shards->before = tl_pose_in(&shards->model, (char *)shards->pose_memory + size);
    return true;
}

void tl_shards_free(tl_shards *shards) {
    tl_glass_destroy(shards->glass);
    free(shards->arrays);
    free(shards->pose_memory);
}

tl_mat4 tl_shard_matrix(tl_glass_pose pose) {
    return tl_trs_matrix(&(tl_trs){pose.position, pose.rotation, {1, 1, 1}});
}

void tl_pose_shards(tl_shards *shards, double time, tl_pose *pose) {
    tl_glass_poses(shards->glass, time, shards->poses);
    for (int i = 0; i < shards->count; i++) {
        tl_mat4 matrix = tl_shard_matrix(shards->poses[i]);
        for (int k = 0; k < 16; k++)
            pose->joints[i][k] = (float)matrix.m[k];
    }
}
