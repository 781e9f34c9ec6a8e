/* Compiles statements. The program has no jumps, so `if` and `for` only narrow the guard: the
 * register that says whether a call is active. A loop's body is compiled once for each round that
 * the loop can have. */
// NOLINTBEGIN(misc-no-recursion): tell_enter() limits the depth.
#include "formats/figure/compiler.h"

/* ---- Loops ---- */

typedef struct {
    value list; /* Its length counts the rounds. It has no items if the loop counts numbers. */
    int start, step;
} rounds;

static int compile_step(compiler *c, const node *formula) {
    int step = formula ? tell_compile_as(c, formula, TYPE_NUMBER, "the step") : R_ONE;
    if (formula && step == R_ZERO)
        tell_fail(c, formula->at, "expected a step other than 0.");
    return step;
}

/* Returns how many rounds to compile. The register `count` holds their number in a frame. */
static int most_rounds(compiler *c, const node *loop, int count) {
    register_facts facts = *facts_of(c, count);
    bool is_open = facts.high == INFINITY && !is_constant(c, count);
    if (is_open && !(facts.step.depends & ON_SAMPLE)) {
        int is_exceeded = tell_emit(c, OP_LESS, tell_constant(c, OPEN_LOOP_LIMIT), count);
        loop_check check = {tell_and(c, c->guard, is_exceeded), loop->at.line};
        loop_check *added = tell_add(c, &c->figure->checks, sizeof *added);
        if (added)
            *added = check;
        return OPEN_LOOP_LIMIT;
    }
    if (facts.high > MAX_REPEATS)
        tell_fail(c, loop->children->next->at,
                  "this loop can run more than %d times, which is the limit. Give it a lower end, "
                  "as in min(n, 100), or its slider a lower max.",
                  MAX_REPEATS);
    return facts.high > 0 && !c->has_failed ? (int)facts.high : 0;
}

/* If a register is another plus or minus a constant, returns the other and sets `offset`. */
static int base_of(const compiler *c, int r, double *offset) {
    const instruction *step = &facts_of(c, r)->step;
    if ((step->code != OP_ADD && step->code != OP_SUBTRACT) || !is_constant(c, step->in[1]))
        return r;
    *offset = number_in(c, step->in[1]) * (step->code == OP_ADD ? 1 : -1);
    return step->in[0];
}

/* Returns the register of end − start. In a loop from n − 2 to n + 2 this is the constant 4, which
 * interval arithmetic on the two ends would not find. */
static int difference(compiler *c, int start, int end) {
    double offsets[2] = {0, 0};
    return base_of(c, start, &offsets[0]) == base_of(c, end, &offsets[1])
               ? tell_constant(c, offsets[1] - offsets[0])
               : tell_emit(c, OP_SUBTRACT, end, start);
}

static rounds compile_rounds(compiler *c, const node *loop) {
    const node *from = loop->children;
    if (!from->next) {
        value list = tell_compile(c, from);
        return (rounds){tell_convert(c, &list, TYPE_LIST, NULL, "for … in")};
    }
    int start = tell_compile_as(c, from, TYPE_NUMBER, "the start");
    int end = tell_compile_as(c, from->next, TYPE_NUMBER, "the end");
    int step = compile_step(c, from->next->next);
    /* The number of rounds is floor((end − start) / step) + 1. The extra 1e-9 includes an end that
     * rounding just misses, as with 0.3 in steps of 0.1. */
    int count = tell_emit(c, OP_DIVIDE, difference(c, start, end), step);
    count = tell_emit(c, OP_FLOOR, tell_emit(c, OP_ADD, count, tell_constant(c, 1 + 1e-9)), R_ZERO);
    int capacity = most_rounds(c, loop, count);
    count = tell_emit(c, OP_MAX, tell_emit(c, OP_MIN, count, tell_constant(c, capacity)), R_ZERO);
    return (rounds){{LIST, .list = {NULL, capacity, 1, count}}, start, step};
}

