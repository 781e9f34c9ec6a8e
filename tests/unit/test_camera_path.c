/* Tests the camera path's splines against values worked out by hand and by quadrature, and the
 * reader of path files. */
#include "allocations.h"
#include "support.h"

#include "formats/camera_path.h"

#include <stdio.h>
#include <stdlib.h>

#define TWO_KEYS "0 1 2 3 4 0.5 -0.25 1\n2.5 5 6 7 8 9 0.75 0.125\n"

static tl_camera_path path_of(const char *text) {
    tl_camera_path path;
    tl_error error;
    if (!tl_read_camera_path((const uint8_t *)text, strlen(text), &path, &error))
        fail_msg("%s", error.message);
    return path;
}

static tl_error error_of(const char *text) {
    tl_camera_path path;
    tl_error error = {""};
    assert_false(tl_read_camera_path((const uint8_t *)text, strlen(text), &path, &error));
    assert_null(path.columns[0]);
    return error;
}

static void one_two_and_three_keys_work(void **state) {
    const double times[] = {1, 3, 4};
    const double values[] = {2, 6, 9};
    tl_spline spline = {times, values, 1};
    assert_near(tl_spline_at(spline, -5), 2, 0);
    assert_near(tl_spline_at(spline, 5), 2, 0);
    assert_near(tl_spline_integral(spline, 5), 10, 0);
    assert_near(tl_spline_integral(spline, -5), -10, 0);

    spline.count = 2; /* 2 + 4 (3s² − 2s³) */
    assert_near(tl_spline_at(spline, 1.5), 2.625, 1e-15);
    assert_near(tl_spline_at(spline, INFINITY), 6, 0);
    assert_near(tl_spline_integral(spline, 5), 2 + 8 + 12, 1e-14);

    /* At the midpoint, the value is the mean plus span × (start tangent − end tangent) / 8. */
    spline.count = 3;
    assert_near(tl_spline_at(spline, 2), 4 - 2 * (7.0 / 3) / 8, 1e-15);
    assert_near(tl_spline_at(spline, 3.5), 7.5 + (7.0 / 3) / 8, 1e-15);
}

static void tangents_follow_the_rule(void **state) {
    const double times[] = {0, 1, 3, 4, 5, 6, 7, 8, 9};
    const double values[] = {0, 1, 4, 24, 20, 0, -0.5, -0.5, 3};
    const double expected[] = {0, 4.0 / 3, 4.5, 0, -12, -1.5, 0, 0, 0};
    tl_spline spline = {times, values, TL_COUNT(times)};
    for (int i = 0; i < spline.count; i++) {
        assert_near(tl_spline_tangent(spline, i), expected[i], 1e-15);
        assert_near(tl_spline_at(spline, times[i]), values[i], 0);
        assert_near((tl_spline_at(spline, times[i] + 1e-7) - values[i]) / 1e-7, expected[i], 1e-4);
        assert_near((values[i] - tl_spline_at(spline, times[i] - 1e-7)) / 1e-7, expected[i], 1e-4);
    }
}

/* Simpson's rule, which is exact for a cubic, between each pair of keys. */
static double by_simpson(tl_spline spline, double from, double to) {
    double sum = 0;
    for (int i = 0; i <= spline.count; i++) {
        double a = i > 0 ? tl_clamp(spline.times[i - 1], from, to) : from;
        double b = i < spline.count ? tl_clamp(spline.times[i], from, to) : to;
        double middle = tl_spline_at(spline, (a + b) / 2);
        sum += (b - a) * (tl_spline_at(spline, a) + 4 * middle + tl_spline_at(spline, b)) / 6;
    }
    return sum;
}

static void random_curves_never_overshoot_and_integrate_exactly(void **state) {
    for (int trial = 0; trial < 200; trial++) {
        double times[8];
        double values[8];
        tl_spline spline = {times, values, 1 + trial % 8};
        for (int i = 0; i < spline.count; i++) {
            times[i] = i ? times[i - 1] + pow(10, uniform(-3, 1)) : uniform(-6, 3);
            values[i] = (i ? values[i - 1] : 0) + pow(uniform(-1, 2), 3);
        }
        for (int i = 0; i + 1 < spline.count; i++) {
            double last = values[i];
            for (int k = 1; k <= 40; k++) {
                double value = tl_spline_at(spline, times[i] + (times[i + 1] - times[i]) * k / 40);
                assert_true((value - last) * copysign(1, values[i + 1] - values[i]) > -1e-10);
                last = value;
            }
        }
        double time = uniform(0, 12);
        assert_near(tl_spline_integral(spline, time), by_simpson(spline, 0, time), 1e-11);
        assert_near(tl_spline_integral(spline, -time), -by_simpson(spline, -time, 0), 1e-11);
    }
}

