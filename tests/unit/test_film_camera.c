/* Tests the film's free camera, the drawing of its path, and the reports that the editor reads. */
#include "support.h"

#include "view/input.h"

#include <stdio.h>
#include <stdlib.h>

/* Two shots. The first looks down −Z from (0, 1, 4) and then down −X from (4, 1, 0). */
#define TWO_SHOTS                                                                                  \
    "0 0 1 0 4 0 0 1\n2 0 1 0 4 1.5707963267948966 0 0.5\n"                                        \
    "2.001 100 1 0 4 12.5 -0.2 0.25\n4 102 1 0 4 13 -0.2 0.25\n"

static tl_view *film_on(const char *path) {
    static const char film[] = "{\"version\": 1, \"path\": [[0, 0, 0, 0, 1, 0, 0, 1]]}";
    tl_view *view = VIEW("film", {"speed", "0"}, {"path", "path.txt"}, {"repeat", "off"});
    tl_error error = {""};
    assert_true(tl_view_load(view, (tl_file){"film.json", (const uint8_t *)film, strlen(film)},
                             NULL, 0, 0, &error));
    assert_true(tl_view_attach(view, "path",
                               (tl_file){"path.txt", (const uint8_t *)path, strlen(path)}, &error));
    return view;
}

static const tl_camera *camera_of(tl_view *view) {
    return &tl_view_shown_frame(view, 0)->camera;
}

static void assert_same_pose(tl_mat4 a, tl_mat4 b) {
    for (int i = 0; i < 16; i++)
        assert_near(a.m[i], b.m[i], 3e-4);
}

/* Asks the scene for a report, and parses its first numbers. */
static void ask(tl_view *view, const char *topic, double *numbers, int count) {
    tl_writer json = {0};
    view->scene->report(&view->params, tl_view_time(view, 0), topic, &json);
    char *cursor = json.text;
    for (int i = 0; i < count; i++) {
        char *start = cursor + strspn(cursor, "[],");
        numbers[i] = strtod(start, &cursor);
        assert_true(cursor > start); /* strtod gives 0 for "null" */
    }
    tl_writer_free(&json);
}

static void the_camera_is_freed_where_it_is(void **state) {
    static const char *const paths[] = {TWO_SHOTS, "0 1 2 3 -5 7 0.3 1", "0 1 2 3 0 -2 -1 1"};
    for (int i = 0; i < 3 * TL_COUNT(paths); i++) {
        tl_view *view = film_on(paths[i / 3]);
        set(view, "time", "3", 0);
        tl_mat4 before = camera_of(view)->pose;
        if (i % 3 == 0)
            tl_view_drag(view, 1e-9, 0, 0);
        else if (i % 3 == 1)
            tl_view_zoom(view, 1 + 1e-9, 0);
        else
            assert_true(tl_view_choose(view, (tl_setting){"view", "free"}, 0, &(tl_error){""}));
        assert_true(tl_has(&view->params, "view", "free"));
        assert_near(tl_view_time(view, 0), 3, 0);
        assert_same_pose(camera_of(view)->pose, before);
        set(view, "time", "1", 0);
        assert_same_pose(camera_of(view)->pose, before);
        tl_view_destroy(view);
    }
}

static void a_pan_keeps_pace_and_home_does_not_rewind(void **state) {
    tl_view *view = film_on(TWO_SHOTS);
    set(view, "time", "2", 0);
    tl_view_zoom(view, 1, 0);
    assert_true(tl_has(&view->params, "view", "film"));
    tl_view_pan(view, 0.3, -0.2, 0);
    tl_vec3 seen = in_picture(tl_view_shown_frame(view, 0), (tl_vec3){0, 1, 0});
    assert_near(seen.x, 0.3, 1e-4);
    assert_near(seen.y, -0.2, 1e-4);

    tl_view_act(view, "Home", 0);
    assert_true(tl_has(&view->params, "view", "film"));
    assert_near(tl_view_time(view, 0), 2, 0);
    assert_at(tl_camera_eye(camera_of(view)), 4, 1, 0);
    tl_view_destroy(view);
}

