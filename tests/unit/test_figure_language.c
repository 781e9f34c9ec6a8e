/* Tests the figure language by itself, with a few commands that only write down their calls.
 * tests/node/figure-formulas.test.js compares random formulas with JavaScript and three.js. */
#include "allocations.h"
#include "formats/figure.h"
#include "scenes/figure/astronomy.h"
#include "sim/timescale.h"
#include "support.h"
#include "swiss_reference.h"

#include <stdio.h>
#include <stdlib.h>
#include <swephexp.h>

/* ---- A small language ---- */

/* Writes a call as its command's name and its first argument, such as "marker 1 2 0;". */
static void write_call(void *context, const tl_call *call) {
    const tl_argument *first = call->arguments;
    tl_write(context, call->command->name);
    if (first->text) {
        tl_write(context, " ");
        tl_write(context, first->text);
    }
    for (int i = 0; i < first->count * first->size && !first->text && !first->function; i++) {
        char number[32];
        snprintf(number, sizeof number, " %.9g", first->numbers[i] + 0.0);
        tl_write(context, isnan(first->numbers[i]) ? " null" : number);
    }
    tl_write(context, ";");
}

static void write_end(void *context, const tl_call *call) {
    tl_write(context, "end;");
}

static bool reserve(void *context, tl_call *call, tl_error *error) {
    double steps = call->arguments[1].high;
    return tl_reserve_samples(call->arguments[0].function, steps * steps, error);
}

static bool refuse_time(void *context, const tl_figure_input *input, tl_error *error) {
    return strcmp(input->name, "time") != 0 || tl_fail(error, "the name is taken.");
}

static const tl_figure_command commands[] = {
    {"show", "value: any", .run = write_call},
    {"say", "text: text", .run = write_call},
    {"title", "text: literal", .flags = TL_ONCE | TL_CONSTANT, .run = write_call},
    {"line", "points: point...; colour: colour = ink", .run = write_call},
    {"paint", "colour: colour", .run = write_call},
    {"wrap", "mode: repeat|clamp|\"mirror twice\" = clamp", .run = write_call},
    {"node", "name: literal", .flags = TL_TAKES_BLOCK, .run = write_call, .end = write_end},
    {"curve", "f: point(u); colour: colour = ink", .run = write_call},
    {"surface", "f: point(u, v); steps: 1 to 1000 = 10", .prepare = reserve},
    {0},
};
static const tl_figure_command handle = {"handle", .run = write_call};
static const tl_figure_command *const tables[] = {commands, NULL};
static const tl_figure_language language = {tables, &handle, refuse_time, tl_figure_astronomy};

static tl_figure *try_reading(const char *text, tl_figure_error *error) {
    return tl_figure_read((const uint8_t *)text, strlen(text), &language, NULL, error);
}

static tl_figure *read_figure(const char *text) {
    tl_figure_error error;
    tl_figure *figure = try_reading(text, &error);
    if (!figure)
        fail_msg("%s\n%s", text, error.error.message);
    return figure;
}

static void update(tl_figure *figure, double time) {
    assert_true(tl_figure_update(figure, time, true, &(tl_error){""}));
}

static void set_input(tl_figure *figure, int input, double number) {
    tl_figure_contents_of(figure)->inputs[input].value[0] = number;
}

static const tl_argument *first_argument(const tl_figure *figure, int call) {
    return tl_figure_contents_of(figure)->calls[call].arguments;
}

static void assert_calls(tl_figure *figure, double time, const char *expected) {
    tl_writer calls = {0};
    tl_writer_clear(&calls);
    update(figure, time);
    tl_figure_run(figure, &calls);
    assert_string_equal(calls.text, expected);
    tl_writer_free(&calls);
}

/* Checks the calls of each figure at the time 2. */
static void assert_figures(const char *const cases[][2], int count) {
    for (int i = 0; i < count; i++) {
        tl_figure *figure = read_figure(cases[i][0]);
        assert_calls(figure, 2, cases[i][1]);
        tl_figure_free(figure);
    }
}

typedef struct {
    const char *text;
    int line, column;
    const char *message;
} mistake;

static void assert_refused(mistake expected) {
    tl_figure_error error;
    if (try_reading(expected.text, &error))
        fail_msg("accepted: %.200s", expected.text);
    assert_contains(error.error.message, expected.message);
    if (expected.line && (error.line != expected.line || error.column != expected.column))
        fail_msg("%.200s\n%s", expected.text, error.error.message);
}

/* ---- What files mean ---- */

