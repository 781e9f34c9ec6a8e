/* Tests the rigid-body motion of shards, step by step, against the laws of mechanics.
 * GLASS_SHARDS sets how many shards fall in the last tests, and GLASS_SEEDS how many times. */
#include "glass_reference.h"
#include "support.h"

#define G 3.71
#define UNTURNED                                                                                   \
    { 0, 0, 0, 1 }

static double slope(const void *context, double x, double z) {
    return *(const double *)context * x;
}

static double dunes(const void *context, double x, double z) {
    return -60 + 0.4 * sin(0.7 * x) * cos(0.5 * z);
}

/* One square plate, level and at rest, with its lower face at a height. */
static tl_glass_def plate_at(double height) {
    tl_glass_def def = tl_glass_defaults();
    def.pane = (tl_glass_box){
        {0, height + 0.005, 0}, {0.2, 0.2, 0.01}, tl_quat_about((tl_vec3){1, 0, 0}, TL_PI / 2)};
    def.shard_count = 1;
    def.impact.velocity = (tl_vec3){0};
    return def;
}

static void run(tl_world *world, double seconds) {
    for (int i = 0; i < lround(seconds * 120); i++)
        tl_world_step(world);
}

static void the_impact_makes_no_energy(void **state) {
    for (int trial = 0; trial < 20; trial++) {
        tl_glass_def def = tl_glass_defaults();
        def.shard_count = 1 + trial;
        def.impact.mass = pow(10, uniform(-2, 4));
        def.impact.radius = pow(10, uniform(-1, 1));
        tl_world world;
        assert_true(tl_world_init(&world, &def));
        double shards = total_energy(&world) - 2500 * 3 * 2.4 * 0.006 * G * 1.2;
        double figure =
            def.impact.mass * tl_dot(world.impactor_velocity, world.impactor_velocity) / 2;
        assert_true(shards > 0);
        assert_true(shards + figure < def.impact.mass * (0.25 + 36) / 2 + 1e-9);
        tl_world_free(&world);
    }
}

static void tumbling_keeps_angular_momentum_and_energy(void **state) {
    tl_glass_def def = tl_glass_defaults();
    def.shard_count = 10;
    tl_world world;
    assert_true(tl_world_init(&world, &def));
    for (int i = 0; i < def.shard_count; i++) {
        tl_body *body = &world.bodies[i];
        tl_vec3 spin = body->spin = (tl_vec3){3.0 * i + 3, 20 - 4.0 * i, 15};
        tl_vec3 momentum = angular_momentum(body);
        for (int step = 0; step < 240; step++)
            tl_body_rotate(body);
        tl_vec3 now = angular_momentum(body);
        assert_near(tl_length(tl_sub(now, momentum)) / tl_length(momentum), 0, 1e-10);
        assert_near(tl_dot(now, body->spin) / tl_dot(momentum, spin), 1, 1e-9);
        assert_true(tl_length(tl_sub(body->spin, spin)) > 0.1);
    }
    tl_world_free(&world);
}

/* A symmetric top's axis goes round its angular momentum L at the rate |L| / I, where I is the
 * moment about a diameter. */
static void a_square_plate_wobbles_as_euler_says(void **state) {
    tl_glass_def def = plate_at(0);
    tl_world world;
    assert_true(tl_world_init(&world, &def));
    world.bodies->spin = (tl_vec3){1, 2, 0};
    run(&world, 2);
    double ratio = 2 * 0.2 * 0.2 / (0.2 * 0.2 + 0.01 * 0.01);
    tl_vec3 rate = {1, 2 * ratio, 0};
    tl_mat4 turn = tl_quat_matrix(tl_quat_about(rate, 2 * tl_length(rate)));
    tl_mat4 now = tl_quat_matrix(world.bodies->pose.rotation);
    assert_near(tl_length(tl_add(tl_column(&now, 2), tl_column(&turn, 1))), 0, 1e-3);
    assert_at(world.bodies->pose.position, 0, 0.005 - G * 2 * 2 / 2, 0);
    tl_world_free(&world);
}

static void a_plate_bounces_to_the_square_of_its_restitution(void **state) {
    tl_glass_def def = plate_at(2);
    def.ground = slope;
    def.ground_context = &(double){0};
    def.restitution = 0.5;
    tl_world world;
    assert_true(tl_world_init(&world, &def));
    run(&world, 1.5 * sqrt(2 * 2 / G));
    assert_near(world.bodies->pose.position.y - 0.005, 0.5, 0.01);
    tl_world_free(&world);
}

