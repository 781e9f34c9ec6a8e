/* Three demonstrations of orientation: local and world axes, gimbal lock, and slerp. Each turns an
 * aircraft whose nose points along its +Z. */
#include "scenes/pivot/pivot.h"

#include "sim/globe.h"

#define APART 6.5        /* Each of the two aircraft is this far from the origin. */
#define NOSE 4.4         /* The nose's distance from the aircraft's centre. */
#define LOCK_DEG 5       /* The gimbals are locked if two axes are this close. */
#define BLEND_CYCLE_S 12 /* The time to blend to the goal and back. */

static tl_vec3 radians_of(const tl_params *params, const char *name) {
    return tl_times(tl_vector(params, name), TL_DEGREE);
}

static void add_aircraft(tl_frame *frame, const tl_node *node, const tl_mat4 *world,
                         tl_colour paint) {
    static const struct {
        tl_shape shape;
        int axis; /* The axis whose colour the part has, or −1 for `paint`. */
        tl_vec3 centre, size;
        double sweep_deg;
    } parts[] = {
        {TL_SPHERE, -1, {0, 0, 0.3}, {0.62, 0.62, 3.7}, 0},
        {TL_CUBE, 0, {1.9, 0, 0.1}, {1.9, 0.07, 0.7}, 16},
        {TL_CUBE, -1, {-1.9, 0, 0.1}, {1.9, 0.07, 0.7}, -16},
        {TL_CUBE, -1, {0, 0, -2.8}, {1.4, 0.06, 0.38}, 0},
        {TL_CUBE, 1, {0, 0.8, -2.8}, {0.06, 0.8, 0.42}, 0},
        {TL_SPHERE, 2, {0, 0.3, 2}, {0.38, 0.42, 1}, 0},
    };
    for (int i = 0; i < TL_COUNT(parts); i++) {
        tl_mat4 sweep = tl_rotation_y(parts[i].sweep_deg * TL_DEGREE);
        tl_mat4 place = tl_mul(*world, tl_compose(parts[i].centre, sweep, 1));
        tl_colour colour =
            parts[i].axis < 0 || paint.a < 1 ? paint : tl_axis_colours[parts[i].axis];
        tl_add_matte_at(frame, node, parts[i].shape, &place, parts[i].size, colour);
    }
}

/* Returns the position of the left (0) or right (1) aircraft. The default camera sees the two
 * side by side. */
static tl_vec3 place_of(int side) {
    return tl_times(tl_direction(110 * TL_DEGREE, 0), side == 0 ? -APART : APART);
}

static void add_ghost(tl_frame *frame, int side, tl_quat orientation) {
    tl_mat4 world = tl_compose(place_of(side), tl_quat_matrix(orientation), 0.99);
    add_aircraft(frame, NULL, &world, (tl_colour){0.7F, 0.8F, 1, 0.1F});
}

static void add_one_of_two(tl_frame *frame, int side, const char *name, const char *label,
                           tl_quat orientation) {
    const tl_node *node =
        tl_add_node(frame, name, NULL, tl_compose(place_of(side), tl_quat_matrix(orientation), 1));
    add_aircraft(frame, node, &node->world, TL_PIVOT_WHITE);
    tl_vec3 under = tl_sub(place_of(side), tl_times(tl_column(&frame->camera.pose, 1), 7.5));
    tl_add_mark(frame, &(tl_mark){under, TL_BODY, .colour = side ? TL_PIVOT_CYAN : TL_PIVOT_GOLD,
                                  .label = label});
}

static void add_axis_through(tl_frame *frame, int side, tl_vec3 axis) {
    tl_vec3 reach = tl_times(axis, 5.5);
    tl_pen pen = {.colour = side ? TL_PIVOT_CYAN : TL_PIVOT_GOLD, .width = 2.5F};
    tl_add_arrow(frame, tl_sub(place_of(side), reach), tl_add(place_of(side), reach), pen);
}

