/* Tests the scene `sky`: its camera, its clock, its lines and its caches. tests/cli/sky.test.js
 * tests its read-outs and its pictures. */
#include "allocations.h"
#include "support.h"

#include "base/macros.h"
#include "formats/time_text.h"
#include "view/input.h"

#include <stdio.h>
#include <stdlib.h>

#define SKY(...) with_stars(VIEW("sky", {"speed", "0"}, __VA_ARGS__))
// clang-format off
#define BERLIN {"observer", "52.52,13.41"}
// clang-format on

static tl_view *with_stars(tl_view *view) {
    tl_file file = read_whole("assets/sky.bin");
    assert_true(tl_view_load(view, file, NULL, 0, 0, &(tl_error){""}));
    free((void *)file.bytes);
    return view;
}

static double unix_of(const char *text) {
    double time = 0;
    assert_true(tl_read_time(text, &time, &(tl_error){""}));
    return time;
}

/* Returns a mark by its label and, unless that is NULL, its value. The mark must exist. */
static tl_vec3 place_of(tl_view *view, const char *label, const char *value) {
    const tl_frame *frame = tl_view_frame(view, 0);
    for (const tl_mark *mark = frame->marks; mark < frame->marks + frame->count.marks; mark++)
        if (mark->label && strcmp(mark->label, label) == 0 && mark->symbol != TL_CAPTION &&
            (!value || strcmp(mark->value, value) == 0))
            return mark->position;
    fail_msg("there is no mark %s", label);
    return (tl_vec3){0};
}

static double distance_to_lines(const tl_frame *frame, tl_vec3 point) {
    double nearest = INFINITY;
    for (int i = 0; i < frame->count.segments; i++) {
        tl_vec3 along = tl_sub(frame->segments[i].to, frame->segments[i].from);
        tl_vec3 offset = tl_sub(point, frame->segments[i].from);
        double share = tl_clamp(tl_dot(offset, along) / fmax(tl_dot(along, along), 1e-30), 0, 1);
        nearest = min_or_nan(nearest, tl_length(tl_sub(offset, tl_times(along, share))));
    }
    return nearest;
}

static void the_camera_follows_until_it_is_dragged_and_home_brings_it_back(void **state) {
    tl_view *view =
        SKY(BERLIN, {"time", "2026-02-10T20:00Z"}, {"target", "sirius"}, {"field", "30"});
    assert_at(place_of(view, "Sirius", NULL), 0, 0, 0);
    set(view, "time", "2026-02-10T22:00Z", 0);
    assert_at(place_of(view, "Sirius", NULL), 0, 0, 0);

    tl_view_pan(view, 0.01, 0, 0); /* as a pinch does */
    assert_true(tl_is_on(&view->params, "follow"));
    tl_view_drag(view, 0.1, -0.05, 0);
    assert_false(tl_is_on(&view->params, "follow"));
    assert_near(tl_length(tl_sub(place_of(view, "Sirius", NULL), (tl_vec3){0.1, -0.05})), 0, 0.003);
    tl_view_zoom(view, 0.5, 0);
    assert_near(place_of(view, "Sirius", NULL).x, 0.2, 0.006);

    tl_view_act(view, "Home", 0);
    assert_at(place_of(view, "Sirius", NULL), 0, 0, 0);
    assert_near(tl_number(&view->params, "field"), 30, 0);
    tl_view_destroy(view);
}

static void a_choice_on_screen_does_not_move_the_picture(void **state) {
    static const tl_setting choices[] = {
        {"frame", "stars"}, {"follow", "off"}, {"frame", "horizon"}, {"follow", "on"}};
    tl_view *view = SKY(BERLIN, {"time", "2026-02-10T20:00Z"}, {"target", "sirius"});
    for (int i = 0; i < TL_COUNT(choices); i++) {
        assert_true(tl_view_choose(view, choices[i], 0, &(tl_error){""}));
        assert_near(tl_length(place_of(view, "Sirius", NULL)), 0, 0.001);
    }
    assert_true(tl_view_choose(view, (tl_setting){"target", NULL}, 0, &(tl_error){""}));
    assert_near(tl_length(place_of(view, "Sirius", NULL)), 0, 0.001);
    assert_true(tl_view_choose(view, (tl_setting){"target", "jupiter"}, 0, &(tl_error){""}));
    assert_at(place_of(view, "Jupiter", NULL), 0, 0, 0);
    tl_view_destroy(view);
}

