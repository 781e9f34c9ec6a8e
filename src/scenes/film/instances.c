/* Poses the film's model instances for one frame: the set with its props, the actors, and the glass
 * shards. */
#include "scenes/film/film.h"

#include "base/angle.h"
#include "formats/model/vertex.h"
#include "scenes/rig.h"

/* The radii of the spheres that approximate an actor, as shares of its height. */
#define FOOT_RADIUS 0.075
#define BODY_RADIUS 0.19
#define WHOLE_RADIUS 0.85

/* A frame whose `may_lag` is set simulates at most this many steps of the glass. This many steps
 * keep up with playback at 30 frames a second. */
enum { MAX_STEPS_PER_FRAME = TL_GLASS_STEPS_PER_SECOND / 30 };

/* Moves a prop together with its descendant nodes. */
static void carry(tl_pose *set, int prop, tl_mat4 move) {
    const tl_model_node *nodes = set->model->nodes;
    for (int i = prop; i == prop || (i < set->model->node_count && nodes[i].parent >= prop); i++)
        set->world[i] = tl_mul(move, set->world[i]);
    int parent = nodes[prop].parent;
    set->local[prop] =
        parent < 0 ? set->world[prop] : tl_mul(tl_inverse(&set->world[parent]), set->world[prop]);
}

/* Props follow the actors, so the actors must already be posed for the same time. */
static void pose_set(tl_film_data *film_data, double time, bool is_before) {
    const tl_film *film = film_data->film;
    tl_pose *set = is_before ? &film_data->set.before : &film_data->set.now;
    tl_pose_play(set, (tl_play){film->set_clip, time, .holds = true});
    tl_pose_finish(set);
    for (int i = 0; i < film->prop_count; i++) {
        const tl_prop *prop = &film->props[i];
        if (time < prop->from)
            continue;
        const tl_model_instance *actor = &film_data->instances[prop->actor];
        const tl_pose *pose = is_before ? actor->pose_before : actor->pose;
        tl_mat4 joint =
            tl_mul(is_before ? actor->world_before : actor->world, pose->world[prop->joint]);
        carry(set, prop->node,
              tl_mul(joint, time > prop->until ? tl_scaling(0) : film_data->grips[i]));
    }
}

static void add_set(tl_film_data *film_data, tl_shutter_times time, tl_frame *frame) {
    const tl_film *film = film_data->film;
    pose_set(film_data, time.now, false);
    if (tl_pbr_needs_motion(&film_data->pbr))
        pose_set(film_data, time.before, true);
    for (int i = 0; i < film->glow_count; i++)
        tl_put_vec3(film_data->set_materials[film->glows[i].material].emissive,
                    tl_colour_track_at(&film->glows[i].colour_track, time.now));
    film_data->instances[film_data->pbr.instance_count++] =
        (tl_model_instance){&film_data->set.now, &film_data->set.before,   tl_identity(),
                            tl_identity(),       film_data->set_materials, film->set->node_count};
    tl_add_posed_nodes(frame, &film_data->set.now, NULL, film_data->set.names);
}

static void add_body(tl_room *room, const tl_mat4 *stand, tl_vec3 centre, double radius) {
    if (room->occluder_count < TL_MAX_OCCLUDERS)
        room->occluders[room->occluder_count++] =
            (tl_sphere){tl_transform_point(stand, centre), radius};
}

static void add_floor_occluders(tl_room *room, const tl_model_instance *actor,
                                const tl_schedule *schedule) {
    const tl_pose *pose = actor->pose;
    add_body(room, &actor->world, tl_mean_joint_position(pose), BODY_RADIUS * schedule->height);
    for (int side = 0; side < 2; side++) {
        int toe = schedule->feet[side];
        int ankle = toe < 0 ? -1 : pose->model->nodes[toe].parent;
        if (ankle < 0)
            continue;
        tl_vec3 sum = tl_add(tl_column(&pose->world[toe], 3), tl_column(&pose->world[ankle], 3));
        add_body(room, &actor->world, tl_times(sum, 0.5), FOOT_RADIUS * schedule->height);
    }
}

