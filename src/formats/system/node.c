/* Reads one node of a system file. Each read_ function gets a NULL value if its key is absent from
 * the file, and then keeps the default. */
#include "formats/system/reader.h"

#include "base/angle.h"
#include "base/scan.h"
#include "sim/calendar.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    double minimum, maximum;
    bool has_either_sign;
    const char *words;
} bounds;

static const bounds any_number = {0, INFINITY, true, "a number"};
static const bounds lengths = {0, 1e12, true, "a number within ±1e12"};
static const bounds sizes = {1e-12, 1e12, false, "a number from 1e-12 to 1e12"};
static const bounds scales = {1e-12, 1e12, true, "a factor from 1e-12 to 1e12, of either sign"};
static const bounds angles = {0, 1e6, true, "degrees within ±1e6"};
static const bounds periods = {1e-6, 1e12, true, "a period of 1e-6 to 1e12 days, of either sign"};
static const bounds fractions = {0, 1, false, "a number from 0 to 1"};

static bool read_flag(const tl_json_value *value, bool *flag, tl_error *error) {
    if (value && value->type != TL_JSON_BOOLEAN)
        return tl_json_refuse(value, "true or false", error);
    *flag = value && value->number != 0;
    return true;
}

static bool read_number(const tl_json_value *value, const bounds *range, double unit,
                        double *number, tl_error *error) {
    if (!value)
        return true;
    double size = range->has_either_sign ? fabs(value->number) : value->number;
    if (value->type != TL_JSON_NUMBER || size < range->minimum || size > range->maximum)
        return tl_json_refuse(value, range->words, error);
    *number = value->number * unit;
    return true;
}

static bool read_vector(const tl_json_value *value, const bounds *range, double unit,
                        tl_vec3 *vector, tl_error *error) {
    if (!value)
        return true;
    if (value->type != TL_JSON_ARRAY || value->count != 3)
        return tl_json_refuse(value, "three numbers, as in [1, 2, 3]", error);
    double *parts[] = {&vector->x, &vector->y, &vector->z};
    const tl_json_value *item = value->first;
    for (int i = 0; i < 3; i++, item = item->next) {
        tl_json_value named = *item;
        named.key = value->key;
        if (!read_number(&named, range, unit, parts[i], error))
            return false;
    }
    return true;
}

/* Reads scale factors, given either as one number for all three axes or as a list of three
 * numbers. */
static bool read_factors(const tl_json_value *value, const bounds *range, tl_vec3 *factors,
                         tl_error *error) {
    if (value && value->type == TL_JSON_ARRAY)
        return read_vector(value, range, 1, factors, error);
    double factor = 1;
    bool ok = read_number(value, range, 1, &factor, error);
    *factors = (tl_vec3){factor, factor, factor};
    return ok;
}

static bool read_axis(const tl_json_value *value, tl_vec3 *axis, tl_error *error) {
    tl_vec3 v = *axis;
    if (!read_vector(value, &any_number, 1, &v, error))
        return false;
    /* Dividing by the largest component first keeps the length from overflowing. */
    double maximum = fmax(fabs(v.x), fmax(fabs(v.y), fabs(v.z)));
    if (value && maximum == 0)
        return tl_fail(error, "line %d: the axis is zero. Give a direction, such as [0, 1, 0].",
                       value->line);
    *axis = tl_normalize((tl_vec3){v.x / maximum, v.y / maximum, v.z / maximum});
    return true;
}

static bool read_period(const tl_json_value *value, double *seconds, tl_error *error) {
    bool is_still = value && value->type == TL_JSON_NUMBER && value->number == 0;
    return is_still || read_number(value, &periods, TL_DAY_S, seconds, error);
}

static bool read_motion(const tl_json_value *value, tl_axis_rotation *motion, tl_error *error) {
    enum { PERIOD, AXIS, PHASE, SWING, KEYS };
    static const tl_keyword keys[KEYS] = {
        {"period", "speed"}, {"axis"}, {"phase", "angle"}, {"swing", "amplitude"}};
    *motion = (tl_axis_rotation){.axis = {0, 1, 0}};
    if (!value || value->type != TL_JSON_OBJECT)
        return read_period(value, &motion->period, error);
    const tl_json_value *members[KEYS] = {0};
    if (!tl_match_members(value, keys, KEYS, members, error))
        return false;
    if (!members[PERIOD])
        return tl_fail(error, "line %d: %s has no period. Add \"period\", in days; 0 stands still.",
                       value->line, tl_quote(value->key).text);
    motion->swings = members[SWING];
    return read_period(members[PERIOD], &motion->period, error) &&
           read_axis(members[AXIS], &motion->axis, error) &&
           read_number(members[PHASE], &angles, TL_DEGREE, &motion->phase, error) &&
           read_number(members[SWING], &angles, TL_DEGREE, &motion->swing, error);
}

