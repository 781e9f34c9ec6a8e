/* Calls of functions: matches arguments to parameters, and inlines the function. Its formula is
 * compiled anew for each call, so one function works for numbers, vectors and matrices alike. */
// NOLINTBEGIN(misc-no-recursion): tell_enter() limits the depth.
#include "base/angle.h"
#include "base/suggest.h"
#include "formats/figure/compiler.h"

#include <string.h>

void tell_push(compiler *c, value v) {
    if (c->pending_count < MAX_PENDING)
        c->pending[c->pending_count++] = v;
    else
        tell_fail(c, c->statement,
                  "more than %d arguments are in use at once, which is the limit. Put them in a "
                  "list.",
                  MAX_PENDING);
}

const value *tell_push_arguments(compiler *c, const node *call) {
    const value *first = c->pending + c->pending_count;
    for (const node *n = call->children; n && !c->has_failed; n = n->next)
        tell_push(c, tell_compile(c, n));
    return first;
}

static span name_of(const node *call) {
    return call->kind == NODE_CALL ? (span){call->at.start, (int)strlen(call->name), call->at.line}
                                   : call->at;
}

node *tell_callee(compiler *c, const node *call) {
    node use = {NODE_NAME, call->at, .target = call->target};
    value named = tell_compile(c, &use);
    if (named.kind == FUNCTION)
        return named.function;
    /* An input named grid hides the command grid as a value, but grid(…) still calls it. A
     * private built-in cannot be reached in this way. */
    node *hidden = c->has_failed || *call->name == '_' ? NULL : tell_find_builtin(c, call->name);
    if (hidden && hidden->kind == NODE_FUNCTION)
        return hidden;
    tell_fail(c, name_of(call), "%s is %s, and not a function. To multiply, write * before the (.",
              tl_quote(call->name).text, tell_type_name(&named));
    return NULL;
}

/* ---- Matching arguments to parameters ---- */

/* The parameters of a file's own functions take any one value. */
static const parameter_rule *rule_of(const node *parameter) {
    static const parameter_rule unchecked = {TYPE_UNCHECKED};
    return parameter->rule ? parameter->rule : &unchecked;
}

static void append_usage(const node *function, tl_error *error) {
    tl_fail_more(error, " Write %.32s(", function->name);
    for (const node *p = function->children; p && !rule_of(p)->is_named; p = p->next)
        tl_fail_more(error, "%s%.32s%s", p->index ? ", " : "", p->name,
                     rule_of(p)->is_variadic ? "…" : "");
    tl_fail_more(error, ").");
}

static void fail_unknown_label(compiler *c, const node *function, const node *label) {
    tl_error *error = tell_fail(c, label->at, "%.32s has no argument %s.", function->name,
                                tl_quote(label->name).text);
    tl_suggestion suggestion = tl_suggestion_for(label->name);
    for (const node *p = function->children; p; p = p->next)
        tl_suggest(&suggestion, p->name);
    tl_fail_with_suggestion(error, &suggestion);
    for (const node *p = function->children; p && !tl_likely_name(&suggestion); p = p->next)
        tl_fail_more(error, "%s %.32s%s", p->index ? "" : " It has", p->name, p->next ? "," : ".");
}

static void bind_named(compiler *c, const node *function, const value *argument, value *bound) {
    const node *label = argument->source->label;
    if (!label) {
        span at = argument->source->at;
        tell_hint_decimal_comma(at, tell_fail(c, at,
                                              "expected a name and a colon, because the argument "
                                              "before this one has a name."));
        return;
    }
    const node *p = function->children;
    while (p && strcmp(p->name, label->name) != 0 && tell_spend(c, 1))
        p = p->next;
    if (c->has_failed)
        return;
    if (!p)
        fail_unknown_label(c, function, label);
    else if (bound[p->index].kind != NOTHING)
        tell_fail(c, label->at, "%s is given twice. Remove one.", tl_quote(label->name).text);
    else if (rule_of(p)->is_variadic)
        bound[p->index] =
            (value){LIST, .source = argument->source, .list = {argument, 1, 1, R_ONE}};
    else
        bound[p->index] = *argument;
}

/* Binds the arguments that have no name, and returns their number. */
static int bind_positional(compiler *c, const node *function, const value *given, int count,
                           const node *call, value *bound) {
    int positional = 0;
    while (positional < count && !(call->kind == NODE_CALL && given[positional].source->label))
        positional++;
    int used = 0;
    for (const node *p = function->children; p && !rule_of(p)->is_named && used < positional;
         p = p->next) {
        bound[p->index] = given[used];
        int taken = rule_of(p)->is_variadic ? positional - used : 1;
        if (rule_of(p)->is_variadic)
            bound[p->index] = (value){LIST, .source = given[used].source,
                                      .list = {given + used, taken, 1, tell_constant(c, taken)}};
        used += taken;
    }
    if (used < positional) {
        tl_error *error =
            tell_fail(c, given[used].source->at, "%.32s takes %d argument%s%s, but has %d.",
                      function->name, used, used == 1 ? "" : "s",
                      count > positional || function->command ? " without a name" : "", positional);
        append_usage(function, error);
        if (function->builtin)
            tell_hint_surplus_arguments(function->name, error);
        bool wants_point = used == 1 && (rule_of(function->children)->type == TYPE_POINT ||
                                         strcmp(function->name, "point") == 0);
        if (wants_point && is_number(given))
            tl_fail_more(error, " A point is one argument, as in vec2(1, 2).");
        else
            tell_hint_decimal_comma(call->at, error);
    }
    return positional;
}