static void formulas_mean_what_they_do_in_glsl_and_mathematics(void **state) {
    static const char *const cases[][2] = {
        {"show(vec4(-2^2, 2^3^2, 2^-1, 1/2))", "show -4 512 0.5 0.5;"},
        {"show(vec3(1 - 2 - 3, 8 / 4 / 2, 1 + 2 * 3 % 4))", "show -4 1 3;"},
        {"show(true || false && false)\nshow(true ^^ 1 < 2 == true)", "show 1;show 0;"},
        {"cross(a, b) = a.x * b.y - a.y * b.x\nshow(cross(vec2(2, 0), vec2(3)))", "show 6;"},
        {"show(t < 0 ? 1 : t < 3 ? 2 : 3)", "show 2;"},
        {"show(vec3(mod(-1, 3), mod(1, -3), fract(-0.25)))", "show 2 -2 0.75;"},
        {"show(vec3(sqrt(-t), min(sqrt(-t), 1), 0 * log(-t)))", "show null null null;"},
        {"show(vec4(1, 2, 3, 4).wzx)\nshow(vec3(1, 2, 3).bg)", "show 4 3 1;show 3 2;"},
        {"m = mat2(1, 2, 3, 4)\nshow(vec3(m[1], m[0][1]))", "show 3 4 2;"},
        {"m = mat2(1, 2, 3, 4)\nshow(vec4(m * vec2(1, 0), vec2(1, 0) * m))", "show 1 2 1 3;"},
        {"show(mat3(mat2(5)))", "show 5 0 0 0 5 0 0 0 1;"},
        {"show(mix(vec2(1, 2), vec2(3, 4), lessThan(vec2(0, 5), vec2(t))))", "show 3 2;"},
        {"show(vec3(binomial(6, t), factorial(5), binomial(2, 3)))", "show 15 120 0;"},
        {"f(x) = x^3\nshow(derivative(f, t))", "show 12;"},
        {"θ = 1\np₀ = 2\nshow(θ − p₀)", "show -1;"},
    };
    assert_figures(cases, TL_COUNT(cases));
}

static void functions_are_generic_and_names_hide_built_ins(void **state) {
    static const char *const cases[][2] = {
        {"twice(x) = x + x\nshow(twice(1))\nshow(twice(vec2(1, 2)))", "show 2;show 2 4;"},
        {"f(t) = t + 1\nshow(f(f(10)) + t)", "show 14;"},
        {"again(f, x) = f(f(x))\ng(x) = again(sqrt, x) + x\nshow(again(g, 1))", "show 3.18920712;"},
        {"sin(x) = 2 * sin(x)\nshow(sin(pi / 2))", "show 2;"},
        {"red = 3\nlength = length(vec2(red, 4))\nshow(length)", "show 5;"},
        {"dot(a, b) = 0\nshow(length(vec2(3, 4)))", "show 5;"},
        {"twice(f) = {\nf()\nf()\n}\na() = { show(1) }\nb() = { twice(a) }\ntwice(b)",
         "show 1;show 1;show 1;show 1;"},
        {"then(f, n) = {\nk = 10 * n\nf()\nshow(k + n)\n}\na() = { show(0) }\n"
         "b() = { then(a, 2) }\nthen(b, 1)",
         "show 0;show 22;show 11;"},
        {"line = toggle(true)\nif line { line(vec2(1)) }", "line 1 1 0;"},
        {"arm(n) = {\nnode(\"a{{n}}\") { show(n) }\n}\narm(1)\narm(-2)",
         "node a1;show 1;end;node a-2;show -2;end;"},
    };
    assert_figures(cases, TL_COUNT(cases));
}

static void lists_are_built_indexed_and_summed(void **state) {
    static const char *const cases[][2] = {
        {"a = [5, 6, 7]\nshow(vec4(a[0], a[t], a[t + 1], length(a)))", "show 5 7 null 3;"},
        {"a = [[1, 2], [3, 4, 5]]\nshow(vec2(a[t - 1][2], a[t - 2][t]))", "show 5 null;"},
        {"show(length([[i for i from 1 to 3]]))", "show 1;"},
        {"show(sum(vec2(k, k^2) for k from 1 to 100))", "show 5050 338350;"},
        {"show(vec2(sum(k for k from 1 to 0), product([k for k from 1 to t + 2])))", "show 0 24;"},
        {"line(vec2(9), [vec2(i) for i from 1 to t], vec3(8))", "line 9 9 0 1 1 0 2 2 0 8 8 8;"},
        {"for x in [2 * k for k in [1, 2]] { show(x) }", "show 2;show 4;"},
        {"say([\"a\", \"b\", \"c\"][t])", "say c;"},
    };
    assert_figures(cases, TL_COUNT(cases));
}

static void loops_count_both_ends_and_blocks_nest(void **state) {
    static const char *const cases[][2] = {
        {"for i from -1 to 1 { show(i) }", "show -1;show 0;show 1;"},
        {"for i from 1 to 0 { show(i) }\nfor i from 1 to sqrt(-t) { show(i) }", ""},
        {"for x from 0.3 to 0 step -0.1 { show(round(10 * x)) }", "show 3;show 2;show 1;show 0;"},
        {"for i from t to t + 1 {\nfor j from i to 3 { show(vec2(i, j)) }\n}",
         "show 2 2;show 2 3;show 3 3;"},
        {"a = [1, 2]\nfor i from 0 to 1 {\nif i > 0 { show(a[i - 1]) }\n}", "show 1;"},
        {"if t < 1 { show(1) }\nelse if t < 3\n{ show(2) } else { show(3) }", "show 2;"},
        {"node(\"a\") {\nif t < 0 { node(\"b\") { show(1) } }\nnode(\"c\") {}\n}\nshow(2)",
         "node a;node c;end;end;show 2;"},
    };
    assert_figures(cases, TL_COUNT(cases));
}

