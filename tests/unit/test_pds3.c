/* Tests PDS3 labels, raster layouts and reading in slices. tests/cli/terrain.test.js compares
 * with GDAL. */
#include "support.h"

#include "allocations.h"
#include "formats/terrain/survey.h"

#include <stdio.h>
#include <stdlib.h>

static const char model_label[] =
    "PDS_VERSION_ID = PDS3 /* a comment */\r\n"
    "RECORD_TYPE = FIXED_LENGTH\r\nRECORD_BYTES = 16\r\n^IMAGE = 33\r\n"
    "NOTE = \"two\r\n   lines\"\r\nSETS = {(1, 2 <KM>), 'A'}\r\n"
    "OBJECT = IMAGE\r\n LINES = 5\r\n LINE_SAMPLES = 7\r\n LINE_PREFIX_BYTES = 2\r\n"
    " SAMPLE_TYPE = MSB_INTEGER\r\n SAMPLE_BITS = 16\r\n SCALING_FACTOR = 0.5\r\n"
    " MISSING_CONSTANT = 16#0016#\r\n GROUP = G\r\n  MAP_SCALE = 2 <KM/PIXEL>\r\n END_GROUP\r\n"
    "END_OBJECT = IMAGE\r\nEND\r\n";
enum { IMAGE_START = 512, MODEL_BYTES = IMAGE_START + 5 * 16 };

/* The sample at a pixel is 10 × row + column. The label's missing value is 22, so pixel 2,2 is a
 * gap. */
static void write_model(uint8_t *bytes) {
    memset(bytes, 0, MODEL_BYTES);
    memcpy(bytes, model_label, sizeof model_label);
    for (int row = 0; row < 5; row++)
        for (int column = 0; column < 7; column++)
            bytes[IMAGE_START + 16 * row + 3 + 2 * column] = (uint8_t)(10 * row + column);
}

/* Opens a terrain file that has no other file beside it. */
static tl_terrain_file open_bytes(const uint8_t *bytes, size_t size) {
    tl_terrain_file terrain = tl_terrain_file_open("a.img", TL_HEIGHTS);
    for (int asked = 0; terrain.stage == TL_TERRAIN_WANTS_BYTES; asked++) {
        assert_true(asked < 8);
        assert_null(strchr(terrain.name, '/'));
        tl_terrain_file_feed(&terrain, (tl_terrain_file_answer){strcmp(terrain.name, "a.img") == 0,
                                                                size, bytes, size});
    }
    return terrain;
}

/* Returns the number of slices. The caller frees the patch. */
static int run_request(tl_reading *reading, tl_read_request request, const uint8_t *bytes,
                       size_t size) {
    tl_error error;
    int slices = 0;
    assert_true(tl_reading_begin(reading, (tl_survey_facts){0}, request, &error));
    for (tl_byte_range range; tl_reading_wants(reading, &range, 1); slices++) {
        assert_true(range.offset + range.length <= size);
        assert_false(tl_reading_feed(reading, bytes + range.offset, range.length - 1, &error));
        assert_true(tl_reading_feed(reading, bytes + range.offset, range.length, &error));
    }
    return slices;
}

static tl_label parse(const char *text) {
    tl_label label;
    tl_error error;
    if (!tl_read_label((const uint8_t *)text, strlen(text), &label, &error))
        fail_msg("%s", error.message);
    return label;
}

static const tl_label_value *values_of(const tl_label *label, const char *name) {
    const tl_statement *statement = tl_label_find(label, TL_LABEL_ANYWHERE, name);
    assert_non_null(statement);
    return statement->values;
}

static void values_are_read_in_every_form(void **state) {
    tl_label label = parse("CCSD3ZF0000100000001NJPL3IF0PDSX00000001\n/* never closed\n"
                           "a = -1.5E2<km> /* over\nlines */ B = 2#-101#; NS:C = 1990-158T15:24Z\n"
                           "D = \"END\n  of /* the */ hy-\n phen\"\nE = ((1, 2 <M>), (3)) <S>\n"
                           "Object = X\n Group = Y\n  F = N/A\n End_Group = y\nEnd_Object\n"
                           "G = {}\nH = 16#10000000000000000#\nEnd\n\"( junk");
    assert_near(values_of(&label, "A")->number, -150, 0);
    assert_string_equal(values_of(&label, "A")->unit, "km");
    assert_near(values_of(&label, "B")->number, -5, 0);
    assert_true(isnan(values_of(&label, "ns:c")->number) && isnan(values_of(&label, "H")->number));
    assert_string_equal(values_of(&label, "D")->text, "END of /* the */ hyphen");
    assert_string_equal(values_of(&label, "E")[1].unit, "M");
    assert_string_equal(values_of(&label, "E")[2].unit, "S");
    int group = tl_label_block(&label, tl_label_block(&label, TL_LABEL_TOP, "x"), "Y");
    assert_int_equal(tl_label_find(&label, group, "F")->line, 11);
    assert_null(tl_label_find(&label, TL_LABEL_TOP, "F"));
    assert_true(label.size > 0);
    tl_label_free(&label);
}

