/* The wasm module that ephemeris.js measures. */
#include "sim/ephemeris.h"

#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(name)))
#else
#define EXPORT(name)
#endif

/* The full results are exported, so that the optimiser cannot skip the work for any of them. */
static tl_apparent bodies[TL_SKY_BODY_COUNT];

EXPORT("bodies") const tl_apparent *bench_bodies(void) {
    return bodies;
}

/* Returns the right ascension and declination of every body, in radians. */
EXPORT("places") const double *bench_places(double unix_seconds, double lat, double lon) {
    static double places[TL_SKY_BODY_COUNT][2];
    tl_viewpoint viewpoint = tl_viewpoint_at(unix_seconds, &(tl_lat_lon){lat, lon});
    for (int body = 0; body < TL_SKY_BODY_COUNT; body++) {
        bodies[body] = tl_apparent_body(&viewpoint, (tl_sky_body)body);
        tl_vec3 direction = bodies[body].direction;
        places[body][0] = atan2(direction.x, direction.z);
        places[body][1] = asin(direction.y);
    }
    return places[0];
}