static void texts_show_values_and_stay_text(void **state) {
    static const char *const cases[][2] = {
        {"say(\"{{t / 3 2}} {{-t / 3}} {{t}} {{2.5 0}} {{-0.001 1}}\")",
         "say 0.67 −0.667 2 3 0.0;"},
        {"say(\"{{vec2(t, 1) 1}} {{t > 1}} {{sqrt(-t) 2}}\")", "say (2.0, 1.0) true —;"},
        {"say(\"<{{t > 1 ? \"a {{t}}\" : \"b\"}}>\")", "say <a 2>;"},
        {"d = date(\"2027-08-02 10:07\")\nsay(\"{{d date}} {{d + hour clock}}\")",
         "say 2027-08-02 11:07;"},
        {"say(\"“a” – 中文 // %s \\\"b\\\" \\\\\")", "say “a” – 中文 // %s \"b\" \\;"},
        {"say(\"\"\"a {{t}}\n\"b\" \\n\"\"\")", "say a {{t}}\n\"b\" \\n;"},
        {"wrap()\nwrap(t > 1 ? \"mirror twice\" : \"repeat\")", "wrap 1;wrap 2;"},
        {"paint(\"#f00\")\npaint(vec4(mix(hex(\"#0000FF\"), hsv(1 / 3), 0.5), 0.25))",
         "paint 1 0 0 1;paint 0 0.5 0.5 0.25;"},
    };
    assert_figures(cases, TL_COUNT(cases));
}

static void a_long_text_is_cut_between_characters(void **state) {
    tl_writer text = {0};
    tl_write(&text, "a0 = \"中{{t}}\"\n");
    for (int i = 1; i < 60; i++) {
        char line[64];
        snprintf(line, sizeof line, "a%d = \"{{a%d}}{{a%d}}\"\n", i, i - 1, i - 1);
        tl_write(&text, line);
    }
    tl_write(&text, "say(a59)\nsay(\"");
    for (int i = 0; i < 100; i++)
        tl_write(&text, "中");
    tl_write(&text, "{{t}}\")");
    tl_figure *figure = read_figure(text.text);
    assert_in_range(strlen(first_argument(figure, 0)->text), 4, TL_FIGURE_TEXT_SIZE - 1);
    assert_int_equal(strlen(first_argument(figure, 1)->text), 85 * strlen("中"));
    tl_figure_free(figure);
    tl_writer_free(&text);
}

static void files_from_any_editor_read_alike(void **state) {
    static const char *const cases[][2] = {
        {"\xEF\xBB\xBFtellurion figure 1\r\nshow(1)\r\nshow(2)\r\n", "show 1;show 2;"},
        {"show(1)\rshow(2) // a\rshow(3)", "show 1;show 2;show 3;"},
        {"\n\t  // a\n    tellurion figure 1\n\tshow(\n\t\t1, // b\n\t)\n  ", "show 1;"},
        {"a\xC2\xA0=\xE2\x80\x8B 1 /* b\n */\nshow(a)", "show 1;"},
        {"", ""},
    };
    assert_figures(cases, TL_COUNT(cases));
    assert_refused((mistake){"\xEF\xBB\xBFsay(\"ä\")\r\n\r\nsay(\"ä\", x)", 3, 10, "unknown name"});
}

/* ---- Inputs ---- */

static void inputs_are_declared_and_drive_the_formulas(void **state) {
    tl_figure *figure = read_figure("arm_count = slider(2, min: 1, max: 3, step: 1, unit: \"m\")\n"
                                    "on = toggle(true, label: \"On\")\n"
                                    "mode = choice(\"repeat\", \"clamp\", default: \"clamp\")\n"
                                    "for i from 1 to arm_count { if on { show(i) } }\n"
                                    "wrap(mode)\nshow(mode == \"repeat\")");
    const tl_figure_contents *contents = tl_figure_contents_of(figure);
    assert_int_equal(contents->input_count, 3);
    assert_string_equal(contents->inputs[0].param, "arm-count");
    assert_string_equal(contents->inputs[0].unit, "m");
    assert_string_equal(contents->inputs[1].label, "On");
    assert_string_equal(contents->inputs[2].options[1], "clamp");
    assert_int_equal(contents->call_count, 3 + 2);
    assert_false(contents->uses_time || contents->uses_ephemeris);

    assert_calls(figure, 0, "show 1;show 2;wrap 1;show 0;");
    set_input(figure, 0, 99);
    set_input(figure, 2, 0);
    assert_calls(figure, 0, "show 1;show 2;show 3;wrap 0;show 1;");
    set_input(figure, 1, 0);
    assert_calls(figure, 0, "wrap 0;show 1;");
    tl_figure_free(figure);
}

