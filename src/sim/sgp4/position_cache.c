#include "sim/position_cache.h"

#include "sim/kepler.h"
#include "sim/sgp4.h"

#include <stdlib.h>

enum { FLOCK = 1024 };

#define KEY_INTERVAL_S 60.0
#define GOLDEN_SHARE 0.6180339887498949 /* spreads any number of turns evenly over the interval */

/* SGP4's places at one time, and GM / r³ there. Its velocities are of no use: under strong drag
 * they are not the rate at which its places change. */
typedef struct {
    double time;
    struct {
        float position[3], pull;
    } of[FLOCK];
} key;

/* The objects that take their turn together. */
typedef struct {
    tl_sgp4 *propagator;
    int count;
    key keys[2];
} flock;

struct tl_position_cache {
    int flock_count;
    double position[3 * FLOCK], velocity[3 * FLOCK];
    uint8_t status[FLOCK];
    flock flocks[];
};

tl_position_cache *tl_position_cache_create(const tl_elements *elements, int count) {
    size_t flock_count = ((size_t)count + FLOCK - 1) / FLOCK;
    tl_position_cache *position_cache =
        calloc(1, sizeof *position_cache + flock_count * sizeof(flock));
    for (int first = 0; position_cache && first < count; first += FLOCK) {
        flock *group = &position_cache->flocks[position_cache->flock_count++];
        group->count = count - first < FLOCK ? count - first : FLOCK;
        group->keys[0].time = group->keys[1].time = NAN;
        group->propagator = tl_sgp4_create(elements + first, group->count, false);
        if (!group->propagator) {
            tl_position_cache_destroy(position_cache);
            return NULL;
        }
    }
    return position_cache;
}

void tl_position_cache_destroy(tl_position_cache *position_cache) {
    for (int k = 0; position_cache && k < position_cache->flock_count; k++)
        tl_sgp4_destroy(position_cache->flocks[k].propagator);
    free(position_cache);
}

/* If it has to be made, it replaces the key that is not for the time `kept`. */
static const key *key_at(tl_position_cache *position_cache, flock *group, double time,
                         double kept) {
    for (int k = 0; k < 2; k++)
        if (group->keys[k].time == time)
            return &group->keys[k];
    tl_sgp4_at(group->propagator, time,
               (tl_orbit_states){position_cache->position, position_cache->velocity,
                                 position_cache->status});
    key *made = &group->keys[group->keys[0].time == kept];
    made->time = time;
    const double *r = position_cache->position;
    for (int i = 0; i < group->count; i++, r += 3) {
        float r2 = (float)(r[0] * r[0] + r[1] * r[1] + r[2] * r[2]);
        for (int axis = 0; axis < 3; axis++)
            made->of[i].position[axis] = (float)r[axis];
        made->of[i].pull = (float)TL_EARTH_GM / (r2 * sqrtf(r2));
    }
    return made;
}

/* The cubic through both places whose second derivative is gravity's at each. */
static void join(const key *restrict from, const key *restrict to, int count, float share,
                 float *restrict positions) {
    float bow = (float)(KEY_INTERVAL_S * KEY_INTERVAL_S / 6) * share * (1 - share);
    for (int i = 0; i < count; i++, positions += 4) {
        float early = 1 - share + bow * (2 - share) * from->of[i].pull;
        float late = share + bow * (1 + share) * to->of[i].pull;
        for (int axis = 0; axis < 3; axis++)
            positions[axis] = early * from->of[i].position[axis] + late * to->of[i].position[axis];
    }
}

void tl_position_cache_at(tl_position_cache *position_cache, double unix_seconds, bool is_exact,
                          float *positions) {
    for (int k = 0; k < position_cache->flock_count; k++) {
        flock *group = &position_cache->flocks[k];
        double turn = floor(KEY_INTERVAL_S * fmod(k * GOLDEN_SHARE, 1));
        double grid = turn + KEY_INTERVAL_S * floor((unix_seconds - turn) / KEY_INTERVAL_S);
        double start = is_exact ? unix_seconds : grid;
        double end = is_exact ? unix_seconds : grid + KEY_INTERVAL_S;
        const key *from = key_at(position_cache, group, start, end);
        join(from, key_at(position_cache, group, end, start), group->count,
             (float)((unix_seconds - start) / KEY_INTERVAL_S),
             positions + (size_t)4 * FLOCK * (size_t)k);
    }
}
