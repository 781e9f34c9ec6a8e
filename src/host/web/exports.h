/* Declarations shared by all the WebAssembly (wasm) exports, which web/runtime/bindings/wasm.js
 * calls from JavaScript. A call that fails returns false or NULL, and leaves its message in
 * tl_web_error. Returned text is valid until the next call. A function that needs no wrapper is
 * exported by listing its name in tools/wasm.mk. */
#pragma once

#include "base/error.h"
#include "base/writer.h"
#include "scenes/place_host.h"

#define TL_EXPORT __attribute__((used, visibility("default")))

extern tl_error tl_web_error;
extern const tl_place_host tl_web_place_host;

/* The module's renderer. It is NULL while there is no WebGL context. */
extern struct tl_renderer *tl_web_renderer;

/* An export that returns text writes it to the writer from tl_web_begin_text, and returns
 * tl_web_end_text(). */
tl_writer *tl_web_begin_text(void);
const char *tl_web_end_text(void);
/* Frees the writer's memory, which is otherwise kept for the next text. */
void tl_web_free_text(void);
