/* Operators, swizzles and indexing, with the meanings that GLSL gives them. */
#include "formats/figure/compiler.h"

#include <string.h>

/* Returns the register of a component. A single number stands for every component. */
static int component(const value *v, int index) {
    return v->at[v->rows == 1 ? 0 : index];
}

static bool fit_together(const value *a, const value *b) {
    return a->kind == NUMBERS && b->kind == NUMBERS &&
           (a->rows == 1 || b->rows == 1 || tell_is_same_type(a, b));
}

value tell_map(compiler *c, opcode code, const value *a, const value *b) {
    value result = a->rows == 1 ? *b : *a;
    if (!fit_together(a, b)) {
        tell_fail_in_builtin(c);
        return result;
    }
    result.is_colour = a->is_colour || b->is_colour;
    result.kind = code >= OP_LESS && code <= OP_EQUAL ? BOOLS : NUMBERS;
    for (int i = 0; i < size_of(&result); i++) {
        int x = component(a, i);
        int y = component(b, i);
        bool is_square = code == OP_POW && is_constant(c, y) && number_in(c, y) == 2;
        result.at[i] = is_square ? tell_emit(c, OP_MULTIPLY, x, x) : tell_emit(c, code, x, y);
    }
    return result;
}

static const char *advice_on_list(const value *list) {
    if (list->list.depth > 1)
        return "A list of lists is not a matrix. Write mat2(a, b, c, d), column by column.";
    return list->list.capacity > 0 && is_number(list->list.items)
               ? "Write a vector as vec2(1, 2), or work on each item, as in [2 * x for x in list]."
               : "Work on each item, as in [2 * x for x in list].";
}

static value fail_operator(compiler *c, int symbol, span at, const value *a, const value *b) {
    tl_error *error = tell_fail(c, at, "%.*s cannot join %s and %s.", at.length, at.start,
                                tell_type_name(a), tell_type_name(b));
    const value *function = a->kind == FUNCTION ? a : b;
    const char *advice =
        a->kind == LIST || b->kind == LIST   ? advice_on_list(a->kind == LIST ? a : b)
        : a->kind == TEXT || b->kind == TEXT ? "Put a value into a text as \"x = {{x 2}}\"."
        : a->kind == BOOLS && strchr("<>", *at.start) ? "Write 0 < x && x < 1."
        : a->kind == BOOLS || b->kind == BOOLS        ? "Turn a bool into a number with b ? 1 : 0."
        : symbol == '^' && a->columns > 1             ? "Use inverse(), transpose() or m * m."
        : symbol == '*' && a->columns == 4            ? "Write m * vec4(p, 1), or transform(m, p)."
                                                      : NULL;
    if (function->kind == FUNCTION)
        tl_fail_more(error, " Call the function first, as in %.32s(x).", function->function->name);
    else if (advice)
        tl_fail_more(error, " %s", advice);
    return *a;
}

/* Two vectors or matrices are equal if all their components are. */
static value equal(compiler *c, int symbol, span at, const value *a, const value *b) {
    if (a->kind == LIST || a->kind == FUNCTION || !tell_is_same_type(a, b))
        return fail_operator(c, symbol, at, a, b);
    if ((facts_of(c, a->at[0])->step.depends | facts_of(c, b->at[0])->step.depends) & ON_LIVE_TEXT)
        tell_fail(c, at, "a text with {{ }} cannot be compared. Compare its values.");
    int r = R_ONE;
    for (int i = 0; i < size_of(a); i++)
        r = tell_and(c, r, tell_emit(c, OP_EQUAL, a->at[i], b->at[i]));
    return tell_scalar(BOOLS, symbol == PAIR('=', '=') ? r : tell_not(c, r));
}

static value logic(compiler *c, int symbol, const value *a, const value *b) {
    int x = tell_convert(c, a, TYPE_BOOL, NULL, "the left side").at[0];
    int y = tell_convert(c, b, TYPE_BOOL, NULL, "the right side").at[0];
    return tell_scalar(BOOLS, symbol == PAIR('&', '&')   ? tell_and(c, x, y)
                              : symbol == PAIR('|', '|') ? tell_choose(c, x, R_ONE, y)
                                                         : tell_choose(c, x, tell_not(c, y), y));
}

value tell_operate(compiler *c, int symbol, span at, const value *a, const value *b) {
    static const char arithmetic[] = "+-*/%^";
    static const uint8_t codes[] = {OP_ADD, OP_SUBTRACT, OP_MULTIPLY, OP_DIVIDE, OP_MOD, OP_POW};
    int first = symbol > 0xFF ? symbol >> 8 : symbol;
    if (c->has_failed)
        return *a;
    if (first == '=' || first == '!')
        return equal(c, symbol, at, a, b);
    if (first == '<' || first == '>') {
        if (!is_number(a) || !is_number(b))
            return fail_operator(c, symbol, at, a, b);
        opcode code = symbol == first ? OP_LESS : OP_LESS_OR_EQUAL;
        return first == '<' ? tell_map(c, code, a, b) : tell_map(c, code, b, a);
    }
    if (symbol != first)
        return logic(c, symbol, a, b);

    bool has_matrix = a->columns > 1 || b->columns > 1;
    if (symbol == '*' && has_matrix && a->kind == NUMBERS && b->kind == NUMBERS &&
        a->rows == b->rows)
        return tell_matrix_product(c, a, b);
    if (!fit_together(a, b) || (symbol == '^' && has_matrix))
        return fail_operator(c, symbol, at, a, b);
    return tell_map(c, codes[strchr(arithmetic, symbol) - arithmetic], a, b);
}