static void the_label_cases_of_pvl_are_read(void **state) {
    static const struct {
        const char *file, *name;
        int index;
        const char *text;
    } cases[] = {
        {"backslashes", "SPICE_FILE_NAME", 1, "lsk\\NAIF0011.TLS"},
        {"based_integer1", "BASED_INT6", 0, "16#-4B#"},
        {"dates", "TIME5", 0, "01:10:39.4575+07"},
        {"group1", "STOP", 0, "2123232"},
        {"nested_object1", "ATTR1", 0, "Wombats like dog food"},
        {"sequence1", "FCLOWNS_WEIGHTS", 4, "7."},
        {"sequence_units1", "CLOWNS_WEIGHTS1", 5, "232"},
        {"set1", "SYM_SET", 1, "TWO"},
        {"simple_image_2", "LINES", 0, "600"},
        {"string2", "SYMBOL_STR", 0, "JBD-123"},
        {"units1", "MSL:COMMENT", 0, "THING TEST"},
    };
    const char *data = getenv("TELLURION_DATA");
    for (int i = 0; i < TL_COUNT(cases); i++) {
        char path[1024];
        char text[2048] = "";
        snprintf(path, sizeof path, "%s/terrain/labels/%s.lbl", data ? data : "../shared/data",
                 cases[i].file);
        FILE *file = fopen(path, "rb");
        if (!file) {
            print_message("%s is absent\n", path);
            assert_null(getenv("CI"));
            skip();
            return;
        }
        assert_true(fread(text, 1, sizeof text - 1, file) > 0);
        fclose(file);
        tl_label label = parse(text);
        assert_string_equal(values_of(&label, cases[i].name)[cases[i].index].text, cases[i].text);
        tl_label_free(&label);
    }
}

static void assert_refused(const char *text, const char *message) {
    tl_label label;
    tl_error error;
    assert_false(tl_read_label((const uint8_t *)text, strlen(text), &label, &error));
    assert_contains(error.message, message);
}

static void mistakes_and_limits_are_named(void **state) {
    assert_refused("A = 1\nB 2", "line 2: expected = after the keyword but found \"2\"");
    assert_refused("A = (1 2)", "expected a comma or )");
    assert_refused("A =", "cut short where a value");
    assert_refused("\nA = \"open\n\n", "line 2: the closing \" is missing");
    assert_refused("OBJECT = A\nEND_OBJECT = B", "\"A\" of line 1 is still open");
    assert_refused("OBJECT = A\nEND", "still open");
    assert_refused("END_GROUP", "no object or group is open");

    static char text[TL_LABEL_MAX_BYTES + 2] = "A=";
    memset(text + 2, '(', 1000);
    assert_refused(text, "sequences nest more than 32");
    for (size_t i = 0; i <= TL_LABEL_MAX_DEPTH; i++)
        memcpy(text + 8 * i, "GROUP=A\n", 9);
    assert_refused(text, "objects nest more than 32");
    memset(text, ' ', sizeof text - 1);
    assert_refused(text, "no END in its first 256 KB");
}

