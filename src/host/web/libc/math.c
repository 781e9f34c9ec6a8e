/* Replaces the C library's elementary functions with JavaScript's, which saves up to 20 KB of a
 * download. Browsers may differ in the last bit of a result, so a module that integrates over time
 * does not link this file. */
#include <math.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

/* library.js defines the functions tl_host_NAME. */
#define FROM_JAVASCRIPT(name)                                                                      \
    double tl_host_##name(double x);                                                               \
    double name(double x) {                                                                        \
        return tl_host_##name(x);                                                                  \
    }                                                                                              \
    float name##f(float x) {                                                                       \
        return (float)tl_host_##name(x);                                                           \
    }

FROM_JAVASCRIPT(sin)
FROM_JAVASCRIPT(cos)
FROM_JAVASCRIPT(tan)
FROM_JAVASCRIPT(asin)
FROM_JAVASCRIPT(acos)
FROM_JAVASCRIPT(atan)
FROM_JAVASCRIPT(sinh)
FROM_JAVASCRIPT(cosh)
FROM_JAVASCRIPT(tanh)
FROM_JAVASCRIPT(asinh)
FROM_JAVASCRIPT(acosh)
FROM_JAVASCRIPT(atanh)
FROM_JAVASCRIPT(exp)
FROM_JAVASCRIPT(log)
FROM_JAVASCRIPT(log2)
FROM_JAVASCRIPT(log10)

double tl_host_atan2(double y, double x);
double tl_host_pow(double base, double exponent);

double atan2(double y, double x) {
    return tl_host_atan2(y, x);
}

/* To an infinite exponent, C raises 1 and −1 to 1, but JavaScript raises them to NaN. */
double pow(double base, double exponent) {
    return fabs(base) == 1 && isinf(exponent) ? 1 : tl_host_pow(base, exponent);
}

/* The compiler turns pow(2, x) into exp2(x). */
double exp2(double x) {
    return tl_host_pow(2, x);
}

float exp2f(float x) {
    return (float)tl_host_pow(2, x);
}

float powf(float base, float exponent) {
    return (float)pow((double)base, (double)exponent);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
