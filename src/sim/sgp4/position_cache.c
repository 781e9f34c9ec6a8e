/* Caches SGP4 positions at staggered one-minute intervals, and interpolates between them. */
#include "sim/position_cache.h"

#include "sim/kepler.h"
#include "sim/sgp4.h"

#include <stdlib.h>

enum { BATCH_SIZE = 1024 };

#define KEY_INTERVAL_S 60.0
/* The batches' update times are offset by multiples of the golden ratio, which spreads any number
 * of batches evenly over the interval. */
#define GOLDEN_RATIO 0.6180339887498949

/* A key (keyframe) holds the SGP4 positions of one batch at one time. `gravity` is GM / r³, so the
 * object's acceleration is −gravity × position. SGP4's velocities are not used for interpolation,
 * because under strong drag they do not match the change in its positions. */
typedef struct {
    double time;
    struct {
        float position[3], gravity;
    } of[BATCH_SIZE];
} key;

/* A batch of objects that are updated together. */
typedef struct {
    tl_sgp4 *propagator;
    int count;
    key keys[2];
} batch;

struct tl_position_cache {
    int batch_count;
    double position[3 * BATCH_SIZE], velocity[3 * BATCH_SIZE];
    uint8_t status[BATCH_SIZE];
    batch batches[];
};

tl_position_cache *tl_position_cache_create(const tl_elements *elements, int count) {
    size_t batch_count = ((size_t)count + BATCH_SIZE - 1) / BATCH_SIZE;
    tl_position_cache *cache = calloc(1, sizeof *cache + batch_count * sizeof(batch));
    for (int first = 0; cache && first < count; first += BATCH_SIZE) {
        batch *group = &cache->batches[cache->batch_count++];
        group->count = count - first < BATCH_SIZE ? count - first : BATCH_SIZE;
        group->keys[0].time = group->keys[1].time = NAN;
        group->propagator = tl_sgp4_create(elements + first, group->count, false);
        if (!group->propagator) {
            tl_position_cache_destroy(cache);
            return NULL;
        }
    }
    return cache;
}

void tl_position_cache_destroy(tl_position_cache *cache) {
    for (int k = 0; cache && k < cache->batch_count; k++)
        tl_sgp4_destroy(cache->batches[k].propagator);
    free(cache);
}

/* Returns the batch's key for `time`, and computes it if it is not cached. A batch caches two keys.
 * A new key never overwrites the key for the time `kept`, which the caller also needs. */
static const key *key_at(tl_position_cache *cache, batch *group, double time, double kept) {
    for (int k = 0; k < 2; k++)
        if (group->keys[k].time == time)
            return &group->keys[k];
    tl_sgp4_at(group->propagator, time,
               (tl_orbit_states){cache->position, cache->velocity, cache->status});
    key *made = &group->keys[group->keys[0].time == kept];
    made->time = time;
    const double *r = cache->position;
    for (int i = 0; i < group->count; i++, r += 3) {
        float r2 = (float)(r[0] * r[0] + r[1] * r[1] + r[2] * r[2]);
        for (int axis = 0; axis < 3; axis++)
            made->of[i].position[axis] = (float)r[axis];
        made->of[i].gravity = (float)TL_EARTH_GM / (r2 * sqrtf(r2));
    }
    return made;
}

/* Interpolates with the cubic that passes through both positions and matches the gravitational
 * acceleration at each. */
static void interpolate(const key *restrict from, const key *restrict to, int count, float fraction,
                        float *restrict positions) {
    float bow = (float)(KEY_INTERVAL_S * KEY_INTERVAL_S / 6) * fraction * (1 - fraction);
    for (int i = 0; i < count; i++, positions += 4) {
        float early = 1 - fraction + bow * (2 - fraction) * from->of[i].gravity;
        float late = fraction + bow * (1 + fraction) * to->of[i].gravity;
        for (int axis = 0; axis < 3; axis++)
            positions[axis] = early * from->of[i].position[axis] + late * to->of[i].position[axis];
    }
}

void tl_position_cache_at(tl_position_cache *cache, double unix_seconds, bool is_exact,
                          float *positions) {
    for (int k = 0; k < cache->batch_count; k++) {
        batch *group = &cache->batches[k];
        double stagger = floor(KEY_INTERVAL_S * fmod(k * GOLDEN_RATIO, 1));
        double grid = stagger + KEY_INTERVAL_S * floor((unix_seconds - stagger) / KEY_INTERVAL_S);
        double start = is_exact ? unix_seconds : grid;
        double end = is_exact ? unix_seconds : grid + KEY_INTERVAL_S;
        const key *from = key_at(cache, group, start, end);
        interpolate(from, key_at(cache, group, end, start), group->count,
                    (float)((unix_seconds - start) / KEY_INTERVAL_S),
                    positions + (size_t)4 * BATCH_SIZE * (size_t)k);
    }
}
