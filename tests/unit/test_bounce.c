/* Tests scene `bounce` against formulas worked out by hand. The first ball falls 1.3 m. */
#include "support.h"

#include "view/input.h"

#define G 9.81

static double y_at(tl_view *view, double time) {
    return position_of(frame_at(view, time), "ball-1").y;
}

/* Computes the ball's height one bounce at a time, as one would on paper. */
static double by_hand(double height, double g, double e, double time) {
    double speed = sqrt(2 * g * height);
    if (time < speed / g)
        return -0.8 + height - g * time * time / 2;
    time -= speed / g;
    for (int bounce = 0; bounce < 100000; bounce++) {
        speed *= e;
        if (time < 2 * speed / g)
            return -0.8 + speed * time - g * time * time / 2;
        time -= 2 * speed / g;
    }
    return -0.8;
}

static void the_exact_ball_follows_its_parabolas(void **state) {
    tl_view *view = VIEW("bounce", {"speed", "0"});
    assert_at(position_of(frame_at(view, 0), "ball-1"), -0.3, 0.5, 0);
    assert_at(position_of(frame_at(view, 0), "ball-2"), 0.3, 0.7, 0);
    for (int i = 0; i < 1500; i++) {
        double e = i % 5 == 0 ? i % 2 : i % 5 == 1 ? 1 - 1e-12 : uniform(0, 1);
        double g = uniform(0.5, 30);
        double time = uniform(0, 12);
        tl_view_edit(view, &(tl_edit){"restitution", {e}}, 0);
        tl_view_edit(view, &(tl_edit){"gravity", {g}}, 0);
        assert_near(y_at(view, time), by_hand(1.3, g, e, time), 1e-9);
    }
    tl_view_destroy(view);
}

static void it_comes_to_rest_in_finite_time_and_stays(void **state) {
    tl_view *view = VIEW("bounce", {"balls", "1"});
    double rest = sqrt(2 * 1.3 / G) * 1.7 / 0.3;
    assert_near(readout(frame_at(view, 0), "rest_time_s"), rest, 1e-12);
    assert_true(y_at(view, rest - 0.01) > -0.8);
    for (int power = -15; power < 15; power++) {
        assert_near(y_at(view, rest - pow(10, fmin(power, -6))), -0.8, 1e-9);
        assert_near(y_at(view, rest + pow(10, power)), -0.8, 1e-15);
    }
    assert_near(readout(&view->frame, "ball_1_velocity_m_s"), 0, 0);
    set(view, "restitution", "1", 0);
    assert_near(readout(frame_at(view, 1e15), "ball_1_energy_j_kg"), 1.3 * G, 1e-9);
    assert_true(isnan(readout(&view->frame, "rest_time_s")));
    set(view, "gravity", "0", 0);
    assert_near(y_at(view, 1e9), 0.5, 0);
    set(view, "gravity", "Moon", 0);
    assert_near(y_at(view, 1), 0.5 - 0.81, 1e-12);
    tl_view_destroy(view);
}

static void each_integrator_falls_as_its_sum_says(void **state) {
    /* After n steps the drop is g dt² × n (n + shift) / 2. */
    static const struct {
        const char *name;
        int shift;
    } kinds[] = {{"semi-implicit", 1}, {"explicit", -1}, {"verlet", 0}};
    for (int i = 0; i < TL_COUNT(kinds); i++) {
        tl_view *view = VIEW("bounce", {"integrator", kinds[i].name});
        for (int n = 30; n >= 0; n -= 3) {
            double expected = 0.5 - G / 3600 * n * (n + kinds[i].shift) / 2;
            assert_near(y_at(view, n / 60.0), expected, 1e-12);
            assert_near(y_at(view, (n + 0.9) / 60), expected, 1e-12);
        }
        tl_view_destroy(view);
    }
}

static void a_stepped_ball_is_put_back_on_the_floor(void **state) {
    /* The ball drops by 0.1, 0.3, 0.6, 1.0 and then 1.5 m, which takes it past the floor at 5
     * m/s. */
    tl_view *view =
        VIEW("bounce", {"integrator", "semi-implicit"}, {"dt", "0.1"}, {"gravity", "10"});
    assert_near(y_at(view, 0.3), -0.1, 1e-12); /* In doubles, 0.3 / 0.1 is slightly less than 3. */
    assert_near(y_at(view, 0.5), -0.8, 1e-15);
    assert_near(readout(&view->frame, "ball_1_velocity_m_s"), 3.5, 1e-12);
    assert_near(y_at(view, 0.6), -0.55, 1e-12);
    tl_view_destroy(view);
}

