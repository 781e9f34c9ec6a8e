/* Runs SGP4 for one block at one time. The loops that do the arithmetic have no branches and call
 * only inline functions, so they compile to SIMD instructions.
 *
 * Some decisions, such as when to stop iterating Kepler's equation, are made for all lanes of a
 * block together. A satellite's position therefore depends on which other satellites share its
 * block, but by less than 0.1 mm. */
#include "sim/sgp4/deep.h"

#define KM_PER_SECOND (RADIUS_KM * KE / 60)

typedef struct {
    /* The effects of drag: the shrink factor of √a, the loss of eccentricity, and the gain in mean
     * anomaly. */
    lanes shrink, e_loss, lead;
    mean_lanes mean;
    lanes long_period;
    lanes ax, ay, u; /* e cos ω, e sin ω and M + ω, including the long-period terms due to J3. */
    /* The unknown of Kepler's equation, E + ω, with its sine, its cosine and its latest Newton
     * step. */
    lanes angle, sin_e, cos_e, step;
    /* The radius, the radial and transverse speeds, the sine and cosine of the argument of
     * latitude, and the short-period corrections to that angle and to the inclination. The argument
     * of latitude is the angle from the node to the satellite. It is not the field `u` above. */
    lanes r, r_dot, r_nu_dot, sin_u, cos_u, u_shift, i_shift;
    lanes position[3], velocity[3];
    lanes validity; /* negative or NaN if the elements have become invalid */
} work;

static inline double minimum(double a, double b) {
    return a < b ? a : b;
}

static bool all_within(const lanes values, int count, double bound) {
    int64_t outside = 0;
    for (int i = 0; i < count; i++)
        outside |= fabs(values[i]) > bound ? 1 : 0;
    return !outside;
}

static void apply_secular(const block *restrict b, const double *restrict minutes, work *restrict w,
                          int count) {
    for (int i = 0; i < count; i++) {
        double t = minutes[i];
        w->mean.anomaly[i] = b->anomaly[i] + b->anomaly_rate[i] * t;
        w->mean.perigee[i] = b->perigee[i] + b->perigee_rate[i] * t;
        w->mean.node[i] = b->node[i] + t * (b->node_rate[i] + t * b->node_drag[i]);
        w->shrink[i] = 1 - t * (b->c1[i] + t * (b->d2[i] + t * (b->d3[i] + t * b->d4[i])));
        w->lead[i] =
            t * t * (b->lead2[i] + t * (b->lead3[i] + t * (b->lead4[i] + t * b->lead5[i])));
        w->e_loss[i] = b->e_drag[i] * t;
    }
}

/* Returns a negative number if the mean eccentricity is invalid. Drag may make the eccentricity
 * slightly negative. Such a value is accepted, and usable_e() replaces it with a tiny positive
 * one. */
static inline double validity_of_mean_e(double e) {
    return minimum(e + 0.001, e < 1 ? 1 : -1);
}

static inline double usable_e(double e) {
    return e < 1e-6 ? 1e-6 : e;
}

static void finish_near_earth(const block *restrict b, const double *restrict minutes,
                              work *restrict w, int count) {
    for (int i = 0; i < count; i++) {
        double root = 1 + b->eta[i] * phasor_of(w->mean.anomaly[i]).cos;
        double shift = b->perigee_drag[i] * minutes[i] +
                       b->anomaly_drag[i] * (root * root * root - b->cube_at_epoch[i]);
        w->mean.anomaly[i] += shift;
        w->mean.perigee[i] -= shift;
    }
    for (int i = 0; i < count; i++) {
        double wave = phasor_of(w->mean.anomaly[i]).sin - b->sin_anomaly_at_epoch[i];
        double e = b->e[i] - (w->e_loss[i] + b->e_wave[i] * wave);
        w->validity[i] = validity_of_mean_e(e);
        w->mean.e[i] = usable_e(e);
        w->mean.a[i] = b->a[i] * w->shrink[i] * w->shrink[i];
        w->mean.anomaly[i] += w->lead[i];
        w->mean.sin_i[i] = b->sin_i[i];
        w->mean.cos_i[i] = b->cos_i[i];
        w->long_period[i] = b->long_period[i];
    }
}