static void a_click_selects_in_every_view_and_a_bad_name_changes_nothing(void **state) {
    static const char *const views[] = {"ground", "chart", "dome"};
    for (int i = 0; i < TL_COUNT(views); i++) {
        tl_view *view = SKY(BERLIN, {"time", "2026-02-10T20:00Z"}, {"view", views[i]},
                            {"camera", "180,20,3"}, {"inset", "off"});
        tl_vec3 rigel = place_of(view, "Rigel", NULL);
        tl_view_click(view, rigel.x + 0.01, rigel.y, 1, 0);
        assert_string_equal(tl_get(&view->params, "target")->text, "Rigel");
        assert_near(tl_length(tl_sub(place_of(view, "Rigel", NULL), rigel)), 0, 1e-9);
        assert_contains(refusal(view, "target", "Rigle").message, "Rigel");
        assert_string_equal(tl_get(&view->params, "target")->text, "Rigel");
        tl_view_click(view, 0.3, -0.99, 1, 0);
        assert_string_equal(tl_get(&view->params, "target")->text, "Rigel");
        tl_view_destroy(view);
    }
}

/* A star returns after 23 h 56 min 4.09 s, and the Sun then stands 3 min 56 s short of its place.
 */
static void a_sidereal_day_brings_back_the_stars(void **state) {
    tl_view *view = SKY(BERLIN, {"time", "2026-02-10T20:00Z"}, {"target", "sirius"},
                        {"time-step", "sidereal-day"});
    double start = tl_view_time(view, 0);
    double azimuth = readout(tl_view_frame(view, 0), "target_azimuth_deg");
    tl_view_act(view, "step-forward", 0);
    assert_near(tl_view_time(view, 0) - start, 86164.09, 0.01);
    assert_near(readout(tl_view_frame(view, 0), "target_azimuth_deg"), azimuth, 1e-3);
    set(view, "speed", "604800", 0);
    assert_near(readout(tl_view_frame(view, 3.21), "target_azimuth_deg"), azimuth, 0.01);
    set(view, "speed", "60", 0);
    assert_near(tl_view_time(view, 2) - tl_view_time(view, 0), 120, 1e-6);

    set(view, "time-step", "solar-day", 0);
    start = tl_view_time(view, 0);
    tl_view_act(view, "step-back", 0);
    assert_near(tl_view_time(view, 0) - start, -86400, 1e-6);
    tl_view_destroy(view);
}

static void the_trail_of_mars_turns_on_its_two_dates(void **state) {
    tl_view *view = SKY({"time", "2027-02-19"}, {"target", "mars"}, {"show", "trail"},
                        {"frame", "stars"}, {"ground", "off"}, {"atmosphere", "off"});
    /* Mars goes west, which is to the right, from the first station to the second. */
    assert_true(place_of(view, "Stationary", "2027-01-10").x < -0.1);
    assert_true(place_of(view, "Stationary", "2027-04-01").x > 0.1);
    assert_true(place_of(view, "Feb", NULL).x < 0 && place_of(view, "Mar", NULL).x > 0);
    assert_near(distance_to_lines(tl_view_frame(view, 0), (tl_vec3){0, 0, 0}), 0, 0.001);
    tl_view_destroy(view);
}

/* The Sun's latitude is under 1″ and its parallax under 9″, which at this zoom is 0.01. */
static void the_suns_lines_pass_through_it_at_a_high_zoom(void **state) {
    static const char *const lines[] = {"ecliptic", "today", "solstices"};
    for (int i = 0; i < TL_COUNT(lines); i++) {
        tl_view *view = SKY(BERLIN, {"time", "2026-06-21T08:24Z"}, {"target", "sun"},
                            {"field", "0.5"}, {"show", lines[i]});
        assert_near(distance_to_lines(tl_view_frame(view, 0), (tl_vec3){0, 0, 0}), 0, 0.012);
        set(view, "show", "equator", 0);
        assert_true(distance_to_lines(tl_view_frame(view, 0), (tl_vec3){0, 0, 0}) > 2);
        tl_view_destroy(view);
    }
}