static void the_view_as_a_key_has_the_nearest_yaw_and_the_files_pitch(void **state) {
    tl_view *view = film_on(TWO_SHOTS);
    set(view, "time", "4", 0);
    set(view, "camera", "-10,30,7", 0);
    set(view, "target", "1,2,3", 0);
    const double expected[] = {4, 1, 2, 3, 7, 710 * TL_DEGREE, -30 * TL_DEGREE, 0.25};
    double key[8];
    ask(view, "view", key, 8);
    for (int i = 0; i < 8; i++)
        assert_near(key[i], expected[i], 1e-6);
    tl_view_destroy(view);
}

static void the_path_shows_to_the_free_camera_and_breaks_at_a_cut(void **state) {
    tl_view *view = film_on(TWO_SHOTS);
    set(view, "show", "path", 0);
    assert_int_equal(tl_view_shown_frame(view, 0)->count.segments, 0);
    set(view, "camera", "0,20,30", 0);
    const tl_frame *frame = tl_view_shown_frame(view, 0);
    assert_int_equal(frame->count.marks, 8);
    assert_true(frame->count.segments > 8);
    for (int i = 0; i < frame->count.segments; i++)
        assert_true((frame->segments[i].from.x < 50) == (frame->segments[i].to.x < 50));
    tl_view_destroy(view);
}

static void the_drawing_of_any_path_fits_its_capacity(void **state) {
    static const int counts[] = {1, 2, 75, 76, 1199, 1200, 1201, 20000};
    for (int i = 0; i < TL_COUNT(counts); i++) {
        tl_writer text = {0};
        for (int key = 0; key < counts[i]; key++) {
            char line[64];
            snprintf(line, sizeof line, "%d %d 0 0 2 0 0 1\n", key, key);
            tl_write(&text, line);
        }
        tl_view *view = film_on(text.text);
        set(view, "show", "path", 0);
        set(view, "camera", "0,20,30", 0);
        set(view, "key", "20000", 0);
        const tl_frame *frame = frame_at(view, counts[i]);
        double reach = 0;
        for (int n = 0; n < frame->count.segments; n++)
            if (frame->segments[n].to.z == 0)
                reach += frame->segments[n].to.x - frame->segments[n].from.x;
        assert_true(frame->count.segments <= frame->capacity.segments);
        assert_true(frame->count.marks <= frame->capacity.marks);
        assert_true(counts[i] == 20000 ? reach >= 19999 : fabs(reach - (counts[i] - 1)) < 1e-6);
        tl_view_destroy(view);
        tl_writer_free(&text);
    }
}

static void a_key_is_clicked_and_dragged_in_the_picture(void **state) {
    tl_view *view = film_on(TWO_SHOTS);
    set(view, "show", "path", 0);
    set(view, "camera", "30,25,15", 0);
    tl_vec3 at = in_picture(tl_view_shown_frame(view, 0), (tl_vec3){4, 1, 0});
    tl_view_click(view, at.x + 0.2, at.y, 1, 0);
    assert_true(tl_get(&view->params, "key")->is_none);
    tl_view_click(view, at.x + 0.02, at.y, 1, 0);
    assert_near(tl_number(&view->params, "key"), 2, 0);
    assert_near(tl_view_time(view, 0), 2, 0);

    double key[8];
    ask(view, "drag 1 0.1 0.2 2 0 1 0 4 1.5707963267948966 0 0.5", key, 8);
    tl_vec3 target = {key[1], key[2], key[3]};
    tl_mat4 turn = tl_mul(tl_rotation_y(key[5]), tl_rotation_x(key[6]));
    tl_vec3 eye = tl_add(target, tl_transform_direction(&turn, (tl_vec3){0, 0, key[4]}));
    tl_vec3 moved = in_picture(tl_view_shown_frame(view, 0), eye);
    assert_at(target, 0, 1, 0);
    assert_near(moved.x, at.x + 0.1, 1e-5);
    assert_near(moved.y, at.y + 0.2, 1e-5);
    tl_view_destroy(view);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_camera_is_freed_where_it_is),
        cmocka_unit_test(a_pan_keeps_pace_and_home_does_not_rewind),
        cmocka_unit_test(the_view_as_a_key_has_the_nearest_yaw_and_the_files_pitch),
        cmocka_unit_test(the_path_shows_to_the_free_camera_and_breaks_at_a_cut),
        cmocka_unit_test(the_drawing_of_any_path_fits_its_capacity),
        cmocka_unit_test(a_key_is_clicked_and_dragged_in_the_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