static void a_path_gives_the_camera_and_the_time_of_the_world(void **state) {
    tl_camera_path path = path_of(TWO_KEYS);
    tl_camera_key key = tl_camera_path_at(&path, 1.25);
    assert_at(key.target, 3, 4, 5);
    assert_near(key.distance, 6, 1e-15);
    assert_near(key.yaw, 4.75, 1e-15); /* more than a turn apart, and not wrapped */
    assert_near(key.pitch, 0.25, 1e-15);
    assert_near(key.time_scale, 0.5625, 1e-15);
    assert_near(tl_camera_path_world_time(&path, 10.5), 2.5 * 0.5625 + 1, 1e-15);
    tl_mat4 turn = tl_mul(tl_rotation_y(4.75), tl_rotation_x(0.25));
    tl_vec3 back = tl_transform_point(&turn, (tl_vec3){0, 0, 6});
    assert_at(tl_camera_key_eye(key), 3 + back.x, 4 + back.y, 5 + back.z);
    tl_camera_path_free(&path);
}

static void files_are_read_as_people_save_them(void **state) {
    const char *files[] = {
        "2.5 5 6 7 8 9 0.75 0.125\n0 1 2 3 4 .5 -2.5e-1 +1",
        "\xEF\xBB\xBF\r\n0\t1\t2\t3\t4\t0.5\t−0.25\t1 \r\n\r\n  2.5 5 6 7 8 9 0.75 0.125\r",
        "# a note\n0 1 2 3 4 0.5 -0.25 1 # wide\n//1 2\n#1 1 1 1 1 1 1 1\n2.5 5 6 7 8 9 .75 .125",
        ("Shot 2\ntime x y z distance yaw pitch time scale\n" TWO_KEYS),
        "t,x,y,z,d,yaw,pitch,s\n0,1,2,3,4,0.5,-0.25,1\n,,,,,,,\n\"2.5\", 5, 6, 7, 8, 9, .75, .125",
        "0;1;2;3;4;0,5;-0,25;1\n2,5 5 6 7 8 9 0,75 0,125\n",
    };
    for (int i = 0; i < TL_COUNT(files); i++) {
        tl_camera_path path = path_of(files[i]);
        tl_writer writer = {0};
        for (int key = 0; key < path.count; key++)
            tl_write_camera_key(&writer, tl_camera_path_key(&path, key));
        assert_string_equal(writer.text, TWO_KEYS);
        tl_writer_free(&writer);
        tl_camera_path_free(&path);
    }
}

static void mistakes_name_their_line(void **state) {
    const char *cases[][2] = {
        {"# nothing\n", "no line has a key"},
        {TWO_KEYS "\n3 1 2 3 4 5 6", "line 4: a key has 8 numbers, and this has 7"},
        {"1 2 3 4 5 6 7 8 9 1 2 3 4 5 6 7 8 9", "line 1: a key has 8 numbers, and this has 18"},
        {"O 1 2 3 4 5 6 7\n" TWO_KEYS, "line 1: the time is \"O\""},
        {"#DIV/0!,1,2,3,4,5,6,7\n" TWO_KEYS, "line 1: the time is \"#DIV/0!\""},
        {TWO_KEYS "the end", "line 3: the time is \"the\""},
        {"0 1 2 3 4 5° 6 7", "line 1: the yaw is \"5°\""},
        {"0 1 2 3 4 5 nan 7", "line 1: the pitch is \"nan\""},
        {"0 1 2 3 1e999 5 6 7", "line 1: the distance is \"1e999\""},
        {TWO_KEYS "-0 1 1 1 1 1 1 1", "line 3: the time 0 repeats that of line 1"},
        {"time x y z distance pitch yaw scale\n" TWO_KEYS, "line 1: the heading has pitch in"},
    };
    for (int i = 0; i < TL_COUNT(cases); i++) {
        tl_error error = error_of(cases[i][0]);
        assert_contains(error.message, cases[i][1]);
    }
}

