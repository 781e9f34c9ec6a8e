/* Solves Kepler's equation, and converts orbital elements to position and velocity. */
#include "sim/kepler.h"

#include "base/angle.h"
#include "base/mat4.h"

static double mean_motion(double a_km) {
    return sqrt(TL_EARTH_GM / (a_km * a_km * a_km));
}

double tl_kepler_size_km(double period_s) {
    return cbrt(TL_EARTH_GM * period_s * period_s / (TL_TURN * TL_TURN));
}

tl_kepler_rates tl_kepler_rates_of(const tl_kepler *orbit) {
    double n = mean_motion(orbit->a_km);
    double one_minus_e2 = 1 - orbit->e * orbit->e;
    double radius_over_p = TL_WGS84_EQUATOR_KM / (orbit->a_km * one_minus_e2);
    double k = orbit->has_j2 ? 0.75 * n * TL_EARTH_J2 * radius_over_p * radius_over_p : 0;
    double c = cos(orbit->inclination);
    return (tl_kepler_rates){.node = -2 * k * c,
                             .perigee = k * (5 * c * c - 1),
                             .mean_anomaly = n + k * sqrt(one_minus_e2) * (3 * c * c - 1)};
}

tl_kepler tl_kepler_at(const tl_kepler *orbit, double unix_seconds) {
    tl_kepler_rates rates = tl_kepler_rates_of(orbit);
    double elapsed = unix_seconds - orbit->epoch_unix;
    tl_kepler later = *orbit;
    later.epoch_unix = unix_seconds;
    later.node = tl_mod(orbit->node + rates.node * elapsed, TL_TURN);
    later.perigee = tl_mod(orbit->perigee + rates.perigee * elapsed, TL_TURN);
    later.mean_anomaly = tl_mod(orbit->mean_anomaly + rates.mean_anomaly * elapsed, TL_TURN);
    return later;
}

/* The equation is solved by Newton's method. With Danby's starting value, the iteration always
 * converges. */
double tl_eccentric_anomaly(double mean_anomaly, double e) {
    double anomaly = mean_anomaly + copysign(0.85 * e, sin(mean_anomaly));
    for (int round = 0; round < 40; round++) {
        double step = (anomaly - e * sin(anomaly) - mean_anomaly) / (1 - e * cos(anomaly));
        anomaly -= step;
        if (fabs(step) < 1e-9) /* The remaining error is about the square of this step. */
            break;
    }
    return anomaly;
}

tl_ellipse tl_kepler_ellipse(const tl_kepler *orbit) {
    tl_mat4 plane = tl_mul(tl_rotation_z(orbit->node), tl_rotation_x(orbit->inclination));
    tl_mat4 axes = tl_mul(plane, tl_rotation_z(orbit->perigee));
    tl_vec3 major = tl_times(tl_column(&axes, 0), orbit->a_km);
    tl_vec3 minor = tl_times(tl_column(&axes, 1), orbit->a_km * sqrt(1 - orbit->e * orbit->e));
    return (tl_ellipse){tl_times(major, -orbit->e), major, minor};
}

tl_vec3 tl_ellipse_point(const tl_ellipse *ellipse, double anomaly) {
    tl_vec3 offset =
        tl_add(tl_times(ellipse->major, cos(anomaly)), tl_times(ellipse->minor, sin(anomaly)));
    return tl_add(ellipse->centre, offset);
}

tl_motion tl_kepler_motion(const tl_kepler *orbit) {
    tl_ellipse ellipse = tl_kepler_ellipse(orbit);
    double anomaly = tl_eccentric_anomaly(orbit->mean_anomaly, orbit->e);
    double rate = mean_motion(orbit->a_km) / (1 - orbit->e * cos(anomaly));
    tl_vec3 tangent =
        tl_sub(tl_times(ellipse.minor, cos(anomaly)), tl_times(ellipse.major, sin(anomaly)));
    return (tl_motion){tl_ellipse_point(&ellipse, anomaly), tl_times(tangent, rate)};
}

/* The formulas come from Lagrange's f and g functions, which give a later position as f × r + g ×
 * v. Here f and g are written in terms of the change in eccentric anomaly. */
bool tl_two_body_ellipse(tl_vec3 r, tl_vec3 v, double gm, tl_ellipse *ellipse) {
    double distance = tl_length(r);
    double a = 1 / (2 / distance - tl_dot(v, v) / gm);
    if (!(a > 0 && isfinite(a)))
        return false;
    ellipse->major = tl_sub(tl_times(r, a / distance), tl_times(v, a * tl_dot(r, v) / gm));
    ellipse->minor = tl_times(v, distance * sqrt(a / gm));
    ellipse->centre = tl_sub(r, ellipse->major);
    return true;
}

bool tl_osculating_ellipse(const tl_motion *motion, tl_ellipse *ellipse) {
    return tl_two_body_ellipse(motion->position_km, motion->velocity_km_s, TL_EARTH_GM, ellipse);
}
