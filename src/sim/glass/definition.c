/* The default values of a glass simulation, and the checks of their ranges. */
#include "sim/glass/world.h"

#include <stdio.h>

#define MAX_DISTANCE 1e5

typedef struct {
    const char *name;
    double value, low, high;
} limit;

tl_glass_def tl_glass_defaults(void) {
    return (tl_glass_def){
        .pane = {.centre = {0, 1.2, 0}, .size = {3, 2.4, 0.006}, .rotation = {0, 0, 0, 1}},
        .shard_count = 400,
        .seed = 1,
        .impact = {.position = {0, 1.3, 0}, .velocity = {0, 0.5, 6}, .mass = 80, .radius = 0.5},
        .gravity = 3.71,
        .density = 2500,
        .friction = 0.6,
        .restitution = 0.25,
        .duration = 20,
        .cache_bytes = 31000000};
}

static bool check_limits(const limit *limits, int count, tl_error *error) {
    for (const limit *l = limits; l < limits + count; l++)
        if (!(l->value >= l->low && l->value <= l->high))
            return tl_fail(error, "%s is %g. Give one from %g to %g.", l->name, l->value, l->low,
                           l->high);
    return true;
}

static bool check_box(const tl_glass_box *box, tl_error *error) {
    const limit limits[] = {
        {"the distance from the origin", tl_length(box->centre), 0, MAX_DISTANCE},
        {"the size in x", box->size.x, 1e-4, MAX_DISTANCE},
        {"the size in y", box->size.y, 1e-4, MAX_DISTANCE},
        {"the size in z", box->size.z, 1e-4, MAX_DISTANCE},
        {"the length of the quaternion", sqrt(tl_quat_dot(box->rotation, box->rotation)), 0.5, 2},
    };
    return check_limits(limits, TL_COUNT(limits), error);
}

bool tl_glass_check(const tl_glass_def *def, tl_error *error) {
    const limit limits[] = {
        {"the pane's width", def->pane.size.x, 0.1, 50},
        {"the pane's height", def->pane.size.y, 0.1, 50},
        {"the pane's thickness", def->pane.size.z, 0.002, 0.1},
        {"the number of shards", def->shard_count, 1, TL_GLASS_MAX_SHARDS},
        {"the number of boxes", def->box_count, 0, TL_GLASS_MAX_BOXES},
        {"the impact's distance from the origin", tl_length(def->impact.position), 0, MAX_DISTANCE},
        {"the impact's speed", tl_length(def->impact.velocity), 0, 50},
        {"the impact's mass", def->impact.mass, 0.001, 1e6},
        {"the impact's radius", def->impact.radius, 0.01, 100},
        {"gravity", def->gravity, 0.1, 30},
        {"the density", def->density, 10, 25000},
        {"the friction", def->friction, 0, 2},
        {"the restitution", def->restitution, 0, 1},
        {"the duration", def->duration, 0, 600},
    };
    if (!check_limits(limits, TL_COUNT(limits), error))
        return false;
    if (!check_box(&def->pane, error))
        return tl_fail_in(error, "the pane");
    for (int i = 0; i < def->box_count; i++) {
        if (!check_box(&def->boxes[i], error)) {
            char name[32];
            snprintf(name, sizeof name, "box %d", i + 1);
            return tl_fail_in(error, name);
        }
    }
    return true;
}
