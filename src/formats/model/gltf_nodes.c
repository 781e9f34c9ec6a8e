/* Reads the glTF node hierarchy, checks that it is a tree, and sorts it depth first. */
#include "formats/model/gltf.h"
#include "formats/model/vertex.h"

/* A node's links to its parent and children. They use the file's node indices, not the model's. */
typedef struct {
    int parent;
    const tl_json_value *next_child; /* the next child that the traversal has not visited */
} node_links;

static bool find_parents(tl_gltf *g, node_links *links) {
    const tl_gltf_list *nodes = &g->lists.nodes;
    for (int i = 0; i < nodes->count; i++)
        links[i].parent = g->node_indices[i] = -1;
    for (int i = 0; i < nodes->count; i++) {
        const tl_json_value *list = tl_gltf_member(g, nodes->items[i], "children", TL_JSON_ARRAY);
        links[i].next_child = list ? list->first : NULL;
        for (const tl_json_value *item = links[i].next_child; item; item = item->next) {
            int child = tl_gltf_index(g, item, nodes);
            if (child < 0)
                return false;
            if (links[child].parent >= 0)
                return TL_GLTF_MALFORMED(g, item,
                                         "nodes[%d] is a child of nodes[%d] already. A node has "
                                         "one parent, and no cycle leads back to it.",
                                         child, links[child].parent);
            links[child].parent = i;
        }
    }
    return !g->b->failed;
}

/* Checks that no node is its own ancestor. Each node has at most one parent, so following the
 * parents from any node either reaches a root or enters a cycle. */
static bool check_for_cycles(tl_gltf *g, const node_links *links) {
    const tl_gltf_list *nodes = &g->lists.nodes;
    int *visited_from = tl_alloc_scratch(g->b, (size_t)nodes->count, sizeof *visited_from);
    for (int i = 0; visited_from && i < nodes->count; i++) {
        int at = i;
        for (; at >= 0 && visited_from[at] == 0; at = links[at].parent)
            visited_from[at] = i + 1;
        if (at >= 0 && visited_from[at] == i + 1)
            return tl_gltf_refuse(g, nodes->items[at],
                                  "it is its own ancestor, by way of nodes[%d]. Break the cycle of "
                                  "children, or export the model again.",
                                  links[at].parent);
    }
    return visited_from;
}

static void read_transform(tl_gltf *g, const tl_json_value *json, tl_model_node *node) {
    tl_mat4 given;
    if (tl_gltf_numbers(g, json, "matrix", 16, given.m)) {
        if (fabs(given.m[3]) + fabs(given.m[7]) + fabs(given.m[11]) + fabs(given.m[15] - 1) > 1e-4)
            tl_gltf_refuse(g, json,
                           "the matrix's last row is not 0, 0, 0, 1. Write it by columns.");
        tl_mat4 *matrix = tl_alloc_model(g->b, 1, sizeof *matrix);
        if (matrix)
            *matrix = given;
        node->matrix = matrix;
        node->rest = tl_trs_from_matrix(&given);
        return;
    }
    double t[3] = {0, 0, 0};
    double r[4] = {0, 0, 0, 1};
    double s[3] = {1, 1, 1};
    tl_gltf_numbers(g, json, "translation", 3, t);
    tl_gltf_numbers(g, json, "rotation", 4, r);
    tl_gltf_numbers(g, json, "scale", 3, s);
    tl_quat rotation = {r[0], r[1], r[2], r[3]};
    if (tl_quat_dot(rotation, rotation) < 1e-12)
        tl_gltf_refuse(g, json, "the rotation is all zeros. For no turn, write [0, 0, 0, 1].");
    node->rest = (tl_trs){{t[0], t[1], t[2]}, tl_as_rotation(rotation), {s[0], s[1], s[2]}};
}

