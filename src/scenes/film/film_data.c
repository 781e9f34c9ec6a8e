/* Prepares a film for playing: allocates its poses, schedules its actors, and sets up the glass
 * simulation. */
#include "scenes/film/film.h"

#include "formats/model/vertex.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define IMPACT_INTERVAL_S 0.02 /* The impact velocity is measured over this interval. */
#define MAX_IMPACT_SPEED 49.0

/* Returns true if a node of the set could have the same name as another node of the frame. Any name
 * with a slash could, because the nodes of actors and shards have such names. */
static bool clashes(const tl_film *film, const char *name) {
    bool does = strchr(name, '/') || !strcmp(name, "camera") || !strcmp(name, "glass");
    for (int i = 0; i < film->actor_count; i++)
        does = does || !strcmp(name, film->actors[i].name);
    return does;
}

/* Allocates a model's poses and node names. An actor's nodes are prefixed with the actor's name.
 * The set's nodes are prefixed only if their names would clash. */
static bool prepare_poses(const tl_film *film, const tl_model *model, const char *prefix,
                          tl_film_poses *posed) {
    size_t pose_size = tl_pose_size(model);
    size_t size = 2 * pose_size;
    for (int i = 0; i < model->node_count; i++)
        size += sizeof(char *) + strlen(prefix) + strlen(model->nodes[i].name) + 2;
    char *memory = posed->memory = malloc(size);
    if (!memory)
        return false;
    posed->now = tl_pose_in(model, memory);
    posed->before = tl_pose_in(model, memory + pose_size);
    posed->names = (const char **)(memory + 2 * pose_size);
    char *text = (char *)(posed->names + model->node_count);
    for (int i = 0; i < model->node_count; i++) {
        const char *own = model->nodes[i].name;
        posed->names[i] = strcmp(prefix, "set") != 0 || clashes(film, own) ? text : own;
        text += snprintf(text, (size_t)(memory + size - text), "%s/%s", prefix, own) + 1;
    }
    tl_pose_play(&posed->now, (tl_play){.clip = -1});
    tl_pose_finish(&posed->now);
    return true;
}

static bool prepare_set(tl_film_data *film_data) {
    const tl_model *set = film_data->film->set;
    size_t size = (size_t)set->material_count * sizeof *set->materials;
    film_data->set_materials = malloc(size);
    if (!film_data->set_materials || !prepare_poses(film_data->film, set, "set", &film_data->set))
        return false;
    memcpy(film_data->set_materials, set->materials, size);
    film_data->set_bounds = tl_posed_bounds(&film_data->set.now);
    return true;
}

/* Finds an actor's height and feet. The feet are the lowest joint on each side. */
static void measure_actor(const tl_pose *rest, tl_schedule *schedule) {
    tl_model_bounds bounds = tl_posed_bounds(rest);
    *schedule = (tl_schedule){
        .last_recoiling_act = -1, .feet = {-1, -1}, .height = bounds.max.y - bounds.min.y};
    for (int i = 0; i < rest->model->node_count; i++) {
        tl_vec3 place = tl_column(&rest->world[i], 3);
        int *foot = &schedule->feet[place.x > 0];
        if (rest->model->nodes[i].is_joint && fabs(place.x) > schedule->height / 100 &&
            (*foot < 0 || place.y < tl_column(&rest->world[*foot], 3).y))
            *foot = i;
    }
}

static void schedule_all(tl_film_data *film_data) {
    const tl_film *film = film_data->film;
    for (int i = 0; i < film->actor_count; i++)
        tl_schedule_actor(film_data, i);
    for (int i = 0; i < film->prop_count; i++) {
        const tl_prop *prop = &film->props[i];
        tl_pose *pose = &film_data->actors[prop->actor].now;
        tl_mat4 stand = tl_pose_actor(film_data, prop->actor, prop->from, pose);
        tl_mat4 joint = tl_mul(stand, pose->world[prop->joint]);
        film_data->grips[i] = tl_inverse(&joint);
    }
}

static tl_vec3 impact_point(tl_film_data *film_data, double time) {
    const tl_film_glass *glass = &film_data->film->glass;
    tl_pose *pose = &film_data->actors[glass->actor].now;
    tl_mat4 stand = tl_pose_actor(film_data, glass->actor, time, pose);
    return tl_transform_point(&stand, glass->joint < 0 ? tl_mean_joint_position(pose)
                                                       : tl_column(&pose->world[glass->joint], 3));
}

