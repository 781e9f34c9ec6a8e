/* Tests the glass simulation through its public interface: the fracture, the impact, and the
 * cache. */
#include "allocations.h"
#include "glass_reference.h"
#include "support.h"

enum { FEW = 12 };

static tl_glass *create(const tl_glass_def *def) {
    tl_error error;
    tl_glass *glass = tl_glass_create(def, &error);
    if (!glass)
        fail_msg("%s", error.message);
    return glass;
}

static double level_ground(const void *context, double x, double z) {
    return 0;
}

/* A small pane whose shards are soon at rest. */
static tl_glass_def small_pane(void) {
    tl_glass_def def = tl_glass_defaults();
    def.pane.size = (tl_vec3){0.6, 0.4, 0.006};
    def.pane.centre = def.impact.position = (tl_vec3){0, 0.3, 0};
    def.impact.velocity = (tl_vec3){0, 0, 1};
    def.shard_count = FEW;
    def.ground = level_ground;
    def.duration = 5;
    return def;
}

static void check_cell(const tl_glass_def *def, const tl_glass_shard *shard) {
    const tl_glass_outline *outline = &shard->outline;
    assert_in_range(outline->count, 3, TL_GLASS_MAX_CORNERS);
    assert_true(depth_in_outline(outline, (tl_glass_point){0, 0}) > 0);
    for (int i = 0; i < outline->count; i++) {
        tl_glass_point p = outline->corners[i];
        /* A corner that is outside no edge shows that the cell is convex. */
        assert_near(depth_in_outline(outline, p), 0, 1e-10);
        assert_near(shard->place.x + p.x, 0, def->pane.size.x / 2 + 1e-12);
        assert_near(shard->place.y + p.y, 0, def->pane.size.y / 2 + 1e-12);
    }
    assert_near(shard->area, outline_area(outline), 1e-11);
    assert_near(shard->mass, 2500 * def->pane.size.z * shard->area, 1e-11);
}

static int cells_over(const tl_glass *glass, double x, double y) {
    int count = 0;
    for (int i = 0; i < tl_glass_shard_count(glass); i++) {
        const tl_glass_shard *shard = &tl_glass_shards(glass)[i];
        tl_glass_point point = {x - shard->place.x, y - shard->place.y};
        count += depth_in_outline(&shard->outline, point) > 0;
    }
    return count;
}

static void convex_cells_tile_the_pane(void **state) {
    const int counts[] = {1, 2, 3, 5, 17, 40, 90, 400};
    for (int trial = 0; trial < 3 * TL_COUNT(counts); trial++) {
        tl_glass_def def = tl_glass_defaults();
        def.seed = (uint32_t)trial;
        def.shard_count = counts[trial / 3];
        def.duration = 0;
        def.impact.velocity = (tl_vec3){0};
        double width = def.pane.size.x = uniform(0.5, 8);
        double height = def.pane.size.y = uniform(0.5, 4);
        /* The impact is sometimes beside the pane. */
        def.impact.position.x = width * uniform(-0.7, 0.7);
        def.impact.position.y = height * uniform(-0.7, 0.7) + def.pane.centre.y;
        tl_glass *glass = create(&def);
        assert_int_equal(tl_glass_shard_count(glass), def.shard_count);
        tl_vec3 sum = {0}; /* first moments, and area */
        for (int i = 0; i < def.shard_count; i++) {
            const tl_glass_shard *shard = &tl_glass_shards(glass)[i];
            check_cell(&def, shard);
            sum = tl_add(sum, tl_times((tl_vec3){shard->place.x, shard->place.y, 1}, shard->area));
        }
        assert_at(sum, 0, 0, width * height);
        for (int i = 0; i < 20; i++)
            assert_int_equal(
                cells_over(glass, width * uniform(-0.5, 0.5), height * uniform(-0.5, 0.5)), 1);
        tl_glass_destroy(glass);
    }
}

static void a_turned_pane_starts_whole_and_is_finer_near_the_impact(void **state) {
    tl_glass_def def = tl_glass_defaults();
    /* The pane's x axis is the world's −z. */
    def.pane.rotation = tl_quat_about((tl_vec3){0, 1, 0}, TL_PI / 2);
    def.impact.position = (tl_vec3){0.3, 1, -0.8};
    tl_glass *glass = create(&def);
    static tl_glass_pose poses[400];
    assert_int_equal(tl_glass_shard_count(glass), TL_COUNT(poses));
    tl_glass_poses(glass, -1, poses);
    double areas[3] = {0};
    int counts[3] = {0};
    for (int i = 0; i < TL_COUNT(poses); i++) {
        const tl_glass_shard *shard = &tl_glass_shards(glass)[i];
        tl_vec3 expected = {0, 1.2 + shard->place.y, -shard->place.x};
        assert_near(tl_length(tl_sub(poses[i].position, expected)), 0, 2e-7);
        assert_near(tl_quat_angle_between(poses[i].rotation, def.pane.rotation), 0, 2e-7);
        double distance = hypot(expected.y - 1, expected.z + 0.8);
        int ring = (distance > 0.3) + (distance > 1);
        areas[ring] += shard->area;
        counts[ring]++;
    }
    for (int ring = 0; ring < 2; ring++)
        assert_true(3 * areas[ring] / counts[ring] < areas[ring + 1] / counts[ring + 1]);
    tl_glass_destroy(glass);
}

