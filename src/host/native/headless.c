/* Creates an OpenGL ES 3 context with no display, through EGL, and reads back what is drawn. */
#include "host/native/headless.h"

#include "render/gl/offscreen.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>
#include <stddef.h>

static tl_offscreen offscreen;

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
    EGLDisplay mesa =
        eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    /* Drivers other than Mesa lack the surfaceless platform, and use the default display. */
    return make_context(mesa) || make_context(eglGetDisplay(EGL_DEFAULT_DISPLAY)) ||
           tl_fail(error, "EGL gave no OpenGL ES 3 context. On Debian, install libegl-mesa0 and "
                          "libgl1-mesa-dri.");
}

void headless_close(void) {
    offscreen = (tl_offscreen){0}; /* The GL objects are destroyed with the context. */
    EGLDisplay display = eglGetCurrentDisplay();
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(display);
}

void headless_begin(int width, int height) {
    tl_offscreen_begin(&offscreen, width, height);
}

bool headless_read(int width, int height, uint8_t *pixels, tl_error *error) {
    tl_offscreen_end(&offscreen);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, offscreen.framebuffers[TL_RESOLVED]);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    tl_offscreen_free(&offscreen);
    GLenum failure = glGetError();
    return failure == GL_NO_ERROR ||
           tl_fail(error, "OpenGL error 0x%04X. Try a smaller --size.", failure);
}
