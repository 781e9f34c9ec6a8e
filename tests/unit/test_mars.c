/* Tests scene `mars` on a terrain model that is generated in memory. tests/cli/mars.test.js
 * checks its pictures. */
#include "support.h"

#include "allocations.h"
#include "scenes/terrain/quadtree.h"
#include "view/input.h"
#include "view/survey.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

enum { LABEL_BYTES = 512, GAP = -999, SPIKE_COLUMN = 1301, SPIKE_ROW = 701, SPIKE = 3000 };

typedef struct {
    int width, height;
    uint8_t *bytes;
    tl_survey survey;
    tl_view *view;
} model;

/* This model is too large for one overview or one patch. Its spike lies between the overview's
 * samples. */
static model large = {4200, 1100};

/* A sample counts half metres, and a pixel is two metres wide. */
static int sample_at(int column, int row) {
    if (column == SPIKE_COLUMN && row == SPIKE_ROW)
        return SPIKE;
    if (column >= 3000 && column < 3100 && row < 200)
        return GAP;
    return abs(column % 400 - 200) + abs(row % 300 - 150) + (column * 7 + row * 3) % 5;
}

static double metres_at(int column, int row) {
    return sample_at(column, row) == GAP ? NAN : 0.5 * sample_at(column, row) - 100.1;
}

static size_t size_of(const model *file) {
    return LABEL_BYTES + 2 * (size_t)file->width * (size_t)file->height;
}

static void write_model(model *file) {
    file->bytes = calloc(1, size_of(file));
    snprintf(
        (char *)file->bytes, LABEL_BYTES,
        "PDS_VERSION_ID = PDS3\n^IMAGE = 513 <BYTES>\nMAP_SCALE = 2 <M/PIXEL>\nOBJECT = IMAGE\n"
        "LINES = %d\nLINE_SAMPLES = %d\nSAMPLE_TYPE = LSB_INTEGER\nSAMPLE_BITS = 16\n"
        "SCALING_FACTOR = 0.5\nOFFSET = -100.1\nMISSING_CONSTANT = -999\nEND_OBJECT\nEND\n",
        file->height, file->width);
    uint8_t *byte = file->bytes + LABEL_BYTES;
    for (int i = 0; i < file->width * file->height; i++) {
        unsigned sample = (unsigned)sample_at(i % file->width, i / file->width);
        *byte++ = (uint8_t)sample;
        *byte++ = (uint8_t)(sample >> 8);
    }
}

static bool fetch(void *host, const char *name, tl_byte_range slice, tl_terrain_file_answer *answer,
                  tl_error *error) {
    const model *file = host;
    size_t left = size_of(file) - (size_t)slice.offset;
    assert_true(slice.length <= TL_SLICE_BYTES);
    *answer = (tl_terrain_file_answer){true, size_of(file), file->bytes + slice.offset,
                                       left < slice.length ? left : slice.length};
    return true;
}

static void run_requests(model *file, bool with_detail, int limit) {
    tl_error error;
    if (!tl_view_run_read_requests(file->view, &file->survey, (tl_files){fetch, file}, with_detail,
                                   limit, 0, &error))
        fail_msg("%s", error.message);
}

static void set_numbers(const char *name, const double *numbers, int count) {
    tl_changes changes = {0};
    tl_change(&changes, name, numbers, count);
    set(large.view, name, changes.settings[0].value, 0);
}
#define SET(name, ...)                                                                             \
    set_numbers(name, (double[]){__VA_ARGS__}, TL_COUNT(((double[]){__VA_ARGS__})))

static const tl_frame *now(void) {
    return tl_view_frame(large.view, 0);
}

static void wander(void) {
    set(large.view, "view", uniform(0, 1) < 0.5 ? "orbit" : "fly", 0);
    SET("target", uniform(0, large.width - 1), uniform(0, large.height - 1));
    SET("camera", uniform(-180, 180), uniform(-10, 90), exp(uniform(0, 9)));
    SET("altitude", exp(uniform(0, 7)) - 1);
    SET("exaggeration", exp(uniform(-1, 2)));
}