/* The plate slides with the acceleration g (sin a − μ cos a), if that is positive. */
static void a_plate_on_a_slope_obeys_coulomb(void **state) {
    const double rises[] = {0.55, 0.65, 1.2};
    for (int i = 0; i < 2 * TL_COUNT(rises); i++) {
        double angle = atan(rises[i / 2]);
        tl_vec3 normal = {-sin(angle), cos(angle), 0};
        tl_quat tilt = tl_quat_about((tl_vec3){0, 0, 1}, angle);
        tl_glass_box ramp = {tl_times(normal, -0.5), {20, 1, 20}, tilt};
        tl_glass_def def = plate_at(0);
        def.pane.centre = tl_times(normal, 0.005);
        def.pane.rotation = tl_quat_mul(tilt, def.pane.rotation);
        def.boxes = &ramp;
        def.box_count = i % 2;
        def.ground = i % 2 ? NULL : slope;
        def.ground_context = &rises[i / 2];
        tl_world world;
        assert_true(tl_world_init(&world, &def));
        run(&world, 1);
        assert_near(tl_length(world.bodies->velocity), fmax(G * (sin(angle) - 0.6 * cos(angle)), 0),
                    2e-3);
        assert_int_equal(world.awake_count, i >= 2);
        tl_world_free(&world);
    }
}

/* Two pieces of the plate, one over the other, with their lower faces at these heights. */
static void stack_halves(tl_world *world, double lower, double upper) {
    tl_glass_def def = plate_at(0);
    def.shard_count = 2;
    def.boxes = &(tl_glass_box){{0, -0.001, 0}, {20, 0.002, 20}, UNTURNED};
    def.box_count = 1;
    assert_true(tl_world_init(world, &def));
    for (int i = 0; i < 2; i++) {
        tl_vec3 place = {0, 0.005 + (i ? upper : lower), 0};
        tl_body_move(&world->bodies[i], tl_sub(place, world->bodies[i].pose.position));
    }
    tl_find_pairs(world);
}

static void a_fast_shard_does_not_drive_a_slow_one_through_the_floor(void **state) {
    tl_world world;
    stack_halves(&world, 0.02, 0.04);
    world.bodies[1].velocity.y = -20;
    tl_find_pairs(&world);
    tl_world_step(&world);
    assert_near(world.bodies[0].pose.position.y, 0.005, 1e-3);
    assert_true(world.bodies[1].pose.position.y > 0.014);
    tl_world_free(&world);
}

static void a_sleeping_shard_falls_when_its_support_slides_away(void **state) {
    tl_world world;
    stack_halves(&world, 0, 0.01);
    run(&world, 0.5);
    assert_int_equal(world.awake_count, 0);
    assert_near(world.bodies[1].pose.position.y, 0.015, 3e-4);
    tl_body_wake(world.bodies);
    world.bodies->velocity.x = 4;
    tl_find_pairs(&world);
    run(&world, 3);
    assert_near(world.bodies[1].pose.position.y, 0.005, 3e-4);
    tl_world_free(&world);
}

static solid solid_of_body(const tl_body *body) {
    return solid_of(&body->shard->outline, body->thickness, body->pose);
}

static bool are_near(const tl_body *body, tl_vec3 centre, double radius) {
    return tl_length(tl_sub(body->pose.position, centre)) < body->prism.radius + radius + 0.01;
}

static double depth_in_scenery(const tl_glass_def *def, const tl_body *body) {
    solid shard = solid_of_body(body);
    double depth = -INFINITY;
    for (int i = 0; def->ground && i < shard.count; i++) {
        tl_vec3 v = shard.vertices[i];
        depth = max_or_nan(depth, def->ground(def->ground_context, v.x, v.z) - v.y);
    }
    for (int i = 0; i < def->box_count; i++) {
        const tl_glass_box *box = &def->boxes[i];
        if (are_near(body, box->centre, tl_length(box->size) / 2)) {
            solid other = solid_of_box(box);
            depth = max_or_nan(depth, overlap_of(&shard, &other));
        }
    }
    return depth;
}

/* Checks that each shard touches something and penetrates nothing. Returns how many touch other
 * shards. */
