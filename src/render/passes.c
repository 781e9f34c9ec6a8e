/* The render passes, in the order in which they draw.
 *
 * The web build compiles this file once for each family of scenes, with TL_FAMILY_PARTS set to the
 * parts that scenes/scenes.def gives the family. Nothing else refers to a pass, so the linker
 * leaves out the code and the shaders of the passes that a family's table lacks. */
#include "render/passes.h"

#include "render/globe/matte.h"
#include "render/globe/solids.h"
#include "render/mesh/meshes.h"
#include "render/overlay/marks.h"
#include "render/pbr/models.h"
#include "render/pbr/pbr_pass.h"
#include "render/terrain/terrain.h"
#include "scenes/scene.h"

/* Only the table below uses these passes and options, so they are declared here and not in
 * headers. */
extern const tl_render_pass tl_pass_flat_map, tl_pass_sky, tl_pass_terrain_baking, tl_pass_overlays,
    tl_pass_lines, tl_pass_celestial;
void tl_add_terrain_key(tl_label_layout *layout, const tl_mark *mark);

#ifndef TL_FAMILY_PARTS
#define TL_FAMILY_PARTS (~0)
#endif

#define IF_USED(part, address) ((TL_FAMILY_PARTS) & (part) ? (address) : NULL)

static const tl_solid_options solids = {
    .draw = {[TL_PHONG] = IF_USED(TL_GLOBES, tl_draw_phong),
             [TL_PLANET] = IF_USED(TL_GLOBES, tl_draw_planet),
             [TL_AIRLESS] = IF_USED(TL_SUNS_AND_MOONS, tl_draw_airless),
             [TL_STAR] = IF_USED(TL_SUNS_AND_MOONS, tl_draw_star),
             [TL_MATTE] = IF_USED(TL_MATTE_SOLIDS, tl_queue_matte)},
    .flush = IF_USED(TL_MATTE_SOLIDS, tl_flush_matte),
};

static const tl_mark_options marks = {IF_USED(TL_TERRAIN, tl_add_terrain_key),
                                      IF_USED(TL_MESHES, tl_mesh_label_cost)};

/* The passes for solids also set the depth test that the later passes use, so nearly every family
 * needs them. A family that has only meshes does not, because the pass for meshes sets the test. */
#define WITHOUT_MESHES (~(TL_MESHES | TL_INSETS | TL_FILE_TABLES))

const tl_pass_row tl_passes[TL_MAX_PASSES] = {
    {IF_USED(TL_CHARTS, &tl_pass_flat_map)},
    {IF_USED(TL_GLOBES, &tl_pass_sky)},
    {IF_USED(TL_CELESTIAL_SPHERE, &tl_pass_celestial)},
    {IF_USED(TL_TERRAIN, &tl_pass_terrain_baking)},
    {IF_USED(TL_TERRAIN, &tl_pass_terrain)},
    {IF_USED(TL_PBR, &tl_pass_models)},
    {IF_USED(TL_PBR, &tl_pass_pbr), IF_USED(TL_INTERIORS, &tl_interior_steps)},
    {IF_USED(WITHOUT_MESHES, &tl_pass_opaque_solids), IF_USED(WITHOUT_MESHES, &solids)},
    {IF_USED(TL_MATTE_SOLIDS, &tl_pass_matte)},
    {IF_USED(WITHOUT_MESHES, &tl_pass_translucent_solids)},
    {IF_USED(TL_MESHES, &tl_pass_meshes)},
    {IF_USED(TL_CHARTS, &tl_pass_overlays)},
    {&tl_pass_lines},
    {&tl_pass_marks, &marks},
};

const bool tl_draws_insets = (TL_FAMILY_PARTS)&TL_INSETS;
