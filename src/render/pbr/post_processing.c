#include "render/pbr/post_processing.h"

#include "render/pbr/render_targets.h"

/* The number of motion blur tiles across the picture's shorter side. A tile is half as wide as
 * LONGEST_SMEAR in shaders_es/pbr/motion.glsl. A blur extends half its length to each side, so
 * smear.frag needs to search only the neighbouring tiles. */
enum { TILES = 16 };

static void bind_input(tl_pbr_pass *pass, int unit, const tl_render_texture *target) {
    tl_pbr_bind_texture(pass, unit, GL_TEXTURE_2D, target->texture);
}

/* Starts a post-processing filter. The two HDR textures are swapped (ping-pong), so the filter
 * reads the picture so far and writes the new `targets->light[0]`. */
static bool begin_filter(tl_pbr_pass *pass, const tl_shader *fragment) {
    tl_targets *targets = pass->targets;
    tl_render_texture from = targets->light[0];
    targets->light[0] = targets->light[1];
    targets->light[1] = from;
    tl_draw_into(pass, &targets->light[0], targets->format, targets->width, targets->height);
    bind_input(pass, TL_UNIT_PICTURE, &from);
    bind_input(pass, TL_UNIT_MOTION, &targets->motion);
    return tl_pbr_use_program(pass, &tl_screen_vert, fragment);
}

/* Depth of field. A thin lens spreads a point at distance d over an angle of aperture × |1 / focus
 * − 1 / d|. */
static void draw_depth_of_field(tl_pbr_pass *pass) {
    const tl_lens *lens = &pass->pbr->lens;
    double side = 2 * tan(pass->context->frame->camera.field_of_view / 2);
    if (!begin_filter(pass, &tl_focus_frag))
        return;
    glUniform2f(tl_uniform(pass->context, "u_lens"), (float)(lens->focus / pass->pbr->radius),
                (float)(lens->aperture / lens->focus / side / 2));
    tl_pbr_draw_quad(pass);
}

static void draw_motion_blur(tl_pbr_pass *pass) {
    tl_targets *targets = pass->targets;
    tl_draw_into(pass, &targets->tiles, GL_RGBA8, (int)(TILES * pass->block.shape[0]),
                 (int)(TILES * pass->block.shape[1]));
    bind_input(pass, TL_UNIT_MOTION, &targets->motion);
    if (tl_pbr_use_program(pass, &tl_screen_vert, &tl_tiles_frag))
        tl_pbr_draw_quad(pass);
    bind_input(pass, TL_UNIT_SECOND, &targets->tiles);
    if (begin_filter(pass, &tl_smear_frag))
        tl_pbr_draw_quad(pass);
}

/* Draws one level of the bloom pyramid. For a large picture the pyramid starts at a quarter of
 * the picture's size instead of half, so that the glow covers a similar fraction of the picture. */
static void draw_bloom_level(tl_pbr_pass *pass, int level, const tl_render_texture *from,
                             const tl_shader *fragment) {
    tl_targets *targets = pass->targets;
    int shift = level + (targets->width > 1200 && targets->height > 1200 ? 2 : 1);
    tl_draw_into(pass, &targets->bloom[level], targets->format, (targets->width >> shift) + 1,
                 (targets->height >> shift) + 1);
    bind_input(pass, TL_UNIT_PICTURE, from);
    if (tl_pbr_use_program(pass, &tl_screen_vert, fragment))
        tl_pbr_draw_quad(pass);
}

/* Bloom by dual filtering, down a pyramid of textures and up again: Bjørge, "Bandwidth-Efficient
 * Rendering" (2015). */
static void draw_bloom(tl_pbr_pass *pass) {
    const tl_render_texture *bloom = pass->targets->bloom;
    for (int level = 0; level < TL_BLOOM_LEVELS; level++)
        draw_bloom_level(pass, level, level ? &bloom[level - 1] : &pass->targets->light[0],
                         &tl_bloom_down_frag);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    for (int level = TL_BLOOM_LEVELS - 2; level >= 0; level--)
        draw_bloom_level(pass, level, &bloom[level + 1], &tl_bloom_up_frag);
    glDisable(GL_BLEND);
}

void tl_post_process(tl_pbr_pass *pass) {
    const tl_lens *lens = &pass->pbr->lens;
    const tl_targets *targets = pass->targets;
    tl_stage stage = pass->pbr->stage;
    bool is_final = stage == TL_STAGE_FINAL;
    double bloom = is_final ? lens->bloom : 0;
    if (is_final && lens->aperture > 0)
        draw_depth_of_field(pass);
    if (is_final && lens->blurs_motion)
        draw_motion_blur(pass);
    if (bloom > 0)
        draw_bloom(pass);

    glBindFramebuffer(GL_FRAMEBUFFER, pass->screen);
    glViewport(0, 0, targets->width, targets->height);
    /* The last step is tone mapping, or a debug view of the shadow map or the velocity buffer. */
    const tl_shader *fragment = &tl_finish_frag;
    if (stage == TL_STAGE_SHADOW_MAP) {
        fragment = &tl_show_shadow_frag;
    } else if (stage == TL_STAGE_VELOCITY) {
        fragment = &tl_show_velocity_frag;
        bind_input(pass, TL_UNIT_MOTION, &targets->motion);
    } else {
        bind_input(pass, TL_UNIT_PICTURE, &targets->light[0]);
        bind_input(pass, TL_UNIT_SECOND, bloom > 0 ? &targets->bloom[0] : &targets->light[0]);
    }
    if (!tl_pbr_use_program(pass, &tl_screen_vert, fragment))
        return;
    glUniform1f(tl_uniform(pass->context, "u_bloom"), (float)bloom);
    tl_tone_mapping curve = tl_shows_light(stage) ? lens->tone_mapping : TL_CLIPPED;
    glUniform1i(tl_uniform(pass->context, "u_tone_mapping"), (GLint)curve);
    glUniform1i(tl_uniform(pass->context, "u_mends_edges"),
                lens->is_antialiased && curve != TL_CLIPPED);
    tl_pbr_draw_quad(pass);
}
