/* Computes a pose's world and joint matrices, and does morphing and linear blend skinning on the
 * CPU. */
#include "formats/pose.h"

#include "formats/model/vertex.h"

size_t tl_pose_size(const tl_model *model) {
    return 2 * (size_t)model->node_count * (sizeof(tl_trs) + sizeof(tl_mat4)) +
           (size_t)model->joint_count * sizeof(float[16]) +
           2 * (size_t)model->weight_count * sizeof(float);
}

tl_pose tl_pose_in(const tl_model *model, void *memory) {
    tl_pose pose = {.model = model, .nodes = memory};
    pose.other_nodes = pose.nodes + model->node_count;
    pose.local = (tl_mat4 *)(pose.other_nodes + model->node_count);
    pose.world = pose.local + model->node_count;
    pose.joints = (float(*)[16])(pose.world + model->node_count);
    pose.weights = (float *)(pose.joints + model->joint_count);
    pose.other_weights = pose.weights + model->weight_count;
    return pose;
}

void tl_pose_finish(tl_pose *pose) {
    const tl_model *model = pose->model;
    for (int i = 0; i < model->node_count; i++) {
        const tl_model_node *node = &model->nodes[i];
        pose->local[i] = node->matrix ? *node->matrix : tl_trs_matrix(&pose->nodes[i]);
        pose->world[i] =
            node->parent < 0 ? pose->local[i] : tl_mul(pose->world[node->parent], pose->local[i]);
    }
    for (int i = 0; i < model->joint_count; i++) {
        const tl_model_joint *joint = &model->joints[i];
        tl_mat4 matrix = tl_mul(pose->world[joint->node], joint->inverse_bind);
        for (int k = 0; k < 16; k++)
            pose->joints[i][k] = (float)matrix.m[k];
    }
}

static tl_vec3 morphed(const tl_pose *pose, const tl_model_node *node,
                       const tl_primitive *primitive, size_t vertex) {
    tl_vec3 point = tl_vec3_at(primitive->positions, vertex);
    for (int i = 0; i < pose->model->meshes[node->mesh].target_count; i++) {
        const float *offsets = primitive->targets[i].positions;
        float weight = pose->weights[node->first_weight + i];
        if (offsets && weight != 0)
            point = tl_add(point, tl_times(tl_vec3_at(offsets, vertex), weight));
    }
    return point;
}

static tl_vec3 skinned(float (*matrices)[16], const tl_primitive *primitive, size_t vertex,
                       tl_vec3 p) {
    size_t first = vertex * (size_t)primitive->influences;
    size_t end = first + (size_t)primitive->influences;
    tl_vec3 sum = {0};
    for (size_t i = first; i < end && primitive->weights[i] > 0; i++) {
        const float *m = matrices[primitive->joints[i]];
        tl_vec3 moved = {m[0] * p.x + m[4] * p.y + m[8] * p.z + m[12],
                         m[1] * p.x + m[5] * p.y + m[9] * p.z + m[13],
                         m[2] * p.x + m[6] * p.y + m[10] * p.z + m[14]};
        sum = tl_add(sum, tl_times(moved, primitive->weights[i]));
    }
    return sum;
}

tl_vec3 tl_posed_vertex(const tl_pose *pose, int node, const tl_primitive *primitive, int vertex) {
    const tl_model_node *shown = &pose->model->nodes[node];
    tl_vec3 point = morphed(pose, shown, primitive, (size_t)vertex);
    if (shown->skin < 0 || primitive->influences == 0)
        return tl_transform_point(&pose->world[node], point);
    int first_joint = pose->model->skins[shown->skin].first_joint;
    return skinned(pose->joints + first_joint, primitive, (size_t)vertex, point);
}

tl_model_bounds tl_posed_bounds(const tl_pose *pose) {
    const tl_model *model = pose->model;
    tl_model_bounds bounds = tl_no_bounds();
    for (int node = 0; node < model->node_count; node++) {
        if (model->nodes[node].mesh < 0)
            continue;
        const tl_model_mesh *mesh = &model->meshes[model->nodes[node].mesh];
        for (int i = 0; i < mesh->primitive_count; i++) {
            const tl_primitive *primitive = &model->primitives[mesh->first_primitive + i];
            for (int vertex = 0; vertex < primitive->vertex_count; vertex++)
                tl_extend_bounds(&bounds, tl_posed_vertex(pose, node, primitive, vertex));
        }
    }
    return bounds;
}
