/* Tests scene `orrery`. test_moon.c checks the astronomy, and tests/node/matrices.test.js the
 * matrices. */
#include "support.h"

#include "erfa_reference.h"
#include "scenes/figures.h"
#include "sim/calendar.h"
#include "sim/shadow.h"
#include "swiss_reference.h"
#include "view/input.h"

#include <erfa.h>

#define DAY 86400.0

static double degrees_between(tl_vec3 a, tl_vec3 b) {
    return tl_angle_between(a, b) / TL_DEGREE;
}

static tl_vec3 moon_from_earth(const tl_frame *frame) {
    return tl_sub(position_of(frame, "moon"), position_of(frame, "earth"));
}

static void the_textbook_roughly_matches_the_date(void **state) {
    tl_view *simple = VIEW("orrery", {"speed", "0"});
    tl_view *precise = VIEW("orrery", {"model", "precise"});
    for (int i = 0; i < 200; i++) {
        double time = uniform(0.95e9, 2.5e9); /* 2000 to 2049 */
        const tl_frame *a = frame_at(simple, time);
        const tl_frame *b = frame_at(precise, time);
        assert_near(degrees_between(position_of(a, "earth"), position_of(b, "earth")), 0, 2.3);
        assert_near(degrees_between(moon_from_earth(a), moon_from_earth(b)), 0, 11);
        for (int axis = 1; axis < 3; axis++)
            assert_near(degrees_between(tl_column(&a->nodes[3].world, axis),
                                        tl_column(&b->nodes[3].world, axis)),
                        0, axis == 1 ? 0.05 : 1.5);
        assert_near(readout(a, "moon_illuminated_fraction"),
                    readout(b, "moon_illuminated_fraction"), 0.11);
        /* The Moon's near side faces the Earth. */
        assert_near(degrees_between(tl_column(&a->solids[2].world, 2), moon_from_earth(a)), 0,
                    1e-6);
        assert_near(degrees_between(tl_column(&b->solids[2].world, 2), moon_from_earth(b)), 0, 11);
    }
    tl_view_destroy(simple);
    tl_view_destroy(precise);
}

static void at_true_scale_the_nodes_are_where_the_ephemerides_have_them(void **state) {
    tl_view *view =
        VIEW("orrery", {"model", "precise"}, {"scale", "true"}, {"earth-distance", "1"});
    for (int i = 0; i < 100; i++) {
        double time = uniform(1.5e9, 4e9);
        double delta_t = erfa_tt_minus_utc(time);
        double tt = (time + delta_t - 946728000) / DAY;
        double earth[2][3];
        double barycentric[2][3];
        double to_ecliptic[3][3];
        eraEpv00(2451545, tt, earth, barycentric);
        eraEcm06(2451545, tt, to_ecliptic);
        eraRxp(to_ecliptic, earth[0], earth[0]);
        tl_mat4 from_equator = tl_rotation_z(-eraObl06(2451545, tt));
        tl_vec3 moon = tl_transform_direction(
            &from_equator, swiss_apparent_body(time, delta_t, NULL, TL_MOON).direction);
        const tl_frame *frame = frame_at(view, time);
        /* The equinox is toward −Z. Nutation and aberration add up to 0.011°. */
        assert_near(degrees_between(moon_from_earth(frame), (tl_vec3){-moon.x, moon.y, -moon.z}), 0,
                    0.004);
        assert_near(degrees_between(position_of(frame, "earth"),
                                    (tl_vec3){-earth[0][1], earth[0][2], -earth[0][0]}),
                    0, 0.012);
        double moon_km = readout(frame, "moon_distance_km");
        assert_near(moon_km, swiss_moon_distance_km(time, delta_t), 4);
        assert_near(tl_length(moon_from_earth(frame)) * TL_AU_KM, moon_km, 0.01);
        assert_near(tl_node_radius(frame, &frame->nodes[3]) * TL_AU_KM, 6378.137, 1e-6);

        tl_mat4 to_earth = tl_inverse_rotation(frame->nodes[3].world);
        tl_vec3 beneath = tl_normalize(tl_transform_direction(&to_earth, moon_from_earth(frame)));
        assert_near(asin(beneath.y) / TL_DEGREE, readout(frame, "sublunar_lat_deg"), 1e-6);
        assert_near(tl_wrap_degrees(atan2(-beneath.x, -beneath.z) / TL_DEGREE -
                                    readout(frame, "sublunar_lon_deg")),
                    0, 1e-6);
    }
    tl_view_destroy(view);
}

