/* Tests scene `film`: the film file, the actors' motion against closed forms, and the glass. */
#include "support.h"

#include "allocations.h"
#include "formats/terrain/patch.h"
#include "scenes/film/film.h"
#include "view/survey.h"

#include <stdio.h>
#include <stdlib.h>

#define G 3.71
#define FIGURE "'model': 'tellurion:figure.glb'"
#define STEADY "'version': 1, 'path': [[0, 0,1,0, 5, 0,0, 1]]"
#define JUMPER                                                                                     \
    "'actors': [{'name': 'a', " FIGURE ", 'at': [0, 2, -2], 'acts': [{'clip': 'fall', 'falls': "   \
    "[0, 0, 4]}]}], 'glass': {'centre': [0, 3, 0], 'size': [1, 1], 'breaks': 0.5, 'by': 'a', "     \
    "'shards': 12}"

static tl_file figure;

static uint8_t *put_file(uint8_t *at, const char *name, const void *bytes, size_t size) {
    memcpy(at, name, strlen(name) + 1);
    at += strlen(name) + 1;
    for (int i = 0; i < 4; i++)
        *at++ = (uint8_t)(size >> 8 * i);
    memcpy(at, bytes, size);
    return at + size;
}

/* Loads a film from JSON in which ' stands for ". */
static bool load(tl_view *view, const char *text, tl_error *error) {
    static uint8_t bundle[2 << 20] = TL_BUNDLE_MARK;
    uint8_t *end = put_file(bundle + strlen(TL_BUNDLE_MARK), "f.json", text, strlen(text));
    for (uint8_t *c = end - strlen(text); c < end; c++)
        *c = *c == '\'' ? '"' : *c;
    end = put_file(end, "tellurion:figure.glb", figure.bytes, figure.size);
    return tl_view_load(view, (tl_file){"f.json", bundle, (size_t)(end - bundle)}, NULL, 0, 0,
                        error);
}

static tl_view *film(const char *text) {
    tl_view *view = VIEW("film", {"speed", "0"});
    tl_error error = {""};
    load(view, text, &error);
    assert_string_equal(error.message, "");
    return view;
}

static bool attach_path(tl_view *view, const char *text, tl_error *error) {
    return tl_view_attach(view, "path", (tl_file){"p.txt", (const uint8_t *)text, strlen(text)},
                          error);
}

static void acts_follow_one_another(void **state) {
    tl_view *view = film("{" STEADY ", 'actors': [{'name': 'a', " FIGURE
                         ", 'at': [1, 0, 2], 'yaw': 90, 'acts': ["
                         "{'clip': 'run', 'speed': 4, 'for': 2},"
                         "{'clip': 'run', 'speed': 2, 'for': 3.141592653589793, 'turn': 180},"
                         "{'clip': 'idle', 'for': 1, 'travel': [0, 5, 3], 'turned': 90},"
                         "{'clip': 'fall', 'falls': [0, 1, 2], 'clearance': 0.5}]}]}");
    assert_at(position_of(frame_at(view, 1), "a"), 5, 0, 2);
    /* The actor runs half a circle of radius 2. It turns left from +X, which is toward −Z. */
    assert_at(position_of(frame_at(view, 2 + TL_PI / 2), "a"), 11, 0, 0);
    assert_at(position_of(frame_at(view, 2.5 + TL_PI), "a"), 9, 0, -2);
    assert_at(position_of(frame_at(view, 4 + TL_PI), "a"), 6, 5 + 1 - G / 2, 0);
    double landing = (1 + sqrt(1 + 2 * G * 4.5)) / G;
    assert_at(position_of(frame_at(view, 1e6), "a"), 6, 0.5, -2 + 2 * landing);
    tl_view_destroy(view);
}