static void limits_and_lack_of_memory_are_errors(void **state) {
    tl_writer writer = {0};
    for (int i = 0; i < TL_PATH_MAX_KEYS; i++) {
        char line[32];
        snprintf(line, sizeof line, "%d 0 0 0 1 0 0 1\n", -i);
        tl_write(&writer, line);
    }
    tl_camera_path path = path_of(writer.text);
    assert_int_equal(path.count, TL_PATH_MAX_KEYS);
    tl_camera_path_free(&path);
    tl_write(&writer, "1 0 0 0 1 0 0 1");
    tl_error error = error_of(writer.text);
    assert_contains(error.message, "line 20001: a path has at most 20000 keys");
    tl_writer_free(&writer);

    uint8_t *large = calloc(TL_PATH_MAX_BYTES + 1, 1);
    assert_false(tl_read_camera_path(large, TL_PATH_MAX_BYTES + 1, &path, &error));
    assert_contains(error.message, "larger than 8 MB");
    free(large);

    for (int i = 1; i <= 3; i++) {
        failing_allocation = allocation_count + i;
        error = error_of(TWO_KEYS);
        assert_contains(error.message, "out of memory");
    }
    failing_allocation = 0;
}

static void written_keys_read_back_exactly(void **state) {
    tl_camera_key keys[100];
    tl_writer writer = {0};
    for (int i = 0; i < TL_COUNT(keys); i++) {
        double n[7];
        for (int k = 0; k < TL_COUNT(n); k++)
            n[k] = uniform(-1, 1) * pow(10, uniform(-30, 12));
        keys[i] = (tl_camera_key){(i - 50) / 7.0, {n[0], n[1], n[2]}, n[3], n[4], n[5], n[6]};
        tl_write_camera_key(&writer, keys[i]);
    }
    tl_camera_path path = path_of(writer.text);
    for (int i = 0; i < TL_COUNT(keys); i++) {
        tl_camera_key key = tl_camera_path_key(&path, i);
        assert_memory_equal(&key, &keys[i], sizeof key);
    }
    tl_camera_path_free(&path);
    tl_writer_free(&writer);
}

static void a_real_flight_is_read(void **state) {
    const char *data = getenv("TELLURION_DATA");
    char name[512];
    snprintf(name, sizeof name, "%s/camera/flight.txt", data ? data : "../shared/data");
    FILE *file = fopen(name, "rb");
    if (!file) {
        assert_null(getenv("CI"));
        skip();
        return;
    }
    char text[4096] = "";
    assert_true(fread(text, 1, sizeof text - 1, file) > 0);
    fclose(file);
    tl_camera_path path = path_of(text);
    assert_int_equal(path.count, 15);
    char *cursor = text;
    for (int i = 0; i < path.count * TL_PATH_COLUMNS; i++)
        assert_near(path.columns[i % TL_PATH_COLUMNS][i / TL_PATH_COLUMNS], strtod(cursor, &cursor),
                    0);
    tl_spline scale = tl_camera_path_curve(&path, TL_PATH_TIME_SCALE);
    assert_near(tl_camera_path_world_time(&path, 20), by_simpson(scale, 0, 20), 1e-13);
    tl_camera_path_free(&path);
}

static void a_spreadsheet_may_quote_cells_with_decimal_commas(void **state) {
    tl_camera_path path = path_of("\"0,5\",\"1\",\"2\",\"3\",\"4\",\"0,25\",\"-0,125\",\"1\"\r\n");
    assert_int_equal(path.count, 1);
    assert_near(path.columns[0][0], 0.5, 0);
    assert_near(path.columns[6][0], -0.125, 0);
    tl_camera_path_free(&path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_two_and_three_keys_work),
        cmocka_unit_test(tangents_follow_the_rule),
        cmocka_unit_test(random_curves_never_overshoot_and_integrate_exactly),
        cmocka_unit_test(a_path_gives_the_camera_and_the_time_of_the_world),
        cmocka_unit_test(files_are_read_as_people_save_them),
        cmocka_unit_test(mistakes_name_their_line),
        cmocka_unit_test(limits_and_lack_of_memory_are_errors),
        cmocka_unit_test(written_keys_read_back_exactly),
        cmocka_unit_test(a_real_flight_is_read),
        cmocka_unit_test(a_spreadsheet_may_quote_cells_with_decimal_commas),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