static void a_held_point_stays_on_its_plane_or_curve(void **state) {
    tl_figure *figure = read_figure("p = point(vec3(0, 1, 0), plane: vec3(1, 1, 0))\n"
                                    "path(s) = vec2(s, t * s)\n"
                                    "q = point(1, on: path, max: 5, visible: t < 3)\n"
                                    "show(vec3(q, along(q)))");
    assert_calls(figure, 2, "handle 0 1 0;handle 1 2 0;show 1 2 1;");
    set_input(figure, 0, 2);
    set_input(figure, 1, 3);
    assert_calls(figure, 4, "handle 1 0 0;show 3 12 3;");
    tl_figure_free(figure);
}

/* The contrast ratio of WCAG 2, which asks for 4.5 in text. */
static double luminance(const double *srgb) {
    const double weights[] = {0.2126, 0.7152, 0.0722};
    double sum = 0.05;
    for (int i = 0; i < 3; i++)
        sum += weights[i] *
               (srgb[i] <= 0.04045 ? srgb[i] / 12.92 : pow((srgb[i] + 0.055) / 1.055, 2.4));
    return sum;
}

static void named_colours_read_well_in_both_themes(void **state) {
    tl_figure *figure = read_figure("for c in [paper, ink, grey, red, orange, yellow, green, teal, "
                                    "cyan, blue, purple, pink, brown] { paint(c) }");
    for (int is_dark = 0; is_dark < 2; is_dark++) {
        tl_figure_update(figure, 0, is_dark, &(tl_error){""});
        double paper = luminance(first_argument(figure, 0)->numbers);
        for (int i = 1; i < tl_figure_contents_of(figure)->call_count; i++) {
            double ratio = luminance(first_argument(figure, i)->numbers) / paper;
            if ((is_dark ? ratio : 1 / ratio) < 4.5)
                fail_msg("colour %d has a contrast of %g", i, is_dark ? ratio : 1 / ratio);
        }
    }
    tl_figure_free(figure);
}

/* ---- Mistakes and limits ---- */

static const mistake habits[] = {
    {"x = 1\ny = 2x", 2, 6, "write 2 * x"},
    {"x = 1\ny = x(x + 1)", 2, 5, "To multiply"},
    {"y = (1 + t)(1 - t)", 1, 12, "To multiply"},
    {"y = sin t", 1, 9, "sin(x)"},
    {"y = 0,5", 1, 6, "0.5"},
    {"y = sin(0,5)", 1, 11, "0.5"},
    {"y = vec2(0,5, 1)", 1, 10, "0.5"},
    {"y = slider(0.5, max: 1,5)", 1, 24, "0.5"},
    {"say(“a”)", 1, 5, "straight quotes"},
    {"say(\"a”)", 1, 5, "straight quote"},
    {"y = 2π", 1, 6, "Write pi"},
    {"y = 2 × 3", 1, 7, "Write *"},
    {"y = t²", 1, 6, "x^2"},
    {"y = t**2", 1, 7, "x^2"},
    {"y = |t|", 1, 5, "abs(x)"},
    {"y = 30°", 1, 7, "30 * deg"},
    {"y = ln(2)", 1, 5, "Did you mean \"log\"?"},
    {"y = 0 < t < 1", 1, 11, "0 < x && x < 1"},
    {"f(x) := x", 1, 6, "plain ="},
    {"line((1, 2))", 1, 8, "vec2(1, 2)"},
    {"line(1, 2)", 1, 6, "vec2(1, 2)"},
    {"y = x^2", 1, 5, "f(x)"},
    {"x^2 + y^2 = 1", 1, 1, "expected a name before ="},
    {"if t = 1 {}", 1, 6, "write =="},
    {"line(vec2(0), color: red)", 1, 15, "Did you mean \"colour\"?"},
    {"line(vec2(0), red)", 1, 15, "\"colour:\""},
    {"y = 1;", 1, 6, "no semicolon"},
    {"# a", 1, 1, "starts with //"},
    {"vec3 v = vec3(0)", 1, 6, "no keyword or type"},
    {"for (int i = 0; i < 5; i++) {}", 1, 5, "for i from 1 to 5"},
    {"y = sin(1\nz = 2\n", 1, 8, "expected a ) to close"},
    {"if true {\nshow(1)\n", 1, 9, "expected a } to close"},
    {"y = 1 +\n2", 1, 8, "put it in brackets"},
    {"y = 1\n+ 2", 2, 1, "put it in brackets"},
    {"f(x) = {\ny = x\nreturn y\n}", 3, 1, "there is no return"},
    {"y = slider(1,0,2)", 1, 14, "min: 0, max: 2"},
    {"y = scale(1,2,3)", 1, 13, "scale(vec3(1, 2, 3))"},
    {"y = max(1,2,3)", 1, 13, "max(a, max(b, c))"},
    {"y = sin^2(t)", 1, 5, "sin(x)^2"},
    {"y = t^2(t + 1)", 1, 8, "To multiply"},
    {"M = mat2(1)\ny = M^T", 2, 7, "transpose(M)"},
    {"a = 1\nb = 2\ny = abt", 3, 5, "a * b * t"},
    {"curve(x^2)", 1, 7, "curve takes the name of a function"},
    {"y = [[1,2],[3,4]] * vec2(1)", 1, 19, "mat2("},
    {"y = cross(vec2(1), vec2(2))", 1, 5, "determinant(mat2(a, b))"},
    {"y = perspective(60, 1, 1, 10)", 1, 17, "60 * deg"},
    {"a = slider(40, min: 15, max: 90)\ny = perspective(a, 1, 1, 10)", 2, 17, "60 * deg"},
    {"tellurion figure 2", 1, 18, "newer"},
};