static void describe_impact(tl_film_data *film_data, tl_glass_def *def) {
    const tl_film_glass *glass = &film_data->film->glass;
    def->impact.mass = glass->mass;
    def->impact.radius = glass->reach;
    def->impact.position = glass->pane.centre;
    def->impact.velocity = (tl_vec3){5 * sin(glass->pane.yaw), 0, 5 * cos(glass->pane.yaw)};
    if (glass->actor < 0)
        return;
    def->impact.position = impact_point(film_data, glass->breaks);
    tl_vec3 displacement =
        tl_sub(def->impact.position, impact_point(film_data, glass->breaks - IMPACT_INTERVAL_S));
    def->impact.velocity = tl_times(
        displacement, 1 / fmax(IMPACT_INTERVAL_S, tl_length(displacement) / MAX_IMPACT_SPEED));
}

/* An actor who falls after the impact loses the momentum that the shards gain. Any other actor
 * keeps its scripted speed, because its feet would otherwise slide. */
static void recoil(tl_film_data *film_data, const tl_glass_def *def) {
    const tl_film_glass *glass = &film_data->film->glass;
    const tl_actor *actor = &film_data->film->actors[glass->actor];
    tl_schedule *schedule = &film_data->schedules[glass->actor];
    int act = 0;
    for (double end = schedule->seconds[0]; act + 1 < actor->act_count && end <= glass->breaks;)
        end += schedule->seconds[++act];
    act += !actor->acts[act].falls && act + 1 < actor->act_count;
    while (actor->acts[act].falls && act + 1 < actor->act_count && actor->acts[act + 1].falls)
        act++;
    schedule->last_recoiling_act = actor->acts[act].falls ? act : -1;
    schedule->recoil =
        tl_sub(tl_glass_impactor_velocity(film_data->shards.glass), def->impact.velocity);
    schedule_all(film_data);
}

static tl_glass_box glass_box(const tl_film_box *box) {
    return (tl_glass_box){box->centre, box->size, tl_quat_about((tl_vec3){0, 1, 0}, box->yaw)};
}

static bool break_glass(tl_film_data *film_data, tl_error *error) {
    const tl_film_glass *glass = &film_data->film->glass;
    tl_glass_box boxes[TL_FILM_MAX_OBSTACLES];
    for (int i = 0; i < glass->obstacle_count; i++)
        boxes[i] = glass_box(&glass->obstacles[i]);
    tl_glass_def def = tl_glass_defaults();
    def.pane = glass_box(&glass->pane);
    def.pane.size.z = glass->thickness;
    def.shard_count = glass->shard_count;
    def.seed = (uint32_t)glass->seed;
    def.boxes = boxes;
    def.box_count = glass->obstacle_count;
    def.ground = tl_ground_height;
    def.ground_context = &film_data->ground;
    def.gravity = TL_MARS_GRAVITY;
    describe_impact(film_data, &def);
    if (!tl_shards_create(&film_data->shards, &def, error))
        return tl_fail_in(error, "\"glass\"");
    if (glass->actor >= 0)
        recoil(film_data, &def);
    return true;
}

static bool prepare(tl_film_data *film_data, tl_error *error) {
    const tl_film *film = film_data->film;
    film_data->ground.level = film->ground.level;
    if (film->set && !prepare_set(film_data))
        return tl_fail(error, "out of memory.");
    for (int i = 0; i < film->actor_count; i++) {
        const tl_actor *actor = &film->actors[i];
        if (!prepare_poses(film, actor->model, actor->name, &film_data->actors[i]))
            return tl_fail(error, "out of memory.");
        measure_actor(&film_data->actors[i].now, &film_data->schedules[i]);
    }
    schedule_all(film_data);
    return isinf(film->glass.breaks) || break_glass(film_data, error);
}

void *tl_film_data_read(const uint8_t *bundle, size_t size, tl_error *error) {
    tl_film_data *film_data = calloc(1, sizeof *film_data);
    if (!film_data) {
        tl_fail(error, "out of memory.");
        return NULL;
    }
    film_data->film = tl_read_film(bundle, size, error);
    if (film_data->film && prepare(film_data, error))
        return film_data;
    tl_film_data_free(film_data);
    return NULL;
}

void tl_film_data_free(void *data) {
    tl_film_data *film_data = data;
    tl_shards_free(&film_data->shards);
    for (int i = 0; i < TL_FILM_MAX_ACTORS; i++)
        free(film_data->actors[i].memory);
    free(film_data->set.memory);
    free(film_data->set_materials);
    tl_film_free(film_data->film);
    free(film_data);
}

int tl_film_data_node_count(const tl_film_data *film_data) {
    const tl_film *film = film_data->film;
    int count = (film->set ? film->set->node_count : 0) + 1 + film_data->shards.count;
    for (int i = 0; i < film->actor_count; i++)
        count += 1 + film->actors[i].model->node_count;
    return count;
}

void tl_film_update_ground(const tl_params *params) {
    tl_film_data *film_data = params->data;
    if (!tl_set_up_ground(params, film_data->film, &film_data->ground))
        return;
    schedule_all(film_data);
    if (film_data->shards.glass)
        tl_glass_restart(film_data->shards.glass);
}
