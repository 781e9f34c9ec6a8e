/* The pass that uploads a clipmap's heights as they arrive, and bakes (precomputes) textures of
 * slope, colour and sunlight from them. A texture is baked again only when its inputs change. */
#include "render/gl/uploads.h"
#include "render/terrain/terrain.h"
#include "render/terrain/terrain_maps.h"

#include <string.h>

enum {
    HORIZON_TAPS = 6, /* must equal TAPS in shaders_es/terrain/horizon.frag */
    MARGIN = 8,       /* a new strip affects this many samples round it, so they are baked again */
    STRIPS_PER_FRAME = 4,
};

/* Toroidal addressing: splits a rectangle that wraps round the texture's edges into up to four
 * pieces, and returns their number. */
static int wrap(tl_rect rect, int side, tl_rect pieces[4]) {
    int left = rect.left & (side - 1);
    int top = rect.top & (side - 1);
    int count = 0;
    for (int i = 0; i < 4; i++) {
        int x = left - i % 2 * side;
        int y = top - i / 2 * side;
        tl_rect shifted = {x, y, x + rect.right - rect.left, y + rect.bottom - rect.top};
        pieces[count] = tl_rect_overlap(shifted, (tl_rect){0, 0, side, side});
        count += !tl_rect_is_empty(pieces[count]);
    }
    return count;
}

static void upload(const tl_terrain_maps *maps, const tl_clipmap_level *level, int layer,
                   tl_rect rect) {
    tl_rect pieces[4];
    tl_bind_terrain_map(maps, TL_HEIGHTS_MAP);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, level->side);
    for (const tl_rect *p = pieces, *end = p + wrap(rect, level->side, pieces); p < end; p++)
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, p->left, p->top, layer, p->right - p->left,
                        p->bottom - p->top, 1, GL_RED_INTEGER, GL_UNSIGNED_INT,
                        level->heights + (size_t)(p->top * level->side + p->left));
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

static void share_projection(tl_draw_context *context, const tl_projection *map) {
    glUniform3f(tl_uniform(context, "u_cylindrical"), (float)map->first_latitude,
                (float)map->latitude_per_row, (float)map->standard_parallel);
    glUniform4f(tl_uniform(context, "u_polar"), (float)map->pole_column, (float)map->pole_row,
                (float)map->shrink, (float)map->growth);
    glUniform3f(tl_uniform(context, "u_variant"), (float)map->stretch, map->is_mercator,
                map->is_transverse);
}

/* Runs a map's shader over the texels that correspond to a rectangle of a level's samples. */
static void bake(tl_draw_context *context, const tl_terrain_maps *maps, tl_terrain_map map,
                 int layer, tl_rect rect) {
    static const tl_shader *const shaders[] = {[TL_SLOPES_MAP] = &tl_slopes_frag,
                                               [TL_PAINT_MAP] = &tl_paint_frag,
                                               [TL_SUNLIT_MAP] = &tl_sunlit_frag,
                                               [TL_HORIZON_MAP] = &tl_horizon_frag,
                                               [TL_GRIT_MAP] = &tl_grit_frag};
    if (tl_rect_is_empty(rect) || !tl_use_terrain_program(context, &tl_screen_vert, shaders[map]))
        return;
    int side = maps->sides[map];
    int samples = maps->sides[TL_HEIGHTS_MAP];
    glUniform1i(tl_uniform(context, "u_layer"), layer);
    glUniform1f(tl_uniform(context, "u_map_side"), (float)side);
    if (map == TL_SLOPES_MAP)
        share_projection(context, &context->frame->terrain->clipmap->facts.projection);
    if (map < TL_HORIZON_MAP)
        glFramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, maps->textures[map], 0,
                                  layer);
    else
        glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                               maps->textures[map], 0);
    tl_rect pieces[4];
    for (const tl_rect *p = pieces, *end = p + wrap(rect, samples, pieces); p < end; p++) {
        int left = p->left * side / samples;
        int top = p->top * side / samples;
        glViewport(left, top, tl_divide_up(p->right * side, samples) - left,
                   tl_divide_up(p->bottom * side, samples) - top);
        tl_draw_quads(context, &context->renderer->no_vertices, 1);
    }
}

