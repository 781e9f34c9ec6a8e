/* Compiles a function that a command samples, such as that of a curve or a surface.
 *
 * The function is applied to new registers that stand for its arguments. The instructions that
 * depend on those become the function's own code. All the others stay in the main program, which
 * computes them once for a frame and not once for each sample. */
#include "formats/figure/compiler.h"

#include <stdlib.h>

static bool takes(const node *function, int arity) {
    int count = 0;
    int required = 0;
    for (const node *p = function->children; p; p = p->next, count++)
        required += !p->body && !(p->rule && p->rule->is_optional);
    return required <= arity && arity <= count;
}

value tell_sample_once(compiler *c, const value *function, const node *parameter,
                       const value *numbers) {
    const parameter_rule *rule = parameter->rule;
    if (function->kind != FUNCTION || !takes(function->function, rule->arity)) {
        tell_fail(c, function->source->at,
                  "expected the name of a function of %s, but found %s. Define one, as in %s = …, "
                  "and write only f here.",
                  rule->arity == 1 ? "one number" : "two numbers",
                  function->kind == FUNCTION ? "one with other parameters"
                                             : tell_type_name(function),
                  rule->arity == 1 ? "f(x)" : "f(u, v)");
        return *function;
    }
    node call = {NODE_NAME, function->source->at};
    value given[2] = {numbers[0], numbers[rule->arity - 1]};
    given[0].source = given[1].source = function->source;
    value result = tell_apply(c, function->function, given, rule->arity, &call);
    if (rule->type == TYPE_POINT && is_number(&result)) /* the graph of y = f(x) or y = f(x, z) */
        result = (value){NUMBERS, (uint8_t)(1 + rule->arity), 1,
                         .at = {given[0].at[0], result.at[0], given[1].at[0]}};
    result.source = function->source;
    return tell_convert(c, &result, rule->type, parameter, "the function's result");
}

/* ---- Register allocation ----
 *
 * A block of numbers for every instruction would not fit in the processor's cache, so slots are
 * reused. The code is read backwards: a register takes a slot at its last use, and gives it back at
 * the instruction that computes it. Its `mark` is its slot plus 1, or 0 while it has no slot. */

typedef struct {
    int count;
    array free; /* of int */
} slot_pool;

static int operand_for(compiler *c, slot_pool *slots, int r) {
    register_facts *facts = facts_of(c, r);
    if (!(facts->step.depends & ON_SAMPLE)) {
        int *source = is_constant(c, r) ? NULL : tell_add(c, &c->sources, sizeof *source);
        if (source)
            *source = r;
        return ~r;
    }
    if (!facts->mark)
        facts->mark = 1 + (slots->free.count > 0 ? ((int *)slots->free.items)[--slots->free.count]
                                                 : slots->count++);
    if (slots->count > MAX_SLOTS)
        tell_fail(c, c->statement,
                  "this function needs more than %d values at once, which is the limit. Use "
                  "shorter lists in it.",
                  MAX_SLOTS);
    return facts->mark - 1;
}

static void allocate_slots(compiler *c, tl_figure_function *function, const value *result,
                           int first) {
    slot_pool slots = {FIRST_FREE_SLOT};
    facts_of(c, first + SLOT_U)->mark = SLOT_U + 1;
    facts_of(c, first + SLOT_V)->mark = SLOT_V + 1;
    for (int k = 0; k < function->size; k++)
        function->results[k] = operand_for(c, &slots, result->at[k]);
    for (int r = c->facts.count - 1; r > first + SLOT_V && !c->has_failed; r--) {
        const register_facts *facts = facts_of(c, r);
        if (!facts->mark)
            continue;
        instruction *step = --function->code;
        *step = (instruction){.code = facts->step.code, .out = facts->mark - 1};
        for (int k = 0; k < tell_operand_count(step->code); k++)
            step->in[k] = operand_for(c, &slots, facts->step.in[k]);
        int *freed = tell_add(c, &slots.free, sizeof *freed);
        if (freed)
            *freed = step->out;
        function->code_count++;
        function->work += tell_work_of(step->code);
    }
    free(slots.free.items);
    c->slot_count = slots.count > c->slot_count ? slots.count : c->slot_count;
}

void tell_compile_sampled(compiler *c, const value *function, const node *parameter,
                          tl_argument *argument) {
    int first = c->facts.count;
    value numbers[2];
    for (int i = 0; i < 2; i++)
        numbers[i] =
            tell_scalar(NUMBERS, tell_new_register(c, OP_INPUT, ON_SAMPLE, -INFINITY, INFINITY));
    value result = tell_sample_once(c, function, parameter, numbers);

    int most = c->facts.count - first;
    instruction *code = tell_keep(c, (size_t)most * sizeof *code);
    tl_figure_function *compiled = tell_keep(c, sizeof *compiled);
    if (!code || !compiled)
        return;
    *compiled = (tl_figure_function){c->figure, code + most, .size = size_of(&result), .work = 8};
    allocate_slots(c, compiled, &result, first);
    argument->function = compiled;
    argument->is_graph =
        result.at[0] == numbers[0].at[0] &&
        (parameter->rule->arity == 1 ? result.written_rows == 2 : result.at[2] == numbers[1].at[0]);
    argument->rows = result.written_rows;
    argument->columns = result.columns;
    argument->size = compiled->size;
    argument->capacity = 1;
}
