/**
 * Fetches a view's requests to read terrain, and returns the resulting patches (blocks of heights)
 * to the view; see src/view/survey.h. JavaScript passes both on as bytes, and looks only at a
 * request's first byte, which gives its kind.
 */

/** @import { View } from "../bindings/view.js" */
/** @import { Wasm } from "../bindings/wasm.js" */

/** The size of a `tl_read_request`. src/host/web/clipmap_exports.c asserts that it is right. */
const READ_REQUEST_BYTES = 44;
/** The kind of request (TL_TRANSECT in C) that reads the heights along a line, to measure them. */
const TRANSECT = 3;

/**
 * @param {Wasm} wasm
 * @param {View} view
 * @param {boolean} withDetail
 * @param {number} now
 */
export function nextReadRequest(wasm, view, withDetail, now) {
  const address = wasm.c._tl_web_read_request(view.address, +withDetail, now);
  return address ? new Uint8Array(wasm.memory.buffer, address, READ_REQUEST_BYTES).slice() : null;
}

/** @param {Uint8Array | null} readRequest */
export const isMeasurement = (readRequest) => readRequest?.[0] === TRANSECT;

/**
 * @param {Wasm} wasm
 * @param {View} view
 * @param {Uint8Array} patch
 */
export function take(wasm, view, patch) {
  wasm.lend(wasm.store(patch), (address) => wasm.check(wasm.c._tl_web_take(view.address, address)));
}
