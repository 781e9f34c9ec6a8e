/* The types of values: their names, and the checks and conversions that a signature asks for. */
#include "base/suggest.h"
#include "formats/figure/compiler.h"

#include <string.h>

value tell_scalar(value_kind kind, int r) {
    return (value){kind, 1, 1, .at = {r}};
}

value tell_shaped(int rows, int columns) {
    return (value){NUMBERS, (uint8_t)rows, (uint8_t)columns};
}

const char *tell_type_name(const value *v) {
    static const char *const kinds[] = {"nothing", "", "", "a text", "a list", "a function"};
    static const char shapes[][4][9] = {{"a number", "a vec2", "a vec3", "a vec4"},
                                        {"a bool", "a bvec2", "a bvec3", "a bvec4"},
                                        {"", "a mat2", "a mat3", "a mat4"}};
    if (v->kind != NUMBERS && v->kind != BOOLS)
        return kinds[v->kind];
    return v->is_colour ? "a colour" : shapes[v->columns > 1 ? 2 : v->kind == BOOLS][v->rows - 1];
}

// NOLINTNEXTLINE(misc-no-recursion): lists nest at most MAX_LIST_DEPTH deep.
bool tell_is_same_type(const value *a, const value *b) {
    if (a->kind == LIST && b->kind == LIST)
        return !a->list.capacity || !b->list.capacity ||
               tell_is_same_type(a->list.items, b->list.items);
    return a->kind == b->kind && a->rows == b->rows && a->columns == b->columns;
}

value tell_new_list(compiler *c, const value *items, int capacity, int length) {
    value list = {LIST, .list = {items, items ? capacity : 0, 1, length}};
    for (int i = 0; items && i < capacity && !c->has_failed; i++) {
        if (items[i].kind == LIST && items[i].list.depth >= list.list.depth)
            list.list.depth = items[i].list.depth + 1;
        if (list.list.depth > MAX_LIST_DEPTH)
            tell_fail(c, c->statement, "lists nest more than %d deep, which is the limit.",
                      MAX_LIST_DEPTH);
    }
    return list;
}

int tell_has_item(compiler *c, const value *list, int index) {
    if (is_constant(c, list->list.length))
        return index < number_in(c, list->list.length) ? R_ONE : R_ZERO;
    return tell_emit(c, OP_LESS, tell_constant(c, index), list->list.length);
}

/* ---- Conversions ---- */

static bool has_type(const value *v, parameter_type type) {
    bool is_vector = v->kind == NUMBERS && v->columns == 1;
    switch (type) {
    case TYPE_NUMBER:
    case TYPE_VEC2:
    case TYPE_VEC3:
    case TYPE_VEC4:
        return is_vector && v->rows == 1 + type - TYPE_NUMBER;
    case TYPE_MAT4:
        return v->kind == NUMBERS && v->columns == 4;
    case TYPE_BOOL:
        return v->kind == BOOLS && v->rows == 1;
    case TYPE_POINT:
        return is_vector && (v->rows == 2 || v->rows == 3) && !v->is_colour;
    case TYPE_NUMBERS:
        return is_vector;
    case TYPE_MATRIX:
        return v->kind == NUMBERS && v->columns > 1;
    case TYPE_ANY:
        return v->kind == NUMBERS || v->kind == BOOLS;
    case TYPE_COLOUR:
        return (is_vector && v->rows >= 3) || v->kind == TEXT;
    case TYPE_LIST:
        return v->kind == LIST;
    case TYPE_WHOLE:
        return is_number(v);
    default:
        return v->kind == TEXT || type == TYPE_UNCHECKED;
    }
}

static void fail_type(compiler *c, const value *v, parameter_type type, const char *what) {
    static const char *const expected[] = {
        [TYPE_NUMBER] = "a number",
        "a vec2",
        "a vec3",
        "a vec4",
        "a mat4",
        "a bool (true, false or a comparison)",
        "a point (a vec2 or vec3)",
        "a number or a vector",
        "a matrix",
        "a number, vector or matrix",
        "a colour",
        "a text in quotes",
        "a text in quotes",
        "a list",
        "a whole number",
        "a word in quotes",
    };
    tl_error *error = tell_fail(c, v->source->at, "expected %s for %s, but found %s.",
                                expected[type], what, tell_type_name(v));
    if (v->kind == FUNCTION)
        tl_fail_more(error, " Call it, as in %.32s(x).", v->function->name);
    else if (type == TYPE_POINT && is_number(v))
        tl_fail_more(error, " Write it as vec2(1, 2).");
    else if (v->is_colour && type == TYPE_POINT)
        tl_fail_more(error, " Write \"colour:\" before it.");
}