/* However the shards collide with one another, their centre of mass follows one parabola. */
static void the_shards_gain_the_momentum_that_the_figure_loses(void **state) {
    tl_glass_def def = small_pane();
    def.ground = NULL;
    def.impact.velocity = (tl_vec3){1, 0.5, 5};
    tl_glass *glass = create(&def);
    tl_vec3 lost = tl_times(tl_sub(def.impact.velocity, tl_glass_impactor_velocity(glass)), 80);
    double mass = 2500 * 0.6 * 0.4 * 0.006;
    assert_near(lost.z / mass, 4.5, 1.5);
    tl_glass_pose poses[FEW];
    tl_glass_poses(glass, 1, poses);
    tl_vec3 centre = tl_times(lost, -1 / mass);
    for (int i = 0; i < FEW; i++)
        centre = tl_add(centre, tl_times(poses[i].position, tl_glass_shards(glass)[i].mass / mass));
    assert_near(tl_length(tl_sub(centre, (tl_vec3){0, 0.3 - 3.71 / 2, 0})), 0, 2e-3);
    tl_glass_destroy(glass);
}

static void a_lone_shard_flies_on_its_parabola_between_steps_too(void **state) {
    tl_glass_def def = small_pane();
    def.shard_count = 1;
    def.ground = NULL;
    def.impact.velocity = (tl_vec3){1, 4, 2};
    tl_glass *glass = create(&def);
    tl_vec3 lost = tl_sub(def.impact.velocity, tl_glass_impactor_velocity(glass));
    tl_vec3 velocity = tl_times(lost, 80 / tl_glass_shards(glass)->mass);
    for (int i = 0; i < 300; i++) {
        double time = uniform(0, i % 2 ? 0.02 : 2);
        tl_glass_pose pose;
        tl_glass_poses(glass, time, &pose);
        tl_vec3 expected = tl_times(velocity, time);
        expected.y += 0.3 - 3.71 * time * time / 2;
        assert_near(tl_length(tl_sub(pose.position, expected)), 0, 1e-6);
    }
    tl_glass_destroy(glass);
}

/* Linear interpolation between steps would change a corner's velocity abruptly, in one frame. A
 * smooth curve spreads that change over the 50 frames of a step. */
static void slow_motion_has_no_kinks(void **state) {
    tl_glass_def def = small_pane();
    def.shard_count = 1;
    def.ground = NULL;
    def.impact.velocity = (tl_vec3){0, 0, 20};
    def.impact.position.x = 0.2;
    tl_glass *glass = create(&def);
    double frame = 0.01 / 60;
    tl_vec3 corners[300];
    for (int i = 0; i < TL_COUNT(corners); i++) {
        tl_glass_pose pose;
        tl_glass_poses(glass, i * frame, &pose);
        corners[i] = solid_of(&tl_glass_shards(glass)->outline, 0, pose).vertices[0];
    }
    double largest = 0;
    double mean = 0;
    for (int i = 2; i < TL_COUNT(corners); i++) {
        double bend =
            tl_length(tl_sub(tl_add(corners[i], corners[i - 2]), tl_times(corners[i - 1], 2)));
        largest = max_or_nan(largest, bend);
        mean += bend / TL_COUNT(corners);
    }
    assert_true(mean / (frame * frame) > 2 * 3.71); /* This shows that the shard tumbles. */
    assert_true(largest < 1.5 * mean);
    tl_glass_destroy(glass);
}

static void a_time_that_has_left_the_cache_gives_the_same_bits_again(void **state) {
    tl_glass_def def = small_pane();
    def.ground = NULL;
    def.box_count = 0;
    def.duration = 25;
    def.cache_bytes = (size_t)3840 * FEW * 10;
    tl_glass *glass = create(&def);
    /* The last times lie on both sides of the oldest step that the cache holds at the end. */
    const double oldest = 15;
    assert_near(tl_glass_cached_seconds(glass), 10, 1e-9);
    const double times[] = {0, 1, 12, oldest - 0.004, oldest + 0.012, oldest + 0.02, 24};
    static tl_glass_pose expected[TL_COUNT(times)][FEW], poses[FEW];
    for (int i = 0; i < TL_COUNT(times); i++)
        tl_glass_poses(glass, times[i], expected[i]);
    for (int i = 0; i < TL_COUNT(times); i++) {
        tl_glass_poses(glass, INFINITY, poses);
        assert_true(poses[0].position.y < expected[i][0].position.y);
        tl_glass_poses(glass, times[i], poses);
        assert_memory_equal(poses, expected[i], sizeof poses);
    }
    tl_glass_destroy(glass);
}