/* Bakes the horizon map, which the shadows are computed from, in several passes. Each pass reads
 * the result of the previous pass, and so searches HORIZON_TAPS times as far toward the Sun. */
static void bake_horizon(tl_draw_context *context, tl_terrain_maps *maps, tl_rect whole) {
    for (int stride = 1, round = 0; stride < maps->sides[TL_HORIZON_MAP]; stride *= HORIZON_TAPS) {
        tl_bind_terrain_map(maps, TL_HORIZON_MAP);
        GLuint earlier = maps->textures[TL_HORIZON_MAP];
        maps->textures[TL_HORIZON_MAP] = maps->textures[TL_ORTHO_MAP];
        maps->textures[TL_ORTHO_MAP] = earlier;
        bake(context, maps, TL_HORIZON_MAP, round++, whole);
    }
    tl_bind_terrain_map(maps, TL_HORIZON_MAP);
}

static tl_bake_inputs bake_inputs_of(const tl_draw_context *context) {
    const tl_terrain *terrain = context->frame->terrain;
    const tl_upload *ortho = tl_find_upload(context, terrain->ortho);
    tl_vec3 sun = terrain->has_shadows ? context->frame->light.direction : (tl_vec3){0, 0, 0};
    double rise = terrain->scale_m / terrain->pixel_m;
    return (tl_bake_inputs){{(float)sun.x, (float)sun.y, (float)sun.z},
                            (float)(rise * terrain->exaggeration),
                            (float)rise,
                            ortho ? ortho->serial : 0,
                            ortho && terrain->colouring == TL_AS_IMAGE,
                            (int)terrain->ground_body};
}

/* Returns the next strip of a layer that the clipmap has loaded but the GPU does not have yet. The
 * strip is empty if there is none. */
static tl_rect next_strip(const tl_terrain_maps *maps, const tl_clipmap *clipmap, int layer) {
    return tl_rect_next(maps->uploaded[layer], tl_clipmap_level_at(clipmap, layer)->held);
}

static void upload_strip(tl_terrain_maps *maps, const tl_clipmap *clipmap, int layer) {
    tl_rect strip = next_strip(maps, clipmap, layer);
    tl_rect affected = {strip.left - MARGIN, strip.top - MARGIN, strip.right + MARGIN,
                        strip.bottom + MARGIN};
    upload(maps, tl_clipmap_level_at(clipmap, layer), layer, strip);
    maps->uploaded[layer] = tl_rect_join(maps->uploaded[layer], strip);
    maps->unbaked[layer] = tl_rect_around(maps->unbaked[layer], affected);
}

/* Uploads the new strips of all layers. Returns true if any layer needs baking. */
static bool upload_strips(tl_draw_context *context, tl_terrain_maps *maps) {
    const tl_clipmap *clipmap = context->frame->terrain->clipmap;
    bool needs_baking = false;
    for (int layer = 0, count = 0; layer < maps->layer_count; layer++) {
        for (; !tl_rect_is_empty(next_strip(maps, clipmap, layer)); count++) {
            if (layer > 0 && context->target.may_defer_work && count >= STRIPS_PER_FRAME) {
                context->stats.is_unfinished = true;
                break;
            }
            upload_strip(maps, clipmap, layer);
        }
        maps->unbaked[layer] = tl_rect_overlap(maps->unbaked[layer], maps->uploaded[layer]);
        needs_baking |= !tl_rect_is_empty(maps->unbaked[layer]);
    }
    return needs_baking;
}

static void bake_layers(tl_draw_context *context, const tl_terrain_maps *maps, tl_terrain_map map,
                        const tl_rect *rects) {
    bool has_any = false;
    for (int layer = 0; layer < maps->layer_count; layer++) {
        /* Layer 0, the overview, is always baked whole, because its mipmaps also read the texels
         * outside the elevation model. */
        int side = maps->sides[TL_HEIGHTS_MAP];
        bool is_due = !tl_rect_is_empty(rects[layer]);
        has_any |= is_due;
        if (is_due)
            bake(context, maps, map, layer, layer ? rects[layer] : (tl_rect){0, 0, side, side});
    }
    tl_bind_terrain_map(maps, map);
    if (has_any)
        glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
}

/* The colour map may be larger than the height map, because an orthoimage may have a finer
 * resolution. */
