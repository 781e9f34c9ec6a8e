/* The built-in constants and functions of numbers, vectors and lists. Where GLSL has a function,
 * its formula here is the one in the GLSL ES 3.00 specification, chapter 8. */
#include "base/scan.h"
#include "formats/figure/builtins.h"
#include "formats/time_text.h"

#include <string.h>

static value time_now(compiler *c, const value *arguments, int r) {
    (void)c, (void)arguments;
    return tell_scalar(NUMBERS, r);
}

static value unary(compiler *c, const value *x, int code) {
    value unused = tell_scalar(NUMBERS, R_ZERO);
    return tell_map(c, (opcode)code, x, &unused);
}

static value binary(compiler *c, const value *arguments, int code) {
    return tell_map(c, (opcode)code, &arguments[0], &arguments[1]);
}

/* Makes a vector from the components of all arguments, or repeats a single number. As in GLSL, a
 * single longer vector is cut short. */
static value vector(compiler *c, const value *parts, int rows) {
    value result = tell_shaped(rows, 1);
    int count = tell_gather(c, parts, result.at);
    for (int i = 1; i < rows && count == 1; i++)
        result.at[i] = result.at[0];
    if (count != rows && count != 1 && (count < rows || parts->list.capacity > 1))
        tell_fail_size(c, parts, rows, count);
    return result;
}

static value to_number(compiler *c, const value *x, int variant) {
    (void)c, (void)variant;
    value result = *x;
    result.kind = NUMBERS;
    return result;
}

static value sum_of_components(compiler *c, const value *v, int variant) {
    (void)variant;
    int sum = v->at[0];
    for (int i = 1; i < v->rows; i++)
        sum = tell_emit(c, OP_ADD, sum, v->at[i]);
    return tell_scalar(NUMBERS, sum);
}

static value length(compiler *c, const value *v, int variant) {
    (void)variant;
    return v->kind == LIST ? tell_scalar(NUMBERS, v->list.length) : tell_use(c, "_length", v, 1);
}

/* With a bool for `a`, mix() picks one side. */
static value mix(compiler *c, const value *arguments, int variant) {
    (void)variant;
    const value *a = &arguments[2];
    if (a->kind != BOOLS)
        return tell_use(c, "_mix", arguments, 3);
    value result = arguments[0];
    if (!tell_is_same_type(&result, &arguments[1]) || (a->rows > 1 && a->rows != size_of(&result)))
        tell_fail_in_builtin(c);
    for (int i = 0; i < size_of(&result) && !c->has_failed; i++)
        result.at[i] = tell_choose(c, a->at[a->rows > 1 ? i : 0], arguments[1].at[i], result.at[i]);
    return result;
}

/* Joins a list's items by + or *. The sum of no items is 0, and their product is 1. */
static value fold(compiler *c, const value *list, int symbol) {
    value result = tell_scalar(NUMBERS, symbol == '+' ? R_ZERO : R_ONE);
    if (list->list.capacity == 0)
        return result;
    const value *items = list->list.items;
    if (items->kind != NUMBERS)
        tell_fail_in_builtin(c);
    result = *items;
    for (int i = 0; i < size_of(&result); i++) {
        bool is_one = symbol == '*' && (items->columns == 1 || i % (items->rows + 1) == 0);
        result.at[i] = is_one ? R_ONE : R_ZERO;
    }
    for (int i = 0; i < list->list.capacity && !c->has_failed; i++) {
        value joined = tell_operate(c, symbol, (span){""}, &result, &items[i]);
        result = tell_select(c, tell_has_item(c, list, i), &joined, &result);
    }
    return result;
}

static value date(compiler *c, const value *text, int variant) {
    (void)variant;
    double unix_seconds = 0;
    tl_error error;
    char tidy[64];
    const char *written = tell_text_of(c, text, "-");
    if (tell_spend(c, 20 + (int)strlen(written)) &&
        !(tl_tidy(written, tidy, sizeof tidy) && tl_read_time(tidy, &unix_seconds, &error)))
        tell_fail(c, text->source->at,
                  "expected a date from 1600 to 2400 with the year first, as in \"2027-08-02\" or "
                  "\"2027-08-02 10:07\".");
    return tell_scalar(NUMBERS, tell_constant(c, unix_seconds));
}