static void the_cache_changes_no_result(void **state) {
    static const char *const choices[][3] = {{"integrator", "verlet", "explicit"},
                                             {"dt", "0.01", "1/45"},
                                             {"gravity", "mars", "12"},
                                             {"restitution", "0.9", "0.5"},
                                             {"ball-1", "0,0.2", "0,0.9"}};
    tl_view *used = VIEW("bounce", {"integrator", "explicit"});
    for (int i = 0; i < 150; i++) {
        tl_setting all[TL_COUNT(choices)];
        for (int k = 0; k < TL_COUNT(choices); k++)
            all[k] = (tl_setting){choices[k][0], choices[k][uniform(0, 1) < 0.85 ? 1 : 2]};
        tl_view *fresh = view_with("bounce", all, TL_COUNT(all));
        assert_true(tl_view_set(used, all, TL_COUNT(all), 0, &(tl_error){""}));
        double time = uniform(0, 3);
        assert_near(y_at(used, time), y_at(fresh, time), 0);
        tl_view_destroy(fresh);
    }
    tl_view_destroy(used);
}

static void what_cannot_be_worked_out_is_refused(void **state) {
    tl_view *view = VIEW("bounce", {"time", "2e7"}, {"speed", "0"});
    assert_contains(refusal(view, "integrator", "verlet").message, "more than 100 million steps");
    assert_true(tl_has(&view->params, "integrator", "exact"));
    assert_contains(refusal(view, "dt", "0").message, "dt: \"0\" is out of range");
    assert_contains(refusal(view, "dt", "1/0").message, "is not a number");
    assert_contains(refusal(view, "time", "now").message, "is not a number");
    assert_contains(refusal(view, "restitution", "1.1").message, "from 0 to 1");
    assert_contains(refusal(view, "gravity", "mon").message, "Did you mean \"moon\"?");
    assert_true(
        tl_view_set(view, (tl_setting[]){{"integrator", "verlet"}, {"time", "0"}, {"speed", "1e9"}},
                    3, 0, &(tl_error){""}));
    assert_near(tl_view_time(view, 100), 1e8 / 60, 1e-6);
    tl_view_destroy(view);
}

static void other_units_are_converted(void **state) {
    tl_view *view = VIEW("bounce", {"dt", "10ms"}, {"restitution", "50 %"});
    assert_near(tl_number(&view->params, "dt"), 0.01, 0);
    assert_near(tl_number(&view->params, "restitution"), 0.5, 0);
    tl_view_destroy(view);
    view = VIEW("pivot", {"angle", "1.5707963 rad"}, {"quaternion", "0,0,2,2"});
    assert_near(tl_number(&view->params, "angle"), 90, 1e-5);
    assert_at(tl_vector(&view->params, "euler"), 0, 0, 90);
    tl_view_destroy(view);
}

static void the_picture_replays_and_the_state_does_not(void **state) {
    tl_view *view = VIEW("bounce", {"loop", "4"});
    assert_near(position_of(tl_view_picture(view, 8.25), "ball-1").y, 0.5 - G / 32, 1e-12);
    assert_near(tl_view_frame(view, 8.25)->time, 8.25, 0);
    assert_near(position_of(&view->frame, "ball-1").y, -0.8, 1e-15);
    tl_view_act(view, "play", 8.25);
    assert_near(tl_view_picture(view, 20)->time, 0.25, 0);
    assert_near(tl_view_time(view, 20), 0.25, 0);
    set(view, "time", "8.25", 0);
    set(view, "speed", "1", 0);
    assert_near(tl_view_picture(view, 0)->time, 8.25, 0);
    tl_view_destroy(view);
}

