/* Builds the set's meshes as surfaces of revolution. */
#include "scenes/model/set.h"

#include "base/angle.h"
#include "formats/model/builder.h"
#include "formats/model/vertex.h"

#include <assert.h>
#include <stdlib.h>

/* A point of a profile that is revolved about +Y, with the elevation of its normal. */
typedef struct {
    double radius, y, normal_deg;
} outline_point;

typedef struct {
    float colour[3], metallic, roughness, transmission, glow;
} simple_material;

static const simple_material concrete = {{0.2F, 0.205F, 0.22F}, 0, 0.55F};
static const simple_material graphite = {{0.035F, 0.037F, 0.042F}, 0, 0.42F};
static const simple_material steel = {{0.62F, 0.62F, 0.64F}, 1, 0.35F};
static const simple_material lamp = {{0.05F, 0.3F, 0.6F}, 0, 0.4F, .glow = 1.5F};
static const simple_material samples[] = {
    {{0.95F, 0.95F, 0.96F}, 1, 0.03F},    /* silver */
    {{1, 0.77F, 0.34F}, 1, 0.25F},        /* gold */
    {{0.95F, 0.64F, 0.54F}, 1, 0.5F},     /* copper */
    {{0.88F, 0.97F, 0.95F}, 0, 0.03F, 1}, /* glass */
    {{0.55F, 0.015F, 0.02F}, 0, 0.08F},   /* lacquer */
    {{0.02F, 0.16F, 0.55F}, 0, 0.4F},     /* plastic */
    {{0.8F, 0.8F, 0.78F}, 0, 1},          /* chalk */
};

/* Builds a surface of revolution. The outline must run upward on the outside, so that the triangles
 * face outward. */
static tl_primitive revolve(tl_set *set, const outline_point *outline, int count, int sides) {
    tl_primitive shape = {.vertex_count = count * sides,
                          .triangle_count = 2 * (count - 1) * sides,
                          .indices = set->indices + set->index_count,
                          .positions = set->positions[set->vertex_count],
                          .normals = set->normals[set->vertex_count],
                          .bounds = tl_no_bounds()};
    assert(set->vertex_count + shape.vertex_count <= TL_SET_MAX_VERTICES);
    for (int i = 0; i < shape.vertex_count; i++) {
        outline_point point = outline[i / sides];
        double turn = TL_TURN * (i % sides) / sides;
        double slope = point.normal_deg * TL_DEGREE;
        tl_vec3 position = {point.radius * sin(turn), point.y, point.radius * cos(turn)};
        tl_extend_bounds(&shape.bounds, position);
        tl_put_vec3(set->positions[set->vertex_count], position);
        tl_put_vec3(set->normals[set->vertex_count++],
                    (tl_vec3){cos(slope) * sin(turn), sin(slope), cos(slope) * cos(turn)});
        int next = i - i % sides + (i + 1) % sides;
        const int corners[] = {i, next, next + sides, i, next + sides, i + sides};
        for (int k = 0; k < 6 && i + sides < shape.vertex_count; k++)
            set->indices[set->index_count++] = (uint32_t)corners[k];
    }
    return shape;
}

static tl_primitive unit_sphere(tl_set *set) {
    enum { RINGS = 25 };
    outline_point outline[RINGS];
    for (int i = 0; i < RINGS; i++) {
        double latitude = 180.0 * i / (RINGS - 1) - 90;
        outline[i] =
            (outline_point){cos(latitude * TL_DEGREE), sin(latitude * TL_DEGREE), latitude};
    }
    return revolve(set, outline, RINGS, 48);
}

/* Builds a cylinder of radius 1, from y = −1 to 1. */
static tl_primitive unit_cylinder(tl_set *set) {
    static const outline_point outline[] = {{0, -1, -90}, {1, -1, -90}, {1, -1, 0},
                                            {1, 1, 0},    {1, 1, 90},   {0, 1, 90}};
    return revolve(set, outline, TL_COUNT(outline), 24);
}

