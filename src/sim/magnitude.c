/* Computes visual magnitudes. The planets' formulas are from Mallama and Hilton (2018), "Computing
 * apparent planetary magnitudes for The Astronomical Almanac". */
#include "sim/magnitude.h"

enum { COEFFICIENTS = 7 };

/* A phase curve is a polynomial in the phase angle in degrees. It gives the magnitude of a body
 * that is 1 au from both the Sun and the observer. The Moon's is from Allen's Astrophysical
 * Quantities. */
static const double phase_curves[TL_SKY_BODY_COUNT][COEFFICIENTS] = {
    [TL_MOON] = {0.23, 0.026, 0, 0, 4e-9},
    [TL_MERCURY] = {-0.613, 6.328e-2, -1.6336e-3, 3.3644e-5, -3.4265e-7, 1.6893e-9, -3.0334e-12},
    [TL_VENUS] = {-4.384, -1.044e-3, 3.687e-4, -2.814e-6, 8.938e-9},
    [TL_MARS] = {-1.601, 2.267e-2, -1.302e-4},
    [TL_JUPITER] = {-9.395, -3.7e-4, 6.16e-4},
    [TL_SATURN] = {-8.914, 0.026},
    [TL_URANUS] = {-7.110, 6.587e-3, 1.045e-4},
    [TL_NEPTUNE] = {-6.89},
};

static double phase_curve(tl_sky_body body, double phase_deg) {
    double sum = 0;
    for (int power = COEFFICIENTS - 1; power >= 0; power--)
        sum = sum * phase_deg + phase_curves[body][power];
    return sum;
}

/* Allen's curve holds only up to the thin crescent. From there on, the light falls with the cube of
 * the angle that remains to 180° (Samaha, Asaad and Mikhail 1969). Earthshine is not counted. */
static double moon_magnitude(double phase_deg) {
    const double thin_crescent_deg = 147;
    if (phase_deg < thin_crescent_deg)
        return phase_curve(TL_MOON, phase_deg);
    double remaining = fmax(180 - phase_deg, 0.01) / (180 - thin_crescent_deg);
    return phase_curve(TL_MOON, thin_crescent_deg) - 7.5 * log10(remaining);
}

/* A very thin crescent brightens again, because Venus's clouds scatter sunlight forward. */
static double venus_magnitude(double phase_deg) {
    if (phase_deg < 163.7)
        return phase_curve(TL_VENUS, phase_deg);
    return 236.05828 + phase_deg * (-2.81914 + phase_deg * 8.39034e-3);
}

/* The rings add light only when the observer sees their sunlit side. */
static double saturn_ring_term(const tl_illumination *view, double phase_deg) {
    double tilt = sqrt(fmax(view->sun_latitude * view->observer_latitude, 0));
    return -sin(tilt) * (1.825 + 0.378 * exp(-2.25 * phase_deg));
}

/* Uranus's polar regions are brighter than its equator. */
static double uranus_polar_term(const tl_illumination *view) {
    return -8.4e-4 * (fabs(view->sun_latitude) + fabs(view->observer_latitude)) / 2 / TL_DEGREE;
}

/* Neptune brightened by 0.11 magnitudes between 1980 and 2000. */
static double neptune_year_term(const tl_illumination *view) {
    return tl_clamp(-0.0054 * (view->year - 1980), -0.11, 0);
}

static double magnitude_at_1_au(tl_sky_body body, const tl_illumination *view) {
    double phase_deg = view->phase_angle / TL_DEGREE;
    switch (body) {
    case TL_MOON:
        return moon_magnitude(phase_deg);
    case TL_VENUS:
        return venus_magnitude(phase_deg);
    case TL_SATURN:
        return phase_curve(body, phase_deg) + saturn_ring_term(view, phase_deg);
    case TL_URANUS:
        return phase_curve(body, phase_deg) + uranus_polar_term(view);
    case TL_NEPTUNE:
        return phase_curve(body, phase_deg) + neptune_year_term(view);
    default:
        return phase_curve(body, phase_deg);
    }
}

double tl_visual_magnitude(tl_sky_body body, const tl_illumination *view) {
    const double sun_at_1_au = -26.74;
    if (body == TL_SUN)
        return sun_at_1_au + 5 * log10(view->from_observer_au);
    return magnitude_at_1_au(body, view) + 5 * log10(view->from_sun_au * view->from_observer_au);
}
