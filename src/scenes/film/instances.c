/* All that a film shows at one moment: the set with its props, the actors, and the glass. */
#include "scenes/film/film.h"

#include "base/angle.h"
#include "formats/model/vertex.h"
#include "scenes/rig.h"

/* Spheres that stand for an actor, as shares of its height. */
#define FOOT_RADIUS 0.075
#define BODY_RADIUS 0.19
#define WHOLE_RADIUS 0.85

/* Of the glass, in a frame that may lag: enough for playing at 30 frames a second. */
enum { MAX_HASTY_STEPS = TL_GLASS_STEPS_PER_SECOND / 30 };

/* The prop, and all that hangs from it. */
static void carry(tl_pose *set, int prop, tl_mat4 move) {
    const tl_model_node *nodes = set->model->nodes;
    for (int i = prop; i == prop || (i < set->model->node_count && nodes[i].parent >= prop); i++)
        set->world[i] = tl_mul(move, set->world[i]);
    int parent = nodes[prop].parent;
    set->local[prop] =
        parent < 0 ? set->world[prop] : tl_mul(tl_inverse(&set->world[parent]), set->world[prop]);
}

/* The actors have been posed for the same end of the exposure. */
static void pose_set(tl_production *production, double time, bool is_before) {
    const tl_film *film = production->film;
    tl_pose *set = is_before ? &production->set.before : &production->set.now;
    tl_pose_play(set, (tl_play){film->set_clip, time, .holds = true});
    tl_pose_finish(set);
    for (int i = 0; i < film->prop_count; i++) {
        const tl_prop *prop = &film->props[i];
        if (time < prop->from)
            continue;
        const tl_model_instance *actor = &production->instances[prop->actor];
        tl_mat4 joint = is_before
                            ? tl_mul(actor->world_before, actor->pose_before->world[prop->joint])
                            : tl_mul(actor->world, actor->pose->world[prop->joint]);
        carry(set, prop->node,
              tl_mul(joint, time > prop->until ? tl_scaling(0) : production->grips[i]));
    }
}

static void stage_set(tl_production *production, tl_exposure time, tl_frame *frame) {
    const tl_film *film = production->film;
    pose_set(production, time.now, false);
    if (tl_pbr_needs_motion(&production->pbr))
        pose_set(production, time.before, true);
    for (int i = 0; i < film->glow_count; i++)
        tl_put_vec3(production->set_materials[film->glows[i].material].emissive,
                    tl_colour_track_at(&film->glows[i].colour_track, time.now));
    production->instances[production->pbr.instance_count++] =
        (tl_model_instance){&production->set.now, &production->set.before,   tl_identity(),
                            tl_identity(),        production->set_materials, film->set->node_count};
    tl_add_posed_nodes(frame, &production->set.now, NULL, production->set.names);
}

static void add_body(tl_room *room, const tl_mat4 *stand, tl_vec3 centre, double radius) {
    if (room->occluder_count < TL_MAX_OCCLUDERS)
        room->occluders[room->occluder_count++] =
            (tl_sphere){tl_transform_point(stand, centre), radius};
}

static void shade_floor(tl_room *room, const tl_model_instance *actor,
                        const tl_schedule *schedule) {
    const tl_pose *pose = actor->pose;
    add_body(room, &actor->world, tl_middle_of(pose), BODY_RADIUS * schedule->height);
    for (int side = 0; side < 2; side++) {
        int toe = schedule->feet[side];
        int ankle = toe < 0 ? -1 : pose->model->nodes[toe].parent;
        if (ankle < 0)
            continue;
        tl_vec3 sum = tl_add(tl_column(&pose->world[toe], 3), tl_column(&pose->world[ankle], 3));
        add_body(room, &actor->world, tl_times(sum, 0.5), FOOT_RADIUS * schedule->height);
    }
}