static void the_world_runs_on_the_integral_of_the_time_scale(void **state) {
    tl_view *view = film("{" STEADY ", 'actors': [{'name': 'a', " FIGURE
                         ", 'acts': [{'clip': 'run', 'speed': 4}]}]}");
    tl_error error;
    set(view, "path", "p.txt", 0);
    assert_true(attach_path(view, "4 1 2 3 2 7 0.5 0\n0 1 2 3 2 7 0.5 1\n", &error));
    const tl_frame *frame = frame_at(view, 4);
    /* Smoothstep from 1 to 0 has a mean of a half. */
    assert_near(readout(frame, "world_time_s"), 2, 1e-12);
    assert_at(position_of(frame, "a"), 0, 0, 8);
    assert_near(readout(frame, "duration_s"), 4, 0);
    assert_near(readout(frame, "camera_yaw_deg"), 401.0704565916, 1e-9);
    assert_near(readout(frame, "camera_pitch_deg"), -28.6478897565, 1e-9);
    assert_at(position_of(frame, "camera"), 1 + 2 * sin(7) * cos(0.5), 2 - 2 * sin(0.5),
              3 + 2 * cos(7) * cos(0.5));

    /* A bad path file or a refused setting keeps the attached path. Changing `path` removes it. */
    assert_false(attach_path(view, "0 1 2 3 2 7 0.5 1\n1 2 3\n", &error));
    assert_contains(error.message, "path: \"p.txt\": line 2");
    assert_false(tl_view_set(view, (tl_setting[]){{"path", ""}, {"speed", "x"}}, 2, 0, &error));
    assert_near(readout(frame_at(view, 9), "world_time_s"), 2, 1e-12);
    set(view, "path", "", 0);
    assert_near(readout(frame_at(view, 9), "world_time_s"), 9, 1e-12);
    tl_view_destroy(view);
}

static void a_prop_stays_then_follows_its_joint_and_then_is_gone(void **state) {
    tl_view *view = film(
        "{" STEADY ", 'set': 'tellurion:figure.glb', 'actors': [{'name': 'a', " FIGURE
        ", 'acts': [{'clip': 'run', 'speed': 4}]}], 'props': [{'node': 'left_hand', 'actor': 'a', "
        "'joint': 'right_hand', 'from': 1, 'until': 3}]}");
    tl_vec3 rest = position_of(frame_at(view, 0), "left_hand");
    assert_at(position_of(frame_at(view, 1), "left_hand"), rest.x, rest.y, rest.z);
    double gap = tl_length(tl_sub(rest, position_of(&view->frame, "a/right_hand")));
    tl_vec3 carried = position_of(frame_at(view, 2.2), "left_hand");
    assert_near(tl_length(tl_sub(carried, position_of(&view->frame, "a/right_hand"))), gap, 1e-3);
    assert_true(tl_length(tl_sub(carried, rest)) > 1);
    assert_at(tl_column(&tl_find_node(frame_at(view, 3.1), "left_hand")->world, 0), 0, 0, 0);
    tl_view_destroy(view);
}

/* Attaches a level terrain of 64 × 64 pixels, with a ramp of the given slope from row 33 on. After
 * `ramp_rows` rows, the terrain is level again. */
static void lay_terrain(tl_view *view, const char *name, double slope, int ramp_rows) {
    static struct {
        char label[512];
        float heights[64][64];
    } file;
    memset(file.label, ' ', sizeof file.label);
    static const char label[] =
        "PDS_VERSION_ID = PDS3\nRECORD_BYTES = 256\n^IMAGE = 3\nMAP_SCALE = 1 "
        "<METERS/PIXEL>\nOBJECT = IMAGE\nLINES = 64\n"
        "LINE_SAMPLES = 64\nSAMPLE_BITS = 32\nSAMPLE_TYPE = PC_REAL\nEND_OBJECT = IMAGE\nEND\n";
    memcpy(file.label, label, sizeof label - 1);
    for (int i = 0; i < 64 * 64; i++)
        file.heights[i / 64][i % 64] =
            (float)(700 + (i / 64 > 32 + ramp_rows ? 0 : slope * fmax(floor(i / 64.0) - 32, 0)));
    tl_survey survey = tl_survey_open(name, TL_HEIGHTS, NULL);
    tl_error error = {""};
    for (tl_byte_range slice; tl_survey_wants(&survey, &slice, 1);) {
        size_t start = (size_t)fmin((double)slice.offset, sizeof file);
        size_t length = (size_t)fmin((double)slice.length, (double)(sizeof file - start));
        tl_survey_feed(
            &survey, (tl_terrain_file_answer){true, sizeof file, (uint8_t *)&file + start, length},
            &error);
        assert_string_equal(error.message, "");
    }
    set(view, "terrain", name, 0);
    set(view, "site", "32,32", 0);
    const tl_patch *patch = survey.reading.patch;
    assert_true(tl_view_attach(view, "terrain",
                               (tl_file){name, (const uint8_t *)patch, patch->size}, &error));
    tl_survey_close(&survey);
}

