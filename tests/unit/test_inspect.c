/* Tests what the inspector draws, dragging handles, and settings that name nodes. */
#include "support.h"

#include "view/input.h"
#include "view/inspect.h"

#include <stdlib.h>

static const char *selected(const tl_view *view) {
    return tl_get(&view->params, "node")->text;
}

static void the_tree_says_which_nodes_draw(void **state) {
    tl_view *view = VIEW("orrery", {"hierarchy", "correct"});
    tl_writer json = {0};
    tl_write_tree_json(&json, tl_view_frame(view, 0));
    assert_string_equal(json.text,
                        "[[\"system\",-1,false],[\"sun\",0,true],[\"earth-orbit\",0,false],"
                        "[\"earth\",2,true],[\"moon-orbit\",2,false],[\"moon\",4,true]]");
    set(view, "hierarchy", "moon-under-spin", 0);
    tl_writer_clear(&json);
    tl_write_tree_json(&json, tl_view_frame(view, 0));
    assert_contains(json.text, "[\"earth\",2,true,{\"mistake\":null}],[\"moon-orbit\",3,false,"
                               "{\"mistake\":\"the Earth's spin leaks in\"}]");
    tl_writer_free(&json);
    tl_view_destroy(view);
}

static void a_stopped_traversal_has_drawn_what_came_before(void **state) {
    static const struct {
        const char *node, *line, *axes_at;
        int solids;
    } stops[] = {{"system", "push", "sun", 0},
                 {"sun", "transform", "sun", 0},
                 {"sun", "draw", "sun", 1},
                 {"earth-orbit", "push", "sun", 1},
                 {"earth-orbit", "transform", "earth", 1},
                 {"earth", "pop", "earth", 2},
                 {"moon", "push", "moon", 2},
                 {"moon-orbit", "pop", "earth", 3},
                 {"earth-orbit", "pop", "sun", 3},
                 {"sun", "off", "sun", 3}};
    for (int i = 0; i < TL_COUNT(stops); i++) {
        tl_view *view =
            VIEW("orrery", {"node", stops[i].node}, {"traversal", stops[i].line}, {"show", "none"});
        const tl_frame *frame = tl_view_picture(view, 0);
        tl_vec3 origin = position_of(frame, stops[i].axes_at);
        assert_int_equal(frame->count.solids, stops[i].solids);
        assert_int_equal(frame->count.segments, 9);
        assert_at(frame->segments[0].from, origin.x, origin.y, origin.z);
        assert_int_equal(tl_view_frame(view, 0)->count.solids, 3);
        tl_view_destroy(view);
    }
}

static void the_axes_are_the_nodes_own(void **state) {
    tl_view *view = VIEW("pivot", {"angle", "90"}, {"node", "MOON"});
    const tl_frame *frame = tl_view_picture(view, 0);
    const tl_segment *x = &frame->segments[frame->count.segments - 9];
    assert_at(x->from, 0, 0, -10);
    assert_at(tl_normalize(tl_sub(x->to, x->from)), 0, 0, -1);
    assert_at(tl_normalize(tl_sub(x[6].to, x[6].from)), 1, 0, 0);
    tl_view_destroy(view);
}

static void select_at(tl_view *view, tl_vec3 point) {
    tl_vec3 at = in_picture(tl_view_frame(view, 0), point);
    tl_view_select(view, at.x, at.y, 0);
}

static void a_click_selects_the_nearest_node_in_any_scene(void **state) {
    tl_view *view = VIEW("pivot", {"angle", "90"}, {"camera", "0,0,40"});
    select_at(view, (tl_vec3){0, 0, -10});
    assert_string_equal(selected(view), "planet");
    set(view, "angle", "-90", 0);
    tl_view_click(view, 0, 0, 1, 0);
    assert_string_equal(selected(view), "moon");
    select_at(view, (tl_vec3){5, 5, 0});
    assert_string_equal(selected(view), "");
    set(view, "lesson", "gimbal", 0);
    set(view, "euler", "0,0,0", 0);
    select_at(view, (tl_vec3){6, 6, 0});
    assert_string_equal(selected(view), "gimbal-x");
    select_at(view, (tl_vec3){4, 4, 0});
    assert_string_equal(selected(view), "");
    tl_view_destroy(view);

    view = EARTH({"time", "100"}, {"camera", "0,0,4"});
    select_at(view, position_of(tl_view_frame(view, 0), "cube"));
    assert_string_equal(selected(view), "cube");
    select_at(view, (tl_vec3){0.5, 0.5, 0});
    assert_string_equal(selected(view), "earth");
    tl_view_destroy(view);
}