static int check_rest(const tl_glass_def *def, const tl_world *world) {
    int stacked = 0;
    const tl_body *end = world->bodies + def->shard_count;
    for (const tl_body *body = world->bodies; body < end; body++) {
        solid shard = solid_of_body(body);
        double in_shards = -INFINITY;
        for (const tl_body *other = world->bodies; other < end; other++) {
            if (other != body && are_near(body, other->pose.position, other->prism.radius)) {
                solid neighbour = solid_of_body(other);
                in_shards = max_or_nan(in_shards, overlap_of(&shard, &neighbour));
            }
        }
        assert_near(max_or_nan(in_shards, depth_in_scenery(def, body)), 0, 1e-3);
        stacked += in_shards > -1e-3;
    }
    return stacked;
}

/* Steps until all shards rest, and checks that none sinks below `lowest`. Returns how many then
 * touch other shards. */
static int check_fall(const tl_glass_def *def, double lowest) {
    tl_world world;
    assert_true(tl_world_init(&world, def));
    double energy = total_energy(&world);
    for (int step = 0; world.awake_count > 0; step++) {
        assert_true(step < 20 * 120);
        tl_world_step(&world);
        double before = energy;
        energy = total_energy(&world);
        assert_true(energy <= before + 1e-9);
        for (const tl_body *body = world.bodies; body < world.bodies + def->shard_count; body++) {
            assert_true(body->pose.position.y > lowest);
            if (body->is_in_contact)
                assert_true(depth_in_scenery(def, body) < 3e-3);
        }
    }
    int stacked = check_rest(def, &world);
    tl_world_free(&world);
    return stacked;
}

/* The pane shrinks with the number of shards, so that they keep their size. */
static tl_glass_def pane_of(int shard_count, int seed) {
    tl_glass_def def = tl_glass_defaults();
    def.shard_count = count_from_environment("GLASS_SHARDS", shard_count);
    def.seed = (uint32_t)seed;
    double scale = sqrt(def.shard_count / 400.0);
    def.pane.size = (tl_vec3){3 * scale, 2.4 * scale, 0.006};
    def.pane.centre.y = def.impact.position.y = 1.2 * scale;
    def.impact.radius *= scale;
    return def;
}

static void shards_heap_up_among_furniture(void **state) {
    const tl_glass_box set[] = {{{0.2, 0.15, 0.3}, {0.4, 0.02, 0.3}, {0.1, 0.3, 0.05, 1}},
                                {{0, 0.1, 0.6}, {0.5, 0.2, 0.1}, UNTURNED}};
    for (int seed = 1; seed <= count_from_environment("GLASS_SEEDS", 1); seed++) {
        tl_glass_def def = pane_of(64, seed);
        def.impact.velocity = (tl_vec3){0, 0, 1.5};
        def.boxes = set;
        def.box_count = TL_COUNT(set);
        def.ground = slope;
        def.ground_context = &(double){0};
        assert_true(check_fall(&def, 0) > def.shard_count / 4);
    }
}

static void shards_fall_60_metres_onto_dunes(void **state) {
    for (int seed = 1; seed <= count_from_environment("GLASS_SEEDS", 1); seed++) {
        tl_glass_def def = pane_of(20, seed);
        def.ground = dunes;
        check_fall(&def, -60.4);
    }
}

/* The shards arrive at 21 m/s, which is 17 cm in a step. */
static void a_floor_a_millimetre_thick_stops_them(void **state) {
    const tl_glass_box thin_floor = {{0, -60, 0}, {400, 0.001, 400}, UNTURNED};
    for (int seed = 1; seed <= count_from_environment("GLASS_SEEDS", 1); seed++) {
        tl_glass_def def = pane_of(12, seed);
        def.boxes = &thin_floor;
        def.box_count = 1;
        check_fall(&def, -60);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_impact_makes_no_energy),
        cmocka_unit_test(tumbling_keeps_angular_momentum_and_energy),
        cmocka_unit_test(a_square_plate_wobbles_as_euler_says),
        cmocka_unit_test(a_plate_bounces_to_the_square_of_its_restitution),
        cmocka_unit_test(a_plate_on_a_slope_obeys_coulomb),
        cmocka_unit_test(a_fast_shard_does_not_drive_a_slow_one_through_the_floor),
        cmocka_unit_test(a_sleeping_shard_falls_when_its_support_slides_away),
        cmocka_unit_test(shards_heap_up_among_furniture),
        cmocka_unit_test(shards_fall_60_metres_onto_dunes),
        cmocka_unit_test(a_floor_a_millimetre_thick_stops_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
