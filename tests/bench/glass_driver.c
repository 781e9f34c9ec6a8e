/* The wasm module that glass.js times. It holds one pane and the obstacles round it. */
#include "sim/glass/world.h"

#include <stdlib.h>

#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(name)))
#else
#define EXPORT(name)
#endif

enum { MAX_BOXES = 16 };

static tl_glass_box boxes[MAX_BOXES];
static tl_glass_def def;
static tl_glass *glass;
static tl_world start;
static tl_glass_pose poses[TL_GLASS_MAX_SHARDS];

static double level_ground(const void *context, double x, double z) {
    (void)x;
    (void)z;
    return *(const double *)context;
}

/* The caller fills these boxes before `create`. Each has ten numbers: centre, size and rotation. */
EXPORT("boxes") tl_glass_box *bench_boxes(void) {
    return boxes;
}

/* Returns the number of shards, or 0 on failure. */
EXPORT("create") int bench_create(uint32_t seed, int box_count, double ground_y) {
    static double level;
    level = ground_y;
    def = tl_glass_defaults();
    def.seed = seed;
    def.boxes = boxes;
    def.box_count = box_count;
    def.ground = level_ground;
    def.ground_context = &level;
    tl_glass_destroy(glass);
    tl_world_free(&start);
    glass = tl_glass_create(&def, &(tl_error){""});
    return tl_world_init(&start, &def) && glass ? def.shard_count : 0;
}

EXPORT("material") const double *bench_material(void) {
    static double numbers[5];
    numbers[0] = def.gravity;
    numbers[1] = def.density;
    numbers[2] = def.friction;
    numbers[3] = def.restitution;
    numbers[4] = TL_STEP;
    return numbers;
}

/* A shard's vectors at time 0 are its position, velocity and spin, and then its vertices
 * relative to its centre. */
EXPORT("vectorCount") int bench_vector_count(int shard) {
    return 3 + 2 * start.bodies[shard].prism.count;
}

EXPORT("vectors") const tl_vec3 *bench_vectors(int shard) {
    static tl_vec3 vectors[3 + 2 * TL_GLASS_MAX_CORNERS];
    const tl_body *body = &start.bodies[shard];
    vectors[0] = body->pose.position;
    vectors[1] = body->velocity;
    vectors[2] = body->spin;
    for (int i = 0; i < 2 * body->prism.count; i++)
        vectors[3 + i] = tl_sub(tl_prism_vertex(&body->prism, i), body->pose.position);
    return vectors;
}

EXPORT("step") void bench_step(void) {
    tl_glass_advance(glass, INFINITY, 1);
}

EXPORT("restTime") double bench_rest_time(void) {
    return tl_glass_rest_time(glass);
}

EXPORT("poses") const tl_glass_pose *bench_poses(double time) {
    tl_glass_poses(glass, time, poses);
    return poses;
}
