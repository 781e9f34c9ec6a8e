/* Keyframe animation: samples a clip at a time to get each node's local transform, and cross-fades
 * clips. It follows appendix C of the glTF specification. */
#include "formats/pose.h"

#include "base/angle.h"
#include "formats/model/vertex.h"

/* A time, given as the key before it and the fraction of the way to the next key. `span_s` is the
 * time between the two keys. `fraction` is 0 exactly at a key, before the first key and after the
 * last key. */
typedef struct {
    size_t key;
    double fraction, span_s;
} key_interval;

static key_interval find_interval(const tl_channel *channel, double seconds) {
    const float *times = channel->times;
    size_t low = 0;
    size_t high = (size_t)channel->key_count - 1;
    bool is_between = seconds >= times[0] && seconds < times[high];
    if (!is_between)
        return (key_interval){.key = seconds < times[0] ? 0 : high};
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(times[middle] <= seconds ? &low : &high) = middle;
    }
    double span_s = (double)times[high] - times[low];
    return (key_interval){low, channel->kind == TL_KEYS_STEP ? 0 : (seconds - times[low]) / span_s,
                          span_s};
}

static double component(const tl_channel *channel, key_interval at, int index) {
    size_t width = (size_t)channel->width;
    double t = at.fraction;
    if (channel->kind != TL_KEYS_CUBIC) {
        const float *value = channel->values + at.key * width + index;
        return t == 0 ? value[0] : (1 - t) * value[0] + t * value[width];
    }
    /* Cubic Hermite interpolation. The array holds this key's value, its out-tangent, the next
     * key's in-tangent and the next key's value, in that order. */
    const float *value = channel->values + (3 * at.key + 1) * width + index;
    if (t == 0)
        return value[0];
    double eased = t * t * (3 - 2 * t);
    return (1 - eased) * value[0] + eased * value[3 * width] +
           at.span_s * t * (1 - t) * ((1 - t) * value[width] - t * value[2 * width]);
}

static tl_vec3 vector_at(const tl_channel *channel, key_interval at) {
    return (tl_vec3){component(channel, at, 0), component(channel, at, 1),
                     component(channel, at, 2)};
}

static tl_quat quat_at(const tl_channel *channel, key_interval at) {
    tl_vec3 v = vector_at(channel, at);
    return (tl_quat){v.x, v.y, v.z, component(channel, at, 3)};
}

static tl_quat weighted_sum(tl_quat a, double of_a, tl_quat b, double of_b) {
    return (tl_quat){of_a * a.x + of_b * b.x, of_a * a.y + of_b * b.y, of_a * a.z + of_b * b.z,
                     of_a * a.w + of_b * b.w};
}

/* Spherical linear interpolation (slerp), by the formula in the glTF specification. The result
 * differs from tl_slerp() when the keys are not exactly of unit length.
 *
 * Most joints rotate very little between keys. For rotations below 3.6° (a dot product above
 * 0.9995), the function uses normalised linear interpolation, which needs no trigonometry and is
 * within two microradians of slerp. */
static tl_quat slerp(tl_quat a, tl_quat b, double fraction) {
    if (a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w)
        return a;
    double dot = tl_quat_dot(a, b);
    double sign = dot < 0 ? -1 : 1;
    if (fabs(dot) >= 0.9995)
        return tl_quat_normalize(weighted_sum(a, 1 - fraction, b, sign * fraction));
    double angle = acos(fabs(dot));
    double sine = sin(angle);
    return weighted_sum(a, sin((1 - fraction) * angle) / sine, b,
                        sign * sin(fraction * angle) / sine);
}

static tl_quat rotation_at(const tl_channel *channel, key_interval at) {
    if (channel->kind == TL_KEYS_CUBIC) {
        tl_quat q = quat_at(channel, at);
        return tl_quat_dot(q, q) > 0 ? tl_quat_normalize(q) : (tl_quat){.w = 1};
    }
    tl_quat from = tl_as_rotation(quat_at(channel, (key_interval){.key = at.key}));
    if (at.fraction == 0)
        return from;
    tl_quat to = tl_as_rotation(quat_at(channel, (key_interval){.key = at.key + 1}));
    return slerp(from, to, at.fraction);
}

static void sample(const tl_model *model, tl_play play, tl_trs *nodes, float *weights) {
    for (int i = 0; i < model->node_count; i++)
        nodes[i] = model->nodes[i].rest;
    for (int i = 0; i < model->weight_count; i++)
        weights[i] = model->weights[i];
    if (play.clip < 0)
        return;
    const tl_clip *clip = &model->clips[play.clip];
    bool loops = !play.holds && clip->duration_s > 0;
    double seconds = loops ? tl_mod(play.seconds, clip->duration_s) : play.seconds;
    for (int i = 0; i < clip->channel_count; i++) {
        const tl_channel *channel = &clip->channels[i];
        key_interval at = find_interval(channel, seconds);
        if (channel->target == TL_MOVES_TRANSLATION)
            nodes[channel->node].translation = vector_at(channel, at);
        else if (channel->target == TL_MOVES_ROTATION)
            nodes[channel->node].rotation = rotation_at(channel, at);
        else if (channel->target == TL_MOVES_SCALE)
            nodes[channel->node].scale = vector_at(channel, at);
        else
            for (int k = 0; k < channel->width; k++)
                weights[model->nodes[channel->node].first_weight + k] =
                    (float)component(channel, at, k);
    }
}

void tl_pose_play(tl_pose *pose, tl_play play) {
    sample(pose->model, play, pose->nodes, pose->weights);
}

static tl_vec3 lerp(tl_vec3 a, tl_vec3 b, double fraction) {
    return tl_add(tl_times(a, 1 - fraction), tl_times(b, fraction));
}

void tl_pose_fade(tl_pose *pose, tl_play play, double fraction) {
    sample(pose->model, play, pose->other_nodes, pose->other_weights);
    for (int i = 0; i < pose->model->node_count; i++) {
        tl_trs *node = &pose->nodes[i];
        const tl_trs *other = &pose->other_nodes[i];
        node->translation = lerp(node->translation, other->translation, fraction);
        node->rotation = slerp(node->rotation, other->rotation, fraction);
        node->scale = lerp(node->scale, other->scale, fraction);
    }
    for (int i = 0; i < pose->model->weight_count; i++)
        pose->weights[i] =
            (float)((1 - fraction) * pose->weights[i] + fraction * pose->other_weights[i]);
}