static double moment(const tl_view *view, double from, const char *label) {
    tl_moment moments[TL_MAX_MOMENTS];
    for (int i = view->scene->moments(&view->params, from, moments) - 1; i >= 0; i--)
        if (strcmp(moments[i].label, label) == 0)
            return moments[i].time;
    return NAN;
}

/* NASA: greatest eclipse on 2024-04-08 at 18:17:20 UT, at 25.3° N, 104.1° W; and totality of the
 * Moon on 2025-03-14 at 06:58:47. */
static void it_jumps_to_published_eclipses_at_either_scale(void **state) {
    static const char *const scales[] = {"teaching", "true"};
    for (int i = 0; i < 2; i++) {
        tl_view *view = VIEW("orrery", {"model", "precise"}, {"scale", scales[i]});
        double solar = moment(view, 1704067200, "Next solar eclipse");
        assert_near(solar, 1712600240, 20);
        const tl_frame *frame = frame_at(view, solar);
        assert_near(readout(frame, "eclipse_lat_deg"), 25.3, 0.1);
        assert_near(readout(frame, "eclipse_lon_deg"), -104.1, 0.1);
        assert_near(readout(frame, "moon_illuminated_fraction"), 0, 1e-4);
        assert_true(isnan(readout(frame_at(view, solar + 3 * 3600), "eclipse_lat_deg")));

        double lunar = moment(view, 1745000000, "Previous lunar eclipse");
        assert_near(lunar, 1741935527, 20);
        const tl_sunlight *light = frame_at(view, lunar)->solids[2].sunlight;
        assert_near(tl_sunlit_fraction(tl_times(light->sun, 1737.4),
                                       tl_times(light->occluder, 1737.4),
                                       light->occluder_radius * 1737.4),
                    0, 0);
        assert_true(isnan(moment(view, 13601087000, "Next solar eclipse")));
        tl_view_destroy(view);
    }
}

static void the_textbook_jumps_to_its_own_phases(void **state) {
    tl_view *view = VIEW("orrery", {"month", "10"});
    double full = moment(view, 1e9, "Next full Moon");
    assert_near(readout(frame_at(view, full), "moon_illuminated_fraction"), 1, 1e-9);
    assert_near(moment(view, full, "Next full Moon") - full, 10 * DAY, 1);
    assert_near(moment(view, full, "Next last quarter") - full, 2.5 * DAY, 1);
    set(view, "hierarchy", "moon-under-spin", 0);
    assert_true(isnan(moment(view, full, "Next full Moon")));
    tl_view_destroy(view);
}

static void the_ghost_stands_where_the_correct_body_would(void **state) {
    static const char *const mistakes[][2] = {
        {"hierarchy", "moon-under-spin"}, {"order", "swapped"}, {"sizes", "inherited"}};
    tl_view *correct = VIEW("orrery", {"time", "2026-10-01"});
    tl_vec3 moon = position_of(tl_view_frame(correct, 0), "moon");
    for (int i = 0; i < TL_COUNT(mistakes); i++) {
        tl_view *view = VIEW("orrery", {"time", "2026-10-01"}, {mistakes[i][0], mistakes[i][1]});
        const tl_frame *frame = tl_view_frame(view, 0);
        assert_at(tl_column(&frame->solids[frame->count.solids - 1].world, 3), moon.x, moon.y,
                  moon.z);
        assert_true(tl_length(tl_sub(position_of(frame, "moon"), moon)) > 0.5);
        /* The last trail belongs to the misplaced Moon, so it starts at that Moon. */
        tl_vec3 wrong = position_of(frame, "moon");
        assert_at(frame->segments[frame->count.segments - 199].from, wrong.x, wrong.y, wrong.z);
        tl_view_destroy(view);
    }
    tl_view_destroy(correct);
}

