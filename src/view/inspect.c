/* The C part of the inspector. It draws a node's axes, stops the traversal of the scene graph at a
 * node, and picks nodes with a ray. */
#include "view/inspect.h"

#include "scenes/figures.h"

/* These are lengths on screen. One unit is half the length of the picture's shorter side. */
#define SHORTEST_AXES 0.36 /* the least length of the selected node's axes */
#define AXES_CLEARANCE 0.1 /* how far the axes reach beyond the node's solids */
#define PICK_REACH 0.04    /* a smaller solid is picked as a sphere of this radius */

/* The options of the parameter `traversal`. Each names the line of the node's drawing code at which
 * the traversal stops. */
typedef enum { OFF, PUSH, TRANSFORM, DRAW, POP } line_kind;

static bool is_within(const tl_node *node, const tl_node *ancestor) {
    while (node && node != ancestor)
        node = node->parent;
    return node != NULL;
}

/* Returns the first node that has not been drawn when the traversal stops at the given line of
 * `node`. Nodes are stored in traversal order, so no later node has been drawn either. */
static const tl_node *first_undrawn(const tl_frame *frame, const tl_node *node, line_kind line) {
    const tl_node *first = node + (line >= DRAW);
    while (line == POP && first < frame->nodes + frame->count.nodes && is_within(first, node))
        first++;
    return first;
}

static void stop_drawing_at(const tl_node *node, line_kind line, tl_frame *frame) {
    tl_counts all = frame->count;
    frame->first_undrawn = first_undrawn(frame, node, line);
    frame->count.solids = frame->count.marks = 0;
    for (int i = 0; i < all.solids; i++)
        if (tl_is_drawn(frame, frame->solids[i].node))
            frame->solids[frame->count.solids++] = frame->solids[i];
    for (int i = 0; i < all.marks; i++)
        if (tl_is_drawn(frame, frame->marks[i].node))
            frame->marks[frame->count.marks++] = frame->marks[i];
    static const char *const verbs[] = {
        [PUSH] = "push", [TRANSFORM] = "transform", [DRAW] = "draw", [POP] = "pop"};
    tl_add_caption(frame, "Drawn as far as:", verbs[line], (tl_colour){0.95F, 0.6F, 0.1F, 1});
    frame->marks[frame->count.marks - 1].note = node->name;
}

void tl_inspect(const tl_params *params, tl_frame *frame) {
    const tl_node *node = tl_find_node(frame, tl_get(params, "node")->text);
    if (!node)
        return;
    /* The axes show the matrix on top of the matrix stack. At a push or a pop this is the parent's
     * world matrix, and otherwise it is the node's own. */
    line_kind line = (line_kind)tl_choice(params, "traversal");
    if (frame->has_no_stack && line != OFF)
        line = line <= TRANSFORM ? TRANSFORM : DRAW;
    const tl_node *top = line == PUSH || line == POP ? node->parent : node;
    tl_mat4 world = top ? top->world : tl_identity();
    tl_vec3 origin = tl_column(&world, 3);
    if (isfinite(tl_length(origin))) {
        double span = tl_camera_span(&frame->camera, origin);
        double radius = top ? tl_node_radius(frame, top) : 0;
        tl_add_axes(frame, &world, fmax(radius + AXES_CLEARANCE * span, SHORTEST_AXES * span),
                    true);
        if (top && radius == 0) /* A node that draws nothing is marked with a ring. */
            tl_add_mark(frame, &(tl_mark){origin, TL_RING, 5, {1, 0.77F, 0.25F, 1}, top->name});
    }
    if (line != OFF)
        stop_drawing_at(node, line, frame);
}

/* Returns the distance along a ray to a solid, or a negative number if the ray misses. A sphere is
 * tested exactly. Other shapes are approximated by their bounding boxes, which are tested by the
 * slab method. */