#define EACH(name, code, text, example) IN_C(name, "x: numbers", unary, code, text, example)

/* clang-format off */
const builtin tell_functions[] = {
#define SECTION "Constants"
    IN_C("t", NULL, time_now, R_TIME,
         "The time: seconds from the start, or Unix seconds with the calendar's time bar", "sin(t)"),
    CONSTANT("pi", "3.141592653589793", "Half a turn, in radians", "2 * pi"),
    CONSTANT("e", "2.718281828459045", "Euler's number", "e^2"),
    CONSTANT("deg", "pi / 180", "One degree, in radians", "sin(30 * deg)"),
    CONSTANT("true", "0 == 0", "The bool true", "true ? 1 : 2"),
    CONSTANT("false", "0 != 0", "The bool false", "false ? 1 : 2"),
    CONSTANT("hour", "3600", "One hour, in seconds", "t / hour"),
    CONSTANT("day", "86400", "One day, in seconds", "t / day"),
    CONSTANT("year", "365.25 * day", "One Julian year, in seconds", "t / year"),
    IN_C("date", "text: literal", date, 0, "A date, or a date and time in UTC, as Unix seconds",
         "date(\"2027-08-02 10:07\")"),
#undef SECTION

#define SECTION "Trigonometry"
    EACH("sin", OP_SIN, "The sine of an angle in radians", "sin(30 * deg)"),
    EACH("cos", OP_COS, "The cosine of an angle in radians", "cos(pi)"),
    EACH("tan", OP_TAN, "The tangent of an angle in radians", "tan(45 * deg)"),
    EACH("asin", OP_ASIN, "The angle with this sine, from −π/2 to π/2", "asin(0.5) / deg"),
    EACH("acos", OP_ACOS, "The angle with this cosine, from 0 to π", "acos(0.5) / deg"),
    IN_C("atan", "y: numbers, x: numbers = 1", binary, OP_ATAN,
         "The angle with the tangent y / x, from −π to π", "atan(1, -1) / deg"),
    EACH("sinh", OP_SINH, "The hyperbolic sine", "sinh(1)"),
    EACH("cosh", OP_COSH, "The hyperbolic cosine", "cosh(1)"),
    EACH("tanh", OP_TANH, "The hyperbolic tangent", "tanh(1)"),
    EACH("asinh", OP_ASINH, "The inverse of sinh", "asinh(1)"),
    EACH("acosh", OP_ACOSH, "The inverse of cosh", "acosh(2)"),
    EACH("atanh", OP_ATANH, "The inverse of tanh", "atanh(0.5)"),
    FORMULA("radians", "degrees: numbers", "degrees * deg", "Converts degrees to radians",
            "radians(180)"),
    FORMULA("degrees", "radians: numbers", "radians / deg", "Converts radians to degrees",
            "degrees(pi)"),
#undef SECTION

#define SECTION "Powers and logarithms"
    FORMULA("pow", "x: numbers, y: numbers", "x^y", "x to the power y, like x^y", "pow(2, 10)"),
    EACH("sqrt", OP_SQRT, "The square root", "sqrt(2)"),
    FORMULA("inversesqrt", "x: numbers", "1 / sqrt(x)", "1 over the square root", "inversesqrt(4)"),
    EACH("exp", OP_EXP, "e to the power x", "exp(1)"),
    FORMULA("exp2", "x: numbers", "2^x", "2 to the power x", "exp2(10)"),
    EACH("log", OP_LOG, "The natural logarithm", "log(e)"),
    EACH("log2", OP_LOG2, "The logarithm to base 2", "log2(1024)"),
    EACH("log10", OP_LOG10, "The logarithm to base 10", "log10(1000)"),
    EACH("factorial", OP_FACTORIAL, "1 × 2 × … × x, for a whole number x", "factorial(5)"),
    IN_C("binomial", "n: numbers, k: numbers", binary, OP_BINOMIAL,
         "The binomial coefficient: n choose k", "binomial(4, 2)"),
#undef SECTION

#define SECTION "Numbers"
    EACH("abs", OP_ABS, "The absolute value", "abs(-2)"),
    FORMULA("sign", "x: numbers", "float(lessThan(0, x)) - float(lessThan(x, 0)) + _unless_nan(x)",
            "−1, 0 or 1", "sign(-2)"),
    EACH("floor", OP_FLOOR, "Rounds down", "floor(-1.5)"),
    FORMULA("ceil", "x: numbers", "-floor(-x)", "Rounds up", "ceil(1.2)"),
    FORMULA("trunc", "x: numbers", "mix(floor(x), ceil(x), lessThan(x, 0))", "Rounds towards 0",
            "trunc(-1.5)"),
    EACH("round", OP_ROUND, "Rounds to the nearest whole number, and a half away from 0",
         "round(2.5)"),
    EACH("roundEven", OP_ROUND_EVEN, "Like round, but rounds a half to the even number",
         "roundEven(2.5)"),
    FORMULA("fract", "x: numbers", "x % 1", "x − floor(x)", "fract(2.75)"),
    FORMULA("mod", "x: numbers, y: numbers", "x % y",
            "x − y × floor(x / y), which has the sign of y", "mod(-1, 3)"),
    IN_C("min", "x: numbers, y: numbers", binary, OP_MIN, "The smaller of two", "min(2, 3)"),
    IN_C("max", "x: numbers, y: numbers", binary, OP_MAX, "The larger of two", "max(2, 3)"),
    FORMULA("clamp", "x: numbers, low: numbers, high: numbers", "min(max(x, low), high)",
            "Limits x to a range", "clamp(1.5, 0, 1)"),
    IN_C("mix", "x: any, y: any, a: any", mix, 0,
         "Linear interpolation: x when a is 0, and y when a is 1", "mix(2, 4, 0.25)"),
    FORMULA("step", "edge: numbers, x: numbers", "1 - float(lessThan(x, edge)) + _unless_nan(x)",
            "0 if x is below the edge, and otherwise 1", "step(0.5, 0.7)"),
    FORMULA("smoothstep", "edge0: numbers, edge1: numbers, x: numbers",
            "_hermite(clamp((x - edge0) / (edge1 - edge0), 0, 1))",
            "Rises smoothly from 0 to 1 between two edges", "smoothstep(0, 1, 0.25)"),
    FORMULA("isnan", "x: numbers", "notEqual(x, x)", "Whether x has no value",
            "isnan(sqrt(-1)) ? 1 : 0"),
    FORMULA("isinf", "x: numbers", "equal(abs(x), 1 / 0)", "Whether x is infinite",
            "isinf(1 / 0) ? 1 : 0"),
    IN_C("float", "x: any", to_number, 0, "Turns true into 1 and false into 0", "float(2 > 1)"),
    FORMULA("int", "x: any", "trunc(float(x))", "Rounds towards 0", "int(2.7)"),
    FORMULA("random", "seed: numbers", "fract(sin(seed * 12.9898 + 78.233) * 43758.5453)",
            "A scattered number from 0 to 1, which is always the same for one seed", "random(7)"),
    FORMULA("derivative", "f, x: number", "(8 * _across(f, x, 1e-3) - _across(f, x, 2e-3)) / 12e-3",
            "The slope or tangent of a function at x, from values within 0.002 of x",
            "derivative(sin, 0)"),
    {"_across", "f, x, h", NULL, "f(x + h) - f(x - h)"},
    {"_mix", "x, y, a", NULL, "x * (1 - a) + y * a"},
    {"_hermite", "s", NULL, "s * s * (3 - 2 * s)"},
    {"_unless_nan", "x", NULL, "0 * clamp(x, 0, 0)"}, /* is NaN if x is NaN, and otherwise 0 */
#undef SECTION

#define SECTION "Vectors"
    IN_C("vec2", "parts: any...", vector, 2, "A vector of two numbers", "vec2(1, 2)"),
    IN_C("vec3", "parts: any...", vector, 3,
         "A vector of three numbers, from numbers and shorter vectors", "vec3(vec2(1, 2), 3).zx"),
    IN_C("vec4", "parts: any...", vector, 4,
         "A vector of four numbers, from numbers and shorter vectors", "vec4(vec3(0), 1)"),
    IN_C("length", "v", length, 0, "The length of a vector, or the number of items in a list",
         "length(vec2(3, 4))"),
    {"distance", "a: numbers, b: numbers",
     HELP("The distance between two points", "distance(vec2(0, 0), vec2(3, 4))"),
     "length(a - b)", .variant = SAME_SIZES},
    {"dot", "a: numbers, b: numbers", HELP("The dot product", "dot(vec2(1, 2), vec2(3, 4))"),
     "_total(a * b)", .variant = SAME_SIZES},
    FORMULA("cross", "a: vec3, b: vec3", "a.yzx * b.zxy - a.zxy * b.yzx", "The cross product",
            "cross(vec3(1, 0, 0), vec3(0, 1, 0))"),
    FORMULA("normalize", "v: numbers", "v / length(v)", "The vector of length 1 in this direction",
            "normalize(vec2(3, 4))"),
    FORMULA("reflect", "incident: numbers, normal: numbers",
            "incident - 2 * dot(normal, incident) * normal",
            "The direction of a ray after a mirror with this unit normal",
            "reflect(vec2(1, -1), vec2(0, 1))"),
    FORMULA("refract", "incident: numbers, normal: numbers, eta: number",
            "_refract(incident, normal, eta, 1 - eta^2 * (1 - dot(normal, incident)^2))",
            "Snell's law for unit vectors and a ratio of indices; zero for total reflection",
            "refract(normalize(vec2(1, -1)), vec2(0, 1), 1 / 1.5)"),
    FORMULA("faceforward", "normal: numbers, incident: numbers, reference: numbers",
            "dot(reference, incident) < 0 ? normal : -normal",
            "The normal, negated unless the reference faces the incident ray",
            "faceforward(vec2(0, 1), vec2(0, 1), vec2(0, 1))"),
    FORMULA("angle_between", "a: point, b: point", "atan(length(cross(a, b)), dot(a, b))",
            "The angle between two vectors, from 0 to π",
            "angle_between(vec2(1, 0), vec2(1, 1)) / deg"),
    {"_total", "v", .compile = sum_of_components},
    {"_length", "v: numbers", NULL, "sqrt(dot(v, v))"},
    {"_refract", "i, n, eta, k", NULL, "k < 0 ? 0 * n : eta * i - (eta * dot(n, i) + sqrt(k)) * n"},
#undef SECTION

#define SECTION "Comparing vectors"
#define COMPARED(name) "float(" name "(vec2(1, 2), vec2(2, 2)))"
    IN_C("lessThan", "a: numbers, b: numbers", binary, OP_LESS, "a < b, for each component",
         COMPARED("lessThan")),
    IN_C("lessThanEqual", "a: numbers, b: numbers", binary, OP_LESS_OR_EQUAL,
         "a <= b, for each component", COMPARED("lessThanEqual")),
    FORMULA("greaterThan", "a: numbers, b: numbers", "lessThan(b, a)", "a > b, for each component",
            COMPARED("greaterThan")),
    FORMULA("greaterThanEqual", "a: numbers, b: numbers", "lessThanEqual(b, a)",
            "a >= b, for each component", COMPARED("greaterThanEqual")),
    IN_C("equal", "a: numbers, b: numbers", binary, OP_EQUAL, "a == b, for each component",
         COMPARED("equal")),
    FORMULA("notEqual", "a: numbers, b: numbers", "not(equal(a, b))", "a != b, for each component",
            COMPARED("notEqual")),
    FORMULA("not", "v: any", "equal(float(v), 0)", "Negates each bool of a comparison",
            "float(not(equal(vec2(1, 2), vec2(2, 2))))"),
    FORMULA("any", "v: any", "_total(float(v)) != 0", "Whether any bool of a comparison is true",
            "any(lessThan(vec2(1, 2), vec2(2, 2))) ? 1 : 0"),
    FORMULA("all", "v: any", "!any(not(v))", "Whether every bool of a comparison is true",
            "all(lessThan(vec2(1, 2), vec2(2, 2))) ? 1 : 0"),
#undef SECTION

#define SECTION "Lists"
    IN_C("sum", "list: list", fold, '+', "The sum of a list of numbers, vectors or matrices",
         "sum(1 / k^2 for k from 1 to 100)"),
    IN_C("product", "list: list", fold, '*', "The product of a list, from left to right",
         "product([2, 3, 4])"),
    {0},
};
/* clang-format on */