static void add_actor(tl_film_data *film_data, int index, tl_shutter_times time, tl_frame *frame) {
    const tl_actor *actor = &film_data->film->actors[index];
    const tl_schedule *schedule = &film_data->schedules[index];
    tl_film_poses *posed = &film_data->actors[index];
    tl_model_instance *instance = &film_data->instances[film_data->pbr.instance_count++];
    *instance = (tl_model_instance){
        &posed->now, &posed->before, tl_pose_actor(film_data, index, time.now, &posed->now),
        .materials = actor->materials, .shown_nodes = actor->model->node_count};
    if (tl_pbr_needs_motion(&film_data->pbr))
        instance->world_before = tl_pose_actor(film_data, index, time.before, &posed->before);
    /* The bounding sphere is for frustum culling. Only a model with legs is known to fit in it, so
     * other models get none and are always drawn. */
    if (schedule->feet[0] >= 0)
        instance->bounds =
            (tl_sphere){tl_transform_point(&instance->world, tl_mean_joint_position(&posed->now)),
                        WHOLE_RADIUS * schedule->height};
    add_floor_occluders(&film_data->room, instance, schedule);
    tl_add_posed_nodes(frame, &posed->now, tl_add_node(frame, actor->name, NULL, instance->world),
                       posed->names);
}

/* Adds the glass shards. The first steps of the simulation are the slowest, and could make playback
 * stutter when the glass breaks. To avoid this, each frame before the break computes one step in
 * advance, unless the film is paused. */
static void add_glass(const tl_params *params, tl_shutter_times time, tl_frame *frame) {
    tl_film_data *film_data = params->data;
    tl_shards *shards = &film_data->shards;
    double breaks = film_data->film->glass.breaks;
    bool is_broken = time.now >= breaks;
    double last = tl_camera_path_world_time(tl_film_path(params), tl_film_duration(params));
    /* Steps that are computed in advance must not push the first ones out of the cache. */
    double ahead = fmin(last - breaks, 0.9 * tl_glass_cached_seconds(shards->glass));
    if (!is_broken && tl_number(params, "speed") != 0)
        tl_glass_advance(shards->glass, ahead, 1);
    shards->wanted = time.now - breaks;
    bool lags = frame->may_lag && !tl_film_simulate_glass(params, MAX_STEPS_PER_FRAME);
    double known = lags ? tl_glass_known_time(shards->glass) : (double)INFINITY;
    if (is_broken && tl_pbr_needs_motion(&film_data->pbr))
        tl_pose_shards(shards, fmin(time.before - breaks, known), &shards->before);
    const tl_node *root = tl_add_node(frame, "glass", NULL, tl_identity());
    tl_pose_shards(shards, fmin(shards->wanted, known), &shards->now);
    for (int i = 0; i < shards->count; i++) {
        tl_mat4 matrix = tl_shard_matrix(shards->poses[i]);
        frame->nodes[frame->count.nodes++] =
            (tl_node){shards->names[i], root, matrix, matrix, true};
    }
    film_data->instances[film_data->pbr.instance_count++] =
        (tl_model_instance){&shards->now, &shards->before, tl_identity(), tl_identity(),
                            .shown_nodes = is_broken ? shards->model.node_count : 0};
}

/* Hides the nodes after the point where the inspector has stopped the traversal. The frame's nodes
 * are in the order of the instances, and each instance except the set has one extra root node. */
static void limit_to_traversal(const tl_params *params, tl_film_data *film_data,
                               const tl_frame *frame, int first) {
    int left = tl_count_drawn_nodes(params, frame) - first;
    for (int i = 0; i < film_data->pbr.instance_count; i++) {
        tl_model_instance *instance = &film_data->instances[i];
        left -= instance->pose != &film_data->set.now;
        instance->shown_nodes = (int)tl_clamp(left, 0, instance->shown_nodes);
        left -= instance->pose->model->node_count;
    }
}

void tl_film_add_instances(const tl_params *params, tl_shutter_times time, tl_frame *frame) {
    tl_film_data *film_data = params->data;
    const tl_film *film = film_data->film;
    int first = frame->count.nodes;
    film_data->pbr.instances = film_data->instances;
    for (int i = 0; i < film->actor_count; i++)
        add_actor(film_data, i, time, frame);
    if (film->set)
        add_set(film_data, time, frame);
    if (film_data->shards.glass)
        add_glass(params, time, frame);
    limit_to_traversal(params, film_data, frame, first);
    if (tl_has(params, "show", "skeleton"))
        tl_add_skeleton(frame);
}

bool tl_film_simulate_glass(const tl_params *params, int max_steps) {
    const tl_film_data *film_data = params->data;
    return !film_data || !film_data->shards.glass ||
           tl_glass_advance(film_data->shards.glass, film_data->shards.wanted, max_steps);
}
