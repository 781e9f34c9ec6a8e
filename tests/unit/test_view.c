/* Tests a view's clock, and how pointer and keyboard input change the view. */
#include "support.h"

#include "view/input.h"
#include "view/state.h"

static void time_is_start_plus_speed_times_elapsed(void **state) {
    tl_view *view = EARTH({"time", "1000 s"}, {"speed", "-60"});
    assert_near(tl_view_time(view, 2.5), 850, 0);
    set(view, "time", "now", 1782043200);
    assert_near(tl_view_time(view, 1782043201), 1782043140, 0);
    tl_view_destroy(view);
}

static void a_change_of_speed_makes_no_jump(void **state) {
    tl_view *view = EARTH({"time", "1000 s"}, {"speed", "10"});
    set(view, "speed", "0", 5);
    assert_near(tl_view_time(view, 99), 1050, 0);
    assert_near(tl_number(&view->params, "time"), 1050, 0);
    set(view, "speed", "-2", 100);
    assert_near(tl_view_time(view, 101), 1048, 0);
    tl_view_set(view, (tl_setting[]){{"time", "7"}, {"speed", "3"}}, 2, 200, &(tl_error){""});
    assert_near(tl_view_time(view, 201), 10, 0);
    tl_view_destroy(view);
}

static void the_clock_stops_at_the_last_year_and_comes_straight_back(void **state) {
    tl_view *view = EARTH({"time", "2400-12-31"}, {"speed", "1e9"});
    assert_near(tl_view_time(view, 1000), 13601088000, 0.01);
    set(view, "speed", "-1", 1000);
    assert_near(tl_view_time(view, 1010), 13601087990, 0.01);
    tl_view_destroy(view);
}

static void one_bad_setting_stops_them_all(void **state) {
    tl_view *view = EARTH({"time", "0"}, {"speed", "2"});
    tl_setting settings[] = {{"speed", "5"}, {"look", "classic"}, {"time", "2026-02-30"}};
    view->changed = 0;
    assert_false(tl_view_set(view, settings, 3, 10, &(tl_error){""}));
    assert_int_equal(view->changed, 0);
    assert_near(tl_view_time(view, 20), 40, 0);
    assert_true(tl_has(&view->params, "look", "real"));
    tl_view_destroy(view);
}

static void a_frame_does_not_depend_on_those_before_it(void **state) {
    tl_view *views[2];
    tl_writer states[2] = {{0}};
    for (int i = 0; i < 2; i++) {
        views[i] =
            EARTH({"time", "1e9"}, {"speed", "3600"}, {"observer", "70,20"}, {"show", "all"});
        for (int frame = 0; frame < 50 * i; frame++)
            tl_view_frame(views[i], uniform(-1e4, 1e4));
        tl_view_frame(views[i], 123);
        tl_write_state_json(&states[i], views[i]);
    }
    assert_string_equal(states[0].text, states[1].text);
    for (int i = 0; i < 2; i++) {
        tl_writer_free(&states[i]);
        tl_view_destroy(views[i]);
    }
}

static void the_transport_keeps_its_pace_through_a_pause(void **state) {
    tl_view *view = EARTH({"time", "0"}, {"speed", "60"});
    assert_true(tl_view_act(view, " ", 1));
    assert_near(tl_view_time(view, 50), 60, 0);
    tl_view_act(view, "faster", 50);
    tl_view_act(view, "step-forward", 51);
    assert_near(tl_view_time(view, 52), 660, 0);
    tl_view_act(view, "R", 60);
    assert_near(tl_view_time(view, 61), 60, 0);
    for (int i = 0; i < 20; i++)
        tl_view_act(view, "faster", 61);
    assert_near(tl_number(&view->params, "speed"), -30 * 86400, 0);
    tl_view_act(view, "slower", 61);
    assert_near(tl_number(&view->params, "speed"), -7 * 86400, 0);
    tl_view_act(view, "now", 5000);
    assert_near(tl_view_time(view, 5001), 5001, 0);
    assert_false(tl_view_act(view, "Tab", 0));
    tl_view_destroy(view);
}

/* With frame=earth, yaw 180 is over latitude and longitude 0. From
 * distance 3, a point 30° east lies atan(sin 30° / (3 − cos 30°)) off the centre. */
