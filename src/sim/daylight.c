/* Computes the Sun's altitude and azimuth, sunrise, sunset and the length of the day. */
#include "sim/daylight.h"

#include "sim/calendar.h"

#include <stdbool.h>

#define HOUR_ANGLE_RATE (TL_TURN / TL_DAY_S)

tl_horizontal tl_sun_in_sky(const tl_sun_model *model, tl_lat_lon subsolar, tl_lat_lon observer) {
    /* Take the Sun's direction with the observer's meridian at +Z, then rotate it by the latitude
     * to get east, north and up. */
    tl_vec3 sun = tl_direction(subsolar.lon - observer.lon, subsolar.lat);
    double east = sun.x;
    double north = sun.y * cos(observer.lat) - sun.z * sin(observer.lat);
    double up = sun.y * sin(observer.lat) + sun.z * cos(observer.lat);
    return (tl_horizontal){atan2(up - model->parallax, hypot(east, north)),
                           tl_mod(atan2(east, north), TL_TURN)};
}

double tl_mean_midnight(tl_lat_lon observer, double unix_seconds) {
    /* The offset of local mean time from UTC is rounded to the millisecond. Otherwise rounding
     * error could put an exact local midnight into the previous day. */
    double ahead_of_utc = round(observer.lon / HOUR_ANGLE_RATE * 1000) / 1000;
    return floor((unix_seconds + ahead_of_utc) / TL_DAY_S) * TL_DAY_S - ahead_of_utc;
}

tl_solar_day tl_solar_day_at(const tl_sun_model *model, tl_lat_lon observer, double unix_seconds) {
    double start = tl_mean_midnight(observer, unix_seconds);
    tl_solar_day day = {.model = model, .observer = observer, .start = start};
    for (int i = 0; i < 3; i++) {
        double time = start + i * TL_DAY_S / 2;
        tl_lat_lon subsolar = model->subsolar(time);
        day.declination[i] = subsolar.lat;
        day.equation_of_time[i] = tl_equation_of_time(time, subsolar);
    }
    return day;
}

/* Interpolates three samples of a day with a parabola. The declination and the equation of time
 * change so slowly that the result is accurate to 0.01″. The search for sunrise therefore need not
 * evaluate the Sun's full series at each step. */
static double parabola(const double samples[3], double seconds_into_day) {
    double x = 2 * seconds_into_day / TL_DAY_S - 1;
    double slope = (samples[2] - samples[0]) / 2;
    double bend = (samples[2] + samples[0]) / 2 - samples[1];
    return samples[1] + x * (slope + x * bend);
}

double tl_solar_day_altitude(const tl_solar_day *day, double unix_seconds) {
    double seconds = unix_seconds - day->start;
    double hour_angle =
        HOUR_ANGLE_RATE * seconds - TL_PI + parabola(day->equation_of_time, seconds);
    tl_lat_lon subsolar = {parabola(day->declination, seconds), day->observer.lon - hour_angle};
    return tl_sun_in_sky(day->model, subsolar, day->observer).altitude;
}

static double time_of_hour_angle(const tl_solar_day *day, double hour_angle) {
    double mean = (hour_angle + TL_PI) / HOUR_ANGLE_RATE;
    return day->start + mean - parabola(day->equation_of_time, mean) / HOUR_ANGLE_RATE;
}

static bool is_up(const tl_solar_day *day, double unix_seconds) {
    return tl_solar_day_altitude(day, unix_seconds) > TL_SUNRISE_ALTITUDE;
}

static double find_crossing(const tl_solar_day *day, double before, double after) {
    bool was_up = is_up(day, before);
    while (after - before > 0.001) {
        double middle = (before + after) / 2;
        if (is_up(day, middle) == was_up)
            before = middle;
        else
            after = middle;
    }
    return (before + after) / 2;
}

/* Finds sunrise, sunset and the length of the day. Near the midnight sun, the Sun can cross the
 * horizon three times in one day. So the day is split at the times when the Sun is highest and
 * lowest, and each piece then has at most one crossing. These times are near the hour angles 0 and
 * ±180°. The declination changes during the day, which shifts them by asin(drift ×
 * tan(latitude)). */
tl_daylight tl_daylight_of(const tl_solar_day *day) {
    double drift = (day->declination[2] - day->declination[0]) / TL_TURN;
    double shift = asin(tl_clamp(drift * tan(day->observer.lat), -1, 1));
    double end = day->start + TL_DAY_S;
    const double cuts[] = {time_of_hour_angle(day, -TL_PI - shift), time_of_hour_angle(day, shift),
                           time_of_hour_angle(day, TL_PI - shift), end};
    tl_daylight light = {
        .sunrise = NAN,
        .sunset = NAN,
        .noon_altitude = tl_solar_day_altitude(day, time_of_hour_angle(day, 0)),
    };
    double from = day->start;
    for (int i = 0; i < 4; i++) {
        double to = tl_clamp(cuts[i], from, end);
        bool starts_up = is_up(day, from);
        bool ends_up = is_up(day, to);
        double crossing = starts_up == ends_up ? from : find_crossing(day, from, to);
        if (starts_up && !ends_up)
            light.sunset = crossing;
        if (!starts_up && ends_up && isnan(light.sunrise))
            light.sunrise = crossing;
        light.length_s += (starts_up ? crossing - from : 0) + (ends_up ? to - crossing : 0);
        from = to;
    }
    /* Rounding makes a polar day exactly 24 hours long. */
    light.length_s = round(light.length_s * 1000) / 1000;
    return light;
}
