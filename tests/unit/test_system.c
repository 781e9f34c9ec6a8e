/* Tests the reader of system files. */
#include "system_support.h"

#include "allocations.h"

#include <stdlib.h>

static int no_parent(int i) {
    return -1;
}

static int previous(int i) {
    return i - 1;
}

static int next_in_ring(int i) {
    return (i + 1) % TL_SYSTEM_MAX_NODES;
}

static void nodes_have_defaults_and_come_depth_first(void **state) {
    load(NODES("{`name`: `d`, `parent`: `b`, `texture`: `maps/a.png`, `label`: false},"
               "{`name`: `a`, `parent`: null}, {`name`: `e`, `texture`: `Moon`, `spin`: 0},"
               "{`NAME`: `b`, `Parent`: `a`, `Color`: `#F80`, `glows`: true, `shape`: `Ring`},"
               "{`name`: `c`, `parent`: `a`, `colour`: `#0033ff`, `texture`: `maps/a.png`}"));
    const int parents[] = {-1, 0, 1, 0, -1};
    const int textures[] = {-1, -1, 0, 0, 1};
    const tl_system_node *n = loaded.nodes;
    for (int i = 0; i < 5; i++) {
        assert_int_equal(n[i].name[0], "abdce"[i]);
        assert_int_equal(n[i].parent, parents[i]);
        assert_int_equal(n[i].texture, textures[i]);
        assert_int_equal(n[i].has_shape, i > 0);
        assert_int_equal(n[i].has_label, i != 0 && i != 2);
        assert_int_equal(n[i].glows, i == 1);
        assert_int_equal(n[i].shape, i == 1 ? TL_BAND : TL_SPHERE);
    }
    assert_string_equal(loaded.textures[1], "moon");
    assert_near(n[1].colour[1], 0x88 / 255.0, 1e-7);
    assert_near(n[2].colour[1], 1, 0);
    assert_near(n[3].colour[1], 0.2, 1e-7);
    for (int count = 24; count <= 25; count++) {
        assert_true(try_many(count, no_parent, "`size`: 1"));
        assert_int_equal(loaded.nodes[0].has_label, count == 24);
    }
}

static void files_are_read_as_people_save_them(void **state) {
    load("\xEF\xBB\xBF// Mine\r\n" HEAD
         "/* two\r\nlines */ `title`: `a // \\`\\u00e9\\ud83e\\ude90\\ud83e\\\\`,\r\n"
         "`nodes`:\xC2\xA0[{`name`: `Méne`, `offset`: [\xE2\x88\x92"
         "1,2E+1/**/,3,],},// end\r],}\r\n");
    assert_string_equal(loaded.title, "a // \"é🪐\xEF\xBF\xBD\\");
    assert_string_equal(loaded.nodes[0].name, "Méne");
    assert_near(loaded.nodes[0].offset.x + loaded.nodes[0].offset.y, 19, 0);
}

