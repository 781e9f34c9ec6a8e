/* Compiles a formula: walks its tree, and returns the registers that will hold its value. */
// NOLINTBEGIN(misc-no-recursion): tell_enter() limits the depth.
#include "formats/figure/compiler.h"

#include <string.h>

bool tell_enter(compiler *c) {
    if (++c->depth > MAX_DEPTH)
        tell_fail(c, c->statement,
                  "functions and formulas nest more than %d deep here, which is the limit. A "
                  "function cannot be recursive.",
                  MAX_DEPTH);
    return tell_spend(c, 1);
}

/* Stores a value in a node, so that the node is compiled only once. */
static value remember(compiler *c, const node *n, value v) {
    value *kept = tell_allocate(c, sizeof *kept);
    if (kept)
        *kept = v;
    ((node *)n)->value = kept;
    return v;
}

static value compile_name(compiler *c, const node *use) {
    node *target = use->target;
    if (target->kind == NODE_PARAMETER)
        return target->target->value[target->index];
    if (target->kind == NODE_FUNCTION)
        return (value){FUNCTION, .function = target};
    if (target->value)
        return *target->value;
    /* Only a built-in constant has no value yet. */
    const builtin *entry = target->builtin;
    return remember(c, target,
                    entry->compile ? entry->compile(c, NULL, entry->variant)
                                   : tell_compile(c, target->body));
}

static value compile_call(compiler *c, const node *call) {
    node *function = tell_callee(c, call);
    if (!function)
        return tell_scalar(NUMBERS, R_ZERO);
    const value *given = tell_push_arguments(c, call);
    int base = (int)(given - c->pending);
    value result = tell_apply(c, function, given, c->pending_count - base, call);
    c->pending_count = base;
    return result;
}

static value compile_list(compiler *c, const node *list) {
    int count = 0;
    for (const node *n = list->children; n; n = n->next)
        count++;
    value *items = tell_allocate(c, (size_t)count * sizeof *items);
    value *item = items;
    for (const node *n = list->children; n && !c->has_failed; n = n->next, item++) {
        *item = tell_compile(c, n);
        if (!tell_is_same_type(item, items))
            tell_fail(c, n->at, "expected %s like the list's first item, but found %s%s.",
                      tell_type_name(items), tell_type_name(item),
                      item->kind == items->kind && item->kind == LIST ? " of another type" : "");
    }
    return tell_new_list(c, items, count, tell_constant(c, count));
}

static value compile_unary(compiler *c, const node *formula) {
    if (formula->symbol == '!')
        return tell_scalar(BOOLS,
                           tell_not(c, tell_compile_as(c, formula->children, TYPE_BOOL, "!")));
    value operand = tell_compile(c, formula->children);
    if (operand.kind != NUMBERS)
        tell_fail(c, formula->children->at,
                  "expected a number, vector or matrix after the sign, but found %s.",
                  tell_type_name(&operand));
    value sign = tell_scalar(NUMBERS, tell_constant(c, formula->symbol == '-' ? -1 : 1));
    return tell_map(c, OP_MULTIPLY, &operand, &sign);
}

/* Both results are always computed. Formulas have no side effects, so this is safe, and the program
 * needs no jump. */
static value compile_conditional(compiler *c, const node *formula) {
    int condition = tell_compile_as(c, formula->children, TYPE_BOOL, "the condition");
    value a = tell_compile(c, formula->children->next);
    value b = tell_compile(c, formula->children->next->next);
    if (!tell_is_same_type(&a, &b))
        tell_fail(c, b.source->at, "expected %s as before the colon, but found %s.",
                  tell_type_name(&a), tell_type_name(&b));
    return condition == R_ONE ? a : condition == R_ZERO ? b : tell_select(c, condition, &a, &b);
}

static value compile_chain(compiler *c, const node *chain) {
    value result = tell_compile(c, chain->children);
    for (const node *link = chain->children->next; link && tell_spend(c, 1); link = link->next) {
        if (link->kind == NODE_BINARY) {
            value right = tell_compile(c, link->children);
            result = tell_operate(c, link->symbol, link->at, &result, &right);
        } else {
            result = (link->kind == NODE_INDEX ? tell_index : tell_swizzle)(c, &result, link);
        }
        result.source = chain;
    }
    return result;
}

static value compile_text(compiler *c, const node *text) {
    value v = text->value ? *text->value
                          : remember(c, text, tell_scalar(TEXT, tell_literal(c, text->name)));
    v.text.line = text->at.line;
    return v;
}

static value compile_number(compiler *c, const node *number) {
    return tell_scalar(NUMBERS, tell_constant(c, number->number));
}

value tell_compile(compiler *c, const node *formula) {
    static value (*const compilers[])(compiler *, const node *) = {
        [NODE_NUMBER] = compile_number,  [NODE_TEXT] = compile_text,
        [NODE_TEMPLATE] = tell_template, [NODE_NAME] = compile_name,
        [NODE_CALL] = compile_call,      [NODE_LIST] = compile_list,
        [NODE_UNARY] = compile_unary,    [NODE_CONDITIONAL] = compile_conditional,
        [NODE_CHAIN] = compile_chain,    [NODE_LOOP] = tell_repeat,
    };
    value result = {NOTHING};
    if (tell_enter(c))
        result = compilers[formula->kind](c, formula);
    c->depth--;
    if (c->has_failed)
        result = tell_scalar(NUMBERS, R_ZERO);
    result.source = formula;
    return result;
}
// NOLINTEND(misc-no-recursion)
