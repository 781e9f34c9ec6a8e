/* Adds instructions to the program, with three classic techniques. Constant folding computes now
 * what depends on no input. Value numbering gives equal instructions the same register. Interval
 * arithmetic finds bounds on each register, which tell how far a loop must be unrolled. */
#include "formats/figure/compiler.h"

#include <stdlib.h>
#include <string.h>

static int *bucket_of(const compiler *c, opcode code, const int in[4]) {
    uint32_t hash = code;
    for (int k = 0; k < 4; k++) {
        hash = (hash ^ (uint32_t)in[k]) * 0x9E3779B1;
        hash ^= hash >> 15;
    }
    return &c->buckets[hash & (uint32_t)(c->bucket_count - 1)];
}

static void add_to_bucket(compiler *c, int r) {
    register_facts *facts = facts_of(c, r);
    int *bucket = bucket_of(c, facts->step.code, facts->step.in);
    facts->next = *bucket;
    *bucket = r;
}

/* Makes the hash table as large as the array of registers. The register number 0 ends a chain, so a
 * search never finds that register. */
static bool grow_buckets(compiler *c) {
    int *buckets = calloc((size_t)c->facts.capacity, sizeof *buckets);
    if (!buckets)
        return false;
    free(c->buckets);
    c->buckets = buckets;
    c->bucket_count = c->facts.capacity;
    for (int r = 1; r < c->facts.count - 1; r++)
        add_to_bucket(c, r);
    return true;
}

static int add_register(compiler *c, register_facts facts, double number) {
    if (c->facts.count == MAX_REGISTERS)
        tell_fail(c, c->statement,
                  "the figure has more than %d operations, which is the limit, when its loops and "
                  "functions are written out. " ADVICE_ON_LOOPS,
                  MAX_REGISTERS);
    double *place = tell_add(c, &c->figure->registers, sizeof *place);
    register_facts *added = tell_add(c, &c->facts, sizeof *added);
    if (!place || !added)
        return R_ZERO;
    int r = facts.step.out = c->facts.count - 1;
    *place = number;
    *added = facts;
    if (c->bucket_count < c->facts.capacity && !grow_buckets(c))
        tell_fail(c, c->statement, "out of memory.");
    else
        add_to_bucket(c, r);
    return r;
}

/* Returns the register of an equal instruction, or 0. */
static int find_register(compiler *c, opcode code, const int in[4]) {
    for (int r = *bucket_of(c, code, in); r && tell_spend(c, 1); r = facts_of(c, r)->next) {
        const instruction *step = &facts_of(c, r)->step;
        if (step->code == code && memcmp(step->in, in, sizeof step->in) == 0)
            return r;
    }
    return 0;
}

int tell_constant(compiler *c, double number) {
    if (c->has_failed || (number == 0 && !signbit(number)))
        return R_ZERO;
    register_facts facts = {{.code = OP_CONSTANT}, number, number};
    memcpy(facts.step.in, &number, sizeof number); /* Its bits take the place of operands. */
    int found = find_register(c, OP_CONSTANT, facts.step.in);
    return found ? found : add_register(c, facts, number);
}

int tell_new_register(compiler *c, opcode code, dependencies depends, double low, double high) {
    /* The register's own number serves as an operand, so that such registers hash differently. */
    return add_register(c, (register_facts){{depends, code, .in = {c->facts.count}}, low, high}, 0);
}

void tell_start_program(compiler *c) {
    add_register(c, (register_facts){{.code = OP_CONSTANT}}, 0);
    tell_constant(c, 1);
    tell_constant(c, NAN);
    tell_new_register(c, OP_INPUT, ON_TIME, -INFINITY, INFINITY);
    tell_new_register(c, OP_INPUT, ON_THEME, 0, 1);
}

static double compute(compiler *c, opcode code, const double operands[4]) {
    double result = NAN;
    tell_execute(c->figure, code, 1, &result,
                 (const double *[]){operands, operands + 1, operands + 2, operands + 3});
    return result;
}

