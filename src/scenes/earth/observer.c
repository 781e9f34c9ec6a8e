/* The observer: a place on the globe, with its marker, read-outs and plots. */
#include "scenes/earth/earth.h"

#include "sim/calendar.h"
#include "sim/daylight.h"

#include <stdio.h>
#include <stdlib.h>

#define HOUR_S 3600.0

tl_lat_lon tl_earth_observer(const tl_params *params) {
    const double *degrees = tl_get(params, "observer")->numbers;
    return (tl_lat_lon){degrees[0] * TL_DEGREE, tl_wrap_degrees(degrees[1]) * TL_DEGREE};
}

void tl_earth_add_observer(const tl_params *params, const tl_earth_pose *pose, tl_frame *frame) {
    if (tl_get(params, "observer")->is_none)
        return;
    tl_lat_lon observer = tl_earth_observer(params);
    tl_horizontal sun = tl_sun_in_sky(pose->model, pose->subsolar, observer);
    tl_solar_day day = tl_solar_day_at(pose->model, observer, frame->time);
    tl_daylight light = tl_daylight_of(&day);
    tl_set_readout(frame, "sun_altitude_deg", sun.altitude / TL_DEGREE);
    tl_set_readout(frame, "sun_azimuth_deg", sun.azimuth / TL_DEGREE);
    tl_set_readout(frame, "noon_altitude_deg", light.noon_altitude / TL_DEGREE);
    tl_set_readout(frame, "sunrise_unix", light.sunrise);
    tl_set_readout(frame, "sunset_unix", light.sunset);
    tl_set_readout(frame, "day_length_h", light.length_s / HOUR_S);
    bool is_polar = isnan(light.sunrise) && isnan(light.sunset);
    const char *polar = !is_polar ? NULL : light.length_s > 0 ? "polar day" : "polar night";
    tl_explain_readout(frame, "sunrise_unix", polar);
    tl_explain_readout(frame, "sunset_unix", polar);

    tl_vec3 position = tl_earth_point(pose, observer);
    tl_mark mark = {position, TL_DOT, 5, TL_OBSERVER_COLOUR, "Observer: Sun at", .note = polar};
    long degrees = lround(sun.altitude / TL_DEGREE);
    snprintf(mark.value, sizeof mark.value, "%s%ld°%s", degrees < 0 ? "−" : "", labs(degrees),
             polar ? "," : "");
    tl_add_mark_if_seen(frame, &mark);
}

/* The place is rounded to 0.01°, about a kilometre, which is finer than any click. */
void tl_earth_move_observer(tl_lat_lon place, tl_changes *changes) {
    const double degrees[] = {place.lat / TL_DEGREE, place.lon / TL_DEGREE};
    tl_change_rounded(changes, "observer", degrees, 2, 100);
}

void tl_earth_pick_observer(const tl_frame *frame, tl_ray ray, const tl_params *params,
                            tl_changes *changes) {
    (void)params;
    double distance = tl_ray_to_sphere(ray.origin, ray.direction, (tl_vec3){0, 0, 0}, 1);
    tl_mat4 to_earth = tl_inverse_rotation(frame->nodes[0].world);
    tl_vec3 point = tl_add(ray.origin, tl_times(ray.direction, distance));
    if (distance >= 0)
        tl_earth_move_observer(tl_globe_place(tl_transform_point(&to_earth, point)), changes);
}

void tl_earth_plot_altitude(const tl_params *params, double time, tl_curve *curve) {
    tl_solar_day day = tl_solar_day_at(tl_earth_model(params), tl_earth_observer(params), time);
    *curve = (tl_curve){.start = day.start, .end = day.start + TL_DAY_S, .count = 24 * 6 + 1};
    for (int i = 0; i < curve->count; i++)
        curve->values[i] = tl_solar_day_altitude(&day, day.start + i * HOUR_S / 6) / TL_DEGREE;
}

void tl_earth_plot_day_length(const tl_params *params, double time, tl_curve *curve) {
    int year = tl_date_from_unix(time).year;
    *curve = (tl_curve){.start = tl_new_year(year), .end = tl_new_year(year + 1)};
    curve->count = (int)((curve->end - curve->start) / TL_DAY_S) + 1;
    for (int i = 0; i < curve->count; i++) {
        tl_lat_lon observer = tl_earth_observer(params);
        double noon = curve->start + (i + 0.5 - observer.lon / TL_TURN) * TL_DAY_S;
        tl_solar_day day = tl_solar_day_at(tl_earth_model(params), observer, noon);
        curve->values[i] = tl_daylight_of(&day).length_s / HOUR_S;
    }
}
