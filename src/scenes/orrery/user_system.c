/* Draws a scene graph that the user has written, from the JSON file that `src` names. */
#include "scenes/orrery/graph.h"
#include "scenes/orrery/orrery.h"

#include "scenes/earth/maps.h"
#include "scenes/orrery/sweep.h"
#include "scenes/orrery/true_orbit.h"

#include <stdlib.h>
#include <string.h>

#define USUAL_RADIUS 12.5 /* The radius that the default camera has in view. */

enum { TRAIL_POINTS = 120 };

typedef struct {
    tl_system system;
    tl_graph *graph;
    tl_asset linked[TL_SYSTEM_MAX_TEXTURES];
    const tl_asset *maps[TL_SYSTEM_MAX_TEXTURES];
} user_system;

static void free_system(void *data) {
    user_system *user = data;
    tl_graph_destroy(user->graph);
    tl_system_free(&user->system);
    free(user);
}

static void *read_system(const uint8_t *bytes, size_t size, tl_error *error) {
    user_system *user = calloc(1, sizeof *user);
    tl_fail(error, "out of memory.");
    if (!user)
        return NULL;
    if (tl_read_system(bytes, size, &user->system, error))
        user->graph = tl_graph_create(&user->system);
    if (!user->graph) {
        free_system(user);
        return NULL;
    }
    for (int i = 0; i < user->system.texture_count; i++) {
        const char *name = user->system.textures[i];
        user->linked[i] = (tl_asset){.kind = TL_COLOUR_MAP, .linked = name};
        const tl_asset *other = strcmp(name, "moon") == 0 ? &tl_moon_map : &user->linked[i];
        user->maps[i] = strcmp(name, "earth") == 0 ? &tl_earth_day_map : other;
    }
    return user;
}

static tl_counts capacity_for(const void *data) {
    const tl_system *system = &((const user_system *)data)->system;
    tl_counts capacity = {.nodes = system->count};
    for (const tl_system_node *node = system->nodes; node < system->nodes + system->count; node++) {
        capacity.solids += node->has_shape;
        capacity.segments += node->has_trail * TRAIL_POINTS;
        capacity.marks += node->has_label;
    }
    return capacity;
}

static tl_file_match recognise(tl_file_start file) {
    return tl_is_picture(file) ? TL_LINKED_MATCH : TL_NOT_RECOGNISED;
}

const tl_reader tl_user_system_reader = {TL_SYSTEM_MAX_BYTES, read_system, free_system, recognise,
                                         .capacity = capacity_for};

static tl_colour colour_of(const tl_system_node *node) {
    return (tl_colour){node->colour[0], node->colour[1], node->colour[2], 1};
}

static bool is_round(const tl_solid *solid) {
    double radius = tl_solid_radius(solid);
    tl_vec3 area = tl_cross(tl_column(&solid->world, 0), tl_column(&solid->world, 1));
    return solid->shape == TL_SPHERE &&
           tl_dot(area, tl_column(&solid->world, 2)) > 0.999 * radius * radius * radius;
}

/* Adds the nodes' shapes. The first node that glows is the point light. */
static void add_solids(const user_system *user, tl_frame *frame) {
    for (int i = 0; i < user->system.count; i++) {
        const tl_system_node *node = &user->system.nodes[i];
        bool is_light = node->glows && !frame->light.is_point;
        if (is_light) {
            frame->light.is_point = true;
            frame->light.position = tl_column(&frame->nodes[i].world, 3);
        }
        if (!node->has_shape)
            continue;
        tl_add_matte(frame, &frame->nodes[i], node->shape, node->size, colour_of(node));
        tl_solid *solid = &frame->solids[frame->count.solids - 1];
        solid->material.map = node->texture < 0 ? NULL : user->maps[node->texture];
        solid->material.glows = node->glows;
        if (is_light && node->texture < 0 && is_round(solid))
            solid->material.shading = TL_STAR;
    }
}

/* Traces the whole ellipse of a true orbit, backward from the point `start` in the world. `parent`
 * is the node that is orbited, or NULL. */
