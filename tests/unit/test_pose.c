/* Tests animation clips, morph targets and skinning, on small generated glTF files. */
#include "gltf_draft.h"

#include "allocations.h"

static void a_matrix_comes_apart_and_together_again(void **state) {
    for (int i = 0; i < 200; i++) {
        tl_vec3 axis = {uniform(-1, 1), uniform(-1, 1), uniform(-1, 1)};
        tl_mat4 stretch =
            tl_basis((tl_vec3){2, 0, 0}, (tl_vec3){0, i % 2 ? 3 : -3, 0}, (tl_vec3){0, 0, 0.5});
        tl_mat4 turn = tl_quat_matrix(tl_quat_about(axis, i % 5 ? uniform(0, TL_TURN) : TL_PI));
        tl_mat4 matrix = tl_mul(tl_translation(axis), tl_mul(turn, stretch));
        tl_trs parts = tl_trs_from_matrix(&matrix);
        for (int k = 0; k < 16; k++)
            assert_near(tl_trs_matrix(&parts).m[k], matrix.m[k], 1e-12);
    }
}

// clang-format off
static const char clips[] =
    MESH("", "`targets`:[{`POSITION`:1},{`POSITION`:0}]")
    "`nodes`:[{`name`:`a`,`mesh`:0,`matrix`:[2,0,0,0,0,2,0,0,0,0,2,0,0,0,0,1]},"
    "{`name`:`b`,`mesh`:0,`weights`:[9,0]}],"
    "`animations`:["
    CLIP("slide", "0", "translation", "LINEAR", "3")
    CLIP("jump", "0", "translation", "STEP", "3")
    CLIP("ease", "0", "translation", "CUBICSPLINE", "4")
    CLIP("turn", "0", "rotation", "LINEAR", "5")
    CLIP("0", "1", "weights", "LINEAR", "6")
    CLIP("grow", "0", "scale", "LINEAR", "3")
    "],";
// clang-format on

static void start_clips(void) {
    start();
    FLOATS("SCALAR", 1, 3);
    FLOATS("VEC3", 1, 0, 0, 5, 0, 0);
    FLOATS("VEC3", 99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 0, 0); /* x = t³ */
    FLOATS("VEC4", 0, 0, 0, 1, 0, 0, -0.8660254F, -0.5F); /* 120° about z, with the sign flipped */
    FLOATS("SCALAR", 0, 1, 4, 0);
}

static void keys_are_stepped_joined_and_eased(void **state) {
    start_clips();
    load(clips);
    assert_near(model.clips[0].duration_s, 3, 0);
    static const struct {
        tl_play play;
        double x;
    } cases[] = {
        {{0, 0.5}, 1},      {{0, 1.5}, 2},     {{0, 7.5}, 2},      {{0, -0.5}, 4},
        {{0, 3}, 1},        {{0, 3, true}, 5}, {{0, -9, true}, 1}, {{1, 2.99}, 1},
        {{1, 3, true}, 5},  {{2, 1.5}, 3.375}, {{2, 2.5}, 15.625}, {{2, 0}, 1},
        {{2, 4, true}, 27},
    };
    for (int i = 0; i < TL_COUNT(cases); i++)
        assert_point(vertex_at(cases[i].play, "a", 1), cases[i].x + 4, 0, 0);
    assert_point(vertex_at((tl_play){3, 1.5}, "a", 1), 2 * sqrt(3), 2, 0);
    assert_point(vertex_at((tl_play){5, 2}, "a", 1), 6, 0, 0);
    assert_point(vertex_at((tl_play){4, 1.5}, "b", 1), 2 + 0.75 * 2, 0, 1);
    assert_point(vertex_at((tl_play){4, 1.5}, "a", 1), 4, 0, 0);
    assert_point(vertex_at(REST, "b", 1), 2, 0, 9);
}

static void clips_fade_without_allocating(void **state) {
    start_clips();
    load(clips);
    long before = allocation_count;
    tl_pose_play(&pose, (tl_play){0, 2.5});
    tl_pose_fade(&pose, (tl_play){3, 3, true}, 0.25); /* three quarters of 4, a quarter of 120° */
    tl_pose_finish(&pose);
    assert_point(tl_posed_vertex(&pose, 0, model.primitives, 1), 3 + 2 * sqrt(3), 2, 0);
    assert_point(tl_posed_bounds(&pose).max, 3 + 2 * sqrt(3), 3 * sqrt(3), 9);
    tl_pose_fade(&pose, (tl_play){4, 3, true}, 0.2);
    assert_floats(pose.weights + model.nodes[1].first_weight, 8, 0);
    assert_int_equal(allocation_count, before);
}

static void clips_are_found_by_name_or_number(void **state) {
    start_clips();
    load(clips);
    int clip = -1;
    assert_true(tl_model_find_clip(&model, "Turn", &clip, &error) && clip == 3);
    assert_true(tl_model_find_clip(&model, "5", &clip, &error) && clip == 5);
    assert_true(tl_model_find_clip(&model, "0", &clip, &error) && clip == 4);
    assert_refused(tl_model_find_clip(&model, "6", &clip, &error),
                   "no clip \"6\". Give a number from 0 to 5, or a name: \"slide\", \"jump\",");
}

