/* Numerically integrates the resonance of 12-hour and 24-hour orbits with the Earth's gravity
 * field. */
#include "sim/sgp4/deep.h"

#include "base/macros.h"
#include "sim/teme.h"

#define EARTH_SPIN 4.37526908801129966e-3
#define STEP_MINUTES 720.0
#define KEPT_EVERY_MINUTES (4 * STEP_MINUTES)

/* One harmonic of the Earth's gravity field. It adds strength × sin(perigees × ω + longitudes × λ −
 * phase) to the rate of change of the mean motion, where ω is the argument of perigee and λ is the
 * resonant longitude. */
typedef struct {
    int perigees, longitudes;
    double phase;
} harmonic;

static const harmonic day_harmonics[] = {
    {0, 1, 0.13130908}, {0, 2, 2 * 2.8843198}, {0, 3, 3 * 0.37448087}};

static const harmonic half_day_harmonics[] = {
    {2, 1, 5.7686396}, {0, 1, 5.7686396},  {1, 1, 0.95240898}, {-1, 1, 0.95240898},
    {2, 2, 1.8014998}, {0, 2, 1.8014998},  {1, 1, 1.0508330},  {-1, 1, 1.0508330},
    {1, 2, 4.4108898}, {-1, 2, 4.4108898},
};

/* Computes the strengths of the harmonics for a 24-hour orbit. Each strength is the product of a
 * function of the inclination, a function of the eccentricity (both from Kaula), and a coefficient
 * of the Earth's gravity field. */
static void set_day_strengths(double *strength, double scale, double per_a, double e, phasor i) {
    double e2 = e * e;
    double up = 1 + i.cos;
    double f220 = 0.75 * up * up;
    double f311 = 0.9375 * i.sin * i.sin * (1 + 3 * i.cos) - 0.75 * up;
    double f330 = 1.875 * up * up * up;
    strength[0] = scale * per_a * 2.1460748e-6 * f311 * (1 + 2 * e2);
    strength[1] = 2 * scale * 1.7891679e-6 * f220 * (1 + e2 * (-2.5 + 0.8125 * e2));
    strength[2] = 3 * scale * per_a * 2.2123015e-7 * f330 * (1 + e2 * (-6 + 6.60937 * e2));
}

/* Evaluates one of the eccentricity functions for a 12-hour orbit. Each function is approximated by
 * piecewise cubic polynomials. */
static double fitted_function(int index, double e) {
    static const struct {
        double split, below[4], above[4];
    } fits[] = {
        {0.65, {-0.0244, -0.44}, {-0.0244, -0.44}},
        {0.65, {3.616, -13.247, 16.29}, {-72.099, 331.819, -508.738, 266.724}},
        {0.65, {-19.302, 117.39, -228.419, 156.591}, {-346.844, 1582.851, -2415.925, 1246.113}},
        {0.65,
         {-18.9068, 109.7927, -214.6334, 146.5816},
         {-342.585, 1554.908, -2366.899, 1215.972}},
        {0.65, {-41.122, 242.694, -471.094, 313.953}, {-1052.797, 4758.686, -7193.992, 3651.957}},
        {0.65, {-146.407, 841.88, -1629.014, 1083.435}, {-3581.69, 16178.11, -24462.77, 12422.52}},
        {0.65, {-532.114, 3017.977, -5740.032, 3708.276}, {1464.74, -4664.75, 3763.64}},
        {0.7, {-853.666, 4690.25, -8624.77, 5341.4}, {-40023.88, 170470.89, -242699.48, 115605.82}},
        {0.7,
         {-822.71072, 4568.6173, -8491.4146, 5337.524},
         {-51752.104, 218913.95, -309468.16, 146349.42}},
        {0.7,
         {-919.2277, 4988.61, -9064.77, 5542.21},
         {-37995.78, 161616.52, -229838.2, 109377.94}},
    };
    static const double third_piece[] = {-5149.66, 29936.92, -54087.36, 31324.56};
    /* In the report, e = 0.65 belongs to the lower piece, but e = 0.7 belongs to the
     * upper piece. */
    bool is_below = fits[index].split == 0.65 ? e <= 0.65 : e < 0.7;
    const double *c = index == 6 && e > 0.715 ? third_piece
                      : is_below              ? fits[index].below
                                              : fits[index].above;
    return c[0] + e * (c[1] + e * (c[2] + e * c[3]));
}

