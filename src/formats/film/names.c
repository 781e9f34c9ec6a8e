/* Resolves the names of clips, nodes, materials and actors in a film to indices. */
#include "formats/film/reader.h"

#include "base/suggest.h"

#include <stdio.h>
#include <string.h>

/* An array of structs whose first field is a name. */
typedef struct {
    const char *kind;
    const void *items;
    int count;
    size_t item_size;
} named_list;

static const char *name_at(named_list list, int index) {
    return *(const char *const *)((const char *)list.items + list.item_size * (size_t)index);
}

static bool find(tl_film_reader *r, named_list list, const tl_json_value *name, int *index) {
    *index = -1;
    if (!name)
        return true;
    for (*index = 0; *index < list.count; ++*index)
        if (strcmp(name_at(list, *index), name->text) == 0)
            return true;
    tl_suggestion suggestion = tl_suggestion_for(name->text);
    for (int i = 0; i < list.count; i++)
        tl_suggest(&suggestion, name_at(list, i));
    tl_fail(r->error, "line %d: there is no %s %s.", name->line, list.kind,
            tl_quote(name->text).text);
    return tl_fail_with_suggestion(r->error, &suggestion);
}

bool tl_film_clip(tl_film_reader *r, const tl_model *model, const tl_json_value *name, int *clip) {
    *clip = -1;
    if (!name || tl_model_find_clip(model, name->text, clip, r->error))
        return true;
    char line[32];
    snprintf(line, sizeof line, "line %d", name->line);
    return tl_fail_in(r->error, line);
}

bool tl_film_node(tl_film_reader *r, const tl_model *model, const tl_json_value *name, int *node) {
    return find(r, (named_list){"node", model->nodes, model->node_count, sizeof *model->nodes},
                name, node);
}

bool tl_film_material(tl_film_reader *r, const tl_model *model, const tl_json_value *name,
                      int *material) {
    named_list list = {"material", model->materials, model->material_count,
                       sizeof *model->materials};
    return find(r, list, name, material);
}

bool tl_film_joint(tl_film_reader *r, const tl_json_value *actor_name,
                   const tl_json_value *joint_name, int *actor, int *joint) {
    const tl_film *film = r->film;
    named_list list = {"actor", film->actors, film->actor_count, sizeof *film->actors};
    *joint = -1;
    return find(r, list, actor_name, actor) &&
           (*actor < 0 || tl_film_node(r, film->actors[*actor].model, joint_name, joint));
}
