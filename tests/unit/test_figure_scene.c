/* Tests the tables that a figure file supplies: what a view keeps when the file is replaced, and
 * what happens when the file or the memory fails. */
#include "allocations.h"
#include "support.h"

#include "view/input.h"

static bool try_load(tl_view *view, const char *text, double wall, tl_error *error) {
    tl_file file = {"a.tell", (const uint8_t *)text, strlen(text)};
    return tl_view_load(view, file, &(tl_setting){"src", "a.tell"}, 1, wall, error);
}

static void load(tl_view *view, const char *text, double wall) {
    tl_error error;
    if (!try_load(view, text, wall, &error))
        fail_msg("%s", error.message);
}

static tl_view *view_of(const char *text) {
    tl_view *view = VIEW("figure", {"src", "a.tell"});
    load(view, text, 0);
    return view;
}

static double number(const tl_view *view, const char *name) {
    return tl_number(&view->params, name);
}

static void a_given_value_stays_and_an_untouched_one_follows_its_default(void **state) {
    tl_view *view = view_of("a = slider(1, min: 0, max: 9)\nb = slider(2, min: 0, max: 9)");
    set(view, "a", "5", 0);
    load(view, "c = toggle(true)\nb = slider(3, min: 0, max: 9)\na = slider(4, min: 0, max: 9)", 0);
    assert_near(number(view, "a"), 5, 0);
    assert_near(number(view, "b"), 3, 0);
    assert_true(tl_is_on(&view->params, "c"));

    set(view, "a", NULL, 0);
    load(view, "a = slider(7, min: 0, max: 9)", 0);
    assert_near(number(view, "a"), 7, 0);
    assert_null(tl_find_value(&view->params, "b"));
    tl_view_destroy(view);
}

static void an_edited_default_takes_effect_and_home_follows_the_file(void **state) {
    tl_view *view = view_of("a = slider(1, min: 0, max: 9)\nb = slider(2, min: 0, max: 9)");
    set(view, "a", "5", 0);
    set(view, "b", "6", 0);
    tl_view_drag(view, 0.3, 0, 0);
    const char *text = "a = slider(3, min: 0, max: 9)\nb = slider(2, min: 0, max: 8)\norbiting(0)";
    tl_file file = {"a.tell", (const uint8_t *)text, strlen(text)};
    assert_true(tl_view_load_edit(view, file, 0, &(tl_error){""}));
    assert_near(number(view, "a"), 3, 0);
    assert_near(number(view, "b"), 6, 0);
    assert_near(number(view, "camera"), 0, 0);

    tl_view_drag(view, 0.3, 0, 0);
    load(view, "orbiting(70 * deg)", 0);
    tl_view_act(view, "reset-camera", 0);
    assert_near(number(view, "camera"), 70, 0);
    tl_view_destroy(view);
}

static void a_value_that_no_longer_fits_takes_the_default(void **state) {
    const char *const later[] = {"a = slider(1, min: 0, max: 2)", "a = point(vec2(1, 0))",
                                 "a = slider(1, min: 0, max: 9, step: 1)"};
    for (int i = 0; i < TL_COUNT(later); i++) {
        tl_view *view = view_of("a = slider(0, min: 0, max: 9)");
        set(view, "a", "4.5", 0);
        load(view, later[i], 0);
        assert_near(number(view, "a"), 1, 0);
        tl_view_destroy(view);
    }
}

static void a_value_may_lie_between_steps_but_a_count_stays_whole(void **state) {
    tl_view *view = view_of("n = slider(1, min: 1, max: 9, step: 2)\nx = slider(0, step: 0.5)");
    set(view, "n", "2", 0);
    set(view, "x", "0.3", 0);
    assert_near(number(view, "n") + number(view, "x"), 2.3, 1e-15);
    tl_error error;
    assert_false(tl_view_check(view, &(tl_setting){"n", "2.5"}, 1, &error));
    assert_false(try_load(view, "n = slider(1.5, max: 9, step: 1)", 0, &error));
    assert_contains(error.message, "not a whole number");
    tl_view_destroy(view);
}

static void a_choice_keeps_its_option_by_name(void **state) {
    tl_view *view = view_of("c = choice(\"n\", \"N\", \"two words\")");
    set(view, "c", "N", 0);
    assert_int_equal(tl_choice(&view->params, "c"), 1);
    set(view, "c", "Two Words", 0);
    load(view, "c = choice(\"x\", \"two words\")", 0);
    assert_int_equal(tl_choice(&view->params, "c"), 1);
    load(view, "c = choice(\"y\", \"x\")", 0);
    assert_int_equal(tl_choice(&view->params, "c"), 0);
    tl_view_destroy(view);
}

