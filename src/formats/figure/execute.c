/* The arithmetic of a figure's instructions. The same loops serve one number and a block of
 * samples, so a marker lies exactly on its curve. The C compiler turns them into SIMD. */
#include "base/phasor.h"
#include "formats/figure/program.h"
#include "formats/figure/sky.h"
#include "sim/kepler.h"

/* Up to this angle, in radians, quick_sine() is accurate to about the last digit of a double. */
#define MAX_QUICK_ANGLE 1e6

/* Returns sin(x + quarters × π/2), with no branches or calls. The polynomials are the minimax fits
 * of fdlibm, for angles within ±π/4. */
static inline double quick_sine(double x, double quarters) {
    /* r = x − n × π/2 is the angle within ±π/4. π/2 is split into three parts, so that the
     * subtraction loses almost no digits (Cody–Waite reduction). */
    double n = nearest_whole(x * (2 / TL_PI));
    double r = x - n * 1.57079632673412561417 - n * 6.07710050630396597660e-11 -
               n * 2.02226624879595063154e-21;
    double z = r * r;
    double z2 = z * z;
    double s = 8.33333333332248946124e-3 +
               z * (-1.98412698298579493134e-4 + z * 2.75573137070700676789e-6) +
               z * z2 * (-2.50507602534068634195e-8 + z * 1.58969099521155010221e-10);
    double c = 4.16666666666666019037e-2 +
               z * (-1.38888888888741095749e-3 + z * 2.48015872894767294178e-5) +
               z * z2 *
                   (-2.75573143513906633035e-7 +
                    z * (2.08757232129817482790e-9 - z * 1.13596475577881948265e-11));
    double sine = r + z * r * (-1.66666666666666324348e-1 + z * s);
    double cosine = 1 - (0.5 * z - z2 * c);

    /* An odd number of quarter turns swaps sine and cosine, and an odd number of half turns changes
     * the sign. */
    quarters += n;
    double halves = nearest_whole(0.5 * quarters - 0.25);
    double result = quarters == 2 * halves ? sine : cosine;
    return halves == 2 * nearest_whole(0.5 * halves) ? result : -result;
}

/* Rounding can put the formula's result outside the range from 0 to b, and far outside it if a is
 * huge. The result is then 0, because the compiler relies on that range. */
static inline double modulo(double a, double b) {
    double rest = a - b * floor(a / b);
    return rest * b < 0 || fabs(rest) > fabs(b) ? 0 : rest;
}

static bool is_natural(double n) {
    return n >= 0 && n == floor(n);
}

/* The loops in factorial() and binomial() stop when the product overflows. That takes at most about
 * 500 rounds, however large n is. */
static double factorial(double n) {
    double product = 1;
    for (int i = 2; i <= n && isfinite(product); i++)
        product *= i;
    return is_natural(n) ? product : NAN;
}

static double binomial(double n, double k) {
    if (!is_natural(n) || !is_natural(fabs(k)))
        return NAN;
    double product = k >= 0 && k <= n;
    for (int i = 1; i <= k && i <= n - k && isfinite(product); i++)
        product = product * (n + 1 - i) / i;
    return product;
}

static double call_library(opcode code, double a, double b) {
    static double (*const functions[])(double) = {round, rint,  exp,   log,   log2,     log10,
                                                  tan,   asin,  acos,  NULL,  sinh,     cosh,
                                                  tanh,  asinh, acosh, atanh, factorial};
    switch (code) {
    case OP_POW:
        return isnan(a) || isnan(b) ? NAN : pow(a, b);
    case OP_ATAN:
        return atan2(a, b);
    case OP_BINOMIAL:
        return binomial(a, b);
    case OP_KEPLER:
        return b >= 0 && b < 1 ? tl_eccentric_anomaly(a, b) : NAN;
    default:
        return functions[code - OP_ROUND](a);
    }
}

static const double *ask_sky(tl_figure *figure, int lane, const double *in[4]) {
    sky_memo *memo = &figure->memos[lane];
    bool is_same = true;
    for (int i = 0; i < 4; i++) {
        is_same &= memo->question[i] == in[i][lane];
        memo->question[i] = in[i][lane];
    }
    if (!is_same) {
        int question = (int)in[0][lane];
        tl_vec3 answer = {NAN, NAN, NAN};
        if (figure->ephemeris)
            answer = figure->ephemeris(question / TL_QUESTION_FACTOR, question % TL_QUESTION_FACTOR,
                                       in[1][lane], in[2][lane], in[3][lane]);
        memo->answer[0] = answer.x;
        memo->answer[1] = answer.y;
        memo->answer[2] = answer.z;
    }
    return memo->answer;
}

#define FOR_EACH(formula)                                                                          \
    for (int i = 0; i < count; i++) {                                                              \
        double a = as[i], b = bs[i], c = cs[i];                                                    \
        (void)a, (void)b, (void)c;                                                                 \
        out[i] = (formula);                                                                        \
    }

