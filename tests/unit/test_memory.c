/* Tests that a frame allocates nothing, and that a failed allocation becomes an error value. */
#include "support.h"

#include "allocations.h"
#include "view/state.h"

#include <stdlib.h>

static void a_frame_allocates_nothing(void **state) {
    tl_view *view = EARTH({"show", "all"}, {"observer", "52,13"}, {"speed", "86400"});
    long before = allocation_count;
    assert_true(before > 0);
    for (int frame = 0; frame < 200; frame++)
        tl_view_frame(view, frame);
    assert_int_equal(allocation_count, before);
    tl_view_destroy(view);
}

static void nor_does_one_with_satellites_as_the_selection_changes(void **state) {
    tl_view *view =
        EARTH({"orbit", "gps"}, {"orbit-show", "all"}, {"observer", "52,13"}, {"speed", "600"});
    assert_true(load_sample(view, &(tl_error){""}));
    long before = allocation_count;
    for (int frame = 0; frame < 50; frame++) {
        set(view, "satellite", frame % 2 ? "HST" : "11", frame);
        assert_true(readout(tl_view_frame(view, frame), "catalogue_shown_count") > 3300);
    }
    assert_int_equal(allocation_count, before);
    tl_view_destroy(view);
}

static void a_catalogue_that_does_not_fit_in_memory_is_an_error_value(void **state) {
    tl_view *view = EARTH({"speed", "0"});
    tl_error error;
    int failures = 0;
    assert_true(load_sample(view, &error));
    for (; failing_allocation = allocation_count + failures + 1, !load_sample(view, &error);
         failures++) {
        assert_contains(error.message, "out of memory");
        assert_near(readout(tl_view_frame(view, 0), "catalogue_count"), 3343, 0);
    }
    failing_allocation = 0;
    assert_true(failures >= 10);
    tl_view_destroy(view);
}

static void nor_do_the_other_scenes(void **state) {
    tl_view *views[] = {
        VIEW("orrery", {"order", "swapped"}, {"node", "moon"}, {"traversal", "draw"}),
        VIEW("orrery", {"model", "precise"}, {"view", "ride"}),
        VIEW("orrery", {"src", "planets"}),
        VIEW("pivot", {"method", "matrix"}),
        VIEW("pivot", {"lesson", "slerp"}),
        VIEW("bounce", {"integrator", "verlet"}, {"balls", "8"})};
    tl_file planets = read_whole("assets/system-planets.json");
    assert_true(tl_view_load(views[2], planets, NULL, 0, 0, &(tl_error){""}));
    free((void *)planets.bytes);
    for (int i = 0; i < TL_COUNT(views); i++) {
        long before = allocation_count;
        for (int frame = 0; frame < 50; frame++)
            assert_true(tl_view_picture(views[i], frame / 7.0)->count.solids > 0);
        assert_int_equal(allocation_count, before);
        tl_view_destroy(views[i]);
    }
}

static void a_model_fails_to_load_cleanly_and_then_its_frames_allocate_nothing(void **state) {
    tl_view *view = VIEW("model", {"show", "all"}, {"motion-blur", "on"}, {"from-clip", "run"});
    tl_file figure = read_whole("assets/figure.glb");
    tl_error error;
    long start = allocation_count;
    assert_true(tl_view_load(view, figure, NULL, 0, 0, &error));
    /* The model reader's allocations come first, and test_gltf.c makes those fail. */
    for (long needed = allocation_count - start, back = 0; back < 12; back++) {
        failing_allocation = allocation_count + needed - back;
        assert_false(tl_view_load(view, figure, NULL, 0, 0, &error));
        assert_contains(error.message, "out of memory");
    }
    failing_allocation = 0;
    free((void *)figure.bytes);
    long before = allocation_count;
    for (int frame = 0; frame < 20; frame++) {
        assert_true(isnan(tl_view_picture(view, frame / 30.0)->readout_vectors[3].parts[0]));
        assert_near(tl_view_frame(view, frame / 30.0)->readout_vectors[3].parts[1], 1.75, 0.2);
    }
    assert_int_equal(allocation_count, before);
    tl_view_destroy(view);
}

/* The leak sanitizer checks that each failure cleans up. */
static void each_failed_allocation_is_an_error_value(void **state) {
    tl_view *view = NULL;
    int failures = 0;
    while (!view) {
        tl_error error;
        failing_allocation = allocation_count + failures + 1;
        view = tl_view_create("earth", NULL, 0, 0, &error);
        if (!view)
            assert_contains(error.message, "out of memory");
        failures += !view;
    }
    assert_true(failures >= 3);

    tl_writer json = {0};
    failing_allocation = allocation_count + 2;
    tl_view_frame(view, 0);
    tl_write_state_json(&json, view);
    assert_true(json.failed);
    failing_allocation = 0;
    tl_writer_free(&json);
    tl_view_destroy(view);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_allocates_nothing),
        cmocka_unit_test(nor_does_one_with_satellites_as_the_selection_changes),
        cmocka_unit_test(a_catalogue_that_does_not_fit_in_memory_is_an_error_value),
        cmocka_unit_test(nor_do_the_other_scenes),
        cmocka_unit_test(a_model_fails_to_load_cleanly_and_then_its_frames_allocate_nothing),
        cmocka_unit_test(each_failed_allocation_is_an_error_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