static int to_whole(compiler *c, const value *v, const parameter_rule *rule, const char *what) {
    int r = v->at[0];
    double number = number_in(c, r);
    if (is_constant(c, r) && c->guard != R_ZERO && !(number >= rule->low && number <= rule->high))
        tell_fail(c, v->source->at,
                  "expected a whole number from %.0f to %.0f for %s, but found %g.", rule->low,
                  rule->high, what, number);
    int low = tell_constant(c, rule->low);
    r = tell_emit(c, OP_MAX, tell_emit(c, OP_ROUND, r, R_ZERO), low);
    /* Commands size their buffers by the upper bound. The number is clamped to that bound, so even
     * a wrong bound cannot make a buffer overflow. */
    double high = fmax(rule->low, fmin(facts_of(c, r)->high, rule->high));
    r = tell_emit(c, OP_MIN, r, tell_constant(c, high));
    return tell_choose(c, tell_emit(c, OP_EQUAL, r, r), r, low); /* Only NaN differs from itself. */
}

static int find_word(compiler *c, const value *v, const char *word, const node *parameter) {
    tl_suggestion suggestion = tl_suggestion_for(word);
    int index = 0;
    for (const node *n = parameter->children; n; n = n->next, index++)
        if (strcmp(n->name, word) == 0)
            return index;
    tl_error *error = tell_fail(c, v->source->at, "expected one of ");
    for (const node *n = parameter->children; n; n = n->next) {
        tl_fail_more(error, "\"%s\", ", n->name);
        tl_suggest(&suggestion, n->name);
    }
    tl_fail_more(error, "but found %s.", tl_quote(word).text);
    tl_fail_with_suggestion(error, &suggestion);
    return 0;
}

/* Converts the text in register `r` to the index of a word. That register is a constant, or selects
 * between texts. This makes the same selection between the words' indices, and so checks every text
 * that the register can hold. */
// NOLINTNEXTLINE(misc-no-recursion): tell_enter() limits the depth.
static int to_word(compiler *c, const value *v, int r, const node *parameter) {
    instruction step = facts_of(c, r)->step;
    if (step.code == OP_TEXT)
        tell_fail(c, v->source->at, "expected a plain word, but found a text with {{ }}.");
    int index = R_ZERO;
    bool may_go_on = tell_enter(c) && r != R_NAN;
    if (may_go_on && step.code == OP_SELECT) {
        int if_true = to_word(c, v, step.in[1], parameter);
        index = tell_choose(c, step.in[0], if_true, to_word(c, v, step.in[2], parameter));
    } else if (may_go_on) {
        const char *word = ((const char **)c->figure->texts.items)[(int)number_in(c, r)];
        index = tell_constant(c, find_word(c, v, word, parameter));
    }
    c->depth--;
    return index;
}

value tell_convert(compiler *c, const value *v, parameter_type type, const node *parameter,
                   const char *what) {
    if (!c->has_failed && !has_type(v, type))
        fail_type(c, v, type, what);
    if (c->has_failed)
        return (value){NUMBERS, 1, 1, .source = v->source};
    if (type == TYPE_LITERAL && facts_of(c, v->at[0])->step.depends & ~ON_LIVE_TEXT)
        tell_fail(
            c, v->source->at,
            "%s must be known when the file is read, so it cannot depend on an input or on t.",
            what);
    value result = *v;
    if (type == TYPE_COLOUR && v->kind == TEXT)
        result = tell_hex_colour(c, v);
    else if (parameter && type == TYPE_WHOLE)
        result = tell_scalar(NUMBERS, to_whole(c, v, parameter->rule, what));
    else if (parameter && type == TYPE_WORD)
        result = tell_scalar(NUMBERS, to_word(c, v, v->at[0], parameter));
    result.source = v->source;
    result.written_rows = result.rows;
    if (type == TYPE_POINT && result.rows == 2)
        result.at[result.rows++] = R_ZERO;
    if (type == TYPE_COLOUR && result.rows == 3)
        result.at[result.rows++] = R_ONE;
    return result;
}

int tell_compile_as(compiler *c, const node *formula, parameter_type type, const char *what) {
    value v = tell_compile(c, formula);
    return tell_convert(c, &v, type, NULL, what).at[0];
}