static int paint_side_for(const tl_draw_context *context, int side, int step) {
    const tl_terrain *terrain = context->frame->terrain;
    const tl_upload *ortho = tl_find_upload(context, terrain->ortho);
    double fineness = ortho ? step * fmax((double)ortho->width / terrain->clipmap->facts.width,
                                          (double)ortho->height / terrain->clipmap->facts.height)
                            : 1;
    int paint_side = side;
    while (paint_side < TL_OVERVIEW_SIDE && paint_side < side * fineness)
        paint_side *= 2;
    return paint_side;
}

static void bake_all(tl_draw_context *context, tl_terrain_maps *maps, tl_bake_inputs now) {
    tl_bake_inputs before = maps->inputs;
    bool is_new = !tl_rect_is_empty(maps->unbaked[0]);
    bool is_reshaped = before.rise != now.rise || before.true_rise != now.true_rise;
    bool is_relit = is_reshaped || before.sun[0] != now.sun[0] || before.sun[1] != now.sun[1] ||
                    before.sun[2] != now.sun[2];
    bool is_repainted = before.true_rise != now.true_rise ||
                        before.ortho_serial != now.ortho_serial ||
                        before.shows_image != now.shows_image || before.body != now.body;
    int side = maps->sides[TL_HEIGHTS_MAP];
    int paint_side = paint_side_for(context, side, maps->step);
    if (paint_side != maps->sides[TL_PAINT_MAP])
        tl_make_terrain_map(maps, TL_PAINT_MAP, GL_RGBA8, paint_side);
    tl_upload_terrain_block(context, maps);
    if (is_new) {
        bake(context, maps, TL_GRIT_MAP, 0, (tl_rect){0, 0, side, side});
        tl_bind_terrain_map(maps, TL_GRIT_MAP);
        glGenerateMipmap(GL_TEXTURE_2D);
    }
    bake_layers(context, maps, TL_SLOPES_MAP, is_reshaped ? maps->uploaded : maps->unbaked);
    bake_layers(context, maps, TL_PAINT_MAP, is_repainted ? maps->uploaded : maps->unbaked);
    if (context->frame->terrain->has_shadows && (is_new || is_relit))
        bake_horizon(context, maps, (tl_rect){0, 0, side, side});
    if (context->frame->terrain->has_shadows)
        bake_layers(context, maps, TL_SUNLIT_MAP, is_relit ? maps->uploaded : maps->unbaked);
    maps->inputs = now;
    memset(maps->unbaked, 0, sizeof maps->unbaked);
}

/* Returns maps that fit the frame's terrain, or NULL if the frame has no terrain. */
static tl_terrain_maps *find_or_create_maps(tl_draw_context *context) {
    const tl_terrain *terrain = context->frame->terrain;
    tl_terrain_maps *maps = tl_find_terrain_maps(context);
    if (maps && (!terrain || maps->step != terrain->clipmap->overview.level.step ||
                 maps->layer_count != terrain->clipmap->window_count + 1)) {
        tl_release_view_resources(context->renderer, context->target.owner, TL_TERRAIN_RESOURCE);
        maps = NULL;
    }
    return maps || !terrain ? maps : tl_create_terrain_maps(context, terrain->clipmap);
}

bool tl_upload_terrain_ahead(tl_renderer *renderer, const tl_frame *frame, const void *owner) {
    tl_draw_context context = {.renderer = renderer, .frame = frame, .target.owner = owner};
    tl_terrain_maps *maps = find_or_create_maps(&context);
    if (!maps || tl_rect_is_empty(next_strip(maps, frame->terrain->clipmap, 0)))
        return false;
    upload_strip(maps, frame->terrain->clipmap, 0);
    return true;
}

static void update_maps(tl_draw_context *context) {
    tl_terrain_maps *maps = find_or_create_maps(context);
    if (!maps)
        return;
    tl_bake_inputs inputs = bake_inputs_of(context);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): at worst it bakes once too often
    if (!upload_strips(context, maps) && memcmp(&inputs, &maps->inputs, sizeof inputs) == 0)
        return;
    GLint screen = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &screen);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, maps->framebuffer);
    glDisable(GL_BLEND);
    bake_all(context, maps, inputs);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)screen);
}

const tl_render_pass tl_pass_terrain_baking = {.prepare = update_maps};
