/**
 * Holds the list of towns or the map of zones in the memory of a wasm module, and searches it with
 * the functions of src/host/web/place_exports.c.
 */

/** @import { Wasm } from "./wasm.js" */

export class PlaceFile {
  #wasm;
  #address;
  #size;

  /**
   * @param {Wasm} wasm
   * @param {Uint8Array} bytes
   */
  constructor(wasm, bytes) {
    this.#wasm = wasm;
    this.#size = bytes.length;
    this.#address = wasm.store(bytes);
    new Uint8Array(wasm.memory.buffer)[this.#address + bytes.length] = 0;
  }

  /**
   * Answers a `tl_place_query` in place, and returns whether it succeeded.
   * @param {() => Uint8Array} query returns the query's bytes, which move if wasm memory grows
   */
  answer(query) {
    const wasm = this.#wasm;
    return wasm.lend(wasm.store(query().slice()), (copy) => {
      const isAnswered = wasm.c._tl_web_answer(copy, this.#address, this.#size);
      query().set(new Uint8Array(wasm.memory.buffer, copy, query().length));
      return isAnswered;
    });
  }

  /**
   * Lists the largest towns whose names start with the typed text.
   * @param {string} typed
   * @param {string} language
   * @returns {{label: string, zone: string}[]}
   */
  complete(typed, language) {
    const wasm = this.#wasm;
    return wasm.json(
      wasm.withText(typed, (text) =>
        wasm.withText(language, (tag) => wasm.c._tl_web_complete_town(this.#address, text, tag)),
      ),
    );
  }
}
