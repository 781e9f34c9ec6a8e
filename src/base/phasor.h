/* Fast sine and cosine. They use no branches or library calls, so the compiler can vectorise (SIMD)
 * a loop over them. A phasor holds the sine and cosine of one angle. */
#pragma once

#include "base/angle.h"

typedef struct {
    double sin, cos;
} phasor;

/* Rounds to the nearest integer, for |x| < 2^51. The constant is 1.5 × 2^52. A double of that size
 * has no bits left for a fraction, so the addition itself does the rounding. */
static inline double nearest_whole(double x) {
    const double shift = 0x1.8p52;
    return (x + shift) - shift;
}

/* Returns the sine and cosine of x, accurate to 1e-13 for |x| ≤ π/2. The polynomials are minimax
 * fits, which need fewer terms than Taylor series. */
static inline phasor acute_phasor_of(double x) {
    static const double s[] = {1,
                               -0.1666666666666581,
                               0.00833333333326288,
                               -1.984126982009413e-4,
                               2.755731607699824e-6,
                               -2.5051851496437107e-8,
                               1.6047301179300402e-10,
                               -7.364646243270468e-13};
    static const double c[] = {1,
                               -0.49999999999993117,
                               0.041666666665954206,
                               -0.0013888888863934094,
                               2.4801583156328875e-5,
                               -2.755695075421369e-7,
                               2.0858735149057163e-9,
                               -1.1012491484776041e-11};

    /* Evaluating the terms in pairs (Estrin's scheme) lets the processor work on several
     * at once. */
    double x2 = x * x;
    double x4 = x2 * x2;
    double x8 = x4 * x4;
    double sin_low = (s[0] + x2 * s[1]) + x4 * (s[2] + x2 * s[3]);
    double sin_high = (s[4] + x2 * s[5]) + x4 * (s[6] + x2 * s[7]);
    double cos_low = (c[0] + x2 * c[1]) + x4 * (c[2] + x2 * c[3]);
    double cos_high = (c[4] + x2 * c[5]) + x4 * (c[6] + x2 * c[7]);
    return (phasor){x * (sin_low + x8 * sin_high), cos_low + x8 * cos_high};
}

/* Returns the sine and cosine of any angle with |angle| < 1e7. A multiple of π is first subtracted
 * to bring the angle within ±π/2 (range reduction). */
static inline phasor phasor_of(double angle) {
    /* π is split into a high and a low part. The high part has few significant bits, so multiplying
     * it by an integer causes no rounding error. */
    const double pi_high = 0x1.921fb54p1;
    const double pi_low = 0x1.10b4611a62633p-29;
    double halves = nearest_whole(angle * (1 / TL_PI));
    double x = (angle - halves * pi_high) - halves * pi_low;
    double odd = halves - 2 * nearest_whole(0.5 * halves);
    double sign = 1 - 2 * odd * odd;
    phasor acute = acute_phasor_of(x);
    return (phasor){sign * acute.sin, sign * acute.cos};
}

/* A faster version of phasor_of(), accurate to 2e-7. It suits the terms of a series, which are
 * multiplied by small amplitudes. The polynomials are minimax fits over a whole turn. The sine's is
 * zero at half a turn, so it has no jump there. */
static inline phasor coarse_phasor_of(double angle) {
    static const double s[] = {25.13273038, -64.83468112, 67.04389815, -38.1231978, 12.23330381};
    static const double c[] = {0.9999999892, -19.73920453, 64.93911898, -85.45016554,
                               60.16783162,  -25.96831291, 6.529609895};
    double turns = angle * (1 / TL_TURN);
    double x = turns - nearest_whole(turns);
    double x2 = x * x;
    double x4 = x2 * x2;
    double sine = (s[0] + x2 * s[1]) + x4 * ((s[2] + x2 * s[3]) + x4 * s[4]);
    double cos_high = (c[4] + x2 * c[5]) + x4 * c[6];
    double cosine = (c[0] + x2 * c[1]) + x4 * ((c[2] + x2 * c[3]) + x4 * cos_high);
    return (phasor){x * (0.25 - x2) * sine, cosine};
}

/* small_phasor_of() is accurate to 1e-14 up to this angle, in radians. */
#define SMALL_ANGLE 0.03

/* Returns the sine and cosine of a small angle, from the first terms of their Taylor series. */
static inline phasor small_phasor_of(double x) {
    double x2 = x * x;
    return (phasor){x - x * x2 * (1 / 6.0 - x2 * (1 / 120.0)),
                    1 - x2 * (0.5 - x2 * (1 / 24.0 - x2 * (1 / 720.0)))};
}

/* Returns the phasor of the sum of two angles. */
static inline phasor phasor_sum(phasor a, phasor b) {
    return (phasor){a.sin * b.cos + a.cos * b.sin, a.cos * b.cos - a.sin * b.sin};
}
