/* Draws a relief: one small grid, once for each tile, raised by the heights in a texture. */
#include "render/terrain/terrain.h"

#include "render/terrain/terrain_maps.h"

enum { CORNERS = TL_TILE_CELLS + 1, TILE_INDICES = 6 * TL_TILE_CELLS * TL_TILE_CELLS };

/* The block Relief of shaders_es/terrain/relief.glsl, in std140 layout. */
typedef struct {
    mat4 view;
    float eye[3], altitude;
    float sun[3], haze;
    float size[2], side, overview_step;
    float lowest, span, rise, true_rise;
    float lowest_m, scale_m, contour_m, pixel_m;
    float ramp[2], morph[2];
    float line[4];
    int layer_count, repeats, colouring, drape;
    int has_detail, has_shadows, shows_wireframe, padding;
    float windows[TL_MAX_CLIPMAP_LEVELS][4];
} terrain_block;

/* Every cell is cut along the same diagonal, so that four of them morph into one. */
void tl_make_tile_mesh(tl_terrain_maps *maps) {
    static const int offsets[6] = {0, CORNERS, CORNERS + 1, 0, CORNERS + 1, 1};
    uint16_t indices[TILE_INDICES];
    for (int i = 0; i < TILE_INDICES; i++)
        indices[i] =
            (uint16_t)(i / 6 / TL_TILE_CELLS * CORNERS + i / 6 % TL_TILE_CELLS + offsets[i % 6]);
    maps->tiles = tl_vertex_array_create((const int[]){3, 0}, true);
    glGenBuffers(1, &maps->indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, maps->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
}

static void describe_clipmap(const tl_terrain *terrain, const tl_terrain_maps *maps,
                             terrain_block *block) {
    const tl_clipmap *clipmap = terrain->clipmap;
    tl_bounds range = tl_clipmap_range(clipmap);
    block->size[0] = (float)clipmap->facts.width;
    block->size[1] = (float)clipmap->facts.height;
    block->side = (float)clipmap->overview.sheet.side;
    block->overview_step = (float)maps->step;
    block->layer_count = maps->layer_count;
    block->repeats = clipmap->facts.is_generated;
    block->lowest = range.low;
    block->span = fmaxf(range.high - range.low, 1e-9F);
    block->true_rise = (float)(terrain->scale_m / terrain->pixel_m);
    block->rise = (float)(terrain->scale_m / terrain->pixel_m * terrain->exaggeration);
    block->lowest_m = (float)(range.low * terrain->scale_m + terrain->offset_m);
    block->scale_m = (float)terrain->scale_m;
    block->pixel_m = (float)terrain->pixel_m;
    for (int layer = 0; layer < maps->layer_count; layer++) {
        const tl_rect *shown = &maps->shown[layer];
        const int edges[] = {shown->left, shown->top, shown->right, shown->bottom};
        for (int i = 0; i < 4; i++)
            block->windows[layer][i] = (float)(edges[i] * (maps->step >> layer));
    }
}

void tl_share_terrain(tl_pass *pass, const tl_terrain_maps *maps) {
    const tl_terrain *terrain = pass->frame->terrain;
    const tl_upload *ortho = tl_find_upload(pass, terrain->ortho);
    const tl_transect *line = terrain->focus.lines[TL_PROFILE];
    tl_vec3 lowest = tl_terrain_point(terrain, 0, 0, tl_clipmap_range(terrain->clipmap).low);
    tl_vec3 eye = tl_times(tl_sub(pass->eye, lowest), 1 / terrain->pixel_m);
    tl_vec3 sun = pass->frame->light.direction;
    terrain_block block = {
        .eye = {(float)eye.x, (float)eye.y, (float)eye.z},
        .altitude = (float)maps->tiling.altitude,
        .sun = {(float)sun.x, (float)sun.y, (float)sun.z},
        .haze = (float)terrain->haze,
        .contour_m = (float)terrain->contour_m,
        .ramp = {(float)terrain->ramp_from, (float)terrain->ramp_to},
        .morph = {(float)maps->tiling.range * TL_MORPH_PERCENT / 100, (float)maps->tiling.range},
        .colouring = (int)terrain->colouring,
        .drape = ortho ? 1 + ortho->has_colour : 0,
        .has_detail = terrain->has_detail,
        .has_shadows = terrain->has_shadows,
        .shows_wireframe = terrain->shows_wireframe,
    };
    for (int i = 0; line && i < 4; i++)
        block.line[i] = (float)(i < 2 ? line->from : line->to)[i % 2];
    glm_mat4_copy(pass->view, block.view);
    describe_clipmap(terrain, maps, &block);
    glBindBufferBase(GL_UNIFORM_BUFFER, 1, maps->block);
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
    for (GLenum map = 0; map < TL_ORTHO_MAP; map++) {
        glActiveTexture(GL_TEXTURE0 + map);
        glBindTexture(map < TL_HORIZON_MAP ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D,
                      maps->textures[map]);
    }
    tl_bind_map(pass, TL_ORTHO_MAP, terrain->ortho, pass->renderer->black);
}

bool tl_use_terrain_program(tl_pass *pass, const tl_shader *vertex, const tl_shader *fragment) {
    static const char *const samplers[TL_MAP_COUNT] = {
        "u_heights", "u_slopes", "u_paint", "u_sunlit", "u_horizon", "u_grit", "u_ortho"};
    tl_programs *programs = &pass->renderer->programs;
    if (!tl_use_program(programs, vertex, fragment))
        return false;
    tl_program *program = programs->current;
    if (!program->is_set_up) {
        for (int unit = 0; unit < TL_MAP_COUNT; unit++)
            glUniform1i(glGetUniformLocation(program->id, samplers[unit]), unit);
        GLuint block = glGetUniformBlockIndex(program->id, "Relief");
        if (block != GL_INVALID_INDEX)
            glUniformBlockBinding(program->id, block, 1);
    }
    program->is_set_up = true;
    return true;
}

/* The plain one leaves out what it need not do, since a slow GPU may run both sides of a branch. */
static const tl_shader *ground_shader(const tl_terrain *terrain) {
    bool has_aids = terrain->colouring > TL_AS_IMAGE || terrain->contour_m > 0 ||
                    terrain->shows_wireframe || terrain->focus.lines[TL_PROFILE];
    return !terrain->is_baked ? &tl_unbaked_frag : has_aids ? &tl_charted_frag : &tl_relief_frag;
}

bool tl_begin_tiles(tl_pass *pass, const tl_shader *fragment) {
    tl_terrain_maps *maps = tl_find_terrain_maps(pass);
    if (!maps || !pass->frame->terrain)
        return false;
    tl_choose_tiles(pass->frame->terrain, &pass->frame->camera,
                    pass->target.width / pass->target.pixel_ratio,
                    pass->target.height / pass->target.pixel_ratio, &maps->tiling);
    tl_share_terrain(pass, maps);
    return tl_use_terrain_program(pass, &tl_relief_vert, fragment);
}

void tl_draw_tiles(tl_pass *pass) {
    tl_terrain_maps *maps = tl_find_terrain_maps(pass);
    int count = maps->tiling.count;
    if (count == 0)
        return;
    tl_vertex_array_fill(&maps->tiles, maps->tiling.tiles, count, GL_STREAM_DRAW);
    glBindVertexArray(maps->tiles.array);
    glDrawElementsInstanced(GL_TRIANGLES, TILE_INDICES, GL_UNSIGNED_SHORT, NULL, count);
    pass->stats.draw_calls++;
    pass->stats.triangles += count * TILE_INDICES / 3;
}

void tl_draw_terrain(tl_pass *pass) {
    const tl_terrain *terrain = pass->frame->terrain;
    if (!terrain || !tl_begin_tiles(pass, ground_shader(terrain)))
        return;
    glDisable(GL_DEPTH_TEST);
    if (tl_use_terrain_program(pass, &tl_screen_vert, &tl_dust_frag))
        tl_draw_quads(pass, &pass->renderer->no_vertices, 1);
    glEnable(GL_DEPTH_TEST);
    if (tl_use_terrain_program(pass, &tl_relief_vert, ground_shader(terrain)))
        tl_draw_tiles(pass);
}

bool tl_warm_up_terrain(tl_renderer *renderer, int index) {
    static const tl_shader *const pairs[][2] = {
        {&tl_screen_vert, &tl_grit_frag},   {&tl_screen_vert, &tl_slopes_frag},
        {&tl_screen_vert, &tl_paint_frag},  {&tl_screen_vert, &tl_horizon_frag},
        {&tl_screen_vert, &tl_sunlit_frag}, {&tl_screen_vert, &tl_dust_frag},
        {&tl_relief_vert, &tl_relief_frag}, {&tl_relief_vert, &tl_charted_frag},
        {&tl_legend_vert, &tl_legend_frag}, {&tl_mark_vert, &tl_mark_frag},
        {&tl_screen_vert, &tl_copy_frag}};
    return index < TL_COUNT(pairs) &&
           tl_use_terrain_program(&(tl_pass){renderer}, pairs[index][0], pairs[index][1]);
}
