/* Tests reading and writing numbers, JSON output, and quoting in messages. */
#include "support.h"

#include "base/scan.h"
#include "base/writer.h"

#include <stdio.h>
#include <stdlib.h>

static void numbers_read_as_the_c_library_reads_them(void **state) {
    const char *texts[] = {
        "0",
        "-1",
        "+.5",
        "5.",
        "6.37e3",
        "1E-7",
        "0.1",
        "000012.50",
        "1e308",
        "4.9e-324",
        "0.000000000000000000000000000000000000000000000000000000000000000000000123",
        "123456789012345678901234567890123456789012345678901234567890123456789012.5"};
    for (int i = 0; i < TL_COUNT(texts); i++) {
        const char *cursor = texts[i];
        double value = -7;
        assert_true(tl_scan_number(&cursor, &value));
        assert_string_equal(cursor, "");
        assert_near(value, strtod(texts[i], NULL), 0);
    }
}

/* Numbers of 16 to 18 digits take a path of their own. Some of these lie exactly between two
 * doubles. */
static void long_numbers_are_rounded_as_strtod_rounds_them(void **state) {
    const char *halfway[] = {"9007199254740993", "9007199254740995", "4503599627370496.5",
                             "4503599627370497.5", "2251799813685248.25"};
    for (int i = 0; i < 100000; i++) {
        char text[40];
        snprintf(text, sizeof text, "%.0f%.0fe-%d", uniform(1e6, 1e9), uniform(1e8, 1e9), i % 25);
        const char *given = i < TL_COUNT(halfway) ? halfway[i] : text;
        const char *cursor = given;
        double value = 0;
        assert_true(tl_scan_number(&cursor, &value));
        assert_near(value, strtod(given, NULL), 0);
    }
}

static void what_is_no_number_leaves_the_cursor(void **state) {
    const char *texts[] = {"", "-", ".", "e5", "nan", "inf", "--1", " 1"};
    for (int i = 0; i < TL_COUNT(texts); i++) {
        const char *cursor = texts[i];
        double value = 0;
        assert_false(tl_scan_number(&cursor, &value));
        assert_ptr_equal(cursor, texts[i]);
    }
}

static void written_numbers_read_back_exactly(void **state) {
    for (int i = 0; i < 20000; i++) {
        double number = uniform(-1, 1) * pow(10, uniform(-30, 30));
        tl_digits digits = tl_format_number(number);
        const char *cursor = digits.text;
        double scanned = 0;
        assert_true(tl_scan_number(&cursor, &scanned));
        assert_near(strtod(digits.text, NULL), number, 0);
        assert_near(scanned, number, 0);
    }
    assert_string_equal(tl_format_number(23.4).text, "23.4");
    assert_string_equal(tl_format_number(-0.0).text, "0");
    assert_string_equal(tl_format_number(1782043200).text, "1782043200");
}

static void json_has_its_commas_and_escapes(void **state) {
    tl_writer json = {0};
    tl_json_open(&json, NULL, '{');
    tl_json_string(&json, "a", "q\"\\\n\xFF°[");
    tl_json_numbers(&json, "b", (double[]){1, NAN, -0.5}, 3);
    tl_json_string(&json, "c", NULL);
    tl_json_close(&json, '}');
    assert_string_equal(json.text,
                        "{\"a\":\"q\\\"\\\\\\u000a\\ufffd°[\",\"b\":[1,null,-0.5],\"c\":null}");
    tl_writer_free(&json);
}

static void a_quotation_is_one_short_line_of_whole_characters(void **state) {
    char text[601] = "";
    for (size_t i = 0; i < 300; i++)
        memcpy(text + 2 * i, "ä", sizeof "ä");
    tl_quoted quoted = tl_quote(text);
    assert_contains(quoted.text, "ä…\"");
    assert_string_equal(tl_quote("a\r\nb\033").text, "\"a  b \"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_read_as_the_c_library_reads_them),
        cmocka_unit_test(long_numbers_are_rounded_as_strtod_rounds_them),
        cmocka_unit_test(what_is_no_number_leaves_the_cursor),
        cmocka_unit_test(written_numbers_read_back_exactly),
        cmocka_unit_test(json_has_its_commas_and_escapes),
        cmocka_unit_test(a_quotation_is_one_short_line_of_whole_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
