/* Reads a film's actors, their acts, and the props that they carry. */
#include "formats/film/reader.h"

#include "formats/model/vertex.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_NAME_BYTES = 60 };

static bool read_act(tl_film_reader *r, const tl_model *model, const tl_json_value *object,
                     tl_act *act) {
    const tl_json_value *clip = NULL;
    *act = (tl_act){.rate = 1, .seconds = NAN, .velocity = {NAN}};
    const tl_field fields[] = {
        {"clip", .text = &clip, .is_required = true, .mistaken = "animation"},
        {"from", &act->from, .maximum = 1e5, .mistaken = "start"},
        {"rate", &act->rate, .minimum = 0.01, .maximum = 100},
        {"for", &act->seconds, .minimum = 0.001, .maximum = 1e5, .mistaken = "duration"},
        {"holds", .flag = &act->holds, .mistaken = "loop"},
        {"speed", &act->speed, .minimum = -100, .maximum = 100},
        {"turn", .angle = &act->turn},
        {"travel", .vector = &act->travel},
        {"turned", .angle = &act->turned},
        {"fade", &act->fade, .maximum = 60, .mistaken = "blend"},
        {"falls", .vector = &act->velocity, .minimum = -100, .maximum = 100},
        {"clearance", &act->clearance},
    };
    if (!TL_READ_FIELDS(r, object, fields) || !tl_film_clip(r, model, clip, &act->clip))
        return false;
    act->falls = !isnan(act->velocity.x);
    act->velocity = act->falls ? act->velocity : (tl_vec3){0, 0, 0};
    if (isnan(act->seconds))
        act->seconds = act->falls
                           ? INFINITY
                           : fmax(model->clips[act->clip].duration_s - act->from, 0) / act->rate;
    return true;
}

static bool read_acts(tl_film_reader *r, const tl_json_value *list, tl_actor *actor) {
    if (!tl_check_list(list, TL_FILM_MAX_ACTS, r->error))
        return false;
    for (const tl_json_value *item = list ? list->first : NULL; item; item = item->next) {
        tl_act *act = &actor->acts[actor->act_count++];
        if (!read_act(r, actor->model, item, act))
            return false;
        if (act > actor->acts && act->fade > 0 &&
            (tl_length(act[-1].travel) > 0 || act[-1].turned != 0))
            return tl_fail(r->error,
                           "line %d: an act cannot fade from one with \"travel\" or "
                           "\"turned\", whose clip stands elsewhere. Remove \"fade\".",
                           item->line);
    }
    if (actor->act_count == 0)
        actor->acts[actor->act_count++] = (tl_act){.clip = -1};
    return true;
}

/* Reads a JSON object that maps material names to colours, and applies it to the actor's materials.
 * It sets the emissive colours if `glows` is true, and otherwise the base colours. */
static bool recolour(tl_film_reader *r, const tl_json_value *object, bool glows, tl_actor *actor) {
    if (object && object->type != TL_JSON_OBJECT)
        return tl_json_refuse(object, "materials and colours, as in {\"accent\": [1, 0, 0]}",
                              r->error);
    if (object && object->count > TL_FILM_MAX_COLOURS)
        return tl_fail(r->error, "line %d: this names over %d materials. Change them in the model.",
                       object->line, TL_FILM_MAX_COLOURS);
    for (const tl_json_value *item = object ? object->first : NULL; item; item = item->next) {
        int index = 0;
        double rgb[3];
        if (!tl_film_material(r, actor->model,
                              &(tl_json_value){.line = item->line, .text = item->key}, &index) ||
            !tl_read_numbers(item, 0, glows ? 1000 : 1, rgb, 3, r->error))
            return false;
        tl_model_material *material = &actor->materials[index];
        tl_put_vec3(glows ? material->emissive : material->base_colour,
                    (tl_vec3){rgb[0], rgb[1], rgb[2]});
    }
    return true;
}

/* Checks that an actor's name is unique, short and not reserved, and has no slash. The name is used
 * for the actor's node in the scene graph, and as a prefix in the names of its joints. */
static bool check_name(tl_film_reader *r, const tl_json_value *name) {
    const char *text = name->text;
    bool is_taken = !strcmp(text, "camera") || !strcmp(text, "glass") || !strcmp(text, "set");
    for (int i = 0; i + 1 < r->film->actor_count; i++)
        is_taken = is_taken || !strcmp(text, r->film->actors[i].name);
    if (is_taken)
        return tl_fail(r->error, "line %d: the name %s is taken. Choose another.", name->line,
                       tl_quote(text).text);
    return (*text && strlen(text) <= MAX_NAME_BYTES && !strpbrk(text, "/\t\r\n")) ||
           tl_json_refuse(name, "a name of 1 to 60 bytes with no / in it", r->error);
}

bool tl_read_actor(tl_film_reader *r, const tl_json_value *object) {
    tl_actor *actor = &r->film->actors[r->film->actor_count++];
    enum { NAME, MODEL, ACTS, COLOURS, GLOWS, COUNT };
    const tl_json_value *given[COUNT] = {0};
    const tl_field fields[] = {
        {"name", .text = &given[NAME], .is_required = true},
        {"model", .text = &given[MODEL], .is_required = true, .mistaken = "src"},
        {"at", .vector = &actor->place, .mistaken = "position"},
        {"yaw", .angle = &actor->yaw, .mistaken = "rotation"},
        {"acts", .any = &given[ACTS], .mistaken = "clips"},
        {"colours", .any = &given[COLOURS]},
        {"glows", .any = &given[GLOWS]},
    };
    if (!TL_READ_FIELDS(r, object, fields) || !check_name(r, given[NAME]))
        return false;
    actor->name = given[NAME]->text;
    actor->model = tl_film_model(r, given[MODEL]);
    if (!actor->model)
        return false;
    size_t size = (size_t)actor->model->material_count * sizeof *actor->materials;
    actor->materials = malloc(size);
    if (!actor->materials)
        return tl_fail(r->error, "out of memory.");
    memcpy(actor->materials, actor->model->materials, size);
    return read_acts(r, given[ACTS], actor) && recolour(r, given[COLOURS], false, actor) &&
           recolour(r, given[GLOWS], true, actor);
}

bool tl_read_prop(tl_film_reader *r, const tl_json_value *object) {
    tl_prop *prop = &r->film->props[r->film->prop_count++];
    const tl_json_value *node = NULL;
    const tl_json_value *actor = NULL;
    const tl_json_value *joint = NULL;
    prop->until = INFINITY;
    const tl_field fields[] = {
        {"node", .text = &node, .is_required = true},
        {"actor", .text = &actor, .is_required = true},
        {"joint", .text = &joint, .is_required = true, .mistaken = "bone"},
        {"from", &prop->from, .mistaken = "at"},
        {"until", &prop->until, .mistaken = "to"},
    };
    if (!r->film->set)
        return tl_fail(r->error, "line %d: a prop is a node of the set. Add a \"set\".",
                       object->line);
    return TL_READ_FIELDS(r, object, fields) && tl_film_node(r, r->film->set, node, &prop->node) &&
           tl_film_joint(r, actor, joint, &prop->actor, &prop->joint);
}