static void the_time_bar_jumps_to_named_events(void **state) {
    static const struct {
        const char *label, *time;
        double tolerance;
    } events[] = {{"Total solar eclipse", "2027-08-02T10:05:19Z", 10},
                  {"Opposition of Mars", "2027-02-19T15:51Z", 600},
                  {"Full Moon", "2027-02-20T23:24Z", 60}};
    for (int i = 0; i < TL_COUNT(events); i++) {
        tl_view *view = SKY({"observer", "25.699,32.642"}, {"time", "2027-02-10"});
        tl_view_jump(view, events[i].label, 0);
        assert_near(tl_view_time(view, 0), unix_of(events[i].time), events[i].tolerance);
        assert_near(tl_number(&view->params, "field"), i == 1 ? 90 : 2, 0);
        tl_view_destroy(view);
    }
    tl_view *view = SKY({"observer", "89,0"}, {"time", "2026-12-01"});
    tl_view_jump(view, "Sunrise", 0);
    assert_near(readout(tl_view_frame(view, 0), "sun_altitude_deg"), -0.833, 0.01);
    assert_near(tl_view_time(view, 0), unix_of("2027-03-16"), 2 * 86400);
    tl_view_destroy(view);
}

static void set_at_random(tl_view *const views[2], const char *name, const char *choices) {
    char text[64];
    int count = 1;
    for (const char *c = choices; *c; c++)
        count += *c == ' ';
    for (int skip = (int)uniform(0, count); skip > 0; skip--)
        choices = strchr(choices, ' ') + 1;
    snprintf(text, sizeof text, "%.*s", (int)strcspn(choices, " "), choices);
    set(views[0], name, text, 0);
    set(views[1], name, text, 0);
}

/* One view keeps its cache, and the other has it cleared before each frame. */
static void any_frame_is_finite_fits_allocates_nothing_and_ignores_the_cache(void **state) {
    tl_view *const views[] = {SKY({"show", "all"}), SKY({"show", "all"})};
    for (int round = 0; round < count_from_environment("SKY_ROUNDS", 40); round++) {
        set_at_random(views, "observer", "90,0 -90,0 0,180 52,13 -34,151");
        set_at_random(views, "time",
                      "1600-01-01 2400-12-31 2027-02-19 2027-02-20 2027-08-02T10:05Z");
        set_at_random(views, "view", "ground ground dome chart");
        set_at_random(views, "direction", "0,90 0,-90 180,0 33,12");
        set_at_random(views, "target", "sun moon mercury mars mars neptune polaris");
        set_at_random(views, "follow", "on off");
        set_at_random(views, "field", "0.005 1 20 90 180");
        set_at_random(views, "chart", "0,0,1 0.9,0,20");
        set_at_random(views, "frame", "horizon stars");
        set_at_random(views, "ground", "on off");
        set_at_random(views, "exposure", "0.1 2 24");
        memset(views[1]->params.cache, 0, views[1]->scene->cache_size);
        long before = allocation_count;
        const tl_frame *a = tl_view_picture(views[0], 0);
        const tl_frame *b = tl_view_picture(views[1], 0);
        assert_int_equal(allocation_count, before);
        assert_true(a->count.segments < a->capacity.segments - 100);
        assert_int_equal(a->count.segments, b->count.segments);
        for (int i = 0; i < a->count.segments; i++)
            assert_near(tl_length(tl_sub(a->segments[i].to, b->segments[i].to)), 0, 0);
        for (int i = 0; i < a->count.marks; i++)
            assert_true(isfinite(tl_length(a->marks[i].position)));
        assert_memory_equal(a->readout_values, b->readout_values,
                            (size_t)a->readout_count * sizeof(double));
    }
    tl_view_destroy(views[0]);
    tl_view_destroy(views[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_camera_follows_until_it_is_dragged_and_home_brings_it_back),
        cmocka_unit_test(a_choice_on_screen_does_not_move_the_picture),
        cmocka_unit_test(a_click_selects_in_every_view_and_a_bad_name_changes_nothing),
        cmocka_unit_test(a_sidereal_day_brings_back_the_stars),
        cmocka_unit_test(the_trail_of_mars_turns_on_its_two_dates),
        cmocka_unit_test(the_suns_lines_pass_through_it_at_a_high_zoom),
        cmocka_unit_test(the_time_bar_jumps_to_named_events),
        cmocka_unit_test(any_frame_is_finite_fits_allocates_nothing_and_ignores_the_cache),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