/* Lists and functions are checked later, where their items and results are known. */
static void check_argument(compiler *c, const node *parameter, value *v) {
    const parameter_rule *rule = rule_of(parameter);
    if (rule->type == TYPE_UNCHECKED || rule->is_list || rule->is_variadic || rule->arity > 0)
        return;
    *v = tell_convert(c, v, rule->type, parameter, parameter->name);
}

value *tell_bind(compiler *c, const node *function, const value *given, int count,
                 const node *call) {
    value *bound = c->pending + c->pending_count;
    for (const node *p = function->children; p && tell_spend(c, 1); p = p->next)
        tell_push(c, (value){NOTHING});
    if (c->has_failed)
        return bound;
    for (int i = bind_positional(c, function, given, count, call, bound); i < count; i++)
        bind_named(c, function, &given[i], bound);

    for (const node *p = function->children; p && !c->has_failed; p = p->next) {
        value *v = &bound[p->index];
        if (v->kind == NOTHING && p->body)
            *v = tell_compile(c, p->body);
        if (v->kind != NOTHING)
            check_argument(c, p, v);
        else if (!rule_of(p)->is_optional)
            append_usage(function, tell_fail(c, name_of(call), "%.32s needs the argument %s.",
                                             function->name, tl_quote(p->name).text));
    }
    return bound;
}

/* ---- Inlining ---- */

static value inline_formula(compiler *c, node *function, const value *arguments) {
    int variant = function->builtin ? function->builtin->variant : 0;
    if (variant == SAME_SIZES && !tell_is_same_type(&arguments[0], &arguments[1]))
        tell_fail_in_builtin(c);
    if (variant == ANGLE_OF_VIEW && facts_of(c, arguments[0].at[0])->low > TL_PI)
        tell_fail(c, arguments[0].source->at,
                  "expected an angle of view below pi, because angles are in radians. For degrees, "
                  "write 60 * deg.");
    const value *outer_arguments = function->value;
    const node *input_owner = c->input_owner;
    bool drops_zeros = c->drops_zeros;
    function->value = arguments;
    c->input_owner = NULL;
    c->drops_zeros |= variant == DROPS_ZEROS;
    value result = tell_compile(c, function->body);
    function->value = outer_arguments;
    c->input_owner = input_owner;
    c->drops_zeros = drops_zeros;
    return result;
}

/* An error inside a built-in is reported at its call. An error inside one of the file's own
 * functions keeps its place, and its message gains the line of the call. */
static void blame_call(compiler *c, const node *function, const value *given, int count,
                       const node *call) {
    if (c->error_at.line == 0) {
        c->has_failed = false;
        tl_error *error = tell_fail(c, call->at, "%s cannot take ", function->name);
        for (int i = 0; i < count && i < 8; i++)
            tl_fail_more(error, "%s%s",
                         i == 0          ? ""
                         : i + 1 < count ? ", "
                                         : " and ",
                         tell_type_name(&given[i]));
        tl_fail_more(error, ".");
        append_usage(function, error);
        tell_hint_decimal_comma(call->at, error);
    } else if (!function->builtin && !c->has_named_caller && call->at.line != c->error_at.line &&
               c->error_at.start != c->statement.start) {
        c->has_named_caller = call->at.line > 0;
        if (c->has_named_caller)
            tl_fail_more(&c->error, " This is in the call on line %d.", call->at.line);
    }
}

/* A file may define a cross of its own for vec2. The built-in one is on line 0. */
static void check_cross(compiler *c, const node *function, const value *given, int count,
                        const node *call) {
    if (function->at.line == 0 && strcmp(function->name, "cross") == 0 && count == 2 &&
        given[0].rows == 2 && given[1].rows == 2 && call->at.line > 0)
        tell_fail(c, call->at,
                  "cross takes two vec3. For two vec2, write determinant(mat2(a, b)), which is the "
                  "z of their cross product.");
}

value tell_apply(compiler *c, node *function, const value *given, int count, const node *call) {
    value result = tell_scalar(NUMBERS, R_ZERO);
    if (function->command || (function->body && function->body->kind == NODE_BLOCK))
        tell_fail(c, name_of(call),
                  "%s is a command and has no value. Put it on a line of its own.",
                  tl_quote(function->name).text);
    check_cross(c, function, given, count, call);
    int base = c->pending_count;
    const value *arguments = tell_bind(c, function, given, count, call);
    if (!c->has_failed) {
        const builtin *entry = function->builtin;
        result = function->body ? inline_formula(c, function, arguments)
                                : entry->compile(c, arguments, entry->variant);
        if (c->has_failed)
            blame_call(c, function, given, count, call);
    }
    c->pending_count = base;
    return c->has_failed ? tell_scalar(NUMBERS, R_ZERO) : result;
}

value tell_use(compiler *c, const char *name, const value *given, int count) {
    node *function = tell_find_builtin(c, name);
    return function ? tell_apply(c, function, given, count, function) : given[0];
}
// NOLINTEND(misc-no-recursion)