static void trace_ellipse(const tl_true_orbit *orbit, const tl_node *parent, tl_vec3 start,
                          double time, tl_vec3 points[TRAIL_POINTS]) {
    tl_ellipse ellipse = tl_true_orbit_ellipse(orbit, time);
    if (parent) {
        ellipse.major = tl_transform_direction(&parent->world, ellipse.major);
        ellipse.minor = tl_transform_direction(&parent->world, ellipse.minor);
    }
    ellipse.centre = tl_sub(start, ellipse.major);
    for (int i = 0; i < TRAIL_POINTS; i++)
        points[i] = tl_ellipse_point(&ellipse, -TL_TURN * i / (TRAIL_POINTS - 1));
}

static void add_trail(const user_system *user, int index, tl_frame *frame) {
    tl_vec3 points[TRAIL_POINTS];
    tl_first_motion motion = tl_find_first_motion(user->system.nodes, index);
    if (motion.period_s == 0)
        return;
    if (motion.follower) {
        const tl_node *follower = &frame->nodes[motion.follower - user->system.nodes];
        trace_ellipse(&motion.follower->true_orbit, follower->parent,
                      tl_column(&frame->nodes[index].world, 3), frame->time, points);
    } else {
        double step_s = motion.period_s / (TRAIL_POINTS - 1);
        for (int i = 0; i < TRAIL_POINTS; i++)
            points[i] = tl_graph_position(user->graph, index, frame->time - step_s * i);
    }
    tl_pen pen = {.colour = colour_of(&user->system.nodes[index]), .width = 1.5F};
    pen.colour.a = 0.8F;
    tl_orrery_add_trail(frame, points, TRAIL_POINTS, pen);
}

static void add_names_and_trails(const tl_params *params, const user_system *user,
                                 tl_frame *frame) {
    enum { MAX_LABELS = 64 }; /* More would not fit in the picture. */
    bool with_trails = tl_has(params, "show", "trails");
    for (int i = 0, labels = 0; i < user->system.count; i++) {
        const tl_system_node *node = &user->system.nodes[i];
        if (node->has_trail && with_trails)
            add_trail(user, i, frame);
        if (node->has_label && labels++ < MAX_LABELS) {
            tl_vec3 size = node->has_shape ? node->size : (tl_vec3){0, 0, 0};
            tl_solid solid = tl_matte(node->shape, &frame->nodes[i].world, size, TL_ORRERY_TEXT);
            solid.node = &frame->nodes[i];
            tl_orrery_name(frame, &solid, node->name, TL_ORRERY_TEXT);
        }
    }
}

void tl_user_system_evaluate(const tl_params *params, tl_frame *frame) {
    const user_system *user = params->data;
    if (!user) { /* The file is still loading. */
        tl_add_node(frame, "system", NULL, tl_identity());
        tl_orrery_place_camera(params, NULL, 1, 1, frame);
        return;
    }
    tl_graph_update(user->graph, frame->time, frame->nodes);
    frame->count.nodes = user->system.count;
    add_solids(user, frame);
    double reach = tl_graph_radius(user->graph) > 0 ? tl_graph_radius(user->graph) : 1;
    tl_orrery_place_camera(params, NULL, reach / USUAL_RADIUS, reach, frame);

    /* A system without a glowing node is lit from above and to the left of the camera. */
    frame->light.direction =
        tl_transform_direction(&frame->camera.pose, tl_normalize((tl_vec3){-0.5, 0.7, 0.7}));
    frame->light.ambient = frame->light.is_point ? 0.1 : 0.16;
    frame->light.strength = 1 - frame->light.ambient;
    if (frame->light.is_point)
        tl_orrery_add_stars(params, tl_orrery_from_equator(23.44 * TL_DEGREE), frame);
    else
        frame->backdrop = (tl_colour){0.05F, 0.06F, 0.09F, 1};
    if (*user->system.title)
        tl_add_caption(frame, user->system.title, NULL, TL_ORRERY_TEXT);
    add_names_and_trails(params, user, frame);
    tl_set_readout(frame, "node_count", user->system.count);
}