static const mistake names_and_types[] = {
    {"radius = 1\nshow(raduis)", 2, 6, "Did you mean \"radius\"?"},
    {"a = b\nb = 1", 1, 5, "before its definition on line 2"},
    {"a = 1\na = 2", 2, 1, "already defined on line 1"},
    {"f(x) = f(x - 1)", 1, 8, "recursive"},
    {"f(x) = { f(x) }", 1, 10, "recursive"},
    {"g(f) = { f(f) }\ng(g)", 1, 10, "recursive"},
    {"g(f) = {\nh() = { show(1) }\nf()\n}\na() = { show(2) }\nb() = { g(a) }\ng(b)", 2, 1,
     "Move this definition"},
    {"_total = 1\nshow(_total([1, 2]))", 2, 6, "not a function"},
    {"p = point(vec2(0))\n_handle = 1\n_handle(vec2(1))", 3, 1, "not a function"},
    {"say(\"{{_total([1])}}\")", 1, 8, "unknown name"},
    {"f(x) = y", 1, 8, "unknown name"},
    {"if true { a = 1 }\nshow(a)", 2, 6, "only inside"},
    {"a = vec2(1) + vec3(1)", 1, 13, "a vec2 and a vec3"},
    {"a = dot(vec2(1), 1)", 1, 5, "dot cannot take a vec2 and a number"},
    {"a = mat4(1) * vec3(1)", 1, 13, "vec4(p, 1)"},
    {"a = vec2(1).z", 1, 13, "xy"},
    {"a = [1, 2][2]", 1, 12, "from 0 to 1"},
    {"a = [1, vec2(1)]", 1, 9, "expected a number"},
    {"a = t > 0 ? 1 : \"b\"", 1, 17, "expected a number"},
    {"f(v) = v.x\n\na = f(1)", 1, 10, "the call on line 3"},
    {"if false { show(\"a\") }", 1, 17, "but found a text"},
    {"for i from 1 to 0 { show(i.x) }", 1, 28, "expected a vector"},
    {"if 1 {}", 1, 4, "expected a bool"},
    {"show()", 1, 1, "needs the argument \"value\""},
    {"a = show(1)", 1, 5, "has no value"},
    {"sin(1)", 1, 1, "not used"},
    {"node(\"a\")", 1, 1, "needs a block"},
    {"curve(t^2)", 1, 7, "expected the name of a function"},
    {"m = choice(\"repeat\", \"clmp\")\nwrap(m)", 2, 6, "Did you mean \"clamp\"?"},
    {"title(\"a\")\ntitle(\"b\")", 2, 1, "already given on line 1"},
    {"title(\"{{t}}\")", 1, 7, "when the file is read"},
    {"time = slider(1)", 1, 1, "the name is taken"},
    {"a = slider(5, min: 0, max: 1)", 1, 12, "from 0 to 1"},
    {"a = slider(t)", 1, 12, "a fixed value"},
    {"for i from 1 to 2 { a = slider(1) }", 1, 21, "cannot stand in a loop"},
};

static void mistakes_are_reported_at_their_place_with_advice(void **state) {
    for (int i = 0; i < TL_COUNT(habits); i++)
        assert_refused(habits[i]);
    for (int i = 0; i < TL_COUNT(names_and_types); i++)
        assert_refused(names_and_types[i]);
    tl_figure_error error;
    assert_null(try_reading("y = max(1,2,3)", &error));
    assert_null(strstr(error.error.message, "decimal"));
}

/* Checks the message for `start`, then `middle` many times, then `end`. In `middle`, %1$d counts
 * from 1, and %2$d from 0. */
static void assert_repeated_is_refused(const char *start, const char *middle, int count,
                                       const char *end, const char *message) {
    tl_writer text = {0};
    tl_write(&text, start);
    for (int i = 0; i < count; i++) {
        char piece[80];
        snprintf(piece, sizeof piece, middle, i + 1, i);
        tl_write(&text, piece);
    }
    tl_write(&text, end);
    assert_refused((mistake){text.text, .message = message});
    tl_writer_free(&text);
}