/* Joint 0 is at (0, 0, 10). Joint 1 is its descendant through a node that scales by 2, and was
 * bound at (1, 0, 0). So joint 0 moves a vertex p to p + (0, 0, 10), and joint 1 moves it to 2p
 * + (0, 0, 10) + (0, 4, 0) − (2, 0, 0). */
static const char rig[] = MESH(
    "`JOINTS_0`:2,`WEIGHTS_0`:3",
    "") "`nodes`:[{`name`:`a`,`mesh`:0,`skin`:1,`translation`:[100,0,0]},{`translation`:[0,2,0]},"
        "{`scale`:[2,2,2],`children`:[1]},{`translation`:[0,0,10],`children`:[2]},"
        "{`name`:`other`,`mesh`:0,`skin`:0},{`name`:`rigid`,`mesh`:0}],"
        "`skins`:[{`joints`:[1,3]},{`joints`:[3,1],`inverseBindMatrices`:4}],";

static void start_rig(void) {
    start();
    BYTES("VEC4", 1, 1, 1, 1, 200, 0, 0, 1, 0, 1, 0, 0);
    FLOATS("VEC4", 0, 0, 0, 0, 0, 0, 0, 1, 1, 3, 0, 0);
    FLOATS("MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, //
           1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1);
}

static void a_skin_moves_its_vertices_and_the_node_does_not(void **state) {
    start_rig();
    load(rig);
    assert_point(vertex_at(REST, "a", 0), 0, 0, 10);
    assert_point(vertex_at(REST, "a", 1), 2, 4, 10);
    assert_point(vertex_at(REST, "a", 2), 0.75 * -2, 0.25 * 3 + 0.75 * 10, 10);
    assert_point(vertex_at(REST, "other", 0), 0, 4, 10);
    assert_point(vertex_at(REST, "rigid", 1), 2, 0, 0);
    assert_true(model.nodes[node_named("node_1")].is_joint);
    assert_false(model.nodes[node_named("node_2")].is_joint);
}

/* Node n is at x = n. Every node but the first is a joint of the skin. */
static bool try_joints(int count, const char *mesh) {
    tl_writer body = {0};
    append(&body, "%s`nodes`:[{`name`:`a`,`mesh`:0,`skin`:0}", mesh);
    for (int i = 1; i <= count; i++)
        append(&body, ",{`translation`:[%d,0,0]}", i);
    append(&body, "],`skins`:[{`joints`:[");
    for (int i = 1; i <= count; i++)
        append(&body, "%d,", i);
    append(&body, "]}],");
    bool opens = try_body(body.text);
    tl_writer_free(&body);
    return opens;
}

static void the_strongest_eight_of_256_joints_move_a_vertex(void **state) {
    start();
    BYTES("VEC4", 255, 0, 0, 0, 0, 1, 2, 3, 0, 0, 0, 0);
    FLOATS("VEC4", 1, 0, 0, 0, 1, 1, 0.5F, 1, 1, 0, 0, 0);
    BYTES("VEC4", 0, 0, 0, 0, 4, 5, 6, 7, 0, 0, 0, 0);
    FLOATS("VEC4", 0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0);
    BYTES("VEC4", 0, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0);
    FLOATS("VEC4", 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0);
    const char *mesh = MESH(
        "`JOINTS_0`:2,`WEIGHTS_0`:3,`JOINTS_1`:4,`WEIGHTS_1`:5,`JOINTS_2`:6,`WEIGHTS_2`:7", "");
    assert_true(try_joints(256, mesh));
    assert_point(vertex_at(REST, "a", 0), 256, 0, 0);
    assert_point(vertex_at(REST, "a", 1), 2 + (1 + 2 + 4 + 5 + 6 + 7 + 8 + 3 * 9) / 10.0, 0, 0);
    assert_contains(model.warnings, "more than 8 joints");
    assert_refused(try_joints(255, mesh),
                   "nodes[0]: meshes[0] uses joint 255, but skins[0] has only 255");
    assert_refused(try_joints(257, mesh), "skins[0]: it has 257 joints, and the limit is 256");
}

static void each_failed_allocation_is_an_error_value(void **state) {
    start_rig();
    assert_true(fail_each_allocation(glb_with(rig), NULL) > 30);
    start_clips();
    assert_true(fail_each_allocation(glb_with(clips), NULL) > 30);
}

static void mutated_files_give_a_message_or_a_sound_model(void **state) {
    start_rig();
    assert_true(try_mutations(glb_with(rig), NULL, GLTF_ALPHABET) > 100);
    start_clips();
    assert_true(try_mutations(glb_with(clips), NULL, GLTF_ALPHABET) > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_matrix_comes_apart_and_together_again),
        cmocka_unit_test(keys_are_stepped_joined_and_eased),
        cmocka_unit_test(clips_fade_without_allocating),
        cmocka_unit_test(clips_are_found_by_name_or_number),
        cmocka_unit_test(a_skin_moves_its_vertices_and_the_node_does_not),
        cmocka_unit_test(the_strongest_eight_of_256_joints_move_a_vertex),
        cmocka_unit_test(each_failed_allocation_is_an_error_value),
        cmocka_unit_test(mutated_files_give_a_message_or_a_sound_model),
    };
    return cmocka_run_group_tests(tests, NULL, finish);
}
