/* SGP4's deep-space terms: the secular and periodic perturbations by the Sun and the Moon. */
#include "sim/sgp4/deep.h"

#include "sim/calendar.h"

#define UNIX_EPOCH_JD 2440587.5
#define SUN_E 0.01675
#define SUN_MOTION 1.19459e-5
#define MOON_E 0.05490
#define MOON_MOTION 1.5835218e-4

/* The orbit of the Sun or the Moon, relative to the Earth's equator. `node` is the angle from that
 * body's ascending node to the satellite's ascending node. */
typedef struct {
    phasor perigee, inclination, node;
    double e, motion, strength, anomaly;
} perturber;

/* The report's X and Z terms. The X terms are the axes of the perturbing body's orbit, expressed in
 * the satellite's orbital frame. The Z terms are quadratic functions of those axes. */
typedef struct {
    double x1, x2, x3, x4, z1, z2, z3, z11, z12, z13, z21, z22, z23, z31, z32, z33;
} geometry;

static geometry relate(const perturber *body, const mean_orbit *orbit) {
    phasor g = body->perigee;
    phasor h = body->node;
    phasor tilt = body->inclination;
    phasor i = phasor_of(orbit->inclination);
    phasor w = phasor_of(orbit->perigee);
    double e2 = orbit->e * orbit->e;
    double a1 = g.cos * h.cos + g.sin * tilt.cos * h.sin;
    double a3 = -g.sin * h.cos + g.cos * tilt.cos * h.sin;
    double a7 = -g.cos * h.sin + g.sin * tilt.cos * h.cos;
    double a9 = g.sin * h.sin + g.cos * tilt.cos * h.cos;
    double a2 = i.cos * a7 + i.sin * g.sin * tilt.sin;
    double a4 = i.cos * a9 + i.sin * g.cos * tilt.sin;
    double a5 = -i.sin * a7 + i.cos * g.sin * tilt.sin;
    double a6 = -i.sin * a9 + i.cos * g.cos * tilt.sin;
    double x1 = a1 * w.cos + a2 * w.sin;
    double x2 = a3 * w.cos + a4 * w.sin;
    double x3 = -a1 * w.sin + a2 * w.cos;
    double x4 = -a3 * w.sin + a4 * w.cos;
    /* These four subexpressions are shared by the terms z11 to z23 below. */
    double p1 = -24 * x1 * w.cos - 6 * x3 * w.sin;
    double p2 = -24 * x2 * w.cos - 6 * x4 * w.sin;
    double q1 = 24 * x1 * w.sin - 6 * x3 * w.cos;
    double q2 = 24 * x2 * w.sin - 6 * x4 * w.cos;
    geometry z = {x1,
                  x2,
                  x3,
                  x4,
                  .z11 = a5 * (e2 * p1 - 6 * a1),
                  .z12 = a5 * (e2 * p2 - 6 * a3) + a6 * (e2 * p1 - 6 * a1),
                  .z13 = a6 * (e2 * p2 - 6 * a3),
                  .z21 = a5 * (e2 * q1 + 6 * a2),
                  .z22 = a5 * (e2 * q2 + 6 * a4) + a6 * (e2 * q1 + 6 * a2),
                  .z23 = a6 * (e2 * q2 + 6 * a4),
                  .z31 = 12 * x1 * x1 - 3 * x3 * x3,
                  .z32 = 24 * x1 * x2 - 6 * x3 * x4,
                  .z33 = 12 * x2 * x2 - 3 * x4 * x4};
    z.z1 = 6 * (a1 * a1 + a2 * a2) + (1 + e2) * z.z31;
    z.z2 = 12 * (a1 * a3 + a2 * a4) + (1 + e2) * z.z32;
    z.z3 = 6 * (a3 * a3 + a4 * a4) + (1 + e2) * z.z33;
    return z;
}

/* Adds the body's secular rates to `rates`, and sets the coefficients of its periodic terms in lane
 * i. */