static void shards_and_figure_come_to_rest_on_whatever_ground_there_is(void **state) {
    tl_view *view = film("{" STEADY ", 'ground': {'level': -2}, " JUMPER "}");
    tl_view *other = film("{" STEADY ", 'ground': {'level': -2}, " JUMPER "}");
    lay_terrain(view, "flat.img", 0, 32);
    assert_near(position_of(frame_at(view, 30), "glass/1").y, -2 + 0.004, 0.02);
    assert_near(position_of(&view->frame, "a").y, -2, 1e-6);

    lay_terrain(view, "ramp.img", -0.25, 32);
    lay_terrain(other, "ramp.img", -0.25, 32);
    for (int i = 0; i < 40; i++)
        frame_at(other, uniform(-1, 6));
    const tl_frame *frame = frame_at(view, 30);
    frame_at(other, 30);
    assert_near(readout(frame, "shard_count"), 12, 0);
    double farthest = 0;
    for (int i = 0; i < frame->count.nodes; i++) {
        const tl_node *node = &frame->nodes[i];
        assert_memory_equal(&node->world, &other->frame.nodes[i].world, sizeof node->world);
        tl_vec3 place = tl_column(&node->world, 3);
        if (strncmp(node->name, "glass/", 6) == 0 || strcmp(node->name, "a") == 0)
            assert_near(place.y, -2 - 0.25 * max_or_nan(place.z, 0), 0.03);
        farthest = max_or_nan(farthest, strncmp(node->name, "glass/", 6) == 0 ? place.z : 0);
    }
    assert_true(farthest > 2);
    tl_view_destroy(view);
    tl_view_destroy(other);
}

static void a_narrow_trench_in_a_new_terrain_catches_the_shards(void **state) {
    tl_view *view = film("{" STEADY ", 'ground': {'level': -2}, " JUMPER "}");
    lay_terrain(view, "flat.img", 0, 32);
    frame_at(view, 30);
    lay_terrain(view, "trench.img", -0.25, 9);
    tl_vec3 place = position_of(frame_at(view, 30), "a");
    assert_true(place.z > 2 && place.z < 9);
    assert_near(place.y, -2 - 0.25 * place.z, 0.03);
    place = position_of(&view->frame, "glass/1");
    assert_true(place.z > 0.5 && place.z < 9);
    assert_near(place.y, -2 - 0.25 * place.z, 0.03);
    tl_view_destroy(view);
}

static void the_figure_loses_speed_to_the_glass(void **state) {
    tl_view *view = film("{" STEADY ", " JUMPER "}");
    assert_near(position_of(frame_at(view, 0.5), "a").z, 0, 1e-9);
    double speed = position_of(frame_at(view, 1), "a").z / 0.5;
    /* If all 20 kg of the pane took on the actor's speed, the actor would keep 90 / 110 of that
     * speed. */
    assert_true(speed < 3.9 && speed > 4 * 90 / 110.0);
    tl_view_destroy(view);
}

static void only_a_quick_picture_may_lag(void **state) {
    tl_view *view = film("{" STEADY ", " JUMPER "}");
    tl_view *patient = film("{" STEADY ", " JUMPER "}");
    assert_true(tl_view_set(view, &(tl_setting){"time", "1.5"}, 1, 0, &(tl_error){""}));
    tl_vec3 due = position_of(frame_at(patient, 1.5), "glass/1");
    assert_true(tl_length(tl_sub(position_of(tl_view_quick_picture(view, 0), "glass/1"), due)) >
                0.5);
    assert_false(tl_film_simulate_glass(&view->params, 10));
    assert_true(tl_film_simulate_glass(&view->params, TL_GLASS_STEPS_PER_SECOND));
    assert_at(position_of(tl_view_quick_picture(view, 0), "glass/1"), due.x, due.y, due.z);

    assert_true(tl_view_set(view, &(tl_setting){"time", "2.2"}, 1, 0, &(tl_error){""}));
    due = position_of(frame_at(patient, 2.2), "glass/1");
    assert_at(position_of(tl_view_picture(view, 0), "glass/1"), due.x, due.y, due.z);

    due = position_of(frame_at(patient, 3), "glass/1");
    assert_at(position_of(frame_at(view, 3), "glass/1"), due.x, due.y, due.z);
    tl_view_destroy(view);
    tl_view_destroy(patient);
}