static double distance_to(const tl_solid *solid, tl_ray ray) {
    tl_vec3 offset = tl_sub(ray.origin, tl_column(&solid->world, 3));
    double from[3];
    double along[3];
    double enters = 0;
    double leaves = INFINITY;
    for (int axis = 0; axis < 3; axis++) { /* Transform the ray to model space by Cramer's rule. */
        tl_vec3 normal = tl_cross(tl_column(&solid->world, (axis + 1) % 3),
                                  tl_column(&solid->world, (axis + 2) % 3));
        double volume = tl_dot(normal, tl_column(&solid->world, axis));
        if (volume == 0)
            return -1;
        from[axis] = tl_dot(normal, offset) / volume;
        along[axis] = tl_dot(normal, ray.direction) / volume;
        bool is_thin = axis == 1 && (solid->shape == TL_DISC || solid->shape == TL_BAND ||
                                     solid->shape == TL_TORUS);
        double half = copysign(is_thin ? 0.04 : 1, along[axis]);
        enters = fmax(enters, (-half - from[axis]) / along[axis]);
        leaves = fmin(leaves, (half - from[axis]) / along[axis]);
    }
    tl_vec3 start = {from[0], from[1], from[2]};
    tl_vec3 step = {along[0], along[1], along[2]};
    if (solid->shape == TL_SPHERE || solid->shape == TL_GEM)
        return tl_ray_to_sphere(start, tl_normalize(step), (tl_vec3){0, 0, 0}, 1) / tl_length(step);
    double hole = solid->shape == TL_TORUS ? 0.88 : solid->shape == TL_BAND ? 0.6 : 0;
    return enters <= leaves && tl_length(tl_add(start, tl_times(step, enters))) >= hole ? enters
                                                                                        : -1;
}

/* Returns the joint that appears nearest to the ray on screen, or NULL if none is close enough. */
static const tl_node *joint_along(const tl_frame *frame, tl_ray ray) {
    const tl_node *found = NULL;
    double nearest = 3 * PICK_REACH;
    for (const tl_node *node = frame->nodes; node < frame->nodes + frame->count.nodes; node++) {
        tl_vec3 place = tl_column(&node->world, 3);
        double miss = tl_length(tl_cross(tl_sub(place, ray.origin), ray.direction)) /
                      tl_camera_span(&frame->camera, place);
        if (node->is_joint && miss < nearest) {
            nearest = miss;
            found = node;
        }
    }
    return found;
}

const tl_node *tl_node_along(const tl_frame *frame, tl_ray ray) {
    const tl_node *found = NULL;
    double nearest = INFINITY;
    for (const tl_solid *solid = frame->solids; solid < frame->solids + frame->count.solids;
         solid++) {
        tl_vec3 centre = tl_column(&solid->world, 3);
        double reach = PICK_REACH * tl_camera_span(&frame->camera, centre);
        double distance = tl_solid_radius(solid) < reach
                              ? tl_ray_to_sphere(ray.origin, ray.direction, centre, reach)
                              : distance_to(solid, ray);
        if (solid->node && distance > 0 && distance < nearest) {
            nearest = distance;
            found = solid->node;
        }
    }
    return found ? found : joint_along(frame, ray);
}

void tl_write_tree_json(tl_writer *writer, const tl_frame *frame) {
    const tl_solid *solid = frame->solids;
    const tl_solid *end = solid + frame->count.solids;
    tl_json_open(writer, NULL, '[');
    for (const tl_node *node = frame->nodes; node < frame->nodes + frame->count.nodes; node++) {
        while (solid < end && (!solid->node || solid->node < node))
            solid++;
        tl_json_open(writer, NULL, '[');
        tl_json_string(writer, NULL, node->name);
        tl_json_number(writer, NULL, node->parent ? (double)(node->parent - frame->nodes) : -1);
        tl_json_literal(writer, NULL,
                        node->has_mesh || (solid < end && solid->node == node) ? "true" : "false");
        if (frame->has_no_stack) {
            tl_json_open(writer, NULL, '{');
            tl_json_string(writer, "mistake", node->mistake);
            tl_json_close(writer, '}');
        }
        tl_json_close(writer, ']');
    }
    tl_json_close(writer, ']');
}
