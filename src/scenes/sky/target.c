/* The target: a body or a star, which is chosen by its name, by a click or from a menu. */
#include "scenes/sky/sky.h"

#include "base/scan.h"
#include "scenes/figures.h"

#include <string.h>

/* A click selects what is within this distance, in units of half the picture's shorter side. */
#define FINGERTIP 0.08

static const tl_colour target_colour = {1, 0.86F, 0.4F, 1};

static const char *const in_german[TL_SKY_BODY_COUNT] = {
    "sonne", "mond", "merkur", "venus", "mars", "jupiter", "saturn", "uranus", "neptun"};

static tl_sky_target find(const tl_sky_catalogue *catalogue, const char *name,
                          tl_name_language language) {
    for (int body = 0; body < TL_SKY_BODY_COUNT; body++)
        if (tl_is_word(name, tl_sky_bodies[body].name) || tl_is_word(name, in_german[body]))
            return (tl_sky_target){tl_sky_bodies[body].label, {(tl_sky_body)body}};
    const tl_named_star *named = catalogue && *name ? tl_find_star(catalogue, name) : NULL;
    if (!named)
        return (tl_sky_target){0};
    return (tl_sky_target){named->names[language], {.star = &catalogue->stars[named->star]}};
}

tl_sky_target tl_sky_find_target(const tl_params *params) {
    return find(params->data, tl_get(params, "target")->text, tl_sky_language(params));
}

bool tl_sky_accepts_target(const void *catalogue, const char *param, const tl_value *value,
                           tl_error *error) {
    const tl_sky_catalogue *stars = catalogue;
    if (strcmp(param, "target") != 0 || find(stars, value->text, TL_IN_ENGLISH).name)
        return true;
    tl_suggestion suggestion = tl_suggestion_for(value->text);
    for (int body = 0; body < TL_SKY_BODY_COUNT; body++) {
        tl_suggest(&suggestion, tl_sky_bodies[body].name);
        tl_suggest_for_word(&suggestion, tl_sky_bodies[body].name, in_german[body]);
    }
    tl_suggest_stars(stars, &suggestion);
    tl_fail(error,
            "target: %s is not in this sky. Give sun, moon, a planet other than the Earth, or a "
            "star's name such as Sirius.",
            tl_quote(value->text).text);
    return tl_fail_with_suggestion(error, &suggestion);
}

void tl_sky_mark_target(const tl_sky *sky) {
    if (!sky->target.name)
        return;
    tl_vec3 direction = tl_sky_direction(sky, sky->target_place.direction);
    double radius = sky->target.object.star ? 0 : tl_sky_disc_radius(sky, sky->target.object.body);
    if (sky->is_target_hidden)
        tl_add_mark(sky->frame, &(tl_mark){.symbol = TL_CAPTION,
                                           .colour = tl_sky_ink(sky, target_colour),
                                           .label = sky->target.name,
                                           .note = "is below the horizon"});
    /* A disc that is large enough to see needs no ring. */
    tl_mark mark = {.symbol = TL_RING, radius > 0.02 ? 15 : 11, target_colour, sky->target.name};
    if (radius > 0.02 && !sky->celestial->is_diagram)
        mark = (tl_mark){.symbol = TL_BODY, (float)(1.1 * radius), target_colour, sky->target.name};
    tl_sky_add_mark(sky, direction, mark);
}

typedef struct {
    const tl_sky *sky;
    tl_vec3 click;
    double best_score;
    const char *name;
} search;

/* Of two things that are near the click, the brighter is preferred. */
static void consider(search *nearest, const char *name, tl_vec3 direction, double magnitude,
                     double radius) {
    const tl_sky *sky = nearest->sky;
    tl_vec3 point = tl_sky_project(sky, tl_sky_seen(sky, direction));
    double miss = hypot(point.x - nearest->click.x, point.y - nearest->click.y) - radius;
    double score = fmax(miss, 0) + 0.008 * fmax(magnitude, -4);
    bool is_hidden = sky->view != TL_DOME_VIEW && tl_sky_is_underground(sky, direction);
    bool is_too_faint = radius < 0.01 && tl_sky_dimmed(sky, direction, magnitude) >
                                             sky->celestial->limiting_magnitude;
    if (miss < FINGERTIP && score < nearest->best_score && !is_hidden && !is_too_faint)
        *nearest = (search){sky, nearest->click, score, name};
}