static void a_ball_is_held_while_dragged_and_falls_when_dropped(void **state) {
    tl_view *view = VIEW("bounce", {"time", "0"});
    assert_false(tl_view_grab(view, 0, 0, 0));
    assert_true(tl_view_grab(view, -0.25, -0.8, 3.5));
    tl_view_move_held(view, 0.65, 0.4, 4);
    assert_at(position_of(tl_view_picture(view, 9), "ball-1"), 0.6, 0.4, 0);
    tl_view_release(view, 10);
    assert_near(position_of(tl_view_picture(view, 10.25), "ball-1").y, 0.4 - G / 32, 1e-12);

    tl_view_click(view, -1.2, 0.25, 1.5, 11);
    assert_at(position_of(tl_view_picture(view, 11), "ball-3"), -1.2, 0.25, 0);
    tl_view_click(view, -1.2, 0.25, 1.5, 11);
    assert_near(tl_number(&view->params, "balls"), 3, 0);
    tl_view_destroy(view);
}

static void the_plots_hold_the_stepped_ball_and_the_exact_one(void **state) {
    static tl_curve curve;
    tl_view *view = VIEW("bounce", {"integrator", "explicit"}, {"dt", "0.05"}, {"loop", "3.99"});
    view->scene->plots[0].fill(&view->params, 1, &curve);
    assert_int_equal(curve.line_count, 4);
    assert_near(curve.values[20], 1.3 - G * 0.0025 * 6, 1e-12);
    assert_near(curve.values[curve.count + 20], 1.3 - G * 0.02, 1e-12);
    /* Explicit Euler gains (g dt)² / 2 in each step. */
    view->scene->plots[1].fill(&view->params, 1, &curve);
    assert_near(curve.values[20], 1.3 * G + 4 * G * G * 0.0025 / 2, 1e-12);
    assert_near(curve.values[curve.count + 60], 0.49 * 1.3 * G, 1e-12);
    tl_view_destroy(view);
}

static void steps_backward_give_what_steps_forward_gave(void **state) {
    enum { COUNT = 3000 };
    static double heights[COUNT];
    tl_view *view =
        VIEW("bounce", {"integrator", "explicit"}, {"dt", "0.01"}, {"restitution", "0.98"});
    double y = 0.5;
    double velocity = 0;
    for (int i = 0; i < COUNT; i++) {
        heights[i] = y;
        y += 0.01 * velocity;
        velocity -= G * 0.01;
        velocity *= y - 0.1 <= -0.9 ? -0.98 : 1;
        y = y - 0.1 <= -0.9 ? -0.9 + 0.1 : y;
    }
    for (int i = COUNT - 1; i >= 0; i--) {
        int step = i % 7 ? i : (int)uniform(0, COUNT);
        assert_near(y_at(view, 0.01 * step), heights[step], 1e-9);
    }
    tl_view_destroy(view);
}

static void equal_parameters_give_one_picture_however_they_were_reached(void **state) {
    static const char *const speeds[] = {"0", "0.5", "-1"};
    for (int i = 0; i < TL_COUNT(speeds); i++) {
        tl_view *played = VIEW("bounce", {"loop", "4"});
        set(played, "speed", speeds[i], 8.25);
        tl_view *fresh = VIEW("bounce", {"loop", "4"}, {"speed", speeds[i]});
        set(fresh, "time", tl_format_number(tl_number(&played->params, "time")).text, 8.25);
        for (int later = 0; later < 20; later++)
            assert_near(tl_view_picture(played, 8.25 + later)->time,
                        tl_view_picture(fresh, 8.25 + later)->time, 0);
        tl_view_destroy(played);
        tl_view_destroy(fresh);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_exact_ball_follows_its_parabolas),
        cmocka_unit_test(it_comes_to_rest_in_finite_time_and_stays),
        cmocka_unit_test(each_integrator_falls_as_its_sum_says),
        cmocka_unit_test(a_stepped_ball_is_put_back_on_the_floor),
        cmocka_unit_test(the_cache_changes_no_result),
        cmocka_unit_test(what_cannot_be_worked_out_is_refused),
        cmocka_unit_test(other_units_are_converted),
        cmocka_unit_test(the_picture_replays_and_the_state_does_not),
        cmocka_unit_test(a_ball_is_held_while_dragged_and_falls_when_dropped),
        cmocka_unit_test(the_plots_hold_the_stepped_ball_and_the_exact_one),
        cmocka_unit_test(steps_backward_give_what_steps_forward_gave),
        cmocka_unit_test(equal_parameters_give_one_picture_however_they_were_reached),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