static void add_perturbation(const perturber *body, const mean_orbit *orbit, mean_orbit *rates,
                             third_body *wave, int i) {
    geometry z = relate(body, orbit);
    double e2 = orbit->e * orbit->e;
    double s3 = body->strength / orbit->motion;
    double s2 = -0.5 * s3 / sqrt(1 - e2);
    double s4 = s3 * sqrt(1 - e2);
    double s1 = -15 * orbit->e * s4;

    /* For an orbit within 3° of the equatorial plane, the node is poorly defined, so its rate is
     * set to 0. */
    const double margin = 5.2359877e-2;
    bool has_node = orbit->inclination >= margin && orbit->inclination <= TL_PI - margin;
    double n = body->motion;
    double node_rate = has_node ? -n * s2 * (z.z21 + z.z23) / sin(orbit->inclination) : 0;
    rates->e += n * s1 * (z.x1 * z.x3 + z.x2 * z.x4);
    rates->inclination += n * s2 * (z.z11 + z.z13);
    rates->anomaly -= n * s3 * (z.z1 + z.z3 - 14 - 6 * e2);
    rates->perigee += n * s4 * (z.z31 + z.z33 - 6) - cos(orbit->inclination) * node_rate;
    rates->node += node_rate;

    wave->anomaly_at_epoch[i] = body->anomaly;
    wave->e[0][i] = 2 * s1 * (z.x2 * z.x3 + z.x1 * z.x4);
    wave->e[1][i] = 2 * s1 * (z.x2 * z.x4 - z.x1 * z.x3);
    wave->inclination[0][i] = 2 * s2 * z.z12;
    wave->inclination[1][i] = 2 * s2 * (z.z13 - z.z11);
    wave->anomaly[0][i] = -2 * s3 * z.z2;
    wave->anomaly[1][i] = -2 * s3 * (z.z3 - z.z1);
    wave->anomaly[2][i] = 2 * s3 * (21 + 9 * e2) * body->e;
    wave->perigee[0][i] = 2 * s4 * z.z32;
    wave->perigee[1][i] = 2 * s4 * (z.z33 - z.z31);
    wave->perigee[2][i] = -18 * s4 * body->e;
    wave->node[0][i] = -2 * s2 * z.z22;
    wave->node[1][i] = -2 * s2 * (z.z23 - z.z21);
}

static const phasor obliquity = {0.39785416, 0.91744867};

static perturber sun_on(double day, double satellite_node) {
    return (perturber){.perigee = {-0.98088458, 0.1945905},
                       .inclination = obliquity,
                       .node = phasor_of(satellite_node),
                       .e = SUN_E,
                       .motion = SUN_MOTION,
                       .strength = 2.9864797e-6,
                       .anomaly = fmod(6.2565837 + 0.017201977 * day, TL_TURN)};
}

static perturber moon_on(double day, double satellite_node) {
    /* The Moon's node on the ecliptic. */
    phasor on_ecliptic = phasor_of(4.5236020 - 9.2422029e-4 * day);
    double cos_i = 0.91375164 - 0.03568096 * on_ecliptic.cos;
    double sin_i = sqrt(1 - cos_i * cos_i);
    double sin_h = 0.089683511 * on_ecliptic.sin / sin_i;
    double cos_h = sqrt(1 - sin_h * sin_h);
    double perigee_longitude = 5.8351514 + 0.0019443680 * day;
    double between_nodes = atan2(obliquity.sin * on_ecliptic.sin / sin_i,
                                 cos_h * on_ecliptic.cos + obliquity.cos * sin_h * on_ecliptic.sin);
    double perigee = perigee_longitude + between_nodes - (4.5236020 - 9.2422029e-4 * day);
    return (perturber){.perigee = phasor_of(perigee),
                       .inclination = {sin_i, cos_i},
                       .node = phasor_sum(phasor_of(satellite_node), (phasor){-sin_h, cos_h}),
                       .e = MOON_E,
                       .motion = MOON_MOTION,
                       .strength = 4.7968065e-7,
                       .anomaly = fmod(4.7199672 + 0.22997150 * day - perigee_longitude, TL_TURN)};
}

void tl_sgp4_deep_init(deep_block *deep, int lane, const mean_orbit *orbit, const mean_rates *rates,
                       const tl_elements *elements) {
    /* The reference implementation stores the epoch as a single Julian date, which rounds it to 40
     * µs. Over years, resonance can magnify this rounding to centimetres. To give the same results,
     * this code rounds the epoch in the same way, and only once. */
    double midnight = UNIX_EPOCH_JD + elements->epoch_midnight_unix / TL_DAY_S;
    double julian_date = midnight + elements->epoch_seconds / TL_DAY_S;
    double day = julian_date - 2415020; /* days since noon on 1899-12-31 */
    perturber sun = sun_on(day, orbit->node);
    perturber moon = moon_on(day, orbit->node);
    mean_orbit perturbation = {0};
    add_perturbation(&sun, orbit, &perturbation, &deep->sun, lane);
    add_perturbation(&moon, orbit, &perturbation, &deep->moon, lane);
    deep->e_rate[lane] = perturbation.e;
    deep->inclination_rate[lane] = perturbation.inclination;
    deep->node_rate[lane] = perturbation.node;
    deep->perigee_rate[lane] = perturbation.perigee;
    deep->anomaly_rate[lane] = perturbation.anomaly;
    mean_rates all = {rates->node + perturbation.node, rates->perigee + perturbation.perigee,
                      rates->anomaly + perturbation.anomaly};
    tl_sgp4_resonance_init(deep, lane, orbit, &all, rates->perigee,
                           (julian_date - UNIX_EPOCH_JD) * TL_DAY_S);
}

