/* Reads the top level of a film file, and its set, sun, ground, lens, mirror and glass. */
#include "formats/film/reader.h"

#include "base/angle.h"

#include <stdlib.h>

/* The version is checked first, because a later version may have keys that this reader does not
 * know. */
static bool check_version(const tl_json_value *root, tl_error *error) {
    const tl_json_value *version = tl_json_member(root, "version");
    if (!version)
        return tl_fail(error, "this is no film: it has no \"version\". Start it with "
                              "{\"version\": 1, and see docs/film-files.md.");
    if (version->type == TL_JSON_NUMBER && version->number > TL_FILM_VERSION)
        return tl_fail(error, "line %d: the film has version %g. Use a later Tellurion.",
                       version->line, version->number);
    return (version->type == TL_JSON_NUMBER && version->number == TL_FILM_VERSION) ||
           tl_json_refuse(version, "1", error);
}

static bool read_set(tl_film_reader *r, const tl_json_value *set) {
    const tl_json_value *model = set;
    const tl_json_value *clip = NULL;
    const tl_field fields[] = {{"model", .text = &model, .is_required = true},
                               {"clip", .text = &clip}};
    if (!set || (set->type != TL_JSON_STRING && !TL_READ_FIELDS(r, set, fields)))
        return !set;
    r->film->set = tl_film_model(r, model);
    return r->film->set && tl_film_clip(r, r->film->set, clip, &r->film->set_clip);
}

static bool read_sun(tl_film_reader *r, const tl_json_value *object) {
    tl_film *film = r->film;
    film->sun.azimuth = 215 * TL_DEGREE;
    film->sun.elevation = 30 * TL_DEGREE;
    film->sun.strength = 3.2;
    const tl_field fields[] = {{"azimuth", .angle = &film->sun.azimuth},
                               {"elevation", .angle = &film->sun.elevation, .maximum = 90},
                               {"strength", &film->sun.strength, .maximum = 100}};
    return !object || TL_READ_FIELDS(r, object, fields);
}

static bool read_ground(tl_film_reader *r, const tl_json_value *object) {
    const tl_json_value *site = NULL;
    const tl_field fields[] = {{"level", &r->film->ground.level, .minimum = -1e4, .maximum = 1e4},
                               {"at", .any = &site}};
    r->film->ground.is_terrain = object;
    return !object ||
           (TL_READ_FIELDS(r, object, fields) &&
            (!site || tl_read_numbers(site, 0, 2047, r->film->ground.site, 2, r->error)));
}

static bool read_lens(tl_film_reader *r, const tl_json_value *object) {
    r->film->lens.bloom = 0.04;
    const tl_field fields[] = {{"exposure", &r->film->lens.stops, .minimum = -10, .maximum = 10},
                               {"aperture", &r->film->lens.aperture, .maximum = 1},
                               {"bloom", &r->film->lens.bloom, .maximum = 0.5}};
    return !object || TL_READ_FIELDS(r, object, fields);
}

// clang-format off
#define RECTANGLE_FIELDS(box, size)                                                                \
    {"centre", .vector = &(box)->centre, .minimum = -1e4, .maximum = 1e4, .is_required = true},         \
    {"size", .any = &(size), .is_required = true},                                                 \
    {"yaw", .angle = &(box)->yaw}
// clang-format on

static bool read_sides(tl_film_reader *r, const tl_json_value *size, tl_film_box *rectangle) {
    double sides[2] = {0};
    rectangle->exists = tl_read_numbers(size, 0.1, 50, sides, 2, r->error);
    rectangle->size = (tl_vec3){sides[0], sides[1], 0};
    return rectangle->exists;
}

static bool read_mirror(tl_film_reader *r, const tl_json_value *object) {
    const tl_json_value *size = NULL;
    const tl_field fields[] = {RECTANGLE_FIELDS(&r->film->mirror, size)};
    return !object || (TL_READ_FIELDS(r, object, fields) && read_sides(r, size, &r->film->mirror));
}

/* Calls `read_item` for each item of a list that may have up to `maximum` items. */
static bool read_list(tl_film_reader *r, const tl_json_value *list, int maximum,
                      bool read_item(tl_film_reader *, const tl_json_value *)) {
    bool ok = tl_check_list(list, maximum, r->error);
    for (const tl_json_value *item = list ? list->first : NULL; ok && item; item = item->next)
        ok = read_item(r, item);
    return ok;
}

static bool read_obstacle(tl_film_reader *r, const tl_json_value *object) {
    tl_film_box *box = &r->film->glass.obstacles[r->film->glass.obstacle_count++];
    const tl_field fields[] = {
        {"centre", .vector = &box->centre, .minimum = -1e4, .maximum = 1e4, .is_required = true},
        {"size", .vector = &box->size, .minimum = 0.001, .maximum = 1e4, .is_required = true},
        {"yaw", .angle = &box->yaw}};
    box->exists = true;
    return TL_READ_FIELDS(r, object, fields);
}