static void add(tl_set *set, tl_primitive shape, simple_material look, tl_mat4 matrix) {
    tl_model *model = &set->model;
    int i = model->node_count++;
    assert(i < TL_SET_MAX_NODES);
    model->mesh_count = model->primitive_count = model->material_count = model->node_count;
    model->triangle_count += shape.triangle_count;
    shape.material = i;
    set->primitives[i] = shape;
    set->meshes[i] = (tl_model_mesh){i, 1};
    set->matrices[i] = matrix;
    set->nodes[i] = (tl_model_node){"set", -1, i, -1, .matrix = &set->matrices[i]};
    tl_model_material *material = &set->materials[i];
    *material = tl_default_material();
    for (int c = 0; c < 3; c++) {
        material->base_colour[c] = look.colour[c];
        material->emissive[c] = look.colour[c] * look.glow;
    }
    material->metallic = look.metallic;
    material->roughness = look.roughness;
    material->transmission = look.transmission;
    material->double_sided = look.transmission > 0;
}

static tl_mat4 placed(tl_vec3 position, tl_vec3 size) {
    return tl_trs_matrix(&(tl_trs){position, {.w = 1}, size});
}

/* The floor has no underside, so the model can be seen from below. */
static void add_floor(tl_set *set) {
    const double r = TL_SET_FLOOR_RADIUS;
    const outline_point top[] = {{r - 0.17, 0, 90}, {0, 0, 90}};
    const outline_point inlay[] = {{r - 0.145, 0, 90}, {r - 0.17, 0, 90}};
    const outline_point rim[] = {
        {r, -0.025, 0}, {r - 0.007, -0.007, 45}, {r - 0.025, 0, 90}, {r - 0.145, 0, 90}};
    const outline_point side[] = {{r, -TL_SET_FLOOR_HEIGHT, 0}, {r, -0.025, 0}};
    add(set, revolve(set, top, 2, 128), concrete, tl_identity());
    add(set, revolve(set, inlay, 2, 128), lamp, tl_identity());
    add(set, revolve(set, rim, 4, 128), graphite, tl_identity());
    add(set, revolve(set, side, 2, 128), graphite, tl_identity());
}

static void add_mirror(tl_set *set, tl_primitive bar) {
    const double width = 0.5; /* The width, height and thickness are half-sizes. */
    const double height = 0.98;
    const double thickness = 0.022;
    tl_mat4 middle = tl_compose((tl_vec3){-1.4, 1.08, -0.6}, tl_rotation_y(50 * TL_DEGREE), 1);
    set->mirror = tl_mul(middle, placed((tl_vec3){0, 0, 0.008}, (tl_vec3){width, height, 1}));
    add(set, bar, graphite, tl_mul(middle, placed((tl_vec3){0}, (tl_vec3){width, height, 0.004})));
    for (int side = -1; side <= 1; side += 2) {
        tl_mat4 post = placed((tl_vec3){side * width, -0.035, 0},
                              (tl_vec3){thickness, height + 0.065, thickness});
        tl_mat4 rail =
            placed((tl_vec3){side * height, 0, 0}, (tl_vec3){thickness, width, thickness});
        tl_mat4 foot = placed((tl_vec3){side * width, -1.07, 0}, (tl_vec3){0.09, 0.01, 0.09});
        add(set, bar, graphite, tl_mul(middle, post));
        add(set, bar, graphite, tl_mul(middle, tl_mul(tl_rotation_z(TL_PI / 2), rail)));
        add(set, bar, steel, tl_mul(middle, foot));
    }
}

static void add_spheres(tl_set *set, tl_primitive bar) {
    const double radius = 0.13;
    tl_primitive sphere = unit_sphere(set);
    for (int i = 0; i < TL_COUNT(samples); i++) {
        tl_vec3 foot = {-0.54 + 0.3 * i, 0.012, 1.66 - 0.11 * i};
        add(set, bar, graphite, placed(foot, (tl_vec3){0.075, 0.012, 0.075}));
        foot.y += radius;
        add(set, sphere, samples[i], tl_compose(foot, tl_identity(), radius));
    }
}

bool tl_set_build(tl_set *set) {
    set->model = (tl_model){.nodes = set->nodes,
                            .meshes = set->meshes,
                            .primitives = set->primitives,
                            .materials = set->materials};
    add_floor(set);
    assert(set->model.node_count == TL_SET_FLOOR_NODES);
    tl_primitive bar = unit_cylinder(set);
    add_mirror(set, bar);
    add_spheres(set, bar);
    set->pose_memory = malloc(tl_pose_size(&set->model));
    if (!set->pose_memory)
        return false;
    set->pose = tl_pose_in(&set->model, set->pose_memory);
    tl_pose_play(&set->pose, (tl_play){.clip = -1});
    tl_pose_finish(&set->pose);
    return true;
}