static void a_bad_file_or_setting_changes_nothing(void **state) {
    tl_view *view = view_of("a = slider(1, min: 0, max: 9)\nreadout(\"twice\", 2 * a)");
    set(view, "a", "4", 0);
    tl_error error;
    assert_false(try_load(view, "b = slider(1)\nmarker(nowhere)", 0, &error));
    assert_contains(error.message, "src: \"a.tell\": line 2");
    const char *other = "b = slider(1, min: 0, max: 2)";
    tl_file file = {"b.tell", (const uint8_t *)other, strlen(other)};
    assert_false(tl_view_load(view, file, &(tl_setting){"b", "3"}, 1, 0, &error));
    assert_true(tl_view_check(view, &(tl_setting){"src", "other.tell"}, 1, &error));
    assert_near(readout(tl_view_frame(view, 0), "twice"), 8, 0);

    set(view, "src", NULL, 0);
    assert_null(tl_find_value(&view->params, "a"));
    assert_int_equal(tl_view_frame(view, 0)->readout_count, 0);
    tl_view_destroy(view);
}

static void the_file_chooses_the_clock_which_runs_on_through_an_edit(void **state) {
    tl_view *view = view_of("readout(\"x\", 1)");
    assert_true(view->scene->clock.is_unused);
    assert_near(number(view, "speed"), 0, 0);

    load(view, "readout(\"x\", t)", 100);
    assert_false(view->scene->clock.is_unused);
    assert_near(tl_view_time(view, 103), 3, 0);
    load(view, "readout(\"x\", 2 * t)", 104);
    assert_near(readout(tl_view_frame(view, 105), "x"), 10, 0);
    load(view, "stopwatch(4, loop: true)\nreadout(\"x\", t)", 105);
    assert_near(tl_view_shown_time(view, 107), 3, 0);

    load(view, "calendar(\"2001-09-09T01:46:40Z\", speed: 60)\nreadout(\"x\", t)", 200);
    assert_true(tl_view_has_dates(view));
    assert_near(readout(tl_view_frame(view, 202), "x"), 1e9 + 120, 0);
    load(view, "calendar()", 300);
    assert_near(tl_view_time(view, 301), 301, 0);
    tl_view_destroy(view);
}

static void a_new_file_ends_a_drag(void **state) {
    tl_view *view = view_of("flat(from: vec2(-1, -1), to: vec2(1, 1))\np = point(vec2(0, 0))");
    assert_true(tl_view_grab(view, 0, 0, 0));
    load(view, "q = slider(0)", 0);
    tl_view_move_held(view, 0.5, 0.5, 0);
    tl_view_release(view, 0);
    assert_near(number(view, "q"), 0, 0);
    tl_view_destroy(view);
}

/* The leak sanitizer checks that each failure cleans up. */
static void running_out_of_memory_keeps_the_earlier_figure(void **state) {
    tl_view *view = view_of("a = slider(1, min: 0, max: 9)\nreadout(\"x\", a)");
    const char *text = "b = choice(\"p\", \"q\")\nf(s) = s * t\nplot(f, 0, 1)\nreadout(\"x\", t)";
    tl_error error;
    int failures = 0;
    for (;; failures++) {
        failing_allocation = allocation_count + failures + 1;
        if (try_load(view, text, 0, &error))
            break;
        assert_contains(error.message, "out of memory");
        assert_near(readout(tl_view_frame(view, 0), "x"), 1, 0);
    }
    failing_allocation = 0;
    assert_true(failures >= 10);

    long before = allocation_count;
    set(view, "b", "q", 0);
    assert_near(readout(tl_view_picture(view, 2), "x"), 2, 0);
    assert_int_equal(allocation_count, before);
    tl_view_destroy(view);
}

static void play_runs_a_paused_figure_at_its_own_speed(void **state) {
    tl_view *view = VIEW("figure", {"speed", "0"});
    load(view, "calendar(speed: 86400)", 0);
    assert_near(number(view, "speed"), 0, 0);
    tl_view_act(view, "play", 0);
    assert_near(number(view, "speed"), 86400, 0);
    tl_view_destroy(view);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_given_value_stays_and_an_untouched_one_follows_its_default),
        cmocka_unit_test(an_edited_default_takes_effect_and_home_follows_the_file),
        cmocka_unit_test(a_value_that_no_longer_fits_takes_the_default),
        cmocka_unit_test(a_value_may_lie_between_steps_but_a_count_stays_whole),
        cmocka_unit_test(a_choice_keeps_its_option_by_name),
        cmocka_unit_test(a_bad_file_or_setting_changes_nothing),
        cmocka_unit_test(the_file_chooses_the_clock_which_runs_on_through_an_edit),
        cmocka_unit_test(a_new_file_ends_a_drag),
        cmocka_unit_test(running_out_of_memory_keeps_the_earlier_figure),
        cmocka_unit_test(play_runs_a_paused_figure_at_its_own_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
