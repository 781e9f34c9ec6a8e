/** Answers a wasm module's questions about towns and time zones; see src/host/web/place_host.c. */
import { readText } from "./wasm.js";
import { zoneName, zoneOffset } from "./zones.js";

/** @import { PlaceFile } from "./place-file.js" */
/** @import { Wasm } from "./wasm.js" */

/**
 * @param {Wasm} wasm
 * @param {(name: string) => PlaceFile | undefined} findFile returns a file of assets/ if it has
 *   loaded
 */
export function supplyPlaces({ c, memory }, findFile) {
  /** @type {Record<string, (...args: number[]) => unknown>} */
  const services = {
    ask: (name, query, size) =>
      !!findFile(readText(memory, name))?.answer(() => new Uint8Array(memory.buffer, query, size)),
    checkZone(address) {
      const name = zoneName(readText(memory, address));
      if (name) new Uint8Array(memory.buffer).set(new TextEncoder().encode(name), address);
      return !!name;
    },
    zoneOffset: (name, time) => zoneOffset(readText(memory, name), time),
  };
  Object.assign(c, services);
}