static value variable_in_round(compiler *c, const rounds *loop, int round) {
    if (loop->list.list.items && round < loop->list.list.capacity)
        return loop->list.list.items[round];
    int offset = tell_emit(c, OP_MULTIPLY, tell_constant(c, round), loop->step);
    return tell_scalar(NUMBERS, tell_emit(c, OP_ADD, loop->start, offset));
}

/* Compiles a loop of statements, or a loop that makes a list. A loop that never runs is compiled
 * once all the same, to check its types. */
value tell_repeat(compiler *c, const node *loop) {
    rounds all = compile_rounds(c, loop);
    if (c->has_failed)
        return all.list;
    bool makes_list = loop->body->kind != NODE_BLOCK;
    int count = all.list.list.capacity + (all.list.list.capacity == 0 && !all.list.list.items);
    value *items = makes_list ? tell_allocate(c, (size_t)count * sizeof *items) : NULL;

    const value *outer_variable = loop->value;
    const node *input_owner = c->input_owner;
    int guard = c->guard;
    value variable;
    ((node *)loop)->value = &variable;
    c->input_owner = NULL;
    c->repeat_depth++;
    for (int round = 0; round < count && !c->has_failed; round++) {
        variable = variable_in_round(c, &all, round);
        if (items) {
            items[round] = tell_compile(c, loop->body);
        } else {
            c->guard = tell_and(c, guard, tell_has_item(c, &all.list, round));
            tell_compile_statement(c, loop->body);
        }
    }
    c->repeat_depth--;
    c->guard = guard;
    c->input_owner = input_owner;
    ((node *)loop)->value = outer_variable;
    return tell_new_list(c, items, count, all.list.list.length);
}

/* ---- Other statements ---- */

static void compile_if(compiler *c, const node *statement) {
    int condition = tell_compile_as(c, statement->children, TYPE_BOOL, "the condition");
    const node *block = statement->children->next;
    int guard = c->guard;
    c->guard = tell_and(c, guard, condition);
    tell_compile_statement(c, block);
    if (block->next) {
        c->guard = tell_and(c, guard, tell_not(c, condition));
        tell_compile_statement(c, block->next);
    }
    c->guard = guard;
}

static void compile_definition(compiler *c, node *definition) {
    /* In a loop, each round uses the memory of the round before. */
    value *v = definition->value ? (value *)definition->value : tell_allocate(c, sizeof *v);
    c->input_owner = c->repeat_depth == 0 ? definition : NULL;
    if (v)
        *v = tell_compile(c, definition->body);
    c->input_owner = NULL;
    definition->value = v;
}

static void check_place(compiler *c, node *function, const node *call) {
    unsigned flags = function->command ? function->command->flags : 0;
    span name = call->at;
    if (!function->command && !(function->body && function->body->kind == NODE_BLOCK))
        tell_fail(c, name, "this value is not used. Give it a name, as in a = %.32s(…).",
                  function->name);
    if (!call->body != !(flags & TL_TAKES_BLOCK))
        tell_fail(c, call->body ? call->body->at : name, "%.32s %s block in { }.", function->name,
                  call->body ? "takes no" : "needs a");
    if (flags & TL_ONCE) {
        if (c->block_depth > 1)
            tell_fail(c, name, "%s applies to the whole figure. Move it out of the { }.",
                      function->name);
        if (function->index > 0)
            tell_fail(c, name, "%s is already given on line %d. Remove one.", function->name,
                      function->index);
        function->index = call->at.line;
    }
}

/* ---- Functions whose body is a block ----
 *
 * Such a function may be called during a call of itself without any recursion: twice(b) calls b,
 * which may call twice(a). The outer call's definitions are then kept on the stack meanwhile. */

/* Pushes the values of the definitions in a statement. If `saved` is not NULL, it restores them
 * from there instead, and advances the pointer. */