void tl_pivot_local_and_world(const tl_params *params, tl_frame *frame) {
    tl_vec3 axis = tl_normalize(tl_vector(params, "axis"));
    double angle = tl_pivot_angle(params, frame->time);
    tl_quat start = tl_quat_from_euler(radians_of(params, "euler"));
    tl_quat turn = tl_quat_about(axis, angle);
    const tl_quat ends[] = {tl_quat_mul(start, turn), tl_quat_mul(turn, start)};
    add_one_of_two(frame, 0, "local", "q·r: its own axis", ends[0]);
    add_one_of_two(frame, 1, "world", "r·q: the world's axis", ends[1]);
    tl_mat4 local_axes = tl_quat_matrix(start);
    for (int side = 0; side < 2; side++) {
        add_ghost(frame, side, start);
        add_axis_through(frame, side, side ? axis : tl_transform_direction(&local_axes, axis));
    }
    tl_vec3 tip = tl_add(place_of(1), tl_times(axis, 5.5));
    tl_add_mark(frame, &(tl_mark){tip, TL_RING, 11, TL_PIVOT_CYAN, "Axis"});
    tl_add_handle(frame, (tl_handle){"axis", tip, .anchor = place_of(1)});
    tl_add_caption(frame, "The same turn r, on either side of the orientation q", NULL,
                   TL_PIVOT_WHITE);
    tl_set_readout(frame, "angle_deg", tl_mod(angle / TL_DEGREE, 360));
    tl_set_readout(frame, "difference_deg", tl_quat_angle_between(ends[0], ends[1]) / TL_DEGREE);
}