/* This test leaves the model loaded for the tests after it. */
static void statistics_are_null_until_the_whole_file_is_read(void **state) {
    tl_error error;
    write_model(&large);
    large.view = VIEW("mars", {"src", "a.img"}, {"at", "1301,701"});
    large.survey = tl_survey_open("a.img", TL_HEIGHTS, NULL);
    assert_true(tl_survey_finish(&large.survey, (tl_files){fetch, &large}, &error));
    const tl_patch *first = large.survey.reading.patch;
    assert_true(tl_view_load(large.view, (tl_file){"a.img", (const uint8_t *)first, first->size},
                             NULL, 0, 0, &error));
    assert_non_null(now()->terrain);
    assert_near(readout(now(), "width"), 4200, 0);
    assert_near(readout(now(), "metres_per_pixel"), 2, 0);

    run_requests(&large, false, 1);
    assert_near(readout(now(), "at_m"), 0.5 * SPIKE - 100.1, 0);
    int bands = 0;
    for (double before = -1; tl_clipmap_progress(now()->terrain->clipmap) < 1; bands++) {
        assert_true(isnan(readout(now(), "min_m")) && isnan(readout(now(), "max_m")) &&
                    isnan(readout(now(), "missing")));
        assert_true(tl_clipmap_progress(now()->terrain->clipmap) > before);
        before = tl_clipmap_progress(now()->terrain->clipmap);
        run_requests(&large, false, 1);
    }
    assert_true(bands > 1);
    assert_near(readout(now(), "min_m"), -100.1, 0); /* at 200,150 */
    assert_near(readout(now(), "max_m"), 0.5 * SPIKE - 100.1, 0);
    assert_near(readout(now(), "missing"), 100 * 200, 0);
    set(large.view, "at", "3050,10", 0);
    run_requests(&large, false, INT_MAX);
    assert_true(isnan(readout(now(), "at_m")));
}

static void every_pixel_near_the_eye_is_held_wherever_it_goes(void **state) {
    static const double stops[][2] = {{100, 100},  {900, 500}, {1400, 500},
                                      {1100, 900}, {4190, 50}, {3300, 100}};
    set(large.view, "view", "fly", 0);
    set(large.view, "altitude", "5", 0);
    for (int stop = 0; stop < TL_COUNT(stops); stop++) {
        SET("target", stops[stop][0], stops[stop][1]);
        tl_vec3 eye = tl_camera_eye(&now()->camera);
        run_requests(&large, true, INT_MAX);
        /* Loading detail must not move the camera. */
        assert_near(tl_length(tl_sub(tl_camera_eye(&now()->camera), eye)), 0, 0);
        for (int i = 0; i < 2000; i++) {
            int column = (int)tl_clamp(stops[stop][0] + uniform(-890, 890), 0, large.width - 1);
            int row = (int)tl_clamp(stops[stop][1] + uniform(-890, 890), 0, large.height - 1);
            double held = tl_clipmap_height(now()->terrain->clipmap, column, row);
            assert_true(isnan(metres_at(column, row)) ? isnan(held)
                                                      : held == (float)metres_at(column, row));
        }
    }
}

static void neither_camera_goes_under_the_ground(void **state) {
    for (int round = 0; round < 600; round++) {
        wander();
        if (round % 3 == 0)
            SET("target", SPIKE_COLUMN + uniform(-2, 2), SPIKE_ROW + uniform(-2, 2));
        tl_vec3 eye = tl_camera_eye(&frame_at(large.view, round % 2 ? 0 : uniform(0, 50))->camera);
        double column = eye.x / 2 + (large.width - 1) / 2.0;
        double row = eye.z / 2 + (large.height - 1) / 2.0;
        for (int corner = 0; corner < 4; corner++) {
            int x = (int)floor(column) + corner % 2;
            int y = (int)floor(row) + corner / 2;
            if (x >= 0 && y >= 0 && x < large.width && y < large.height)
                assert_true(isnan(metres_at(x, y)) ||
                            eye.y >
                                metres_at(x, y) * tl_number(&large.view->params, "exaggeration"));
        }
    }
    set(large.view, "time", "0", 0);
}

static const tl_tile *tile_over(const tl_tiling *tiling, double column, double row) {
    const tl_tile *found = NULL;
    for (const tl_tile *tile = tiling->tiles; tile < tiling->tiles + tiling->count; tile++) {
        double size = TL_TILE_CELLS * tile->step;
        if (column >= tile->column && column < tile->column + size && row >= tile->row &&
            row < tile->row + size) {
            assert_null(found);
            found = tile;
        }
    }
    return found;
}

/* Computes the geomorphing factor as the terrain's vertex shader does. */
static double morph_at(const tl_tiling *tiling, const tl_focus *eye, const tl_tile *tile,
                       double column, double row) {
    double cells =
        hypot(hypot(column - eye->column, row - eye->row), tiling->altitude) / tile->step;
    return tl_clamp((100 * cells / tiling->range - TL_MORPH_PERCENT) / (100 - TL_MORPH_PERCENT), 0,
                    1);
}