static const char *const refusals[][2] = {
    {" \n", "the file is empty"},
    {"\n<!doctype html>", "line 2: this is an HTML page"},
    {"{\\rtf1\\ansi", "rich text"},
    {"404: Not Found", "expected JSON"},
    {"{`a`: 1\r\n`b`: 2}", "line 2: expected a comma or }, but found \"b\" here. Does line 1 lack"},
    {"[1 2]", "expected a comma or ]"},
    {"[1,,2]", "expected a value"},
    {"[,]", "expected a value"},
    {"[1}", "expected a comma or ]"},
    {"{`a` 1}", "expected a colon"},
    {"{`a`:}", "expected a value"},
    {"{a: 1}", "expected a key in double quotes"},
    {"{“a”: 1}", "Curly quotes"},
    {"{'a': 1}", "Write double quotes"},
    {"[`a”,\n`b`]", "line 1: expected a straight quote"},
    {"[`C:\\maps`]", "backslash"},
    {"[`\\u12`]", "backslash"},
    {"[.5]", "as in 0.5"},
    {"[1e]", "exponent"},
    {"[NaN]", "found NaN"},
    {"[nullable]", "found nullable"},
    {"[1e999]", "exponent within"},
    {"[0e00000001]", "exponent within"},
    {"{\n`a`: [\n1,", "line 3: the file ends before the ] that closes line 2"},
    {"{} /* \n", "line 1: this comment never ends"},
    {"{}\n}", "line 2: expected nothing after"},
    {"[]", "not a system"},
    {"{`asset`: {`version`: `2.0`}}", "not a system"},
    {"{`format`: `tellurion-system`}", "Add \"version\""},
    {"{`new`: 1, `format`: `tellurion-system`, `version`: 2}", "Use a later Tellurion"},
    {"{`format`: `tellurion-system`, `version`: `1`}", "Expected the number 1"},
    {HEAD "}", "nodes are missing"},
    {HEAD "`node`: []}", "Did you mean \"nodes\"?"},
    {HEAD "`title`: 5}", "\"title\" is 5"},
    {NODES(""), "Expected a list of nodes"},
    {NODES("`sun`"), "line 2: an item is \"sun\". Expected a node"},
    {NODES("{}"), "line 2: this node has no name"},
    {NODES("{`name`: ``}"), "1 to 63 bytes"},
    {NODES("{`name`: 7}"), "1 to 63 bytes"},
    {NODES("{`name`: `a\\nb`}"), "on one line"},
    {NODES("{`name`: `0123456789012345678901234567890123456789012345678901234567890123`}"),
     "63 bytes"},
    {NODES("{`name`: `a `}"), "no blanks"},
    {NODES("{`name`: `None`}"), "another name"},
    {NODES("{`name`: `a`},\n{`name`: `a`}"),
     "line 3: the name \"a\" is used twice, first on line 2"},
    {NODES("{`name`: `Sun`}, {`name`: `sum`},\n{`name`: `a`, `parent`: `sun`}"),
     "line 3: \"a\" has the unknown parent \"sun\". Did you mean \"Sun\"?"},
    {NODES("{`name`: `x`, `parent`: `b`},\n{`name`: `a`, `parent`: `b`}, {`name`: `b`, `parent`: "
           "`a`}"),
     "line 3: the parents form a cycle: \"a\" → \"b\" → \"a\"."},
    {NODE("`parent`: `a`"), "cycle: \"a\" → \"a\"."},
    {NODE("`parent`: `none`"), "Leave \"parent\" out"},
    {NODE("`parent`: 0"), "a node's name"},
    {NODE("`ofset`: 1"), "line 2: unknown key \"ofset\". Did you mean \"offset\"?"},
    {NODE("`remarks`: 1"), "unknown key \"remarks\". The keys here are name, parent,"},
    {NODE("`radius`: 1"), "Did you mean \"size\"?"},
    {NODE("`shape`: `box`"), "unknown shape \"box\". Did you mean \"cube\"?"},
    {NODE("`shape`: 1"), "such as \"sphere\""},
    {NODE("`colour`: `#fff`,\n`COLOR`: `#000`"), "line 3: \"colour\" is given twice"},
    {NODE("`colour`: `red`"), "#rrggbb"},
    {NODE("`colour`: `#12345g`"), "#rrggbb"},
    {NODE("`colour`: [255, 0, 0]"), "\"colour\" is 255. Expected a number from 0 to 1"},
    {NODE("`texture`: ``"), "a picture's address"},
    {NODE("`glows`: `yes`"), "true or false"},
    {NODE("`size`: -1"), "from 1e-12"},
    {NODE("`scale`: [1, 0, 1]"), "\"scale\" is 0"},
    {NODE("`offset`: [1, 2]"), "a list of 2. Expected three numbers"},
    {NODE("`offset`: [1, 2, 1e13]"), "within ±1e12"},
    {NODE("`rotation`: [1, `2`, 3]"), "degrees"},
    {NODE("`spin`: 1e-9"), "a period of"},
    {NODE("`orbit`: {`swing`: 5}"), "\"orbit\" has no period"},
    {NODE("`orbit`: {`perod`: 5}"), "Did you mean \"period\"?"},
    {NODE("`orbit`: `marz`"), "line 2: unknown true orbit \"marz\". Did you mean \"mars\"?"},
    {NODE("`orbit`: {`body`: `pluto`}"), "are mercury, venus, earth,"},
    {NODE("`orbit`: {`body`: 4}"), "such as \"mars\""},
    {NODE("`orbit`: {`distance`: 4}"), "\"orbit\" has no body"},
    {NODE("`orbit`: {`body`: `mars`, `distance`: 0}"), "from 1e-12"},
    {NODE("`orbit`: {`body`: `mars`, `period`: 5}"), "The keys here are body, distance."},
    {NODE("`orbit`: {`body`: `mars`, `radius`: 5}"), "Did you mean \"distance\"?"},
    {NODE("`orbit`: `365`"), "a period of"},
    {NODE("`spin`: `mars`"), "a period of"},
    {NODE("`spin`: {`period`: 1, `axis`: [0, 0, 0]}"), "the axis is zero"},
};

static void each_mistake_is_named(void **state) {
    for (int i = 0; i < TL_COUNT(refusals); i++) {
        if (try_text(refusals[i][0]))
            fail_msg("%s was accepted", refusals[i][0]);
        assert_contains(error.message, refusals[i][1]);
        assert_null(loaded.nodes);
    }
}