/* Adds one ring of the gimbal, with the two pins on which the ring turns. */
static void add_hoop(tl_frame *frame, const tl_node *node, int axis, double radius) {
    static const char *const labels[] = {"x, outer", "y, middle", "z, inner"};
    const tl_vec3 units[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    tl_vec3 along = units[axis];
    tl_vec3 next = units[(axis + 1) % 3];
    tl_mat4 plane = tl_mul(node->world, tl_basis(next, tl_cross(along, next), along));
    tl_add_matte_at(frame, node, TL_TORUS, &plane, (tl_vec3){radius, radius, radius},
                    tl_axis_colours[axis]);
    for (int side = -1; side <= 1; side += 2) {
        tl_mat4 pin = tl_mul(plane, tl_compose((tl_vec3){0, 0, side * (radius + 0.75)},
                                               tl_rotation_x(TL_PI / 2), 1));
        tl_add_matte_at(frame, node, TL_CYLINDER, &pin, (tl_vec3){0.2, 0.75, 0.2},
                        tl_axis_colours[axis]);
    }
    tl_vec3 tip = tl_transform_point(&node->world, tl_times(along, 11.5));
    tl_add_arrow(frame, tl_times(tip, -1), tip,
                 (tl_pen){.colour = tl_axis_colours[axis], .width = 1.25F});
    tl_add_mark(frame, &(tl_mark){tip, .colour = tl_axis_colours[axis], .label = labels[axis]});
}

void tl_pivot_gimbal(const tl_params *params, tl_frame *frame) {
    static const char *const names[] = {"gimbal-x", "gimbal-y", "gimbal-z"};
    tl_vec3 angles = radians_of(params, "euler");
    const tl_mat4 turns[] = {tl_rotation_x(angles.x), tl_rotation_y(angles.y),
                             tl_rotation_z(angles.z)};
    const tl_node *node = NULL;
    for (int axis = 0; axis < 3; axis++) {
        node = tl_add_node(frame, names[axis], node, turns[axis]);
        add_hoop(frame, node, axis, 8.5 - 1.5 * axis);
    }
    node = tl_add_node(frame, "aircraft", node, tl_identity());
    add_aircraft(frame, node, &node->world, TL_PIVOT_WHITE);

    double gap_deg = atan2(fabs(cos(angles.y)), fabs(sin(angles.y))) / TL_DEGREE;
    tl_set_readout(frame, "gimbal_gap_deg", gap_deg);
    if (gap_deg < LOCK_DEG)
        tl_add_caption(frame, "Gimbal lock: x and z now turn about the same line", NULL,
                       TL_PIVOT_GOLD);
    else
        tl_add_caption(frame, "Rx·Ry·Rz. Set y to 90° to lock the gimbals", NULL, TL_PIVOT_WHITE);
}

static tl_quat blended(const tl_params *params, int side, double share) {
    tl_vec3 from = radians_of(params, "euler");
    tl_vec3 to = radians_of(params, "euler-goal");
    if (side == 0)
        return tl_slerp(tl_quat_from_euler(from), tl_quat_from_euler(to), share);
    return tl_quat_from_euler(tl_add(from, tl_times(tl_sub(to, from), share)));
}

/* Draws the path of the nose, and returns the total angle turned along it. */
static double add_path(const tl_params *params, int side, tl_frame *frame) {
    enum { STEPS = 96 };
    tl_pen pen = {.colour = side ? TL_PIVOT_CYAN : TL_PIVOT_GOLD, .width = 2};
    tl_quat before = {0};
    tl_vec3 from = {0};
    double turned = 0;
    for (int i = 0; i <= STEPS; i++) {
        tl_quat here = blended(params, side, (double)i / STEPS);
        tl_mat4 axes = tl_quat_matrix(here);
        tl_vec3 to = tl_add(place_of(side), tl_times(tl_column(&axes, 2), NOSE));
        if (i > 0) {
            tl_add_segment(frame, from, to, pen);
            turned += tl_quat_angle_between(before, here);
        }
        if (i % STEPS == 0)
            tl_add_mark(frame, &(tl_mark){to, TL_DOT, 3.5F, pen.colour, i == 0 ? "Start" : "Goal"});
        before = here;
        from = to;
    }
    return turned;
}

void tl_pivot_slerp(const tl_params *params, tl_frame *frame) {
    const tl_value *given = tl_get(params, "blend");
    double to_and_fro = 1 - fabs(2 * tl_mod(frame->time, BLEND_CYCLE_S) / BLEND_CYCLE_S - 1);
    double share = given->is_none ? to_and_fro : given->numbers[0];
    const tl_quat now[] = {blended(params, 0, share), blended(params, 1, share)};
    add_one_of_two(frame, 0, "slerp", "Slerp", now[0]);
    add_one_of_two(frame, 1, "euler", "Euler angles", now[1]);
    for (int side = 0; side < 2; side++) {
        add_ghost(frame, side, blended(params, side, 1));
        tl_set_readout(frame, side ? "euler_path_deg" : "slerp_path_deg",
                       add_path(params, side, frame) / TL_DEGREE);
    }
    tl_add_caption(frame, "Between the same two orientations, slerp takes the shortest turn", NULL,
                   TL_PIVOT_WHITE);
    tl_set_readout(frame, "difference_deg", tl_quat_angle_between(now[0], now[1]) / TL_DEGREE);
}

static double rounded(double x, double per_unit) {
    return round(x * per_unit) / per_unit + 0.0; /* Adding 0.0 turns −0 into 0. */
}

/* Keeps the parameters `euler` and `quaternion` at the same orientation. If both are given, as
 * in a link, the Euler angles take priority. A quaternion that already agrees is left unchanged. */
void tl_pivot_sync_orientation(const tl_params *params, uint64_t given, double time,
                               tl_changes *changes) {
    (void)time;
    const double *parts = tl_get(params, "quaternion")->numbers;
    tl_quat typed = tl_quat_normalize((tl_quat){parts[0], parts[1], parts[2], parts[3]});
    tl_quat q = tl_quat_from_euler(radians_of(params, "euler"));
    if (tl_quat_angle_between(typed, q) < 1e-7)
        return;
    if (tl_is_among(params, given, "euler")) {
        double xyzw[] = {rounded(q.x, 1e9), rounded(q.y, 1e9), rounded(q.z, 1e9),
                         rounded(q.w, 1e9)};
        tl_change(changes, "quaternion", xyzw, 4);
    } else if (tl_is_among(params, given, "quaternion")) {
        tl_vec3 degrees = tl_times(tl_euler_from_quat(typed), 1 / TL_DEGREE);
        double xyz[] = {rounded(degrees.x, 1e6), rounded(degrees.y, 1e6), rounded(degrees.z, 1e6)};
        tl_change(changes, "euler", xyz, 3);
    }
}
