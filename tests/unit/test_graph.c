/* Tests the matrices, trails and bounds of a system file's nodes. */
#include "system_support.h"

#include "allocations.h"
#include "scenes/orrery/sweep.h"

#include <stdlib.h>

static void load_file(const char *path) {
    tl_file file = read_whole(path);
    if (!try_bytes(file.bytes, file.size))
        fail_msg("%s", error.message);
    free((void *)file.bytes);
}

static int half(int i) {
    return i ? i / 2 : -1;
}

static int index_of(const char *name) {
    for (int i = 0; i < loaded.count; i++)
        if (strcmp(loaded.nodes[i].name, name) == 0)
            return i;
    fail_msg("there is no node %s", name);
    return 0;
}

static void assert_matrix(tl_mat4 actual, tl_mat4 expected, double tolerance) {
    for (int k = 0; k < 16; k++)
        assert_near(actual.m[k], expected.m[k], tolerance);
}

static void assert_column(const char *name, int column, tl_vec3 expected, double tolerance) {
    tl_vec3 actual = tl_column(&nodes[index_of(name)].world, column);
    assert_near(tl_length(tl_sub(actual, expected)), 0, tolerance);
}

static void matrices_are_those_worked_by_hand(void **state) {
    load(NODES(
        "{`name`: `b`, `parent`: `a`, `offset`: [1, 1, 1], `size`: 9, `rotation`: [90, 90, 0]},"
        "{`name`: `a`, `offset`: [5, 0, 0], `orbit`: 4, `scale`: [2, 3, 4],"
        " `spin`: {`period`: -4, `axis`: [0, 0, 1e-300]}}"));
    go_to_day(1);
    /* Rz(−90°) takes x to −y and y to x; then Ry(90°) takes x to −z and z to x. */
    tl_mat4 a = {{0, -2, 0, 0, 0, 0, -3, 0, 4, 0, 0, 0, 0, 0, -5, 1}};
    /* Rx(90°)·Ry(90°) takes x to y, y to z and z to x. */
    tl_mat4 b = {{0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 1, 1, 1, 1}};
    assert_matrix(nodes[0].local, a, 1e-11);
    assert_matrix(nodes[0].world, a, 1e-11);
    assert_matrix(nodes[1].local, b, 1e-11);
    assert_matrix(nodes[1].world, (tl_mat4){{0, 0, -3, 0, 4, 0, 0, 0, 0, -2, 0, 0, 4, -2, -8, 1}},
                  1e-11);
    assert_string_equal(nodes[1].name, "b");
    assert_ptr_equal(nodes[1].parent, &nodes[0]);
    assert_null(nodes[0].parent);

    /* A third of a turn round the diagonal is the same rotation as that of node b. */
    load(NODE("`spin`: {`period`: 3, `axis`: [1e300, 1e300, 1e300]}, `offset`: [1, 1, 1]"));
    go_to_day(1);
    assert_matrix(nodes[0].world, b, 1e-12);
}

static void a_joint_swings_about_its_phase(void **state) {
    load(NODE("`offset`: [1, 0, 0], `orbit`: {`period`: 12, `phase`: 30, `swing`: 400, `axis`: [0, "
              "0, 2]}"));
    const double days_and_degrees[][2] = {{0, 30}, {1, 230}, {3, 430}, {6, 30}, {-3, -370}};
    for (int i = 0; i < TL_COUNT(days_and_degrees); i++) {
        double angle = days_and_degrees[i][1] * TL_DEGREE;
        go_to_day(days_and_degrees[i][0]);
        assert_column("a", 3, (tl_vec3){cos(angle), sin(angle), 0}, 1e-12);
    }
}

static void precision_holds_from_1600_to_2400(void **state) {
    load(NODE("`spin`: 0.0123456789"));
    for (int i = 0; i < 1000; i++) {
        double seconds = round(uniform(-401, 401) * 365.25 * DAY);
        tl_graph_update(graph, TL_SYSTEM_EPOCH + seconds, nodes);
        assert_matrix(nodes[0].world, tl_rotation_y(tl_phase(seconds, 0.0123456789 * DAY)), 1e-12);
    }
}

