#include "render/gl/offscreen.h"

#include "render/gl/context.h"

enum { SAMPLED, RESOLVED, SAMPLES = 4 };

void tl_offscreen_free(tl_offscreen *stage) {
    glDeleteFramebuffers(2, stage->framebuffers);
    glDeleteRenderbuffers(2, stage->renderbuffers);
    glDeleteTextures(1, &stage->texture);
    *stage = (tl_offscreen){0};
}

static void create(tl_offscreen *stage, int width, int height) {
    *stage = (tl_offscreen){.width = width, .height = height};
    glGenFramebuffers(2, stage->framebuffers);
    glGenRenderbuffers(2, stage->renderbuffers);
    glGenTextures(1, &stage->texture);
    glBindTexture(GL_TEXTURE_2D, stage->texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, width, height);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glBindFramebuffer(GL_FRAMEBUFFER, stage->framebuffers[RESOLVED]);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, stage->texture, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, stage->framebuffers[SAMPLED]);
    for (int is_depth = 0; is_depth < 2; is_depth++) {
        glBindRenderbuffer(GL_RENDERBUFFER, stage->renderbuffers[is_depth]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, SAMPLES,
                                         is_depth ? GL_DEPTH_COMPONENT24 : GL_RGBA8, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER,
                                  is_depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                  GL_RENDERBUFFER, stage->renderbuffers[is_depth]);
    }
}

void tl_offscreen_begin(tl_offscreen *stage, int width, int height) {
    if (stage->width != width || stage->height != height) {
        tl_offscreen_free(stage);
        create(stage, width, height);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, stage->framebuffers[SAMPLED]);
}

void tl_offscreen_end(const tl_offscreen *stage) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, stage->framebuffers[RESOLVED]);
    glBlitFramebuffer(0, 0, stage->width, stage->height, 0, 0, stage->width, stage->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void tl_offscreen_show(tl_renderer *renderer, const tl_offscreen *stage, int width, int height) {
    if (!tl_use_program(&renderer->programs, &tl_screen_vert, &tl_copy_frag))
        return;
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, stage->texture);
    glViewport(0, 0, width, height);
    glDisable(GL_DEPTH_TEST);
    tl_draw_quads(&(tl_draw_context){renderer}, &renderer->no_vertices, 1);
}