static void limits_hold_to_the_last_one(void **state) {
    const struct {
        int limit;
        int (*parent_of)(int);
        const char *keys, *message;
    } limits[] = {
        {10000, no_parent, "", "there are 10001 nodes, and the limit is 10,000"},
        {64, previous, "`scale`: 2", "line 66: \"n64\" is at depth 65"},
        {16, no_parent, "`trail`: true", "line 18: with \"n16\" more than 16 nodes have a trail"},
        {16, no_parent, "`texture`: `%d.png`", "\"16.png\" there are more than 16 textures"},
        {6, previous, "`scale`: [1, 1000, 1]", "\"n6\" and its ancestors multiply to over"},
        {6, previous, "`scale`: 0.001", "\"n6\" and its ancestors multiply to under"},
    };
    for (int i = 0; i < TL_COUNT(limits); i++) {
        assert_true(try_many(limits[i].limit, limits[i].parent_of, limits[i].keys));
        assert_false(try_many(limits[i].limit + 1, limits[i].parent_of, limits[i].keys));
        assert_contains(error.message, limits[i].message);
    }
    assert_false(try_many(TL_SYSTEM_MAX_NODES, next_in_ring, ""));
    assert_contains(error.message, "cycle: \"n0\" → \"n1\" → ");
    assert_contains(error.message, " more → \"n0\". Give one of them another parent, or none.");

    static char big[TL_SYSTEM_MAX_BYTES + 1];
    memset(big, '[', sizeof big);
    assert_false(try_bytes(big, sizeof big));
    assert_contains(error.message, "over 16 MB");
    assert_false(try_bytes(big, 65));
    assert_contains(error.message, "more than 64 deep");
    memset(big + 64, ']', 64);
    assert_false(try_bytes(big, 128));
    assert_contains(error.message, "not a system");
    for (size_t i = 1; i < sizeof big; i++)
        big[i] = i % 2 ? '0' : ',';
    assert_false(try_bytes(big, sizeof big - 1));
    assert_contains(error.message, "more than 1000000 values");
}

/* The leak sanitizer checks that each failure cleans up. */
static void each_failed_allocation_is_an_error_value(void **state) {
    tl_file file = read_whole(examples[0]);
    int failures = 0;
    for (; failing_allocation = allocation_count + failures + 1, !try_bytes(file.bytes, file.size);
         failures++)
        assert_contains(error.message, "out of memory");
    failing_allocation = 0;
    assert_int_equal(failures, 8);
    free((void *)file.bytes);
}

static size_t mutate(uint8_t *bytes, size_t size) {
    static const char alphabet[] = "{}[]\",:\\/*u-+.e0199 \n\0\xE2\xFF";
    size_t at = (size_t)uniform(0, (double)size);
    size_t from = (size_t)uniform(0, (double)size);
    size_t length = (size_t)uniform(0, fmin(30, (double)(size - (at > from ? at : from))));
    double kind = uniform(0, 1);
    if (kind < 0.7)
        bytes[at] = (uint8_t)alphabet[(int)uniform(0, sizeof alphabet - 1)];
    else if (kind < 0.95)
        memmove(bytes + at, bytes + from, length);
    return kind < 0.95 ? size : at + 1;
}

static void mutated_files_give_a_message_or_finite_matrices(void **state) {
    int accepted = 0;
    for (int e = 0; e < TL_COUNT(examples); e++) {
        tl_file file = read_whole(examples[e]);
        uint8_t *bytes = malloc(file.size);
        for (int trial = 0; trial < 3000; trial++) {
            size_t size = file.size;
            memcpy(bytes, file.bytes, size);
            for (int i = 0; i <= trial % 3; i++)
                size = mutate(bytes, size);
            error.message[0] = '\0';
            if (!try_bytes(bytes, size)) {
                assert_true(strstr(error.message, "line ") ||
                            strstr(error.message, "the file is "));
                continue;
            }
            accepted++;
            go_to_day(uniform(-1e5, 1e5));
            for (int i = 0; i < loaded.count; i++)
                assert_true(tl_length(tl_column(&nodes[i].world, 3)) <=
                            tl_graph_radius(graph) * (1 + 1e-9));
        }
        free(bytes);
        free((void *)file.bytes);
    }
    assert_true(accepted > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nodes_have_defaults_and_come_depth_first),
        cmocka_unit_test(files_are_read_as_people_save_them),
        cmocka_unit_test(each_mistake_is_named),
        cmocka_unit_test(limits_hold_to_the_last_one),
        cmocka_unit_test(each_failed_allocation_is_an_error_value),
        cmocka_unit_test(mutated_files_give_a_message_or_finite_matrices),
    };
    return cmocka_run_group_tests(tests, NULL, unload);
}