static bool read_body(const tl_json_value *value, int *body, tl_error *error) {
    static const tl_keyword bodies[TL_TRUE_ORBIT_COUNT] = {
        [TL_PLANET_MERCURY] = {"mercury"}, [TL_PLANET_VENUS] = {"venus"},
        [TL_PLANET_EARTH] = {"earth"},     [TL_PLANET_MARS] = {"mars"},
        [TL_PLANET_JUPITER] = {"jupiter"}, [TL_PLANET_SATURN] = {"saturn"},
        [TL_PLANET_URANUS] = {"uranus"},   [TL_PLANET_NEPTUNE] = {"neptune"},
        [TL_ORBIT_OF_MOON] = {"moon"},
    };
    return tl_read_keyword(value, "true orbit", "the name of one, such as \"mars\"", bodies,
                           TL_COUNT(bodies), body, error);
}

static bool read_true_orbit(const tl_json_value *value, tl_true_orbit *orbit, tl_error *error) {
    enum { BODY, DISTANCE, KEYS };
    static const tl_keyword keys[KEYS] = {{"body"}, {"distance", "radius"}};
    if (value->type == TL_JSON_STRING)
        return read_body(value, &orbit->body, error);
    const tl_json_value *members[KEYS] = {0};
    if (!tl_match_members(value, keys, KEYS, members, error))
        return false;
    if (!members[BODY])
        return tl_fail(error, "line %d: \"orbit\" has no body. Add \"body\", such as \"mars\".",
                       value->line);
    return read_body(members[BODY], &orbit->body, error) &&
           read_number(members[DISTANCE], &sizes, 1, &orbit->distance, error);
}

/* A number in quotes is taken for a mistaken period, and not for the name of a body. */
static bool is_true_orbit(const tl_json_value *value) {
    if (value && value->type == TL_JSON_STRING) {
        const char *text = value->text;
        return !tl_scan_number(&text, &(double){0});
    }
    return tl_json_member(value, "body") ||
           (tl_json_member(value, "distance") && !tl_json_member(value, "period"));
}

static bool read_orbit(const tl_json_value *value, tl_system_node *node, tl_error *error) {
    node->has_true_orbit = is_true_orbit(value);
    if (node->has_true_orbit && !read_true_orbit(value, &node->true_orbit, error))
        return false;
    return read_motion(node->has_true_orbit ? NULL : value, &node->orbit, error);
}

static bool read_colour(const tl_json_value *value, float colour[3], tl_error *error) {
    if (!value)
        return true;
    tl_vec3 rgb = {0};
    size_t length = strlen(value->text);
    if (value->type == TL_JSON_ARRAY && value->count == 3) {
        if (!read_vector(value, &fractions, 1, &rgb, error))
            return false;
    } else if (value->text[0] == '#' && (length == 4 || length == 7) &&
               strspn(value->text + 1, "0123456789abcdefABCDEF") == length - 1) {
        long base = length == 4 ? 16 : 256;
        long all = strtol(value->text + 1, NULL, 16);
        long parts[] = {all / base / base, all / base % base, all % base};
        double full = (double)(base - 1);
        rgb = (tl_vec3){(double)parts[0] / full, (double)parts[1] / full, (double)parts[2] / full};
    } else {
        return tl_json_refuse(value, "\"#rrggbb\", \"#rgb\" or [r, g, b] from 0 to 1", error);
    }
    colour[0] = (float)rgb.x;
    colour[1] = (float)rgb.y;
    colour[2] = (float)rgb.z;
    return true;
}

static bool read_shape(const tl_json_value *value, tl_system_node *node, tl_error *error) {
    enum { NONE = TL_TORUS + 1 };
    static const tl_keyword shapes[] = {
        [TL_SPHERE] = {"sphere", "ball"}, [TL_CUBE] = {"cube", "box"},
        [TL_DISC] = {"disc", "circle"},   [TL_CYLINDER] = {"cylinder", "rod"},
        [TL_CONE] = {"cone", "pyramid"},  [TL_BAND] = {"ring", "band"},
        [TL_TORUS] = {"torus", "hoop"},   [NONE] = {"none", "empty"},
    };
    int index = node->has_shape ? TL_SPHERE : NONE;
    if (!tl_read_keyword(value, "shape", "the name of one, such as \"sphere\"", shapes,
                         TL_COUNT(shapes), &index, error))
        return false;
    node->has_shape = index != NONE;
    node->shape = node->has_shape ? (tl_shape)index : TL_SPHERE;
    return true;
}

/* Returns whether the value is a non-empty string on one line that fits in `size` bytes. */
static bool is_short_text(const tl_json_value *value, size_t size) {
    size_t length = 0;
    while ((unsigned char)value->text[length] >= ' ')
        length++;
    return value->type == TL_JSON_STRING && !value->text[length] && length > 0 && length < size;
}

