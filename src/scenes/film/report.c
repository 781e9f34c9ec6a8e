/* Answers the camera editor's queries with JSON. A query is a word followed by numbers. An
 * answer writes each camera key as eight numbers, in the order and units of a path file. */
#include "scenes/film/editing.h"

#include "base/angle.h"
#include "base/scan.h"

enum { CURVE_SAMPLES = 300, MAX_ARGUMENTS = 3 + TL_PATH_COLUMNS };

/* The overview camera's yaw differs from the film camera's by this angle, so that it sees the shot
 * from the side. */
#define OVERVIEW_TURN (70 * TL_DEGREE)
#define OVERVIEW_PITCH (-25 * TL_DEGREE)
#define OVERVIEW_MARGIN 1.25
#define TIME_BAR_STEP_S 0.01

typedef struct {
    const tl_params *params;
    const tl_camera_path *path;
    double time, arguments[MAX_ARGUMENTS];
} question;

/* Writes a camera key. If `per_unit` is finite, every number except the time is rounded to a
 * multiple of 1 / per_unit, which keeps a saved file readable. */
static void write_key(tl_writer *json, tl_camera_key key, double per_unit) {
    double numbers[] = {key.time,     key.target.x, key.target.y, key.target.z,
                        key.distance, key.yaw,      key.pitch,    key.time_scale};
    for (int i = TL_PATH_X; isfinite(per_unit) && i < TL_PATH_COLUMNS; i++)
        numbers[i] = round(numbers[i] * per_unit) / per_unit;
    tl_json_numbers(json, NULL, numbers, TL_PATH_COLUMNS);
}

/* Returns a 32-bit FNV-1a hash of a path's keys. */
static double hash_of(const tl_camera_path *path) {
    uint32_t hash = 2166136261U;
    for (int column = 0; column < TL_PATH_COLUMNS; column++) {
        const uint8_t *bytes = (const uint8_t *)path->columns[column];
        for (size_t i = 0; i < (size_t)path->count * sizeof(double); i++)
            hash = (hash ^ bytes[i]) * 16777619U;
    }
    return hash;
}

/* Writes hashes of the path in use and of the film's own path, so that the editor notices changes.
 */
static void stamps(const question *asked, tl_writer *json) {
    const tl_film_data *film_data = asked->params->data;
    tl_json_numbers(json, NULL, (double[]){hash_of(asked->path), hash_of(&film_data->film->path)},
                    2);
}

static void keys(const question *asked, tl_writer *json) {
    tl_json_open(json, NULL, '[');
    for (int i = 0; i < asked->path->count; i++)
        write_key(json, tl_camera_path_key(asked->path, i), INFINITY);
    tl_json_close(json, ']');
}

/* Writes the index of each key that is followed by a cut. */
static void cuts(const question *asked, tl_writer *json) {
    tl_json_open(json, NULL, '[');
    for (int i = 0; i < asked->path->count; i++)
        if (tl_cuts_after(asked->path, i))
            tl_json_number(json, NULL, i);
    tl_json_close(json, ']');
}

/* Writes the index of the nearest key if that key is so close in time that a new key here would
 * make a cut. Otherwise writes −1. */
static void near_key(const question *asked, tl_writer *json) {
    const double *times = asked->path->columns[TL_PATH_TIME];
    int key = tl_key_at(asked->path, asked->time);
    key += key + 1 < asked->path->count && times[key + 1] - asked->time < asked->time - times[key];
    tl_json_number(json, NULL, tl_is_cut(times[key], asked->time) ? key : -1);
}

static void limits(const question *asked, tl_writer *json) {
    (void)asked;
    tl_json_open(json, NULL, '{');
    tl_json_number(json, "maxKeys", TL_PATH_MAX_KEYS);
    tl_json_number(json, "minInterval", TL_PATH_MIN_INTERVAL);
    tl_json_number(json, "largestNumber", TL_PATH_LARGEST_NUMBER);
    tl_json_close(json, '}');
}

/* Writes true if a repeating film is set to play from its very end, in which case the editor
 * should rewind to the start. */
static void rewinds(const question *asked, tl_writer *json) {
    double duration = tl_film_duration(asked->params);
    double past = tl_number(asked->params, "time") - duration;
    bool is_at_end = duration > 0 && past >= 0 && past < TIME_BAR_STEP_S;
    tl_write(json, is_at_end && tl_condition_holds(asked->params, "repeat=true speed>0") ? "true"
                                                                                         : "false");
}

/* Writes samples of the path at even intervals between two times. The keys in this range are
 * written too, unless there are more than CURVE_SAMPLES of them. */
