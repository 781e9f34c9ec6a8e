/* SGP4's initialisation: the coefficients that depend only on the elements, and not on time. */
#include "sim/sgp4/deep.h"

#include "base/angle.h"

/* Catalogues give the mean motion by Kozai's definition. SGP4 needs Brouwer's definition, so this
 * function converts it. */
mean_orbit tl_sgp4_mean_orbit(const tl_elements *elements) {
    double e = elements->eccentricity;
    double inclination = elements->inclination_deg * TL_DEGREE;
    double kozai = elements->revolutions_per_day * TL_TURN / 1440;
    double beta2 = 1 - e * e;
    double k = 0.75 * J2 * (3 * cos(inclination) * cos(inclination) - 1) / (beta2 * sqrt(beta2));
    double a1 = cbrt(KE * KE / (kozai * kozai));
    double d1 = k / (a1 * a1);
    double a0 = a1 * (1 - d1 * (1 / 3.0 + d1 * (1 + d1 * 134 / 81)));
    return (mean_orbit){.motion = kozai / (1 + k / (a0 * a0)),
                        .e = e,
                        .inclination = inclination,
                        .node = elements->node_deg * TL_DEGREE,
                        .perigee = elements->perigee_deg * TL_DEGREE,
                        .anomaly = elements->mean_anomaly_deg * TL_DEGREE};
}

/* Intermediate values for initialising one satellite's lane. */
typedef struct {
    mean_orbit orbit;
    double bstar, a, beta2, sin_i, cos_i, cos_perigee;
    /* The atmosphere's reference radius, and the report's ξ, η and (q₀ − s)⁴ ξ⁴. */
    double s, xi, eta, density;
} satellite;

static mean_rates secular_rates(const satellite *body, double *first_order_node) {
    double beta = sqrt(body->beta2);
    double c2 = body->cos_i * body->cos_i;
    double per_p2 = 1 / (body->a * body->beta2 * body->a * body->beta2);
    double first = 1.5 * J2 * per_p2 * body->orbit.motion;
    double second = 0.5 * first * J2 * per_p2;
    double fourth = -0.46875 * J4 * per_p2 * per_p2 * body->orbit.motion;
    *first_order_node = -first * body->cos_i;
    return (mean_rates){
        .node = (-first + 0.5 * second * (4 - 19 * c2) + 2 * fourth * (3 - 7 * c2)) * body->cos_i,
        .perigee = -0.5 * first * (1 - 5 * c2) + second / 16 * (7 - 114 * c2 + 395 * c2 * c2) +
                   fourth * (3 - 36 * c2 + 49 * c2 * c2),
        .anomaly = body->orbit.motion + 0.5 * first * beta * (3 * c2 - 1) +
                   second / 16 * beta * (13 - 78 * c2 + 137 * c2 * c2),
    };
}

/* Sets up the model of the atmosphere. The density is inversely proportional to the fourth power of
 * the height above a reference level. The reference level is lowered for an orbit with a low
 * perigee. */
static void set_atmosphere(satellite *body) {
    double perigee_km = (body->a * (1 - body->orbit.e) - 1) * RADIUS_KM;
    double floor_km = tl_clamp(perigee_km - 78, 20, 78);
    body->s = 1 + floor_km / RADIUS_KM;
    body->xi = 1 / (body->a - body->s);
    body->eta = body->a * body->orbit.e * body->xi;
    double ratio = (120 - floor_km) / RADIUS_KM * body->xi;
    body->density = ratio * ratio * ratio * ratio;
}

/* Sets the higher-order drag terms, which the theory omits in deep space and for a perigee below
 * 220 km. */
static void set_higher_drag(block *group, int i, const satellite *body, double scaled_density) {
    double a = body->a;
    double e = body->orbit.e;
    double eta = body->eta;
    double c1 = group->c1[i];
    double d2 = 4 * a * body->xi * c1 * c1;
    double d3 = d2 * body->xi * c1 / 3 * (17 * a + body->s);
    double d4 = d2 * body->xi * c1 / 6 * a * body->xi * (221 * a + 31 * body->s) * c1;
    double n = body->orbit.motion;
    group->d2[i] = d2;
    group->d3[i] = d3;
    group->d4[i] = d4;
    group->lead3[i] = n * (d2 + 2 * c1 * c1);
    group->lead4[i] = n * (3 * d3 + c1 * (12 * d2 + 10 * c1 * c1)) / 4;
    group->lead5[i] =
        n * (3 * d4 + 12 * c1 * d3 + 6 * d2 * d2 + 15 * c1 * c1 * (2 * d2 + c1 * c1)) / 5;

    double c5 = 2 * scaled_density * a * body->beta2 *
                (1 + 2.75 * (eta * eta + e * eta) + e * eta * eta * eta);
    phasor anomaly = phasor_of(body->orbit.anomaly);
    double root = 1 + eta * anomaly.cos;
    group->e_wave[i] = body->bstar * c5;
    group->eta[i] = eta;
    group->cube_at_epoch[i] = root * root * root;
    group->sin_anomaly_at_epoch[i] = anomaly.sin;
    if (e > 1e-4) {
        double c3 = -2 * body->density * body->xi * J3 / J2 * n * body->sin_i / e;
        group->perigee_drag[i] = body->bstar * c3 * body->cos_perigee;
        group->anomaly_drag[i] = -2 / 3.0 * body->density * body->bstar / (e * eta);
    }
}