static void a_node_is_judged_with_the_settings_that_make_it(void **state) {
    tl_view *view = VIEW("bounce", {"node", "ball-3"}, {"balls", "3"});
    tl_error error;
    view->changed = 0;
    assert_false(tl_view_set(
        view, (tl_setting[]){{"balls", "1"}, {"speed", "0"}, {"node", "ball-2"}}, 3, 5, &error));
    assert_contains(error.message,
                    "node: \"ball-2\" is not a node of this scene. Did you mean \"ball-1\"?");
    assert_true(tl_view_check(view, &(tl_setting){"balls", "8"}, 1, &error));
    assert_int_equal(view->changed, 0);
    assert_near(tl_view_time(view, 7), 7, 0);
    assert_int_equal(tl_view_frame(view, 0)->count.nodes, 3);
    set(view, "balls", "2", 0);
    assert_true(tl_get(&view->params, "node")->is_none);
    tl_view_destroy(view);
}

static void a_system_brings_its_own_nodes_and_capacity(void **state) {
    tl_view *view = VIEW("orrery", {"node", "moon"}, {"body", "sun"});
    tl_file robot = read_whole("assets/system-robot.json");
    tl_error error;
    assert_false(
        tl_view_load(view, robot, (tl_setting[]){{"src", "a"}, {"node", "elbo"}}, 2, 0, &error));
    assert_contains(error.message, "Did you mean \"elbow\"?");
    assert_int_equal(tl_view_picture(view, 0)->count.nodes, 6);
    assert_true(
        tl_view_load(view, robot, (tl_setting[]){{"src", "a"}, {"node", "elbow"}}, 2, 0, &error));
    assert_true(tl_view_picture(view, 0)->count.nodes > 10);
    assert_true(tl_get(&view->params, "body")->is_none);
    assert_true(tl_view_check(view, &(tl_setting){"src", "none"}, 1, &error));
    assert_true(tl_view_picture(view, 0)->count.nodes > 10);
    set(view, "src", "none", 0);
    assert_int_equal(tl_view_picture(view, 0)->count.nodes, 6);
    free((void *)robot.bytes);
    tl_view_destroy(view);
}

static void drag(tl_view *view, tl_vec3 from, tl_vec3 to) {
    const tl_frame *frame = tl_view_frame(view, 0);
    tl_vec3 start = in_picture(frame, from);
    tl_vec3 end = in_picture(frame, to);
    assert_true(tl_view_grab(view, start.x, start.y, 0));
    tl_view_move_held(view, end.x, end.y, 0);
    tl_view_release(view, 0);
}

static void the_pivot_and_the_axis_can_be_dragged(void **state) {
    tl_view *view = VIEW("pivot", {"camera", "0,0,40"}, {"speed", "0"});
    drag(view, (tl_vec3){0, 0, 0}, (tl_vec3){4, -2, 0});
    assert_at(tl_vector(&view->params, "pivot"), 4, -2, 0);
    drag(view, (tl_vec3){4, 5, 0}, (tl_vec3){7, 2, 0});
    assert_at(tl_vector(&view->params, "axis"), 0.6, 0.8, 0);

    /* Under the spinning planet, the pivot is a point of the planet's space. */
    set(view, "method", "nested", 0);
    set(view, "axis", "0,0,1", 0);
    set(view, "angle", "90", 0);
    drag(view, (tl_vec3){2, 4, 0}, (tl_vec3){0, 5, 0});
    assert_at(tl_vector(&view->params, "pivot"), 5, 0, 0);
    assert_contains(refusal(view, "axis", "0,0,0").message,
                    "axis: a vector of zeros has no direction");
    assert_contains(refusal(view, "quaternion", "0,0,0,0").message, "four zeros");
    tl_view_destroy(view);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tree_says_which_nodes_draw),
        cmocka_unit_test(a_stopped_traversal_has_drawn_what_came_before),
        cmocka_unit_test(the_axes_are_the_nodes_own),
        cmocka_unit_test(a_click_selects_the_nearest_node_in_any_scene),
        cmocka_unit_test(a_node_is_judged_with_the_settings_that_make_it),
        cmocka_unit_test(a_system_brings_its_own_nodes_and_capacity),
        cmocka_unit_test(the_pivot_and_the_axis_can_be_dragged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
