/* Animates the model: plays and cross-fades its clips, and adds its nodes, skeleton and read-outs
 * to the frame. */
#include "scenes/model/model_data.h"

#include "base/angle.h"
#include "scenes/rig.h"

static tl_play play_of(const tl_params *params, const char *name, double time) {
    const tl_model *model = &((const tl_model_data *)params->data)->model;
    const tl_value *value = tl_get(params, name);
    int clip = 0;
    tl_error ignored;
    if (value->is_none || !tl_model_find_clip(model, value->text, &clip, &ignored))
        clip = model->clip_count > 0 ? 0 : -1;
    double duration = clip < 0 ? 0 : model->clips[clip].duration_s;
    return (tl_play){clip, duration > 0 ? tl_mod(time, duration) : 0, .holds = true};
}

/* Returns the blend of clips at `earlier` seconds before `time`. Stepping back does not wrap
 * round the start of a clip, because the jump at the end of a loop should not cause motion blur. */
static tl_blend blend_at(const tl_params *params, double time, double earlier) {
    tl_blend blend = {play_of(params, "clip", time), .share = 1};
    blend.play.seconds -= earlier;
    if (tl_get(params, "from-clip")->is_none)
        return blend;
    blend.from = play_of(params, "from-clip", time);
    blend.from.seconds -= earlier;
    double elapsed = time - earlier - tl_number(params, "fade-start");
    double duration = tl_number(params, "fade");
    double t = duration > 0 ? tl_clamp(elapsed / duration, 0, 1) : elapsed >= 0;
    blend.share = t * t * (3 - 2 * t);
    return blend;
}

static void apply_blend(tl_pose *pose, tl_blend blend) {
    tl_pose_play(pose, blend.share < 1 ? blend.from : blend.play);
    if (blend.share > 0 && blend.share < 1)
        tl_pose_fade(pose, blend.play, blend.share);
    tl_pose_finish(pose);
}

void tl_model_animate(const tl_params *params, tl_frame *frame) {
    tl_model_data *model_data = params->data;
    const tl_model *model = &model_data->model;
    model_data->blend = blend_at(params, frame->time, 0);
    apply_blend(&model_data->pose, model_data->blend);
    if (tl_pbr_needs_motion(&model_data->pbr))
        apply_blend(&model_data->pose_before,
                    blend_at(params, frame->time, tl_number(params, "shutter")));
    tl_add_posed_nodes(frame, &model_data->pose, NULL, NULL);
    if (tl_has(params, "show", "skeleton"))
        tl_add_skeleton(frame);

    const tl_node *node = tl_find_node(frame, tl_get(params, "node")->text);
    int selected = node ? (int)(node - frame->nodes) : -1;
    model_data->instances[0] = (tl_model_instance){
        .pose = &model_data->pose,
        .pose_before = &model_data->pose_before,
        .world = tl_identity(),
        .world_before = tl_identity(),
        .shown_nodes = tl_count_drawn_nodes(params, frame),
        .shows_weights = tl_has(params, "show", "weights"),
        .weights_joint = node && node->is_joint ? selected : -1,
    };
    int clip = model_data->blend.play.clip;
    tl_set_readout(frame, "triangle_count", model->triangle_count);
    tl_set_readout(frame, "clip_duration_s", clip < 0 ? NAN : model->clips[clip].duration_s);
}

static bool is_same(tl_play a, tl_play b) {
    return a.clip == b.clip && a.seconds == b.seconds;
}

void tl_model_add_readouts(const tl_params *params, tl_frame *frame) {
    tl_model_data *model_data = params->data;
    if (!model_data)
        return;
    tl_blend now = model_data->blend;
    tl_blend then = model_data->measured.blend;
    if (!model_data->measured.is_known || now.share != then.share ||
        !is_same(now.play, then.play) || !is_same(now.from, then.from))
        model_data->measured.bounds = tl_posed_bounds(&model_data->pose);
    model_data->measured.is_known = true;
    model_data->measured.blend = now;
    tl_set_vector_readout(frame, "bounds_min", model_data->measured.bounds.min);
    tl_set_vector_readout(frame, "bounds_max", model_data->measured.bounds.max);
}
