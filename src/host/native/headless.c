/* Creates an OpenGL ES 3 context with no display, through EGL, and reads back what is drawn. */
#include "host/native/headless.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>
#include <stddef.h>

enum { SAMPLES = 4 };

static bool make_context(EGLDisplay display) {
    const EGLint wanted[] = {EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT, EGL_SURFACE_TYPE,
                             EGL_PBUFFER_BIT, EGL_NONE};
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    EGLConfig config = NULL;
    EGLint found = 0;
    if (!eglInitialize(display, NULL, NULL) ||
        !eglChooseConfig(display, wanted, &config, 1, &found) || found == 0)
        return false;
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, version);
    return context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

bool headless_open(tl_error *error) {
    /* The default display is for drivers other than Mesa. */
    return make_context(
               eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL)) ||
           make_context(eglGetDisplay(EGL_DEFAULT_DISPLAY)) ||
           tl_fail(error, "EGL gave no OpenGL ES 3 context. On Debian, install libegl-mesa0 and "
                          "libgl1-mesa-dri.");
}

void headless_close(void) {
    EGLDisplay display = eglGetCurrentDisplay();
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(display);
}

static void attach(GLenum attachment, GLenum format, int samples, int width, int height) {
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
    glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

static GLuint draw_into_new_framebuffer(int samples, int width, int height) {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    attach(GL_COLOR_ATTACHMENT0, GL_RGBA8, samples, width, height);
    return framebuffer;
}

void headless_begin(int width, int height) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, draw_into_new_framebuffer(SAMPLES, width, height));
    attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, SAMPLES, width, height);
}

static void destroy_bound_framebuffer(void) {
    static const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
    GLint name = 0;
    for (int i = 0; i < TL_COUNT(attachments); i++) {
        glGetFramebufferAttachmentParameteriv(GL_READ_FRAMEBUFFER, attachments[i],
                                              GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &name);
        glDeleteRenderbuffers(1, &(GLuint){(GLuint)name});
    }
    glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &name);
    glDeleteFramebuffers(1, &(GLuint){(GLuint)name});
}

/* A multisampled framebuffer cannot be read directly, so it is first resolved into an ordinary one.
 */
bool headless_read(int width, int height, uint8_t *pixels, tl_error *error) {
    GLuint resolved = draw_into_new_framebuffer(0, width, height);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    destroy_bound_framebuffer();
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    destroy_bound_framebuffer();
    GLenum failure = glGetError();
    return failure == GL_NO_ERROR ||
           tl_fail(error, "OpenGL error 0x%04X. Try a smaller --size.", failure);
}
