/* Tests the orbit lab against a numerical integration of Newton's law, and against published
 * orbits. */
#include "support.h"

#include "sim/kepler.h"
#include "sim/shadow.h"

#include <stdio.h>

#define GM 398600.4418
#define RADIUS_KM 6378.137
#define DAY 86400.0

static tl_vec3 pull(tl_vec3 r, double j2) {
    double d = tl_length(r);
    double bulge = 1.5 * j2 * RADIUS_KM * RADIUS_KM / (d * d);
    double z2 = 5 * r.z * r.z / (d * d);
    double flat = 1 + bulge * (1 - z2);
    return tl_times((tl_vec3){r.x * flat, r.y * flat, r.z * (flat + 2 * bulge)}, -GM / (d * d * d));
}

/* Runge-Kutta-Nyström in steps of about 2 s. */
static tl_motion integrate(tl_motion m, double seconds, double j2) {
    int steps = (int)ceil(seconds / 2);
    double h = seconds / steps;
    for (int i = 0; i < steps; i++) {
        tl_vec3 r = m.position_km;
        tl_vec3 v = m.velocity_km_s;
        tl_vec3 a = pull(r, j2);
        tl_vec3 b = pull(tl_add(r, tl_times(tl_add(v, tl_times(a, h / 4)), h / 2)), j2);
        tl_vec3 c = pull(tl_add(r, tl_times(tl_add(v, tl_times(b, h / 2)), h)), j2);
        m.position_km =
            tl_add(r, tl_times(tl_add(v, tl_times(tl_add(a, tl_times(b, 2)), h / 6)), h));
        m.velocity_km_s = tl_add(v, tl_times(tl_add(tl_add(a, c), tl_times(b, 4)), h / 6));
    }
    return m;
}

static tl_kepler any_orbit(void) {
    double e = uniform(0, 0.9);
    return (tl_kepler){uniform(6700, 9000) / (1 - e),
                       e,
                       uniform(0, TL_PI),
                       uniform(0, 7),
                       uniform(0, 7),
                       uniform(0, 7)};
}

static void motion_obeys_newton(void **state) {
    for (int i = 0; i < 30; i++) {
        tl_kepler orbit = any_orbit();
        tl_kepler later = tl_kepler_at(&orbit, 9000);
        tl_motion expected = integrate(tl_kepler_motion(&orbit), 9000, 0);
        assert_near(tl_length(tl_sub(tl_kepler_motion(&later).position_km, expected.position_km)),
                    0, 1e-5);
    }
}

static void the_elements_mean_what_the_textbooks_say(void **state) {
    /* Vallado, Fundamentals of Astrodynamics, example 2-6: p = 11067.790 km, ν = 92.335°. */
    double e = 0.83285;
    double anomaly = 2 * atan(sqrt((1 - e) / (1 + e)) * tan(92.335 * TL_DEGREE / 2));
    tl_kepler orbit = {11067.790 / (1 - e * e), e,
                       87.87 * TL_DEGREE,       227.89 * TL_DEGREE,
                       53.38 * TL_DEGREE,       anomaly - e * sin(anomaly)};
    tl_vec3 r = tl_kepler_motion(&orbit).position_km;
    assert_near(tl_length(tl_sub(r, (tl_vec3){6525.368, 6861.532, 6449.119})), 0, 0.01);
}

static void keplers_equation_is_solved_up_to_the_limit(void **state) {
    for (int i = 0; i < 20000; i++) {
        double e = i % 2 ? 0.99 : uniform(0, 0.99);
        double mean = i % 3 ? uniform(0, TL_TURN) : uniform(0, 1e-3);
        double anomaly = tl_eccentric_anomaly(mean, e);
        assert_near(anomaly - e * sin(anomaly), mean, 1e-13);
    }
}

static void j2_turns_node_and_perigee_as_the_true_field_does(void **state) {
    tl_kepler orbit = {9000, 0.2, 40 * TL_DEGREE, 1, 2, 0, .has_j2 = true};
    tl_motion end = integrate(tl_kepler_motion(&orbit), 10 * DAY, 1.08262668e-3);
    tl_vec3 h = tl_cross(end.position_km, end.velocity_km_s);
    tl_vec3 node = {-h.y, h.x, 0};
    tl_vec3 to_perigee =
        tl_sub(tl_times(tl_cross(end.velocity_km_s, h), 1 / GM), tl_normalize(end.position_km));
    tl_kepler later = tl_kepler_at(&orbit, 10 * DAY);
    /* The node and the perigee have moved by 25° and 31°. The remaining error is short-period
     * and second-order terms. */
    assert_near(later.node / TL_DEGREE, atan2(node.y, node.x) / TL_DEGREE, 0.25);
    assert_near(later.perigee / TL_DEGREE, tl_angle_between(node, to_perigee) / TL_DEGREE, 0.4);
}