static bool read_texture(const tl_json_value *value, tl_system *system, int *index,
                         tl_error *error) {
    if (!value)
        return true;
    if (!is_short_text(value, TL_SYSTEM_TEXTURE_SIZE))
        return tl_json_refuse(
            value, "\"earth\", \"moon\" or a picture's address of up to 1023 bytes", error);
    const char *name = tl_is_word(value->text, "earth")  ? "earth"
                       : tl_is_word(value->text, "moon") ? "moon"
                                                         : value->text;
    for (*index = 0; *index < system->texture_count; ++*index)
        if (strcmp(system->textures[*index], name) == 0)
            return true;
    if (*index == TL_SYSTEM_MAX_TEXTURES)
        return tl_fail(error,
                       "line %d: with %s there are more than %d textures. Share or remove some.",
                       value->line, tl_quote(name).text, TL_SYSTEM_MAX_TEXTURES);
    char *copy = malloc(strlen(name) + 1);
    if (!copy)
        return tl_fail(error, "out of memory.");
    system->textures[system->texture_count++] = memcpy(copy, name, strlen(name) + 1);
    return true;
}

static bool read_name(const tl_json_value *value, char *name, tl_error *error) {
    if (!is_short_text(value, TL_SYSTEM_NAME_SIZE))
        return tl_json_refuse(value, "text of 1 to 63 bytes on one line", error);
    size_t length = strlen(value->text);
    if (value->text[0] == ' ' || value->text[length - 1] == ' ')
        return tl_json_refuse(value, "a name with no blanks at its ends", error);
    if (tl_is_word(value->text, "none"))
        return tl_json_refuse(value, "another name, as that one stands for no node", error);
    memcpy(name, value->text, length + 1);
    return true;
}

bool tl_read_system_node(const tl_json_value *object, tl_parsed_node *parsed, tl_system *system,
                         tl_error *error) {
    struct {
        const tl_json_value *name, *parent, *shape, *colour, *texture, *glows, *size, *offset,
            *rotation, *scale, *spin, *orbit, *label, *trail;
    } given = {0};
    const tl_field fields[] = {
        {"name", .any = &given.name, .mistaken = "id"},
        {"parent", .any = &given.parent, .mistaken = "children"},
        {"shape", .any = &given.shape, .mistaken = "type"},
        {"colour", .any = &given.colour, .mistaken = "material"},
        {"texture", .any = &given.texture, .mistaken = "image"},
        {"glows", .any = &given.glows, .mistaken = "emissive"},
        {"size", .any = &given.size, .mistaken = "radius"},
        {"offset", .any = &given.offset, .mistaken = "position"},
        {"rotation", .any = &given.rotation, .mistaken = "tilt"},
        {"scale", .any = &given.scale},
        {"spin", .any = &given.spin},
        {"orbit", .any = &given.orbit, .mistaken = "period"},
        {"label", .any = &given.label},
        {"trail", .any = &given.trail, .mistaken = "path"},
    };
    if (object->type != TL_JSON_OBJECT)
        return tl_json_refuse(object, "a node, such as {\"name\": \"sun\"}", error);
    if (!tl_read_fields(object, fields, TL_COUNT(fields), error))
        return false;
    if (!given.name)
        return tl_fail(error, "line %d: this node has no name. Add \"name\".", object->line);
    if (given.parent && given.parent->type != TL_JSON_STRING)
        return tl_json_refuse(given.parent, "a node's name in double quotes, or null", error);

    float grey = given.texture ? 1 : 0.8F;
    *parsed = (tl_parsed_node){
        .node = {.has_shape = given.colour || given.texture || given.size,
                 .shape = TL_SPHERE,
                 .colour = {grey, grey, grey},
                 .texture = -1},
        .line = object->line,
        .parent = given.parent,
        .has_label_key = given.label,
        .first_child = -1,
    };
    tl_system_node *node = &parsed->node;
    return read_name(given.name, node->name, error) && read_shape(given.shape, node, error) &&
           read_colour(given.colour, node->colour, error) &&
           read_texture(given.texture, system, &node->texture, error) &&
           read_flag(given.glows, &node->glows, error) &&
           read_flag(given.label, &node->has_label, error) &&
           read_flag(given.trail, &node->has_trail, error) &&
           read_factors(given.size, &sizes, &node->size, error) &&
           read_factors(given.scale, &scales, &node->scale, error) &&
           read_vector(given.offset, &lengths, 1, &node->offset, error) &&
           read_vector(given.rotation, &angles, TL_DEGREE, &node->rotation, error) &&
           read_motion(given.spin, &node->spin, error) && read_orbit(given.orbit, node, error);
}