static void set_half_day_strengths(double *strength, double scale, double per_a, double e,
                                   phasor i) {
    double s = i.sin;
    double c = i.cos;
    double s2 = s * s;
    double c2 = c * c;
    double f220 = 0.75 * (1 + 2 * c + c2);
    const double of_inclination[] = {
        f220,
        1.5 * s2,
        1.875 * s * (1 - 2 * c - 3 * c2),
        -1.875 * s * (1 + 2 * c - 3 * c2),
        35 * s2 * f220,
        39.375 * s2 * s2,
        9.84375 * s * (s2 * (1 - 2 * c - 5 * c2) + 0.33333333 * (-2 + 4 * c + 6 * c2)),
        s * (4.92187512 * s2 * (-2 - 4 * c + 10 * c2) + 6.56250012 * (1 + 2 * c - 3 * c2)),
        29.53125 * s * (2 - 8 * c + c2 * (-12 + 8 * c + 10 * c2)),
        29.53125 * s * (-2 - 8 * c + c2 * (12 + 8 * c - 10 * c2)),
    };
    double per_a3 = per_a * per_a * per_a;
    const double of_earth[] = {1.7891679e-6, 3.7393792e-7 * per_a, 2 * 7.3636953e-9 * per_a * per_a,
                               1.1428639e-7 * per_a3, 2 * 2.1765803e-9 * per_a3};
    for (int k = 0; k < TL_COUNT(of_inclination); k++)
        strength[k] = scale * of_earth[k / 2] * of_inclination[k] * fitted_function(k, e);
}

/* Reduces the ten harmonics of a 12-hour orbit to one phasor for each multiple of the longitude.
 * Each harmonic's weight is rotated by its multiple of the perigee, and added to the matching
 * sum. */
static void gather_half_day(const resonance *state, double minutes, phasor *restrict sums) {
    sums[0] = sums[1] = sums[2] = (phasor){0, 0};
    phasor perigee = phasor_of(state->perigee_at_epoch + state->perigee_rate * minutes);
    const phasor multiples[] = {
        {-perigee.sin, perigee.cos}, {0, 1}, perigee, phasor_sum(perigee, perigee)};
    for (int k = 0; k < TL_COUNT(half_day_harmonics); k++) {
        const harmonic *term = &half_day_harmonics[k];
        phasor wave = phasor_sum(state->weight[k], multiples[term->perigees + 1]);
        sums[term->longitudes - 1].sin += wave.sin;
        sums[term->longitudes - 1].cos += wave.cos;
    }
}

/* Sets the derivatives at the latest step. `single` is the phasor of that step's longitude. */
static inline void set_rates(resonance *state, phasor single) {
    resonance_step *step = &state->latest;
    phasor half_day[3];
    const phasor *weights = state->weight;
    if (state->kind == HALF_DAY_RESONANCE) {
        gather_half_day(state, step->minutes, half_day);
        weights = half_day;
    }
    phasor twofold = phasor_sum(single, single);
    phasor first = phasor_sum(weights[0], single);
    phasor second = phasor_sum(weights[1], twofold);
    phasor third = phasor_sum(weights[2], phasor_sum(single, twofold));
    step->longitude_rate = step->motion + state->longitude_drift;
    step->motion_rate = first.sin + second.sin + third.sin;
    step->motion_acceleration = (first.cos + 2 * second.cos + 3 * third.cos) * step->longitude_rate;
}

static void set_weights(resonance *state, const mean_orbit *orbit) {
    bool is_day = state->kind == DAY_RESONANCE;
    const harmonic *harmonics = is_day ? day_harmonics : half_day_harmonics;
    int count = is_day ? TL_COUNT(day_harmonics) : TL_COUNT(half_day_harmonics);
    double n = orbit->motion;
    double per_a = cbrt(n * n / (KE * KE));
    double strength[TL_COUNT(half_day_harmonics)];
    (is_day ? set_day_strengths : set_half_day_strengths)(
        strength, 3 * n * n * per_a * per_a, per_a, orbit->e, phasor_of(orbit->inclination));
    for (int k = 0; k < count; k++) {
        phasor back = phasor_of(-harmonics[k].phase);
        state->weight[k] = (phasor){strength[k] * back.sin, strength[k] * back.cos};
    }
}

/* Returns the resonant longitude minus the mean anomaly. The formula is linear, so passing the
 * rates of the three angles gives the rate of this difference. */
static double beyond_anomaly(resonance_kind kind, double node, double perigee, double sidereal) {
    return kind == DAY_RESONANCE ? node + perigee - sidereal : 2 * (node - sidereal);
}

