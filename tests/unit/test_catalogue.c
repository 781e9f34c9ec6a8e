/* Runs the catalogue readers and SGP4 on damaged input under the sanitizers. tests/node/ checks
 * their results. */
#include "support.h"

#include "formats/catalogue.h"
#include "sim/sgp4.h"

#include <stdlib.h>

static const char *const samples[] = {
    "0 NAME\r\n1  4861U 70025ER  22221.64228889  .00109374  00000-0  43344-2 0  9993\r\n"
    "2  4861  99.6966  21.9602 0003707  61.5986 298.5617 15.24918208706188\r\n",
    "[{\"OBJECT_NAME\":\"a\\u00e4\\\"\",\"EPOCH\":\"2022-08-09T15:24:53.76\",\"MEAN_MOTION\":1."
    "0027,"
    "\"ECCENTRICITY\":1e-4,\"INCLINATION\":0.1,\"RA_OF_ASC_NODE\":1,\"ARG_OF_PERICENTER\":2,"
    "\"MEAN_ANOMALY\":3,\"NORAD_CAT_ID\":4,\"BSTAR\":0}]",
    "NORAD_CAT_ID;OBJECT_NAME;EPOCH;MEAN_MOTION;ECCENTRICITY;INCLINATION;RA_OF_ASC_NODE;"
    "ARG_OF_PERICENTER;MEAN_ANOMALY;BSTAR\n5;\"a;\"\"\";2022-221T01:02:03;2,006;0,72;63,4;1;270;3;"
    "0\n",
    "NORAD_CAT_ID = 6\nEPOCH = 2022-08-09T00:00:00\nMEAN_MOTION = 14 [rev/day]\nECCENTRICITY = "
    ".01\n"
    "INCLINATION = 98\nRA_OF_ASC_NODE = 1\nARG_OF_PERICENTER = 2\nMEAN_ANOMALY = 3\nBSTAR = 1e-4\n",
    "<a><!-- c --><OBJECT_NAME>&#228;&amp;</OBJECT_NAME><NORAD_CAT_ID><![CDATA[7]]></NORAD_CAT_ID>"
    "<EPOCH>2022-08-09T00:00:00</EPOCH><MEAN_MOTION>4</MEAN_MOTION><ECCENTRICITY>.5</ECCENTRICITY>"
    "<INCLINATION>9</INCLINATION><RA_OF_ASC_NODE>1</RA_OF_ASC_NODE><ARG_OF_PERICENTER>2"
    "</ARG_OF_PERICENTER><MEAN_ANOMALY>3</MEAN_ANOMALY><BSTAR>0</BSTAR></a>",
};

/* Returns whether the bytes were accepted. A satellite whose status is OK must be above the
 * ground. */
static bool try_bytes(const uint8_t *bytes, size_t size) {
    tl_catalogue catalogue;
    tl_error error = {""};
    if (!tl_read_catalogue(bytes, size, &catalogue, &error)) {
        assert_true(strlen(error.message) > 10);
        return false;
    }
    double r[3];
    double v[3];
    uint8_t status = TL_ORBIT_INVALID;
    tl_sgp4 *propagator = tl_sgp4_create(catalogue.objects, 1, false);
    tl_sgp4_after_epoch(propagator, uniform(-1e4, 1e4), (tl_orbit_states){r, v, &status});
    assert_int_equal(tl_length((tl_vec3){r[0], r[1], r[2]}) >= 6378, status == TL_ORBIT_OK);
    tl_sgp4_destroy(propagator);
    tl_catalogue_free(&catalogue);
    return true;
}

static void damaged_files_are_read_or_refused(void **state) {
    static const char junk[] = "\n\r\"\\<>&;#,:{}[]=!-. 0919eu\xC2\xFF";
    int accepted = 0;
    for (int round = 0; round < 20000; round++) {
        const char *sample = samples[round % TL_COUNT(samples)];
        size_t length = strlen(sample);
        size_t size =
            round % 3 || round < TL_COUNT(samples) ? length : (size_t)uniform(1, (double)length);
        uint8_t *bytes = malloc(size); /* The exact size lets ASan catch a read past the end. */
        for (size_t i = 0; i < size; i++)
            bytes[i] = (uint8_t)sample[i];
        for (int hits = round < TL_COUNT(samples) ? 0 : (int)uniform(1, 5); hits > 0; hits--)
            bytes[(size_t)uniform(0, (double)size)] = (uint8_t)junk[(int)uniform(0, sizeof junk)];
        bool is_read = try_bytes(bytes, size);
        assert_true(is_read || round >= TL_COUNT(samples));
        accepted += is_read;
        free(bytes);
    }
    assert_in_range(accepted, 500, 15000);
}

static tl_elements sample_elements(int sample) {
    tl_catalogue catalogue;
    tl_error error = {""};
    const char *text = samples[sample];
    assert_true(tl_read_catalogue((const uint8_t *)text, strlen(text), &catalogue, &error));
    tl_elements elements = catalogue.objects[0];
    tl_catalogue_free(&catalogue);
    return elements;
}

/* Checks that two propagators give the same status and the same bits, and returns the status. */
static uint8_t assert_same_state(tl_sgp4 *one, tl_sgp4 *other, double minutes) {
    double numbers[2][6];
    uint8_t status[2];
    tl_sgp4_after_epoch(one, minutes, (tl_orbit_states){numbers[0], numbers[0] + 3, &status[0]});
    tl_sgp4_after_epoch(other, minutes, (tl_orbit_states){numbers[1], numbers[1] + 3, &status[1]});
    assert_int_equal(status[0], status[1]);
    assert_memory_equal(numbers[0], numbers[1], sizeof numbers[0]);
    return status[0];
}

/* The sample orbits are low, geostationary, half-day, low and high. The first decays within a
 * year. */
static void a_replaced_satellite_leaves_no_trace(void **state) {
    for (int pair = 0; pair < TL_COUNT(samples) * TL_COUNT(samples); pair++) {
        int sample = pair % TL_COUNT(samples);
        tl_elements before = sample_elements(pair / TL_COUNT(samples));
        tl_elements after = sample_elements(sample);
        tl_sgp4 *reused = tl_sgp4_create(&before, 1, true);
        assert_same_state(reused, reused, 4000);
        tl_sgp4_replace(reused, &after);
        tl_sgp4 *fresh = tl_sgp4_create(&after, 1, false);
        assert_int_equal(assert_same_state(reused, fresh, 5000), TL_ORBIT_OK);
        assert_int_equal(assert_same_state(reused, fresh, -100), TL_ORBIT_OK);
        if (sample == 0)
            assert_int_equal(assert_same_state(reused, fresh, 1600 * 1440), TL_ORBIT_DECAYED);
        tl_sgp4_destroy(reused);
        tl_sgp4_destroy(fresh);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(damaged_files_are_read_or_refused),
                                       cmocka_unit_test(a_replaced_satellite_leaves_no_trace)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
