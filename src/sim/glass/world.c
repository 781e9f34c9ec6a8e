/* Allocates, resets and frees the physics world. */
#include "sim/glass/world.h"

#include "sim/glass/fracture.h"

#include <stdlib.h>

static void place_box(tl_prism *prism, const tl_glass_box *box) {
    double x = box->size.x / 2;
    double y = box->size.y / 2;
    tl_glass_outline outline = {4, {{-x, -y}, {x, -y}, {x, y}, {-x, y}}};
    tl_mat4 turn = tl_quat_matrix(tl_quat_normalize(box->rotation));
    tl_vec3 axes[3] = {tl_column(&turn, 0), tl_column(&turn, 1), tl_column(&turn, 2)};
    tl_prism_place(prism, &outline, box->size.z, box->centre, axes);
}

static bool reserve_pairs(tl_pair_list *list, size_t shard_count) {
    list->pairs = malloc(shard_count * TL_PAIRS_PER_SHARD * sizeof *list->pairs);
    list->contacts = malloc(shard_count * TL_CONTACTS_PER_SHARD * sizeof *list->contacts);
    list->first = malloc(shard_count * sizeof *list->first);
    return list->pairs && list->contacts && list->first;
}

void tl_world_start(tl_world *world) {
    const tl_glass_def *def = &world->def;
    size_t count = (size_t)def->shard_count;
    world->awake_count = def->shard_count;
    world->now.pair_count = world->now.contact_count = 0;
    tl_quat rotation = world->def.pane.rotation;
    tl_mat4 pane = tl_compose(def->pane.centre, tl_quat_matrix(rotation), 1);
    for (size_t i = 0; i < count; i++) {
        const tl_glass_shard *shard = &world->shards[i];
        tl_vec3 centre = tl_transform_point(&pane, (tl_vec3){shard->place.x, shard->place.y, 0});
        tl_body_init(&world->bodies[i], shard, def->pane.size.z, (tl_glass_pose){centre, rotation});
        world->intervals[i].body = &world->bodies[i];
        world->now.first[i] = -1;
    }
    tl_launch(world);
    tl_find_pairs(world);
}

bool tl_world_init(tl_world *world, const tl_glass_def *def) {
    size_t count = (size_t)def->shard_count;
    *world = (tl_world){.def = *def};
    world->def.boxes = NULL;
    world->def.pane.rotation = tl_quat_normalize(def->pane.rotation);
    world->shards = calloc(count, sizeof *world->shards);
    world->bodies = malloc(count * sizeof *world->bodies);
    world->intervals = malloc(count * sizeof *world->intervals);
    world->boxes = malloc((size_t)(def->box_count + 1) * sizeof *world->boxes);
    if (!world->shards || !world->bodies || !world->intervals || !world->boxes ||
        !reserve_pairs(&world->now, count) || !reserve_pairs(&world->before, count))
        return false;

    for (int i = 0; i < def->box_count; i++)
        place_box(&world->boxes[i], &def->boxes[i]);
    tl_fracture(def, world->shards);
    tl_world_start(world);
    return true;
}

static void free_pairs(tl_pair_list *list) {
    free(list->pairs);
    free(list->contacts);
    free(list->first);
}

void tl_world_free(tl_world *world) {
    free(world->shards);
    free(world->bodies);
    free(world->intervals);
    free(world->boxes);
    free_pairs(&world->now);
    free_pairs(&world->before);
}