static void stage_actor(tl_production *production, int index, tl_exposure time, tl_frame *frame) {
    const tl_actor *actor = &production->film->actors[index];
    const tl_schedule *schedule = &production->schedules[index];
    tl_player *player = &production->actors[index];
    tl_model_instance *instance = &production->instances[production->pbr.instance_count++];
    *instance = (tl_model_instance){
        &player->now, &player->before, tl_pose_actor(production, index, time.now, &player->now),
        .materials = actor->materials, .shown_nodes = actor->model->node_count};
    if (tl_pbr_needs_motion(&production->pbr))
        instance->world_before = tl_pose_actor(production, index, time.before, &player->before);
    if (schedule->feet[0] >= 0) /* only a figure with legs is known to be this compact */
        instance->bounds =
            (tl_sphere){tl_transform_point(&instance->world, tl_middle_of(&player->now)),
                        WHOLE_RADIUS * schedule->height};
    shade_floor(&production->room, instance, schedule);
    tl_add_posed_nodes(frame, &player->now, tl_add_node(frame, actor->name, NULL, instance->world),
                       player->names);
}

/* Until the break each frame takes a step ahead, so that the costly first ones are done by then. */
static void stage_glass(const tl_params *params, tl_exposure time, tl_frame *frame) {
    tl_production *production = params->data;
    tl_shards *shards = &production->shards;
    double breaks = production->film->glass.breaks;
    bool is_broken = time.now >= breaks;
    double last = tl_camera_path_world_time(tl_film_path(params), tl_film_duration(params));
    if (!is_broken && tl_number(params, "speed") != 0)
        tl_glass_advance(shards->glass, last - breaks, 1);
    shards->wanted = time.now - breaks;
    bool lags = frame->may_lag && !tl_catch_up(params, MAX_HASTY_STEPS);
    double known = lags ? tl_glass_known_time(shards->glass) : (double)INFINITY;
    if (is_broken && tl_pbr_needs_motion(&production->pbr))
        tl_pose_shards(shards, fmin(time.before - breaks, known), &shards->before);
    const tl_node *root = tl_add_node(frame, "glass", NULL, tl_identity());
    tl_pose_shards(shards, fmin(shards->wanted, known), &shards->now);
    for (int i = 0; i < shards->count; i++) {
        tl_mat4 matrix = tl_shard_matrix(shards->poses[i]);
        frame->nodes[frame->count.nodes++] =
            (tl_node){shards->names[i], root, matrix, matrix, true};
    }
    production->instances[production->pbr.instance_count++] =
        (tl_model_instance){&shards->now, &shards->before, tl_identity(), tl_identity(),
                            .shown_nodes = is_broken ? shards->model.node_count : 0};
}

/* The frame's nodes are in the order of the instances, and each actor has one more as its root. */
static void stop_with_traversal(const tl_params *params, tl_production *production,
                                const tl_frame *frame, int first) {
    int left = tl_count_drawn_nodes(params, frame) - first;
    for (int i = 0; i < production->pbr.instance_count; i++) {
        tl_model_instance *instance = &production->instances[i];
        left -= instance->pose != &production->set.now;
        instance->shown_nodes = (int)tl_clamp(left, 0, instance->shown_nodes);
        left -= instance->pose->model->node_count;
    }
}

void tl_stage_cast(const tl_params *params, tl_exposure time, tl_frame *frame) {
    tl_production *production = params->data;
    const tl_film *film = production->film;
    int first = frame->count.nodes;
    production->pbr.instances = production->instances;
    for (int i = 0; i < film->actor_count; i++)
        stage_actor(production, i, time, frame);
    if (film->set)
        stage_set(production, time, frame);
    if (production->shards.glass)
        stage_glass(params, time, frame);
    stop_with_traversal(params, production, frame, first);
    if (tl_has(params, "show", "skeleton"))
        tl_add_skeleton(frame);
}

bool tl_catch_up(const tl_params *params, int max_steps) {
    const tl_production *production = params->data;
    return !production || !production->shards.glass ||
           tl_glass_advance(production->shards.glass, production->shards.wanted, max_steps);
}
