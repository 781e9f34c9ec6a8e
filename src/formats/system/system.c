/* Reads the top level of a system file: its format, version, title and list of nodes. */
#include "formats/system/reader.h"

#include "base/scan.h"

#include <stdlib.h>
#include <string.h>

enum {
    VERSION = 1,
    MAX_VALUES = 100 * TL_SYSTEM_MAX_NODES, /* a node with every key has fewer than 70 values */
    MAX_LABELLED_BY_DEFAULT = 24,
};

/* Checks the file's "format" and "version". This is done first, so that another kind of JSON file
 * gets a clear message instead of an error about unknown keys. */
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

static bool read_node_list(const tl_json_value *list, tl_parsed_node *parsed_nodes,
                           tl_system *system, tl_error *error) {
    int shapes = 0;
    int trails = 0;
    tl_parsed_node *parsed = parsed_nodes;
    for (const tl_json_value *item = list->first; item; item = item->next, parsed++) {
        if (!tl_read_system_node(item, parsed, system, error))
            return false;
        shapes += parsed->node.has_shape;
        trails += parsed->node.has_trail;
        if (trails > TL_SYSTEM_MAX_TRAILS)
            return tl_fail(error, "line %d: with %s more than %d nodes have a trail. Remove some.",
                           item->line, tl_quote(parsed->node.name).text, TL_SYSTEM_MAX_TRAILS);
    }
    for (int i = 0; i < list->count; i++)
        if (!parsed_nodes[i].has_label_key)
            parsed_nodes[i].node.has_label =
                parsed_nodes[i].node.has_shape && shapes <= MAX_LABELLED_BY_DEFAULT;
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
    tl_parsed_node *parsed_nodes = calloc((size_t)list->count, sizeof *parsed_nodes);
    bool ok = system->nodes && parsed_nodes ? read_node_list(list, parsed_nodes, system, error) &&
                                                  tl_build_system_tree(parsed_nodes, system, error)
                                            : tl_fail(error, "out of memory.");
    free(parsed_nodes);
    return ok;
}

static bool read_root(const tl_json_value *root, tl_system *system, tl_error *error) {
    enum { TITLE, NODES };
    static const tl_keyword keys[] = {
        [TITLE] = {"title", "name"}, [NODES] = {"nodes", "bodies"}, {"format"}, {"version"}};
    const tl_json_value *members[TL_COUNT(keys)] = {0};
    if (!check_kind(root, error) || !tl_match_members(root, keys, TL_COUNT(keys), members, error))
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
