/* Tests the nodes of a system that follow true orbits, against Swiss Ephemeris. */
#include "system_support.h"

#include "sim/calendar.h"
#include "swiss_reference.h"

#include <stdio.h>
#include <stdlib.h>
#include <swephexp.h>

static const struct {
    const char *node;
    int swiss_number;
    double eccentricity, period_d; /* the mean values of textbooks */
} planets[] = {
    {"Mercury", SE_MERCURY, 0.2056, 87.969}, {"Venus", SE_VENUS, 0.0068, 224.701},
    {"Earth", SE_EARTH, 0.0167, 365.256},    {"Mars", SE_MARS, 0.0935, 686.98},
    {"Jupiter", SE_JUPITER, 0.0487, 4332.6}, {"Saturn", SE_SATURN, 0.052, 10756},
    {"Uranus", SE_URANUS, 0.0469, 30685},    {"Neptune", SE_NEPTUNE, 0.0097, 60189},
};

/* Returns the geometric position of a planet from the Sun, or of the Moon from the Earth, in au. An
 * ecliptic longitude of 270° is toward +X. */
static tl_vec3 swiss_position(int number, double time) {
    int flags = SEFLG_SWIEPH | SEFLG_J2000 | SEFLG_NONUT | SEFLG_TRUEPOS | SEFLG_XYZ;
    double xyz[6];
    char message[AS_MAXCH];
    swiss_open();
    swiss_require_files(swe_calc_ut(swiss_julian_day(time), number,
                                    flags | (number == SE_MOON ? 0 : SEFLG_HELCTR), xyz, message),
                        message);
    return (tl_vec3){-xyz[1], xyz[2], -xyz[0]};
}

static tl_view *view_of_planets(void) {
    tl_view *view = VIEW("orrery", {"src", "planets"});
    tl_file file = read_whole(examples[0]);
    assert_true(tl_view_load(view, file, NULL, 0, 0, &error));
    free((void *)file.bytes);
    return view;
}

static void the_planets_are_in_their_true_directions(void **state) {
    tl_view *view = view_of_planets();
    for (int i = 0; i < 100; i++) {
        double time = uniform(tl_new_year(1900), tl_new_year(2027));
        const tl_frame *frame = frame_at(view, time);
        for (int k = 0; k < TL_COUNT(planets); k++)
            assert_near(tl_angle_between(position_of(frame, planets[k].node),
                                         swiss_position(planets[k].swiss_number, time)),
                        0, 5 * TL_ARCSECOND);
        tl_vec3 moon = tl_sub(position_of(frame, "Moon"), position_of(frame, "Earth"));
        assert_near(tl_angle_between(moon, swiss_position(SE_MOON, time)), 0, 10 * TL_ARCSECOND);
        /* The Moon's far side faces away from the Earth, to within its libration. */
        assert_near(tl_angle_between(moon, tl_column(&tl_find_node(frame, "Moon")->world, 2)), 0,
                    11 * TL_DEGREE);
    }
    tl_view_destroy(view);
}

static void each_trail_is_the_ellipse_that_its_planet_goes_round(void **state) {
    const double now = 1.8e9;
    tl_view *view = view_of_planets();
    const tl_frame *frame = frame_at(view, now);
    int count = frame->count.segments / TL_COUNT(planets);
    for (int k = 0; k < TL_COUNT(planets); k++) {
        const tl_segment *trail = &frame->segments[(ptrdiff_t)k * count];
        tl_vec3 planet = position_of(frame, planets[k].node);
        assert_near(tl_length(tl_sub(trail[0].from, planet)), 0, 1e-9);
        assert_near(tl_length(tl_sub(trail[count - 1].to, planet)), 0, 1e-9);

        double scale = tl_length(planet) / tl_length(swiss_position(planets[k].swiss_number, now));
        tl_vec3 earlier = tl_times(
            swiss_position(planets[k].swiss_number, now - 0.3 * planets[k].period_d * DAY), scale);
        double nearest = INFINITY;
        double farthest = 0;
        int passed = 0;
        for (int i = 0; i < count; i++) {
            nearest = min_or_nan(nearest, tl_length(trail[i].to));
            farthest = max_or_nan(farthest, tl_length(trail[i].to));
            if (tl_length(tl_sub(trail[i].to, earlier)) < 0.04 * tl_length(planet))
                passed = i;
        }
        assert_near((farthest - nearest) / (farthest + nearest), planets[k].eccentricity, 0.005);
        assert_near((double)passed / count, 0.3, 0.05);
    }
    tl_view_destroy(view);
}

static void a_true_orbit_only_moves_its_node(void **state) {
    load(NODES("{`name`: `a`, `orbit`: `Mars`, `offset`: [0, 2, 0]},"
               "{`name`: `b`, `parent`: `a`, `offset`: [1, 0, 0], `orbit`: 4},"
               "{`name`: `c`, `rotation`: [0, 0, 90], `scale`: 2},"
               "{`name`: `d`, `parent`: `c`, `orbit`: {`Body`: `earth`, `distance`: 5}},"
               "{`name`: `e`, `orbit`: `moon`}"));
    double time = TL_SYSTEM_EPOCH + 4001 * DAY;
    go_to_day(4001);
    tl_vec3 mars = swiss_position(SE_MARS, time);
    tl_vec3 earth = swiss_position(SE_EARTH, time);
    const tl_vec3 expected[] = {tl_add(mars, (tl_vec3){0, 2, 0}),
                                tl_add(mars, (tl_vec3){0, 2, -1}),
                                {0, 0, 0},
                                tl_times((tl_vec3){-earth.y, earth.x, earth.z}, 10),
                                swiss_position(SE_MOON, time)};
    for (int i = 0; i < TL_COUNT(expected); i++) {
        double tolerance = 3e-5 * tl_length(expected[i]);
        assert_near(tl_length(tl_sub(tl_column(&nodes[i].world, 3), expected[i])), 0, tolerance);
        assert_near(tl_length(tl_sub(tl_graph_position(graph, i, time), expected[i])), 0,
                    tolerance);
    }
    assert_at(tl_column(&nodes[0].world, 0), 1, 0, 0);
}

static void the_radius_contains_every_true_orbit_closely(void **state) {
    static const char *const bodies[] = {"mercury", "venus",  "earth",   "mars", "jupiter",
                                         "saturn",  "uranus", "neptune", "moon"};
    for (int k = 0; k < TL_COUNT(bodies); k++) {
        char text[200];
        snprintf(text, sizeof text, NODE("`orbit`: {`body`: `%s`, `distance`: 3}"), bodies[k]);
        load(text);
        double farthest = 0;
        for (int i = 0; i < 400; i++) {
            tl_vec3 position = tl_graph_position(graph, 0, uniform(TL_FIRST_UNIX, TL_LAST_UNIX));
            farthest = max_or_nan(farthest, tl_length(position));
        }
        assert_near(tl_graph_radius(graph) / farthest, 1.01, 0.01);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_planets_are_in_their_true_directions),
        cmocka_unit_test(each_trail_is_the_ellipse_that_its_planet_goes_round),
        cmocka_unit_test(a_true_orbit_only_moves_its_node),
        cmocka_unit_test(the_radius_contains_every_true_orbit_closely),
    };
    return cmocka_run_group_tests(tests, NULL, unload);
}