/* Checks a tile's four edges for cracks. Returns how many of them meet a larger tile. */
static int check_edges(const tl_tiling *tiling, const tl_focus *eye, const tl_tile *tile) {
    int meetings = 0;
    double half = TL_TILE_CELLS * tile->step / 2.0;
    for (int side = 0; side < 4; side++) {
        double dx = side == 0 ? -1 : side == 1;
        double dy = side == 2 ? -1 : side == 3;
        double along = uniform(-half, half);
        double column = tile->column + half + (dx != 0 ? dx * half : along);
        double row = tile->row + half + (dy != 0 ? dy * half : along);
        const tl_tile *other = tile_over(tiling, column + dx / 2, row + dy / 2);
        if (!other || other->step <= tile->step)
            continue;
        meetings++;
        assert_near(other->step, 2 * tile->step, 0);
        assert_near(morph_at(tiling, eye, tile, column, row), 1, 0);
        assert_near(morph_at(tiling, eye, other, column, row), 0, 0);
    }
    return meetings;
}

static void tiles_cover_what_is_seen_within_the_budget_and_leave_no_crack(void **state) {
    static tl_tiling tiling;
    int visible_count = 0;
    int meetings = 0;
    for (int round = 0; round < 40; round++) {
        wander();
        const tl_frame *frame = now();
        const tl_terrain *terrain = frame->terrain;
        double aspect = exp(uniform(0, 3));
        tl_choose_tiles(terrain, &frame->camera, 1500 * aspect, 1500, &tiling);
        assert_true(2 * TL_TILE_CELLS * TL_TILE_CELLS * tiling.count <= 499000);
        for (int i = 0; i < tiling.count; i += 3)
            meetings += check_edges(&tiling, &terrain->focus, &tiling.tiles[i]);
        for (int i = 0; i < 200; i++) {
            int column = (int)uniform(0, large.width);
            int row = (int)uniform(0, large.height);
            tl_vec3 point = tl_terrain_point(terrain, column, row, metres_at(column, row));
            tl_vec3 seen = in_picture(frame, point);
            bool is_ahead = tl_dot(tl_sub(point, tl_camera_eye(&frame->camera)),
                                   tl_column(&frame->camera.pose, 2)) < 0;
            if (is_ahead && fabs(seen.x) < aspect && fabs(seen.y) < 1) {
                assert_non_null(tile_over(&tiling, column, row));
                visible_count++;
            }
        }
    }
    assert_true(meetings > 200 && visible_count > 200);

    set(large.view, "view", "orbit", 0);
    set(large.view, "target", "500,500", 0);
    set(large.view, "camera", "0,30,60", 0);
    tl_choose_tiles(now()->terrain, &now()->camera, 1280, 720, &tiling);
    assert_near(tile_over(&tiling, 500, 500)->step, 1, 0);
}

static tl_vec3 seen_at(int column, int row) {
    tl_vec3 point = {2 * column - (large.width - 1), metres_at(column, row),
                     2 * row - (large.height - 1)};
    return in_picture(now(), point);
}

static void a_click_and_a_drag_measure_the_file_s_own_heights(void **state) {
    set(large.view, "exaggeration", "1", 0);
    set(large.view, "camera", "40,70,300", 0);
    run_requests(&large, true, INT_MAX);
    tl_view_click(large.view, seen_at(470, 520).x, seen_at(470, 520).y, 1, 0);
    run_requests(&large, false, INT_MAX);
    assert_near(readout(now(), "at_m"), metres_at(470, 520), 0);
    set(large.view, "exaggeration", "9", 0);
    set(large.view, "show", "none", 0);
    assert_near(readout(now(), "at_m"), metres_at(470, 520), 0);
    set(large.view, "exaggeration", "1", 0);

    assert_false(tl_view_grab(large.view, 0, 0, 0));
    set(large.view, "drag", "profile", 0);
    assert_true(tl_view_grab(large.view, seen_at(480, 510).x, seen_at(480, 510).y, 0));
    tl_view_move_held(large.view, seen_at(520, 480).x, seen_at(520, 480).y, 0);
    tl_view_release(large.view, 0);
    assert_near(readout(now(), "profile_length_m"), 100, 0);
    set(large.view, "drag", "turn", 0);
    assert_true(tl_view_grab(large.view, seen_at(480, 510).x, seen_at(480, 510).y, 0));
    tl_view_move_held(large.view, seen_at(490, 480).x, seen_at(490, 480).y, 0);
    tl_view_release(large.view, 0);
    run_requests(&large, false, INT_MAX);
    const double *heights =
        tl_clipmap_measured(now()->terrain->clipmap, (tl_transect){{490, 480}, {520, 480}});
    assert_non_null(heights);
    for (int i = 0; i <= 30; i++)
        assert_near(heights[i], metres_at(490 + i, 480), 0);

    assert_contains(refusal(large.view, "at", "4200,0").message, "Choose from 0,0 to 4199,1099");
    assert_contains(refusal(large.view, "profile", "0,0,5,1100").message, "outside the model");
    assert_contains(refusal(large.view, "at", "1.5,2").message, "fraction");
    assert_contains(refusal(large.view, "sun-azimuth", "-45").message, "315");
}

