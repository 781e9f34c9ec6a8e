/** Wraps a satellite catalogue and its SGP4 propagator; see src/host/web/catalogue_exports.c. */
import { textOf } from "./encoding.js";
import { readText } from "./wasm.js";

/** @import { Wasm } from "./wasm.js" */
/** @typedef {{position: Float64Array, velocity: Float64Array, status: Uint8Array}} Orbits */

/**
 * The size limit for a catalogue file. It must equal TL_CATALOGUE_MAX_BYTES in
 * src/formats/catalogue.h.
 */
const MAX_BYTES = 128 << 20;

/**
 * @param {Wasm} wasm
 * @param {unknown} source
 * @param {boolean} isRaw
 */
export function openCatalogue(wasm, source, isRaw) {
  const bytes = textOf(source, MAX_BYTES);
  let address = wasm.lend(wasm.store(bytes), (file) =>
    wasm.check(wasm.c._tl_web_open_catalogue(file, bytes.length, Number(isRaw))),
  );
  const lines = (/** @type {number} */ text) =>
    readText(wasm.memory, wasm.check(text)).split("\n").slice(0, -1);
  const names = lines(wasm.c._tl_web_catalogue_names(address));
  const count = names.length;

  return {
    count,
    ids: names.map((_, index) => wasm.c._tl_web_catalogue_id(address, index)),
    names,
    warnings: lines(wasm.c._tl_web_catalogue_warnings(address)),

    /**
     * @param {number | Date} unixMs
     * @param {Orbits} [into] an earlier result to overwrite, which avoids allocating new arrays
     * @returns {Orbits}
     */
    propagate(unixMs, into) {
      if (!address) throw new Error("This catalogue has been closed.");
      const time =
        typeof unixMs === "number" || unixMs instanceof Date ? Number(unixMs) : Number.NaN;
      const states = wasm.check(wasm.c._tl_web_propagate(address, time / 1000));
      const { buffer } = wasm.memory;
      const position = new Float64Array(buffer, states, 3 * count);
      const velocity = new Float64Array(buffer, states + position.byteLength, 3 * count);
      const status = new Uint8Array(buffer, states + 2 * position.byteLength, count);
      if (!into)
        return { position: position.slice(), velocity: velocity.slice(), status: status.slice() };
      if (into.position?.length !== position.length)
        throw new TypeError("propagate fills only an earlier result of this catalogue.");
      into.position.set(position);
      into.velocity.set(velocity);
      into.status.set(status);
      return into;
    },

    close() {
      if (address) wasm.c._tl_web_close_catalogue(address);
      address = 0;
    },
  };
}