static void the_cameras_have_their_bodies_in_the_middle(void **state) {
    static const char *const bodies[] = {"sun", "earth", "moon", "earth-orbit"};
    for (int i = 0; i < 16; i++) {
        const char *body = bodies[i % 4];
        tl_view *view =
            VIEW("orrery", {"model", i & 4 ? "precise" : "textbook"},
                 {"scale", i & 8 ? "true" : "teaching"}, {"view", "ride"}, {"body", body});
        const tl_frame *frame = frame_at(view, uniform(0, 2e9));
        assert_near(tl_length(in_picture(frame, position_of(frame, body))), 0, 1e-9);
        double radius = tl_node_radius(frame, tl_find_node(frame, body));
        if (radius != 0)
            assert_near(tl_length(tl_sub(tl_camera_eye(&frame->camera), position_of(frame, body))) /
                            radius,
                        4.5, 1e-6);

        const char *toward = i % 4 == 0 ? "moon" : "sun";
        set(view, "view", "look", 0);
        set(view, "toward", body, 0);
        frame = tl_view_frame(view, 0);
        assert_near(tl_length(in_picture(frame, position_of(frame, i % 4 == 2 ? "earth" : "moon"))),
                    0, 1e-6);
        set(view, "toward", toward, 0);
        frame = tl_view_frame(view, 0);
        assert_near(tl_length(tl_sub(tl_camera_eye(&frame->camera), position_of(frame, body))), 0,
                    0);
        assert_near(tl_length(in_picture(frame, position_of(frame, toward))), 0, 1e-9);

        set(view, "view", "above", 0);
        frame = tl_view_frame(view, 0);
        assert_near(degrees_between(tl_camera_eye(&frame->camera), (tl_vec3){0, 1, 0}), 0, 1e-9);
        assert_true(tl_length(in_picture(frame, position_of(frame, "moon"))) < 1);
        assert_contains(refusal(view, "body", "mon").message, "Did you mean \"moon\"?");
        tl_view_destroy(view);
    }
}

static void inherited_sizes_stay_in_the_picture_all_year(void **state) {
    tl_view *view = VIEW("orrery", {"sizes", "inherited"}, {"day", "24 h"});
    assert_near(tl_number(&view->params, "day"), 1, 0);
    for (int day = 0; day < 365; day += 5) {
        const tl_frame *frame = frame_at(view, day * DAY);
        assert_true(tl_length(in_picture(frame, position_of(frame, "earth"))) < 1);
    }
    set(view, "sizes", "correct", 0);
    assert_near(tl_vector(&view->params, "camera").z, 36, 0);
    tl_view_destroy(view);
}

static void in_a_solar_eclipse_the_inset_shows_the_earth(void **state) {
    tl_view *view = VIEW("orrery", {"model", "precise"}, {"time", "2027-08-02T10:07Z"});
    assert_int_equal(tl_view_frame(view, 0)->inset.frame->solids[0].material.shading, TL_PLANET);
    set(view, "time", "2027-08-02T14:00Z", 0);
    assert_int_equal(tl_view_frame(view, 0)->inset.frame->solids[0].material.shading, TL_AIRLESS);
    tl_view_destroy(view);
}

static const char *any_node(tl_view *view) {
    const tl_frame *frame = tl_view_frame(view, 0);
    return frame->nodes[(int)uniform(0, frame->count.nodes)].name;
}

/* An overflow of the frame's arrays would trigger an assertion. */
static void any_settings_fit_the_frame(void **state) {
    static const char *const scenes[] = {"orrery", "pivot", "bounce"};
    for (int i = 0; i < TL_COUNT(scenes); i++) {
        tl_view *view = VIEW(scenes[i], {"speed", "0"});
        for (int round = 0; round < 2500; round++) {
            const tl_param *param = &view->params.table[(int)uniform(2, view->params.count)];
            int options = 0;
            while (param->options && param->options[options].name)
                options++;
            if (options > 0 && param->type != TL_FILE)
                set(view, param->name,
                    param->type == TL_LIST ? "all" : param->options[(int)uniform(0, options)].name,
                    0);
            else if (param->type == TL_SWITCH)
                set(view, param->name, round % 2 ? "on" : "off", 0);
            else if (param->type == TL_NODE)
                set(view, param->name, any_node(view), 0);
            else if (param->type == TL_NUMBER || param->type == TL_VECTOR)
                tl_view_edit(
                    view,
                    &(tl_edit){param->name, {uniform(0.01, 9), uniform(-9, 9), uniform(-9, 99), 1}},
                    0);
            tl_view_edit(view, &(tl_edit){"time", {uniform(0, i == 0 ? 4e9 : 20)}}, 0);
            const tl_frame *frame = tl_view_picture(view, 0);
            assert_true(frame->camera.near < frame->camera.far);
            for (int k = 0; k < 16; k++)
                assert_true(isfinite(frame->camera.pose.m[k] +
                                     frame->nodes[frame->count.nodes - 1].world.m[k]));
        }
        tl_view_destroy(view);
    }
}