static void sines(double quarters, int count, double *restrict out, const double *angles) {
    for (int i = 0; i < count; i++)
        out[i] = quick_sine(angles[i], quarters);
    /* Large angles need the C library. The search for the first one usually skips the last loop,
     * which the C compiler may vectorise in a way that calls the library for every angle. */
    int first_large = 0;
    while (first_large < count && !(fabs(angles[first_large]) > MAX_QUICK_ANGLE))
        first_large++;
    for (int i = first_large; i < count; i++)
        if (fabs(angles[i]) > MAX_QUICK_ANGLE)
            out[i] = quarters == 1 ? cos(angles[i]) : sin(angles[i]);
}

/* clang-format off */
void tell_execute(tl_figure *figure, opcode code, int count, double *restrict out,
                  const double *in[4]) {
    const double *as = in[0], *bs = in[1], *cs = in[2];
    switch (code) {
    case OP_ADD:           FOR_EACH(a + b) break;
    case OP_SUBTRACT:      FOR_EACH(a - b) break;
    case OP_MULTIPLY:      FOR_EACH(a * b) break;
    case OP_DIVIDE:        FOR_EACH(a / b) break;
    case OP_MIN:           FOR_EACH(a < b || a != a ? a : b) break; /* keeps a NaN */
    case OP_MAX:           FOR_EACH(a > b || a != a ? a : b) break;
    case OP_SQRT:          FOR_EACH(sqrt(a)) break;
    case OP_ABS:           FOR_EACH(fabs(a)) break;
    case OP_FLOOR:         FOR_EACH(floor(a)) break;
    case OP_MOD:           FOR_EACH(modulo(a, b)) break;
    case OP_LESS:          FOR_EACH(a < b ? 1.0 : 0.0) break;
    case OP_LESS_OR_EQUAL: FOR_EACH(a <= b ? 1.0 : 0.0) break;
    case OP_EQUAL:         FOR_EACH(a == b ? 1.0 : 0.0) break;
    case OP_SELECT:        FOR_EACH(a != 0 ? b : c) break;
    case OP_SIN:
    case OP_COS:           sines(code == OP_COS, count, out, as); break;
    case OP_SKY_X:
    case OP_SKY_Y:
    case OP_SKY_Z:         FOR_EACH(ask_sky(figure, i, in)[code - OP_SKY_X]) break;
    default:               FOR_EACH(call_library(code, a, b))
    }
}
/* clang-format on */

int tell_work_of(opcode code) {
    return code >= OP_SKY_X       ? 3000
           : code >= OP_FACTORIAL ? 300
           : code >= OP_POW       ? 30
           : code >= OP_SIN       ? 8
                                  : 1;
}

int tell_operand_count(opcode code) {
    bool is_unary = (code >= OP_SQRT && code <= OP_FLOOR) || code == OP_SIN || code == OP_COS;
    return code >= OP_SKY_X ? 4 : code == OP_SELECT ? 3 : is_unary ? 1 : 2;
}

/* ---- Sampling a function ---- */

static double *slot_of(const tl_figure *figure, int slot) {
    return figure->slots + (ptrdiff_t)slot * BLOCK;
}

/* Returns the block of numbers for an operand. A register is repeated in the slot `spare`. */
static const double *block_of(const tl_figure *figure, int operand, int spare, int count) {
    if (operand >= 0)
        return slot_of(figure, operand);
    double number = ((const double *)figure->registers.items)[~operand];
    double *block = slot_of(figure, spare);
    for (int i = 0; i < count; i++)
        block[i] = number;
    return block;
}

static void evaluate_block(const tl_figure_function *function, int count, double *out) {
    tl_figure *figure = function->figure;
    for (int i = 0; i < function->code_count; i++) {
        const instruction *step = &function->code[i];
        const double *in[4];
        for (int k = 0; k < 4; k++)
            in[k] = block_of(figure, step->in[k], FIRST_OPERAND_SLOT + k, count);
        tell_execute(figure, step->code, count, slot_of(figure, step->out), in);
    }
    int size = function->size;
    for (int k = 0; k < size; k++) {
        const double *result = block_of(figure, function->results[k], FIRST_OPERAND_SLOT, count);
        for (int i = 0; i < count; i++)
            out[i * size + k] = result[i];
    }
}

void tl_sample(tl_figure_function *function, double from, double to, int steps, double v,
               double *out) {
    double *us = slot_of(function->figure, SLOT_U);
    double *vs = slot_of(function->figure, SLOT_V);
    double divisor = steps ? steps : 1;
    for (int i = 0; i < BLOCK; i++)
        vs[i] = v;
    for (int first = 0; first <= steps; first += BLOCK) {
        int count = tl_min(BLOCK, steps + 1 - first);
        for (int i = 0; i < count; i++) {
            double share = (first + i) / divisor;
            us[i] = from * (1 - share) + to * share;
        }
        evaluate_block(function, count, out + (ptrdiff_t)first * function->size);
    }
}