static void curves(const question *asked, tl_writer *json) {
    const tl_camera_path *path = asked->path;
    const double *times = path->columns[TL_PATH_TIME];
    double from = asked->arguments[0];
    double to = asked->arguments[1];
    int key = tl_key_at(path, from);
    key += times[key] < from;
    key = tl_key_at(path, to) - key > CURVE_SAMPLES ? path->count : key;
    tl_json_open(json, NULL, '[');
    for (int i = 0; i <= CURVE_SAMPLES; i++) {
        double time = from + (to - from) * i / CURVE_SAMPLES;
        for (; key < path->count && times[key] <= time; key++)
            write_key(json, tl_camera_path_key(path, key), 1e6);
        write_key(json, tl_camera_path_at(path, time), 1e6);
    }
    tl_json_close(json, ']');
}

static void on_path(const question *asked, tl_writer *json) {
    write_key(json, tl_camera_path_at(asked->path, asked->time), 1e6);
}

static void view(const question *asked, tl_writer *json) {
    write_key(json, tl_film_view_key(asked->params, asked->time), 1e6);
}

/* Writes the settings for a free camera that sees the whole of the current shot. */
static void overview(const question *asked, tl_writer *json) {
    tl_key_range shot = tl_shot_of(asked->path, tl_key_at(asked->path, asked->time));
    tl_camera_key at = tl_camera_path_at(asked->path, asked->time);
    tl_vec3 low = at.target;
    tl_vec3 high = at.target;
    for (int i = 2 * shot.first; i < 2 * (shot.last + 1); i++) {
        tl_camera_key key = tl_camera_path_key(asked->path, i / 2);
        tl_vec3 point = i % 2 ? key.target : tl_camera_key_eye(key);
        low = (tl_vec3){fmin(low.x, point.x), fmin(low.y, point.y), fmin(low.z, point.z)};
        high = (tl_vec3){fmax(high.x, point.x), fmax(high.y, point.y), fmax(high.z, point.z)};
    }
    double radius = fmax(tl_length(tl_sub(high, low)) / 2, 0.1);
    at.target = tl_times(tl_add(low, high), 0.5);
    at.distance = OVERVIEW_MARGIN * radius / sin(TL_FILM_FIELD_OF_VIEW / 2);
    at.yaw += OVERVIEW_TURN;
    at.pitch = OVERVIEW_PITCH;

    tl_changes changes = {0};
    tl_film_free_camera(at, &changes);
    tl_json_open(json, NULL, '{');
    for (int i = 0; i < changes.count; i++)
        tl_json_string(json, changes.settings[i].name, changes.settings[i].value);
    tl_json_close(json, '}');
}

/* Finds the key under a point (x, y) of the picture. Writes the key's index, or −1 if there is
 * none. Then writes 1 if the point is on the key's eye, or 0 if it is on the key's target. */
static void handle(const question *asked, tl_writer *json) {
    tl_camera camera = tl_film_camera(asked->params, asked->time);
    tl_ray ray = tl_camera_ray(&camera, asked->arguments[0], asked->arguments[1]);
    tl_key_handle found = tl_key_along(asked->params, asked->time, ray);
    tl_json_numbers(json, NULL, (double[]){found.key, found.is_eye}, 2);
}

/* Drags a key, and writes the moved key. The first argument is 1 to drag the eye or 0 to drag
 * the target. The other arguments are dx, dy and the key's eight numbers. */
static void drag(const question *asked, tl_writer *json) {
    const double *given = asked->arguments;
    const double *key = given + 3;
    tl_camera camera = tl_film_camera(asked->params, asked->time);
    tl_camera_key before = {key[0], {key[1], key[2], key[3]}, key[4], key[5], key[6], key[7]};
    write_key(json, tl_drag_key(&camera, before, given[0] != 0, given[1], given[2]), 1e6);
}

void tl_film_report(const tl_params *params, double time, const char *topic, tl_writer *json) {
    static const struct {
        const char *word;
        void (*answer)(const question *asked, tl_writer *json);
    } topics[] = {{"stamps", stamps}, {"keys", keys},     {"curves", curves},
                  {"path", on_path},  {"view", view},     {"overview", overview},
                  {"handle", handle}, {"drag", drag},     {"cuts", cuts},
                  {"near", near_key}, {"limits", limits}, {"rewinds", rewinds}};
    for (int i = 0; params->data && i < TL_COUNT(topics); i++) {
        if (!tl_scan_word(&topic, topics[i].word))
            continue;
        question asked = {params, tl_film_path(params), time};
        for (int n = 0; n < MAX_ARGUMENTS && tl_scan_spaces(&topic); n++)
            tl_scan_number(&topic, &asked.arguments[n]);
        topics[i].answer(&asked, json);
        return;
    }
    tl_write(json, "null");
}