static void the_osculating_ellipse_is_the_path_ahead(void **state) {
    for (int i = 0; i < 20; i++) {
        tl_kepler orbit = any_orbit();
        tl_motion now = tl_kepler_motion(&orbit);
        tl_ellipse ellipse;
        assert_true(tl_osculating_ellipse(&now, &ellipse));
        assert_near(tl_length(tl_sub(tl_ellipse_point(&ellipse, 0), now.position_km)), 0, 1e-8);
        /* From any point of the ellipse, the distances to the foci add up to 2a. */
        tl_vec3 point = tl_ellipse_point(&ellipse, uniform(0, 7));
        assert_near(tl_length(point) + tl_length(tl_sub(point, tl_times(ellipse.centre, 2))),
                    2 * orbit.a_km, 1e-6);
    }
    assert_false(tl_osculating_ellipse(&(tl_motion){{7000, 0, 0}, {0, 11, 0}}, &(tl_ellipse){0}));
}

static void the_sectors_have_equal_areas(void **state) {
    tl_view *view =
        EARTH({"time", "0"}, {"orbit", "30000,0.7,50,10,20,0"}, {"orbit-show", "areas"});
    const tl_frame *frame = frame_at(view, 0);
    double twelfth = TL_PI * 30000 * 30000 * sqrt(1 - 0.49) / (6370.0 * 6370) / 12;
    int sectors = 0;
    double area = 0;
    for (int i = 0; i < frame->count.triangles; i++) {
        const tl_triangle *triangle = &frame->triangles[i];
        area += tl_length(tl_cross(triangle->corners[1], triangle->corners[2])) / 2;
        if (i + 1 == frame->count.triangles || triangle[1].colour.a != triangle->colour.a) {
            assert_near(area / twelfth, 1, 0.002);
            sectors++;
            area = 0;
        }
    }
    assert_int_equal(sectors, 12);
    tl_view_destroy(view);
}

static const char *const dates[] = {"1975-01-10", "2026-06-21T07:00Z", "2390-10-01T19:30Z"};

static void the_geostationary_preset_stays_over_greenwich(void **state) {
    for (int i = 0; i < TL_COUNT(dates); i++) {
        tl_view *view = EARTH({"time", dates[i]}, {"orbit", "geostationary"});
        double start = tl_view_time(view, 0);
        for (int days = 0; days < 400; days += 57) {
            const tl_frame *frame = frame_at(view, start + days * 1.01 * DAY);
            assert_near(readout(frame, "satellite_lon_deg"), 0, 0.01);
            assert_near(readout(frame, "satellite_altitude_km"), 35786, 0.1);
            assert_near(readout(frame, "satellite_speed_km_s"), 3.0747, 1e-4);
        }
        tl_view_destroy(view);
    }
}

static void the_sun_synchronous_preset_keeps_its_local_time(void **state) {
    for (int i = 0; i < TL_COUNT(dates); i++) {
        tl_view *view = EARTH({"time", dates[i]}, {"orbit", "sun-synchronous"});
        double start = tl_view_time(view, 0);
        /* Landsat flies 705 km up at 98.2°. */
        assert_near(readout(frame_at(view, start), "satellite_inclination_deg"), 98.2, 0.02);
        for (int days = 0; days < 700; days += 130) {
            double time = start + days * DAY;
            while (readout(frame_at(view, time), "satellite_lat_deg") < 0)
                time += 300;
            while (readout(frame_at(view, time), "satellite_lat_deg") > 0)
                time += 10;
            double hours = time / 3600 + readout(&view->frame, "satellite_lon_deg") / 15;
            assert_near(tl_mod(hours, 24), 10.5, 0.02);
        }
        tl_view_destroy(view);
    }
}

static void the_other_presets_are_the_published_orbits(void **state) {
    tl_view *view = EARTH({"time", "2026-03-01"}, {"orbit", "Station"}, {"camera", "1,2,3"});
    const tl_frame *frame = tl_view_frame(view, 0);
    assert_near(readout(frame, "satellite_period_min"), 92.9, 0.1);
    assert_near(readout(frame, "orbit_node_drift_deg_d"), -5, 0.1);
    assert_near(tl_get(&view->params, "camera")->numbers[2], 3, 0);

    set(view, "orbit", "molniya", 0);
    frame = frame_at(view, 1.9e9);
    assert_near(readout(frame, "satellite_period_min"), 718, 0.5);
    assert_near(readout(frame, "orbit_perigee_deg"), 270, 0.01);

    set(view, "orbit", "gps", 0);
    frame = tl_view_frame(view, 0);
    assert_near(tl_number(&view->params, "orbit-epoch"), 1.9e9, 0);
    assert_near(readout(frame, "satellite_apogee_km"), 20180, 10);
    assert_int_equal(frame->inset.frame->count.marks, 24);
    tl_view_destroy(view);
}