static void finish_deep_space(const block *b, const double *minutes, work *restrict w, int count) {
    tl_sgp4_deep_secular(b, minutes, &w->mean);
    for (int i = 0; i < count; i++) {
        double e = w->mean.e[i] - w->e_loss[i];
        w->validity[i] = validity_of_mean_e(e);
        w->mean.e[i] = usable_e(e);
        w->mean.a[i] = w->mean.a[i] * w->shrink[i] * w->shrink[i];
        w->mean.anomaly[i] += w->lead[i];
    }
    tl_sgp4_deep_periodic(b, minutes, &w->mean);
    for (int i = 0; i < count; i++) {
        w->validity[i] = minimum(w->validity[i], minimum(w->mean.e[i], 1 - w->mean.e[i]));
        w->long_period[i] = long_period_of(w->mean.sin_i[i], w->mean.cos_i[i]);
    }
}

static void apply_long_period(work *restrict w, int count) {
    for (int i = 0; i < count; i++) {
        phasor perigee = phasor_of(w->mean.perigee[i]);
        double per_p = 1 / (w->mean.a[i] * (1 - w->mean.e[i] * w->mean.e[i]));
        w->ax[i] = w->mean.e[i] * perigee.cos;
        w->ay[i] = w->mean.e[i] * perigee.sin - per_p * (0.5 * J3 / J2) * w->mean.sin_i[i];
        double u = w->mean.anomaly[i] + w->mean.perigee[i] + per_p * w->long_period[i] * w->ax[i];
        w->u[i] = w->angle[i] = u - TL_TURN * nearest_whole(u * (1 / TL_TURN));
    }
}

/* Adds angles[i] to the angle whose sine and cosine are sines[i] and cosines[i]. If all the added
 * angles are small, a shorter and faster series is used. */
static void rotate_all(double *restrict sines, double *restrict cosines,
                       const double *restrict angles, int count) {
    if (all_within(angles, count, SMALL_ANGLE)) {
        for (int i = 0; i < count; i++) {
            phasor sum = phasor_sum((phasor){sines[i], cosines[i]}, small_phasor_of(angles[i]));
            sines[i] = sum.sin;
            cosines[i] = sum.cos;
        }
        return;
    }
    for (int i = 0; i < count; i++) {
        phasor sum = phasor_sum((phasor){sines[i], cosines[i]}, phasor_of(angles[i]));
        sines[i] = sum.sin;
        cosines[i] = sum.cos;
    }
}

/* Solves Kepler's equation by Newton's method. As in the report, a step is limited to 0.95 radians.
 * The remaining error is about the square of the last step. So the iteration stops once every
 * lane's step is below 3e-7, which leaves an error of about 1e-13 radians. */
static void solve_kepler(work *restrict w, int count) {
    for (int i = 0; i < count; i++) {
        phasor start = phasor_of(w->angle[i]);
        w->sin_e[i] = start.sin;
        w->cos_e[i] = start.cos;
    }
    enum { MAX_ROUNDS = 9 };
    for (int round = 1;; round++) {
        for (int i = 0; i < count; i++) {
            double miss = w->u[i] - w->ay[i] * w->cos_e[i] + w->ax[i] * w->sin_e[i] - w->angle[i];
            double step = miss / (1 - w->ax[i] * w->cos_e[i] - w->ay[i] * w->sin_e[i]);
            w->step[i] = -minimum(0.95, -minimum(0.95, step));
            w->angle[i] += w->step[i];
        }
        if (all_within(w->step, count, 3e-7))
            break;
        rotate_all(w->sin_e, w->cos_e, w->step, count);
        if (round == MAX_ROUNDS)
            return;
    }
    /* For so small a step, the sine is the step itself and the cosine is 1. */
    for (int i = 0; i < count; i++) {
        phasor sum = phasor_sum((phasor){w->sin_e[i], w->cos_e[i]}, (phasor){w->step[i], 1});
        w->sin_e[i] = sum.sin;
        w->cos_e[i] = sum.cos;
    }
}

