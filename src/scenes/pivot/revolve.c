/* Five ways to rotate a moon about an axis. Four of them make the moon revolve round the axis,
 * and the fifth only makes the moon spin in place. */
#include "scenes/pivot/pivot.h"

#include <string.h>

#define AXIS_LENGTH 7.0 /* from the pivot to the tip that is dragged */
#define STAGES_S 6.0    /* The duration of the animation of the matrix's three steps. */

enum { CHILD, SHELL, NESTED, MATRIX, SELF }; /* the options of `method` */

static const tl_vec3 start = {10, 0, 0};
static const tl_colour blue = {0x33 / 255.0F, 0x88 / 255.0F, 1, 1};

typedef struct {
    int method;
    tl_vec3 axis, pivot;
    double angle, planet_rate;
} setup;

static tl_mat4 turn(const setup *given, double angle) {
    return tl_quat_matrix(tl_quat_about(given->axis, angle));
}

/* The local matrices of the nodes. If a method does not use a node, the node's matrix is the
 * identity. */
typedef struct {
    tl_mat4 planet, shell, moon;
} locals;

static locals locals_at(const setup *given, double angle) {
    tl_mat4 rotation = turn(given, angle);
    tl_mat4 about_pivot = tl_mul(tl_translation(given->pivot), rotation);
    tl_mat4 from_pivot = tl_translation(tl_sub(start, given->pivot));
    locals made = {turn(given, given->planet_rate * angle), tl_identity(), tl_translation(start)};
    if (given->method == SHELL || given->method == NESTED) {
        made.shell = about_pivot;
        made.moon = from_pivot;
    } else if (given->method == MATRIX) {
        made.moon = tl_mul(about_pivot, from_pivot);
    } else if (given->method == SELF) {
        made.planet = tl_identity();
        made.moon = tl_mul(made.moon, rotation);
    }
    return made;
}

static bool hangs_under_planet(const setup *given) {
    return given->method == CHILD || given->method == NESTED;
}

/* Adds a body with a cone along its +X, which shows the way it faces. */
static void add_body(tl_frame *frame, const tl_node *node, const tl_mat4 *world, double radius,
                     tl_colour colour) {
    tl_mat4 nose =
        tl_mul(*world, tl_compose((tl_vec3){radius + 0.2, 0, 0}, tl_rotation_z(-TL_PI / 2), 1));
    tl_colour red = tl_axis_colours[0];
    red.a = colour.a;
    tl_add_matte_at(frame, node, TL_GEM, world, (tl_vec3){radius, radius, radius}, colour);
    tl_add_matte_at(frame, node, TL_CONE, &nose, (tl_vec3){0.28, 0.4, 0.28}, red);
}

static const tl_node *add_nodes(const setup *given, tl_frame *frame) {
    locals made = locals_at(given, given->angle);
    const tl_node *planet = tl_add_node(frame, "planet", NULL, made.planet);
    const tl_node *parent = hangs_under_planet(given) ? planet : NULL;
    if (given->method == SHELL || given->method == NESTED)
        parent = tl_add_node(frame, "shell", parent, made.shell);
    const tl_node *moon = tl_add_node(frame, "moon", parent, made.moon);
    add_body(frame, planet, &planet->world, 3, blue);
    add_body(frame, moon, &moon->world, 1, TL_PIVOT_WHITE);
    if (given->method == SELF) /* The cone is often hidden, so draw axes too. */
        tl_add_axes(frame, &moon->world, 2.6, false);
    return moon;
}

static void add_grid(tl_frame *frame) {
    for (int i = -12; i <= 12; i += 2) {
        tl_pen pen = {.colour = {0.6F, 0.7F, 0.9F, i == 0 ? 0.4F : 0.14F}, .width = 1};
        tl_add_segment(frame, (tl_vec3){i, 0, -12}, (tl_vec3){i, 0, 12}, pen);
        tl_add_segment(frame, (tl_vec3){-12, 0, i}, (tl_vec3){12, 0, i}, pen);
    }
    tl_add_mark(frame, &(tl_mark){{12, 0, 0}, .colour = tl_axis_colours[0], .label = "+X"});
    tl_add_mark(frame, &(tl_mark){{0, 0, 12}, .colour = tl_axis_colours[2], .label = "+Z"});
}

