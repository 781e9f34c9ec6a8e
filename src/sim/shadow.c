/* Computes how much of the Sun's disc a sphere covers, from the overlap of two circles. */
#include "sim/shadow.h"

#include "base/angle.h"

/* Two overlapping discs share a chord. Returns the area of the circular segment that this chord
 * cuts off the disc of radius `radius`. `other` is the second disc's radius, and `apart` is the
 * distance between the centres. */
static double segment_area(double radius, double other, double apart) {
    double cosine = (apart * apart + radius * radius - other * other) / (2 * apart * radius);
    double half_angle = acos(tl_clamp(cosine, -1, 1));
    return radius * radius * (half_angle - sin(2 * half_angle) / 2);
}

double tl_sunlit_fraction(tl_vec3 sun_km, tl_vec3 body_km, double body_radius_km) {
    double sun = asin(TL_SUN_RADIUS_KM / tl_length(sun_km));
    double body = asin(fmin(body_radius_km / tl_length(body_km), 1));
    double apart = tl_angle_between(sun_km, body_km);
    if (apart >= sun + body)
        return 1;
    if (apart <= fabs(sun - body))
        return fmax(1 - body * body / (sun * sun), 0);
    double covered = segment_area(sun, body, apart) + segment_area(body, sun, apart);
    return tl_clamp(1 - covered / (TL_PI * sun * sun), 0, 1);
}