static void add_node(tl_gltf *g, int index, int parent, bool is_shown) {
    tl_model *model = &g->b->model;
    const tl_json_value *json = g->lists.nodes.items[index];
    int mesh = tl_gltf_index(g, tl_json_member(json, "mesh"), &g->lists.meshes);
    int skin = tl_gltf_index(g, tl_json_member(json, "skin"), &g->lists.skins);
    bool has_mesh = is_shown && mesh >= 0 && model->meshes[mesh].primitive_count > 0;
    g->node_indices[index] = model->node_count;
    tl_model_node *node = &model->nodes[model->node_count++];
    *node = (tl_model_node){
        .name = tl_copy_name(g->b, tl_gltf_text(g, json, "name"), "node", index),
        .parent = parent < 0 ? -1 : g->node_indices[parent],
        .mesh = has_mesh ? mesh : -1,
        .skin = has_mesh ? skin : -1,
        .first_weight = model->weight_count,
    };
    model->weight_count += has_mesh ? model->meshes[mesh].target_count : 0;
    read_transform(g, json, node);
}

/* Adds a subtree depth first. It uses no recursion, because a long chain of nodes could overflow
 * the stack. */
static void add_tree(tl_gltf *g, node_links *links, int root, bool is_shown) {
    if (g->node_indices[root] >= 0)
        return;
    add_node(g, root, -1, is_shown);
    for (int at = root; at >= 0;) {
        const tl_json_value *child = links[at].next_child;
        if (child) {
            links[at].next_child = child->next;
            add_node(g, (int)child->number, at, is_shown);
        }
        at = child ? (int)child->number : links[at].parent;
    }
}

/* Adds all nodes to the model. Nodes that are not part of the file's default scene are added too,
 * because skins and clips may refer to them, but their meshes are not shown. */
static void add_trees(tl_gltf *g, node_links *links) {
    const tl_gltf_list *nodes = &g->lists.nodes;
    const tl_gltf_list *scenes = &g->lists.scenes;
    int chosen = tl_gltf_index(g, tl_json_member(g->json.root, "scene"), scenes);
    const tl_json_value *scene = scenes->count ? scenes->items[chosen < 0 ? 0 : chosen] : NULL;
    const tl_json_value *roots = tl_gltf_member(g, scene, "nodes", TL_JSON_ARRAY);
    for (const tl_json_value *item = roots ? roots->first : NULL; item; item = item->next) {
        int root = tl_gltf_index(g, item, nodes);
        if (root >= 0 && links[root].parent >= 0)
            TL_GLTF_MALFORMED(g, item, "expected a root, but nodes[%d] is a child of nodes[%d].",
                              root, links[root].parent);
        else if (root >= 0)
            add_tree(g, links, root, true);
    }
    for (int i = 0; i < nodes->count; i++)
        if (links[i].parent < 0)
            add_tree(g, links, i, !scene);
}

static bool read_weights(tl_gltf *g) {
    tl_model *model = &g->b->model;
    model->weights = tl_alloc_model(g->b, (size_t)model->weight_count, sizeof *model->weights);
    double *given = tl_alloc_scratch(g->b, TL_MODEL_MAX_TARGETS, sizeof *given);
    for (int i = 0; !g->b->failed && i < model->node_count; i++) {
        const tl_model_node *node = &model->nodes[g->node_indices[i]];
        int count = node->mesh < 0 ? 0 : model->meshes[node->mesh].target_count;
        if (count > 0 &&
            (tl_gltf_numbers(g, g->lists.nodes.items[i], "weights", count, given) ||
             tl_gltf_numbers(g, g->lists.meshes.items[node->mesh], "weights", count, given)))
            for (int k = 0; k < count; k++)
                model->weights[node->first_weight + k] = (float)given[k];
    }
    return !g->b->failed;
}

bool tl_gltf_read_nodes(tl_gltf *g) {
    tl_model *model = &g->b->model;
    size_t count = (size_t)g->lists.nodes.count;
    if (count > TL_MODEL_MAX_NODES)
        return tl_refuse(g->b, "nodes: there are %zu, and the limit is %d. Join some objects.",
                         count, TL_MODEL_MAX_NODES);
    node_links *links = tl_alloc_scratch(g->b, count, sizeof *links);
    g->node_indices = tl_alloc_scratch(g->b, count, sizeof *g->node_indices);
    model->nodes = tl_alloc_model(g->b, count, sizeof *model->nodes);
    if (g->b->failed || !find_parents(g, links) || !check_for_cycles(g, links))
        return false;
    add_trees(g, links);
    return read_weights(g);
}