static void keep_definitions(compiler *c, const node *statement, const value **saved) {
    if (!statement || !tell_spend(c, 1))
        return;
    value *v = (value *)statement->value;
    if (statement->kind == NODE_DEFINITION && !saved) {
        tell_push(c, v ? *v : (value){NOTHING});
    } else if (statement->kind == NODE_DEFINITION) {
        if (v)
            *v = **saved;
        ++*saved;
    } else if (statement->kind == NODE_FUNCTION) {
        /* It would see the inner call's values, even if the outer call had passed it on. */
        tell_fail(c, statement->at,
                  "%.32s is defined in a function that is called again before it has ended. Move "
                  "this definition out of the { }.",
                  statement->name);
    } else if (statement->kind == NODE_BLOCK || statement->kind == NODE_IF) {
        for (const node *n = statement->children; n; n = n->next)
            keep_definitions(c, n, saved);
    } else if (statement->kind == NODE_LOOP || statement->kind == NODE_CALL) {
        keep_definitions(c, statement->body, saved);
    }
}

/* Whether two calls pass the same functions, so that the inner one would repeat for ever. */
static bool pass_same_functions(const node *function, const value *a, const value *b) {
    for (const node *p = function->children; p; p = p->next, a++, b++)
        if (a->kind != b->kind || (a->kind == FUNCTION && a->function != b->function))
            return false;
    return true;
}

static void inline_block(compiler *c, node *function, const value *arguments, const node *call) {
    const value *outer_arguments = function->value;
    const value *saved = c->pending + c->pending_count;
    if (outer_arguments && pass_same_functions(function, outer_arguments, arguments))
        tell_fail(c, call->at, "%.32s calls itself, but nothing can be recursive.", function->name);
    if (outer_arguments)
        keep_definitions(c, function->body, NULL);
    function->value = arguments;
    c->repeat_depth++;
    tell_compile_statement(c, function->body);
    c->repeat_depth--;
    function->value = outer_arguments;
    if (outer_arguments)
        keep_definitions(c, function->body, &saved);
}

/* ---- Calls and blocks ---- */

/* Compiles a call of a command, or of a function of the file whose body is a block. */
static void compile_command(compiler *c, const node *call) {
    node *function = tell_callee(c, call);
    if (!function)
        return;
    check_place(c, function, call);
    int base = c->pending_count;
    const value *given = tell_push_arguments(c, call);
    const value *arguments = tell_bind(c, function, given, c->pending_count - base, call);
    int parent = c->parent;
    if (function->command) {
        c->parent = tell_add_call(c, function, arguments, call);
        c->pending_count = base;
        if (call->body)
            tell_compile_statement(c, call->body);
    } else if (!c->has_failed) {
        inline_block(c, function, arguments, call);
    }
    c->parent = parent;
    c->pending_count = base;
}

static void compile_block(compiler *c, const node *block) {
    if (c->block_depth++ > TL_MAX_FIGURE_BLOCKS)
        tell_fail(c, block->at, "blocks nest more than %d deep, which is the limit.",
                  TL_MAX_FIGURE_BLOCKS);
    span outer = c->statement;
    for (const node *n = block->children; n && !c->has_failed; n = n->next) {
        c->statement = n->at;
        tell_compile_statement(c, n);
    }
    c->statement = outer;
    c->block_depth--;
}

void tell_compile_statement(compiler *c, const node *statement) {
    if (tell_enter(c)) {
        switch (statement->kind) {
        case NODE_BLOCK:
            compile_block(c, statement);
            break;
        case NODE_DEFINITION:
            compile_definition(c, (node *)statement);
            break;
        case NODE_CALL:
            compile_command(c, statement);
            break;
        case NODE_IF:
            compile_if(c, statement);
            break;
        case NODE_LOOP:
            tell_repeat(c, statement);
            break;
        default: /* A function is compiled where it is called. */
            break;
        }
    }
    c->depth--;
}
// NOLINTEND(misc-no-recursion)