static void a_time_gives_the_same_bits_however_it_is_reached(void **state) {
    enum { TIMES = 40 };
    tl_glass_def def = small_pane();
    tl_glass *played = create(&def);
    tl_glass *sought = create(&def);
    long allocations = allocation_count;
    static tl_glass_pose expected[TIMES][FEW];
    for (int i = 0; i < TIMES; i++)
        tl_glass_poses(played, i * i / 400.0, expected[i]);
    tl_glass_pose poses[FEW];
    tl_glass_advance(sought, INFINITY, 7);
    for (int i = 0; i < TIMES; i++) {
        int k = (11 + 17 * i) % TIMES;
        tl_glass_poses(sought, k * k / 400.0, poses);
        assert_memory_equal(poses, expected[k], sizeof poses);
    }
    assert_true(tl_glass_rest_time(sought) < 3);
    tl_glass_poses(sought, INFINITY, poses);
    assert_memory_equal(poses, expected[TIMES - 1], sizeof poses);
    tl_glass_poses(sought, NAN, poses);
    assert_memory_equal(poses, expected[0], sizeof poses);
    assert_int_equal(allocation_count, allocations);
    tl_glass_destroy(played);
    tl_glass_destroy(sought);

    def.seed++;
    tl_glass *other = create(&def);
    tl_glass_poses(other, 0, poses);
    assert_memory_not_equal(poses, expected[0], sizeof poses);
    tl_glass_destroy(other);
}

static void work_is_bounded_by_the_steps_given_and_by_the_duration(void **state) {
    tl_glass_def def = small_pane();
    def.shard_count = 1;
    def.ground = NULL;
    def.duration = 1;
    tl_glass *glass = create(&def);
    assert_true(tl_glass_advance(glass, 0, 0));
    assert_false(tl_glass_advance(glass, 0.5, 0));
    int calls = 1;
    while (!tl_glass_advance(glass, INFINITY, 10))
        calls++;
    assert_int_equal(calls, 12);
    assert_true(isinf(tl_glass_rest_time(glass)));
    tl_glass_pose poses[2];
    tl_glass_poses(glass, 1, &poses[0]);
    tl_glass_poses(glass, 1e300, &poses[1]);
    assert_memory_equal(&poses[0], &poses[1], sizeof *poses);
    tl_glass_destroy(glass);
}

static void check_refusal(const tl_glass_def *def, const char *part) {
    tl_error error = {""};
    assert_null(tl_glass_create(def, &error));
    assert_contains(error.message, part);
}

static void bad_definitions_and_lack_of_memory_are_errors(void **state) {
    tl_glass_def def = small_pane();
    def.shard_count = 0;
    check_refusal(&def, "the number of shards is 0. Give one from 1 to 2000.");
    def = small_pane();
    def.impact.velocity.y = NAN;
    check_refusal(&def, "the impact's speed");
    def = small_pane();
    tl_glass_box boxes[2] = {def.pane, {.size = {1, 1, 1}}};
    def.boxes = boxes;
    def.box_count = 2;
    check_refusal(&def, "box 2: the length of the quaternion is 0");

    def.box_count = 1;
    long before = allocation_count;
    tl_glass_destroy(create(&def));
    for (long i = allocation_count - before; i > 0; i--) {
        failing_allocation = allocation_count + i;
        check_refusal(&def, "out of memory");
    }
    failing_allocation = 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(convex_cells_tile_the_pane),
        cmocka_unit_test(a_turned_pane_starts_whole_and_is_finer_near_the_impact),
        cmocka_unit_test(the_shards_gain_the_momentum_that_the_figure_loses),
        cmocka_unit_test(a_lone_shard_flies_on_its_parabola_between_steps_too),
        cmocka_unit_test(slow_motion_has_no_kinks),
        cmocka_unit_test(a_time_that_has_left_the_cache_gives_the_same_bits_again),
        cmocka_unit_test(a_time_gives_the_same_bits_however_it_is_reached),
        cmocka_unit_test(work_is_bounded_by_the_steps_given_and_by_the_duration),
        cmocka_unit_test(bad_definitions_and_lack_of_memory_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
