/* The ground under a film's set. The ground is a plane, or a terrain that is shifted so that the
 * pixel named by the parameter `site` lies under the origin. */
#include "scenes/film/film.h"

#include <string.h>

/* The strength of the terrain's haze. It must equal the value in shaders_es/pbr/mars_sky.frag, so
 * that distant ground blends into the sky. */
#define HAZE 0.7

double tl_ground_height(const void *ground, double x, double z) {
    const tl_ground *g = ground;
    if (!g->terrain.clipmap)
        return g->level;
    tl_vec3 place = tl_terrain_place(&g->terrain, (tl_vec3){x, 0, z});
    double height = tl_clipmap_height(g->terrain.clipmap, place.x, place.z);
    return isnan(height) ? g->level : tl_terrain_point(&g->terrain, 0, 0, height).y;
}

static tl_terrain terrain_under(const tl_params *params, const tl_film *film,
                                const tl_clipmap *clipmap) {
    tl_terrain terrain = tl_terrain_of(clipmap, params, 1);
    const tl_value *given = tl_get(params, "site");
    const int last[] = {clipmap->facts.width - 1, clipmap->facts.height - 1};
    double *site = terrain.focus.site;
    for (int axis = 0; axis < 2; axis++)
        site[axis] = !given->is_none               ? fmin(given->numbers[axis], last[axis])
                     : clipmap->facts.is_generated ? film->ground.site[axis]
                                                   : last[axis] / 2.0;
    double height = tl_clipmap_height(clipmap, site[0], site[1]);
    if (isnan(height))
        height = tl_clipmap_ceiling(clipmap, site[0], site[1], 0);
    tl_vec3 foot = tl_terrain_point(&terrain, site[0], site[1], height);
    terrain.origin = tl_add(terrain.origin, tl_sub((tl_vec3){0, film->ground.level, 0}, foot));
    terrain.focus.has_site = terrain.is_baked = terrain.has_detail = terrain.has_shadows = true;
    terrain.haze = HAZE;
    return terrain;
}

bool tl_set_up_ground(const tl_params *params, const tl_film *film, tl_ground *ground) {
    const tl_clipmap *clipmap = film->ground.is_terrain ? tl_get(params, "terrain")->data : NULL;
    ground->terrain = clipmap ? terrain_under(params, film, clipmap) : (tl_terrain){0};
    tl_ground_identity identity = {0};
    if (clipmap)
        identity = (tl_ground_identity){clipmap->overview.checksum,
                                        {tl_terrain_point(&ground->terrain, 0, 0, 0),
                                         tl_terrain_point(&ground->terrain, 1, 1, 1)}};
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a false mismatch only costs time
    bool has_changed = memcmp(&identity, &ground->identity, sizeof identity) != 0;
    ground->identity = identity;
    return has_changed;
}
