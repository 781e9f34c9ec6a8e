/* Reads glTF skins, and the joint indices and weights that skinning uses for each vertex. */
#include "formats/model/gltf.h"

#include <stdio.h>

/* A set is a pair of attributes JOINTS_n and WEIGHTS_n, with four joints for each vertex. 64 sets
 * are enough for all 256 joints. */
enum { MAX_SETS = 64, SET_WIDTH = 4 };

typedef struct {
    const tl_json_value *json;
    const float *joints, *weights;
} influence_set;

/* The joints with the largest weights for one vertex, in descending order. The array has one more
 * entry than is kept, which shows whether any joint had to be dropped. */
typedef struct {
    struct {
        float joint, weight;
    } of[TL_MODEL_MAX_INFLUENCES + 1];
} ranking;

static int read_sets(tl_gltf *g, const tl_json_value *attributes, int count, influence_set *sets) {
    for (int i = 0; i < MAX_SETS; i++) {
        char name[24];
        snprintf(name, sizeof name, "JOINTS_%d", i);
        const tl_json_value *joints = tl_json_member(attributes, name);
        if (!joints)
            return i;
        snprintf(name, sizeof name, "WEIGHTS_%d", i);
        const tl_json_value *weights = tl_gltf_require(g, attributes, name);
        sets[i].json = joints;
        sets[i].joints =
            tl_gltf_scratch_floats(g, tl_gltf_accessor_at(g, joints, SET_WIDTH, count));
        sets[i].weights =
            tl_gltf_scratch_floats(g, tl_gltf_accessor_at(g, weights, SET_WIDTH, count));
        if (!sets[i].joints || !sets[i].weights)
            return 0;
    }
    return MAX_SETS;
}

/* Finds the strongest influences on a vertex. A joint with weight 0 is padding, and its index is
 * not checked. */
static ranking rank(tl_gltf *g, const influence_set *sets, int set_count, size_t vertex) {
    ranking best = {0};
    for (const influence_set *set = sets; set < sets + set_count; set++) {
        for (size_t i = SET_WIDTH * vertex; i < SET_WIDTH * (vertex + 1); i++) {
            float joint = set->joints[i];
            int slot = TL_MODEL_MAX_INFLUENCES;
            if (set->weights[i] <= best.of[slot].weight)
                continue;
            if (joint < 0 || joint >= TL_MODEL_MAX_JOINTS || joint != floorf(joint)) {
                tl_gltf_refuse(g, set->json,
                               "vertex %zu has joint %g, and a skin's joints are 0 to %d at most. "
                               "In Blender's glTF export, turn on Deformation Bones Only.",
                               vertex, joint, TL_MODEL_MAX_JOINTS - 1);
                return best;
            }
            for (; slot > 0 && best.of[slot - 1].weight < set->weights[i]; slot--)
                best.of[slot] = best.of[slot - 1];
            best.of[slot].joint = joint;
            best.of[slot].weight = set->weights[i];
        }
    }
    return best;
}

int tl_gltf_read_influences(tl_gltf *g, const tl_json_value *attributes, tl_primitive *p) {
    influence_set sets[MAX_SETS];
    int set_count = read_sets(g, attributes, p->vertex_count, sets);
    if (set_count == 0)
        return 0;
    p->influences = set_count == 1 ? SET_WIDTH : TL_MODEL_MAX_INFLUENCES;
    uint8_t *joints = tl_alloc_model(g->b, (size_t)p->vertex_count, (size_t)p->influences);
    float *weights =
        tl_alloc_model(g->b, (size_t)p->vertex_count, (size_t)p->influences * sizeof(float));
    p->joints = joints;
    p->weights = weights;
    int needed = 0;
    bool drops_some = false;
    for (size_t vertex = 0; !g->b->failed && vertex < (size_t)p->vertex_count; vertex++) {
        ranking best = rank(g, sets, set_count, vertex);
        drops_some |= best.of[TL_MODEL_MAX_INFLUENCES].weight > 0;
        if (best.of[0].weight == 0)
            best.of[0].weight = 1; /* A vertex with no weights follows the first joint. */
        double sum = 0;
        for (int i = 0; i < p->influences; i++)
            sum += best.of[i].weight;
        for (int i = 0; i < p->influences; i++, joints++) {
            *joints = (uint8_t)best.of[i].joint;
            *weights++ = (float)(best.of[i].weight / sum);
            needed = *joints < needed ? needed : *joints + 1;
        }
    }
    if (drops_some)
        tl_warn(g->b, "some vertices have more than %d joints. Only the strongest move them.",
                TL_MODEL_MAX_INFLUENCES);
    return needed;
}

static void read_joints(tl_gltf *g, const tl_json_value *json, tl_model_joint *joints) {
    const tl_json_value *list = tl_json_member(json, "joints");
    const tl_json_value *index = tl_json_member(json, "inverseBindMatrices");
    tl_gltf_accessor *a = tl_gltf_accessor_at(g, index, 16, 0);
    if (a && a->count < list->count)
        /* There are fewer matrices than joints. Asking for the right count records that error. */
        tl_gltf_accessor_at(g, index, 16, list->count);
    const float *numbers = tl_gltf_floats(g, a);
    for (const tl_json_value *item = list->first; item; item = item->next, joints++) {
        int node = tl_gltf_index(g, item, &g->lists.nodes);
        if (g->b->failed)
            return;
        joints->node = g->node_indices[node];
        g->b->model.nodes[joints->node].is_joint = true;
        joints->inverse_bind = tl_identity();
        for (int i = 0; numbers && i < 16; i++)
            joints->inverse_bind.m[i] = *numbers++;
    }
}

static void check_meshes_fit(tl_gltf *g) {
    const tl_model *model = &g->b->model;
    for (int i = 0; i < model->node_count; i++) {
        const tl_model_node *node = &model->nodes[g->node_indices[i]];
        if (node->skin >= 0 && g->joints_needed[node->mesh] > model->skins[node->skin].joint_count)
            TL_GLTF_MALFORMED(g, g->lists.nodes.items[i],
                              "meshes[%d] uses joint %d, but skins[%d] has only %d joints.",
                              node->mesh, g->joints_needed[node->mesh] - 1, node->skin,
                              model->skins[node->skin].joint_count);
    }
}

bool tl_gltf_read_skins(tl_gltf *g) {
    tl_model *model = &g->b->model;
    const tl_gltf_list *skins = &g->lists.skins;
    model->skin_count = skins->count;
    model->skins = tl_alloc_model(g->b, (size_t)skins->count, sizeof *model->skins);
    for (int i = 0; !g->b->failed && i < skins->count; i++) {
        tl_gltf_require(g, skins->items[i], "joints");
        const tl_json_value *list = tl_gltf_member(g, skins->items[i], "joints", TL_JSON_ARRAY);
        if (!list)
            return false;
        if (list->count > TL_MODEL_MAX_JOINTS)
            return tl_gltf_refuse(g, skins->items[i],
                                  "it has %d joints, and the limit is %d. In Blender's glTF "
                                  "export, turn on Deformation Bones Only.",
                                  list->count, TL_MODEL_MAX_JOINTS);
        model->skins[i] = (tl_skin){model->joint_count, list->count};
        model->joint_count += list->count;
    }
    model->joints = tl_alloc_model(g->b, (size_t)model->joint_count, sizeof *model->joints);
    for (int i = 0; !g->b->failed && i < skins->count; i++)
        read_joints(g, skins->items[i], model->joints + model->skins[i].first_joint);
    if (!g->b->failed)
        check_meshes_fit(g);
    return !g->b->failed;
}
