/* Tests the calendar, leap seconds, ΔT and the parsing of times. Expected Unix times come from GNU
 * date. */
#include "support.h"

#include "erfa_reference.h"
#include "formats/time_text.h"
#include "sim/timescale.h"
#include "swiss_reference.h"

#include <erfa.h>

#define NOON 1782043200.0 /* 2026-06-21 12:00 UTC */

static const tl_param instant = {.name = "time", .type = TL_INSTANT, .initial = "now"};

static void every_day_agrees_with_erfa(void **state) {
    for (int days = -135140; days < 157420; days++) {
        tl_date expected;
        double fraction = 0;
        eraJd2cal(2440587.5, days, &expected.year, &expected.month, &expected.day, &fraction);
        tl_date date = tl_date_from_unix(days * TL_DAY_S + (days % 2 ? 86399.999 : 0));
        assert_memory_equal(&date, &expected, sizeof date);
        assert_near(tl_unix_from_date(expected), days * TL_DAY_S, 0);
    }
}

static void leap_seconds_agree_with_erfa(void **state) {
    for (int year = 1972; year <= 2027; year++) {
        for (int month = year == 1972 ? 2 : 1; month <= 12; month++) {
            double midnight = tl_unix_from_date((tl_date){year, month, 1});
            double before = erfa_tt_minus_utc(midnight - 1);
            double after = erfa_tt_minus_utc(midnight);
            assert_near(tl_tt_minus_utc(midnight - 1), before, 1e-12);
            assert_near(tl_tt_minus_utc(midnight), after, 1e-12);
            assert_int_equal(tl_follows_leap_second(midnight), after > before);
        }
    }
}

/* Swiss Ephemeris has the 2016 edition of the historical values. The 2021 edition revised those
 * before 1800, which are uncertain by up to 20 s. */
static void delta_t_agrees_with_swiss_ephemeris(void **state) {
    for (int year = 1600; year <= 2400; year++) {
        double time = tl_unix_from_date((tl_date){year, 1 + year % 12, 1});
        double limit = year < 1700 ? 21 : year < 1900 || year > 2100 ? 2.5 : 1;
        assert_near(tl_tt_minus_utc(time), swiss_delta_t(time), limit);
    }
}

static void delta_t_joins_the_leap_seconds_without_a_jump(void **state) {
    assert_near(tl_tt_minus_utc(tl_new_year(1972) - 1), 42.184, 0.005);
    assert_near(tl_tt_minus_utc(tl_new_year(1972)), 42.184, 1e-12);
    assert_near(tl_tt_minus_utc(tl_new_year(2028) + 1), 69.184, 1e-6);
    assert_false(tl_follows_leap_second(tl_new_year(1960)));
    assert_false(tl_follows_leap_second(tl_new_year(2050)));
}

static void times_are_understood_as_people_write_them(void **state) {
    const struct {
        const char *text;
        double time;
    } cases[] = {
        {"2026-06-21T12:00Z", NOON},
        {"2026-06-21 12:00", NOON},
        {"2026-06-21t12:00:00z", NOON},
        {"2026-06-21T12:00:00.250Z", NOON + 0.25},
        {"2026-06-21T12:00:00,5", NOON + 0.5},
        {"2026-06-21T17:30+05:30", NOON},
        {"2026-06-21 17:30 +05:30", NOON},
        {"2026-06-21T17:30+0530", NOON},
        {"2026-06-21T17:30 05:30", NOON}, /* A URL has turned the + into a space. */
        {"2026-06-21T04:00-08", NOON},
        {"2026-06-21T04:00−08:00", NOON},
        {"2026-06-21 14:00 UTC+2", NOON},
        {"2026-06-21 12:00 UTC", NOON},
        {"2026-06-21 12:00 pm", NOON},
        {"2026-06-21 12:00 AM GMT", NOON - 43200},
        {"2026-06-21", NOON - 43200},
        {"2026-06-21+05:30", NOON - 43200 - 19800},
        {"2026-06-20T24:00", NOON - 43200},
        {"2026/6/21 9:05", NOON - 10500},
        {"20260621T120000Z", NOON},
        {"21 June 2026 12:00", NOON},
        {"Jun 21, 2026, 12:00 UTC", NOON},
        {"\xEF\xBB\xBF 2026-06-21\xC2\xA0"
         "12:00\r\n",
         NOON},
        {"2026", 1767225600},
        {"2026-06", 1780272000},
        {"June 2026", 1780272000},
        {"20260621", NOON - 43200},
        {"60000015", 60000015},
        {"202606211200", NOON},
        {"20260621120000", NOON},
        {"2026 s", 2026},
        {"20260621s", 20260621},
        {"86400", 86400},
        {"1782043200", NOON},
        {"1.7820432e9", NOON},
        {"-1.5", -1.5},
        {"2016-12-31T23:59:60Z", 1483228800},
        {"2000-02-29", 951782400},
        {"1600-01-01", -11676096000},
        {"2400-12-31T23:59:59Z", 13601087999},
    };
    for (int i = 0; i < TL_COUNT(cases); i++) {
        tl_value value;
        tl_error error;
        if (!tl_param_parse(&instant, cases[i].text, &value, &error))
            fail_msg("%s", error.message);
        assert_near(value.numbers[0], cases[i].time, 1e-6);
    }
}