/* Draws the moon's path over the last full turn of the angle. */
static void add_trail(const setup *given, tl_frame *frame) {
    enum { STEPS = 180 };
    tl_vec3 from = {0};
    for (int i = 0; i <= STEPS; i++) {
        locals made = locals_at(given, given->angle - TL_TURN * i / STEPS);
        tl_vec3 to = tl_transform_point(&made.shell, tl_column(&made.moon, 3));
        to = hangs_under_planet(given) ? tl_transform_point(&made.planet, to) : to;
        tl_pen pen = {.colour = {1, 1, 1, 0.8F - 0.65F * (float)i / STEPS}, .width = 1.5F};
        if (i > 0)
            tl_add_segment(frame, from, to, pen);
        from = to;
    }
}

/* Returns a point that the axis passes through. */
static tl_vec3 anchor_of(const setup *given) {
    tl_vec3 centre = given->method == CHILD ? (tl_vec3){0, 0, 0} : given->pivot;
    return given->method == SELF ? start : centre;
}

static void add_axis(const setup *given, tl_vec3 anchor, tl_vec3 moon, tl_frame *frame) {
    tl_vec3 reach = tl_times(given->axis, AXIS_LENGTH);
    tl_vec3 tip = tl_add(anchor, reach);
    tl_add_arrow(frame, tl_sub(anchor, tl_times(reach, 0.75)), tip,
                 (tl_pen){.colour = TL_PIVOT_GOLD, .width = 2.5F});
    tl_add_mark(frame, &(tl_mark){tip, TL_RING, 11, TL_PIVOT_GOLD, "Axis"});
    tl_add_handle(
        frame, (tl_handle){"axis", tip, .anchor = anchor, .stops_time = given->method == NESTED});
    if (given->method != CHILD && given->method != SELF) {
        tl_add_mark(frame, &(tl_mark){anchor, TL_RING, 11, TL_PIVOT_GOLD, "Pivot"});
        tl_add_mark(frame, &(tl_mark){anchor, TL_DOT, 4, TL_PIVOT_GOLD});
        tl_add_handle(frame, (tl_handle){"pivot", anchor, .stops_time = given->method == NESTED});
    }
    tl_vec3 foot = tl_add(anchor, tl_times(given->axis, tl_dot(tl_sub(moon, anchor), given->axis)));
    tl_add_segment(frame, foot, moon, (tl_pen){.colour = {1, 0.8F, 0.3F, 0.5F}, .width = 1.25F});
    tl_set_readout(frame, "moon_axis_distance_units", tl_length(tl_sub(moon, foot)));
}

/* Returns the moon's matrix after `stage` of the three steps: translate by −pivot, rotate, and
 * translate back. A fractional `stage` applies part of a step. */
static tl_mat4 staged(const setup *given, double stage) {
    double turned = tl_clamp(stage - 1, 0, 1) * fmod(given->angle, TL_TURN);
    tl_mat4 back = tl_translation(tl_times(given->pivot, tl_clamp(stage - 2, 0, 1)));
    tl_mat4 away = tl_translation(tl_sub(start, tl_times(given->pivot, fmin(stage, 1))));
    return tl_mul(back, tl_mul(turn(given, turned), away));
}

