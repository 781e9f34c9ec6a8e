/* Arrows, axes, captions and matte solids, for any scene's frame. */
#include "scenes/figures.h"

#include <stdio.h>

#define ARROW_HEAD 0.035 /* in units of half the picture's shorter side */

const tl_colour tl_axis_colours[3] = {
    {1, 0.36F, 0.33F, 1}, {0.3F, 0.85F, 0.35F, 1}, {0.4F, 0.62F, 1, 1}};

void tl_add_arrow(tl_frame *frame, tl_vec3 from, tl_vec3 to, tl_pen pen) {
    tl_vec3 shaft = tl_sub(to, from);
    double head = fmin(ARROW_HEAD * tl_camera_span(&frame->camera, to), tl_length(shaft) / 2);
    tl_vec3 base = tl_sub(to, tl_times(tl_normalize(shaft), head));
    tl_vec3 side = tl_normalize(tl_cross(shaft, tl_column(&frame->camera.pose, 2)));
    tl_add_segment(frame, from, to, pen);
    for (int sign = -1; sign <= 1; sign += 2)
        tl_add_segment(frame, to, tl_add(base, tl_times(side, sign * 0.45 * head)), pen);
}

void tl_add_axes(tl_frame *frame, const tl_mat4 *world, double length, bool with_names) {
    static const char *const names[] = {"x", "y", "z"};
    tl_vec3 origin = tl_column(world, 3);
    for (int axis = 0; axis < 3; axis++) {
        tl_vec3 tip = tl_add(origin, tl_times(tl_normalize(tl_column(world, axis)), length));
        tl_add_arrow(frame, origin, tip, (tl_pen){.colour = tl_axis_colours[axis], .width = 2.25F});
        if (with_names)
            tl_add_mark(frame,
                        &(tl_mark){tip, .colour = tl_axis_colours[axis], .label = names[axis]});
    }
}

void tl_add_caption(tl_frame *frame, const char *label, const char *value, tl_colour colour) {
    tl_mark caption = {.symbol = TL_CAPTION, .colour = colour, .label = label};
    snprintf(caption.value, sizeof caption.value, "%s", value ? value : "");
    tl_add_mark(frame, &caption);
}

void tl_add_warning(tl_frame *frame, const char *label, const char *value) {
    int index = frame->count.marks;
    tl_add_caption(frame, label, value, (tl_colour){1, 0.8F, 0.35F, 1});
    if (frame->count.marks > index)
        frame->marks[index].is_warning = true;
}

tl_solid tl_matte(tl_shape shape, const tl_mat4 *world, tl_vec3 size, tl_colour colour) {
    tl_solid solid = {shape, *world, {.shading = TL_MATTE, .diffuse = colour}};
    for (int row = 0; row < 3; row++) {
        solid.world.m[row] *= size.x;
        solid.world.m[4 + row] *= size.y;
        solid.world.m[8 + row] *= size.z;
    }
    return solid;
}

void tl_add_matte_at(tl_frame *frame, const tl_node *node, tl_shape shape, const tl_mat4 *world,
                     tl_vec3 size, tl_colour colour) {
    tl_solid solid = tl_matte(shape, world, size, colour);
    solid.node = node;
    tl_add_solid(frame, &solid);
}

void tl_add_matte(tl_frame *frame, const tl_node *node, tl_shape shape, tl_vec3 size,
                  tl_colour colour) {
    tl_add_matte_at(frame, node, shape, &node->world, size, colour);
}

double tl_solid_radius(const tl_solid *solid) {
    double radius = 0;
    for (int axis = 0; axis < 3; axis++)
        radius = fmax(radius, tl_length(tl_column(&solid->world, axis)));
    return radius;
}

double tl_node_radius(const tl_frame *frame, const tl_node *node) {
    double radius = 0;
    for (int i = 0; i < frame->count.solids; i++)
        if (frame->solids[i].node == node)
            radius = fmax(radius, tl_solid_radius(&frame->solids[i]));
    return radius;
}