static void windows_are_read_in_slices_of_any_size(void **state) {
    uint8_t bytes[MODEL_BYTES];
    write_model(bytes);
    tl_terrain_file terrain = open_bytes(bytes, sizeof bytes);
    assert_int_equal(terrain.stage, TL_TERRAIN_READY);
    tl_raster raster = terrain.layout.raster;
    assert_near(raster.metres_per_pixel, 2000, 0);
    const tl_read_request windows[] = {
        {TL_SAMPLES, 0, 0, 7, 5, 1}, {TL_SAMPLES, 0, 0, 4, 3, 2}, {TL_EVERY_PIXEL, 0, 0, 4, 3, 2},
        {TL_SAMPLES, 0, 0, 1, 1, 8}, {TL_SAMPLES, 2, 1, 5, 3, 1}, {TL_SAMPLES, 1, 0, 2, 2, 4}};
    tl_reading reading = {raster};
    for (int i = 0; i < 100 * TL_COUNT(windows); i++) {
        tl_read_request w = windows[i / 100];
        reading.slice_bytes = (size_t)(i % 100);
        run_request(&reading, w, bytes, sizeof bytes);
        const float *heights = (const float *)reading.patch->values;
        assert_int_equal(reading.patch->statistics.count,
                         w.kind == TL_SAMPLES ? w.columns * w.rows : 35);
        for (int k = 0; k < w.columns * w.rows; k++) {
            int sample = 10 * (w.row + k / w.columns * w.step) + w.column + k % w.columns * w.step;
            assert_true(sample == 22 ? isnan(heights[k]) : heights[k] == 0.5 * sample);
        }
    }
    reading.slice_bytes = 32;
    assert_int_equal(run_request(&reading, (tl_read_request){TL_EVERY_PIXEL, 0, 0, 1, 1, 8}, bytes,
                                 sizeof bytes),
                     3);
    assert_near(reading.patch->statistics.max_m, 23, 0);
    assert_int_equal(reading.patch->statistics.missing, 1);

    run_request(&reading, (tl_read_request){TL_TRANSECT, .line = {{6, 4}, {2, 0}}}, bytes,
                sizeof bytes);
    for (int i = 0; i < 5; i++)
        assert_near(reading.patch->values[i], 0.5 * (46 - 11 * i), 0);
    tl_error error;
    assert_false(tl_reading_begin(&reading, (tl_survey_facts){7, 5},
                                  (tl_read_request){TL_SAMPLES, 0, 0, 5, 1, 2}, &error));
    assert_contains(error.message, "outside the model");
}

static void offsets_reach_4_gb(void **state) {
    tl_raster raster = tl_plain_raster(32768, 32768, TL_REAL32);
    tl_byte_range last = tl_raster_range(&raster, (tl_run){32767, 32767, 1, 1});
    assert_true(last.offset + last.length == TL_RASTER_MAX_BYTES);
}

static void each_failed_allocation_is_an_error_value(void **state) {
    uint8_t bytes[MODEL_BYTES];
    write_model(bytes);
    allocation_count = 0;
    open_bytes(bytes, sizeof bytes);
    assert_true(allocation_count > 0);
    for (long failing = allocation_count; failing > 0; failing--) {
        allocation_count = 0;
        failing_allocation = failing;
        tl_terrain_file terrain = open_bytes(bytes, sizeof bytes);
        failing_allocation = 0;
        assert_int_equal(terrain.stage, TL_TERRAIN_FAILED);
        assert_contains(terrain.error.message, "out of memory");
    }
}

static void mutate(uint8_t *bytes) {
    static const char *const pieces[] = {"=",  ",",    "(",    ")",       "{",       "\"", "'",
                                         "<",  "/*",   "-\n",  "#",       "0",       "9",  "9e99",
                                         "-1", "\xE9", "END ", "OBJECT=", "\"../A\""};
    size_t at = (size_t)uniform(0, sizeof model_label);
    const char *piece = pieces[(int)uniform(0, TL_COUNT(pieces)) % TL_COUNT(pieces)];
    size_t length = strlen(piece);
    double kind = uniform(0, 3);
    if (kind < 1)
        memmove(bytes + at + length, bytes + at, IMAGE_START - at - length);
    for (size_t i = 0; i < length; i++)
        bytes[at + i] = (uint8_t)(kind < 2 ? (uint8_t)piece[i] : (int)uniform(0, 255));
}

static void mutated_files_give_a_message_or_stay_in_bounds(void **state) {
    int accepted = 0;
    for (int round = 0; round < 10000; round++) {
        uint8_t model[MODEL_BYTES];
        write_model(model);
        for (int i = 0; i <= round % 4; i++)
            mutate(model);
        size_t size = round % 8 ? MODEL_BYTES : (size_t)uniform(1, MODEL_BYTES);
        /* The exact size lets ASan catch a read past the end. */
        uint8_t *bytes = memcpy(malloc(size), model, size);
        tl_terrain_file terrain = open_bytes(bytes, size);
        if (terrain.stage == TL_TERRAIN_READY) {
            tl_reading reading = {terrain.layout.raster, .slice_bytes = 40};
            tl_survey_facts facts = {reading.raster.width, reading.raster.height};
            run_request(&reading, tl_whole_read_request(TL_EVERY_PIXEL, &facts, 2), bytes, size);
            free(reading.patch);
            accepted++;
        } else {
            assert_true(strlen(terrain.error.message) > 20);
        }
        free(bytes);
    }
    assert_true(accepted > 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_read_in_every_form),
        cmocka_unit_test(the_label_cases_of_pvl_are_read),
        cmocka_unit_test(mistakes_and_limits_are_named),
        cmocka_unit_test(windows_are_read_in_slices_of_any_size),
        cmocka_unit_test(offsets_reach_4_gb),
        cmocka_unit_test(each_failed_allocation_is_an_error_value),
        cmocka_unit_test(mutated_files_give_a_message_or_stay_in_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
