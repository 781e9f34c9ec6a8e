/* Getting a film ready: room for its poses, its actors' schedules, and its glass. */
#include "scenes/film/film.h"

#include "formats/model/vertex.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BLOW_S 0.02 /* over which the velocity of the blow is taken */
#define FASTEST_BLOW 49.0

/* Whether a node of the set would have the name of another in the frame. */
static bool clashes(const tl_film *film, const char *name) {
    bool does = strchr(name, '/') || !strcmp(name, "camera") || !strcmp(name, "glass");
    for (int i = 0; i < film->actor_count; i++)
        does = does || !strcmp(name, film->actors[i].name);
    return does;
}

/* The set's nodes keep their names where they can, and an actor's start with its own. */
static bool prepare_player(const tl_film *film, const tl_model *model, const char *prefix,
                           tl_player *player) {
    size_t pose_size = tl_pose_size(model);
    size_t size = 2 * pose_size;
    for (int i = 0; i < model->node_count; i++)
        size += sizeof(char *) + strlen(prefix) + strlen(model->nodes[i].name) + 2;
    char *room = player->room = malloc(size);
    if (!room)
        return false;
    player->now = tl_pose_in(model, room);
    player->before = tl_pose_in(model, room + pose_size);
    player->names = (const char **)(room + 2 * pose_size);
    char *text = (char *)(player->names + model->node_count);
    for (int i = 0; i < model->node_count; i++) {
        const char *own = model->nodes[i].name;
        player->names[i] = strcmp(prefix, "set") != 0 || clashes(film, own) ? text : own;
        text += snprintf(text, (size_t)(room + size - text), "%s/%s", prefix, own) + 1;
    }
    tl_pose_play(&player->now, (tl_play){.clip = -1});
    tl_pose_finish(&player->now);
    return true;
}

static bool prepare_set(tl_production *production) {
    const tl_model *set = production->film->set;
    size_t size = (size_t)set->material_count * sizeof *set->materials;
    production->set_materials = malloc(size);
    if (!production->set_materials ||
        !prepare_player(production->film, set, "set", &production->set))
        return false;
    memcpy(production->set_materials, set->materials, size);
    production->set_bounds = tl_posed_bounds(&production->set.now);
    return true;
}

/* Its feet are the lowest joint on either side. */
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

static void schedule_all(tl_production *production) {
    const tl_film *film = production->film;
    for (int i = 0; i < film->actor_count; i++)
        tl_schedule_actor(production, i);
    for (int i = 0; i < film->prop_count; i++) {
        const tl_prop *prop = &film->props[i];
        tl_pose *pose = &production->actors[prop->actor].now;
        tl_mat4 stand = tl_pose_actor(production, prop->actor, prop->from, pose);
        tl_mat4 joint = tl_mul(stand, pose->world[prop->joint]);
        production->grips[i] = tl_inverse(&joint);
    }
}

static tl_vec3 striking_point(tl_production *production, double time) {
    const tl_film_glass *glass = &production->film->glass;
    tl_pose *pose = &production->actors[glass->actor].now;
    tl_mat4 stand = tl_pose_actor(production, glass->actor, time, pose);
    return tl_transform_point(&stand, glass->joint < 0 ? tl_middle_of(pose)
                                                       : tl_column(&pose->world[glass->joint], 3));
}

static void aim_blow(tl_production *production, tl_glass_def *def) {
    const tl_film_glass *glass = &production->film->glass;
    def->impact.mass = glass->mass;
    def->impact.radius = glass->reach;
    def->impact.position = glass->pane.centre;
    def->impact.velocity = (tl_vec3){5 * sin(glass->pane.yaw), 0, 5 * cos(glass->pane.yaw)};
    if (glass->actor < 0)
        return;
    def->impact.position = striking_point(production, glass->breaks);
    tl_vec3 way = tl_sub(def->impact.position, striking_point(production, glass->breaks - BLOW_S));
    def->impact.velocity = tl_times(way, 1 / fmax(BLOW_S, tl_length(way) / FASTEST_BLOW));
}

/* An actor that goes on to fall loses the momentum that the shards gain. Any other keeps to its
 * acts, or its feet would slide. */
static void recoil(tl_production *production, const tl_glass_def *def) {
    const tl_film_glass *glass = &production->film->glass;
    const tl_actor *actor = &production->film->actors[glass->actor];
    tl_schedule *schedule = &production->schedules[glass->actor];
    int act = 0;
    for (double end = schedule->seconds[0]; act + 1 < actor->act_count && end <= glass->breaks;)
        end += schedule->seconds[++act];
    act += !actor->acts[act].falls && act + 1 < actor->act_count;
    while (actor->acts[act].falls && act + 1 < actor->act_count && actor->acts[act + 1].falls)
        act++;
    schedule->last_recoiling_act = actor->acts[act].falls ? act : -1;
    schedule->recoil =
        tl_sub(tl_glass_impactor_velocity(production->shards.glass), def->impact.velocity);
    schedule_all(production);
}

static tl_glass_box glass_box(const tl_film_box *box) {
    return (tl_glass_box){box->centre, box->size, tl_quat_about((tl_vec3){0, 1, 0}, box->yaw)};
}

static bool break_glass(tl_production *production, tl_error *error) {
    const tl_film_glass *glass = &production->film->glass;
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
    def.ground_context = &production->ground;
    def.gravity = TL_MARS_GRAVITY;
    aim_blow(production, &def);
    if (!tl_shards_create(&production->shards, &def, error))
        return tl_fail_in(error, "\"glass\"");
    if (glass->actor >= 0)
        recoil(production, &def);
    return true;
}

static bool prepare(tl_production *production, tl_error *error) {
    const tl_film *film = production->film;
    production->ground.level = film->ground.level;
    if (film->set && !prepare_set(production))
        return tl_fail(error, "out of memory.");
    for (int i = 0; i < film->actor_count; i++) {
        const tl_actor *actor = &film->actors[i];
        if (!prepare_player(film, actor->model, actor->name, &production->actors[i]))
            return tl_fail(error, "out of memory.");
        measure_actor(&production->actors[i].now, &production->schedules[i]);
    }
    schedule_all(production);
    return isinf(film->glass.breaks) || break_glass(production, error);
}

void *tl_production_read(const uint8_t *bundle, size_t size, tl_error *error) {
    tl_production *production = calloc(1, sizeof *production);
    if (!production) {
        tl_fail(error, "out of memory.");
        return NULL;
    }
    production->film = tl_read_film(bundle, size, error);
    if (production->film && prepare(production, error))
        return production;
    tl_production_free(production);
    return NULL;
}

void tl_production_free(void *data) {
    tl_production *production = data;
    tl_shards_free(&production->shards);
    for (int i = 0; i < TL_FILM_MAX_ACTORS; i++)
        free(production->actors[i].room);
    free(production->set.room);
    free(production->set_materials);
    tl_film_free(production->film);
    free(production);
}

int tl_production_node_count(const tl_production *production) {
    const tl_film *film = production->film;
    int count = (film->set ? film->set->node_count : 0) + 1 + production->shards.count;
    for (int i = 0; i < film->actor_count; i++)
        count += 1 + film->actors[i].model->node_count;
    return count;
}

void tl_production_settle(const tl_params *params) {
    tl_production *production = params->data;
    if (!tl_lay_ground(params, production->film, &production->ground))
        return;
    schedule_all(production);
    if (production->shards.glass)
        tl_glass_restart(production->shards.glass);
}
