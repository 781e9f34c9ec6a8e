#include "render/pbr/render_targets.h"

#include <string.h>

enum { SAMPLES = 4 };

static void delete_render_texture(const tl_render_texture *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(1, &target->texture);
}

void tl_delete_targets(tl_targets *targets) {
    glDeleteFramebuffers(1, &targets->scene);
    glDeleteRenderbuffers(2, targets->scene_buffers);
    glDeleteRenderbuffers(1, &targets->motion_depth);
    for (int i = 0; i < TL_BLOOM_LEVELS; i++)
        delete_render_texture(&targets->bloom[i]);
    delete_render_texture(&targets->light[0]);
    delete_render_texture(&targets->light[1]);
    delete_render_texture(&targets->motion);
    delete_render_texture(&targets->tiles);
    delete_render_texture(&targets->shadow);
}

static bool are_compatible(const tl_targets *a, const tl_targets *b) {
    return a->width == b->width && a->height == b->height && a->format == b->format &&
           a->is_antialiased == b->is_antialiased;
}

/* Frees old sets of render targets to make space for a new set. Resizing a view would fill the
 * cache with sizes that are never used again, so older sets are also freed once the total number
 * of pixels exceeds a limit. */
static void evict_old_targets(tl_targets *kept) {
    const double max_pixels = 3e6;
    double pixels = 0;
    for (int i = 0; i < TL_KEPT_TARGETS; i++) {
        pixels += (double)kept[i].width * kept[i].height;
        if (kept[i].width > 0 && (i == TL_KEPT_TARGETS - 1 || pixels > max_pixels)) {
            tl_delete_targets(&kept[i]);
            kept[i] = (tl_targets){0};
        }
    }
}

void tl_choose_targets(tl_pbr_pass *pass) {
    tl_targets *kept = pass->resources->targets;
    tl_targets wanted = {pass->context->target.width, pass->context->target.height, pass->format,
                         pass->pbr->lens.is_antialiased};
    size_t place = 0;
    while (place < TL_KEPT_TARGETS - 1 && !are_compatible(&kept[place], &wanted))
        place++;
    if (are_compatible(&kept[place], &wanted))
        wanted = kept[place];
    else
        evict_old_targets(kept);
    memmove(kept + 1, kept, place * sizeof *kept);
    kept[0] = wanted;
    pass->targets = kept;
}

void tl_draw_into(tl_pbr_pass *pass, tl_render_texture *target, GLenum format, int width,
                  int height) {
    bool is_new = !target->framebuffer;
    if (is_new)
        glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, width, height);
    if (!is_new)
        return;
    target->texture =
        tl_pbr_new_texture(pass, TL_UNIT_PICTURE, GL_TEXTURE_2D, format, 1, width, height);
    GLenum attachment = format == GL_DEPTH_COMPONENT24 ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0;
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, attachment, GL_TEXTURE_2D, target->texture, 0);
}

static GLuint attach(const tl_targets *targets, GLenum attachment, GLenum format, int samples) {
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, targets->width,
                                     targets->height);
    glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

void tl_draw_into_motion(tl_pbr_pass *pass) {
    tl_targets *targets = pass->targets;
    tl_draw_into(pass, &targets->motion, GL_RGBA8, targets->width, targets->height);
    if (!targets->motion_depth)
        targets->motion_depth =
            attach(targets, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, 0);
}

void tl_draw_into_scene(tl_pbr_pass *pass) {
    tl_targets *targets = pass->targets;
    bool is_new = !targets->scene;
    if (is_new)
        glGenFramebuffers(1, &targets->scene);
    glBindFramebuffer(GL_FRAMEBUFFER, targets->scene);
    glViewport(0, 0, targets->width, targets->height);
    if (!is_new)
        return;
    GLint samples = 0;
    if (targets->is_antialiased)
        glGetInternalformativ(GL_RENDERBUFFER, targets->format, GL_SAMPLES, 1, &samples);
    samples = samples < SAMPLES ? samples : SAMPLES;
    targets->scene_buffers[0] = attach(targets, GL_COLOR_ATTACHMENT0, targets->format, samples);
    targets->scene_buffers[1] =
        attach(targets, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, samples);
}

void tl_resolve_scene(tl_pbr_pass *pass) {
    tl_targets *t = pass->targets;
    tl_draw_into(pass, &t->light[0], t->format, t->width, t->height);
    glBlitFramebuffer(0, 0, t->width, t->height, 0, 0, t->width, t->height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
}
