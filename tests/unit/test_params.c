/* Tests how parameters are parsed, and the messages for bad values. */
#include "support.h"

#include "view/state.h"

static void values_are_understood_as_people_write_them(void **state) {
    const char *cases[][3] = {
        {"speed", " +3.6e3 ", "\"speed\":3600"},
        {"SPEED", "−60", "\"speed\":-60"},
        {"cube_altitude", "35786 km", "\"cube-altitude\":35786"},
        {"inclination", "51.6°", "\"inclination\":51.6"},
        {"observer", "52.5, 13.4", "\"observer\":[52.5,13.4]"},
        {"observer", "52.5;13.4", "\"observer\":[52.5,13.4]"},
        {"observer", "(52.5 13.4)", "\"observer\":[52.5,13.4]"},
        {"observer", "33.9° S, 70.7° W", "\"observer\":[-33.9,-70.7]"},
        {"observer", "48n 11e", "\"observer\":[48,11]"},
        {"observer", "52°30'N 0° 7′ 30″ W", "\"observer\":[52.5,-0.125]"},
        {"observer", "-0°30', 1", "\"observer\":[-0.5,1]"},
        {"observer", "N52.5 E13.4", "\"observer\":[52.5,13.4]"},
        {"observer", "S 33.9, W 70.7", "\"observer\":[-33.9,-70.7]"},
        {"observer", "13.4E 52.5N", "\"observer\":[52.5,13.4]"},
        {"observer", "W70.7 S33.9", "\"observer\":[-33.9,-70.7]"},
        {"observer", "52,5°N 13,4°E", "\"observer\":[52.5,13.4]"},
        {"observer", "52,5; -13,4", "\"observer\":[52.5,-13.4]"},
        {"observer", "52,125 13,4", "\"observer\":[52.125,13.4]"},
        {"observer", "52,5", "\"observer\":[52,5]"},
        {"camera", "10,5; 20; 3", "\"camera\":[10.5,20,3]"},
        {"time", "2026 s", "\"time\":\"1970-01-01T00:33:46Z\""},
        {"cube-period", "90 min", "\"cube-period\":5400"},
        {"cube-period", "2 days", "\"cube-period\":172800"},
        {"observer", "None", "\"observer\":null"},
        {"observer", "", "\"observer\":null"},
        {"model", "Textbook\r\n", "\"model\":\"textbook\""},
        {"show", "Equator, axis,,axis", "\"show\":[\"axis\",\"equator\"]"},
        {"show", "axis normals", "\"show\":[\"axis\",\"normals\"]"},
        {"controls", "none", "\"controls\":[]"},
        {"controls", "", "\"controls\":[]"},
        {"earth-diffuse", "0.5", "\"earth-diffuse\":[0.5,0.5,0.5]"},
        {"earth-diffuse", "#F03", "\"earth-diffuse\":[1,0,0.2]"},
        {"earth-diffuse", "#33ff00", "\"earth-diffuse\":[0.2,1,0]"},
        {"fps", "", "\"fps\":true"},
        {"labels", "False", "\"labels\":false"},
        {"lang", "de_CH", "\"lang\":\"de-CH\""},
        {"cube-texture", "our – logo.png", "\"cube-texture\":\"our – logo.png\""},
        {"time", "NOW", "\"time\":\"now\""},
        {"camera", NULL, "\"camera\":[55,18,4.1]"},
    };
    for (int i = 0; i < TL_COUNT(cases); i++) {
        tl_view *view = EARTH({"camera", "1,2,3"}, {cases[i][0], cases[i][1]});
        tl_writer json = {0};
        tl_write_params_json(&json, NULL, &view->params, UINT64_MAX);
        assert_contains(json.text, cases[i][2]);
        tl_writer_free(&json);
        tl_view_destroy(view);
    }
}