static void the_satellite_is_drawn_over_the_place_of_its_readouts(void **state) {
    static const char *const models[] = {"precise", "textbook"};
    for (int i = 0; i < 20; i++) {
        tl_view *view = EARTH({"orbit", "7000,0.01,70,10,20,30"}, {"model", models[i % 2]},
                              {"observer", "0,0"});
        const tl_frame *frame = frame_at(view, uniform(0, 2e9));
        tl_mat4 to_earth = tl_inverse_rotation(frame->nodes[0].world);
        assert_string_equal(frame->nodes[2].name, "satellite");
        tl_vec3 p = tl_transform_point(&to_earth, tl_column(&frame->nodes[2].world, 3));
        double lat = readout(frame, "satellite_lat_deg");
        double lon = readout(frame, "satellite_lon_deg");
        assert_near(tl_wrap_degrees(atan2(-p.x, -p.z) / TL_DEGREE - lon), 0, 1e-6);
        assert_near(asin(p.y / tl_length(p)) / TL_DEGREE, lat, 0.2); /* geocentric */
        tl_vec3 on_map = frame->inset.frame->marks[1].position;
        assert_near(on_map.x / TL_DEGREE, lon, 1e-6);
        assert_near(on_map.y / TL_DEGREE, lat, 1e-6);
        tl_view_destroy(view);
    }
}

static void from_the_footprints_rim_the_satellite_is_on_the_horizon(void **state) {
    tl_view *view = EARTH({"orbit", "9000,0.1,80,0,0,70"}, {"satellite-show", "footprint"},
                          {"orbit-show", "none"});
    const tl_frame *map = frame_at(view, 0)->inset.frame;
    for (int back = 1; back < 120; back += 13) {
        char place[80];
        set(view, "observer", "none", 0);
        tl_view_frame(view, 0);
        tl_vec3 rim = map->segments[map->count.segments - back].from;
        snprintf(place, sizeof place, "%f,%f", rim.y / TL_DEGREE,
                 tl_wrap_degrees(rim.x / TL_DEGREE));
        set(view, "observer", place, 0);
        assert_near(readout(tl_view_frame(view, 0), "satellite_elevation_deg"), 0, 0.15);
    }
    tl_view_destroy(view);
}

static void the_ground_track_ends_where_the_satellite_will_be(void **state) {
    tl_view *view = EARTH({"orbit", "26556,0.72,63.4,0,250,20"}, {"satellite-show", "track"});
    const tl_frame *frame = frame_at(view, 0);
    tl_vec3 end = frame->inset.frame->segments[frame->inset.frame->count.segments - 1].to;
    frame = frame_at(view, 60 * readout(frame, "satellite_period_min"));
    assert_near(end.x / TL_DEGREE, readout(frame, "satellite_lon_deg"), 1e-6);
    assert_near(end.y / TL_DEGREE, readout(frame, "satellite_lat_deg"), 0.001);
    tl_view_destroy(view);
}

/* An overflow of the frame's arrays would trigger an assertion. */
static void any_orbit_with_everything_on_fits_the_frame(void **state) {
    tl_view *view =
        EARTH({"orbit", "gps"}, {"show", "all"}, {"observer", "1,2"}, {"orbit-show", "all"},
              {"orbit-planes", "8"}, {"orbit-slots", "12"}, {"follow", "on"}, {"orbit-j2", "on"});
    for (int i = 0; i < 300; i++) {
        tl_view_edit(view,
                     &(tl_edit){"orbit",
                                {exp(uniform(8.6, 13)), uniform(-0.2, 1.2), uniform(-20, 200),
                                 uniform(-360, 360), uniform(0, 360), uniform(0, 360)}},
                     0);
        tl_view_edit(
            view, &(tl_edit){"camera", {uniform(0, 360), uniform(-99, 99), exp(uniform(0, 2))}}, 0);
        const tl_frame *frame = frame_at(view, uniform(-1e10, 1e10));
        assert_true(tl_length(tl_camera_eye(&frame->camera)) > 1.0499);
        for (int k = 0; k < frame->count.segments; k++)
            assert_true(isfinite(tl_length(frame->segments[k].to)));
    }
    tl_view_destroy(view);
}

static void a_new_orbit_starts_now_and_comes_into_view(void **state) {
    tl_view *view = EARTH({"time", "1000000"}, {"orbit", "station"}, {"speed", "0"});
    set(view, "orbit", "none", 0);
    set(view, "time", "2000000", 0);
    set(view, "orbit", "42000,0,0,0,0,0", 0);
    assert_near(readout(tl_view_frame(view, 0), "orbit_true_anomaly_deg"), 0, 0);
    for (int hour = 0; hour < 24; hour++) {
        const tl_frame *frame = frame_at(view, 2e6 + 3600 * hour);
        assert_true(tl_length(in_picture(frame, position_of(frame, "satellite"))) < 1);
    }
    set(view, "follow", "on", 0);
    assert_true(tl_length(in_picture(tl_view_frame(view, 0), (tl_vec3){0, 0, 0})) < 0.5);
    tl_view_destroy(view);
}

