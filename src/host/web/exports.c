/* Holds the error message and the text that the wasm exports return to JavaScript. */
#include "host/web/exports.h"

tl_error tl_web_error;
static tl_writer result;

tl_writer *tl_web_begin_text(void) {
    tl_writer_clear(&result);
    return &result;
}

const char *tl_web_end_text(void) {
    if (result.failed)
        tl_fail(&tl_web_error, "out of memory.");
    return result.failed ? NULL : result.text;
}

void tl_web_free_text(void) {
    tl_writer_free(&result);
}

TL_EXPORT const char *tl_web_message(void) {
    return tl_web_error.message;
}
