/* A system's file as a whole. */
#include "formats/system/reader.h"

#include "base/scan.h"

#include <stdlib.h>
#include <string.h>

enum {
    VERSION = 1,
    MAX_VALUES = 100 * TL_SYSTEM_MAX_NODES, /* a node with every key has under 70 */
    MAX_LABELLED_BY_DEFAULT = 24,
};

/* Before all else, so that another kind of file is not told of its unknown keys. */
static bool check_kind(const tl_json_value *root, tl_error *error) {
    const tl_json_value *format = tl_json_member(root, "format");
    const tl_json_value *version = tl_json_member(root, "version");
    if (!format || !tl_is_word(format->text, "tellurion-system"))
        return tl_fail(error,
                       "line %d: this JSON is not a system. One starts with {\"format\": "
                       "\"tellurion-system\", \"version\": 1, \"nodes\": [.",
                       format ? format->line : root->line);
    if (!version)
        return tl_fail(error, "line %d: the version is missing. Add \"version\": 1.", format->line);
    if (version->type == TL_JSON_NUMBER && version->number > VERSION)
        return tl_fail(error,
                       "line %d: the file is of version %.20s, and this Tellurion reads version "
                       "%d. Use a later Tellurion.",
                       version->line, version->text, VERSION);
    if (version->type != TL_JSON_NUMBER || version->number != VERSION)
        return tl_json_refuse(version, "the number 1", error);
    return true;
}

static bool read_drafts(const tl_json_value *list, tl_draft *drafts, tl_system *system,
                        tl_error *error) {
    int shapes = 0;
    int trails = 0;
    tl_draft *draft = drafts;
    for (const tl_json_value *item = list->first; item; item = item->next, draft++) {
        if (!tl_read_draft(item, draft, system, error))
            return false;
        shapes += draft->node.has_shape;
        trails += draft->node.has_trail;
        if (trails > TL_SYSTEM_MAX_TRAILS)
            return tl_fail(error, "line %d: with %s more than %d nodes have a trail. Remove some.",
                           item->line, tl_quote(draft->node.name).text, TL_SYSTEM_MAX_TRAILS);
    }
    for (int i = 0; i < list->count; i++)
        if (!drafts[i].chooses_label)
            drafts[i].node.has_label =
                drafts[i].node.has_shape && shapes <= MAX_LABELLED_BY_DEFAULT;
    return true;
}

static bool read_nodes(const tl_json_value *list, tl_system *system, tl_error *error) {
    if (list->type != TL_JSON_ARRAY || list->count == 0)
        return tl_json_refuse(list, "a list of nodes, such as [{\"name\": \"sun\", \"size\": 1}]",
                              error);
    if (list->count > TL_SYSTEM_MAX_NODES)
        return tl_fail(error, "line %d: there are %d nodes, and the limit is 10,000. Remove some.",
                       list->line, list->count);
    system->count = list->count;
    system->nodes = calloc((size_t)list->count, sizeof *system->nodes);
    tl_draft *drafts = calloc((size_t)list->count, sizeof *drafts);
    bool ok = system->nodes && drafts ? read_drafts(list, drafts, system, error) &&
                                            tl_arrange_drafts(drafts, system, error)
                                      : tl_fail(error, "out of memory.");
    free(drafts);
    return ok;
}

static bool read_root(const tl_json_value *root, tl_system *system, tl_error *error) {
    enum { TITLE, NODES };
    static const tl_term keys[] = {
        [TITLE] = {"title", "name"}, [NODES] = {"nodes", "bodies"}, {"format"}, {"version"}};
    const tl_json_value *members[TL_COUNT(keys)] = {0};
    if (!check_kind(root, error) || !tl_sort_members(root, keys, TL_COUNT(keys), members, error))
        return false;
    const tl_json_value *title = members[TITLE];
    if (title && (title->type != TL_JSON_STRING || strlen(title->text) >= sizeof system->title))
        return tl_json_refuse(title, "text of up to 255 bytes", error);
    if (title)
        memcpy(system->title, title->text, strlen(title->text) + 1);
    if (!members[NODES])
        return tl_fail(error, "line %d: the nodes are missing. Add \"nodes\": […].", root->line);
    return read_nodes(members[NODES], system, error);
}

bool tl_read_system(const uint8_t *bytes, size_t size, tl_system *system, tl_error *error) {
    *system = (tl_system){0};
    if (size > TL_SYSTEM_MAX_BYTES)
        return tl_fail(error,
                       "the file is over %d MB, the limit for a system. Is it the right one?",
                       TL_SYSTEM_MAX_BYTES >> 20);
    tl_json json;
    if (!tl_read_json(bytes, size, MAX_VALUES, &json, error))
        return false;
    bool ok = read_root(json.root, system, error);
    tl_json_free(&json);
    if (!ok)
        tl_system_free(system);
    return ok;
}

void tl_system_free(tl_system *system) {
    for (int i = 0; i < system->texture_count; i++)
        free(system->textures[i]);
    free(system->nodes);
    *system = (tl_system){0};
}
