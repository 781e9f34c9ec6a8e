#include "sim/air.h"

#include "base/angle.h"
#include "base/macros.h"

/* This is Sæmundsson's formula (1986), which holds down to the horizon. From −1° to −6° of altitude
 * the refraction fades out, so that the sky has no visible seam when the ground is not drawn. */
tl_vec3 tl_refract(tl_vec3 direction) {
    double degrees = asin(tl_clamp(direction.y, -1, 1)) / TL_DEGREE;
    double h = fmax(degrees, -1);
    double arcminutes = 1.02 / tan((h + 10.3 / (h + 5.11)) * TL_DEGREE);
    double lift = fmax(arcminutes, 0) / 60 * TL_DEGREE * tl_clamp((degrees + 6) / 5, 0, 1);
    tl_vec3 upward = tl_normalize(tl_sub((tl_vec3){0, 1, 0}, tl_times(direction, direction.y)));
    return tl_normalize(tl_add(direction, tl_times(upward, lift)));
}

/* Rozenberg's formula (1966), which gives 40 at the horizon. */
double tl_air_mass(double height) {
    double sine = fmax(height, 0);
    return 1 / (sine + 0.025 * exp(-11 * sine));
}

/* Typical values for a clear sky. The twilight has its usual stages: the brightest stars come out
 * at the end of civil twilight (−6°), and the last sunlight leaves the zenith at −18°. */
typedef struct {
    /* The Sun's altitude, log₁₀ of the zenith's luminance in cd/m², and the faintest star seen. */
    double sun_degrees, log_luminance, limiting_magnitude;
} twilight_stage;

static const twilight_stage stages[] = {
    {-24, -7.0, 9.9}, {-18, -4.7, 7.6}, {-15, -3.65, 6.5}, {-12, -2.65, 5.2},
    {-9, -1.5, 3.8},  {-6, 0.0, 1.9},   {-3, 1.45, -0.6},  {0, 2.35, -2.4},
    {5, 2.95, -3.4},  {15, 3.3, -3.9},  {45, 3.55, -4.2},  {90, 3.7, -4.4},
};

static double between(double x, double x0, double x1, double y0, double y1) {
    return y0 + (y1 - y0) * tl_clamp((x - x0) / (x1 - x0), 0, 1);
}

double tl_sunlit_luminance(double sun_altitude) {
    double degrees = sun_altitude / TL_DEGREE;
    const twilight_stage *stage = stages;
    while (stage < stages + TL_COUNT(stages) - 2 && stage[1].sun_degrees < degrees)
        stage++;
    return pow(10, between(degrees, stage[0].sun_degrees, stage[1].sun_degrees,
                           stage[0].log_luminance, stage[1].log_luminance));
}

double tl_limiting_magnitude(double luminance) {
    double level = log10(luminance);
    const twilight_stage *stage = stages;
    while (stage < stages + TL_COUNT(stages) - 2 && stage[1].log_luminance < level)
        stage++;
    return between(level, stage[0].log_luminance, stage[1].log_luminance,
                   stage[0].limiting_magnitude, stage[1].limiting_magnitude);
}