static void a_file_past_a_limit_is_refused(void **state) {
    assert_repeated_is_refused("", "// comment\n", 24000, "", "more than 256 KB");
    assert_repeated_is_refused("a = ", "(", 50000, "", "nest more than 64");
    assert_repeated_is_refused("a = ", "-", 50000, "1", "nest more than 64");
    assert_repeated_is_refused("a = ", "t > 0 ? 1 : ", 5000, "1", "nest more than 64");
    assert_repeated_is_refused("", "if true {\n", 5000, "", "nest more than 64");
    assert_repeated_is_refused("a0 = 1\n", "a%1$d = [a%2$d]\n", 9, "", "lists nest");
    assert_repeated_is_refused("f0(x) = x\n", "f%1$d(x) = f%2$d(x)\n", 999, "a = f999(1)",
                               "nest more than 200");
    assert_repeated_is_refused("f0(x) = x\n", "f%1$d(x) = f%2$d(x) + f%2$d(x)\n", 50, "a = f50(t)",
                               "8 million steps");
    assert_repeated_is_refused("", "a%1$d = toggle()\n", 49, "", "more than 48 inputs");
    assert_repeated_is_refused("line(", "vec2(%1$d), ", 2000, ")", "Put them in a list");
    assert_repeated_is_refused("", "a", 101, " = 1", "longer than 100");
    static const mistake cases[] = {
        {"w(f) = f(f)\na = w(w)", 2, 1, "recursive"},
        {"for i from 1 to 1e300 {}", 1, 17, "more than 100000 times"},
        {"n = slider(1, max: 1e9)\nfor i from 1 to n {}", 2, 17, "more than 100000 times"},
        {"for i from 0 to 20000 { show(1) }", 1, 25, "more than 20000 things"},
        {"a = sum(sin(k * t) * cos(t / k) for k from 1 to 1e5)", 1, 1, "operations"},
        {"f(x, z) = x\nsurface(f, steps: 1001)", 2, 19, "from 1 to 1000"},
        {"f(x, z) = sum(sin(k * x) for k from 1 to 20)\nsurface(f, steps: t)", 2, 1,
         "too much work"},
    };
    for (int i = 0; i < TL_COUNT(cases); i++)
        assert_refused(cases[i]);
}

static void a_whole_number_stays_within_the_bound_that_sizes_its_buffer(void **state) {
    tl_figure *figure = read_figure("x = slider(0, max: 400)\nshow(mod(x * 1.1e19, 3))\n"
                                    "surface(max, steps: mod(x * 1.1e19, 3))");
    const tl_argument *steps = &first_argument(figure, 1)[1];
    assert_near(steps->high, 3, 0);
    for (int x = 0; x <= 400; x++) {
        set_input(figure, 0, x);
        update(figure, 0);
        assert_near(first_argument(figure, 0)->numbers[0], 1.5, 1.5);
        assert_near(steps->numbers[0], 2, 1);
    }
    tl_figure_free(figure);
}

static void a_loop_without_a_bound_is_checked_in_each_frame(void **state) {
    tl_figure *figure = read_figure("\nshow(sum(1 for k from 1 to t))");
    assert_calls(figure, 1000, "show 1000;");
    tl_error error;
    assert_false(tl_figure_update(figure, 1001, true, &error));
    assert_contains(error.message, "line 2: this loop would run more than 1000 times");
    assert_calls(figure, 3, "show 3;");
    tl_figure_free(figure);

    figure = read_figure("show(sum(1 for k from 1 to min(t, 5000)))");
    assert_calls(figure, 1e9, "show 5000;");
    tl_figure_free(figure);
}

/* ---- Frames ---- */

static const char busy_figure[] =
    "a = slider(1)\nn = slider(2, min: 0, max: 4, step: 1)\np = point(vec2(1, 2))\n"
    "wave(x) = vec2(x, sin(x - floor(t)) * a)\ncurve(wave, colour: hsv(n / 4))\n"
    "for i from 1 to n {\nnode(\"n{{i}}\") {\nsay(\"{{a * i 1}}\")\n}\n}\n"
    "if t > 1 { line(p, [p * a * k for k from 1 to n]) }";

static void a_call_changes_only_with_what_it_depends_on(void **state) {
    tl_figure *figure = read_figure(busy_figure);
    const tl_call *curve = &tl_figure_contents_of(figure)->calls[1];
    uint32_t version = curve->version;
    set_input(figure, 2, 5);
    update(figure, 0.5);
    assert_int_equal(curve->version, version);
    set_input(figure, 1, 3);
    update(figure, 0.5);
    assert_int_not_equal(curve->version, version);
    assert_int_equal(curve->arguments[0].version, 1);
    update(figure, 1.5);
    assert_int_equal(curve->arguments[0].version, 2);
    tl_figure_free(figure);
}

static void a_frame_allocates_nothing_and_is_free_of_earlier_frames(void **state) {
    tl_figure *used = read_figure(busy_figure);
    for (int round = 0; round < 100; round++) {
        set_input(used, (int)uniform(0, 3), floor(uniform(0, 5)));
        double time = floor(uniform(0, 3));
        long allocations = allocation_count;
        update(used, time);
        tl_sample(first_argument(used, 1)->function, 0, 1, 9, 0, (double[30]){0});
        assert_int_equal(allocation_count, allocations);

        tl_figure *fresh = read_figure(busy_figure);
        for (int i = 0; i < 3; i++)
            set_input(fresh, i, tl_figure_contents_of(used)->inputs[i].value[0]);
        tl_writer calls = {0};
        update(fresh, time);
        tl_figure_run(fresh, &calls);
        assert_calls(used, time, calls.text);
        tl_writer_free(&calls);
        tl_figure_free(fresh);
    }
    tl_figure_free(used);
}