void tl_sgp4_deep_secular(const block *group, const lanes minutes, mean_lanes *restrict mean) {
    const deep_block *deep = group->deep;
    for (int i = 0; i < group->count; i++) {
        mean->a[i] = group->a[i];
        mean->e[i] = group->e[i] + deep->e_rate[i] * minutes[i];
        mean->node[i] += deep->node_rate[i] * minutes[i];
        mean->perigee[i] += deep->perigee_rate[i] * minutes[i];
        mean->anomaly[i] += deep->anomaly_rate[i] * minutes[i];
    }
    tl_sgp4_resonate(group->deep, minutes, mean);
}

typedef struct {
    lanes e, inclination, anomaly, perigee, node;
} shifts;

static void add_periodic_terms(const third_body *body, double motion, double e, const lanes minutes,
                               shifts *restrict shift, int count) {
    for (int i = 0; i < count; i++) {
        double anomaly = body->anomaly_at_epoch[i] + motion * minutes[i];
        phasor f = phasor_of(anomaly + 2 * e * phasor_of(anomaly).sin);
        double f2 = 0.5 * f.sin * f.sin - 0.25;
        double f3 = -0.5 * f.sin * f.cos;
        shift->e[i] += body->e[0][i] * f2 + body->e[1][i] * f3;
        shift->inclination[i] += body->inclination[0][i] * f2 + body->inclination[1][i] * f3;
        shift->anomaly[i] +=
            body->anomaly[0][i] * f2 + body->anomaly[1][i] * f3 + body->anomaly[2][i] * f.sin;
        shift->perigee[i] +=
            body->perigee[0][i] * f2 + body->perigee[1][i] * f3 + body->perigee[2][i] * f.sin;
        shift->node[i] += body->node[0][i] * f2 + body->node[1][i] * f3;
    }
}

/* Returns the change in the node for an orbit of low inclination. The usual formula divides by sin
 * i, which is close to 0 for such an orbit. Lyddane's modification avoids the division: it perturbs
 * the vector sin i × (sin node, cos node), and keeps the satellite's longitude unchanged. */
static double lyddane_node_shift(const shifts *shift, mean_lanes *mean, int i) {
    if (fabs(mean->node[i]) >= TL_TURN)
        mean->node[i] = fmod(mean->node[i], TL_TURN);
    mean->perigee[i] -= shift->inclination[i] * mean->node[i] * mean->sin_i[i];
    return atan2(shift->node[i], mean->sin_i[i] + shift->inclination[i] * mean->cos_i[i]);
}

/* If the inclination becomes negative, the report makes it positive and rotates the node and the
 * perigee by 180°. This function omits that correction, because both forms describe the same orbit
 * and give the same position. */
void tl_sgp4_deep_periodic(const block *group, const lanes minutes, mean_lanes *restrict mean) {
    const deep_block *deep = group->deep;
    int count = group->count;
    shifts shift = {0};
    add_periodic_terms(&deep->sun, SUN_MOTION, SUN_E, minutes, &shift, count);
    add_periodic_terms(&deep->moon, MOON_MOTION, MOON_E, minutes, &shift, count);
    lanes inclination;
    for (int i = 0; i < count; i++) {
        inclination[i] =
            group->inclination[i] + deep->inclination_rate[i] * minutes[i] + shift.inclination[i];
        phasor tilt = phasor_of(inclination[i]);
        mean->sin_i[i] = tilt.sin;
        mean->cos_i[i] = tilt.cos;
        mean->e[i] += shift.e[i];
        mean->anomaly[i] += shift.anomaly[i];
    }
    for (int i = 0; i < count; i++) {
        double turn = inclination[i] >= 0.2 ? shift.node[i] / mean->sin_i[i]
                                            : lyddane_node_shift(&shift, mean, i);
        mean->node[i] += turn;
        mean->perigee[i] += shift.perigee[i] - mean->cos_i[i] * turn;
    }
}