static void apply_short_period(work *restrict w, int count) {
    for (int i = 0; i < count; i++) {
        double ax = w->ax[i];
        double ay = w->ay[i];
        double e_cos = ax * w->cos_e[i] + ay * w->sin_e[i];
        double e_sin = ax * w->sin_e[i] - ay * w->cos_e[i];
        double beta = sqrt(1 - ax * ax - ay * ay); /* NaN if the orbit is not an ellipse */
        double root_a = sqrt(w->mean.a[i]);

        /* Division is slow, so the reciprocals of √a, β, 1 + β and r / a are all derived from a
         * single division by their product. */
        double first = root_a * beta;
        double second = (1 + beta) * (1 - e_cos);
        double all = 1 / (first * second);
        double per_root_p = all * second;
        double per_root_a = per_root_p * beta;
        double a_per_r = all * first * (1 + beta);
        double bend = e_sin * all * first * (1 - e_cos);

        double sin_u = a_per_r * (w->sin_e[i] - ay - ax * bend);
        double cos_u = a_per_r * (w->cos_e[i] - ax + ay * bend);
        double sin_2u = 2 * sin_u * cos_u;
        double cos_2u = 1 - 2 * sin_u * sin_u;
        double k1 = 0.5 * J2 * per_root_p * per_root_p;
        double k2 = k1 * per_root_p * per_root_p;
        double c = w->mean.cos_i[i];
        double zonal = 1.5 * (3 * c * c - 1);
        double sectoral = 1 - c * c;
        double speed = k1 * per_root_a * per_root_a * per_root_a;

        w->r[i] =
            w->mean.a[i] * (1 - e_cos) * (1 - k2 * beta * zonal) + 0.5 * k1 * sectoral * cos_2u;
        w->r_dot[i] = per_root_a * a_per_r * e_sin - speed * sectoral * sin_2u;
        w->r_nu_dot[i] = per_root_a * a_per_r * beta + speed * (sectoral * cos_2u + zonal);
        w->sin_u[i] = sin_u;
        w->cos_u[i] = cos_u;
        w->u_shift[i] = -0.25 * k2 * (7 * c * c - 1) * sin_2u;
        w->i_shift[i] = 1.5 * k2 * c * w->mean.sin_i[i] * cos_2u;
        w->mean.node[i] += 1.5 * k2 * c * sin_2u;
    }
    rotate_all(w->sin_u, w->cos_u, w->u_shift, count);
    rotate_all(w->mean.sin_i, w->mean.cos_i, w->i_shift, count);
}

static void orient(work *restrict w, int count) {
    for (int i = 0; i < count; i++) {
        phasor node = phasor_of(w->mean.node[i]);
        /* Components in the orbital plane: `along` points to the node, and `across` is 90° ahead of
         * it. */
        double r = RADIUS_KM * w->r[i];
        double along = r * w->cos_u[i];
        double across = r * w->sin_u[i];
        double v_along = KM_PER_SECOND * (w->r_dot[i] * w->cos_u[i] - w->r_nu_dot[i] * w->sin_u[i]);
        double v_across =
            KM_PER_SECOND * (w->r_dot[i] * w->sin_u[i] + w->r_nu_dot[i] * w->cos_u[i]);
        double across_x = -node.sin * w->mean.cos_i[i];
        double across_y = node.cos * w->mean.cos_i[i];
        w->position[0][i] = along * node.cos + across * across_x;
        w->position[1][i] = along * node.sin + across * across_y;
        w->position[2][i] = across * w->mean.sin_i[i];
        w->velocity[0][i] = v_along * node.cos + v_across * across_x;
        w->velocity[1][i] = v_along * node.sin + v_across * across_y;
        w->velocity[2][i] = v_across * w->mean.sin_i[i];
    }
}

static tl_orbit_status status_of(const block *b, const work *w, int i) {
    if (w->shrink[i] < b->decay_threshold[i])
        return TL_ORBIT_DECAYED;
    if (!(w->validity[i] >= 0) || !isfinite(w->position[0][i] + w->velocity[0][i]))
        return TL_ORBIT_INVALID;
    return w->r[i] < 1 ? TL_ORBIT_DECAYED : TL_ORBIT_OK;
}

void tl_sgp4_run_block(block *group, const lanes minutes, tl_orbit_states states) {
    int count = group->count;
    work w;
    apply_secular(group, minutes, &w, count);
    if (group->deep)
        finish_deep_space(group, minutes, &w, count);
    else
        finish_near_earth(group, minutes, &w, count);
    apply_long_period(&w, count);
    solve_kepler(&w, count);
    apply_short_period(&w, count);
    orient(&w, count);

    for (int i = 0; i < count; i++) {
        tl_orbit_status status = status_of(group, &w, i);
        int first = 3 * group->index[i];
        states.status[group->index[i]] = (uint8_t)status;
        for (int axis = 0; axis < 3; axis++) {
            states.position_km[first + axis] = status == TL_ORBIT_OK ? w.position[axis][i] : NAN;
            states.velocity_km_s[first + axis] = status == TL_ORBIT_OK ? w.velocity[axis][i] : NAN;
        }
    }
}