static void a_click_places_the_observer_under_the_pointer(void **state) {
    tl_view *view = EARTH({"model", "textbook"}, {"frame", "earth"}, {"camera", "180,0,3"});
    double offset = 0.5 / (3 - sqrt(0.75)) / tan(18 * TL_DEGREE);
    const double *observer = tl_get(&view->params, "observer")->numbers;
    tl_view_click(view, 1.2, 1, 1.5, 0);
    assert_true(tl_get(&view->params, "observer")->is_none);
    tl_view_click(view, offset, 0, 1.5, 0);
    assert_near(observer[0], 0, 0);
    assert_near(observer[1], 30, 0);
    tl_view_click(view, 0, -offset, 1.5, 0);
    assert_near(observer[0], -30, 0);
    tl_view_destroy(view);
}

static void a_drag_carries_the_ground_along_and_stays_in_range(void **state) {
    tl_view *view = EARTH({"frame", "earth"}, {"camera", "180,0,1.5"});
    const double *camera = tl_get(&view->params, "camera")->numbers;
    const double *observer = tl_get(&view->params, "observer")->numbers;
    tl_view_drag(view, 0.1, 0.05, 0);
    tl_view_click(view, 0.1, 0.05, 1.5, 0);
    assert_near(observer[0], 0, 0.011);
    assert_near(observer[1], 0, 0.011);
    tl_view_drag(view, 0, -100, 0);
    tl_view_zoom(view, 1e-9, 0);
    assert_near(camera[1], 90, 0);
    assert_near(camera[2], 1.05, 0);
    tl_view_destroy(view);
}

static void choosing_another_frame_leaves_the_eye_in_place(void **state) {
    tl_view *view = EARTH({"time", "1.78e9"});
    tl_vec3 before = tl_camera_eye(&tl_view_frame(view, 0)->camera);
    assert_true(tl_view_choose(view, (tl_setting){"frame", "earth"}, 0, &(tl_error){""}));
    assert_near(tl_length(tl_sub(tl_camera_eye(&tl_view_frame(view, 0)->camera), before)), 0, 1e-4);

    /* A new time, though, carries a camera that is fixed to the Earth along with it. */
    double yaw = tl_number(&view->params, "camera");
    assert_true(tl_view_choose(view, (tl_setting){"time", "1.7e9"}, 0, &(tl_error){""}));
    assert_near(tl_number(&view->params, "camera"), yaw, 0);
    tl_view_destroy(view);
}

static void conditions_follow_the_parameters(void **state) {
    tl_view *view = VIEW("bounce", {"integrator", "explicit"}, {"balls", "3"}, {"node", "ball-1"});
    static const char *const holding[] = {NULL,
                                          "node",
                                          "balls>2",
                                          "integrator=explicit",
                                          "integrator=semi-implicit|explicit|verlet",
                                          "labels=true fps=false balls>0"};
    static const char *const failing[] = {
        "!node",        "balls>3",       "integrator=exact|verlet",     "integrator=ex",
        "labels=false", "balls>2 !node", "integrator=exact labels=true"};
    for (int i = 0; i < TL_COUNT(holding); i++)
        assert_true(tl_condition_holds(&view->params, holding[i]));
    for (int i = 0; i < TL_COUNT(failing); i++)
        assert_false(tl_condition_holds(&view->params, failing[i]));
    tl_view_destroy(view);
}

static void every_condition_names_parameters_of_its_scene(void **state) {
    for (int i = 0; tl_scene_name(i); i++) {
        tl_view *view = VIEW(tl_scene_name(i), {"speed", "0"});
        const tl_scene *scene = view->scene;
        /* An unknown name fails an assertion. */
        for (int k = 0; k < scene->param_count; k++)
            tl_condition_holds(&view->params, scene->params[k].when);
        for (int k = 0; k < scene->readout_count; k++)
            tl_condition_holds(&view->params, scene->readouts[k].when);
        for (int k = 0; k < scene->plot_count; k++)
            tl_condition_holds(&view->params, scene->plots[k].when);
        tl_condition_holds(&view->params, scene->scripted_camera_when);
        tl_view_destroy(view);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(time_is_start_plus_speed_times_elapsed),
        cmocka_unit_test(a_change_of_speed_makes_no_jump),
        cmocka_unit_test(the_clock_stops_at_the_last_year_and_comes_straight_back),
        cmocka_unit_test(one_bad_setting_stops_them_all),
        cmocka_unit_test(a_frame_does_not_depend_on_those_before_it),
        cmocka_unit_test(the_transport_keeps_its_pace_through_a_pause),
        cmocka_unit_test(a_click_places_the_observer_under_the_pointer),
        cmocka_unit_test(a_drag_carries_the_ground_along_and_stays_in_range),
        cmocka_unit_test(choosing_another_frame_leaves_the_eye_in_place),
        cmocka_unit_test(conditions_follow_the_parameters),
        cmocka_unit_test(every_condition_names_parameters_of_its_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
