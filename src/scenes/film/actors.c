/* Computes an actor's position and pose at any time. An actor performs a sequence of acts, and
 * each act starts where the previous act ended. */
#include "scenes/film/film.h"

#include "base/angle.h"

#define LONGEST_FALL_S 120.0
#define FALL_SEARCH_STEP_S 0.05

typedef struct {
    int act;
    double start; /* the time at which the act starts */
    tl_vec3 place;
    double yaw;
} act_start;

static tl_vec3 turned_by(double yaw, tl_vec3 v) {
    tl_mat4 turn = tl_rotation_y(yaw);
    return tl_transform_direction(&turn, v);
}

/* Returns where the actor is after some seconds of an act. */
static act_start moved_on(const tl_film_data *film_data, int actor, act_start from,
                          double seconds) {
    const tl_act *act = &film_data->film->actors[actor].acts[from.act];
    const tl_schedule *schedule = &film_data->schedules[actor];
    double turn = act->seconds > 0 ? act->turn * seconds / act->seconds : 0;
    /* A turning actor moves along an arc, whose chord points halfway between the headings at its
     * ends. */
    double chord = act->speed * seconds * (turn == 0 ? 1 : sin(turn / 2) / (turn / 2));
    tl_vec3 displacement =
        tl_add(turned_by(turn / 2, (tl_vec3){0, 0, chord}), tl_times(act->velocity, seconds));
    displacement.y -= act->falls ? TL_MARS_GRAVITY * seconds * seconds / 2 : 0;
    from.place = tl_add(from.place, turned_by(from.yaw, displacement));
    from.yaw += turn;
    double recoiling = from.start + seconds - fmax(from.start, film_data->film->glass.breaks);
    tl_vec3 recoil = schedule->recoil;
    /* Only a falling actor recoils vertically, because the others must stay on the floor. */
    recoil.y = act->falls ? recoil.y : 0;
    if (from.act <= schedule->last_recoiling_act && recoiling > 0)
        from.place = tl_add(from.place, tl_times(recoil, recoiling));
    return from;
}

static act_start next_act_start(const tl_film_data *film_data, int actor, act_start from) {
    const tl_act *act = &film_data->film->actors[actor].acts[from.act];
    double seconds = film_data->schedules[actor].seconds[from.act];
    act_start end = moved_on(film_data, actor, from, seconds);
    return (act_start){from.act + 1, from.start + seconds,
                       tl_add(end.place, turned_by(end.yaw, act->travel)), end.yaw + act->turned};
}

static bool is_above_ground(const tl_film_data *film_data, int actor, act_start from,
                            double seconds) {
    tl_vec3 place = moved_on(film_data, actor, from, seconds).place;
    return place.y - film_data->film->actors[actor].acts[from.act].clearance >
           tl_ground_height(&film_data->ground, place.x, place.z);
}

/* Finds the landing by stepping forward in time and then bisecting. */
static double fall_seconds(const tl_film_data *film_data, int actor, act_start from) {
    double late = FALL_SEARCH_STEP_S;
    while (late < LONGEST_FALL_S && is_above_ground(film_data, actor, from, late))
        late += FALL_SEARCH_STEP_S;
    double early = late - FALL_SEARCH_STEP_S;
    for (int i = 0; i < 30; i++)
        *(is_above_ground(film_data, actor, from, (early + late) / 2) ? &early : &late) =
            (early + late) / 2;
    return early;
}

void tl_schedule_actor(tl_film_data *film_data, int actor) {
    const tl_actor *script = &film_data->film->actors[actor];
    for (act_start at = {0, 0, script->place, script->yaw}; at.act < script->act_count;
         at = next_act_start(film_data, actor, at)) {
        const tl_act *act = &script->acts[at.act];
        film_data->schedules[actor].seconds[at.act] =
            fmin(act->seconds, act->falls ? fall_seconds(film_data, actor, at) : INFINITY);
    }
}

/* Returns the animation clip of an act, and the time within the clip. If the act ends when its
 * clip ends, the clip must not loop, because a rounding error could then show the clip's first
 * frame. */
static tl_play play_of(const tl_actor *actor, int index, double seconds) {
    const tl_act *act = &actor->acts[index];
    bool loops =
        index + 1 == actor->act_count || act->speed != 0 ||
        act->from + act->seconds * act->rate > actor->model->clips[act->clip].duration_s + 1e-3;
    return (tl_play){act->clip, act->from + seconds * act->rate, act->holds || !loops};
}

tl_mat4 tl_pose_actor(const tl_film_data *film_data, int actor, double time, tl_pose *pose) {
    const tl_actor *script = &film_data->film->actors[actor];
    const double *seconds = film_data->schedules[actor].seconds;
    act_start at = {0, 0, script->place, script->yaw};
    while (at.act + 1 < script->act_count && time >= at.start + seconds[at.act])
        at = next_act_start(film_data, actor, at);
    const tl_act *act = &script->acts[at.act];
    double since = act->falls ? tl_clamp(time - at.start, 0, seconds[at.act]) : time - at.start;
    if (at.act > 0 && since < act->fade) {
        double t = since / act->fade;
        tl_pose_play(pose, play_of(script, at.act - 1, seconds[at.act - 1] + since));
        tl_pose_fade(pose, play_of(script, at.act, since), t * t * (3 - 2 * t));
    } else {
        tl_pose_play(pose, play_of(script, at.act, since));
    }
    tl_pose_finish(pose);
    at = moved_on(film_data, actor, at, since);
    return tl_compose(at.place, tl_rotation_y(at.yaw), 1);
}

tl_vec3 tl_mean_joint_position(const tl_pose *pose) {
    const tl_model *model = pose->model;
    tl_vec3 sum = {0};
    int count = 0;
    for (int i = 0; i < model->node_count; i++) {
        if (model->joint_count > 0 && !model->nodes[i].is_joint)
            continue;
        sum = tl_add(sum, tl_column(&pose->world[i], 3));
        count++;
    }
    return tl_times(sum, 1 / fmax(count, 1));
}