static void reading_survives_any_failed_allocation(void **state) {
    tl_figure *figure = NULL;
    for (int failure = 1; !figure; failure++) {
        tl_figure_error error;
        failing_allocation = allocation_count + failure;
        figure = try_reading(busy_figure, &error);
        failing_allocation = 0;
        if (!figure)
            assert_contains(error.error.message, "out of memory");
    }
    tl_figure_free(figure);
}

static void sampled_surfaces_are_the_c_librarys_values(void **state) {
    enum { STEPS = 200 };
    tl_figure *figure = read_figure(
        "f(u, v) = vec3(sin(u), cos(u), u > v ? sum(mod(u, k) * max(v, t) for k from 1 to 3) : t)\n"
        "surface(f)");
    update(figure, 2);
    double points[STEPS + 1][3];
    for (int round = 0; round < 200; round++) {
        double from = -pow(10, uniform(-3, 10));
        double v = uniform(0, 4);
        tl_sample(first_argument(figure, 0)->function, from, -from, STEPS, v, points[0]);
        for (int i = 0; i <= STEPS; i++) {
            double share = (double)i / STEPS;
            double u = from * (1 - share) - from * share;
            double rests = tl_mod(u, 1) + tl_mod(u, 2) + tl_mod(u, 3);
            assert_near(points[i][0], sin(u), 5e-16 * fabs(sin(u)));
            assert_near(points[i][1], cos(u), 5e-16 * fabs(cos(u)));
            assert_near(points[i][2], u > v ? rests * fmax(v, 2) : 2, 1e-13);
        }
    }
    tl_figure_free(figure);
}

/* ---- Astronomy ---- */

static void keplers_equation_holds(void **state) {
    tl_figure *figure = read_figure("x = slider(0, max: 0.99)\nshow(vec4(eccentric_anomaly(t, x), "
                                    "true_anomaly(t, x), kepler_position(2, x, t)))");
    for (int round = 0; round < 500; round++) {
        double e = uniform(0, 0.99);
        double mean_anomaly = uniform(-20, 20);
        set_input(figure, 0, e);
        update(figure, mean_anomaly);
        const double *found = first_argument(figure, 0)->numbers;
        double radius = 2 * (1 - e * e) / (1 + e * cos(found[1]));
        assert_near(found[0] - e * sin(found[0]), mean_anomaly, 1e-12);
        assert_near(found[1], found[0], TL_PI);
        assert_near(found[2], radius * cos(found[1]), 1e-11);
        assert_near(found[3], radius * sin(found[1]), 1e-11);
    }
    tl_figure_free(figure);
}

/* Returns Swiss Ephemeris's position of a body, in the axes of sim/globe.h if it is a vector. */
static tl_vec3 swiss_position(double time, tl_sky_body body, int flags) {
    char message[AS_MAXCH] = "";
    double p[6];
    double day = swiss_julian_day(time + tl_tt_minus_utc(time));
    swiss_require_files(swe_calc(day, swiss_body_number(body), SEFLG_SWIEPH | flags, p, message),
                        message);
    return flags & SEFLG_XYZ ? (tl_vec3){p[1], p[2], p[0]} : (tl_vec3){p[0], p[1], p[2]};
}

static tl_vec3 shown(const tl_figure *figure, int call) {
    const double *numbers = first_argument(figure, call)->numbers;
    return (tl_vec3){numbers[0], numbers[1], numbers[2]};
}

static void assert_same_direction(tl_vec3 found, tl_vec3 expected) {
    assert_near(tl_angle_between(found, expected), 0, 5 * TL_ARCSECOND);
}