static void set_drag(block *group, int i, const satellite *body, double first_order_node) {
    double a = body->a;
    double e = body->orbit.e;
    double n = body->orbit.motion;
    double eta2 = body->eta * body->eta;
    double e_eta = e * body->eta;
    double psi2 = fabs(1 - eta2);
    double scaled_density = body->density / (psi2 * psi2 * psi2 * sqrt(psi2));
    double cos2 = body->cos_i * body->cos_i;

    double c2 = scaled_density * n *
                (a * (1 + 1.5 * eta2 + e_eta * (4 + eta2)) +
                 0.375 * J2 * body->xi / psi2 * (3 * cos2 - 1) * (8 + 3 * eta2 * (8 + eta2)));
    double oblate = -3 * (3 * cos2 - 1) * (1 - 2 * e_eta + eta2 * (1.5 - 0.5 * e_eta)) +
                    0.75 * (1 - cos2) * (2 * eta2 - e_eta * (1 + eta2)) *
                        (2 * body->cos_perigee * body->cos_perigee - 1);
    double c4 =
        2 * n * scaled_density * a * body->beta2 *
        (body->eta * (2 + 0.5 * eta2) + e * (0.5 + 2 * eta2) - J2 * body->xi / (a * psi2) * oblate);
    group->c1[i] = body->bstar * c2;
    group->lead2[i] = 1.5 * n * group->c1[i];
    group->node_drag[i] = 3.5 * body->beta2 * first_order_node * group->c1[i];
    group->e_drag[i] = body->bstar * c4;
    if (!group->deep && a * (1 - e) >= 1 + 220 / RADIUS_KM)
        set_higher_drag(group, i, body, scaled_density);
}

void tl_sgp4_add_lane(block *group, const tl_elements *elements, int index, bool is_raw) {
    mean_orbit orbit = tl_sgp4_mean_orbit(elements);
    satellite body = {.orbit = orbit,
                      .bstar = elements->bstar,
                      .a = cbrt(KE * KE / (orbit.motion * orbit.motion)),
                      .beta2 = 1 - orbit.e * orbit.e,
                      .sin_i = sin(orbit.inclination),
                      .cos_i = cos(orbit.inclination),
                      .cos_perigee = phasor_of(orbit.perigee).cos};
    double first_order_node = 0;
    mean_rates rates = secular_rates(&body, &first_order_node);
    set_atmosphere(&body);

    int i = group->count++;
    group->index[i] = index;
    group->epoch_midnight_unix[i] = elements->epoch_midnight_unix;
    group->epoch_seconds[i] = elements->epoch_seconds;
    group->a[i] = orbit.motion > 0 ? body.a : NAN;
    group->e[i] = orbit.e;
    group->inclination[i] = orbit.inclination;
    group->sin_i[i] = body.sin_i;
    group->cos_i[i] = body.cos_i;
    group->node[i] = orbit.node;
    group->perigee[i] = orbit.perigee;
    group->anomaly[i] = orbit.anomaly;
    group->node_rate[i] = rates.node;
    group->perigee_rate[i] = rates.perigee;
    group->anomaly_rate[i] = rates.anomaly;
    group->long_period[i] = long_period_of(body.sin_i, body.cos_i);
    /* The decay test uses the drag polynomial (the shrink factor) and not the semi-major axis. The
     * axis is proportional to the polynomial's square, so it grows again after the polynomial has
     * passed through 0. The polynomial itself is concave, so once it has fallen below the threshold
     * it stays below, both before and after the epoch. */
    group->decay_threshold[i] = is_raw ? -INFINITY : 1 / sqrt(body.a);
    set_drag(group, i, &body, first_order_node);
    if (group->deep)
        tl_sgp4_deep_init(group->deep, i, &orbit, &rates, elements);
}