/* A click selects without turning the camera. A click on empty sky changes nothing, because readers
 * click on a figure to give it the focus. */
void tl_sky_pick(const tl_frame *frame, tl_ray ray, const tl_params *params, tl_changes *changes) {
    tl_celestial_frame celestial;
    tl_sky sky = tl_sky_observe(params, frame->time, &celestial);
    tl_sky_add_light(&sky);
    search nearest = {&sky, ray.origin, INFINITY, ""};
    for (tl_sky_body body = TL_SUN; body < TL_SKY_BODY_COUNT; body++)
        if (tl_sky_shows(&sky, body))
            consider(&nearest, tl_sky_bodies[body].name,
                     tl_sky_direction(&sky, sky.bodies[body].direction), sky.bodies[body].magnitude,
                     tl_sky_disc_radius(&sky, body));
    const tl_sky_catalogue *catalogue = celestial.has_stars ? celestial.catalogue : NULL;
    for (int i = 0; catalogue && i < catalogue->named_star_count; i++) {
        const tl_named_star *named = &catalogue->named_stars[i];
        tl_vec3 direction = tl_sky_star_direction(&sky, named->star);
        if (tl_sky_project(&sky, direction).z <= 0)
            consider(&nearest, named->names[TL_IN_ENGLISH], direction,
                     catalogue->stars[named->star].magnitude, 0);
    }
    if (!*nearest.name || tl_is_word(tl_get(params, "target")->text, nearest.name))
        return;
    tl_change_text(changes, "target", nearest.name);
    tl_sky_hold_camera(&sky, changes);
}

/* Returns the star whose name follows `name` in the alphabet, or NULL if there is none. */
static const tl_named_star *next_by_name(const tl_sky_catalogue *catalogue,
                                         tl_name_language language, const char *name) {
    const tl_named_star *next = NULL;
    for (int i = 0; i < catalogue->named_star_count; i++) {
        const char *other = catalogue->named_stars[i].names[language];
        if (strcmp(other, name) > 0 && (!next || strcmp(other, next->names[language]) < 0))
            next = &catalogue->named_stars[i];
    }
    return next;
}

/* Writes either the values or the labels of the menu's entries. Returns the index of the target. */
static int write_entries(const tl_params *params, bool as_labels, tl_writer *json) {
    const tl_sky_catalogue *catalogue = params->data;
    tl_sky_target target = tl_sky_find_target(params);
    int chosen = target.name && !target.object.star ? 1 + (int)target.object.body : 0;
    int count = 1 + TL_SKY_BODY_COUNT;
    tl_json_open(json, as_labels ? "labels" : "names", '[');
    tl_json_string(json, NULL, as_labels ? "Nothing" : "");
    for (int body = 0; body < TL_SKY_BODY_COUNT; body++)
        tl_json_string(json, NULL,
                       as_labels ? tl_sky_bodies[body].label : tl_sky_bodies[body].name);
    tl_name_language language = tl_sky_language(params);
    for (const tl_named_star *named = catalogue ? next_by_name(catalogue, language, "") : NULL;
         named; named = next_by_name(catalogue, language, named->names[language]), count++) {
        chosen = &catalogue->stars[named->star] == target.object.star ? count : chosen;
        tl_json_string(json, NULL, named->names[as_labels ? language : TL_IN_ENGLISH]);
    }
    tl_json_close(json, ']');
    return chosen;
}

void tl_sky_list_targets(const tl_params *params, double time, const char *topic, tl_writer *json) {
    (void)time;
    (void)topic;
    tl_json_open(json, NULL, '{');
    write_entries(params, true, json);
    tl_json_number(json, "chosen", write_entries(params, false, json));
    tl_json_close(json, '}');
}
