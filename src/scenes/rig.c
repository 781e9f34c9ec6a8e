#include "scenes/rig.h"

void tl_add_posed_nodes(tl_frame *frame, const tl_pose *pose, const tl_node *parent,
                        const char *const *names) {
    tl_node *first = frame->nodes + frame->count.nodes;
    for (int i = 0; i < pose->model->node_count; i++) {
        const tl_model_node *node = &pose->model->nodes[i];
        const char *name = names ? names[i] : node->name;
        const tl_node *above = node->parent < 0 ? parent : &first[node->parent];
        tl_mat4 world = parent ? tl_mul(parent->world, pose->world[i]) : pose->world[i];
        first[i] = (tl_node){name, above, pose->local[i], world, node->mesh >= 0, node->is_joint};
    }
    frame->count.nodes += pose->model->node_count;
}

void tl_add_skeleton(tl_frame *frame) {
    const tl_pen bone = {{0.3F, 0.95F, 1, 1}, 2.5F};
    for (const tl_node *node = frame->nodes; node < frame->nodes + frame->count.nodes; node++) {
        const tl_node *above = node->is_joint ? node->parent : NULL;
        while (above && !above->is_joint)
            above = above->parent;
        tl_vec3 place = tl_column(&node->world, 3);
        if (above)
            tl_add_segment(frame, tl_column(&above->world, 3), place, bone);
        if (node->is_joint)
            tl_add_mark(frame, &(tl_mark){place, TL_DOT, 3, {1, 1, 1, 1}});
    }
}

int tl_count_drawn_nodes(const tl_params *params, const tl_frame *frame) {
    const tl_node *end = frame->nodes + frame->count.nodes;
    bool is_stopped = !tl_has(params, "traversal", "off");
    const tl_node *selected = is_stopped ? tl_find_node(frame, tl_get(params, "node")->text) : NULL;
    if (!selected)
        return frame->count.nodes;
    const tl_node *next = selected + 1;
    while (tl_has(params, "traversal", "pop") && next < end && next->parent &&
           next->parent >= selected)
        next++;
    bool has_drawn = tl_has(params, "traversal", "draw") || tl_has(params, "traversal", "pop");
    return (int)((has_drawn ? next : selected) - frame->nodes);
}
