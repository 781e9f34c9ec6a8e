/* The orientation of the Earth and of the sky in a world where the Sun always lies toward +Z. */
#include "scenes/earth/earth.h"

#include "sim/sun.h"

const tl_sun_model *tl_earth_model(const tl_params *params) {
    return tl_has(params, "model", "textbook") ? &tl_textbook_sun : &tl_precise_sun;
}

tl_earth_pose tl_earth_pose_at(const tl_params *params, double time) {
    tl_sun sun = tl_sun_at(time);
    tl_earth_pose pose = {
        .model = tl_earth_model(params),
        .precise = tl_subsolar_point(&sun),
        .textbook = tl_textbook_sun.subsolar(time),
        .sun_distance_au = sun.distance_au,
    };
    pose.subsolar = pose.model == &tl_textbook_sun ? pose.textbook : pose.precise;

    /* The spin turns the subsolar meridian to face +Z, and the tilt then brings the subsolar point
     * onto +Z. */
    tl_mat4 tilt = tl_rotation_x(pose.subsolar.lat);
    pose.earth = tl_mul(tilt, tl_rotation_y(TL_PI - pose.subsolar.lon));

    /* The sky has the same polar axis as the Earth. It turns about this axis until the Sun's
     * right ascension faces +Z. */
    pose.equator = tl_mul(tilt, tl_rotation_y(-sun.right_ascension));
    pose.j2000 = tl_mul(pose.equator, tl_equator_from_j2000(time, &sun));
    pose.ecliptic = tl_mul(pose.equator, tl_rotation_z(sun.obliquity));
    return pose;
}

tl_vec3 tl_earth_point(const tl_earth_pose *pose, tl_lat_lon place) {
    return tl_transform_point(&pose->earth, tl_times(tl_globe_point(place), TL_JUST_ABOVE_GROUND));
}

double tl_textbook_error_km(const tl_earth_pose *pose) {
    return TL_EARTH_RADIUS_KM *
           tl_angle_between(tl_globe_point(pose->precise), tl_globe_point(pose->textbook));
}