static void the_textbook_keeps_to_the_sky_over_all_dates(void **state) {
    tl_view *view = VIEW("orrery", {"time", "1600-01-08"});
    assert_near(readout(tl_view_frame(view, 0), "moon_illuminated_fraction"), 0.55, 0.1);
    for (int i = 0; i < 4000; i++) {
        double time = uniform(TL_FIRST_UNIX, TL_LAST_UNIX);
        erfa_moon moon = erfa_moon_at(time);
        const tl_frame *frame = frame_at(view, time);
        assert_near(readout(frame, "moon_illuminated_fraction"), moon.illuminated_fraction, 0.1);
        assert_near(
            tl_wrap_degrees(readout(frame, "sublunar_lon_deg") - moon.sublunar.lon / TL_DEGREE), 0,
            12);
    }
    tl_view_destroy(view);
}

static void a_jump_to_an_eclipse_shows_it_and_names_its_kind(void **state) {
    /* From NASA's catalogues of eclipses. */
    const char *cases[][3] = {
        {"2027-07-01", "Next solar eclipse", "Total solar eclipse"},
        {"2027-01-01", "Next solar eclipse", "Annular solar eclipse"},
        {"2023-04-01", "Next solar eclipse", "Hybrid solar eclipse"},
        {"2025-03-20", "Next solar eclipse", "Partial solar eclipse"},
        {"2025-03-20", "Previous lunar eclipse", "Total lunar eclipse"},
        {"2026-08-01", "Next lunar eclipse", "Partial lunar eclipse"},
        {"2027-07-01", "Next lunar eclipse", "Penumbral lunar eclipse"},
    };
    for (int i = 0; i < TL_COUNT(cases); i++) {
        tl_view *view = VIEW("orrery", {"time", cases[i][0]});
        tl_view_jump(view, cases[i][1], 0);
        assert_true(tl_has(&view->params, "model", "precise"));
        assert_true(has_label(tl_view_frame(view, 100), cases[i][2]));
        assert_false(has_label(frame_at(view, view->frame.time + DAY), cases[i][2]));
        tl_view_destroy(view);
    }
}

static void a_view_from_a_body_says_that_it_is_from_the_centre(void **state) {
    tl_view *view = VIEW("orrery", {"view", "look"}, {"toward", "sun"});
    assert_true(has_label(tl_view_frame(view, 0), "Seen from the Earth's centre"));
    set(view, "body", "moon", 0);
    assert_true(has_label(tl_view_frame(view, 0), "Seen from the Moon's centre"));
    tl_view_destroy(view);
}

static void a_smaller_orbit_looks_smaller(void **state) {
    tl_view *view = VIEW("orrery", {"camera", "0,62,40"});
    set(view, "earth-distance", "5", 0);
    assert_near(tl_vector(&view->params, "camera").z, 40, 0);
    set(view, "earth-distance", "100", 0);
    assert_true(tl_vector(&view->params, "camera").z > 250);
    tl_view_destroy(view);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_textbook_roughly_matches_the_date),
        cmocka_unit_test(at_true_scale_the_nodes_are_where_the_ephemerides_have_them),
        cmocka_unit_test(it_jumps_to_published_eclipses_at_either_scale),
        cmocka_unit_test(the_textbook_jumps_to_its_own_phases),
        cmocka_unit_test(the_ghost_stands_where_the_correct_body_would),
        cmocka_unit_test(the_cameras_have_their_bodies_in_the_middle),
        cmocka_unit_test(inherited_sizes_stay_in_the_picture_all_year),
        cmocka_unit_test(in_a_solar_eclipse_the_inset_shows_the_earth),
        cmocka_unit_test(any_settings_fit_the_frame),
        cmocka_unit_test(the_textbook_keeps_to_the_sky_over_all_dates),
        cmocka_unit_test(a_jump_to_an_eclipse_shows_it_and_names_its_kind),
        cmocka_unit_test(a_view_from_a_body_says_that_it_is_from_the_centre),
        cmocka_unit_test(a_smaller_orbit_looks_smaller),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