static bool read_glass(tl_film_reader *r, const tl_json_value *object) {
    enum { SIZE, BY, JOINT, OBSTACLES, COUNT };
    const tl_json_value *given[COUNT] = {0};
    tl_film_glass *glass = &r->film->glass;
    *glass = (tl_film_glass){.breaks = INFINITY,
                             .mass = 90,
                             .reach = 0.5,
                             .thickness = 0.008,
                             .shard_count = 400,
                             .seed = 1};
    const tl_field fields[] = {
        RECTANGLE_FIELDS(&glass->pane, given[SIZE]),
        {"breaks", &glass->breaks, .mistaken = "at"},
        {"by", .text = &given[BY], .mistaken = "actor"},
        {"joint", .text = &given[JOINT]},
        {"mass", &glass->mass, .minimum = 0.01, .maximum = 1e5},
        {"reach", &glass->reach, .minimum = 0.01, .maximum = 50, .mistaken = "radius"},
        {"shards", .whole = &glass->shard_count, .minimum = 1, .maximum = TL_FILM_MAX_SHARDS},
        {"seed", .whole = &glass->seed, .maximum = 1e9},
        {"thickness", &glass->thickness, .minimum = 0.002, .maximum = 0.1},
        {"obstacles", .any = &given[OBSTACLES]},
    };
    return !object ||
           (TL_READ_FIELDS(r, object, fields) && read_sides(r, given[SIZE], &glass->pane) &&
            tl_film_joint(r, given[BY], given[JOINT], &glass->actor, &glass->joint) &&
            read_list(r, given[OBSTACLES], TL_FILM_MAX_OBSTACLES, read_obstacle));
}

static bool read_parts(tl_film_reader *r, const tl_json_value *root) {
    struct {
        const tl_json_value *version, *title, *path, *set, *actors, *props, *sun, *ground, *room,
            *lamps, *glows, *mirror, *glass, *lens, *sounds, *audio;
    } given = {0};
    const tl_field fields[] = {
        {"version", .any = &given.version},
        {"title", .text = &given.title, .mistaken = "name"},
        {"path", .any = &given.path, .is_required = true, .mistaken = "camera"},
        {"set", .any = &given.set, .mistaken = "scene"},
        {"actors", .any = &given.actors, .mistaken = "characters"},
        {"props", .any = &given.props},
        {"sun", .any = &given.sun},
        {"ground", .any = &given.ground, .mistaken = "terrain"},
        {"room", .any = &given.room},
        {"lamps", .any = &given.lamps, .mistaken = "lights"},
        {"glows", .any = &given.glows},
        {"mirror", .any = &given.mirror},
        {"glass", .any = &given.glass, .mistaken = "pane"},
        {"lens", .any = &given.lens},
        {"sounds", .any = &given.sounds, .mistaken = "cues"},
        {"audio", .text = &given.audio, .mistaken = "music"},
    };
    if (!check_version(root, r->error) || !TL_READ_FIELDS(r, root, fields))
        return false;
    r->film->title = given.title ? given.title->text : NULL;
    return tl_read_film_path(r, given.path) && read_set(r, given.set) &&
           read_list(r, given.actors, TL_FILM_MAX_ACTORS, tl_read_actor) &&
           read_list(r, given.props, TL_FILM_MAX_PROPS, tl_read_prop) && read_sun(r, given.sun) &&
           read_ground(r, given.ground) && tl_read_room(r, given.room) &&
           read_list(r, given.lamps, TL_FILM_MAX_LAMPS, tl_read_lamp) &&
           read_list(r, given.glows, TL_FILM_MAX_GLOWS, tl_read_glow) &&
           read_mirror(r, given.mirror) && read_glass(r, given.glass) && read_lens(r, given.lens) &&
           tl_read_cues(given.sounds, &r->film->cues, r->error) &&
           tl_read_film_audio(r, given.audio);
}

tl_film *tl_read_film(const uint8_t *bundle, size_t size, tl_error *error) {
    tl_film_reader r = {calloc(1, sizeof *r.film), bundle, size, .error = error};
    if (!r.film) {
        tl_fail(error, "out of memory.");
        return NULL;
    }
    if (tl_film_json(bundle, size, &r.film->json, error) && read_parts(&r, r.film->json.root))
        return r.film;
    tl_film_free(r.film);
    return NULL;
}

void tl_film_free(tl_film *film) {
    if (!film)
        return;
    for (int i = 0; i < film->actor_count; i++)
        free(film->actors[i].materials);
    for (int i = 0; i < film->model_count; i++)
        tl_model_free(&film->models[i]);
    tl_camera_path_free(&film->path);
    tl_json_free(&film->json);
    free(film->audio_storage);
    free(film);
}
