/* Reads a film's indoor room, lamps and glowing materials, and evaluates their animated colours. */
#include "formats/film/reader.h"

#include "base/angle.h"

#define MAX_BRIGHTNESS 1e5
/* More than 3 flashes a second can cause seizures (WCAG 2, criterion 2.3.1), so a pulse must last
 * longer than a third of a second. */
#define MIN_PULSE_PERIOD_S 0.34

// clang-format off
#define COLOUR_TRACK_FIELDS(track, given)                                                                 \
    {"colour", .any = &(given), .is_required = true},                                              \
    {"pulse", &(track)->pulse, .minimum = MIN_PULSE_PERIOD_S, .maximum = 1e5},                              \
    {"phase", &(track)->phase}
// clang-format on

static bool read_colour_key(tl_film_reader *r, const tl_json_value *key, tl_colour_track *track) {
    double n[4];
    int index = track->key_count++;
    if (!tl_read_numbers(key, 0, MAX_BRIGHTNESS, n, 4, r->error))
        return false;
    if (index > 0 && n[0] < track->keys[index - 1].time)
        return tl_fail(r->error, "line %d: the time %g comes after %g. Put the keys in order.",
                       key->line, n[0], track->keys[index - 1].time);
    track->keys[index].time = n[0];
    track->keys[index].colour = (tl_vec3){n[1], n[2], n[3]};
    return true;
}

static bool read_colour(tl_film_reader *r, const tl_json_value *colour, tl_colour_track *track) {
    if (!colour->first || colour->first->type != TL_JSON_ARRAY) {
        double rgb[3] = {0};
        bool ok = tl_read_numbers(colour, 0, MAX_BRIGHTNESS, rgb, 3, r->error);
        track->keys[track->key_count++].colour = (tl_vec3){rgb[0], rgb[1], rgb[2]};
        return ok;
    }
    bool ok = tl_check_list(colour, TL_FILM_MAX_COLOUR_KEYS, r->error);
    for (const tl_json_value *key = colour->first; ok && key; key = key->next)
        ok = read_colour_key(r, key, track);
    return ok;
}

tl_vec3 tl_colour_track_at(const tl_colour_track *track, double time) {
    int last = 0;
    while (last + 1 < track->key_count && track->keys[last + 1].time <= time)
        last++;
    tl_vec3 colour = track->keys[last].colour;
    double since = time - track->keys[last].time;
    if (last + 1 < track->key_count && since > 0) {
        double share = since / (track->keys[last + 1].time - track->keys[last].time);
        colour = tl_add(colour, tl_times(tl_sub(track->keys[last + 1].colour, colour), share));
    }
    if (track->pulse == 0)
        return colour;
    return tl_times(colour,
                    0.5 + 0.5 * cos(TL_TURN * tl_mod(time / track->pulse - track->phase, 1)));
}

bool tl_read_room(tl_film_reader *r, const tl_json_value *object) {
    tl_film_box *box = &r->film->room.box;
    tl_colour_track *track = &r->film->room.colour_track;
    const tl_json_value *colour = NULL;
    r->film->room.daylight = 0.15;
    box->exists = object;
    const tl_field fields[] = {
        {"centre", .vector = &box->centre, .is_required = true},
        {"size", .vector = &box->size, .minimum = 0.1, .maximum = 1e4, .is_required = true},
        {"yaw", .angle = &box->yaw},
        {"daylight", &r->film->room.daylight, .maximum = 1},
        COLOUR_TRACK_FIELDS(track, colour),
    };
    return !object || (TL_READ_FIELDS(r, object, fields) && read_colour(r, colour, track));
}

bool tl_read_lamp(tl_film_reader *r, const tl_json_value *object) {
    int index = r->film->lamp_count++;
    tl_colour_track *track = &r->film->lamps[index].colour_track;
    const tl_json_value *colour = NULL;
    const tl_field fields[] = {
        {"at", .vector = &r->film->lamps[index].place, .is_required = true, .mistaken = "position"},
        COLOUR_TRACK_FIELDS(track, colour),
    };
    return TL_READ_FIELDS(r, object, fields) && read_colour(r, colour, track);
}

bool tl_read_glow(tl_film_reader *r, const tl_json_value *object) {
    if (!r->film->set)
        return tl_fail(r->error, "line %d: a glow is of the set's materials. Add a \"set\".",
                       object->line);
    int index = r->film->glow_count++;
    tl_colour_track *track = &r->film->glows[index].colour_track;
    const tl_json_value *colour = NULL;
    const tl_json_value *material = NULL;
    const tl_field fields[] = {{"material", .text = &material, .is_required = true},
                               COLOUR_TRACK_FIELDS(track, colour)};
    return TL_READ_FIELDS(r, object, fields) && read_colour(r, colour, track) &&
           tl_film_material(r, r->film->set, material, &r->film->glows[index].material);
}
