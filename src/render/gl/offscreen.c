#include "render/gl/offscreen.h"

#include "render/gl/context.h"

enum { SAMPLES = 4 };

void tl_offscreen_free(tl_offscreen *offscreen) {
    glDeleteFramebuffers(2, offscreen->framebuffers);
    glDeleteRenderbuffers(2, offscreen->renderbuffers);
    glDeleteTextures(1, &offscreen->texture);
    *offscreen = (tl_offscreen){0};
}

static void create(tl_offscreen *offscreen, int width, int height) {
    *offscreen = (tl_offscreen){.width = width, .height = height};
    glGenFramebuffers(2, offscreen->framebuffers);
    glGenRenderbuffers(2, offscreen->renderbuffers);
    glGenTextures(1, &offscreen->texture);
    glBindTexture(GL_TEXTURE_2D, offscreen->texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, width, height);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glBindFramebuffer(GL_FRAMEBUFFER, offscreen->framebuffers[TL_RESOLVED]);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, offscreen->texture,
                           0);
    glBindFramebuffer(GL_FRAMEBUFFER, offscreen->framebuffers[TL_SAMPLED]);
    for (int is_depth = 0; is_depth < 2; is_depth++) {
        glBindRenderbuffer(GL_RENDERBUFFER, offscreen->renderbuffers[is_depth]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, SAMPLES,
                                         is_depth ? GL_DEPTH_COMPONENT24 : GL_RGBA8, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER,
                                  is_depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                  GL_RENDERBUFFER, offscreen->renderbuffers[is_depth]);
    }
}

void tl_offscreen_begin(tl_offscreen *offscreen, int width, int height) {
    if (offscreen->width != width || offscreen->height != height) {
        tl_offscreen_free(offscreen);
        create(offscreen, width, height);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, offscreen->framebuffers[TL_SAMPLED]);
}

void tl_offscreen_end(const tl_offscreen *offscreen) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, offscreen->framebuffers[TL_RESOLVED]);
    glBlitFramebuffer(0, 0, offscreen->width, offscreen->height, 0, 0, offscreen->width,
                      offscreen->height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void tl_offscreen_show(tl_renderer *renderer, const tl_offscreen *offscreen, int width,
                       int height) {
    tl_draw_context context = {renderer};
    if (!tl_use_program(&context, &tl_screen_vert, &tl_copy_frag))
        return;
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, offscreen->texture);
    glViewport(0, 0, width, height);
    glDisable(GL_DEPTH_TEST);
    tl_draw_quads(&context, &renderer->no_vertices, 1);
}
