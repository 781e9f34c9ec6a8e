/* The rotational elements are from the reports of the IAU Working Group on Cartographic Coordinates
 * and Rotational Elements (Archinal and others): Mars's from that for 2009, and the others from
 * that for 2015. Periodic terms below 0.02° are omitted. */
#include "sim/planet_rotation.h"

/* The right ascension and declination of the north pole, and the angle of the prime meridian from
 * the point where the body's equator ascends through the J2000 equator. All are in degrees. */
typedef struct {
    double right_ascension, declination, meridian;
} orientation;

static const struct {
    orientation at_j2000;
    double right_ascension_per_century, declination_per_century, meridian_per_day;
} elements[TL_SKY_BODY_COUNT] = {
    [TL_SUN] = {{286.13, 63.87, 84.176}, 0, 0, 14.1844},
    [TL_MERCURY] = {{281.0103, 61.4155, 329.5988}, -0.0328, -0.0049, 6.1385108},
    [TL_VENUS] = {{272.76, 67.16, 160.20}, 0, 0, -1.4813688},
    [TL_MARS] = {{317.68143, 52.88650, 176.630}, -0.1061, -0.0609, 350.89198226},
    [TL_JUPITER] = {{268.056595, 64.495303, 284.95}, -0.006499, 0.002413, 870.536},
    [TL_SATURN] = {{40.589, 83.537, 38.90}, -0.036, -0.004, 810.7939024},
    [TL_URANUS] = {{257.311, -15.175, 203.81}, 0, 0, -501.1600928},
    [TL_NEPTUNE] = {{299.36, 43.46, 249.978}, 0, 0, 541.1397757},
};

static orientation orientation_at(tl_sky_body body, double centuries) {
    orientation now = elements[body].at_j2000;
    now.right_ascension += elements[body].right_ascension_per_century * centuries;
    now.declination += elements[body].declination_per_century * centuries;
    now.meridian += elements[body].meridian_per_day * centuries * 36525;
    if (body == TL_NEPTUNE) { /* Its moon Triton makes its axis precess. */
        double angle = (357.85 + 52.316 * centuries) * TL_DEGREE;
        now.right_ascension += 0.70 * sin(angle);
        now.declination -= 0.51 * cos(angle);
        now.meridian -= 0.48 * sin(angle);
    }
    return now;
}

tl_vec3 tl_north_pole_j2000(tl_sky_body body, double centuries) {
    orientation now = orientation_at(body, centuries);
    return tl_direction(now.right_ascension * TL_DEGREE, now.declination * TL_DEGREE);
}

tl_mat4 tl_j2000_from_body(tl_sky_body body, double centuries) {
    orientation now = orientation_at(body, centuries);
    tl_mat4 spin = tl_rotation_y(tl_mod(now.meridian + 180, 360) * TL_DEGREE);
    tl_mat4 tilt = tl_rotation_z((90 - now.declination) * TL_DEGREE);
    return tl_mul(tl_rotation_y((now.right_ascension + 90) * TL_DEGREE), tl_mul(tilt, spin));
}