/* Finds the bounds of a function that only rises or only falls in each operand. Its extremes are
 * among the four combinations of the operands' bounds. abs() is handled too, as its only other
 * extreme is 0. */
static void bound_by_corners(compiler *c, register_facts *facts, const register_facts *a,
                             const register_facts *b) {
    double low = INFINITY;
    double high = -INFINITY;
    for (int corner = 0; corner < 4; corner++) {
        double operands[4] = {corner & 1 ? a->high : a->low, corner & 2 ? b->high : b->low};
        double result = compute(c, facts->step.code, operands);
        if (isnan(result))
            return;
        low = fmin(low, result);
        high = fmax(high, result);
    }
    facts->low = facts->step.code == OP_ABS && a->low < 0 ? 0 : low;
    facts->high = high;
}

static void find_bounds(compiler *c, register_facts *facts) {
    opcode code = facts->step.code;
    const register_facts *a = facts_of(c, facts->step.in[0]);
    const register_facts *b = facts_of(c, facts->step.in[1]);
    const register_facts *third = facts_of(c, facts->step.in[2]);
    if (code == OP_SELECT) {
        facts->low = fmin(b->low, third->low);
        facts->high = fmax(b->high, third->high);
    } else if (code >= OP_LESS && code <= OP_COS) {
        facts->low = code >= OP_SIN ? -1 : 0;
        facts->high = 1;
    } else if (code == OP_MOD) {
        facts->low = fmin(b->low, 0);
        facts->high = fmax(b->high, 0);
    } else if (code == OP_DIVIDE ? b->low > 0 || b->high < 0
               : code == OP_POW  ? a->low >= 0
                                 : code <= OP_LOG10) {
        bound_by_corners(c, facts, a, b);
    }
}

/* Returns the register of the result if it needs no instruction, as in x × 1. Otherwise returns
 * −1. */
static int simplify(const compiler *c, opcode code, const int in[4]) {
    int a = in[0];
    int b = in[1];
    if (code == OP_SELECT && (b == in[2] || is_constant(c, a)))
        return a != R_ZERO ? b : in[2];
    if (code == OP_MULTIPLY && (a == R_ONE || b == R_ONE))
        return a == R_ONE ? b : a;
    if (c->drops_zeros && (a == R_ZERO || b == R_ZERO))
        return code == OP_MULTIPLY ? R_ZERO : code == OP_ADD ? a + b : -1;
    return -1;
}

int tell_emit4(compiler *c, opcode code, const int in[4]) {
    if (!tell_spend(c, 1))
        return R_ZERO;
    int known = simplify(c, code, in);
    if (known >= 0)
        return known;
    register_facts facts = {{.code = code}, -INFINITY, INFINITY};
    double operands[4];
    for (int k = 0; k < 4; k++) {
        facts.step.in[k] = in[k];
        facts.step.depends |= facts_of(c, in[k])->step.depends;
        operands[k] = number_in(c, in[k]);
    }
    if (!facts.step.depends) {
        tell_spend(c, tell_work_of(code) / 10);
        return tell_constant(c, compute(c, code, operands));
    }
    int found = find_register(c, code, in);
    if (found)
        return found;
    find_bounds(c, &facts);
    return add_register(c, facts, 0);
}

int tell_emit(compiler *c, opcode code, int a, int b) {
    return tell_emit4(c, code, (const int[4]){a, b});
}

int tell_choose(compiler *c, int condition, int if_true, int if_false) {
    return tell_emit4(c, OP_SELECT, (const int[4]){condition, if_true, if_false});
}

int tell_and(compiler *c, int a, int b) {
    return b == R_ONE ? a : tell_choose(c, a, b, R_ZERO);
}

int tell_not(compiler *c, int a) {
    return tell_emit(c, OP_SUBTRACT, R_ONE, a);
}
