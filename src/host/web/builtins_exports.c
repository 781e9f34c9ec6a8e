/* The wasm export that lists the figure language. Only core.wasm has it, with the help texts. */
#include "host/web/exports.h"

#include "scenes/figure/figure.h"

TL_EXPORT const char *tl_web_figure_builtins(void) {
    tl_write_figure_builtins(tl_web_begin_text());
    return tl_web_end_text();
}
