/* Creates the passes that render/passes.c lists, and runs them in order for each frame. */
#include "render/renderer.h"

#include "base/angle.h"
#include "render/gl/uploads.h"
#include "render/passes.h"

#include <stdlib.h>

static bool add_pass(tl_renderer *renderer, tl_pass_row row) {
    row.state = calloc(1, row.pass->state_size + 1);
    if (!row.state)
        return false;
    renderer->passes[renderer->pass_count++] = row;
    return !row.pass->create || row.pass->create(renderer, row.state);
}

/* Creates a texture of one grey pixel. */
static GLuint plain_texture(uint8_t level) {
    GLuint texture = tl_new_texture(GL_RGBA8, 1, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                    (const uint8_t[]){level, level, level, 255});
    return texture;
}

tl_renderer *tl_renderer_create(void) {
    tl_renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer)
        return NULL;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &renderer->largest_texture);
    glGenBuffers(1, &renderer->frame_block);
    renderer->black = plain_texture(0);
    renderer->white = plain_texture(255);
    renderer->no_vertices = tl_vertex_array_create((const int[]){0}, false);
    for (const tl_pass_row *row = tl_passes; row < tl_passes + TL_MAX_PASSES; row++) {
        if (row->pass && !add_pass(renderer, *row)) {
            tl_renderer_destroy(renderer);
            return NULL;
        }
    }
    return renderer;
}

void tl_renderer_destroy(tl_renderer *renderer) {
    if (!renderer)
        return;
    tl_release_view_resources(renderer, NULL, TL_ANY_RESOURCE);
    for (int i = 0; i < renderer->pass_count; i++) {
        if (renderer->passes[i].pass->destroy)
            renderer->passes[i].pass->destroy(renderer->passes[i].state);
        free(renderer->passes[i].state);
    }
    while (renderer->uploads)
        tl_delete_upload(&renderer->uploads);
    for (tl_program *program = renderer->programs.all; program->fragment; program++) {
        glDeleteShader(program->pending_shaders[0]);
        glDeleteShader(program->pending_shaders[1]);
        glDeleteProgram(program->id);
    }
    for (int shape = 0; shape < TL_SHAPE_COUNT; shape++)
        tl_mesh_destroy(&renderer->meshes[shape]);
    tl_vertex_array_destroy(&renderer->no_vertices);
    glDeleteBuffers(1, &renderer->frame_block);
    glDeleteTextures(2, (const GLuint[]){renderer->black, renderer->white});
    free(renderer);
}

/* Returns the number of device pixels per nominal pixel. Lines and labels grow with a large
 * picture, so that they can be read from the back of a lecture hall. A nominal pixel is 1/640 of
 * the shorter side, kept between 0.9 and 1.7 CSS pixels, times the user's label scale. */
static float pixel_for(const tl_frame *frame, tl_target target) {
    double shorter_side = target.width < target.height ? target.width : target.height;
    double ratio = target.pixel_ratio;
    return (float)(tl_clamp(shorter_side / 640, 0.9 * ratio, 1.7 * ratio) * frame->label_scale);
}

static void clear(tl_colour colour) {
    glDepthMask(GL_TRUE);
    glClearColor(colour.r, colour.g, colour.b, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static void draw_frame(tl_draw_context *context, int left, int bottom) {
    tl_set_camera(context);
    tl_upload_frame_block(context, context->frame->light.direction);
    glViewport(left, bottom, context->target.width, context->target.height);
    for (int i = 0; i < context->renderer->pass_count; i++) {
        const tl_render_pass *pass = context->renderer->passes[i].pass;
        if (!pass->draw)
            continue;
        if (pass->skips_depth_test)
            glDisable(GL_DEPTH_TEST);
        else
            glEnable(GL_DEPTH_TEST);
        context->pass = &context->renderer->passes[i];
        pass->draw(context);
    }
}

static void draw_inset(tl_draw_context *context) {
    tl_box box = tl_inset_box(context->frame, context->target.width, context->target.height);
    int left = (int)box.left;
    int bottom = (int)box.bottom;
    int border = (int)ceil(context->target.pixel_ratio);
    float caption_width = fmaxf(context->frame->inset.caption_width, 120);
    context->frame = context->frame->inset.frame;
    context->target =
        (tl_target){(int)ceil(box.width), (int)ceil(box.height), context->target.pixel_ratio,
                    context->target.owner, .translations = context->target.translations};
    /* The caption of a small inset shrinks, because a second line would cover the picture. */
    context->pixel = fminf(context->pixel, (float)box.width / caption_width);
    glEnable(GL_SCISSOR_TEST);
    for (int margin = border; margin >= 0; margin -= border) {
        glScissor(left - margin, bottom - margin, context->target.width + 2 * margin,
                  context->target.height + 2 * margin);
        clear(margin ? (tl_colour){0.4F, 0.4F, 0.4F} : context->frame->backdrop);
    }
    draw_frame(context, left, bottom);
    glDisable(GL_SCISSOR_TEST);
}

bool tl_render(tl_renderer *renderer, const tl_frame *frame, tl_target target,
               tl_render_stats *stats, tl_error *error) {
    if (frame->keeps_backdrop)
        target.backdrop = TL_WITH_BACKDROP;
    tl_draw_context context = {
        .renderer = renderer, .frame = frame, .target = target, .pixel = pixel_for(frame, target)};
    for (int i = 0; i < renderer->pass_count; i++)
        if (renderer->passes[i].pass->prepare)
            renderer->passes[i].pass->prepare(&context);
    float level = target.backdrop == TL_COVERAGE_ON_WHITE ? 1 : 0;
    clear(target.backdrop == TL_WITH_BACKDROP ? frame->backdrop : (tl_colour){level, level, level});
    /* Shaders output premultiplied alpha. A colour with an alpha of 0 is therefore blended
     * additively. */
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    if (frame->inset.share < 1)
        draw_frame(&context, 0, 0);
    if (tl_draws_insets && frame->inset.aspect > 0)
        draw_inset(&context);

    *stats = context.stats;
    const char *failure = renderer->programs.error.message;
    return !*failure || tl_fail(error, "%s", failure);
}

void tl_compile_ahead(tl_renderer *renderer, const tl_frame *frame, tl_target target) {
    /* The passes run as usual, but find no program ready and so draw nothing. Discarding all
     * fragments stops glClear() too. */
    renderer->programs.only_compiles = true;
    glEnable(GL_RASTERIZER_DISCARD);
    tl_render(renderer, frame, target, &(tl_render_stats){0}, &(tl_error){""});
    glDisable(GL_RASTERIZER_DISCARD);
    renderer->programs.only_compiles = false;
}