static void a_mistake_is_named_with_what_was_meant(void **state) {
    const char *cases[][4] = {
        {"sped", "1", "\"sped\"", "Did you mean \"speed\"?"},
        {"altitude", "1", "\"altitude\"", "\"cube-altitude\"?"},
        {"obesrver", "1,2", "\"obesrver\"", "\"observer\"?"},
        {"model", "precice", "model: \"precice\"", "Did you mean \"precise\"?"},
        {"show", "axis,equater", "show: \"equater\"", "Did you mean \"equator\"?"},
        {"show", "subsolar-point", "show: ", "Did you mean \"subsolar\"?"},
        {"speed", "fast", "speed: \"fast\"", "The default is 1."},
        {"speed", "NaN", "speed: \"NaN\"", "not a number"},
        {"speed", "", "speed: \"\"", "not a number"},
        {"speed", "3,600", "speed: ", "Did you mean 3600?"},
        {"speed", "36OO", "speed: ", "Did you mean 3600?"},
        {"speed", "1e999", "out of range"},
        {"cube-period", "90m", "cube-period: ", "Did you mean 90 min?"},
        {"cube-period", "90 weeks", "not a number"},
        {"cube-altitude", "-400", "out of range", "Did you mean 400?"},
        {"look", "cartoon", "The options: real, classic."},
        {"zoom", "2", "not a parameter"},
        {"inclination", "23,4", "inclination: ", "Did you mean 23.4?"},
        {"cube-period", "0", "cube-period: \"0\" is out of range"},
        {"look", "phong", "look: ", "Did you mean \"classic\"?"},
        {"lat", "50", "\"lat\"", "Did you mean \"observer\"?"},
        {"observer", "139.7,35.7", "latitude runs from -90 to 90", "Did you mean 35.7,139.7?"},
        {"observer", "95,100", "latitude runs from -90 to 90"},
        {"observer", "95N,10E", "latitude runs from -90 to 90"},
        {"observer", "40,4°N 3,7°O", "east in some languages and west in others"},
        {"observer", "52,5°N", "latitude,longitude"},
        {"observer", "40,286.1", "longitude", "Did you mean 40,-73.9?"},
        {"observer", "52,5,13,4", "latitude,longitude", "Did you mean 52.5,13.4?"},
        {"observer", "-33S,18E", "observer: ", "latitude,longitude"},
        {"observer", "1.2.3", "observer: ", "not 2 numbers"},
        {"camera", "10,20", "yaw,pitch,distance", "The default is 55,18,4.1"},
        {"camera", "0,0,0.5", "distance runs from 1.05"},
        {"earth-diffuse", "255,51,0", "red runs from 0 to 1", "Did you mean 1,0.2,0?"},
        {"earth-diffuse", "#12345", "not a colour", "#ff8000"},
        {"fps", "of", "fps: ", "Did you mean \"off\"?"},
        {"lang", "../x", "lang: ", "such as en"},
    };
    tl_view *view = EARTH({"speed", "0"});
    for (int i = 0; i < TL_COUNT(cases); i++) {
        tl_error error;
        assert_false(tl_view_check(view, &(tl_setting){cases[i][0], cases[i][1]}, 1, &error));
        assert_contains(error.message, cases[i][2]);
        if (cases[i][3])
            assert_contains(error.message, cases[i][3]);
        else
            assert_null(strstr(error.message, "Did you mean"));
    }
    tl_view_destroy(view);
}

static void an_unknown_scene_is_named(void **state) {
    tl_error error;
    assert_null(tl_view_create("eart", NULL, 0, 0, &error));
    assert_contains(error.message, "\"eart\" is not a scene. Did you mean \"earth\"?");
}

static void an_overlong_value_is_refused_in_a_short_message(void **state) {
    static char text[100000];
    memset(text, 'a', sizeof text - 1);
    tl_error error;
    assert_null(tl_view_create("earth", &(tl_setting){"cube-texture", text}, 1, 0, &error));
    assert_contains(error.message, "longer than 2047 bytes");
    assert_null(tl_view_create("earth", &(tl_setting){text, "1"}, 1, 0, &error));
    assert_contains(error.message, "…\" is not a parameter");
}

/* Text that is accepted must give a frame of finite numbers, and text that is refused must give
 * a message. */
static void random_text_is_accepted_or_explained(void **state) {
    const char *pieces[] = {"1", "9", "0",    "-", "+", ",",   ".", " ",    "e",
                            ":", "T", "2026", "N", "#", "all", "°", "\xC2", "1e300"};
    tl_view *view = EARTH({"show", "analemma,textbook-error"});
    for (int i = 0; i < 20000; i++) {
        tl_writer text = {0};
        for (int count = (int)uniform(1, 7); count > 0; count--)
            tl_write(&text, pieces[(int)uniform(0, TL_COUNT(pieces))]);
        const char *name = view->params.table[i % view->params.count].name;
        tl_error error;
        if (tl_view_set(view, &(tl_setting){name, text.text}, 1, 0, &error)) {
            const tl_frame *frame = tl_view_frame(view, 1);
            for (int k = 0; k < 16; k++)
                assert_true(isfinite(frame->nodes[1].world.m[k] + frame->camera.pose.m[k]));
        } else {
            assert_memory_equal(error.message, name, strlen(name));
        }
        tl_writer_free(&text);
    }
    tl_view_destroy(view);
}

static void a_sign_or_a_percentage_is_suggested_as_it_was_meant(void **state) {
    tl_view *view = VIEW("bounce", {"speed", "0"});
    assert_contains(refusal(view, "gravity", "-9.81").message, "Did you mean 9.81?");
    assert_contains(refusal(view, "restitution", "70").message, "Did you mean 0.7?");
    assert_null(strstr(refusal(view, "restitution", "1.2").message, "Did you mean"));
    assert_null(strstr(refusal(view, "balls", "2.5").message, "Did you mean"));
    tl_view_destroy(view);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_understood_as_people_write_them),
        cmocka_unit_test(a_mistake_is_named_with_what_was_meant),
        cmocka_unit_test(an_unknown_scene_is_named),
        cmocka_unit_test(an_overlong_value_is_refused_in_a_short_message),
        cmocka_unit_test(random_text_is_accepted_or_explained),
        cmocka_unit_test(a_sign_or_a_percentage_is_suggested_as_it_was_meant),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