/* A suggestion is made only where it is very likely what was meant. */
static void a_bad_time_is_named_with_its_cause(void **state) {
    const char *cases[][3] = {
        {"2026-02-30", "February 2026 has 28 days"},
        {"20260230", "February 2026 has 28 days"},
        {"1900-02-29 06:00", "28 days"},
        {"2026-04-31T12:00+02:00", "30 days"},
        {"2026-21-06", "year, month, day", "2026-06-21?"},
        {"2026-00-10", "months run"},
        {"2026-06-21T25:00", "23:59:59"},
        {"2026-06-21T12:60", "23:59:59"},
        {"2026-06-21T23:59:60", "23:59:59"},
        {"2026-06-21T12:00+25:00", "14:00 at most"},
        {"1599-12-31", "1600 to 2400"},
        {"2401-01-01", "1600 to 2400"},
        {"0000-01-01", "1600 to 2400"},
        {"1500", "1600 to 2400"},
        {"3600", "write \"3600 s\""},
        {"31122026", "1600 to 2400"},
        {"15000101", "1600 to 2400"},
        {"202606", "a date or Unix seconds"},
        {"2026.5", "a date or Unix seconds"},
        {"1e999", "1600 to 2400"},
        {"1782043200000", "milliseconds", "1782043200?"},
        {"946684800000", "milliseconds", "946684800?"},
        {"21.06.2026", "year first", "2026-06-21?"},
        {"06/07/2026", "year first", "2026-06-07 or 2026-07-06?"},
        {"2026-06-21 12:00 CEST", "in place of \"CEST\""},
        {"2026-06-21 12 05", "not a time"},
        {"tomorrow", "not a time"},
        {"", "not a time"},
    };
    for (int i = 0; i < TL_COUNT(cases); i++) {
        tl_value value;
        tl_error error;
        assert_false(tl_param_parse(&instant, cases[i][0], &value, &error));
        assert_contains(error.message, cases[i][0]);
        assert_contains(error.message, cases[i][1]);
        if (cases[i][2])
            assert_contains(error.message, cases[i][2]);
        else
            assert_null(strstr(error.message, "Did you mean"));
    }
}

static void a_written_time_reads_back(void **state) {
    assert_string_equal(tl_format_time(-0.5).text, "1969-12-31T23:59:59Z");
    for (int i = 0; i < 2000; i++) {
        double time = floor(uniform(TL_FIRST_UNIX, TL_LAST_UNIX));
        tl_value value;
        assert_true(tl_param_parse(&instant, tl_format_time(time).text, &value, &(tl_error){""}));
        assert_near(value.numbers[0], time, 0);
    }
}

static void a_time_that_looks_like_a_date_reads_back(void **state) {
    const double times[] = {2026, 2026.5, 3600, 202606, 20260621, 86400000, -2026, 0, NOON};
    for (int i = 0; i < TL_COUNT(times); i++) {
        tl_value value;
        assert_true(tl_param_parse(&instant, tl_time_text(times[i]).text, &value, &(tl_error){""}));
        assert_near(value.numbers[0], times[i], 0);
    }
    assert_string_equal(tl_time_text(NOON).text, "1782043200");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_day_agrees_with_erfa),
        cmocka_unit_test(leap_seconds_agree_with_erfa),
        cmocka_unit_test(delta_t_agrees_with_swiss_ephemeris),
        cmocka_unit_test(delta_t_joins_the_leap_seconds_without_a_jump),
        cmocka_unit_test(times_are_understood_as_people_write_them),
        cmocka_unit_test(a_bad_time_is_named_with_its_cause),
        cmocka_unit_test(a_written_time_reads_back),
        cmocka_unit_test(a_time_that_looks_like_a_date_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
