/* Computes reference positions of the Sun, the Moon and the planets with Swiss Ephemeris. */
#include "swiss_reference.h"

#include <stdio.h>
#include <stdlib.h>
#include <swephexp.h>

#define UNIX_EPOCH_JD 2440587.5
#define DAY_S 86400.0

void swiss_require_files(int flags, const char *message) {
    if (flags >= 0 && (flags & SEFLG_SWIEPH))
        return;
    fprintf(stderr,
            "Swiss Ephemeris did not use its files: %s\nInstall swe-basic-data and "
            "swe-standard-data, or set SE_EPHE_PATH to the folder of the .se1 files.\n",
            message);
    abort();
}

void swiss_open(void) {
    static bool is_open;
    if (is_open)
        return;
    is_open = true;
    swe_set_ephe_path("/usr/share/libswe/ephe"); /* SE_EPHE_PATH overrides this folder. */

    /* Each file covers 600 years, and these times lie in the three that the tests need. */
    const double julian_days[] = {2305448, 2451545, 2597700};
    for (int i = 0; i < 3; i++) {
        char message[AS_MAXCH] = "";
        double place[6];
        int flags = swe_calc(julian_days[i], SE_MOON, SEFLG_SWIEPH, place, message);
        swiss_require_files(message[0] ? ERR : flags, message);
    }
}

double swiss_julian_day(double unix_seconds) {
    return UNIX_EPOCH_JD + unix_seconds / DAY_S;
}

double swiss_unix_seconds(double julian_day) {
    return (julian_day - UNIX_EPOCH_JD) * DAY_S;
}

int swiss_body_number(tl_sky_body body) {
    static const int numbers[TL_SKY_BODY_COUNT] = {
        [TL_SUN] = SE_SUN,       [TL_MOON] = SE_MOON,     [TL_MERCURY] = SE_MERCURY,
        [TL_VENUS] = SE_VENUS,   [TL_MARS] = SE_MARS,     [TL_JUPITER] = SE_JUPITER,
        [TL_SATURN] = SE_SATURN, [TL_URANUS] = SE_URANUS, [TL_NEPTUNE] = SE_NEPTUNE,
    };
    return numbers[body];
}

double swiss_delta_t(double unix_seconds) {
    swiss_open();
    return swe_deltat_ex(swiss_julian_day(unix_seconds), SEFLG_SWIEPH, NULL) * DAY_S;
}

double swiss_moon_distance_km(double unix_seconds, double delta_t) {
    swiss_open();
    char message[AS_MAXCH] = "";
    double position[6];
    double day = swiss_julian_day(unix_seconds + delta_t);
    swiss_require_files(swe_calc(day, SE_MOON, SEFLG_SWIEPH | SEFLG_TRUEPOS, position, message),
                        message);
    return position[2] * SE_AUNIT_TO_KM;
}

swiss_apparent swiss_apparent_body(double unix_seconds, double delta_t, const tl_lat_lon *place,
                                   tl_sky_body body) {
    swiss_open();
    swe_set_delta_t_userdef(delta_t / DAY_S);
    if (place)
        swe_set_topo(place->lon / TL_DEGREE, place->lat / TL_DEGREE, 0);
    int flags = SEFLG_SWIEPH | (place ? SEFLG_TOPOCTR : 0);
    int number = swiss_body_number(body);
    double day = swiss_julian_day(unix_seconds + delta_t);
    char message[AS_MAXCH] = "";
    double position[6];
    double look[20];
    swiss_require_files(swe_calc(day, number, flags | SEFLG_EQUATORIAL, position, message),
                        message);
    swiss_require_files(swe_pheno(day, number, flags, look, message), message);
    swe_set_delta_t_userdef(SE_DELTAT_AUTOMATIC);
    return (swiss_apparent){
        .direction = tl_direction(position[0] * TL_DEGREE, position[1] * TL_DEGREE),
        .distance_au = position[2],
        .phase_angle = look[0] * TL_DEGREE,
        .illuminated_fraction = look[1],
        .angular_radius = look[3] / 2 * TL_DEGREE,
        .magnitude = look[4],
    };
}