static void add_stages(const tl_params *params, const setup *given, tl_frame *frame) {
    enum { ARC_STEPS = 90 };
    static const char *const names[] = {"1. T(−pivot)", "2. R(axis, angle)", "3. T(pivot)"};
    const tl_colour colours[] = {TL_PIVOT_CYAN, {0.8F, 0.68F, 1, 1}, {0.55F, 1, 0.6F, 1}};
    for (int step = 0; step < 3; step++) {
        tl_pen pen = {.colour = colours[step], .width = 2};
        int parts = step == 1 ? ARC_STEPS : 1;
        tl_mat4 from = staged(given, step);
        add_body(frame, NULL, &from, 0.99,
                 (tl_colour){pen.colour.r, pen.colour.g, pen.colour.b, 0.2F});
        for (int i = 1; i <= parts; i++) {
            tl_mat4 to = staged(given, step + (double)i / parts);
            (i == parts ? tl_add_arrow : tl_add_segment)(frame, tl_column(&from, 3),
                                                         tl_column(&to, 3), pen);
            from = to;
        }
        tl_add_caption(frame, names[step], NULL, pen.colour);
    }
    const tl_value *chosen = tl_get(params, "stage");
    double stage = chosen->is_none ? fmin(4 * tl_mod(frame->time, STAGES_S) / STAGES_S, 3)
                                   : chosen->numbers[0];
    tl_mat4 moving = staged(given, stage);
    tl_colour colour = colours[stage < 1 ? 0 : stage < 2 ? 1 : 2];
    add_body(frame, NULL, &moving, 0.98, (tl_colour){colour.r, colour.g, colour.b, 0.7F});
    if (tl_length(given->pivot) == 0)
        tl_add_caption(frame, "Drag the pivot to see steps 1 and 3", NULL, TL_PIVOT_GOLD);
    tl_add_segment(frame, tl_times(given->axis, -0.75 * AXIS_LENGTH),
                   tl_times(given->axis, AXIS_LENGTH),
                   (tl_pen){.colour = {0.8F, 0.68F, 1, 0.6F}, .width = 1.25F});
}

static setup setup_of(const tl_params *params, double time) {
    return (setup){tl_choice(params, "method"), tl_normalize(tl_vector(params, "axis")),
                   tl_vector(params, "pivot"), tl_pivot_angle(params, time),
                   tl_number(params, "planet-rate")};
}

void tl_pivot_revolve(const tl_params *params, tl_frame *frame) {
    static const char *const captions[] = {
        [CHILD] = "The moon is the planet's child, and locked to it",
        [SHELL] = "An empty group at the pivot turns, and carries the moon",
        [NESTED] = "The group hangs under the planet, so the rates add",
        [MATRIX] = "T(pivot)·R(axis, angle)·T(−pivot)",
        [SELF] = "Its own rotation comes before its translation, so it only spins"};
    setup given = setup_of(params, frame->time);
    const tl_node *moon = add_nodes(&given, frame);
    tl_add_caption(frame, captions[given.method], NULL, TL_PIVOT_WHITE);
    /* With the method `nested`, the pivot is given in the planet's local space. */
    tl_vec3 anchor =
        given.method == NESTED ? tl_column(&moon->parent->world, 3) : anchor_of(&given);
    add_axis(&given, anchor, tl_column(&moon->world, 3), frame);
    add_grid(frame);
    if (given.method == MATRIX)
        add_stages(params, &given, frame);
    else if (given.method != SELF)
        add_trail(&given, frame);
    tl_set_readout(frame, "angle_deg", tl_mod(given.angle / TL_DEGREE, 360));
}

void tl_pivot_drag(const tl_params *params, const tl_handle *handle, double time, tl_vec3 to,
                   tl_changes *changes) {
    setup given = setup_of(params, time);
    tl_mat4 planet = given.method == NESTED ? locals_at(&given, given.angle).planet : tl_identity();
    tl_mat4 to_planet = tl_inverse_rotation(planet);
    bool is_pivot = strcmp(handle->param, "pivot") == 0;
    tl_vec3 v =
        is_pivot ? tl_transform_point(&to_planet, to) : tl_normalize(tl_sub(to, handle->anchor));
    tl_change_rounded(changes, is_pivot ? "pivot" : "axis", (double[]){v.x, v.y, v.z}, 3,
                      is_pivot ? 100 : 1000);
}
