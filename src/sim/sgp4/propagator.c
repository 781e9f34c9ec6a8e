/* Groups similar satellites into blocks, and runs SGP4 on each block. */
#include "sim/sgp4/deep.h"

#include <assert.h>
#include <stddef.h>
#include <stdlib.h>

/* Satellites are grouped into near-Earth and deep-space orbits, and then by eccentricity, which
 * determines how many iterations Kepler's equation needs. */
enum { ECCENTRICITY_CLASSES = 3, KINDS = 2 * ECCENTRICITY_CLASSES };

struct tl_sgp4 {
    block *blocks;
    deep_block *deep;
    int block_count;
};

static bool is_deep(const tl_elements *elements) {
    /* An orbit counts as deep-space if its period is at least 225 minutes, which is at most 6.4
     * revolutions a day. Most orbits are clearly faster, so this quick test avoids computing
     * Brouwer's mean motion for them. */
    if (elements->revolutions_per_day > 7 && elements->eccentricity < 0.1)
        return false;
    return TL_TURN / tl_sgp4_mean_orbit(elements).motion >= 225;
}

static int kind_of(const tl_elements *elements) {
    double e = elements->eccentricity;
    return ECCENTRICITY_CLASSES * is_deep(elements) + (e > 0.008) + (e > 0.1);
}

static int blocks_for(int count) {
    return (count + LANES - 1) / LANES;
}

tl_sgp4 *tl_sgp4_create(const tl_elements *elements, int count, bool is_raw) {
    int members[KINDS] = {0};
    for (int i = 0; i < count; i++)
        members[kind_of(&elements[i])]++;
    int next_block[KINDS];
    int block_count = 0;
    int deep_count = 0;
    for (int kind = 0; kind < KINDS; kind++) {
        next_block[kind] = block_count;
        block_count += blocks_for(members[kind]);
        deep_count += kind >= ECCENTRICITY_CLASSES ? blocks_for(members[kind]) : 0;
    }

    tl_sgp4 *propagator = malloc(sizeof *propagator);
    if (!propagator)
        return NULL;
    /* One extra deep-space block is allocated, because tl_sgp4_replace() may need it. */
    *propagator = (tl_sgp4){calloc((size_t)block_count + 1, sizeof(block)),
                            calloc((size_t)deep_count + 1, sizeof(deep_block)), block_count};
    if (!propagator->blocks || !propagator->deep) {
        tl_sgp4_destroy(propagator);
        return NULL;
    }
    deep_block *next_deep = propagator->deep;
    for (int i = 0; i < count; i++) {
        int kind = kind_of(&elements[i]);
        block *group = &propagator->blocks[next_block[kind]];
        if (group->count == 0 && kind >= ECCENTRICITY_CLASSES)
            group->deep = next_deep++;
        tl_sgp4_add_lane(group, &elements[i], i, is_raw);
        next_block[kind] += group->count == LANES;
    }
    return propagator;
}

void tl_sgp4_destroy(tl_sgp4 *propagator) {
    if (!propagator)
        return;
    free(propagator->blocks);
    free(propagator->deep);
    free(propagator);
}

void tl_sgp4_replace(tl_sgp4 *propagator, const tl_elements *elements) {
    block *group = propagator->blocks;
    assert(propagator->block_count == 1 && group->count == 1);
    *group = (block){.deep = is_deep(elements) ? propagator->deep : NULL};
    propagator->deep->resonant_count = 0;
    tl_sgp4_add_lane(group, elements, 0, false);
}

/* Loads memory into the processor's cache by reading it in order, because WebAssembly has no
 * prefetch instruction. Prefetching helps because kernel.c reads dozens of short arrays at once,
 * and the hardware cannot predict that access pattern. */
static void prefetch(const void *start, size_t size) {
    enum { CACHE_LINE_BYTES = 64 };
    for (size_t at = 0; at < size; at += CACHE_LINE_BYTES)
        (void)((const volatile char *)start)[at];
}

static void prefetch_block(const block *group) {
    prefetch(group, sizeof *group);
    if (group->deep)
        prefetch(group->deep, offsetof(deep_block, resonances) +
                                  (size_t)group->deep->resonant_count * sizeof(resonance));
}

void tl_sgp4_at(tl_sgp4 *propagator, double unix_seconds, tl_orbit_states states) {
    for (int k = 0; k < propagator->block_count; k++) {
        block *group = &propagator->blocks[k];
        if (group->count == LANES)
            prefetch_block(group);
        lanes minutes;
        for (int i = 0; i < group->count; i++)
            minutes[i] = (unix_seconds - group->epoch_midnight_unix[i] - group->epoch_seconds[i]) *
                         (1 / 60.0);
        tl_sgp4_run_block(group, minutes, states);
    }
}

void tl_sgp4_after_epoch(tl_sgp4 *propagator, double minutes, tl_orbit_states states) {
    lanes same;
    for (int i = 0; i < LANES; i++)
        same[i] = minutes;
    for (int k = 0; k < propagator->block_count; k++)
        tl_sgp4_run_block(&propagator->blocks[k], same, states);
}