/* ---- Choosing between values ---- */

static const value nothing = {NOTHING};

static const value *item_or_nothing(const value *list, int index) {
    return list->kind == LIST && index < list->list.capacity ? &list->list.items[index] : &nothing;
}

// NOLINTBEGIN(misc-no-recursion): lists nest at most MAX_LIST_DEPTH deep.
static value select_list(compiler *c, int condition, const value *a, const value *b) {
    int capacity = a->list.capacity > b->list.capacity ? a->list.capacity : b->list.capacity;
    value *items = tell_allocate(c, (size_t)capacity * sizeof *items);
    for (int i = 0; i < capacity && items && !c->has_failed; i++)
        items[i] = tell_select(c, condition, item_or_nothing(a, i), item_or_nothing(b, i));
    return tell_new_list(c, items, capacity,
                         tell_choose(c, condition, a->list.length, b->list.length));
}

value tell_select(compiler *c, int condition, const value *a, const value *b) {
    value result = a->kind == NOTHING ? *b : *a;
    if (a->kind != NOTHING && b->kind != NOTHING && !tell_is_same_type(a, b))
        tell_fail(c, c->statement, "expected one type, but found %s and %s.", tell_type_name(a),
                  tell_type_name(b));
    if (result.kind == FUNCTION)
        tell_fail(c, c->statement,
                  "a formula cannot choose between functions. Write h(x) = c ? f(x) : g(x).");
    if (!tell_spend(c, 1))
        return result;
    if (result.kind == LIST)
        return select_list(c, condition, a, b);
    int no_value = result.kind == BOOLS ? R_ZERO : R_NAN;
    for (int i = 0; i < size_of(&result); i++)
        result.at[i] = tell_choose(c, condition, a->kind == NOTHING ? no_value : a->at[i],
                                   b->kind == NOTHING ? no_value : b->at[i]);
    return result;
}
// NOLINTEND(misc-no-recursion)

/* ---- Parts of values ---- */

static int part_count(const value *v) {
    return v->kind == LIST ? v->list.capacity : v->rows;
}

/* Returns an item of a list, a column of a matrix or a component of a vector. */
static value part_of(const value *v, int index) {
    if (v->kind == LIST)
        return v->list.items[index];
    value part = tell_scalar(v->kind, v->at[index]);
    if (v->columns > 1) {
        part.rows = v->rows;
        for (int row = 0; row < v->rows; row++)
            part.at[row] = v->at[index * v->rows + row];
    }
    return part;
}

value tell_index(compiler *c, const value *v, const node *link) {
    const node *formula = link->children;
    int index =
        tell_emit(c, OP_FLOOR, tell_compile_as(c, formula, TYPE_NUMBER, "an index"), R_ZERO);
    int count = part_count(v);
    if (v->kind != LIST && count < 2)
        tell_fail(c, link->at, "expected a list, vector or matrix before [, but found %s.",
                  tell_type_name(v));
    bool is_negative = formula->kind == NODE_UNARY && formula->symbol == '-' &&
                       formula->children->kind == NODE_NUMBER;
    if (count == 0)
        tell_fail(c, link->at, "this list is empty.");
    if (is_negative || (formula->kind == NODE_NUMBER &&
                        (formula->number >= count || formula->number != floor(formula->number))))
        tell_fail(c, formula->at, "expected an index from 0 to %d. Counting starts at 0.",
                  count - 1);
    if (c->has_failed)
        return *v;

    /* An index that is not constant needs a chain of selections over all the parts. If it is out of
     * range, the result has no value. */
    int first = 0;
    if (is_constant(c, index)) {
        double number = number_in(c, index);
        first = number >= 0 && number < count ? (int)number : 0;
        count = first + 1;
    }
    value result = nothing;
    for (int i = first; i < count && !c->has_failed; i++) {
        int is_chosen = tell_emit(c, OP_EQUAL, index, tell_constant(c, i));
        if (v->kind == LIST)
            is_chosen = tell_and(c, is_chosen, tell_has_item(c, v, i));
        value part = part_of(v, i);
        result = is_chosen == R_ONE ? part : tell_select(c, is_chosen, &part, &result);
    }
    return result;
}

value tell_swizzle(compiler *c, const value *v, const node *link) {
    static const char sets[][5] = {"xyzw", "rgba", "stpq"};
    if (v->kind == LIST && strcmp(link->name, "length") == 0)
        return tell_scalar(NUMBERS, v->list.length);
    if (v->rows < 2 || v->columns > 1) {
        tell_fail(c, link->at, "expected a vector before the dot, but found %s.",
                  tell_type_name(v));
        return *v;
    }
    size_t length = strlen(link->name);
    for (int set = 0; set < TL_COUNT(sets) && length <= 4; set++) {
        value result = {v->kind, 0, 1};
        for (const char *letter; result.rows < length; result.rows++) {
            letter = memchr(sets[set], link->name[result.rows], v->rows);
            if (!letter)
                break;
            result.at[result.rows] = v->at[letter - sets[set]];
        }
        if (result.rows == length)
            return result;
    }
    tell_fail(c, link->at, "expected up to four of the letters %.*s after %s, but found %s.",
              v->rows, sets[v->is_colour], tell_type_name(v), tl_quote(link->name).text);
    return *v;
}