void tl_sgp4_resonance_init(deep_block *deep, int lane, const mean_orbit *orbit,
                            const mean_rates *rates, double oblate_perigee_rate,
                            double epoch_unix) {
    double n = orbit->motion;
    bool is_day = n > 0.0034906585 && n < 0.0052359877;
    bool is_half_day = n >= 8.26e-3 && n <= 9.24e-3 && orbit->e >= 0.5;
    if (!is_day && !is_half_day)
        return;
    resonance_kind kind = is_day ? DAY_RESONANCE : HALF_DAY_RESONANCE;
    resonance *state = &deep->resonances[deep->resonant_count++];
    *state = (resonance){
        .lane = lane,
        .kind = kind,
        .sidereal_at_epoch = tl_teme_sidereal_time(epoch_unix),
        .perigee_at_epoch = orbit->perigee,
        .perigee_rate = oblate_perigee_rate,
        .longitude_drift =
            rates->anomaly + beyond_anomaly(kind, rates->node, rates->perigee, EARTH_SPIN) - n,
    };
    set_weights(state, orbit);
    double longitude = orbit->anomaly +
                       beyond_anomaly(kind, orbit->node, orbit->perigee, state->sidereal_at_epoch);
    state->latest = (resonance_step){.longitude = fmod(longitude, TL_TURN), .motion = n};
    set_rates(state, phasor_of(state->latest.longitude));
    state->first = state->earlier = state->recent = state->latest;
}

static double longitude_after(const resonance_step *step, double span) {
    return step->longitude + step->longitude_rate * span + step->motion_rate * (0.5 * span * span);
}

static double motion_after(const resonance_step *step, double span) {
    return step->motion + step->motion_rate * span +
           step->motion_acceleration * (0.5 * span * span);
}

static bool leads_to(const resonance_step *step, double minutes) {
    return minutes * step->minutes >= 0 && fabs(minutes) >= fabs(step->minutes);
}

/* If the latest step does not lie between the epoch and `minutes`, rewinds to a checkpoint that
 * does. Integration always runs away from the epoch, so a given time is always reached by the same
 * steps. */
static void rewind_to(resonance *state, double minutes) {
    if (leads_to(&state->latest, minutes))
        return;
    if (!leads_to(&state->recent, minutes))
        state->recent = state->earlier =
            leads_to(&state->earlier, minutes) ? state->earlier : state->first;
    state->latest = state->recent;
}

/* Takes one integration step for each orbit that is still at least a whole step from its target
 * time. Returns the number of orbits that took a step. The orbits advance together so that their
 * sines can be computed with SIMD. */
static int step_all(deep_block *deep, const lanes minutes) {
    resonance *moved[LANES];
    lanes longitudes;
    int count = 0;
    for (int k = 0; k < deep->resonant_count; k++) {
        resonance *state = &deep->resonances[k];
        resonance_step *step = &state->latest;
        if (!(fabs(minutes[state->lane] - step->minutes) >= STEP_MINUTES))
            continue;
        if (fabs(step->minutes - state->recent.minutes) >= KEPT_EVERY_MINUTES) {
            state->earlier = state->recent;
            state->recent = *step;
        }
        double span = copysign(STEP_MINUTES, minutes[state->lane]);
        longitudes[count] = step->longitude = longitude_after(step, span);
        step->motion = motion_after(step, span);
        step->minutes += span;
        moved[count++] = state;
    }
    lanes sines;
    lanes cosines;
    for (int k = 0; k < count; k++) {
        phasor longitude = phasor_of(longitudes[k]);
        sines[k] = longitude.sin;
        cosines[k] = longitude.cos;
    }
    for (int k = 0; k < count; k++)
        set_rates(moved[k], (phasor){sines[k], cosines[k]});
    return count;
}

/* Returns the factor by which the semi-major axis changes when the mean motion grows by the
 * fraction x. By Kepler's third law the factor is (1 + x)^(−2/3), and it is NaN if the mean motion
 * is no longer positive. For small x a binomial series is used, which is accurate to 1e-15. */
static double axis_factor(double x) {
    if (fabs(x) < 0.003)
        return 1 - x * (2 / 3.0 -
                        x * (5 / 9.0 - x * (40 / 81.0 - x * (110 / 243.0 - x * (308 / 729.0)))));
    return x > -1 ? 1 / cbrt((1 + x) * (1 + x)) : NAN;
}

void tl_sgp4_resonate(deep_block *deep, const lanes minutes, mean_lanes *mean) {
    resonance *end = deep->resonances + deep->resonant_count;
    for (resonance *state = deep->resonances; state < end; state++)
        rewind_to(state, minutes[state->lane]);
    while (step_all(deep, minutes) > 0)
        continue;
    for (const resonance *state = deep->resonances; state < end; state++) {
        int i = state->lane;
        double span = minutes[i] - state->latest.minutes;
        double sidereal = state->sidereal_at_epoch + EARTH_SPIN * minutes[i];
        mean->a[i] *= axis_factor(motion_after(&state->latest, span) / state->first.motion - 1);
        mean->anomaly[i] = longitude_after(&state->latest, span) -
                           beyond_anomaly(state->kind, mean->node[i], mean->perigee[i], sidereal);
    }
}
