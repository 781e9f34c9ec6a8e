/* Reads glTF animations into clips. */
#include "formats/model/gltf.h"

static const float *read_times(tl_gltf *g, tl_gltf_accessor *input) {
    const float *times = tl_gltf_floats(g, input);
    if (!times || !tl_charge_budget(g->b, (uint64_t)input->count))
        return NULL;
    for (int i = 1; i < input->count; i++) {
        if (times[i] < times[i - 1]) {
            TL_GLTF_MALFORMED(g, input->json, "key %d is at %g s, before the key at %g s.", i,
                              times[i], times[i - 1]);
            return NULL;
        }
    }
    return times;
}

static bool read_keys(tl_gltf *g, const tl_json_value *sampler, tl_channel *channel) {
    static const char *const kinds[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
    channel->kind = (tl_key_kind)tl_gltf_word(g, tl_json_member(sampler, "interpolation"), kinds);
    int element_width = channel->target == TL_MOVES_WEIGHTS ? 1 : channel->width;
    tl_gltf_accessor *input = tl_gltf_accessor_at(g, tl_gltf_require(g, sampler, "input"), 1, 0);
    tl_gltf_accessor *output =
        tl_gltf_accessor_at(g, tl_gltf_require(g, sampler, "output"), element_width, 0);
    if (!input || !output)
        return false;
    long long needed = (long long)input->count * (channel->kind == TL_KEYS_CUBIC ? 3 : 1) *
                       (channel->width / element_width);
    if (output->count != needed)
        return TL_GLTF_MALFORMED(g, sampler, "its %d keys need %lld values, but its output has %d.",
                                 input->count, needed, output->count);
    channel->key_count = input->count;
    channel->times = read_times(g, input);
    channel->values = tl_gltf_floats(g, output);
    return channel->times && channel->values;
}

/* Reads one animation channel. Returns false after an error, and also if the channel animates
 * nothing in this model. */
static bool read_channel(tl_gltf *g, const tl_json_value *json, const tl_gltf_list *samplers,
                         tl_channel *channel) {
    static const char *const paths[] = {"translation", "rotation", "scale", "weights", NULL};
    tl_model *model = &g->b->model;
    tl_gltf_require(g, json, "target");
    const tl_json_value *target = tl_gltf_object(g, json, "target");
    int sampler = tl_gltf_index(g, tl_gltf_require(g, json, "sampler"), samplers);
    int index = tl_gltf_index(g, tl_json_member(target, "node"), &g->lists.nodes);
    if (sampler < 0 || index < 0)
        return false;
    channel->node = g->node_indices[index];
    channel->target = (tl_channel_target)tl_gltf_word(g, tl_gltf_require(g, target, "path"), paths);
    tl_model_node *node = &model->nodes[channel->node];
    if (channel->target == TL_MOVES_WEIGHTS) {
        channel->width = node->mesh < 0 ? 0 : model->meshes[node->mesh].target_count;
    } else {
        channel->width = channel->target == TL_MOVES_ROTATION ? 4 : 3;
        /* glTF forbids a matrix on an animated node, but some converters write one anyway. The
         * matrix is dropped, so that the animation can take effect. */
        node->matrix = NULL;
    }
    return channel->width > 0 && tl_charge_budget(g->b, (uint64_t)channel->width) &&
           read_keys(g, samplers->items[sampler], channel);
}

static void read_clip(tl_gltf *g, const tl_json_value *json, tl_clip *clip) {
    tl_gltf_list samplers = tl_gltf_objects(g, json, "samplers");
    tl_gltf_list channels = tl_gltf_objects(g, json, "channels");
    clip->channels = tl_alloc_model(g->b, (size_t)channels.count, sizeof *clip->channels);
    for (int i = 0; !g->b->failed && i < channels.count; i++) {
        tl_channel *channel = &clip->channels[clip->channel_count];
        if (!read_channel(g, channels.items[i], &samplers, channel))
            continue;
        clip->duration_s = fmax(clip->duration_s, channel->times[channel->key_count - 1]);
        clip->channel_count++;
    }
}

bool tl_gltf_read_clips(tl_gltf *g) {
    tl_model *model = &g->b->model;
    const tl_gltf_list *list = &g->lists.animations;
    model->clip_count = list->count;
    model->clips = tl_alloc_model(g->b, (size_t)list->count, sizeof *model->clips);
    for (int i = 0; !g->b->failed && i < list->count; i++) {
        model->clips[i].name =
            tl_copy_name(g->b, tl_gltf_text(g, list->items[i], "name"), "clip", i);
        read_clip(g, list->items[i], &model->clips[i]);
    }
    return !g->b->failed;
}