static void a_flight_turns_without_a_jump_and_reset_goes_back(void **state) {
    tl_view *view = large.view;
    set(view, "view", "fly", 0);
    set(view, "camera", "-90,10,100", 0);
    set(view, "airspeed", "30", 0);
    tl_vec3 start = tl_camera_eye(&now()->camera);
    set(view, "speed", "1", 0);
    tl_vec3 later = tl_camera_eye(&tl_view_frame(view, 10)->camera);
    assert_near(later.x - start.x, 300, 1e-9); /* east */
    tl_view_drag(view, 0.5, 0, 10);
    assert_near(tl_length(tl_sub(tl_camera_eye(&tl_view_frame(view, 10)->camera), later)), 0, 0.01);
    assert_true(tl_camera_eye(&tl_view_frame(view, 11)->camera).z < later.z - 1); /* turned left */
    tl_view_act(view, "reset-camera", 20);
    assert_near(tl_length(tl_sub(tl_camera_eye(&tl_view_frame(view, 20)->camera), start)), 0, 1e-9);

    /* The flight ends with ground in the middle of the picture, and the clock stops. The model's
     * edge lies in a valley some 250 m below the eye, so that is over 600 m before the edge. */
    set(view, "altitude", "100", 20);
    const tl_frame *last = tl_view_frame(view, 1e4);
    assert_true(tl_camera_eye(&last->camera).x > large.width - 700 && last->time < 300);
    assert_true(tl_terrain_hit(last->terrain, tl_camera_ray(&last->camera, 0, -0.5)) > 0);
    set(view, "view", "orbit", 0);
    set(view, "camera", "0,30,100", 0);
    set(view, "view", "fly", 0); /* along the model, and not across it */
    assert_near(tl_get(&view->params, "camera")->numbers[0], -88, 10);
}

static void a_frame_allocates_nothing(void **state) {
    long before = allocation_count;
    for (int i = 0; i < 20; i++)
        assert_non_null(tl_view_picture(large.view, i)->terrain);
    assert_int_equal(allocation_count, before);
}

/* The leak sanitizer checks that each failure cleans up. */
static void each_failed_allocation_is_an_error_value(void **state) {
    model small = {2100, 3};
    write_model(&small);
    bool ok = false;
    int failures = 0;
    for (; !ok; failures += !ok) {
        tl_error error;
        tl_view *view = VIEW("mars", {"src", "a.img"}, {"camera", "0,30,10"}, {"at", "1,1"});
        tl_files files = {fetch, &small};
        failing_allocation = allocation_count + failures + 1;
        ok = tl_view_survey(view, &small.survey, files, NULL, 0, &error) &&
             tl_view_run_read_requests(view, &small.survey, files, true, INT_MAX, 0, &error);
        failing_allocation = 0;
        if (!ok)
            assert_contains(error.message, "out of memory");
        tl_survey_close(&small.survey);
        tl_view_destroy(view);
    }
    assert_true(failures > 8);
    free(small.bytes);
}

static int free_large(void **state) {
    tl_view_destroy(large.view);
    tl_survey_close(&large.survey);
    free(large.bytes);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(statistics_are_null_until_the_whole_file_is_read),
        cmocka_unit_test(every_pixel_near_the_eye_is_held_wherever_it_goes),
        cmocka_unit_test(neither_camera_goes_under_the_ground),
        cmocka_unit_test(tiles_cover_what_is_seen_within_the_budget_and_leave_no_crack),
        cmocka_unit_test(a_click_and_a_drag_measure_the_file_s_own_heights),
        cmocka_unit_test(a_flight_turns_without_a_jump_and_reset_goes_back),
        cmocka_unit_test(a_frame_allocates_nothing),
        cmocka_unit_test(each_failed_allocation_is_an_error_value),
    };
    return cmocka_run_group_tests(tests, NULL, free_large);
}
