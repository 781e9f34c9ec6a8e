/* What the wasm modules offer to JavaScript; web/runtime/bindings/wasm.js gives the other side's
 * types.
 *
 * A call that fails returns false or NULL, and leaves its message in tl_web_error. Text that a call
 * returns holds until the next call. */
#pragma once

#include "base/error.h"
#include "base/writer.h"

#define TL_EXPORT __attribute__((used, visibility("default")))

extern tl_error tl_web_error;

/* Of a family's module; NULL while it has no context. */
extern struct tl_renderer *tl_web_renderer;

/* The writer for a call's result, emptied; and then its text. */
tl_writer *tl_web_begin_text(void);
const char *tl_web_end_text(void);
