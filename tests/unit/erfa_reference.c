/* Computes reference positions of the Sun, the Moon and the stars with ERFA. */
#include "erfa_reference.h"

#include "sim/timescale.h"

#include <erfa.h>
#include <erfam.h>

#define UNIX_EPOCH_JD 2440587.5

double erfa_tt_minus_utc(double time) {
    const double start_of_1972 = 63072000;
    const double start_of_2028 = 1830297600;
    if (time < start_of_1972 || time > start_of_2028)
        return tl_tt_minus_utc(time);
    int year = 0;
    int month = 0;
    int day = 0;
    double fraction = 0;
    double tai_minus_utc = 0;
    eraJd2cal(UNIX_EPOCH_JD, time / ERFA_DAYSEC, &year, &month, &day, &fraction);
    eraDat(year, month, day, fraction, &tai_minus_utc);
    return tai_minus_utc + ERFA_TTMTAI;
}

static double tt_days(double time) {
    return (time + erfa_tt_minus_utc(time)) / ERFA_DAYSEC;
}

double erfa_sidereal_time(double time) {
    return eraGst06a(UNIX_EPOCH_JD, time / ERFA_DAYSEC, UNIX_EPOCH_JD, tt_days(time));
}

static void to_terrestrial(double time, double vector[3]) {
    double rotation[3][3];
    eraC2t06a(UNIX_EPOCH_JD, tt_days(time), UNIX_EPOCH_JD, time / ERFA_DAYSEC, 0, 0, rotation);
    eraRxp(rotation, vector, vector);
}

/* Gives the Sun's position in metres, in the Earth-centred, Earth-fixed frame. */
static void apparent_sun(double time, double sun[3]) {
    double heliocentric[2][3];
    double barycentric[2][3];
    double direction[3];
    double velocity[3];
    double distance = 0;
    eraEpv00(UNIX_EPOCH_JD, tt_days(time), heliocentric, barycentric);
    double light_days = eraPm(heliocentric[0]) / ERFA_DC;
    for (int i = 0; i < 3; i++) {
        double sun_velocity = barycentric[1][i] - heliocentric[1][i];
        sun[i] = -heliocentric[0][i] - light_days * sun_velocity;
        velocity[i] = barycentric[1][i] / ERFA_DC;
    }
    eraPn(sun, &distance, direction);
    eraAb(direction, velocity, distance, sqrt(1 - eraPdp(velocity, velocity)), sun);
    eraSxp(distance * ERFA_DAU, sun, sun);
    to_terrestrial(time, sun);
}

/* Gives the Moon's geometric position likewise. */
static void moon_vector(double time, double moon[3]) {
    double motion[2][3];
    eraMoon98(UNIX_EPOCH_JD, tt_days(time), motion);
    eraSxp(ERFA_DAU, motion[0], moon);
    to_terrestrial(time, moon);
}

static tl_lat_lon beneath(double vector[3]) {
    tl_lat_lon place;
    eraC2s(vector, &place.lon, &place.lat);
    return place;
}

tl_lat_lon erfa_subsolar(double time) {
    double sun[3];
    apparent_sun(time, sun);
    return beneath(sun);
}

tl_lat_lon erfa_substellar(double time, double right_ascension, double declination) {
    double star[3];
    eraS2c(right_ascension, declination, star);
    to_terrestrial(time, star);
    return beneath(star);
}

double erfa_sun_altitude(double time, tl_lat_lon observer, double *azimuth) {
    double sun[3];
    double site[3];
    double unused = 0;
    double altitude = 0;
    apparent_sun(time, sun);
    eraGd2gc(ERFA_WGS84, observer.lon, observer.lat, 0, site);
    eraPmp(sun, site, sun);
    tl_lat_lon seen = beneath(sun);
    eraHd2ae(observer.lon - seen.lon, seen.lat, observer.lat, azimuth ? azimuth : &unused,
             &altitude);
    return altitude;
}

erfa_moon erfa_moon_at(double time) {
    double moon[3];
    double sun[3];
    double sunlight[3];
    moon_vector(time, moon);
    apparent_sun(time, sun);
    eraPmp(moon, sun, sunlight);
    return (erfa_moon){beneath(moon), eraPm(moon) / 1000, (1 + cos(eraSepp(sunlight, moon))) / 2};
}

double erfa_separation(tl_lat_lon a, tl_lat_lon b) {
    return eraSeps(a.lon, a.lat, b.lon, b.lat);
}
