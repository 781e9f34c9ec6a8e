/* The wasm export that compiles a figure's own GLSL, so that a page can report its errors. */
#include "host/web/exports.h"

#include "render/mesh/own_shaders.h"
#include "view/view.h"

/* Returns false if a shader has a mistake. The error then starts with "line N: ". */
TL_EXPORT bool tl_web_check_glsl(tl_view *view, double wall) {
    return tl_check_own_shaders(tl_view_shown_frame(view, wall), &tl_web_error);
}
