/* Where an actor is at any time, and in what pose. Each act starts where the last one ended. */
#include "scenes/film/film.h"

#include "base/angle.h"

#define LONGEST_FALL_S 120.0
#define FALL_STRIDE_S 0.05

typedef struct {
    int act;
    double start; /* of that */
    tl_vec3 place;
    double yaw;
} mark;

static tl_vec3 turned_by(double yaw, tl_vec3 v) {
    tl_mat4 turn = tl_rotation_y(yaw);
    return tl_transform_direction(&turn, v);
}

/* After so many seconds of the act that starts at a mark. */
static mark carried(const tl_production *production, int actor, mark from, double seconds) {
    const tl_act *act = &production->film->actors[actor].acts[from.act];
    const tl_schedule *schedule = &production->schedules[actor];
    double turn = act->seconds > 0 ? act->turn * seconds / act->seconds : 0;
    /* The chord of an arc points halfway between its ends' headings. */
    double chord = act->speed * seconds * (turn == 0 ? 1 : sin(turn / 2) / (turn / 2));
    tl_vec3 way =
        tl_add(turned_by(turn / 2, (tl_vec3){0, 0, chord}), tl_times(act->velocity, seconds));
    way.y -= act->falls ? TL_MARS_GRAVITY * seconds * seconds / 2 : 0;
    from.place = tl_add(from.place, turned_by(from.yaw, way));
    from.yaw += turn;
    double recoiling = from.start + seconds - fmax(from.start, production->film->glass.breaks);
    tl_vec3 recoil = schedule->recoil;
    recoil.y = act->falls ? recoil.y : 0; /* any other act has a floor to keep to */
    if (from.act <= schedule->last_recoiling_act && recoiling > 0)
        from.place = tl_add(from.place, tl_times(recoil, recoiling));
    return from;
}

static mark next_mark(const tl_production *production, int actor, mark from) {
    const tl_act *act = &production->film->actors[actor].acts[from.act];
    double seconds = production->schedules[actor].seconds[from.act];
    mark end = carried(production, actor, from, seconds);
    return (mark){from.act + 1, from.start + seconds,
                  tl_add(end.place, turned_by(end.yaw, act->travel)), end.yaw + act->turned};
}

static bool is_aloft(const tl_production *production, int actor, mark from, double seconds) {
    tl_vec3 place = carried(production, actor, from, seconds).place;
    return place.y - production->film->actors[actor].acts[from.act].clearance >
           tl_ground_height(&production->ground, place.x, place.z);
}

static double fall_seconds(const tl_production *production, int actor, mark from) {
    double late = FALL_STRIDE_S;
    while (late < LONGEST_FALL_S && is_aloft(production, actor, from, late))
        late += FALL_STRIDE_S;
    double early = late - FALL_STRIDE_S;
    for (int i = 0; i < 30; i++)
        *(is_aloft(production, actor, from, (early + late) / 2) ? &early : &late) =
            (early + late) / 2;
    return early;
}

void tl_schedule_actor(tl_production *production, int actor) {
    const tl_actor *script = &production->film->actors[actor];
    for (mark at = {0, 0, script->place, script->yaw}; at.act < script->act_count;
         at = next_mark(production, actor, at)) {
        const tl_act *act = &script->acts[at.act];
        production->schedules[actor].seconds[at.act] =
            fmin(act->seconds, act->falls ? fall_seconds(production, actor, at) : INFINITY);
    }
}

/* An act that ends with its clip must not show the clip's first frame through rounding. */
static tl_play play_of(const tl_actor *actor, int index, double seconds) {
    const tl_act *act = &actor->acts[index];
    bool goes_round =
        index + 1 == actor->act_count || act->speed != 0 ||
        act->from + act->seconds * act->rate > actor->model->clips[act->clip].duration_s + 1e-3;
    return (tl_play){act->clip, act->from + seconds * act->rate, act->holds || !goes_round};
}

tl_mat4 tl_pose_actor(const tl_production *production, int actor, double time, tl_pose *pose) {
    const tl_actor *script = &production->film->actors[actor];
    const double *seconds = production->schedules[actor].seconds;
    mark at = {0, 0, script->place, script->yaw};
    while (at.act + 1 < script->act_count && time >= at.start + seconds[at.act])
        at = next_mark(production, actor, at);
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
    at = carried(production, actor, at, since);
    return tl_compose(at.place, tl_rotation_y(at.yaw), 1);
}

tl_vec3 tl_middle_of(const tl_pose *pose) {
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