static void mistakes_are_named_and_lose_nothing(void **state) {
    static const char *const cases[][2] = {
        {"{'path': []}", "it has no \"version\""},
        {"[1]", "it has no \"version\""},
        {"{'version': 2, 'smells': 1}", "version 2. Use a later"},
        {"{'version': 1}", "has no \"path\""},
        {"{'version': 1, 'path': 'gone.txt'}", "line 1: \"gone.txt\" is missing"},
        {"{'version': 1, 'path': '../p.txt'}", "in the film's folder or below"},
        {"{'version': 1, 'path': [\n[0, 1, 2]]}", "line 2: an item is a list of 3. Expected 8"},
        {"{'version': 1, 'path': [[0, 1, 2]]}", "A key of \"path\" has time, target"},
        {"{'version': 1, 'path': [[1,0,0,0,1,0,0,1], [1,0,0,0,1,0,0,1]]}", "the time 1 repeats"},
        {"{" STEADY ",\n'actor': []}", "line 2: unknown key \"actor\". Did you mean \"actors\""},
        {"{" STEADY ", 'set': 'tellurion:moon.glb'}", "Those that ship are"},
        {"{" STEADY ", 'actors': [{'name': 'glass', " FIGURE "}]}", "is taken"},
        {"{" STEADY ", 'actors': [{'name': 'a', " FIGURE ", 'acts': [{'clip': 'fly'}]}]}", "walk"},
        {"{" STEADY ", 'actors': [{'name': 'a', " FIGURE ", 'colors': {'cloht': [1, 0, 0]}}]}",
         "no material \"cloht\". Did you mean \"cloth\""},
        {"{" STEADY ", 'actors': [{'name': 'a', " FIGURE ", 'acts': [{'clip': 0, 'for': '2'}]}]}",
         "\"for\" is \"2\". Expected a number"},
        {"{" STEADY ", 'sun': {'azimuth': '4'}}", "Remove the quotes."},
        {"{" STEADY ", 'glass': {'center': [0, 0, 0], 'size': [1, 1], 'by': 'b'}}",
         "no actor \"b\""},
        {"{" STEADY ", 'glass': {'centre': [0, 0, 0], 'size': [1, 1], 'shards': 1001}}",
         "1 to 1000"},
        {"{" STEADY ", 'lamps': [{'at': [0, 0, 0], 'colour': [1, 1, 1], 'pulse': 0.1}]}",
         "from 0.34"},
        {"{" STEADY ", 'lamps': [{'at': [0, 0, 0], 'colour': [[2, 1, 1, 1], [1, 0, 0, 0]]}]}",
         "in order"},
        {"{" STEADY ", 'glows': [{}]}", "Add a \"set\""},
    };
    tl_view *view =
        film("\xEF\xBB\xBF// a title\r\n{'Version': 1, 'PATH': [[3, 0,1,0, 5, 0,0, 1],],\r\n}");
    for (int i = 0; i < TL_COUNT(cases); i++) {
        tl_error error = {""};
        assert_false(load(view, cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
        assert_near(readout(frame_at(view, 0), "duration_s"), 3, 0);
    }
    tl_view_destroy(view);
}

static void it_fails_to_load_cleanly_and_then_its_frames_allocate_nothing(void **state) {
    static const char text[] = "{" STEADY ", 'set': 'tellurion:figure.glb', " JUMPER "}";
    tl_view *view = VIEW("film", {"show", "all"}, {"view", "free"});
    tl_error error;
    long start = allocation_count;
    assert_true(load(view, text, &error));
    /* The allocations in between belong to the model reader, and test_gltf.c makes those fail. */
    for (long needed = allocation_count - start, n = 1; n <= needed;
         n = n == 9 ? needed - 28 : n + 1) {
        failing_allocation = allocation_count + n;
        assert_false(load(view, text, &error));
        assert_contains(error.message, "out of memory");
    }
    failing_allocation = 0;
    long before = allocation_count;
    for (int frame = 0; frame < 20; frame++)
        assert_non_null(tl_view_picture(view, frame / 10.0)->pbr);
    assert_int_equal(allocation_count, before);
    tl_view_destroy(view);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(acts_follow_one_another),
        cmocka_unit_test(the_world_runs_on_the_integral_of_the_time_scale),
        cmocka_unit_test(a_prop_stays_then_follows_its_joint_and_then_is_gone),
        cmocka_unit_test(shards_and_figure_come_to_rest_on_whatever_ground_there_is),
        cmocka_unit_test(the_figure_loses_speed_to_the_glass),
        cmocka_unit_test(a_narrow_trench_in_a_new_terrain_catches_the_shards),
        cmocka_unit_test(only_a_quick_picture_may_lag),
        cmocka_unit_test(mistakes_are_named_and_lose_nothing),
        cmocka_unit_test(it_fails_to_load_cleanly_and_then_its_frames_allocate_nothing),
    };
    figure = read_whole("assets/figure.glb");
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    free((void *)figure.bytes);
    return failures;
}
