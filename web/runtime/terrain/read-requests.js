/** A view's side of src/view/survey.h. Errands and patches are bytes that only C looks into. */

/** @import { View } from "../bindings/view.js" */
/** @import { Wasm } from "../bindings/wasm.js" */

const ERRAND_BYTES = 44;
const TRANSECT = 3;

/**
 * @param {Wasm} wasm
 * @param {View} view
 * @param {boolean} withDetail
 * @param {number} now
 */
export function nextErrand(wasm, view, withDetail, now) {
  const address = wasm.c._tl_web_errand(view.address, +withDetail, now);
  return address ? new Uint8Array(wasm.memory.buffer, address, ERRAND_BYTES).slice() : null;
}

/** @param {Uint8Array | null} errand */
export const isMeasurement = (errand) => errand?.[0] === TRANSECT;

/**
 * @param {Wasm} wasm
 * @param {View} view
 * @param {Uint8Array} patch
 */
export function take(wasm, view, patch) {
  wasm.lend(wasm.store(patch), (address) => wasm.check(wasm.c._tl_web_take(view.address, address)));
}