static void a_large_tree_is_the_product_of_its_matrices(void **state) {
    assert_true(
        try_many(TL_SYSTEM_MAX_NODES, half,
                 "`offset`: [1, 2, 3], `rotation`: [10, 20, 30], `scale`: -0.9, `spin`: 1%d, "
                 "`orbit`: {`period`: 7, `phase`: 40, `axis`: [1, 0, 0]}"));
    long before = allocation_count;
    go_to_day(100);
    assert_int_equal(allocation_count, before);
    tl_mat4 fixed = tl_mul(tl_rotation_x(10 * TL_DEGREE),
                           tl_mul(tl_rotation_y(20 * TL_DEGREE), tl_rotation_z(30 * TL_DEGREE)));
    tl_mat4 orbit = tl_rotation_x(40 * TL_DEGREE + TL_TURN * 100 / 7);
    for (int i = 0; i < loaded.count; i++) {
        tl_mat4 spin = tl_rotation_y(TL_TURN * 100 * DAY / loaded.nodes[i].spin.period);
        tl_mat4 local = tl_mul(orbit, tl_compose((tl_vec3){1, 2, 3}, tl_mul(fixed, spin), -0.9));
        assert_matrix(nodes[i].local, local, 1e-11);
        assert_matrix(nodes[i].world, i ? tl_mul(nodes[i].parent->world, local) : local, 1e-10);
        tl_vec3 position = tl_graph_position(graph, i, TL_SYSTEM_EPOCH + 100 * DAY);
        assert_near(tl_length(tl_sub(position, tl_column(&nodes[i].world, 3))), 0, 1e-12);
        assert_true(tl_length(position) <= tl_graph_radius(graph));
    }
}

static void a_trail_spans_the_nearest_motion_that_moves_it(void **state) {
    load(NODES("{`name`: `hub`, `spin`: -5, `orbit`: 11},"
               "{`name`: `axle`, `parent`: `hub`, `offset`: [0, 2, 0], `orbit`: 3},"
               "{`name`: `rim`, `parent`: `axle`, `offset`: [2, 0, 0], `spin`: 2},"
               "{`name`: `moon`, `parent`: `rim`, `offset`: [1, 0, 0], `orbit`: 7}"));
    const double days[] = {0, 0, 3, 7};
    for (int i = 0; i < TL_COUNT(days); i++)
        assert_near(tl_find_first_motion(loaded.nodes, i).period_s, days[i] * DAY, 0);
}

static void the_radius_is_a_close_bound(void **state) {
    load(NODE("`shape`: `cube`, `size`: [1, 2, 2], `scale`: 2"));
    assert_near(tl_graph_radius(graph), 6, 1e-12);
    load(NODES("{`name`: `a`, `offset`: [0, 3, 0]},"
               "{`name`: `b`, `parent`: `a`, `offset`: [4, 0, 0], `orbit`: 1, `size`: 1}"));
    assert_near(tl_graph_radius(graph), 6.15, 0.1501);
    for (int e = 0; e < TL_COUNT(examples); e++) {
        load_file(examples[e]);
        double farthest = 0;
        for (int trial = 0; trial < 2000; trial++) {
            go_to_day(uniform(0, 1e5));
            for (int i = 0; i < loaded.count; i++)
                farthest = max_or_nan(farthest, tl_length(tl_column(&nodes[i].world, 3)));
        }
        assert_near(tl_graph_radius(graph) / farthest, 1.15, 0.15);
    }
}

static void the_planets_keep_their_places_and_tilts(void **state) {
    load_file(examples[0]);
    double tilt = 23.44 * TL_DEGREE;
    go_to_day(9668); /* the solstice of June 2026: the Earth is at longitude 270°, on +X, and near
                        aphelion */
    assert_column("Earth", 3, (tl_vec3){3.8 * 1.016, 0, 0}, 3.8 * 0.5 * TL_DEGREE);
    assert_column("Earth", 1, (tl_vec3){-sin(tilt), cos(tilt), 0}, 1e-11);
    assert_column("Earth", 2, (tl_vec3){cos(tilt), sin(tilt), 0}, 0.03); /* noon at Greenwich */
    go_to_day(-1e5);
    assert_column("Earth", 1, (tl_vec3){-sin(tilt), cos(tilt), 0}, 1e-11);
    assert_near(nodes[index_of("Saturn's ring")].world.m[5], cos(26.73 * TL_DEGREE), 1e-4);
    assert_int_equal(loaded.texture_count, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matrices_are_those_worked_by_hand),
        cmocka_unit_test(a_joint_swings_about_its_phase),
        cmocka_unit_test(precision_holds_from_1600_to_2400),
        cmocka_unit_test(a_large_tree_is_the_product_of_its_matrices),
        cmocka_unit_test(a_trail_spans_the_nearest_motion_that_moves_it),
        cmocka_unit_test(the_radius_is_a_close_bound),
        cmocka_unit_test(the_planets_keep_their_places_and_tilts),
    };
    return cmocka_run_group_tests(tests, NULL, unload);
}