static void check_body(const tl_figure *figure, double time, tl_sky_body body) {
    const int geometric = SEFLG_XYZ | SEFLG_J2000 | SEFLG_NONUT | SEFLG_TRUEPOS;
    swiss_apparent seen = swiss_apparent_body(time, tl_tt_minus_utc(time), NULL, body);
    tl_vec3 ecliptic = tl_times(swiss_position(time, body, 0), TL_DEGREE);
    assert_same_direction(shown(figure, 0), seen.direction);
    assert_same_direction(tl_direction(shown(figure, 1).x, shown(figure, 1).y), seen.direction);
    assert_near(shown(figure, 1).z / seen.distance_au, 1, 1e-4);
    assert_same_direction(tl_direction(shown(figure, 2).x, shown(figure, 2).y),
                          tl_direction(ecliptic.x, ecliptic.y));
    assert_same_direction(shown(figure, 3), swiss_position(time, body, geometric));
    if (body != TL_SUN) {
        assert_same_direction(shown(figure, 4),
                              swiss_position(time, body, geometric | SEFLG_HELCTR));
        assert_near(shown(figure, 5).x, seen.illuminated_fraction, 1e-3);
    }
    assert_near(shown(figure, 5).z, seen.magnitude, body == TL_MOON ? INFINITY : 0.3);

    /* The textbook's formulas lead from the hour angle to the horizon. */
    tl_lat_lon place = {0.9, -2};
    tl_vec3 local = swiss_apparent_body(time, tl_tt_minus_utc(time), &place, body).direction;
    double sidereal_time = swe_sidtime(swiss_julian_day(time)) * 15 * TL_DEGREE + place.lon;
    double hour_angle = sidereal_time - atan2(local.x, local.z);
    double dec = asin(local.y);
    double altitude = asin(sin(place.lat) * sin(dec) + cos(place.lat) * cos(dec) * cos(hour_angle));
    double azimuth =
        atan2(-sin(hour_angle), cos(place.lat) * tan(dec) - sin(place.lat) * cos(hour_angle));
    assert_same_direction(tl_direction(shown(figure, 6).x, shown(figure, 6).y),
                          tl_direction(azimuth, altitude));
    assert_near(tl_wrap_angle(shown(figure, 6).z - sidereal_time), 0, 5 * TL_ARCSECOND);
    assert_same_direction(shown(figure, 7), tl_direction(sidereal_time - place.lon, 0));
}

static void the_sky_is_swiss_ephemeriss(void **state) {
    tl_figure *figure = read_figure(
        "b = choice(\"sun\", \"moon\", \"mercury\", \"venus\", \"mars\", \"jupiter\", \"saturn\", "
        "\"uranus\", \"neptune\")\n"
        "show(sky_direction(b))\n"
        "show(vec3(right_ascension(b), declination(b), body_distance(b)))\n"
        "show(vec3(ecliptic_longitude(b), ecliptic_latitude(b), 0))\n"
        "show(geocentric(b))\nshow(heliocentric(b))\n"
        "show(vec3(illuminated_fraction(b), 0, magnitude(b)))\n"
        "show(vec3(azimuth(b, 0.9, -2), altitude(b, 0.9, -2), sidereal_time(-2)))\n"
        "show(transform(earth_rotation(), vec3(0, 0, -1)))"); /* longitude 0 on the globe */
    for (int round = 0; round < 5 * TL_SKY_BODY_COUNT; round++) {
        double time = uniform(0, 2e9);
        set_input(figure, 0, round % TL_SKY_BODY_COUNT);
        update(figure, time);
        check_body(figure, time, (tl_sky_body)(round % TL_SKY_BODY_COUNT));
    }
    update(figure, 1e12);
    assert_true(isnan(shown(figure, 0).x));
    tl_figure_free(figure);
}

static void a_language_without_the_ephemeris_says_when_it_needs_one(void **state) {
    const tl_figure_language light = {tables};
    static const char *const texts[] = {"show(declination(\"sun\"))", "a = slider(obliquity(0))"};
    tl_figure_error error;
    tl_figure *figure =
        tl_figure_read((const uint8_t *)texts[0], strlen(texts[0]), &light, NULL, &error);
    assert_true(tl_figure_contents_of(figure)->uses_ephemeris);
    assert_calls(figure, 2, "show null;");
    tl_figure_free(figure);
    assert_null(tl_figure_read((const uint8_t *)texts[1], strlen(texts[1]), &light, NULL, &error));
    assert_true(error.needs_ephemeris);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formulas_mean_what_they_do_in_glsl_and_mathematics),
        cmocka_unit_test(functions_are_generic_and_names_hide_built_ins),
        cmocka_unit_test(lists_are_built_indexed_and_summed),
        cmocka_unit_test(loops_count_both_ends_and_blocks_nest),
        cmocka_unit_test(texts_show_values_and_stay_text),
        cmocka_unit_test(a_long_text_is_cut_between_characters),
        cmocka_unit_test(files_from_any_editor_read_alike),
        cmocka_unit_test(inputs_are_declared_and_drive_the_formulas),
        cmocka_unit_test(a_held_point_stays_on_its_plane_or_curve),
        cmocka_unit_test(named_colours_read_well_in_both_themes),
        cmocka_unit_test(mistakes_are_reported_at_their_place_with_advice),
        cmocka_unit_test(a_file_past_a_limit_is_refused),
        cmocka_unit_test(a_whole_number_stays_within_the_bound_that_sizes_its_buffer),
        cmocka_unit_test(a_loop_without_a_bound_is_checked_in_each_frame),
        cmocka_unit_test(a_call_changes_only_with_what_it_depends_on),
        cmocka_unit_test(a_frame_allocates_nothing_and_is_free_of_earlier_frames),
        cmocka_unit_test(reading_survives_any_failed_allocation),
        cmocka_unit_test(sampled_surfaces_are_the_c_librarys_values),
        cmocka_unit_test(keplers_equation_holds),
        cmocka_unit_test(the_sky_is_swiss_ephemeriss),
        cmocka_unit_test(a_language_without_the_ephemeris_says_when_it_needs_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