static void bad_orbits_are_refused_by_name(void **state) {
    static const char *const cases[][3] = {{"orbit", "400,0,50,0,0,0", "a_km runs from 6378"},
                                           {"orbit", "7000,1.2,50,0,0,0", "e runs from 0 to 0.99"},
                                           {"orbit", "7000,0,50", "is not 6 numbers"},
                                           {"orbit", "molnya", "Did you mean \"molniya\"?"},
                                           {"orbit", "ISS", "Did you mean \"station\"?"},
                                           {"orbit-planes", "2.5", "not a whole number"},
                                           {"orbit-epoch", "2026-02-30", "February"}};
    tl_view *view = EARTH({"orbit", "7000 km, 0, 50°, 0, 0, 0"});
    for (int i = 0; i < TL_COUNT(cases); i++) {
        tl_error error;
        assert_false(tl_view_set(view, &(tl_setting){cases[i][0], cases[i][1]}, 1, 0, &error));
        assert_contains(error.message, cases[i][2]);
    }
    tl_view_destroy(view);
}

static void the_sunlit_share_is_that_of_counted_rays(void **state) {
    const tl_vec3 sun = {0, 0, 1.496e8};
    for (int i = 0; i < 40; i++) {
        double distance = uniform(3e5, 5e5);
        tl_vec3 body = {uniform(0, 4000), 0, distance};
        int rays = 0;
        int clear = 0;
        for (int cell = 0; cell < 200 * 200; cell++) {
            int row = cell / 200;
            tl_vec3 spot = {(cell % 200 - 99.5) * 6960, (row - 99.5) * 6960, sun.z};
            bool is_on_disc = hypot(spot.x, spot.y) < 696000;
            rays += is_on_disc;
            clear += is_on_disc &&
                     tl_ray_to_sphere((tl_vec3){0, 0, 0}, tl_normalize(spot), body, 1737) < 0;
        }
        assert_near(tl_sunlit_fraction(sun, body, 1737), (double)clear / rays, 0.003);
    }
}

static void under_the_ground_a_satellite_has_no_place_and_the_picture_says_why(void **state) {
    const char *why = "The satellite is under the ground: its orbit runs through the Earth";
    tl_view *view = EARTH({"orbit", "7000,0.5,51,0,0,0"}, {"time", "1e9"}, {"observer", "0,0"});
    const tl_frame *frame = tl_view_frame(view, 0);
    const char *names[] = {"satellite_altitude_km", "satellite_sunlit_fraction",
                           "satellite_lat_deg", "satellite_speed_km_s", "satellite_elevation_deg"};
    for (int i = 0; i < TL_COUNT(names); i++)
        assert_true(isnan(readout(frame, names[i])));
    assert_true(has_label(frame, why));
    frame = frame_at(view, 1e9 + TL_PI * sqrt(pow(7000, 3) / GM));
    assert_near(readout(frame, "satellite_altitude_km"), 10500 - RADIUS_KM, 0.01);
    assert_false(has_label(frame, why));
    tl_view_destroy(view);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(motion_obeys_newton),
        cmocka_unit_test(the_elements_mean_what_the_textbooks_say),
        cmocka_unit_test(keplers_equation_is_solved_up_to_the_limit),
        cmocka_unit_test(j2_turns_node_and_perigee_as_the_true_field_does),
        cmocka_unit_test(the_osculating_ellipse_is_the_path_ahead),
        cmocka_unit_test(the_sectors_have_equal_areas),
        cmocka_unit_test(the_geostationary_preset_stays_over_greenwich),
        cmocka_unit_test(the_sun_synchronous_preset_keeps_its_local_time),
        cmocka_unit_test(the_other_presets_are_the_published_orbits),
        cmocka_unit_test(the_satellite_is_drawn_over_the_place_of_its_readouts),
        cmocka_unit_test(from_the_footprints_rim_the_satellite_is_on_the_horizon),
        cmocka_unit_test(the_ground_track_ends_where_the_satellite_will_be),
        cmocka_unit_test(any_orbit_with_everything_on_fits_the_frame),
        cmocka_unit_test(a_new_orbit_starts_now_and_comes_into_view),
        cmocka_unit_test(bad_orbits_are_refused_by_name),
        cmocka_unit_test(the_sunlit_share_is_that_of_counted_rays),
        cmocka_unit_test(under_the_ground_a_satellite_has_no_place_and_the_picture_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
